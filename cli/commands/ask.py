"""`kinfold ask`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, print_table

if TYPE_CHECKING:
    from ...services.ask import Facilitator

app = typer.Typer()


@app.command()
def ask(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUESTION]", help="Without one, a prompt opens.")
    ] = None,
    choose: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="Answer by one of the readings offered, and learn from it."),
    ] = None,
    specialist: Annotated[str | None, typer.Option(metavar="NAME", help="Ask this specialist only.")] = None,
    feedback: Annotated[
        Literal["right", "wrong", "undo"] | None,
        typer.Option(
            help="Teach the router whether the specialist who answers is the right one, or undo that."
        ),
    ] = None,
    means: Annotated[
        str | None, typer.Option(metavar="REWORDING", help="From now on, answer this in place of QUESTION.")
    ] = None,
    pairings: Annotated[bool, typer.Option("--pairings", help="List the confirmed rewordings.")] = False,
    list_feedback: Annotated[
        bool, typer.Option("--list-feedback", help="List the feedback and the chosen readings.")
    ] = False,
    reject: Annotated[int | None, typer.Option(metavar="ID", help="Withdraw a confirmed rewording.")] = None,
    specialists: Annotated[bool, typer.Option("--specialists", help="List who can answer what.")] = False,
    reference: Annotated[
        str | None, typer.Option(metavar="FOLDER", help='Keep this as the reference folder; "" for none.')
    ] = None,
    rows: Annotated[int, typer.Option(min=0, max=1000, help="How many rows to print.")] = 50,
    format_: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")] = "text",
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Answer a question in plain English, with its SQL or its source passages."""
    from ...services.ask import Facilitator
    from ...storage import Workspace
    from ..answers import print_answer, print_json
    from ..conversation import Conversation, give_feedback, print_specialists

    if not words and (specialist or feedback or means or choose):
        raise InputError("--choose, --specialist, --feedback and --means need a question.")
    facilitator = Facilitator(Workspace(workspace))
    if reference is not None:
        _set_reference(facilitator, reference)
    if reject is not None:
        facilitator.reject(reject)
        note(f"Pairing {reject} is withdrawn.")
    if pairings:
        print_table(("id", "dataset", "question", "is answered as", "since"), facilitator.pairings())
    if list_feedback:
        print_table(("question", "specialist", "was right"), facilitator.feedback_given(dataset))
        if chosen := facilitator.choices_made(dataset):
            print_table(("question", "chosen reading"), list(chosen.items()))
    if specialists:
        print_specialists(facilitator, dataset)
    if words:
        question = " ".join(words)
        if means:
            facilitator.reword(question, means, dataset)
        if feedback == "undo":
            facilitator.undo_feedback(question, dataset)
        if choose is not None:
            facilitator.choose(question, choose, dataset)
        answer = facilitator.ask(question, dataset, specialist)
        if feedback in ("right", "wrong"):
            give_feedback(facilitator, answer, feedback == "right", dataset)
            answer = answer if feedback == "right" else facilitator.ask(question, dataset)
        print_json(answer) if format_ == "json" else print_answer(answer, rows)
    elif reference is None and reject is None and not (pairings or list_feedback or specialists):
        Conversation(facilitator, dataset, rows).run()


def _set_reference(facilitator: "Facilitator", folder: str) -> None:
    library = facilitator.set_reference(Path(folder) if folder else None)
    if library is None:
        note("The workspace now has no reference folder.")
        return
    shelves = listed(list(dict.fromkeys(library.shelves.tolist())))
    note(
        f"The reference folder is now {library.folder}: "
        f"{plural(len(library.passages), 'passage')} in {shelves}."
    )
    for problem in library.skipped:
        note(f"Skipped {problem}.")
