"""`kinfold playbook`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ...core.errors import InputError
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, print_table, say

app = typer.Typer()


@app.command()
def playbook(
    file: Annotated[Path | None, typer.Argument(help="A YAML file to keep as the playbook.")] = None,
    starter: Annotated[Literal["nda", "supply"] | None, typer.Option(help="Add a starter's rules.")] = None,
    later: Annotated[bool, typer.Option("--later", help="Leave it for the next run to apply.")] = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Set the rules that contracts should meet, and show how many pass, fail or are unknown."""
    from ...services.playbook import actions, queries
    from ...storage import Workspace

    home = Workspace(workspace)
    name = home.choose_dataset(dataset)
    if file and starter:
        raise InputError("Give a file or --starter, and not both.")
    if file:
        actions.use_file(home, name, file)
    if starter:
        path = actions.save(home, name, actions.with_starter(actions.current_text(home, name), starter))
        note(f"The playbook is {path}. Change it to suit your own positions.")
    if (file or starter) and later:
        return
    if file or starter:
        from ..running import run_datasets

        if exit_code := run_datasets(home, [name], summaries=False)[1]:
            raise typer.Exit(exit_code)
    with home.results(name) as store:
        actions.require_documents(store)
        rows = queries.tallies(store)
    if not rows:
        return say("No playbook has been applied. To start one: kinfold playbook --starter nda")
    columns = ["rule", "severity", "covers", "pass", "fail", "unknown", "understood"]
    print_table(columns, [[row[column] for column in columns] for row in rows])
