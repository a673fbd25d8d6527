"""The manifest: every planned order by load and stop, with the user's own columns."""

from ...core.phrases import plural
from ...sources.tables.names import written_name
from ...storage.store import Store, literal, quote
from ...storage.views import views
from ..intake.queries.items import column_types

_FOR_PROGRAMS = ("dataset", "item_id", "position")


def manifest_query(store: Store, view: str = "manifest") -> str:
    """The columns of `manifest` that are in use, then the dataset's. Those of `load_orders` can go first.

    One of the user's columns whose name is taken gets `(order)` after it.
    """
    rows, all_columns = f"FROM manifest WHERE dataset = {literal(store.dataset)}", views()["manifest"].columns
    [counts] = store.records(f"SELECT {', '.join(f'count({name}) AS {name}' for name in all_columns)} {rows}")
    used = [
        name for name in all_columns if name not in _FOR_PROGRAMS and (counts[name] or not counts["name"])
    ]
    first = list(views()[view].columns) if view != "manifest" else []
    ours = list(dict.fromkeys([*first, *used]))
    if not (theirs := column_types(store)):
        return f"SELECT {', '.join(ours)} {rows}"
    chosen, taken = [f"planned.{name}" for name in ours], {*ours, *map(str.lower, theirs)}
    for name in theirs:
        label = written = written_name(name, theirs)
        while label.lower() in (ours if label == written else taken):
            label += " (order)"
        chosen.append(f"own.{quote(name)} AS {quote(label)}")
    return (
        f"SELECT {', '.join(chosen)} FROM ({rows}) planned JOIN {store.data_table} own USING (item_id) "
        "ORDER BY planned.load_id, planned.position"
    )


def left_out(store: Store) -> str:
    """A sentence on the orders that a manifest lacks, if any."""
    count = store.value("SELECT count(*) FROM unplanned_orders WHERE dataset = $dataset")
    if not count:
        return ""
    return f" It leaves out {plural(count, 'unplanned row')}. See: kinfold export unplanned_orders -o FILE"
