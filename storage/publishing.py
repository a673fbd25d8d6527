"""Replacing `results.duckdb` with a copy of the state in which every dataset is whole."""

from contextlib import closing
from pathlib import Path

import duckdb

from .database import Connection, attach, connect, copy_state, transaction
from .files import replacing
from .results import open_current
from .store import Store, quote
from .swapping import swap
from .views import create_views
from .workspace import Workspace

Digests = dict[str, list[str]]


def publish(workspace: Workspace, connection: Connection) -> None:
    """A dataset whose last run did not get through keeps the results that were published before it."""
    with transaction(connection):
        create_views(connection)
    published, stored = published_digests(workspace), digests(connection)
    unfinished = connection.execute(
        "SELECT dataset FROM log.runs GROUP BY 1 HAVING arg_max(status, run_id) IN ('failed', 'crashed')"
    ).fetchall()
    halfway = [name for (name,) in unfinished if stored.get(name) != published.get(name)]
    with replacing(workspace.results_path, read_only=True) as draft:
        _log_of(draft).unlink(missing_ok=True)
        copy_state(connection, workspace.state_path, draft)
        if halfway:
            _keep_published(draft, workspace.results_path, {name: name in published for name in halfway})
        # DuckDB would replay a log that some client left into the new file.
        _log_of(workspace.results_path).unlink(missing_ok=True)


def publish_unchanged(workspace: Workspace, connection: Connection, run_id: int) -> bool:
    """For a run that computed nothing. Whether it could be published without a copy."""
    try:
        with closing(open_current(workspace.results_path, workspace.private)) as published:
            is_alike = _contents(published, run_id) == _contents(connection, run_id)
    except duckdb.Error:
        return False
    return is_alike and swap(connection, workspace.state_path, workspace.results_path)


def _contents(connection: Connection, run_id: int) -> list[object]:
    """What tells two files apart, but for the record of one run."""
    marks = [
        f"SELECT max(run_id), max(started_at) FROM log.runs WHERE run_id < {run_id}",
        "SELECT count(*), count(run_id) FROM log.changes",
        "SELECT dataset, fingerprint FROM log.history ORDER BY ALL",
        "SELECT count(*), bit_xor(hash(outcomes)) FROM store.edits outcomes",
        "FROM log.views",
    ]
    return [digests(connection), *(connection.execute(mark).fetchall() for mark in marks)]


def digests(connection: Connection) -> Digests:
    """For each dataset, what identifies the results of its stages."""
    return dict(
        connection.execute(
            "SELECT dataset, list(digest ORDER BY stage) FROM store.stages GROUP BY 1"
        ).fetchall()
    )


def published_digests(workspace: Workspace) -> Digests:
    """Empty when there is no readable file, so that a lost or damaged one is made anew."""
    try:
        with closing(open_current(workspace.results_path, workspace.private)) as connection:
            return digests(connection)
    except duckdb.Error:
        return {}


def drop_results(store: Store) -> None:
    """Deletes all that the stages stored for one dataset."""
    store.clear(*_tables(store.connection))
    store.execute(f"DROP TABLE IF EXISTS {store.data_table}")


def _keep_published(draft: Path, earlier: Path, was_published: dict[str, bool]) -> None:
    with closing(connect()) as connection:
        attach(connection, draft, "draft", write=True)
        connection.execute("USE draft")
        if any(was_published.values()):
            attach(connection, earlier, "earlier")
        for name, restore in was_published.items():
            drop_results(store := Store(connection, name))
            if restore:
                _restore(store)
        connection.execute("CHECKPOINT draft")


def _restore(store: Store) -> None:
    for table in _tables(store.connection):
        store.execute(f"INSERT INTO store.{table} FROM earlier.store.{table} WHERE dataset = $dataset")
    if store.value(
        "FROM duckdb_tables() "
        "WHERE database_name = 'earlier' AND schema_name = 'data' AND table_name = $dataset"
    ):
        store.execute(f"CREATE TABLE {store.data_table} AS FROM earlier.{store.data_table}")


def _tables(connection: Connection) -> list[str]:
    rows = connection.execute(
        "SELECT table_name FROM duckdb_tables() "
        "WHERE database_name = current_database() AND schema_name = 'store'"
    ).fetchall()
    return [quote(name) for (name,) in rows]


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
