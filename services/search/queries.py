"""What the search index is made from, and how it is kept."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ...engines.search.index import Segment
from ...storage.store import Store, literal, quote
from .thesaurus import OntologyRow

PASSAGE = np.dtype([("wording", "<i8"), ("length", "<u4"), ("copies", "<i4"), ("place", "<u4")])
"""A segment's record of a distinct passage: a hash of its text, its words, its places, and one of them."""
PLACE_RECORD = np.dtype([("position", "<i4"), ("passage", "<u4")])
"""And of each place, in the order of the contents."""
_OTHER_TYPE, _MOST_DOUBTED = 0.75, 0.875
"""As topics, a clause's main type and a provision that Kinfold stands by weigh 1. These weigh less."""
_LEAST_COST = 0.1
_OWN = "dataset = $dataset"


class Layout(NamedTuple):
    """Where a segment's passages are. `counts` says how many of the `places` each of the `contents` has."""

    contents: np.ndarray
    counts: np.ndarray
    places: np.ndarray
    passages: np.ndarray


_LAYOUT_TYPES = np.dtype("<i8"), np.dtype("<u4"), PLACE_RECORD, PASSAGE


def is_table(store: Store) -> bool:
    return store.value(f"SELECT kind FROM store.sources WHERE {_OWN}") != "documents"


def entries(store: Store) -> list[OntologyRow]:
    rows = store.rows(
        f"""SELECT kind, name, label, parent, phrases FROM store.ontology_entries WHERE {_OWN} UNION ALL
        SELECT 'provision', provision, provision, NULL, [] FROM store.taught_provisions WHERE {_OWN}
        ORDER BY kind, name, label"""
    )
    return [OntologyRow(*row) for row in rows]


def described_with(store: Store) -> list[tuple[str]]:
    """All that an item's passages and their topics depend on, besides the item."""
    return store.rows(
        f"""SELECT fingerprint FROM store.ontologies WHERE {_OWN} UNION ALL
        SELECT provision || fingerprint FROM store.taught_provisions WHERE {_OWN} UNION ALL
        SELECT position || name FROM store.columns WHERE {_OWN} AND type = 'text' ORDER BY 1"""
    )


def contents(store: Store) -> pl.DataFrame:
    """The `content_id` of each document, or of each record that has free text."""
    has_text = f"AND item_id IN (SELECT item_id FROM store.text_cells WHERE {_OWN})" * is_table(store)
    return store.frame(f"SELECT DISTINCT content_id FROM store.items WHERE {_OWN} {has_text}")


def with_sizes(store: Store, contents: pl.DataFrame) -> pl.DataFrame:
    """In order, each with the `size` of its work: a wording that many share counts for less."""
    source = (
        "store.text_cells JOIN store.items USING (dataset, item_id)" if is_table(store) else "store.clauses"
    )
    return store.frame(
        f"""WITH own AS (
            SELECT content_id, wording_id FROM {source} WHERE {_OWN} AND content_id IN (FROM wanted)
        )
        SELECT content_id, ceil(sum(greatest(1 / sqrt(uses), {_LEAST_COST})::DECIMAL(4, 3)))::INTEGER AS size
        FROM own JOIN (SELECT wording_id, count(*) AS uses FROM own GROUP BY 1) USING (wording_id)
        GROUP BY 1 ORDER BY 1""",
        wanted=contents.select("content_id"),
    )


def outlines(store: Store, contents: pl.DataFrame) -> pl.DataFrame:
    return store.frame(
        f"""SELECT content_id, position, parent, role, number, page, wording_id FROM store.clauses
        WHERE {_OWN} AND content_id IN (FROM wanted)""",
        wanted=contents.select("content_id").unique(),
    )


def wordings(store: Store, clauses: pl.DataFrame) -> pl.DataFrame:
    return store.frame(
        f"""SELECT wording_id, heading, text FROM store.wordings WHERE rowid IN (
            SELECT rowid FROM store.wordings WHERE {_OWN} AND wording_id IN (FROM wanted))""",
        wanted=clauses.select("wording_id").unique(),
    )


def cells(store: Store, contents: pl.DataFrame) -> pl.DataFrame:
    """The free text of some records, as passages. Each is cited by its column."""
    columns = store.rows(
        f"SELECT position, name FROM store.columns WHERE {_OWN} AND type = 'text' AND role = 'feature'"
    )
    each = ", ".join(
        f"{{'position': {at}, 'citation': {literal(name)}, 'text': own.{quote(name)}::VARCHAR}}"
        for at, name in columns
    )
    return store.frame(
        f"""SELECT DISTINCT *, (hash(text) >> 1)::BIGINT AS wording_id, '' AS title, NULL::VARCHAR AS lead_in
        FROM (
            SELECT items.content_id, unnest([{each}], recursive := true)
            FROM store.items JOIN {store.data_table} own ON own.item_id = items.item_id
            WHERE items.dataset = $dataset AND items.content_id IN (FROM wanted)
        ) WHERE trim(text) <> ''""",
        wanted=contents.select("content_id").unique(),
    )


def topics(store: Store, contents: pl.DataFrame) -> pl.DataFrame:
    """The types and provisions of some documents' clauses: `content_id`, `position`, `topic` and `weight`."""
    return store.frame(
        f"""WITH types AS (FROM store.clause_types WHERE {_OWN} AND content_id IN (FROM wanted))
        SELECT content_id, position, topic, max(weight)::FLOAT AS weight FROM (
            SELECT content_id, position, 'clause_type:' || clause_type AS topic, 1.0 AS weight FROM types
            UNION ALL SELECT content_id, position, 'clause_type:' || unnest(other_types), {_OTHER_TYPE}
            FROM types
            UNION ALL SELECT content_id, position, 'provision:' || provision,
                CASE WHEN stands THEN 1 ELSE least(round(8 * sqrt(probability)) / 8, {_MOST_DOUBTED}) END
            FROM store.provision_candidates JOIN store.items USING (dataset, item_id)
            LEFT JOIN store.taught_provisions AS lesson USING (dataset, provision)
            WHERE {_OWN} AND content_id IN (FROM wanted) AND taught = (lesson.examples IS NOT NULL)
        ) GROUP BY ALL""",
        wanted=contents.select("content_id"),
    )


def segments(store: Store) -> list[tuple[int, str, int, np.ndarray]]:
    """Each one's id, fingerprint, size and contents; the smallest first."""
    rows = store.rows(
        f"SELECT segment, fingerprint, size, contents FROM store.search_segments WHERE {_OWN} ORDER BY 3, 1"
    )
    return [(*row[:3], np.frombuffer(row[3], "<i8")) for row in rows]


def searchable_datasets(store: Store) -> list[str]:
    """Of the whole workspace."""
    rows = store.rows(
        "SELECT dataset FROM store.sources WHERE kind = 'documents' "
        "UNION SELECT dataset FROM store.search_segments"
    )
    return sorted(name for (name,) in rows)


def segment_ids(store: Store) -> tuple[int, ...]:
    rows = store.rows(f"SELECT segment FROM store.search_segments WHERE {_OWN} ORDER BY 1")
    return tuple(segment for (segment,) in rows)


def drop_segments(store: Store, ids: Sequence[int]) -> None:
    for table in ("search_segments", "search_terms") if ids else ():
        store.execute(f"DELETE FROM store.{table} WHERE {_OWN} AND segment IN (SELECT unnest($ids))", ids=ids)


def add_segment(
    store: Store, segment_id: int, inputs: str, size: int, layout: Layout, segment: Segment
) -> None:
    packed = {
        name: [array.astype(kind).tobytes()]
        for name, array, kind in zip(Layout._fields, layout, _LAYOUT_TYPES, strict=True)
    }
    store.append(
        "search_segments", pl.DataFrame({"segment": segment_id, "fingerprint": inputs, "size": size} | packed)
    )
    store.append("search_terms", segment.terms.with_columns(segment=pl.lit(segment_id, pl.Int64)))


def layouts(store: Store) -> dict[int, Layout]:
    rows = store.rows(f"SELECT segment, {', '.join(Layout._fields)} FROM store.search_segments WHERE {_OWN}")
    return {segment: Layout(*map(np.frombuffer, packed, _LAYOUT_TYPES)) for segment, *packed in sorted(rows)}


def vocabulary(store: Store) -> pl.DataFrame:
    return store.frame(f"SELECT term, holders FROM store.search_terms WHERE {_OWN}")


def postings(store: Store, terms: Sequence[str]) -> list[tuple[str, bytes, int]]:
    """With each one's segment. Finding their row numbers first spares reading the other terms' postings."""
    return store.rows(
        f"""SELECT term, postings, segment FROM store.search_terms WHERE rowid IN (
            SELECT rowid FROM store.search_terms WHERE {_OWN}
            AND term IN (SELECT unnest($terms::VARCHAR[])))""",
        terms=terms,
    )


def items(store: Store, *, name: str | None, party: str | None, cluster_id: int | None) -> pl.DataFrame:
    """The `item_id`, `content_id` and `name` of those that meet each condition that is given."""
    conditions = {
        "name": (name, "(contains(lower(name), lower($name)) OR lower(name) GLOB lower($name))"),
        "party": (
            party,
            f"item_id IN (SELECT item_id FROM key_terms WHERE {_OWN} AND term = 'party' "
            "AND contains(lower(value), lower($party)))",
        ),
        "cluster": (
            cluster_id,
            "item_id IN (SELECT item_id FROM assignments WHERE $cluster IN (cluster_id, form_id) "
            "UNION SELECT item_id FROM memberships WHERE cluster_id = $cluster)",
        ),
    }
    given = {key: value for key, (value, _) in conditions.items() if value}
    where = " AND ".join([_OWN, *(conditions[key][1] for key in given)])
    return store.frame(
        f"SELECT item_id, content_id, name FROM store.items WHERE {where} ORDER BY name", **given
    )
