"""`kinfold report`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note

app = typer.Typer()


@app.command()
def report(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .xlsx or .docx file.")],
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write what each document says, with citations, ready to hand over."""
    from ...services.provisions.exports import write_report
    from ...storage import Workspace

    with Workspace(workspace).results(dataset) as store:
        note(write_report(store, output))
