"""`kinfold compare`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..redlines import RedlineFileOption, given_document, show_redline

app = typer.Typer()


@app.command()
def compare(
    old: Annotated[Path, typer.Argument(help="A file, or the name of a document in the dataset.")],
    new: Annotated[Path, typer.Argument(help="The document to redline against it.")],
    output: RedlineFileOption = None,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Redline any two documents, and say which differences matter."""
    from ...services.templates.actions.reviews import compare_clauses

    (old_name, old_document, _), (name, document, _) = (
        given_document(each, workspace, dataset) for each in (old, new)
    )
    if old_name == name:
        old_name, name = str(old), str(new)
    show_redline(compare_clauses(old_name, old_document, name, document), output, (old, new))
