"""`kinfold dashboard`."""

import signal
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_WORKSPACE, WorkspaceOption
from ..printing import say

if TYPE_CHECKING:
    from ...dashboards.app import Dashboard
    from ...storage import Workspace

app = typer.Typer()

DASHBOARD_PORT = 4300


@app.command()
def dashboard(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The dashboard's port.")] = DASHBOARD_PORT,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Start the dashboard alone, without the schedules."""
    from ...dashboards.app import dashboard_server
    from ...storage import Workspace

    home = Workspace(workspace)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), dashboard_server(home, port) as served:
        print_addresses(home, served)
        while True:
            time.sleep(3600)


def print_addresses(workspace: "Workspace", served: "Dashboard") -> None:
    from ...storage.password import password_path

    # The link that logs in once is for a person at a terminal, never for a log file.
    say(f"Dashboard   {served.ticket_link if sys.stdout.isatty() else served.address}")
    say(f"Password    in {password_path(workspace)}")
    say("Serving. Press Ctrl+C to stop.")
