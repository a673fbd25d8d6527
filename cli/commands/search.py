"""`kinfold search` and `kinfold encoder`."""

from typing import Annotated

import typer

from ...core.errors import InputError
from ...core.phrases import plural
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import note, say
from ..rows import FormatOption, write_rows

app = typer.Typer()


def _filter(flag: str, about: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar="NAME", help=about, show_default=False)


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help='What to look for. A "quoted phrase" must be there.')],
    top: Annotated[int, typer.Option("--top", min=1, help="How many passages to give.")] = 10,
    document: Annotated[
        str | None, _filter("--document", "Only items whose name has this, or fits it with *.")
    ] = None,
    party: Annotated[
        str | None, _filter("--party", "Only documents with a party whose name has this.")
    ] = None,
    cluster: Annotated[str | None, _filter("--cluster", "Only the members of this cluster or form.")] = None,
    clause_type: Annotated[str | None, _filter("--type", "Only clauses of this type.")] = None,
    provision: Annotated[
        str | None, _filter("--provision", "Only clauses that answer this provision.")
    ] = None,
    repeats: Annotated[
        bool, typer.Option("--repeats", help="Give every place of a repeated wording.")
    ] = False,
    format_: FormatOption = "table",
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Find passages by meaning, with their citations."""
    from ...services.corrections.preview import show_waiting
    from ...services.search import search as find
    from ...storage import Workspace

    show_waiting(home := Workspace(workspace))
    found = find(
        home, " ".join(words), dataset=dataset, top=top, repeats=repeats,
        document=document, party=party, cluster=cluster, clause_type=clause_type, provision=provision,
    )  # fmt: skip
    for each in found.notes:
        note(each)
    if format_ != "table":
        write_rows([found.frame()], format_)
        return
    if not found.hits:
        say("No passage was found.")
    for place, hit in enumerate(found.hits, 1):
        others = f"; also in {plural(hit.also_in, 'other')}" if hit.also_in and not repeats else ""
        say(f"{place}. {hit.source}  ({hit.score:.2f}{others})", "bold")
        say(f"{hit.text}\n")


@app.command()
def encoder(
    model: Annotated[
        str | None, typer.Argument(help="A Hugging Face name, such as Xenova/all-MiniLM-L6-v2, or a folder.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Search without an encoder again.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Fetch a sentence encoder, and have it re-rank searches. Nothing else downloads one."""
    from ...services.search.encoder import set_encoder
    from ...storage import Workspace

    if off == bool(model):
        raise InputError("Name a model, as in: kinfold encoder Xenova/all-MiniLM-L6-v2. Or give only --off.")
    set_encoder(Workspace(workspace), model)
    say(f"From now on {model} re-ranks each search." if model else "Searches use no encoder now.")
