"""Naming and removing datasets."""

import re
from itertools import chain, count
from pathlib import Path

from ...core.errors import InputError, unknown
from ...sources.files import list_files
from ...storage import Workspace
from ...storage.database import drop_backups, transaction
from ...storage.erasure import erase
from ...storage.publishing import drop_results, publish, published_digests
from ...storage.runs import drop_runs
from ..corrections.preview import show_waiting
from ..provisions.queries.examples import delete_examples, examples_of


def check_source(workspace: Workspace, source: Path) -> None:
    """Refuses a source that is plainly wrong. Ingest would take it for a drive that is not mounted."""
    if not source.expanduser().exists():
        raise InputError(f"{source} does not exist. Give a folder of documents, or a table.")
    if not list_files(source.expanduser().resolve(), [workspace.root]):
        raise InputError(f"The folder {source} has no files. Give a folder of documents, or a table.")


def name_for(workspace: Workspace, source: Path) -> str:
    """The dataset that already has this source, or else a new name made from its path."""
    source, written = source.expanduser().resolve(), workspace.settings_file.written()
    for name, settings in written.items():
        if workspace.resolve(str(settings.get("path"))).resolve() == source:
            return name
    own = _slug(source.stem if source.is_file() else source.name)
    candidates = chain(
        [own, _slug(f"{source.parent.name} {own}")], (f"{own}_{number}" for number in count(2))
    )
    taken = {name.lower() for name in written}
    return next(name for name in candidates if name not in taken)


def check_removable(workspace: Workspace, dataset: str) -> None:
    """Results outlive a table that was deleted from `kinfold.toml` by hand, as that may be a slip."""
    if dataset not in (known := {*workspace.datasets(), *published_digests(workspace)}):
        raise unknown("dataset", dataset, sorted(known))


def remove_dataset(workspace: Workspace, dataset: str) -> None:
    """Drops its settings, results, edits and record of runs. Its source is not touched."""
    with workspace.writing(dataset) as store:
        with transaction(store.connection):
            drop_results(store)
            drop_runs(store)
        erase(workspace, store)
        publish(workspace, store.connection)
        drop_backups(workspace.state_path)
        workspace.edits.delete_all(dataset)
        delete_examples(workspace, examples_of(workspace, dataset))
        workspace.settings_file.put(dataset, None)
    show_waiting(workspace)


def _slug(text: str) -> str:
    """A name that SQL takes without quotes."""
    slug = "_".join(re.findall(r"[^\W_]+", text.lower()))[:60] or "dataset"
    return f"data_{slug}" if slug[0].isdigit() else slug
