"""Opening the workspace's DuckDB files."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from .migrations import check_format, pending
from .store import literal

Connection = duckdb.DuckDBPyConnection

_WRITER_MEMORY = "1500MB"
"""Past this, DuckDB works from disk."""


def connect() -> Connection:
    """An empty connection that downloads nothing. Files are attached to it, because DuckDB
    would answer a second `connect(path)` from the file that has since been replaced.
    """
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": "",
        }
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


def attach(connection: Connection, path: Path, name: str, *, write: bool = False) -> None:
    mode = "STORAGE_VERSION 'v1.0.0'" if write else "READ_ONLY"
    connection.execute(f"ATTACH {literal(str(path))} AS {name} (TYPE duckdb, {mode})")


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.begin()
    try:
        yield
        connection.commit()
    except BaseException:
        with suppress(duckdb.Error):
            connection.rollback()
        raise


def open_results(path: Path) -> Connection:
    connection = connect()
    attach(connection, path, "results")
    connection.execute("USE results")
    check_format(stored_format(connection), path)
    return connection


def open_state(path: Path) -> Connection:
    """The one writer's connection, migrated after a backup. The caller holds the lock."""
    spill = path.with_name("spill")
    shutil.rmtree(spill, ignore_errors=True)
    connection = connect()
    connection.execute("SET memory_limit = ?", [_WRITER_MEMORY])
    connection.execute("SET temp_directory = ?", [str(spill)])
    attach(connection, path, "state", write=True)
    connection.execute("USE state")
    check_format(found := stored_format(connection), path)
    if found and pending(found):
        copy_state(connection, path, path.with_suffix(f".format-{found}.duckdb"))
    migrate(connection)
    return connection


def drop_backups(path: Path) -> None:
    """For when a run has shown that the migrated state works. A backup would keep what is deleted later."""
    for backup in path.parent.glob(f"{path.stem}.format-*"):
        backup.unlink()


@contextmanager
def with_less_memory(connection: Connection, limit: str) -> Iterator[None]:
    """Lowering the limit is the one way to make DuckDB give up its cache."""
    with suppress(duckdb.OutOfMemoryException):
        connection.execute("SET memory_limit = ?", [limit])
    try:
        yield
    finally:
        with suppress(duckdb.TransactionException):  # A failed stage ends the run, and this connection.
            connection.execute("SET memory_limit = ?", [_WRITER_MEMORY])


def release_buffers(connection: Connection) -> None:
    connection.execute("CHECKPOINT")
    with with_less_memory(connection, "200MB"):
        pass


def stored_format(connection: Connection) -> int:
    try:
        return connection.execute("SELECT max(format) FROM log.migrations").fetchall()[0][0]
    except duckdb.CatalogException:
        return 0


def migrate(connection: Connection) -> None:
    """Brings the file in use to the current format. Each migration commits together with its record."""
    for number, script in pending(stored_format(connection)):
        with transaction(connection):
            connection.execute(
                "CREATE SCHEMA IF NOT EXISTS log; CREATE TABLE IF NOT EXISTS log.migrations (format INTEGER)"
            )
            connection.execute(script)
            connection.execute("INSERT INTO log.migrations VALUES (?)", [number])


def copy_state(connection: Connection, path: Path, copy: Path) -> None:
    """Copies the state as a file, which is several times as fast as copying its tables."""
    connection.execute("CHECKPOINT state; USE memory; DETACH state")
    try:
        shutil.copyfile(path, copy)
    finally:
        attach(connection, path, "state", write=True)
        connection.execute("USE state")
