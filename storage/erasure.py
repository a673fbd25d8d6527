"""Writing the state anew after items have gone, because DuckDB leaves deleted rows in its file."""

from typing import TYPE_CHECKING

from .database import Connection, attach
from .files import replacing
from .store import Store

if TYPE_CHECKING:
    from .workspace import Workspace


def note_erasure(store: Store) -> None:
    """Asks that the next publishing of this dataset leave no trace of the items that have gone."""
    store.execute("INSERT INTO log.erasures SELECT dataset, kind FROM store.sources WHERE dataset = $dataset")


def erased_kinds(store: Store) -> set[str]:
    """The kinds of source, such as documents, whose items have gone since the last erasure."""
    return {kind for (kind,) in store.rows("SELECT kind FROM log.erasures WHERE dataset = $dataset")}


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
