"""What forms keep from run to run: a sketch of each distinct document, and each item's form."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from ....storage.store import Store

_BATCH_CHARACTERS = 400_000_000


def documents(store: Store) -> pl.DataFrame:
    """`item_id`, `name` and `content_id` of each document; no rows for another kind of source."""
    return store.frame(
        """
        SELECT item_id, name, content_id FROM store.items
        WHERE dataset = $dataset
            AND EXISTS (FROM store.sources WHERE dataset = $dataset AND kind = 'documents')
        ORDER BY item_id
        """
    )


def members(store: Store) -> pl.DataFrame:
    """`item_id`, `content_id` and `form_id` of each document, as the last run left them."""
    return store.frame("SELECT item_id, content_id, form_id FROM store.form_members WHERE dataset = $dataset")


def unsketched(store: Store) -> Iterator[pl.Series]:
    """The content ids that have no sketch, in batches whose text fits in memory."""
    contents = store.frame(
        """
        SELECT content_id, coalesce(max(end_char), 0)::BIGINT AS characters
        FROM (
            SELECT content_id FROM store.items WHERE dataset = $dataset
            EXCEPT SELECT content_id FROM store.form_sketches WHERE dataset = $dataset
        ) LEFT JOIN (FROM store.clauses WHERE dataset = $dataset) USING (content_id)
        GROUP BY content_id ORDER BY content_id
        """
    )
    batches = contents.with_columns(batch=pl.col("characters").cum_sum() // _BATCH_CHARACTERS)
    return (batch["content_id"] for batch in batches.partition_by("batch"))


def wordings_of(store: Store, content_ids: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The distinct wordings of some contents (`heading`, `text`), and their uses in reading order.

    A use is `document`, an index into `content_ids`, and `wording`, an index into the wordings.
    """
    uses = store.frame(
        "SELECT document, position, wording_id FROM store.clauses JOIN wanted USING (content_id) "
        "WHERE dataset = $dataset",
        wanted=content_ids.to_frame("content_id").with_row_index("document"),
    )
    wordings = store.frame(
        "SELECT wording_id, heading, text FROM store.wordings SEMI JOIN used USING (wording_id) "
        "WHERE dataset = $dataset",
        used=uses.select("wording_id").unique(),
    )
    uses = uses.join(wordings.select("wording_id").with_row_index("wording"), on="wording_id")
    return wordings, uses.sort("document", "position")


def add_sketches(store: Store, content_ids: pl.Series, sketches: np.ndarray) -> None:
    blobs = pl.Series([sketch.tobytes() for sketch in sketches.astype("<u2")], dtype=pl.Binary)
    store.append("form_sketches", pl.DataFrame({"content_id": content_ids, "sketch": blobs}))


def drop_unused_sketches(store: Store) -> None:
    store.execute(
        "DELETE FROM store.form_sketches WHERE dataset = $dataset "
        "AND content_id NOT IN (SELECT content_id FROM store.items WHERE dataset = $dataset)"
    )


def sketches(store: Store, bins: int) -> tuple[pl.Series, np.ndarray]:
    """Every sketched content id, in order, and its sketch."""
    stored = store.frame(
        "SELECT content_id, sketch FROM store.form_sketches WHERE dataset = $dataset ORDER BY content_id"
    )
    return stored["content_id"], np.frombuffer(b"".join(stored["sketch"]), "<u2").reshape(-1, bins)
