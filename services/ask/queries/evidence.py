"""The passages that bear on a condition."""

from typing import NamedTuple

from ....storage.store import literal
from ...intake.queries.documents import cited_clauses
from .conditions import Condition, Filter, chosen, of_clause_types, possible, wordings_with
from .query import BoundQuery

CLAUSES = "store.items JOIN store.clauses USING (dataset, content_id)"
CLAUSES += " JOIN store.wordings USING (dataset, wording_id)"


class Evidence(NamedTuple):
    item_id: int
    name: str
    clause_id: int
    citation: str
    text: str


def evidence_sql(query: BoundQuery, where: Filter, condition: Condition) -> str:
    """In the documents that pass. A key term has no `text`, and the weightier passage is the better one."""
    field, values = condition.field, condition.values
    if field.source == "provision":
        source = "clause_id, text, stands::INTEGER + probability AS weight FROM provision_candidates"
        test = f"(stands OR doubtful) AND {possible(query)} AND {query.among('provision', values)}"
    elif field.source == "cover":
        source, test = "clause_id, text, 0 AS weight FROM policy_terms", f"subject = {query.bind(values[0])}"
    elif field.source == "key_term":
        source = "clause_id, NULL AS text, 0 AS weight FROM key_terms"
        test = f"term = {literal(field.name)} AND clause_id IS NOT NULL"
    else:
        source = f"item_id * 1000000 + position AS clause_id, text, -position AS weight\nFROM {CLAUSES}"
        test = f"wording_id IN ({wordings_with(query, values)})" if field.source == "wording" else "false"
        if field.source == "clause":
            source += " JOIN store.clause_types USING (dataset, content_id, position)"
            test = f"text <> '' AND {of_clause_types(query, values)}"
    return f"SELECT item_id, name, {source}\nWHERE {test}\n  AND {chosen(query, where)}"


def evidence(
    query: BoundQuery, where: Filter, condition: Condition, most: int | None = None, best_only: bool = False
) -> list[Evidence]:
    """A passage of an amendment is cited with that document's name."""
    best = "QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY weight DESC, clause_id) = 1" * best_only
    order = f"ORDER BY name, weight DESC, clause_id {f'LIMIT {most}' if most else ''}"
    rows = query.rows(f"FROM ({evidence_sql(query, where, condition)}) {best} {order}")
    cited, found = cited_clauses(query.store, {row[2] for row in rows}), []
    for item_id, name, clause_id, text, _ in (row for row in rows if row[2] in cited):
        owner, citation, whole = cited[clause_id]
        citation = f"{owner}, " * (owner != name) + citation
        found.append(Evidence(item_id, name, clause_id, citation, text or whole))
    return found
