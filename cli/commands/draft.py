"""`kinfold draft`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, print_table, say

app = typer.Typer()


@app.command()
def draft(
    form: Annotated[
        str | None,
        typer.Argument(
            help="A template's id or name. Without it, the forms are listed, each with a verdict."
        ),
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="SLOT=VALUE", help="Fill a slot; give it once for each."),
    ] = None,
    optional: Annotated[bool, typer.Option("--optional", help="Include every optional clause.")] = False,
    rough: Annotated[bool, typer.Option("--rough", help="Write a draft that is not fit to send.")] = False,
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
    from ...services.templates.exports.templates import (
        draft_document,
        draft_verdicts,
        layout_markdown,
        write_layout,
    )
    from ...storage import Workspace

    if bare := [value for value in values or () if "=" not in value]:
        raise InputError(f'--set {bare[0]} has no value. Write it as --set "SLOT=VALUE".')
    filled = {name: text for name, _, text in (value.partition("=") for value in values or ())}
    if form is None and (values or output):
        raise InputError("Name the form to draft from. `kinfold draft` alone lists them.")
    with Workspace(workspace).results(dataset) as store:
        if form is None:
            print_table(("id", "form", "documents", "draft"), draft_verdicts(store))
            return
        layout = draft_document(store, form, filled, optional)
    faults = "".join(f"\n- {fault}" for fault in layout.faults)
    if faults and not rough:
        raise InputError(
            f"{layout.title} gives no draft that is fit to send. "
            f"Add --rough to get one that you must mend.{faults}"
        )
    if output:
        write_layout(layout, output)
        say(f"Wrote the draft to {output}.")
    else:
        say(layout_markdown(layout).rstrip())
    if faults:
        (say if output else note)(f"This draft is not fit to send.{faults}")
    if layout.source:
        (say if output else note)(layout.source)
    if empty := layout.empty:
        (say if output else note)(f"{plural(len(empty), 'slot')} left empty: {listed(empty, len(empty))}.")
