"""`kinfold similar`."""

from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import print_table, say
from ..redlines import given_document

app = typer.Typer()

_EXCERPT = 160


@app.command()
def similar(
    file: Annotated[Path, typer.Argument(help="A new document, or the name of one in the dataset.")],
    clause: Annotated[
        str | None,
        typer.Option(
            "--clause", metavar="CLAUSE", help="The number or heading of one clause to find the like of."
        ),
    ] = None,
    top: Annotated[int, typer.Option("--top", min=1, help="How many to list.")] = 10,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Rank the documents and clauses that are nearest in meaning."""
    from ...services.describe.actions.similar import find_similar
    from ...storage import Workspace

    _, document, item_id = given_document(file, workspace, dataset)
    with (place := Workspace(workspace)).results(dataset) as store:
        found = find_similar(place, store, document.clauses, most=top, clause=clause, itself=item_id)
    if found.documents.is_empty():
        say("No other document has anything in common with this one.")
        return
    if not clause:
        print_table(
            ["document", "similarity", "in common"],
            [(name, round(score, 2), shared) for _, name, score, shared in found.documents.iter_rows()],
        )
    shown = None
    for yours, hit in found.clauses:
        if yours != shown:
            own, shown = document.clauses[yours], yours
            say(f"\n{f'{own.number} {own.heading or shorten(own.text, 60)}'.strip()}", "bold")
        say(f"  {hit.score:.2f}  {hit.source}")
        say(f"        {hit.text if clause else shorten(hit.text, _EXCERPT, placeholder=' …')}", "dim")
