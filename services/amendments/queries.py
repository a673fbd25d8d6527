"""What linking reads, and the links and terms in force that it keeps."""

from collections.abc import Collection, Mapping

import polars as pl

from ...core.records import Clause
from ...ontology.key_terms import Term
from ...storage import Store

IN_FORCE_TABLES = ("amended_items", "amended_terms", "amended_provisions")
PROVISION_SCHEMA = {
    "position": pl.Int32, "sentence": pl.Int32, "probability": pl.Float32, "answer_probability": pl.Float32,
    "stands": pl.Boolean, "unsure": pl.Boolean, "deciding": pl.List(pl.Int32), "source_id": pl.Int64,
} | dict.fromkeys(
    ("provision", "answer", "citation", "text", "original_answer", "amending_text"), pl.String
)  # fmt: skip
NOT_AT_HAND = "is not linked, so its changes are not known"
_OPENING_CLAUSES, _OPENING_CHARACTERS = 25, 3_000


def _chosen(item_ids: Collection[int]) -> pl.DataFrame:
    return pl.Series("item_id", list(item_ids), pl.Int64).to_frame()


def identities(store: Store) -> list[dict]:
    """Each document's `title`, `parties`, and its dates: `made`, `effective` and `updated`."""
    return store.records(
        """SELECT item_id, content_id, name,
            coalesce(min(value) FILTER (term = 'title'), '') AS title,
            coalesce(list(value ORDER BY key_terms.rowid)
                FILTER (term = 'party' AND value IS NOT NULL), []) AS parties,
            min(value) FILTER (term = 'agreement_date') AS made,
            min(value) FILTER (term = 'effective_date') AS effective,
            min(value) FILTER (term = 'last_updated') AS updated
        FROM store.items JOIN store.key_terms USING (dataset, item_id)
        WHERE dataset = $dataset GROUP BY ALL ORDER BY name"""
    )


def findings(store: Store, terms: Collection[str], item_ids: Collection[int] | None = None) -> pl.DataFrame:
    """Each clause's findings of these key terms that are weighty enough to stand alone."""
    return store.frame(
        f"""SELECT item_id, position, term, value, unit, month_first, qualifier FROM store.findings
        JOIN store.clauses USING (dataset, wording_id) JOIN store.items USING (dataset, content_id)
        WHERE dataset = $dataset AND weight >= 4 AND list_contains($terms::VARCHAR[], term)
        {"" if item_ids is None else "AND item_id IN (FROM chosen)"}
        ORDER BY item_id, position, weight DESC""",
        terms=list(terms),
        chosen=_chosen(item_ids or ()),
    )


def openings(store: Store, item_ids: Collection[int]) -> dict[int, tuple[str, str, list[str]]]:
    """Each document's first words, its signature blocks, and the dates in its first clauses."""
    rows = store.rows(
        f"""WITH own AS MATERIALIZED (
            SELECT dataset, item_id, position, role, wording_id FROM store.items
            JOIN store.clauses USING (dataset, content_id)
            WHERE dataset = $dataset AND item_id IN (FROM chosen)
            AND (position < {_OPENING_CLAUSES} OR role IN ('preamble', 'signature'))
        )
        SELECT item_id, coalesce(opening, ''), coalesce(signatures, ''), coalesce(dates, []) FROM (
            SELECT item_id,
                string_agg(words, ' ' ORDER BY position) FILTER (role <> 'signature') AS opening,
                string_agg(words, ' ' ORDER BY position) FILTER (role = 'signature') AS signatures
            FROM (
                SELECT *, trim(heading || ' ' || left(text, {_OPENING_CHARACTERS})) AS words
                FROM own JOIN store.wordings USING (dataset, wording_id)
            ) GROUP BY item_id
        ) LEFT JOIN (
            SELECT item_id, list_distinct(list(value) || list(month_first)) AS dates
            FROM own JOIN store.mentions USING (dataset, wording_id) WHERE concept = 'date' GROUP BY item_id
        ) USING (item_id)""",
        chosen=_chosen(item_ids),
    )
    return {item_id: (opening, signatures, dates) for item_id, opening, signatures, dates in rows}


def applied_links(store: Store) -> list[tuple[int, int]]:
    return store.rows("SELECT item_id, amends_id FROM store.amendments WHERE dataset = $dataset AND applied")


def link_counts(store: Store) -> tuple[int, int]:
    """How many documents have a link that is applied, and how many a doubtful one."""
    return store.rows(
        "SELECT count(DISTINCT item_id) FILTER (applied), count(DISTINCT item_id) FILTER (NOT applied) "
        "FROM store.amendments WHERE dataset = $dataset"
    )[0]


def with_gaps(store: Store) -> list[str]:
    """The names of the agreements that lack one of their numbered amendments."""
    rows = store.rows(
        "SELECT DISTINCT name FROM store.items WHERE dataset = $dataset AND item_id IN ("
        "SELECT amends_id FROM store.amendments WHERE dataset = $dataset AND contains(reason, $note)"
        ") ORDER BY 1",
        note=NOT_AT_HAND,
    )
    return [name for (name,) in rows]


def wording_ids(store: Store, item_ids: Collection[int]) -> dict[int, set[int]]:
    rows = store.rows(
        "SELECT item_id, list(wording_id) FROM store.items JOIN store.clauses USING (dataset, content_id) "
        "WHERE dataset = $dataset AND item_id IN (FROM chosen) GROUP BY item_id",
        chosen=_chosen(item_ids),
    )
    return {item_id: set(ids) for item_id, ids in rows}


def clauses(store: Store, item_ids: Collection[int]) -> pl.DataFrame:
    return store.frame(
        f"SELECT item_id, wording_id, {', '.join(Clause._fields)} FROM store.items "
        "JOIN store.clauses USING (dataset, content_id) JOIN store.wordings USING (dataset, wording_id) "
        "WHERE dataset = $dataset AND item_id IN (FROM chosen) ORDER BY item_id, position",
        chosen=_chosen(item_ids),
    )


def own_terms(store: Store, item_ids: Collection[int]) -> pl.DataFrame:
    """The key terms as the documents themselves have them."""
    return store.frame(
        f"SELECT item_id, {', '.join(Term._fields)} FROM store.key_terms "
        "WHERE dataset = $dataset AND item_id IN (FROM chosen)",
        chosen=_chosen(item_ids),
    )


def keep_current(store: Store, wanted: Mapping[int, str]) -> set[int]:
    """Drops the terms in force whose fingerprint is not the one wanted, and lists the items that are left."""
    stored = store.rows("SELECT item_id, fingerprint FROM store.amended_items WHERE dataset = $dataset")
    stale = [item_id for item_id, inputs in stored if wanted.get(item_id) != inputs]
    for table in IN_FORCE_TABLES if stale else ():
        store.execute(
            f"DELETE FROM store.{table} WHERE dataset = $dataset AND item_id IN (FROM stale)",
            stale=_chosen(stale),
        )
    return {item_id for item_id, _ in stored}.difference(stale)
