"""Opening the SQLite file of what people decided. No run changes a decision, and writing waits for no run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .migrations import FORMAT, check_format, pending


@contextmanager
def open_decisions(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to the current format, whose changes commit together when the block ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        check_format(found := _format(connection), path)
        for number, script in pending(found, "decisions"):
            try:
                connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
            except sqlite3.OperationalError:
                connection.rollback()
                if _format(connection) < number:  # Otherwise another process has just done it.
                    raise
        if 0 < found < FORMAT:  # Free pages may hold what an earlier release deleted.
            connection.execute("VACUUM")
        with connection:
            yield connection


def _format(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]
