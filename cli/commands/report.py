"""`kinfold report`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note

app = typer.Typer()


@app.command()
def report(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="For documents, .xlsx or .docx; for a table, .html or .docx.",
        ),
    ],
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write the findings, ready to hand over: what each document says, or a table's rules and graph."""
    from ...services.provisions.queries.answers import has_documents
    from ...storage import Workspace

    home = Workspace(workspace)
    with home.results(dataset) as store:
        if has_documents(store):
            from ...services.provisions.exports import write_report as write_review

            note(write_review(store, output))
        else:
            from ...services.graphs.report import write_report

            note(write_report(home, store, output))
