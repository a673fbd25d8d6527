"""Publishing a run that changed nothing, without copying anything.

The state and the results then differ only in the record of that run, so the two files change places. The
next writer adds the run to the file that is the state now. Until then, whoever has it open reads on.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

import duckdb

from .database import Connection, attach, transaction
from .files import replacing

_OF_RUNS = ("runs", "stage_runs", "checks")


def _marker(state: Path) -> Path:
    return state.with_name("swapped")


def _former(state: Path) -> Path:
    return state.with_name("former-results.duckdb")


def swap(connection: Connection, state: Path, results: Path) -> bool:
    """Whether the files could change places. If so, the connection goes on with the results, read-only."""
    if results.is_symlink() or state.is_symlink() or sys.platform != "linux":
        return False
    try:
        os.link(results, _former(state))
    except OSError:
        return False
    connection.execute("CHECKPOINT state; USE memory; DETACH state")
    _marker(state).touch()
    own_mode = state.stat().st_mode
    shutil.copymode(results, state)
    results.with_name(f"{results.name}.wal").unlink(missing_ok=True)
    state.replace(results)  # From here until the next line, the state is lost, and would be restored.
    _former(state).replace(state)
    with suppress(OSError):
        if state.stat().st_nlink == 1:
            state.chmod(own_mode)
    attach(connection, results, "state")
    connection.execute("USE state")
    return True


def reclaim(state: Path) -> None:
    """Makes sure that writing to the state disturbs nobody who opened it, or linked it, as the results."""
    _former(state).unlink(missing_ok=True)
    if not (_marker(state).exists() and state.exists()):
        return
    if not _is_unshared(state):
        with replacing(state) as draft:
            shutil.copyfile(state, draft)
    state.chmod(state.stat().st_mode | 0o200)


def catch_up(connection: Connection, state: Path, results: Path) -> None:
    """Adds the run that only the results have. If they are lost, so is the record of that run."""
    if not _marker(state).exists():
        return
    with suppress(duckdb.IOException):
        attach(connection, results, "published")
        try:
            with transaction(connection):
                _copy_latest_run(connection)
        finally:
            connection.execute("DETACH published")
    connection.execute("UPDATE log.runs SET status = 'completed' WHERE status = 'publishing'")
    _marker(state).unlink()


def _copy_latest_run(connection: Connection) -> None:
    last = connection.execute("SELECT max(run_id) FROM log.runs").fetchall()[0][0]
    if not connection.execute("FROM published.log.runs WHERE run_id > ?", [last]).fetchall():
        return
    for table in _OF_RUNS:
        connection.execute(
            f"INSERT INTO log.{table} BY NAME FROM published.log.{table} WHERE run_id > ?", [last]
        )
    for table in ("counters", "history"):
        connection.execute(
            f"DELETE FROM log.{table}; INSERT INTO log.{table} BY NAME FROM published.log.{table}"
        )


def _is_unshared(path: Path) -> bool:
    """Linux grants a write lease only on a file that no process has open. Elsewhere there is no telling."""
    if sys.platform != "linux" or path.stat().st_nlink > 1:
        return False
    import fcntl

    with suppress(OSError), path.open("rb") as file:
        # Whoever opens the file in this instant causes a signal, and the usual one would end the process.
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        return True
    return False
