"""Which files a dataset is read from. Light to import, since a run with nothing new asks only for this."""

from pathlib import Path
from typing import Any

from ....core.errors import KinfoldError
from ....sources.files import SourceFile, list_files, state_of
from ....sources.formats import installed_programs
from ...job import Job


def source_path(job: Job) -> Path:
    return job.workspace.resolve(job.settings.path)


def labels_path(job: Job) -> Path | None:
    return job.workspace.resolve(job.settings.ingest.labels) if job.settings.ingest.labels else None


def source_files(job: Job) -> list[SourceFile]:
    """The source's files, but for the labels and Kinfold's own."""
    source, own, labels = source_path(job), job.workspace, labels_path(job)
    leave_out = [own.root, own.private, own.results_path, own.decisions_path, own.root / "kinfold.toml"]
    files = list_files(source, leave_out + ([labels] if labels else []))
    if not files:
        raise KinfoldError(f"The source {source} is empty. Is its drive mounted? The last results are kept.")
    return files


def source_inputs(job: Job) -> Any:
    """The settings and the state of the files that the items depend on."""
    source, labels = source_path(job), labels_path(job)
    # A database's latest changes may be only in its log.
    beside = [path for path in (labels, source.with_name(f"{source.name}.wal")) if path and path.exists()]
    files = source_files(job) + [file for path in beside for file in list_files(path)]
    settings = job.settings.model_dump(include={"id", "target", "group", "ignore", "ingest"})
    return settings, state_of(files), installed_programs()
