"""The published file as a source: opening one that an earlier release left, and restoring a lost state."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

import duckdb

from .database import Connection, attach, connect, migrate, open_results, stored_format
from .files import replacing
from .migrations import FORMAT


def open_current(path: Path, private: Path) -> Connection:
    """Results of an earlier format are migrated first, so that they are of use without a run."""
    if stored_format(connection := open_results(path)) == FORMAT:
        return connection
    connection.close()
    _migrate(path, private)
    return open_results(path)


def restore_state(results: Path, state: Path) -> None:
    """The results are a whole copy of the state, so ids go on where they were. Damaged ones are no help."""
    state.with_name(f"{state.name}.wal").unlink(missing_ok=True)
    if not results.exists():
        return
    with suppress(duckdb.IOException), replacing(state) as draft, closing(connect()) as connection:
        shutil.copyfile(results, draft)
        attach(connection, draft, "draft", write=True)
        connection.execute("UPDATE draft.log.runs SET status = 'completed' WHERE status = 'publishing'")
        connection.execute("CHECKPOINT draft")


def _migrate(path: Path, private: Path) -> None:
    from filelock import FileLock

    from .views import create_views

    private.mkdir(exist_ok=True)
    with FileLock(private / "migration.lock"):
        with closing(open_results(path)) as connection:
            if stored_format(connection) == FORMAT:  # Another process has just done it.
                return
        with replacing(path, read_only=True) as draft, closing(connect()) as connection:
            shutil.copyfile(path, draft)
            attach(connection, draft, "draft", write=True)
            connection.execute("USE draft")
            migrate(connection)
            create_views(connection)
            connection.execute("CHECKPOINT draft")
