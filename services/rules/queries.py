"""The rules that mining found, and what sorting made of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core.settings.rules import RulePreferences
from ...storage.store import Store

if TYPE_CHECKING:
    import polars as pl

_CONDITION = "condition_id, text, column_name, operator, value, low, high"


def mined_with(store: Store) -> str | None:
    return store.value("SELECT fingerprint FROM store.rule_searches WHERE dataset = $dataset LIMIT 1")


def clear_mined(store: Store) -> None:
    store.clear("rules", "rule_conditions", "rule_searches", "rule_outcomes")


def save_mined(
    store: Store,
    rules: "pl.DataFrame",
    conditions: "pl.DataFrame",
    searches: "pl.DataFrame",
    outcomes: Sequence[str],
) -> None:
    store.replace("rules", rules)
    store.replace("rule_conditions", conditions)
    store.replace("rule_searches", searches)
    store.clear("rule_outcomes")
    for position, name in enumerate(outcomes):
        store.execute(
            "INSERT INTO store.rule_outcomes VALUES ($dataset, $position, $name)",
            position=position,
            name=name,
        )


def load_rules(store: Store) -> "pl.DataFrame":
    """In their leading order."""
    return store.frame(
        "SELECT * EXCLUDE (dataset) FROM store.rules WHERE dataset = $dataset ORDER BY position"
    )


def load_searches(store: Store) -> "pl.DataFrame":
    return store.frame("FROM store.rule_searches WHERE dataset = $dataset ORDER BY conditions")


def outcome_columns(store: Store) -> list[str]:
    rows = store.rows(
        "SELECT column_name FROM store.rule_outcomes WHERE dataset = $dataset ORDER BY position"
    )
    return [name for (name,) in rows]


def load_conditions(store: Store) -> dict[int, tuple[Any, ...]]:
    """Each condition's text, column, operator, value and bounds, by its id."""
    rows = store.rows(f"SELECT {_CONDITION} FROM store.rule_conditions WHERE dataset = $dataset")
    return {row[0]: row[1:] for row in rows}


def rule_sides(store: Store, rule_id: int) -> tuple[list[int], int] | None:
    """The ids of a rule's conditions, and that of its consequent."""
    rows = store.rows(
        "SELECT condition_ids, consequent_id FROM store.rules WHERE dataset = $dataset AND rule_id = $rule",
        rule=rule_id,
    )
    return rows[0] if rows else None


def filling_rules(store: Store, column: str) -> list[tuple[Any, ...]]:
    """The significant rules that make one value of a column likelier than not, the most assured first."""
    return store.rows(
        "SELECT rule_id, condition_ids, consequent_id, confidence, sentence "
        "FROM store.rules JOIN store.rule_verdicts USING (dataset, rule_id) "
        "WHERE dataset = $dataset AND standing != 'chance' AND NOT dismissed AND confidence > 0.5 "
        "AND consequent_id IN (SELECT condition_id FROM store.rule_conditions "
        "WHERE dataset = $dataset AND column_name = $column) ORDER BY confidence_low DESC, position",
        column=column,
    )


def relevant_sentences(store: Store) -> dict[int, str]:
    """The relevant rules by id, in reading order."""
    rows = store.rows(
        "SELECT rule_id, sentence FROM store.rules JOIN store.rule_verdicts USING (dataset, rule_id) "
        "WHERE dataset = $dataset AND category = 'relevant' ORDER BY rank"
    )
    return dict(rows)


def save_verdicts(store: Store, verdicts: "pl.DataFrame", preferences: RulePreferences) -> None:
    store.replace("rule_verdicts", verdicts)
    store.clear("rule_criteria")
    for name, weight in preferences.weights.items() if verdicts.height else ():
        store.execute(
            "INSERT INTO store.rule_criteria VALUES ($dataset, $name, $weight, $q, $p, $v, $profiles)",
            name=name,
            weight=weight,
            q=preferences.indifference.get(name),
            p=preferences.preference.get(name),
            v=preferences.veto.get(name),
            profiles=[profile[name] for profile in preferences.profiles],
        )


def dismissed_rules(store: Store) -> list[int]:
    """Those that an edit names, without the ones that they take along."""
    rows = store.rows(
        "SELECT (found->>'rule_id')::BIGINT FROM store.edits "
        "WHERE dataset = $dataset AND kind = 'dismiss_rule' AND status IN ('applied', 'waiting')"
    )
    return [rule_id for (rule_id,) in rows]


def count_documents(store: Store) -> int:
    """0 for a table or baskets."""
    return store.value(
        "SELECT count(*) FROM store.items JOIN store.sources USING (dataset) "
        "WHERE dataset = $dataset AND sources.kind = 'documents'"
    )
