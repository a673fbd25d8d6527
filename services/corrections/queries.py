"""The SQL of corrections: what became of each, and what their subjects are known by."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...storage import Store
from ..datasets.queries.lookups import FINDINGS

if TYPE_CHECKING:
    import polars as pl

_COLUMNS = ("kind", "status", "reason", "subject", "sentence", "made_at", "found", "seen")


class EditOutcome(NamedTuple):
    """A row of `store.edits`. Its subject and sentence are None until the run publishes."""

    edit_id: int
    kind: str | None
    status: str
    reason: str | None
    subject: str | None
    sentence: str | None
    made_at: str | None
    found: dict[str, Any]
    seen: dict[str, Any]


def outcomes(store: Store) -> dict[int, EditOutcome]:
    rows = store.rows(
        f"SELECT edit_id, {', '.join(f'{name}::VARCHAR' for name in _COLUMNS)} FROM store.edits "
        "WHERE dataset = $dataset ORDER BY edit_id"
    )
    return {
        row[0]: EditOutcome._make([*row, json.loads(found or "{}"), json.loads(seen or "{}")])
        for *row, found, seen in rows
    }


def save_outcomes(store: Store, rows: Collection[EditOutcome]) -> None:
    import polars as pl

    schema = {"edit_id": pl.Int64} | dict.fromkeys(_COLUMNS, pl.String)
    cells = [(*row[:-2], json.dumps(row.found), json.dumps(row.seen)) for row in rows]
    store.replace("edits", pl.DataFrame(cells, schema, orient="row"))


def shown_edits(store: Store) -> dict[int, str | None]:
    """The kind of each edit that the store accounts for; None for one that format 1 applied."""
    return dict(store.rows("SELECT edit_id, kind FROM store.edits WHERE dataset = $dataset"))


def published_edits(store: Store) -> set[int]:
    return {row[0] for row in store.rows("SELECT edit_id FROM results.store.edits WHERE dataset = $dataset")}


def items(store: Store) -> "pl.DataFrame":
    return store.frame(
        "SELECT item_id, name, content_id FROM store.items WHERE dataset = $dataset ORDER BY 1"
    )


def whole_text(store: Store, content_id: int) -> str:
    from ..templates.queries.inputs import with_wordings

    own = with_wordings("store.clauses WHERE dataset = $dataset AND content_id = $id")
    return store.value(
        f"SELECT coalesce(string_agg(heading || ' ' || text, ' ' ORDER BY position), '') FROM {own}",
        id=content_id,
    )


def parties(store: Store, item_id: int) -> list[str]:
    rows = store.rows(
        "SELECT value FROM store.key_terms "
        "WHERE dataset = $dataset AND item_id = $id AND term = 'party' AND value IS NOT NULL ORDER BY rowid",
        id=item_id,
    )
    return [name for (name,) in rows]


def is_standard(store: Store, template_id: int) -> bool:
    """Whether it is the template of a standard that is no form's."""
    return bool(
        store.value(
            "SELECT count(*) FROM store.templates WHERE dataset = $dataset AND template_id = $id "
            "AND source = 'standard' AND template_id NOT IN (SELECT cluster_id FROM store.clusters)",
            id=template_id,
        )
    )


def template_wordings(store: Store, template_id: int) -> dict[int, str]:
    """By clause key, also of the clauses that are dropped."""
    return dict(
        store.rows(
            "SELECT clause_key, heading || ' ' || text FROM store.template_clauses "
            "WHERE dataset = $dataset AND template_id = $id ORDER BY position",
            id=template_id,
        )
    )


def deviating_item(store: Store, deviation_id: int) -> int | None:
    return store.value(
        f"SELECT item_id FROM {FINDINGS} WHERE dataset = $dataset AND deviation_id = $id",
        id=deviation_id,
    )


def deviations_of(store: Store, item_id: int) -> list[tuple[Any, ...]]:
    return store.rows(
        f"SELECT deviation_id, kind, wording FROM {FINDINGS} "
        "WHERE dataset = $dataset AND item_id = $id ORDER BY position, reason",
        id=item_id,
    )


def rule_with_sides(store: Store, conditions: Sequence[int | None], consequent: int | None) -> int | None:
    return store.value(
        "SELECT rule_id FROM store.rules WHERE dataset = $dataset AND consequent_id = $consequent "
        "AND list_sort(condition_ids) = list_sort($conditions::BIGINT[])",
        conditions=list(conditions),
        consequent=consequent,
    )


_CLUSTER_NAMES = """
    SELECT dataset, cluster_id AS id, name FROM store.clusters
    UNION ALL SELECT dataset, cluster_id, own_name FROM store.hidden_clusters
"""
_NAMES = {
    "item_id": "SELECT dataset, item_id AS id, name FROM store.items",
    "amends_id": "SELECT dataset, item_id AS id, name FROM store.items",
    "orders": "SELECT dataset, item_id AS id, 'load ' || load_id AS name FROM store.load_orders",
    "cluster_id": _CLUSTER_NAMES,
    "into": _CLUSTER_NAMES,
    "own_name": _CLUSTER_NAMES.replace(" name ", " own_name AS name "),
    "template_id": "SELECT dataset, template_id AS id, name FROM templates",
    "clause_key": "SELECT dataset, clause_key AS id, "
    "coalesce(nullif(heading, ''), left(text, 40) || '…') AS name FROM store.template_clauses",
    "deviation_id": "SELECT dataset, deviation_id AS id, name || ': ' || reason AS name "
    f"FROM {FINDINGS} JOIN store.items USING (dataset, item_id)",
    "rule_id": "SELECT dataset, rule_id AS id, sentence AS name FROM store.rules",
}


def subject_names(store: Store, ids: Mapping[str, Collection[int]]) -> dict[tuple[str, int], str]:
    """What these subjects are called, by the field of an edit that holds their id."""
    return {
        (field, id_): name
        for field, wanted in ids.items()
        for id_, name in store.rows(
            f"SELECT id, min(name) FROM ({_NAMES[field]}) "
            "WHERE dataset = $dataset AND id IN (SELECT unnest($ids::BIGINT[])) GROUP BY id",
            ids=list(wanted),
        )
    }
