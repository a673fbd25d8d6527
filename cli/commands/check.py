"""`kinfold check`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import say
from ..redlines import RedlineFileOption, given_document, given_file, ingest_settings, show_redline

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
    """Redline a document, or each one in a ZIP, against its template or its like. Nothing is stored."""
    from ...services.intake.actions.new_document import read_parts
    from ...services.templates.actions.reviews import check_against, check_document, document_redline
    from ...storage import Workspace

    item_id, unread, standard = None, [], Path(template or file)
    if file.is_file():
        documents, unread = read_parts(file.name, file.read_bytes(), ingest_settings(workspace, dataset))
    else:
        name, document, item_id = given_document(file, workspace, dataset)
        documents = {name: document}
    if template and standard.is_file():
        given = given_file(standard, workspace, dataset)
        redlines = [check_against(standard.name, given, *each) for each in documents.items()]
    else:
        with (home := Workspace(workspace)).results(dataset) as store:
            if item_id is None or template:
                redlines = [check_document(home, store, *each, template) for each in documents.items()]
            else:
                redlines = [document_redline(store, item_id)]
    for number, redline in enumerate(redlines, 1):
        own = output.with_stem(f"{output.stem}-{number}") if output and len(redlines) > 1 else output
        if number > 1:
            say()
        show_redline(redline, own, (file, standard))
    for reason in unread:
        say(f"\nNot checked: {reason}", "yellow")
