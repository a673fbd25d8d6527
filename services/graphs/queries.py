"""The graph stage's tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...storage.store import Store, literal, quote

if TYPE_CHECKING:
    import polars as pl

TABLES = (
    "graphs", "paths", "predictions", "classes", "models", "model_classes", "confusion", "calibration",
    "thresholds", "test_scores", "drivers",
)  # fmt: skip

Row = dict[str, Any]


class StoredGraph(NamedTuple):
    """The target is None for a graph that explains the clusters."""

    target: str | None
    json: str


class Trail(NamedTuple):
    """An item's way through the graph of a fold."""

    name: str
    fold: int
    steps: list[int]


def load_graph(store: Store, fold: int = 0) -> StoredGraph | None:
    rows = store.rows(
        "SELECT target, graph FROM store.graphs WHERE dataset = $dataset AND fold = $fold", fold=fold
    )
    return StoredGraph(*rows[0]) if rows else None


def load_score(store: Store) -> Row | None:
    """The graph's row of `models`."""
    rows = store.records("FROM store.models WHERE dataset = $dataset AND model = 'decision graph'")
    return dict(rows[0]) if rows else None


def held_out_calls(store: Store) -> list[tuple[str, int, int]]:
    """Each class that the graph gave, with how often it was right and how often it was given."""
    return store.rows(
        "SELECT predicted, sum(if(actual = predicted, rows, 0))::BIGINT, sum(rows)::BIGINT "
        "FROM store.confusion WHERE dataset = $dataset AND model = 'decision graph' "
        "GROUP BY 1 HAVING sum(rows) > 0 ORDER BY 1"
    )


def load_trail(store: Store, item_id: int) -> Trail | None:
    """In the final graph; results of format 1 have only the path in the item's own fold."""
    rows = store.rows(
        "SELECT name, fold, trail FROM store.predictions JOIN store.items USING (dataset, item_id) "
        "JOIN store.paths ON paths.dataset = items.dataset "
        "AND paths.path_id = coalesce(final_path_id, predictions.path_id) "
        "WHERE items.dataset = $dataset AND item_id = $item_id",
        item_id=item_id,
    )
    return Trail(*rows[0]) if rows else None


def cluster_names(store: Store) -> "pl.Series":
    """The name of each item's cluster, in order of `item_id`. Clusters of one name are told apart by id."""
    clusters = store.frame(
        "SELECT cluster_id, CASE WHEN count(*) OVER (PARTITION BY name) = 1 THEN name "
        "ELSE name || ' (' || cluster_id || ')' END AS cluster FROM store.clusters WHERE dataset = $dataset "
        "AND cluster_id IN (SELECT cluster_id FROM store.assignments WHERE dataset = $dataset)"
    )
    members = store.frame(
        "SELECT cluster_id FROM store.items LEFT JOIN store.assignments USING (dataset, item_id) "
        "WHERE dataset = $dataset ORDER BY item_id"
    )
    return members.join(clusters, on="cluster_id", how="left", maintain_order="left")["cluster"]


def records_query(store: Store, columns: Sequence[str], terms: dict[str, tuple[str, str]]) -> str:
    """A query for `item_id` and these attributes of every item: its own columns, figures and terms."""
    dataset = literal(store.dataset)
    own = {name for (name,) in store.rows("SELECT name FROM store.columns WHERE dataset = $dataset")}

    def selected(name: str) -> str:
        of_item = "WHERE found.item_id = items.item_id"
        if name in terms:
            kind, term = map(literal, terms[name])
            found = f"EXISTS (SELECT 1 FROM descriptors found {of_item} AND kind = {kind} AND term = {term})"
        elif name in own:
            return f"own.{quote(name)}"
        else:
            found = f"(SELECT min(value) FROM store.figures found {of_item} AND found.name = {literal(name)})"
        return f"{found} AS {quote(name)}"

    joined = f" LEFT JOIN {store.data_table} own ON own.item_id = items.item_id" if own & set(columns) else ""
    chosen = ",\n    ".join(["items.item_id", *map(selected, columns)])
    return f"SELECT {chosen}\n  FROM items{joined}\n  WHERE items.dataset = {dataset}"
