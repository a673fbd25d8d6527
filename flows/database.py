"""The SQLite file of a workspace's Prefect server, made ready without replaying Prefect's migrations."""

import asyncio
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from ..core.errors import KinfoldError

SCHEMA = Path(__file__).with_name("prefect_schema.sql")
"""What the migrations of the oldest supported Prefect leave. A later one migrates on from there."""


def prepare_database(path: Path) -> None:
    """Prefect migrates it only if another version of Prefect had it last. Prefect's settings name `path`."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
                database.executescript(SCHEMA.read_text(encoding="utf-8"))
            if database.execute("PRAGMA user_version").fetchall() != [(prefect_stamp(),)]:
                asyncio.run(_migrate())
                database.execute(f"PRAGMA user_version = {prefect_stamp()}")
    except sqlite3.Error as error:
        raise KinfoldError(
            f"Prefect cannot use {path} ({error}). Free some disk space or, if the file is damaged, "
            "delete it: it holds only what the Prefect UI shows."
        ) from None


def prefect_stamp() -> int:
    """Prefect's version, as a number that SQLite can keep in a file's header."""
    import prefect

    return zlib.crc32(prefect.__version__.encode()) >> 1


async def _migrate() -> None:
    from prefect.server.database import provide_database_interface

    database = provide_database_interface()
    await database.create_db()
    await (await database.engine()).dispose()
