"""The SQLite file of a workspace's Prefect server.

Prefect's migrations take seconds, so the empty database that they leave is kept in the user's cache folder.
"""

import asyncio
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..core.errors import KinfoldError

_QUOTES_NOTHING = 2
"""Marks a file without the summaries of workspace format 1, which quoted documents."""


def prepare_database(path: Path) -> None:
    """Prefect migrates it only if another version of Prefect had it last. Prefect's settings name `path`."""
    import prefect

    stamp = zlib.crc32(prefect.__version__.encode()) >> 1
    blank = user_cache_path("kinfold") / f"prefect-{prefect.__version__}.db"
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            if is_new := not database.execute("SELECT 1 FROM sqlite_master").fetchall():
                _start_from(blank, database)
            if database.execute("PRAGMA user_version").fetchall() != [(stamp,)]:
                asyncio.run(_migrate())
                database.execute(f"PRAGMA user_version = {stamp}")
                if is_new:
                    _keep(database, blank)
            if database.execute("PRAGMA application_id").fetchall() != [(_QUOTES_NOTHING,)]:
                _drop_summaries(database)
    except sqlite3.Error as error:
        raise KinfoldError(
            f"Prefect cannot use {path} ({error}). Free some disk space or, if the file is damaged, "
            "delete it: it holds only what the Prefect UI shows."
        ) from None


def _drop_summaries(database: sqlite3.Connection) -> None:
    database.executescript(
        "DELETE FROM artifact; DELETE FROM artifact_collection; DELETE FROM log; "
        "DELETE FROM event_resources; DELETE FROM events; "
        f"PRAGMA application_id = {_QUOTES_NOTHING}; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
    )


def _start_from(blank: Path, database: sqlite3.Connection) -> None:
    """Leaves the database empty if the cached one is missing or damaged."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(blank)) as cached:
        if cached.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
            cached.backup(database)


def _keep(database: sqlite3.Connection, blank: Path) -> None:
    """SQLite writes all of it or none."""
    with suppress(OSError, sqlite3.Error):
        blank.parent.mkdir(parents=True, exist_ok=True)
        blank.unlink(missing_ok=True)
        with closing(sqlite3.connect(blank)) as cached:
            database.backup(cached)


async def _migrate() -> None:
    from prefect.server.database import provide_database_interface

    database = provide_database_interface()
    await database.create_db()
    await (await database.engine()).dispose()
