"""Naming and removing datasets."""

import re
from itertools import chain, count
from pathlib import Path

from ...core.addresses import is_address, last_part
from ...core.errors import InputError, unknown
from ...core.secrets import without_secrets
from ...sources.connectors import open_source
from ...sources.files import list_files
from ...storage import Workspace
from ...storage.database import drop_backups, transaction
from ...storage.erasure import erase
from ...storage.publishing import drop_results, publish, published_digests
from ...storage.runs import drop_runs
from ..alerts.ledger import ledger_path
from ..corrections.preview import show_waiting
from ..history.steps import drop_history
from ..provisions.queries.examples import delete_examples, examples_of


def check_source(workspace: Workspace, source: str | Path) -> None:
    """Refuses a source that is plainly wrong. Ingest would take it for a drive that is not mounted."""
    if is_address(source):
        open_source(source)
    elif not (path := Path(source).expanduser()).exists():
        raise InputError(
            f"{without_secrets(str(source))} does not exist. Give a folder of documents, or a table."
        )
    elif not list_files(path.resolve(), [workspace.root]):
        raise InputError(f"The folder {source} has no files. Give a folder of documents, or a table.")


def name_for(
    workspace: Workspace, source: str | Path, table: str | None = None, query: str | None = None
) -> str:
    """The dataset that already has this source, or else a new name made from its path.

    Each table and query of a database server is a source of its own.
    """
    written = workspace.settings_file.written()
    if is_address(source):
        path, own = Path(str(source)), _slug(table or Path(last_part(str(source))).stem)
        asked = {key: value for key, value in (("table", table), ("query", query)) if value}
        same = [
            name
            for name, settings in written.items()
            if settings.get("path") == source and asked.items() <= settings.get("ingest", {}).items()
        ]
    else:
        path = Path(source).expanduser().resolve()
        own = _slug(path.stem if path.is_file() else path.name)
        same = [
            name for name in written if workspace.resolve(str(written[name].get("path"))).resolve() == path
        ]
    if same:
        return same[0]
    nearby = [] if is_address(source) else [_slug(f"{path.parent.name} {own}")]
    candidates = chain([own, *nearby], (f"{own}_{number}" for number in count(2)))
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
            drop_history(store)
        erase(workspace, store)
        publish(workspace, store.connection)
        drop_backups(workspace.state_path)
        ledger_path(workspace, dataset).unlink(missing_ok=True)
        workspace.edits.delete_all(dataset)
        delete_examples(workspace, examples_of(workspace, dataset))
        workspace.settings_file.put(dataset, None)
    show_waiting(workspace)


def _slug(text: str) -> str:
    """A name that SQL takes without quotes."""
    slug = "_".join(re.findall(r"[^\W_]+", text.lower()))[:60] or "dataset"
    return f"data_{slug}" if slug[0].isdigit() else slug
