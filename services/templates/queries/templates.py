"""Storing templates and deviations, and reading them back."""

import json
from collections.abc import Collection, Sequence
from typing import Any

import polars as pl
from pydantic import TypeAdapter
from pydantic_core import to_json

from ....core.templates import RISK, Deviation, Template, join_wording
from ....storage.store import Store

TEMPLATE_TABLES = ("templates", "template_clauses", "deviations")
DOCUMENT_TABLES = (*TEMPLATE_TABLES, "template_members", "accepted_deviations")
RECORD_TABLES = ("typical_fields", "outlying_fields")

_NESTED = frozenset({"slots", "alternatives", "shared_changes", "redline", "places"})
_TEMPLATE = ("template_id", "source", "name", "documents", "rare", "unusual", "places")
_CLAUSE = (
    "clause_key", "role", "heading", "text", "copies", "share", "part", "depth", "number", "clause_type",
    "prescribed", "slots", "alternatives", "shared_changes",
)  # fmt: skip
_DEVIATION = (
    "deviation_id", "item_id", "kind", "severity", "reason", "heading", "text", "template_text", "position",
    "clause_key", "redline",
)  # fmt: skip


def fingerprints(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT template_id, fingerprint FROM store.templates WHERE dataset = $dataset"))


def remove(store: Store, template_ids: Collection[int]) -> None:
    for table in TEMPLATE_TABLES if template_ids else ():
        store.execute(
            f"DELETE FROM store.{table} WHERE dataset = $dataset AND template_id IN (SELECT unnest($ids))",
            ids=list(template_ids),
        )


def add(store: Store, built: Sequence[tuple[Template, list[Deviation]]], inputs: dict[int, str]) -> None:
    templates = [template for template, _ in built]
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
    deviations = [deviation for _, found in built for deviation in found]
    owners = [template.template_id for template, found in built for _ in found]
    risks = [RISK[deviation.severity] * deviation.places for deviation in deviations]
    store.append("deviations", _frame(deviations, _DEVIATION, template_id=owners, risk=risks))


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


def template_of(store: Store, item_id: int) -> int | None:
    return store.value(
        "SELECT template_id FROM store.template_members JOIN store.templates USING (dataset, template_id) "
        "WHERE dataset = $dataset AND item_id = $id",
        id=item_id,
    )


def deviations_of(store: Store, item_id: int) -> list[Deviation]:
    source = "all_deviations WHERE dataset = $dataset AND item_id = $id ORDER BY deviation_id"
    return TypeAdapter(list[Deviation]).validate_python(
        _records(store, (*_DEVIATION, "accepted"), source, id=item_id)
    )


def totals(store: Store) -> tuple[int, int, int, int | None]:
    """Of the deviations that nobody has accepted: the high, the medium, their documents, and the riskiest."""
    return store.rows(
        """
        SELECT coalesce(sum(high), 0), coalesce(sum(medium), 0), count(*),
            first(item_id ORDER BY risk DESC, item_id)
        FROM (
            SELECT item_id, sum(risk) AS risk,
                count_if(severity = 'high') AS high, count_if(severity = 'medium') AS medium
            FROM store.deviations ANTI JOIN store.accepted_deviations USING (dataset, deviation_id)
            WHERE dataset = $dataset GROUP BY item_id
        ) WHERE high + medium > 0
        """
    )[0]


def high_deviations(store: Store) -> dict[int, tuple[int, str]]:
    """By id, the document and the reason of each deviation of high severity."""
    rows = store.rows(
        "SELECT deviation_id, item_id, reason FROM store.deviations "
        "WHERE dataset = $dataset AND severity = 'high' ORDER BY item_id, position, deviation_id"
    )
    return {row[0]: row[1:] for row in rows}
