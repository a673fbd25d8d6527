"""Giving this process a Prefect API: the user's own, that of `kinfold serve`, or one of its own.

Prefect reads its settings when it is first imported, so nothing may import it before these have run.
"""

import errno
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from http import HTTPStatus

from ..core.errors import KinfoldError
from ..storage import Workspace
from ..storage.password import read_password
from .application import own_settings, point_prefect_at
from .server_discovery import served_address
from .server_process import ServerProcess

_LOW_DISK_BYTES = 16 * 2**20


def users_own_api() -> str | None:
    return os.environ.get("PREFECT_API_URL") or None


@contextmanager
def api_for_runs(workspace: Workspace, on_wait: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Holds the writer's lock, and sees that every record of the block's runs is stored.

    The server may still be starting while the block imports what it needs. Early requests wait for it, and
    so does the function yielded, which names a failure to start.
    """
    logging.raiseExceptions = False  # Prefect would print a traceback for each log that it cannot store.
    with workspace.locked(on_wait), naming_server_faults(workspace), _restoring_environment():
        os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
        if users_own_api():
            from .records import check_api

            check_api()
            yield lambda: None
        elif served := served_address(workspace):
            with workspace_settings(workspace):
                point_prefect_at(served)
                # A server that was killed does not come back, and Prefect would wait minutes for it.
                os.environ["PREFECT_CLIENT_MAX_RETRIES"] = "2"
                yield lambda: None
        else:
            with workspace_settings(workspace), _server_for_one_command() as server:
                yield server.wait


@contextmanager
def _restoring_environment() -> Iterator[None]:
    before = dict(os.environ)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def _server_for_one_command() -> Iterator[ServerProcess]:
    with closing(ServerProcess()) as server:
        point_prefect_at(server.address)
        try:
            yield server
        finally:
            if server.has_started:
                from .records import close_records

                close_records()


@contextmanager
def naming_server_faults(workspace: Workspace) -> Iterator[None]:
    """Turns a failed request to Prefect into a message. Prefect's database shares the workspace's disk."""
    try:
        yield
    except Exception as error:
        import httpx  # Not before the server has been started.

        if not isinstance(error, httpx.HTTPError):
            raise
        if _is_disk_fault(error) or shutil.disk_usage(workspace.root).free < _LOW_DISK_BYTES:
            cause = f"The disk of {workspace.root} is full or refuses writes. Free some space, and try again."
        else:
            detail = str(error).partition(" for url")[0] or type(error).__name__
            cause = f"The Prefect server failed or went away ({detail}). See that it runs, and try again."
        raise KinfoldError(cause) from None


def _is_disk_fault(error: BaseException | None) -> bool:
    """Asks the error and those behind it, since a stage that fails frees the space that it took."""
    if error is None:
        return False
    status = getattr(getattr(error, "response", None), "status_code", None)
    return (
        status == HTTPStatus.INSUFFICIENT_STORAGE
        or any(os.strerror(number) in str(error) for number in (errno.ENOSPC, errno.EDQUOT))
        or _is_disk_fault(error.__cause__ or error.__context__)
    )


def workspace_settings(workspace: Workspace) -> AbstractContextManager[None]:
    return own_settings(workspace.private / "prefect", read_password(workspace))
