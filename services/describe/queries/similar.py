"""The descriptors of stored documents and clauses, for ranking them."""

import polars as pl

from ....storage.store import Store
from ...templates.queries.inputs import wordings_of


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


def typed_clauses(
    store: Store, ranked: list[int], kinds: list[str], documents: int, most: int
) -> pl.DataFrame:
    """The clauses of the first `documents` of `ranked`, then the others' clauses of these types;
    each wording once.
    """
    return store.frame(
        f"""
        WITH own AS MATERIALIZED (
            SELECT dataset, wording_id, item_id, name, position, number, clause_type, place
            FROM ranks JOIN store.items USING (item_id) JOIN store.clauses USING (dataset, content_id)
            LEFT JOIN store.clause_types USING (dataset, content_id, position)
            WHERE dataset = $dataset
                AND (place < $documents OR clause_type IN (SELECT unnest($kinds::VARCHAR[])))
            QUALIFY row_number() OVER (PARTITION BY wording_id ORDER BY place, position) = 1
            ORDER BY place, position LIMIT $most
        ), texts AS MATERIALIZED ({wordings_of("own")})
        SELECT wording_id, item_id, name, position, number, clause_type, heading, text
        FROM own JOIN texts USING (wording_id) WHERE text <> '' ORDER BY place, position
        """,
        ranks=pl.Series("item_id", ranked, pl.Int64).to_frame().with_row_index("place"),
        kinds=kinds,
        documents=documents,
        most=most,
    )


def concepts_and_facts(store: Store, clauses: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """By `wording_id`, for some of `typed_clauses`. As in the view `facts`, each is read with its lead-in."""
    wanted = clauses.select("wording_id", "item_id", "position")
    chosen = "dataset = $dataset AND wording_id IN (SELECT wording_id FROM wanted)"
    fact = "wording_id, subject, relation, object, modality, negated"
    return (
        store.frame(f"SELECT wording_id, concept FROM store.mentions WHERE {chosen}", wanted=wanted),
        store.frame(
            f"""
            WITH inherited AS MATERIALIZED (
                FROM store.inherited_facts JOIN wanted USING (item_id, position) WHERE dataset = $dataset
            )
            SELECT {fact} FROM store.facts WHERE {chosen}
            EXCEPT SELECT {fact} FROM inherited WHERE withdrawn
            UNION SELECT {fact} FROM inherited WHERE NOT withdrawn
            """,
            wanted=wanted,
        ),
    )
