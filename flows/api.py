"""Giving this process a Prefect API: the user's own, that of `kinfold serve`, or one of its own.

Prefect reads its settings when it is first imported, so nothing may import it before these have run.
"""

import logging
import os
import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from urllib.parse import quote

import httpx
from filelock import AcquireReturnProxy, FileLock, Timeout

from ..core.errors import InputError, KinfoldError
from ..storage import Workspace
from ..storage.password import read_password
from . import NO_REPORTING
from .listening import address, listen, serving

_LOW_DISK_BYTES = 16 * 2**20
_PRUNED_AT_START = 10
"""Few, so that a run after a long pause starts as fast as any."""


def users_own_api() -> str | None:
    return os.environ.get("PREFECT_API_URL") or None


@contextmanager
def api_for_runs(workspace: Workspace, on_wait: Callable[[], None]) -> Iterator[None]:
    """Holds the writer's lock, and sees that every record of the block's runs is stored."""
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    logging.raiseExceptions = False  # Prefect would print a traceback for each log that it cannot store.
    with workspace.locked(on_wait), naming_server_faults(workspace), ExitStack() as stack:
        if users_own_api():
            from .records import check_api

            check_api()
        elif served := served_address(workspace):
            stack.enter_context(_pointing_prefect_at(workspace, served))
        else:
            stack.enter_context(own_server(workspace, listen(), with_ui=False))
        yield


@contextmanager
def naming_server_faults(workspace: Workspace) -> Iterator[None]:
    """Prefect's database shares the workspace's disk, and says only "500" when that is full."""
    try:
        yield
    except httpx.HTTPError as error:
        if shutil.disk_usage(workspace.root).free < _LOW_DISK_BYTES:
            cause = f"The disk of {workspace.root} is full. Free some space, and try again."
        else:
            detail = str(error).partition(" for url")[0] or type(error).__name__
            cause = f"The Prefect server failed or went away ({detail}). See that it runs, and try again."
        raise KinfoldError(cause) from None


@contextmanager
def own_server(workspace: Workspace, listener: socket.socket, *, with_ui: bool) -> Iterator[None]:
    """The workspace's Prefect server, in a thread. The caller holds the writer's lock while it starts.

    Prefect's ephemeral server is slower to start, and loses task records when it stops.
    """
    with _pointing_prefect_at(workspace, address(listener)):
        if not with_ui:  # These would build a second application, with a UI, at each start.
            os.environ.update(
                PREFECT_SERVER_UI_ENABLED="false", PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED="false"
            )
        from prefect.server.api.server import create_app

        from .patience import patient
        from .records import crash_unfinished_runs, flush_records, prune_runs

        with serving(patient(create_app(ephemeral=not with_ui)), listener):
            crash_unfinished_runs()
            prune_runs(most=_PRUNED_AT_START)
            try:
                yield
            finally:
                flush_records()


@contextmanager
def _pointing_prefect_at(workspace: Workspace, server: str) -> Iterator[None]:
    """Keeps Prefect's files in the workspace, and the user's settings for other projects away from it.

    Prefect reads `.env`, `prefect.toml` and `pyproject.toml` in the current folder, so that changes too.
    """
    home, password = workspace.private / "prefect", read_password(workspace)
    home.mkdir(mode=0o700, exist_ok=True)
    for name in set(os.environ) - set(NO_REPORTING):
        if name.startswith("PREFECT_") and not name.startswith("PREFECT_LOGGING_"):
            del os.environ[name]
    database = quote((home / "prefect.db").as_posix(), safe="/:")
    bypass = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"]))
    os.environ.update(
        no_proxy=bypass,
        PREFECT_HOME=str(home),
        PREFECT_PROFILES_PATH=str(home / "profiles.toml"),
        PREFECT_SERVER_DATABASE_CONNECTION_URL=f"sqlite+aiosqlite:///{database}",
        PREFECT_API_URL=f"{server}/api",
        PREFECT_API_AUTH_STRING=password,
        PREFECT_SERVER_API_AUTH_STRING=password,
        PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS=server,
        PREFECT_SERVER_API_CSRF_PROTECTION_ENABLED="true",
        PREFECT_SERVER_UI_API_URL="/api",
        PREFECT_SERVER_UI_STATIC_DIRECTORY=str(home / "ui"),
        PREFECT_SERVER_REGISTER_BLOCKS_ON_START="false",
        PREFECT_SERVER_LOGGING_LEVEL="ERROR",
    )
    with chdir(home):
        yield


@contextmanager
def announcing(workspace: Workspace, server: str) -> Iterator[None]:
    """Tells other commands where `kinfold serve` listens. The lock shows that the address is still true."""
    with _sole_server(workspace):
        _address_file(workspace).write_text(server, encoding="utf-8")
        yield


def check_not_served(workspace: Workspace) -> None:
    with _sole_server(workspace):
        pass


def served_address(workspace: Workspace) -> str | None:
    """The address of the Prefect server that `kinfold serve` runs for this workspace, if it does."""
    try:
        with _serve_lock(workspace).acquire(blocking=False):
            return None
    except Timeout:
        return _address_file(workspace).read_text(encoding="utf-8") or None


def _sole_server(workspace: Workspace) -> AcquireReturnProxy:
    workspace.private.mkdir(parents=True, exist_ok=True)
    try:
        return _serve_lock(workspace).acquire(timeout=1)
    except Timeout:
        raise InputError(
            "This workspace is already being served. Stop the other kinfold serve first."
        ) from None


def _serve_lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.private / "serve.lock")


def _address_file(workspace: Workspace) -> Path:
    return workspace.private / "serve.address"
