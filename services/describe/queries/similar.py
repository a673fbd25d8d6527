"""The descriptors of stored documents, for ranking them."""

import polars as pl

from ....storage.store import Store


def document_terms(store: Store, other_than: int | None) -> pl.DataFrame:
    """`id`, `term` and `weight`. A term is a hash: millions of strings are slow to fetch and to join."""
    return store.frame(
        "SELECT item_id AS id, hash(kind, term) AS term, weight FROM store.descriptors "
        "WHERE dataset = $dataset AND item_id IS DISTINCT FROM $item",
        item=other_than,
    )


def hashed_terms(store: Store, terms: pl.DataFrame) -> pl.DataFrame:
    """A new document's terms as `document_terms` gives them, each with its `words`."""
    return store.frame("SELECT 0 AS id, hash(kind, term) AS term, weight, term AS words FROM own", own=terms)
