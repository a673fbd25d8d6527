"""Whether documents meet a playbook's rules: pass, fail or unknown, each with its reason and its passage."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ...core.templates import RuleOutcome
from ...storage import Store
from ..ask.grammar.english import contract_words
from ..ask.queries.conditions import (
    APPLIED_AMENDMENTS,
    Condition,
    Filter,
    conditions_of,
    passes,
    phrase_pattern,
)
from ..ask.queries.evidence import Evidence, evidence
from ..ask.queries.query import BoundQuery
from ..ask.wording import sentence, stated
from .rules import Rule

_OUTCOMES = {True: "pass", False: "fail", None: "unknown"}
_AMENDMENT = "It amends another document, which may settle this."
_NO_TITLE = "It is not known whether the rule covers this document."


class TermValue(NamedTuple):
    value: str | None
    status: str


def _truths(store: Store, scope: Filter, must: Filter) -> list[tuple[Any, ...]]:
    """For each item that may be covered: its id, whether it is, and whether it meets all and each."""
    query = BoundQuery(store)
    tests = [passes(query, must), *(passes(query, [[one]]) for one in conditions_of(must))]
    cells = f"i.item_id, {passes(query, scope)} AS covered, {', '.join(tests)}"
    # What an amendment says is judged in the document that it changes.
    items = f"items i WHERE i.dataset = $dataset AND i.item_id NOT IN ({APPLIED_AMENDMENTS})"
    return query.rows(f"FROM (SELECT {cells} FROM {items}) WHERE covered IS NOT FALSE ORDER BY 1")


def _term_values(store: Store, terms: Collection[str]) -> dict[tuple[int, str], TermValue]:
    rows = store.rows(
        "SELECT item_id, term, string_agg(value, '; ' ORDER BY value), min(status) FROM key_terms "
        "WHERE dataset = $dataset AND list_contains($terms::VARCHAR[], term) GROUP BY ALL",
        terms=list(terms),
    )
    return {(item_id, term): TermValue(value, status) for item_id, term, value, status in rows}


def outcomes(store: Store, rules: Sequence[Rule]) -> Iterator[tuple[int, int, RuleOutcome]]:
    """With the item's id and the rule's number, for each document that a rule covers or may cover."""
    terms = _term_values(
        store, {"title", *(one.field.name for rule in rules for one in conditions_of(rule.must))}
    )
    partial = re.compile(phrase_pattern(contract_words().partial_titles))
    parts = {
        item for (item, term), (value, _) in terms.items() if term == "title" and partial.search(value or "")
    }
    for number, rule in enumerate(rules, 1):
        conditions, written = conditions_of(rule.must), rule.written
        passages = [_best_passages(store, rule.scope, one) for one in conditions]
        for item_id, is_covered, is_met, *truths in _truths(store, rule.scope, rule.must):
            deciding = [place for place, truth in enumerate(truths) if truth is is_met]
            cited = next(filter(None, (passages[place].get(item_id) for place in deciding)), None)
            reasons = [
                _reason(conditions[at], is_met, terms.get((item_id, conditions[at].field.name)), bool(cited))
                for at in deciding
            ]
            if not is_covered and not is_met:
                is_met, reasons = None, [*reasons, _NO_TITLE]
            elif item_id in parts and not cited:
                is_met, reasons = None, [*reasons, _AMENDMENT]
            place = (cited.citation, cited.text, cited.clause_id) if cited else (None, None, None)
            reason = " ".join(dict.fromkeys(reasons))
            found = RuleOutcome(
                written.rule, _OUTCOMES[is_met], written.severity, reason, *place, written.wording
            )
            yield item_id, number, found


def _best_passages(store: Store, scope: Filter, condition: Condition) -> dict[int, Evidence]:
    return {one.item_id: one for one in evidence(BoundQuery(store), scope, condition, best_only=True)}


def _reason(condition: Condition, truth: bool | None, term: TermValue | None, is_cited: bool) -> str:
    """What was found, rather than what the rule wants."""
    field = condition.field
    if field.source == "key_term" and term and term.value and not field.yes:
        value = term.value.rstrip(".")
        if value.startswith("no ceiling"):
            return f"Liability is limited, but with {value}."
        unclear = ", which does not settle it" * (truth is None)
        return f"The {field.label} is {'“' * bool(unclear)}{value}{'”' * bool(unclear)}{unclear}."
    if truth is not None:
        found = condition if truth else ~condition
        is_denied = is_cited and found.negated and field.source == "provision"
        return sentence(stated([[found]])) + " A passage points the other way." * is_denied
    if field.source == "key_term" and term and term.status != "not_found":
        return f"The {field.label} is {'stated without a value' if term.status == 'stated' else term.status}."
    if field.source == "key_term" and not field.yes:
        return f"No {field.label} was found{', though a passage may state it' * is_cited}."
    if is_cited:
        return f"A passage may bear on “{condition.words[0] if condition.words else field.label}”. Read it."
    return "The document does not settle it."
