"""`kinfold sql`."""

import sys
from typing import Annotated, Literal

import typer

from ..options import DEFAULT_WORKSPACE, WorkspaceOption
from ..printing import note, print_table

app = typer.Typer()

MOST_TABLE_ROWS = 1000


# A query may open with a comment, which looks like an option.
@app.command(context_settings={"ignore_unknown_options": True})
def sql(
    query: Annotated[str, typer.Argument(help="One query. SHOW TABLES lists the views.")],
    format_: Annotated[
        Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")
    ] = "table",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Query the results, read-only."""
    from ...storage import Workspace
    from ...storage.query import as_frame, user_query

    with user_query(Workspace(workspace), query) as result:
        columns = result.columns
        if format_ == "table":
            rows = result.limit(MOST_TABLE_ROWS + 1).fetchall()
            print_table(columns, rows[:MOST_TABLE_ROWS])
            if len(rows) > MOST_TABLE_ROWS:
                note(f"These are the first {MOST_TABLE_ROWS:,} rows. For all of them, add: --format csv")
            return
        from ...services.table_files import write_csv, write_json

        {"csv": write_csv, "json": write_json}[format_](as_frame(result), sys.stdout.buffer)
