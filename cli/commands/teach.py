"""`kinfold teach`: examples of a provision, which outlive every rerun."""

from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import InputError, unknown
from ...core.phrases import plural
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import print_table, say

if TYPE_CHECKING:
    from ...storage import Workspace

app = typer.Typer()
_DOUBTFUL_SHOWN = 5


@app.command()
def teach(
    provision: Annotated[
        str | None, typer.Argument(help="A shipped provision, or a new name. Without it, all are listed.")
    ] = None,
    examples: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A table with a text column, and an optional answer: yes, no or unrelated. "
            "Without it, the provision's examples and its most doubtful passages are listed.",
        ),
    ] = None,
    undo: Annotated[list[int] | None, typer.Option(metavar="ID", help="Take back this example.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Take back all the provision's examples.")] = False,
    later: Annotated[bool, typer.Option("--later", help="Leave it for the next run to apply.")] = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Teach a provision by example, or correct a shipped one."""
    from ...services.provisions import actions
    from ...storage import Workspace

    home = Workspace(workspace)
    name, changes = home.choose_dataset(dataset), sum(map(bool, (examples, undo, forget)))
    if changes > 1 or (changes and provision is None):
        raise InputError("Name a provision, and give one of --examples, --undo and --forget.")
    if provision is None:
        return _list_provisions(home, name)
    if not changes:
        return _show(home, name, actions.provision_name(provision), listing=True)
    if examples:
        say(actions.teach(home, name, provision, actions.read_examples(examples)))
    else:
        say(actions.take_back(home, name, provision, undo or None))
    if not later:
        from ..running import run_datasets

        if exit_code := run_datasets(home, [name], summaries=False)[1]:
            raise typer.Exit(exit_code)
        if examples:
            _show(home, name, actions.provision_name(provision), listing=False)


def _list_provisions(home: "Workspace", dataset: str) -> None:
    from ...services.provisions.queries.answers import provisions_of

    with home.results(dataset) as store:
        rows = [(each.provision, each.documents, each.examples, each.about) for each in provisions_of(store)]
    if rows:
        print_table(["provision", "documents", "examples", "what it means"], rows)
    else:
        say("This dataset has no provisions. To teach one: kinfold teach NAME --examples FILE")


def _show(home: "Workspace", dataset: str, provision: str, listing: bool) -> None:
    from ...services.provisions.queries.answers import most_doubtful, provisions_of
    from ...services.provisions.queries.examples import examples_of

    examples = [each for each in examples_of(home, dataset) if each.provision == provision]
    with home.results(dataset) as store:
        known = {each.provision: each for each in provisions_of(store)}
        doubtful = most_doubtful(store, provision, [each.text for each in examples], _DOUBTFUL_SHOWN)
    if provision in known:
        say(f"Found {provision} in {plural(known[provision].documents, 'document')}.")
    elif not examples:
        raise unknown("provision", provision, known)
    if listing and examples:
        rows = [(each.example_id, each.answer, shorten(each.text, 200)) for each in examples]
        print_table(["example", "answer", "text"], rows)
    if doubtful:
        say("The most doubtful passages, which would teach the most as further examples:")
        for each in doubtful:
            say(f"\n{each['name']}, {each['citation']} ({each['answer']}, {each['probability']:.0%})", "bold")
            say(each["text"])
