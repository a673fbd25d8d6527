"""`kinfold serve`: the Prefect server and UI, and the runner of the workspace's deployments."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import psutil

from ..storage import Workspace
from .api import users_own_api, workspace_settings
from .application import prefect_application
from .listening import address, listen, serving
from .retries import with_retries
from .server_discovery import check_not_served, registered_server


@contextmanager
def prefect_server(workspace: Workspace, port: int, note: Callable[[str], None]) -> Iterator[str]:
    """Yields the address of the Prefect UI: that of the user's own server, or of one started here."""

    def on_wait() -> None:
        note("Waiting for a run in this workspace to end ...")

    if api := users_own_api():
        from .records import check_api

        check_api()
        with registered_server(workspace, ""):
            yield api.rstrip("/").removesuffix("/api")
        return
    workspace.settings_file.written()
    with ExitStack() as server:
        # A command-line run holds the lock, so it never finds the server half started or half stopped.
        # The port opens only then: a run that outlived the last server would wait on it for an answer.
        with workspace.locked(on_wait):
            check_not_served(workspace)
            listener = server.enter_context(listen(port))
            server.enter_context(registered_server(workspace, address(listener)))
            server.enter_context(workspace_settings(workspace))
            server.enter_context(
                serving(with_retries(prefect_application(address(listener), with_ui=True)), listener)
            )
            from .records import close_records, crash_unfinished_runs

            crash_unfinished_runs()
        try:
            yield address(listener)
        finally:
            with workspace.locked(on_wait):
                close_records()
                server.close()


def run_deployments(
    workspace: Workspace,
    scheduler: str,
    *,
    owns_server: bool,
    on_ready: Callable[[], None],
    note: Callable[[str], None],
) -> None:
    """Until Ctrl+C, or a signal to end. It leaves no process behind."""
    from .runner import WorkspaceRunner

    runner = WorkspaceRunner(workspace, scheduler, note, owns_server=owns_server)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: os.kill(os.getpid(), signal.SIGTERM))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(runner.run(on_ready))
    finally:
        _end_descendants()


def _end_descendants() -> None:
    """A run can be killed at any moment: the next one goes on from its last finished stage."""
    descendants = psutil.Process().children(recursive=True)
    for process in descendants:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(descendants, timeout=5)
