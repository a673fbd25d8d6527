"""What the describe stage reads and keeps for provisions."""

import polars as pl

from ....storage import Store

SAMPLE_ITEMS, SAMPLE_CLAUSES = 2_000, 40_000
"""Examples are learned against so many documents. More would cost time, and add little."""


def all_items(store: Store) -> pl.DataFrame:
    """`item_id`, `content_id`, and `size` in clauses."""
    return store.frame(
        "SELECT item_id, content_id, count(*) AS size FROM store.items JOIN store.clauses "
        "USING (dataset, content_id) WHERE dataset = $dataset GROUP BY ALL ORDER BY item_id"
    )


def sample_of(items: pl.DataFrame) -> pl.DataFrame:
    """Distinct documents, chosen and numbered by content and not by order of arrival."""
    sample = items.unique("content_id").sort("content_id").head(SAMPLE_ITEMS)
    sample = sample.filter(pl.col("size").cum_sum() - pl.col("size") < SAMPLE_CLAUSES)
    return sample.with_columns(item_id=pl.int_range(pl.len()))


def shipped_candidates(store: Store, items: pl.DataFrame, provision: str) -> pl.DataFrame:
    return store.frame(
        "FROM store.provision_candidates WHERE dataset = $dataset AND provision = $provision AND NOT taught "
        "AND item_id IN (FROM given)",
        provision=provision,
        given=items.select("item_id"),
    )


def taught_fingerprints(store: Store) -> dict[str, str]:
    return dict(
        store.rows("SELECT provision, fingerprint FROM store.taught_provisions WHERE dataset = $dataset")
    )


def forget_taught(store: Store, provision: str) -> None:
    for rows in ("provision_candidates WHERE taught AND", "taught_provisions WHERE"):
        store.execute(f"DELETE FROM store.{rows} dataset = $dataset AND provision = $name", name=provision)


def answers_of(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    """`item_id`, `provision` and `answer`, as the view `provisions` will have them."""
    return store.frame(
        """SELECT DISTINCT item_id, provision, answer FROM store.provision_candidates
        WHERE dataset = $dataset AND stands AND item_id IN (FROM given)
        AND taught = (provision IN (
            SELECT provision FROM store.taught_provisions WHERE dataset = $dataset
        ))""",
        given=items.select("item_id"),
    )


def replace_terms(store: Store, items: pl.DataFrame, terms: pl.DataFrame) -> None:
    store.execute(
        "DELETE FROM store.descriptors WHERE dataset = $dataset AND kind = 'provision' "
        "AND item_id IN (FROM given)",
        given=items.select("item_id"),
    )
    store.append("descriptors", terms.sort("item_id", "term"))
