"""`kinfold edit`: corrections, which outlive every rerun."""

import sys
from collections.abc import Callable
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.phrases import plural
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import print_table, say

if TYPE_CHECKING:
    from ...services.datasets.queries.lookups import Lookup
    from ...storage import Workspace

app = typer.Typer()
edit = typer.Typer(help="Correct the results. Corrections outlive every rerun.", no_args_is_help=True)
app.add_typer(edit, name="edit")

Cluster = Annotated[str, typer.Argument(help="A cluster's name or id.")]
Item = Annotated[str, typer.Argument(help="A document's or record's name.")]
Load = Annotated[int, typer.Argument(help="A load's number.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first if it reaches further.")]
Later = Annotated[bool, typer.Option("--later", help="Leave it for the next run to apply.")]
Fields = dict[str, Any]


def _correction(fields_of: Callable[..., Fields]) -> Callable[..., None]:
    """Makes a command of a function from a `Lookup` and its own arguments to the fields of an edit."""

    def command(
        *,
        yes: Yes = False,
        later: Later = False,
        dataset: DatasetOption = None,
        workspace: WorkspaceOption = DEFAULT_WORKSPACE,
        **own: Any,
    ) -> None:
        from ...services.corrections.actions import corrected_results, further_effects, record_edit
        from ...services.datasets.queries.lookups import Lookup
        from ...storage import Workspace

        home = Workspace(workspace)
        with corrected_results(home, dataset) as (store, _):
            fields = fields_of(Lookup(store), **own)
        for line in (effects := further_effects(home, store.dataset, fields)):
            say(line)
        if effects and sys.stdin.isatty() and not yes:  # A script is only told.
            typer.confirm("Go ahead?", abort=True, err=True)
        say(record_edit(home, store.dataset, fields))
        _apply(home, store.dataset, later)

    own, shared = (list(signature(each).parameters.values()) for each in (fields_of, command))
    vars(command)["__signature__"] = signature(command).replace(parameters=own[1:] + shared[:-1])
    return edit.command(fields_of.__name__.replace("_", "-"), help=fields_of.__doc__)(command)


@_correction
def rename(find: "Lookup", cluster: Cluster, name: str) -> Fields:
    """Name a cluster or a form."""
    return {"kind": "rename_cluster", "cluster_id": find.cluster(cluster).id, "name": name}


@_correction
def merge(find: "Lookup", cluster: Cluster, into: Cluster) -> Fields:
    """Merge a cluster into another."""
    return {"kind": "merge_clusters", "cluster_id": find.cluster(cluster).id, "into": find.cluster(into).id}


@_correction
def move(find: "Lookup", item: Item, cluster: Cluster) -> Fields:
    """Move an item to a cluster."""
    return {"kind": "move_item", "item_id": find.item(item).id, "cluster_id": find.cluster(cluster).id}


@_correction
def lock(_: "Lookup", load: Load) -> Fields:
    """Keep a load as it is. To unlock it, undo the edit."""
    return {"kind": "lock_load", "load_id": load, "gone": False}


@_correction
def gone(_: "Lookup", load: Load) -> Fields:
    """Mark a load as gone: its orders are never planned again, and its truck is away until it is back."""
    return {"kind": "lock_load", "load_id": load, "gone": True}


@_correction
def move_order(
    find: "Lookup",
    order: Annotated[str, typer.Argument(help="An order's name.")],
    load: Annotated[str, typer.Argument(help="A load's number, or new for a load of its own.")],
) -> Fields:
    """Move an order to another load. A move that breaks a rule is refused."""
    target = {"alone": True} if load == "new" else {"load_id": load}
    return {"kind": "move_order", "item_id": find.item(order).id, **target}


@_correction
def key_term(
    find: "Lookup",
    item: Item,
    term: str,
    value: str,
    replaces: Annotated[
        str | None, typer.Option(metavar="PARTY", help="The party that VALUE corrects.")
    ] = None,
) -> Fields:
    """Set a document's key term. An empty VALUE says that it has none.

    A party is added to the others, unless it replaces one or is spelt much like one.
    """
    return {
        "kind": "set_key_term",
        "item_id": find.item(item).id,
        "term": term,
        "value": value,
        "party": replaces,
    }


@_correction
def descriptor(
    find: "Lookup",
    item: Item,
    term: str,
    remove: Annotated[bool, typer.Option("--remove", help="Take the term out.")] = False,
) -> Fields:
    """Add a term to an item's descriptor, or take one out."""
    return {"kind": "set_descriptor_term", "item_id": find.item(item).id, "term": term, "present": not remove}


@_correction
def link(
    find: "Lookup",
    item: Annotated[str, typer.Argument(help="The later document's name.")],
    amends: Annotated[str, typer.Argument(help="The name of the one that it changes.")],
    kind: Annotated[str, typer.Option(help="amendment, restatement or version.")] = "amendment",
) -> Fields:
    """Say which document an amendment changes. An empty AMENDS says that it changes none."""
    amends_id = find.item(amends).id if amends else None
    return {"kind": "link_amendment", "item_id": find.item(item).id, "amends_id": amends_id, "link": kind}


@_correction
def clause(
    find: "Lookup",
    template: Annotated[str, typer.Argument(help="A template's name or id.")],
    position: Annotated[int, typer.Argument(help="The clause's position in the view template_clauses.")],
    move_to: Annotated[int | None, typer.Option(min=0, help="Its new position.")] = None,
    text: Annotated[str | None, typer.Option(help="Its new wording, with slots in [brackets].")] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Take it out of the template.")] = False,
) -> Fields:
    """Move, reword or drop a template's clause."""
    template_id = find.template(template).id
    subject = {"template_id": template_id, "clause_key": find.clause_key(template_id, position)}
    return {"kind": "edit_template_clause", **subject, "position": move_to, "text": text, "drop": drop}


@_correction
def slot(
    find: "Lookup",
    template: Annotated[str, typer.Argument(help="A template's name or id.")],
    slot: str,
    name: str,
) -> Fields:
    """Rename a template's slot. Two slots of one name take one value."""
    from ...core.edits import party_mark
    from ...core.errors import unknown
    from ...services.templates.exports.templates import slot_keys

    slots = slot_keys(find.store, template_id := find.template(template).id)
    if (own := next((each for each in slots if each.casefold() == slot.casefold()), None)) is None:
        raise unknown("slot", slot, list(slots))
    subject = {"template_id": template_id, "clause_key": slots[own], "slot": party_mark(own)}
    return {"kind": "edit_template_clause", **subject, "slot_name": name}


@_correction
def accept(find: "Lookup", deviation_id: int) -> Fields:
    """Accept a deviation, which takes it off the review queue."""
    return {"kind": "accept_deviation", "deviation_id": deviation_id}


@_correction
def dismiss(find: "Lookup", rule_id: int) -> Fields:
    """Dismiss a rule, which makes room for another."""
    return {"kind": "dismiss_rule", "rule_id": rule_id}


@edit.command("list")
def list_(dataset: DatasetOption = None, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """List the edits in force, and whether each is applied, waiting, lapsed or doubtful."""
    from ...services.corrections.actions import list_edits
    from ...services.provisions.queries.examples import example_counts
    from ...storage import Workspace

    if in_force := list_edits(home := Workspace(workspace), dataset):
        rows = [
            (each.edit_id, each.status, each.made_at, " ".join(filter(None, [each.sentence, each.reason])))
            for each in in_force
        ]
        print_table(["edit", "status", "made (UTC)", "what"], rows)
    else:
        say("No edit is in force.")
    for provision, count in example_counts(home, home.choose_dataset(dataset)).items():
        say(f"{provision} has {plural(count, 'example')}. See: kinfold teach {provision}")


@edit.command()
def confirm(
    edit_id: int,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Apply a doubtful edit to the subject that `edit list` names."""
    from ...services.corrections.actions import confirm_edit
    from ...storage import Workspace

    home = Workspace(workspace)
    say(confirm_edit(home, name := home.choose_dataset(dataset), edit_id))
    _apply(home, name, later)


@edit.command()
def undo(
    edit_id: int,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Take an edit back."""
    from ...services.corrections.actions import undo_edit
    from ...storage import Workspace

    home = Workspace(workspace)
    name = home.choose_dataset(dataset)
    undo_edit(home, name, edit_id)
    say(f"Took back edit {edit_id}.")
    _apply(home, name, later)


def _apply(home: "Workspace", dataset: str, later: bool) -> None:
    if later:
        return
    from ..running import run_datasets

    raise typer.Exit(run_datasets(home, [dataset], summaries=False)[1])
