"""`kinfold edit`: corrections, which outlive every rerun."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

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
Later = Annotated[bool, typer.Option("--later", help="Leave it for the next run to apply.")]


@edit.command()
def rename(
    cluster: Cluster,
    name: str,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Name a cluster or a form."""
    _record(
        workspace,
        dataset,
        later,
        "rename_cluster",
        lambda find: {"cluster_id": find.cluster(cluster).id, "name": name},
    )


@edit.command()
def merge(
    cluster: Cluster,
    into: Cluster,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Merge a cluster into another."""
    _record(
        workspace,
        dataset,
        later,
        "merge_clusters",
        lambda find: {"cluster_id": find.cluster(cluster).id, "into": find.cluster(into).id},
    )


@edit.command()
def move(
    item: Item,
    cluster: Cluster,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Move an item to a cluster."""
    _record(
        workspace,
        dataset,
        later,
        "move_item",
        lambda find: {"item_id": find.item(item).id, "cluster_id": find.cluster(cluster).id},
    )


@edit.command()
def key_term(
    item: Item,
    term: str,
    value: str,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Set a document's key term. An empty VALUE says that it has none."""
    _record(
        workspace,
        dataset,
        later,
        "set_key_term",
        lambda find: {"item_id": find.item(item).id, "term": term, "value": value},
    )


@edit.command()
def descriptor(
    item: Item,
    term: str,
    remove: Annotated[bool, typer.Option("--remove", help="Take the term out.")] = False,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add a term to an item's descriptor, or take one out."""
    _record(
        workspace,
        dataset,
        later,
        "set_descriptor_term",
        lambda find: {"item_id": find.item(item).id, "term": term, "present": not remove},
    )


@edit.command()
def clause(
    template: Annotated[str, typer.Argument(help="A template's name or id.")],
    position: Annotated[int, typer.Argument(help="The clause's position in the view template_clauses.")],
    move_to: Annotated[int | None, typer.Option(min=0, help="Its new position.")] = None,
    text: Annotated[str | None, typer.Option(help="Its new wording, with slots in [brackets].")] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Take it out of the template.")] = False,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Move, reword or drop a template's clause."""

    def fields(find: "Lookup") -> dict[str, Any]:
        template_id = find.template(template).id
        change = {"position": move_to, "text": text, "drop": drop}
        return {"template_id": template_id, "clause_key": find.clause_key(template_id, position), **change}

    _record(workspace, dataset, later, "edit_template_clause", fields)


@edit.command()
def accept(
    deviation_id: int,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Accept a deviation, which takes it off the review queue."""
    _record(workspace, dataset, later, "accept_deviation", lambda _: {"deviation_id": deviation_id})


@edit.command()
def dismiss(
    rule_id: int,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Dismiss a rule, which makes room for another."""
    _record(workspace, dataset, later, "dismiss_rule", lambda _: {"rule_id": rule_id})


@edit.command("list")
def list_(dataset: DatasetOption = None, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """List the edits in force."""
    from ...storage import Workspace

    home = Workspace(workspace)
    if in_force := home.edits.in_force(home.choose_dataset(dataset)):
        print_table(
            ["edit", "made (UTC)", "what"], [(each.edit_id, each.made_at, each.sentence) for each in in_force]
        )
    else:
        say("No edit is in force.")


@edit.command()
def undo(
    edit_id: int,
    later: Later = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Take an edit back."""
    from ...storage import Workspace

    home = Workspace(workspace)
    name = home.choose_dataset(dataset)
    home.edits.undo(name, edit_id)
    say(f"Took back edit {edit_id}.")
    _apply(home, name, later)


def _record(
    workspace: Path, dataset: str | None, later: bool, kind: str, fields: Callable[["Lookup"], dict[str, Any]]
) -> None:
    from ...services.corrections.actions import corrected_results, record_edit
    from ...services.datasets.queries.lookups import Lookup
    from ...storage import Workspace

    home = Workspace(workspace)
    with corrected_results(home, dataset) as (store, _):
        say(record_edit(home, store, {"kind": kind, **fields(Lookup(store))}))
    _apply(home, store.dataset, later)


def _apply(home: "Workspace", dataset: str, later: bool) -> None:
    if later:
        return
    from ..running import run_datasets

    raise typer.Exit(run_datasets(home, [dataset], summaries=False)[1])
