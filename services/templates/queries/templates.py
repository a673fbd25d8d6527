"""Storing templates and deviations, and reading them back."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import polars as pl
from pydantic import TypeAdapter
from pydantic_core import to_json

from ....core.templates import BuiltTemplate, Deviation, Template, join_wording
from ....engines.templates.peers import FEWEST_PEERS
from ....storage.store import Store

TEMPLATE_TABLES = ("templates", "template_clauses", "deviations", "baselines")
DOCUMENT_TABLES = (*TEMPLATE_TABLES, "template_members", "accepted_deviations", "queue_order")
RECORD_TABLES = ("typical_fields", "outlying_fields")

_NESTED = frozenset({"slots", "alternatives", "shared_changes", "redline", "places", "changes"})
_TEMPLATE = ("template_id", "source", "name", "documents", "rare", "unusual", "places", "changes")
_CLAUSE = (
    "clause_key", "role", "heading", "text", "copies", "share", "part", "depth", "number", "clause_type",
    "prescribed", "slots", "alternatives", "shared_changes",
)  # fmt: skip
_DEVIATION = (
    "deviation_id", "item_id", "kind", "severity", "reason", "heading", "text", "template_text", "position",
    "clause_key", "redline", "stake", "issue", "against_id",
)  # fmt: skip


def fingerprints(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT template_id, fingerprint FROM store.templates WHERE dataset = $dataset"))


def remove(store: Store, template_ids: Collection[int]) -> None:
    for table in TEMPLATE_TABLES if template_ids else ():
        store.execute(
            f"DELETE FROM store.{table} WHERE dataset = $dataset AND template_id IN (SELECT unnest($ids))",
            ids=list(template_ids),
        )


def add(store: Store, built: Sequence[BuiltTemplate], inputs: dict[int, str]) -> None:
    templates = [each.template for each in built]
    store.append(
        "templates", _frame(templates, _TEMPLATE, fingerprint=[inputs[t.template_id] for t in templates])
    )
    clauses = _frame(
        [clause for template in templates for clause in template.clauses],
        _CLAUSE,
        template_id=[template.template_id for template in templates for _ in template.clauses],
        position=[position for template in templates for position in range(len(template.clauses))],
    )
    store.append("template_clauses", clauses)
    deviations = [deviation for each in built for deviation in each.deviations]
    owners = [each.template.template_id for each in built for _ in each.deviations]
    store.append("deviations", _frame(deviations, (*_DEVIATION, "risk"), template_id=owners))
    baselines = [(each.template.template_id, *pair) for each in built for pair in each.against.items()]
    columns = {"template_id": pl.Int64, "item_id": pl.Int64, "against_id": pl.Int64}
    store.append("baselines", pl.DataFrame(baselines, columns, orient="row"))


def members(store: Store, template_id: int) -> tuple[int, list[int]]:
    """How many documents a template was built from, and those that have been held against it."""
    return store.rows(
        "SELECT coalesce(max(documents), 0), coalesce(list(item_id), []) FROM store.templates "
        "JOIN store.template_members USING (dataset, template_id) "
        "WHERE dataset = $dataset AND template_id = $id",
        id=template_id,
    )[0]


def extend(store: Store, template_id: int, deviations: Sequence[Deviation], fingerprint: str) -> None:
    owners = [template_id] * len(deviations)
    store.append("deviations", _frame(deviations, (*_DEVIATION, "risk"), template_id=owners))
    store.execute(
        "UPDATE store.templates SET fingerprint = $fingerprint "
        "WHERE dataset = $dataset AND template_id = $id",
        fingerprint=fingerprint,
        id=template_id,
    )


def _frame(records: Sequence[object], fields: Sequence[str], **more: list[Any]) -> pl.DataFrame:
    columns = {field: [getattr(record, field) for record in records] for field in fields}
    for field in _NESTED.intersection(fields):
        columns[field] = [to_json(value).decode() for value in columns[field]]
    return pl.DataFrame(columns | more)


def _records(store: Store, fields: Sequence[str], source: str, **given: Any) -> list[dict[str, Any]]:
    records = store.records(f"SELECT {', '.join(fields)} FROM {source}", **given)
    nested = _NESTED.intersection(fields)
    return [record | {field: json.loads(record[field]) for field in nested} for record in records]


def earlier_wordings(store: Store, template_ids: Collection[int]) -> dict[int, dict[int, str]]:
    """For each of these templates, its clause keys with their wordings."""
    found: dict[int, dict[int, str]] = {}
    for template_id, key, heading, text in store.rows(
        "SELECT template_id, clause_key, heading, text FROM store.template_clauses "
        "WHERE dataset = $dataset AND template_id IN (SELECT unnest($ids)) ORDER BY template_id, position",
        ids=list(template_ids),
    ):
        found.setdefault(template_id, {})[key] = join_wording(heading, text)
    return found


def load_template(store: Store, template_id: int) -> Template:
    """It bears the name of its form or cluster, unless it is a standard."""
    mine = "WHERE dataset = $dataset AND template_id = $id"
    (template,) = _records(store, _TEMPLATE, f"store.templates {mine}", id=template_id)
    fields = ("name", "cluster_id", "form_id")
    (placed,) = _records(store, fields, f"templates {mine}", id=template_id)
    if template["source"] == "standard":
        del placed["name"]
    clauses = _records(store, _CLAUSE, f"store.template_clauses {mine} ORDER BY position", id=template_id)
    return TypeAdapter(Template).validate_python(template | placed | {"clauses": clauses})


def standard_wordings(store: Store) -> dict[int, list[str]]:
    """For each template that is a standard, its clauses. Templates with more documents come first."""
    return dict(
        store.rows(
            "SELECT template_id, list(heading || ' ' || text ORDER BY position) "
            "FROM store.templates JOIN store.template_clauses USING (dataset, template_id) "
            "WHERE dataset = $dataset AND source = 'standard' AND prescribed "
            "GROUP BY template_id, documents ORDER BY documents DESC, template_id"
        )
    )


def is_standard(store: Store, template_id: int) -> bool:
    """Whether there is this template, and the copies of its form are held against it."""
    mine = "WHERE dataset = $dataset AND template_id = $id"
    return store.value(
        f"SELECT EXISTS (FROM store.templates {mine}) "
        f"AND NOT EXISTS (FROM store.baselines {mine} AND against_id IS NULL)",
        id=template_id,
    )


class HeldAgainst(NamedTuple):
    """What a stored document was compared with: a template or else a document, and the peers of a cluster."""

    template: str | None
    document_id: int | None
    document: str
    peers: str | None
    has_form: bool


def held_against(store: Store, item_id: int) -> HeldAgainst:
    own = "WHERE dataset = $dataset AND item_id = $id"
    names = dict(
        store.rows(
            "SELECT source = 'cluster', coalesce(standard, name) FROM store.template_members "
            f"JOIN templates USING (dataset, template_id) {own} "
            "AND (source <> 'cluster' OR documents > $fewest)",
            id=item_id,
            fewest=FEWEST_PEERS,
        )
    )
    baselines = store.rows(
        f"SELECT against_id, coalesce(name, '') FROM (FROM store.baselines {own}) b "
        "LEFT JOIN store.items i ON i.dataset = b.dataset AND i.item_id = against_id",
        id=item_id,
    )
    document_id, document = baselines[0] if baselines else (None, "")
    return HeldAgainst(
        None if baselines else names.get(False), document_id, document, names.get(True), False in names
    )


def deviations_of(store: Store, item_id: int) -> list[Deviation]:
    source = (
        "(SELECT * REPLACE (nullif(position, -1) AS position), deviation_id IN "
        "(SELECT deviation_id FROM store.accepted_deviations WHERE dataset = $dataset) AS accepted "
        "FROM store.deviations) WHERE dataset = $dataset AND item_id = $id ORDER BY deviation_id"
    )
    return TypeAdapter(list[Deviation]).validate_python(
        _records(store, (*_DEVIATION, "accepted"), source, id=item_id)
    )


def totals(store: Store) -> tuple[int, int, int, int | None]:
    """Of the deviations that nobody has accepted: the high, the medium and their documents. And if there
    are any, the document that heads the queue.
    """
    return store.rows(
        """
        SELECT count_if(severity = 'high'), count_if(severity = 'medium'), count(DISTINCT item_id),
            any_value((SELECT item_id FROM review_findings WHERE dataset = $dataset AND rank = 1 LIMIT 1))
        FROM store.deviations ANTI JOIN store.accepted_deviations USING (dataset, deviation_id)
        WHERE dataset = $dataset AND severity <> 'low'
        """
    )[0]


def high_deviations(store: Store) -> dict[int, tuple[int, str]]:
    """By id, the document and the reason of each deviation of high severity."""
    rows = store.rows(
        "SELECT deviation_id, item_id, reason FROM store.deviations "
        "WHERE dataset = $dataset AND severity = 'high' ORDER BY item_id, position, deviation_id"
    )
    return {row[0]: row[1:] for row in rows}
