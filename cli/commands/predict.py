"""`kinfold predict`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, print_table
from .sql import MOST_TABLE_ROWS

app = typer.Typer()


@app.command()
def predict(
    file: Annotated[Path, typer.Argument(help="New records or baskets, or one new document.")],
    format_: Annotated[
        Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")
    ] = "table",
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Give new records their cluster, their class and the path that leads to it."""
    from ...services.predict import predict_file
    from ...services.table_files import write_csv, write_json
    from ...storage import Workspace

    home = Workspace(workspace)
    with home.results(dataset) as store:
        rows, notes = predict_file(home, store, file)
    if format_ == "table":
        print_table(rows.columns, rows.head(MOST_TABLE_ROWS).rows())
        if rows.height > MOST_TABLE_ROWS:
            note(f"These are the first {MOST_TABLE_ROWS:,} rows. For all of them, add: --format csv")
    else:
        {"csv": write_csv, "json": write_json}[format_](rows, sys.stdout.buffer)
    for line in notes:
        note(line)
