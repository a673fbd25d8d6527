"""Server discovery: how other commands learn that `kinfold serve` runs for a workspace, and where."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

from ..core.errors import InputError
from ..storage import Workspace
from ..storage.password import read_password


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


def next_scheduled_run(workspace: Workspace, dataset: str) -> datetime | None:
    """As the workspace's own server has it. It is asked over REST, since Prefect is slow to import."""
    import httpx

    if not (server := served_address(workspace)):
        return None
    wanted = {
        "deployments": {"name": {"any_": [dataset]}},
        "sort": "NEXT_SCHEDULED_START_TIME_ASC",
        "limit": 1,
    }
    wanted["flow_runs"] = {"state": {"type": {"any_": ["SCHEDULED"]}}}
    password = b64encode(read_password(workspace).encode()).decode()
    with (
        suppress(httpx.HTTPError),
        httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=2) as client,
    ):
        client.headers["Authorization"] = f"Basic {password}"
        token = client.get("/csrf-token", params={"client": "kinfold"}).raise_for_status().json()["token"]
        client.headers.update({"Prefect-Csrf-Token": token, "Prefect-Csrf-Client": "kinfold"})
        for run in client.post("/flow_runs/filter", json=wanted).raise_for_status().json():
            return datetime.fromisoformat(run["next_scheduled_start_time"])
    return None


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
