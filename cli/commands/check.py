"""`kinfold check`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..redlines import RedlineFileOption, given_document, given_file, show_redline

app = typer.Typer()


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A new document, or the name of one in the dataset.")],
    template: Annotated[
        str | None,
        typer.Option(
            "--template",
            metavar="TEMPLATE",
            help="A template's id or name, or a file with your standard form.",
        ),
    ] = None,
    output: RedlineFileOption = None,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Redline a document against its template. Nothing is stored."""
    from ...services.templates.actions.reviews import check_against, check_document, document_redline
    from ...storage import Workspace

    name, document, item_id = given_document(file, workspace, dataset)
    standard = Path(template or file)
    if template and standard.is_file():
        redline = check_against(standard.name, given_file(standard, workspace, dataset), name, document)
    else:
        with (home := Workspace(workspace)).results(dataset) as store:
            if item_id is None or template:
                redline = check_document(home, store, name, document, template)
            else:
                redline = document_redline(store, item_id)
    show_redline(redline, output, (file, standard))
