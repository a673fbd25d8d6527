"""Writing the state anew after items have gone, because DuckDB leaves deleted rows in its file."""

from typing import TYPE_CHECKING

from .database import Connection, attach
from .files import replacing
from .store import Store

if TYPE_CHECKING:
    from .workspace import Workspace

_MOST_GROWTH = 1.6
"""Trades the size of the workspace against how often a run writes all of it."""


def note_erasure(store: Store) -> None:
    """Asks that the next publishing of this dataset leave no trace of the items that have gone."""
    store.execute("INSERT INTO log.erasures SELECT dataset, kind FROM store.sources WHERE dataset = $dataset")


def erased_kinds(store: Store) -> set[str]:
    """The kinds of source, such as documents, whose items have gone since the last erasure."""
    return {kind for (kind,) in store.rows("SELECT kind FROM log.erasures WHERE dataset = $dataset")}


def compact(workspace: "Workspace", store: Store) -> None:
    """DuckDB gives no space back, so a state that has grown much since it was written is written anew."""
    store.execute("CHECKPOINT state")
    if (known := store.value("SELECT bytes FROM log.compact_size")) is None:
        _note_size(workspace, store)
    elif workspace.state_path.stat().st_size > _MOST_GROWTH * known:
        erase(workspace, store)


def _note_size(workspace: "Workspace", store: Store) -> None:
    size = workspace.state_path.stat().st_size
    store.execute(f"DELETE FROM log.compact_size; INSERT INTO log.compact_size VALUES ({size})")


def erase(workspace: "Workspace", store: Store) -> None:
    """Call it outside a transaction, once no row holds the words any more."""
    connection: Connection = store.connection
    store.execute("CHECKPOINT state")
    try:
        with replacing(workspace.state_path) as draft:
            draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)
            attach(connection, draft, "rewritten", write=True)
            try:
                connection.execute("COPY FROM DATABASE state TO rewritten")
                store.execute("DELETE FROM rewritten.log.erasures WHERE dataset = $dataset")
            finally:
                connection.execute("DETACH rewritten")
            connection.execute("USE memory; DETACH state")
    finally:
        if not store.value("SELECT count(*) FROM duckdb_databases() WHERE database_name = 'state'"):
            attach(connection, workspace.state_path, "state", write=True)
            connection.execute("USE state")
    _note_size(workspace, store)
