"""`kinfold predict`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note
from ..rows import MOST_TABLE_ROWS, FormatOption, print_first, write_rows

app = typer.Typer()


@app.command()
def predict(
    file: Annotated[Path, typer.Argument(help="New records or baskets, or one new document.")],
    format_: FormatOption = "table",
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Give new records their cluster, their class and the path that leads to it."""
    from ...services.graphs.actions import predict_file
    from ...storage import Workspace

    home = Workspace(workspace)
    with home.results(dataset) as store:
        rows, notes = predict_file(home, store, file)
    if format_ == "table":
        print_first(rows.columns, rows.head(MOST_TABLE_ROWS + 1).rows())
    else:
        write_rows([rows], format_)
    for line in notes:
        note(line)
