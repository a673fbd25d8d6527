"""Server discovery: how other commands learn that `kinfold serve` runs for a workspace, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

from ..core.errors import InputError
from ..storage import Workspace


@contextmanager
def registered_server(workspace: Workspace, server: str) -> Iterator[None]:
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
