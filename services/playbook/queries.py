"""A playbook's stored results."""

from typing import Any

from ...core.templates import RuleOutcome
from ...storage import Store
from ..datasets.queries.pages import queries


def is_dated(store: Store) -> bool:
    return bool(store.value("SELECT bool_or(is_dated) FROM store.playbook_rules WHERE dataset = $dataset"))


def tallies(store: Store) -> list[dict[str, Any]]:
    """Each rule as it was understood, with how many documents pass, fail and are unknown."""
    return store.records(queries()["playbook_rules"].ordered)


def stored_outcomes(store: Store, item_id: int | None = None) -> dict[int, list[RuleOutcome]]:
    """By item, in the playbook's order."""
    found: dict[int, list[RuleOutcome]] = {}
    for owner, *fields in store.rows(
        f"SELECT item_id, {', '.join(RuleOutcome._fields)} FROM playbook_results "
        "WHERE dataset = $dataset AND item_id = coalesce($item, item_id) ORDER BY item_id, rule_number",
        item=item_id,
    ):
        found.setdefault(owner, []).append(RuleOutcome(*fields))
    return found
