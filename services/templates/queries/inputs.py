"""What templates are built from: documents with their wordings, clause types and key terms."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from sys import intern
from typing import Any, NamedTuple

import polars as pl

from ....core.records import Clause
from ....engines.templates.copies import Copy
from ....engines.templates.peers import PeerProvision, peer_provisions
from ....storage.store import Store

_CLAUSES = "store.items JOIN store.clauses USING (dataset, content_id)"
_CHOSEN = "dataset = $dataset AND item_id IN (FROM chosen)"
SURE_PASSAGE = "stands AND answer_probability >= 0.75 AND probability >= 0.3"
_UNAMENDED = """(
    item_id NOT IN (SELECT item_id FROM store.amended_items WHERE is_changed)
    OR (item_id, provision, position) IN (
        SELECT (item_id, provision, position) FROM store.amended_provisions
        WHERE stands AND NOT unsure AND coalesce(source_id, item_id) = item_id
    )
)"""
_STATED = "status IN ('stated', 'derived') AND value IS NOT NULL"


class Worded(NamedTuple):
    wordings: list[tuple[str, str]]
    parts: list[str]
    depths: list[int]
    numbers: list[str]


def _chosen(item_ids: Sequence[int]) -> pl.DataFrame:
    return pl.Series("item_id", item_ids, pl.Int64).to_frame()


def with_wordings(clauses: str) -> str:
    """A subquery of a few clauses, with each one's `heading` and `text`.

    Finding their row numbers first spares unpacking every other text.
    """
    return f"""(
        WITH own AS MATERIALIZED (FROM {clauses}), texts AS MATERIALIZED (
            SELECT wording_id, heading, text FROM store.wordings
            WHERE rowid IN (SELECT rowid FROM store.wordings SEMI JOIN own USING (dataset, wording_id))
        )
        FROM own JOIN texts USING (wording_id)
    )"""


def documents(store: Store) -> pl.DataFrame:
    """Each document's place among the clusters, its number of clauses, a hash of its key terms, and
    the earlier version that it follows, with what that one's redline depends on.
    """
    found = store.frame(
        f"""
        SELECT item_id, name, content_id, cluster_id, form_id,
            coalesce(clauses, 0) AS clauses, coalesce(terms, 0) AS terms, follows, is_declared, amended
        FROM store.items JOIN store.assignments USING (dataset, item_id)
        LEFT JOIN (
            SELECT content_id, count(*) AS clauses FROM store.clauses WHERE dataset = $dataset GROUP BY ALL
        ) USING (content_id)
        LEFT JOIN (
            SELECT item_id, bit_xor(hash(term, value)) AS terms FROM store.key_terms
            WHERE dataset = $dataset AND {_STATED} GROUP BY ALL
        ) USING (item_id)
        LEFT JOIN (
            SELECT item_id, min(amends_id) AS follows, bool_or(corrected OR kind <> 'version') AS is_declared
            FROM store.amendments
            WHERE dataset = $dataset AND applied AND kind <> 'amendment' GROUP BY ALL
        ) USING (item_id)
        LEFT JOIN (
            SELECT item_id, fingerprint AS amended FROM store.amended_items WHERE dataset = $dataset
        ) USING (item_id)
        WHERE dataset = $dataset ORDER BY item_id
        """
    )
    earlier = found.select(follows="item_id", followed=pl.format("{} {} {}", "name", "content_id", "terms"))
    return found.join(earlier, on="follows", how="left", maintain_order="left")


def worded(store: Store, item_ids: Sequence[int]) -> dict[int, Worded]:
    """Documents that share a wording share one object for it."""
    clauses = store.frame(
        f"SELECT item_id, position, wording_id, role, depth, number FROM {_CLAUSES} WHERE {_CHOSEN}",
        chosen=_chosen(item_ids),
    )
    rows = store.rows(
        "SELECT wording_id, heading, text FROM store.wordings "
        "WHERE dataset = $dataset AND wording_id IN (FROM used)",
        used=clauses.select("wording_id").unique(),
    )
    wording = {row[0]: row[1:] for row in rows}.__getitem__
    grouped = (
        clauses.sort("item_id", "position").group_by("item_id").agg("wording_id", "role", "depth", "number")
    )
    found = {
        item_id: Worded(list(map(wording, ids)), list(map(intern, roles)), depths, list(map(intern, numbers)))
        for item_id, ids, roles, depths, numbers in grouped.iter_rows()
    }
    return {item_id: found.get(item_id, Worded([], [], [], [])) for item_id in item_ids}


def key_terms(store: Store, item_ids: Sequence[int]) -> dict[int, list[tuple[Any, ...]]]:
    """Each document's terms, as their name, value, number, unit and position."""
    found = defaultdict(list)
    for row in store.rows(
        f"SELECT item_id, term, value, number, unit, position FROM store.key_terms "
        f"WHERE {_CHOSEN} AND {_STATED} ORDER BY ALL",
        chosen=_chosen(item_ids),
    ):
        found[row[0]].append(row[1:])
    return found


def some_copies(store: Store, template_id: int, most: int) -> list[Copy]:
    """Of a template's documents, some that differ from one another."""
    names = dict(
        store.rows(
            "SELECT min(item_id), arg_min(name, item_id) FROM store.template_members "
            "JOIN store.items USING (dataset, item_id) WHERE dataset = $dataset AND template_id = $id "
            "GROUP BY content_id ORDER BY content_id LIMIT $most",
            id=template_id,
            most=most,
        )
    )
    wordings, terms = worded(store, list(names)), key_terms(store, list(names))
    return [
        Copy(item_id, *wordings[item_id], [term[:2] for term in terms[item_id]], name)
        for item_id, name in names.items()
    ]


def clause_types(store: Store) -> list[tuple[str, str, str | None, bool]]:
    """Each type's name, label and parent, and whether it is important."""
    return store.rows(
        "SELECT name, label, parent, important FROM store.ontology_entries "
        "WHERE dataset = $dataset AND kind = 'clause_type'"
    )


def first_of_types(store: Store, item_ids: Sequence[int]) -> dict[int, dict[str, int]]:
    """For each stored document, the position of its first clause of each type."""
    own = f"{_CLAUSES} LEFT JOIN store.clause_types USING (dataset, content_id, position) WHERE {_CHOSEN}"
    clauses = store.frame(
        "SELECT item_id, position, heading, list_append(other_types, clause_type) AS kinds "
        f"FROM {with_wordings(own)}",
        chosen=_chosen(item_ids),
    )
    return first_of_types_in(store, clauses)


def first_of_types_in(store: Store, clauses: pl.DataFrame) -> dict[int, dict[str, int]]:
    """The same for any clauses, given as `item_id`, `position`, `heading` and a list of `kinds`.

    A heading such as `Term and Termination` counts for each type that it names.
    """
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for item_id, kind, position in store.rows(
        """
        WITH named AS (
            SELECT heading, name
            FROM (SELECT DISTINCT heading FROM given),
                unnest(regexp_split_to_array(lower(heading), ' and | & |[,;] ')) AS parts(part)
            JOIN store.ontology_entries ON dataset = $dataset AND kind = 'clause_type' AND label = part
        )
        SELECT item_id, kind, min(position) FROM (
            SELECT item_id, position, unnest(kinds) AS kind FROM given
            UNION ALL SELECT item_id, position, name FROM given JOIN named USING (heading)
        ) WHERE kind IS NOT NULL GROUP BY ALL ORDER BY ALL
        """,
        given=clauses,
    ):
        found[item_id][kind] = position
    return found


def topics(store: Store, item_ids: Sequence[int]) -> dict[int, dict[int, list[str]]]:
    """The provisions and the type of each document's clauses, by position."""
    found: dict[int, dict[int, list[str]]] = {item_id: {} for item_id in item_ids}
    for item_id, position, names in store.rows(
        f"""
        SELECT item_id, position, list(topic) FROM (
            SELECT dataset, item_id, position, clause_type AS topic
            FROM store.items JOIN store.clause_types USING (dataset, content_id)
            UNION ALL SELECT dataset, item_id, position, provision
            FROM store.provision_candidates WHERE {SURE_PASSAGE}
        ) WHERE {_CHOSEN} AND topic IS NOT NULL GROUP BY ALL
        """,
        chosen=_chosen(item_ids),
    ):
        found[item_id][position] = names
    return found


def provisions_of(
    store: Store, item_ids: Sequence[int], quoted: Collection[str]
) -> dict[int, dict[str, PeerProvision]]:
    """What each document may say yes to. Only the `quoted` provisions come with their passages."""
    candidates = store.frame(
        f"SELECT * EXCLUDE (deciding, citation) REPLACE (stands AND {_UNAMENDED} AS stands) "
        f"FROM store.provision_candidates WHERE {_CHOSEN} "
        "AND taught = (provision IN (SELECT provision FROM store.taught_provisions WHERE dataset = $dataset))"
        " AND (stands OR answer_probability >= 0.1)",
        chosen=_chosen(item_ids),
    )
    standing = candidates.filter("stands", pl.col("provision").is_in(list(quoted)))
    used = pl.concat([standing["wording_id"], standing["lead_in_id"].drop_nulls()]).unique()
    texts = store.rows(
        f"SELECT wording_id, text FROM {with_wordings('used')}",
        used=used.to_frame().with_columns(dataset=pl.lit(store.dataset)),
    )
    return peer_provisions(candidates, dict(texts))


def whole_texts(store: Store, item_ids: Sequence[int]) -> pl.DataFrame:
    """`item_id` and `text`: each clause of some documents and of their amendments, with its heading."""
    return store.frame(
        f"""
        WITH sources AS (
            SELECT item_id AS owner, item_id FROM chosen
            UNION SELECT amends_id, item_id FROM store.amendments
            WHERE dataset = $dataset AND applied AND kind = 'amendment' AND amends_id IN (FROM chosen)
        )
        SELECT owner AS item_id, heading || ' ' || text AS text
        FROM {with_wordings(f"{_CLAUSES} JOIN sources USING (item_id) WHERE dataset = $dataset")}
        """,
        chosen=_chosen(item_ids),
    )


def amended_terms(store: Store) -> set[tuple[int, str]]:
    """Each document with each of its terms that a later one has changed."""
    return set(store.rows("SELECT item_id, term FROM store.amended_terms WHERE dataset = $dataset"))


def typed_wordings(store: Store, item_ids: Sequence[int]) -> list[tuple[int, str, str]]:
    """The document, type and text of each typed clause that is long enough to stand alone."""
    own = f"{_CLAUSES} JOIN store.clause_types USING (dataset, content_id, position) WHERE {_CHOSEN}"
    return store.rows(
        f"SELECT item_id, clause_type, text FROM {with_wordings(own)} "
        "WHERE text <> '' ORDER BY item_id, position",
        chosen=_chosen(item_ids),
    )


def texts_at(store: Store, places: Sequence[tuple[int, int]]) -> dict[tuple[int, int], str]:
    """The text at each document's position; for a bare heading, that of the first clause under it."""
    wanted = pl.DataFrame(list(set(places)), {"item_id": pl.Int64, "place": pl.Int32}, orient="row")
    own = f"{_CLAUSES} JOIN wanted USING (item_id) WHERE dataset = $dataset AND position - place IN (0, 1, 2)"
    rows = store.rows(
        f"SELECT item_id, place, first(text ORDER BY position) FROM {with_wordings(own)} "
        "WHERE text <> '' GROUP BY ALL",
        wanted=wanted,
    )
    return {(item_id, place): text for item_id, place, text in rows}


def clauses_of(store: Store, item_id: int) -> list[Clause]:
    own = f"{_CLAUSES} WHERE dataset = $dataset AND item_id = $id"
    rows = store.rows(
        "SELECT role, number, heading, text, parent, depth, start_char, end_char, page "
        f"FROM {with_wordings(own)} ORDER BY position",
        id=item_id,
    )
    return [Clause(*row) for row in rows]


def item_names(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT item_id, name FROM store.items WHERE dataset = $dataset ORDER BY name"))


def cluster_ids(store: Store) -> pl.Series:
    """Each item's cluster, in order of `item_id`."""
    return store.frame(
        "SELECT cluster_id FROM store.assignments WHERE dataset = $dataset ORDER BY item_id"
    ).to_series()
