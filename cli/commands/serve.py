"""`kinfold serve` and `kinfold deployments`."""

import signal
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, SchedulerOption, WorkspaceOption
from ..printing import note, say
from .dashboard import DASHBOARD_PORT, print_addresses

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port of the Prefect UI.")] = 4200,
    dashboard_port: Annotated[
        int, typer.Option(min=0, max=65535, help="The dashboard's port.")
    ] = DASHBOARD_PORT,
    scheduler: SchedulerOption = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Start the Prefect UI, the schedules and the dashboard."""
    from ...dashboards.app import dashboard_server
    from ...flows.api import users_own_api
    from ...flows.serve import prefect_server, run_deployments
    from ...storage import Workspace

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Until the runner takes it over.
    home, owns_server = Workspace(workspace), not users_own_api()
    with (
        prefect_server(home, port, note) as prefect_ui,
        dashboard_server(
            home, dashboard_port, port_option="--dashboard-port", prefect_ui=prefect_ui, scheduler=scheduler
        ) as dashboard,
    ):

        def on_ready() -> None:
            say(f"Prefect UI  {prefect_ui}")
            print_addresses(home, dashboard)

        run_deployments(home, scheduler, owns_server=owns_server, on_ready=on_ready, note=note)


@app.command()
def deployments(
    work_pool: Annotated[str, typer.Option(metavar="NAME", help="The process work pool to use.")] = "kinfold",
    scheduler: SchedulerOption = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print a prefect.yaml for a team's own Prefect server."""
    from ...flows.deployments import prefect_yaml
    from ...storage import Workspace

    print(prefect_yaml(Workspace(workspace), work_pool, scheduler), end="")
