"""`kinfold explain`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption
from ..printing import print_table, say

if TYPE_CHECKING:
    from ...services.clusters.actions import Explanation

app = typer.Typer()

_WHY = {
    "form": "It follows the other documents of its form, whatever its own offers.",
    "edit": "An edit put it there, whatever its offers.",
}


@app.command()
def explain(
    item: Annotated[str, typer.Argument(help="A document's name, or a record's id or row number.")],
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show the offers that an item got, and why it sits in its cluster."""
    from ...services.clusters.actions import explain_item
    from ...storage import Workspace

    with Workspace(workspace).results(dataset) as store:
        found = explain_item(store, item)
    _print_place(found)
    say("\nOffers, as what each cluster gains by the item, beside the one accepted", "bold")
    print_table(
        ["cluster", "name", "offer", "outcome"],
        [
            (offer.cluster_id, offer.name, round(offer.gain, 1), _outcome(found, rank))
            for rank, offer in enumerate(found.offers)
        ],
    )
    if found.reasons:
        say("\nWhat sets its cluster apart", "bold")
        print_table(["trait", "this item", "its cluster", "all items"], found.reasons)


def _print_place(found: "Explanation") -> None:
    rows = list(found.memberships.iter_rows(named=True))
    home = next(row for row in rows if row["is_default"])
    say(f"{found.name} is in cluster {home['cluster_id']} ({home['name']}).", "bold")
    say(home["description"])
    say(_WHY.get(found.placed_by, f"It took that cluster's offer, with strength {found.strength:.2f}."))
    say(f"Its outlier score is {found.outlier_score:.2f}, where 0 is usual and 0.5 twice as far from others.")
    for row in rows:
        called = f"{row['cluster_id']} ({row['name']})"
        if row["is_second"]:
            say(f"It also belongs to cluster {called}, with strength {row['strength']:.2f}.")
        elif row["kind"] == "form":
            say(f"Its form is {called}, of {row['size']:,} documents.")
        elif row["size"] != home["size"]:
            say(f"One level {'up' if row['level'] < home['level'] else 'down'}, it is in cluster {called}.")


def _outcome(found: "Explanation", rank: int) -> str:
    if rank == 0:
        return "accepted" if found.placed_by == "offer" else "its own choice"
    offer = found.offers[rank]
    if not offer.asked:
        return "not asked: no member is near"
    return "declined" if round(offer.gain, 1) <= 0 else "better now, but a settled item stays"
