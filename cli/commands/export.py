"""`kinfold export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note

app = typer.Typer()


@app.command()
def export(
    what: Annotated[
        str, typer.Argument(help="A view's name, data, graph, or template:NAME (a name or an id).")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Rows: .csv .xlsx .json .parquet. Graph: .svg .txt .sql .json. Template: .md .docx.",
        ),
    ],
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write a view, a template or the graph to a file."""
    from ...services.datasets import exports
    from ...storage import Workspace

    note(exports.export(Workspace(workspace), dataset, what, output))
