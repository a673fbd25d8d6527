"""`kinfold serve` and `kinfold deployments`."""

from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, SchedulerOption, WorkspaceOption
from ..printing import note, say

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port of the Prefect UI.")] = 4200,
    scheduler: SchedulerOption = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Start the Prefect UI, the schedules and the dashboard."""
    from ...flows.api import users_own_api
    from ...flows.serve import prefect_server, run_deployments
    from ...storage import Workspace
    from ...storage.password import password_path

    home, owns_server = Workspace(workspace), not users_own_api()
    with prefect_server(home, port, note) as prefect_ui:

        def on_ready() -> None:
            say(f"Prefect UI  {prefect_ui}")
            say(f"Password    in {password_path(home)}")
            say("Serving. Press Ctrl+C to stop.")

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
