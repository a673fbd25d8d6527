"""`kinfold draft`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, say

app = typer.Typer()


@app.command()
def draft(
    form: Annotated[str, typer.Argument(help="A template's id or name, as in the `templates` view.")],
    values: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="SLOT=VALUE", help="Fill a slot; give it once for each."),
    ] = None,
    optional: Annotated[bool, typer.Option("--optional", help="Include every optional clause.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="A .docx or .md file. Without it, Markdown is printed."
        ),
    ] = None,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write a new document from a template, and name the slots that are left empty."""
    from ...core.errors import InputError
    from ...core.phrases import listed, plural
    from ...services.templates.exports.templates import draft_document, layout_markdown, write_layout
    from ...storage import Workspace

    if bare := [value for value in values or () if "=" not in value]:
        raise InputError(f'--set {bare[0]} has no value. Write it as --set "SLOT=VALUE".')
    filled = {name: text for name, _, text in (value.partition("=") for value in values or ())}
    with Workspace(workspace).results(dataset) as store:
        layout = draft_document(store, form, filled, optional)
    if output:
        write_layout(layout, output)
        say(f"Wrote the draft to {output}.")
    else:
        say(layout_markdown(layout).rstrip())
    if layout.source:
        (say if output else note)(layout.source)
    if empty := layout.empty:
        (say if output else note)(f"{plural(len(empty), 'slot')} left empty: {listed(empty, len(empty))}.")
