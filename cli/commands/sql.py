"""`kinfold sql`."""

from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, WorkspaceOption
from ..rows import MOST_TABLE_ROWS, FormatOption, print_first, write_rows

app = typer.Typer()


# A query may open with a comment, which looks like an option.
@app.command(context_settings={"ignore_unknown_options": True})
def sql(
    query: Annotated[str, typer.Argument(help="One query. SHOW TABLES lists the views.")],
    format_: FormatOption = "table",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Query the results, read-only."""
    from ...services.corrections.preview import show_waiting
    from ...storage import Workspace
    from ...storage.query import in_frames, user_query

    show_waiting(home := Workspace(workspace))
    with user_query(home, query) as result:
        if format_ == "table":
            print_first(result.columns, result.limit(MOST_TABLE_ROWS + 1).fetchall())
        else:
            write_rows(in_frames(result), format_)
