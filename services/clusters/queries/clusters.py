"""The SQL of the cluster stage."""

from collections.abc import Sequence

import polars as pl

from ....core.edits import RenameCluster
from ....core.errors import InputError, unknown
from ....storage.store import Store, quote

RESULTS = (
    "clusters",
    "hidden_clusters",
    "assignments",
    "memberships",
    "cluster_profiles",
    "cluster_outcomes",
    "cluster_map",
)


def clusters(store: Store) -> pl.DataFrame:
    return store.frame(
        "SELECT * EXCLUDE (dataset) FROM store.clusters WHERE dataset = $dataset ORDER BY cluster_id"
    )


def own_names(store: Store) -> dict[int, str]:
    """The name that each cluster and form would have without edits."""
    return {
        cluster_id: name
        for table in ("clusters", "hidden_clusters")
        for cluster_id, name in store.rows(
            f"SELECT cluster_id, own_name FROM store.{table} WHERE dataset = $dataset"
        )
    }


def give_names(store: Store, renames: Sequence[RenameCluster]) -> None:
    """Each cluster bears the last name that it was given, or else its own."""
    given = {edit.cluster_id: edit.name for edit in renames}
    store.execute(
        """
        UPDATE store.clusters SET name = wanted
        FROM (
            SELECT cluster_id AS id, coalesce(given_name, own_name) AS wanted
            FROM store.clusters LEFT JOIN given USING (cluster_id) WHERE dataset = $dataset
        ) WHERE cluster_id = id AND name <> wanted
        """,
        given=pl.DataFrame([*given.items()], {"cluster_id": pl.Int64, "given_name": pl.String}, orient="row"),
    )


def assignments(store: Store) -> pl.DataFrame:
    return store.frame("SELECT item_id, cluster_id FROM store.assignments WHERE dataset = $dataset")


def titles(store: Store) -> pl.DataFrame:
    """`item_id`, `title` and `parties` of each document that has either."""
    return store.frame(
        "SELECT item_id, min(value) FILTER (term = 'title') AS title, "
        "list(value ORDER BY position, rowid) FILTER (term = 'party') AS parties FROM store.key_terms "
        "WHERE dataset = $dataset AND term IN ('title', 'party') AND value <> '' GROUP BY item_id"
    )


def weights(store: Store, column: str) -> pl.Series:
    """A column of record weights, in order of item id."""
    types = {
        name: (kind, role)
        for name, kind, role in store.rows(
            "SELECT name, type, role FROM store.columns WHERE dataset = $dataset"
        )
    }
    if column not in types:
        raise unknown("column", column, types)
    if types[column][1] == "target":
        raise InputError(
            f"{column!r} is the target, which never feeds the clusters. Choose another cluster.weight."
        )
    values = store.frame(
        f"SELECT own.{quote(column)} FROM store.items LEFT JOIN {store.data_table} own USING (item_id) "
        "WHERE items.dataset = $dataset ORDER BY items.item_id"
    ).to_series()
    if not values.dtype.is_numeric() or (values < 0).any() or not (values > 0).any():
        raise InputError(
            f"{column!r} does not hold weights: numbers from 0 up, not all 0. Change cluster.weight."
        )
    return values.cast(pl.Float64)


def record_sizes(store: Store) -> None:
    """Notes the present sizes under the run in progress."""
    store.execute(
        "INSERT INTO store.cluster_sizes SELECT dataset, "
        "(SELECT coalesce(max(run_id), 0) FROM log.runs WHERE dataset = $dataset), cluster_id, name, size "
        "FROM store.clusters WHERE dataset = $dataset AND is_default"
    )


def assignment_of(store: Store, item_id: int) -> dict | None:
    found = store.frame(
        "FROM store.assignments WHERE dataset = $dataset AND item_id = $item_id", item_id=item_id
    )
    return found.row(0, named=True) if found.height else None


def memberships_of(store: Store, item_id: int) -> pl.DataFrame:
    """The clusters and the form that an item belongs to, from the top down."""
    return store.frame(
        "SELECT cluster_id, kind, level, name, size, is_default, is_second, strength, description "
        "FROM store.memberships JOIN store.clusters USING (dataset, cluster_id) "
        "WHERE dataset = $dataset AND item_id = $item_id ORDER BY is_second, level",
        item_id=item_id,
    )


def profile_of(store: Store, cluster_id: int) -> pl.DataFrame:
    return store.frame(
        "FROM store.cluster_profiles WHERE dataset = $dataset AND cluster_id = $cluster_id ORDER BY rank",
        cluster_id=cluster_id,
    )


def opening_of(store: Store, content_id: int) -> str:
    """The words of a document's first clauses."""
    from ...templates.queries.inputs import with_wordings

    own = with_wordings("store.clauses WHERE dataset = $dataset AND content_id = $id AND position < 15")
    return store.value(
        f"SELECT coalesce(string_agg(trim(heading || ' ' || text), '; ' ORDER BY position), '') FROM {own}",
        id=content_id,
    )
