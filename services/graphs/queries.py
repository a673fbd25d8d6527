"""The graph stage's tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...storage.store import Store, literal, quote

if TYPE_CHECKING:
    import polars as pl

TABLES = ("graphs", "paths", "predictions", "models", "model_classes", "confusion", "drivers")


class StoredGraph(NamedTuple):
    """The target is None for a graph that explains the clusters."""

    target: str | None
    json: str


class Score(NamedTuple):
    target: str
    measure: str
    balanced_accuracy: float
    low: float
    high: float


class Prediction(NamedTuple):
    name: str
    actual: str | None
    predicted: str
    probability: float
    path: str
    fold: int
    trail: list[int]


def load_graph(store: Store, fold: int = 0) -> StoredGraph | None:
    rows = store.rows(
        "SELECT target, graph FROM store.graphs WHERE dataset = $dataset AND fold = $fold", fold=fold
    )
    return StoredGraph(*rows[0]) if rows else None


def load_score(store: Store) -> Score | None:
    rows = store.rows(
        "SELECT target, measure, balanced_accuracy, balanced_accuracy_low, balanced_accuracy_high "
        "FROM store.models WHERE dataset = $dataset AND model = 'decision graph'"
    )
    return Score(*rows[0]) if rows else None


def load_prediction(store: Store, item_id: int) -> Prediction | None:
    rows = store.rows(
        "SELECT name, actual, predicted, probability, path, fold, trail FROM store.predictions "
        "JOIN store.paths USING (dataset, path_id) JOIN store.items USING (dataset, item_id) "
        "WHERE dataset = $dataset AND item_id = $item_id",
        item_id=item_id,
    )
    return Prediction(*rows[0]) if rows else None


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
