"""`kinfold status` and `kinfold remove`."""

from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import say

app = typer.Typer()


@app.command()
def status(
    dataset: DatasetOption = None,
    days: Annotated[
        int, typer.Option(min=0, max=36500, help="How far back from the last run to list changes.")
    ] = 7,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show each dataset's last run, findings, changes and skipped files."""
    from ...services.datasets.status import dataset_status, settings_fault
    from ...storage import Workspace
    from ..summary import print_status

    home = Workspace(workspace)
    if not home.datasets():
        say(f"{home.root} has no datasets yet. Start with: kinfold run PATH, or: kinfold demo")
        return
    for name in [home.choose_dataset(dataset)] if dataset else home.datasets():
        print_status(
            dataset_status(home, name, days=days), changes_title="new", fault=settings_fault(home, name)
        )
    if home.is_busy():
        say("A run is in progress; its results will show here when it ends.")


@app.command()
def remove(
    dataset: Annotated[str, typer.Argument(help="The dataset's name.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Drop a dataset's settings, results and edits. Its source stays."""
    from ...services.datasets.actions import check_removable, remove_dataset
    from ...storage import Workspace

    home = Workspace(workspace)
    check_removable(home, dataset)
    if not yes:
        typer.confirm(f"Drop the settings, results and edits of {dataset}?", abort=True, err=True)
    remove_dataset(home, dataset)
    say(f"Removed {dataset}.")
