"""What can be done with stored rules: sort them again, see their rows, and fill in new records."""

from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import InputError
from ...core.records import Features
from ...core.settings.rules import RulePreferences
from ...engines.rules.conditions import RuleCondition, as_words, column_of
from ...engines.rules.sorting import sort_rules
from ...storage import Store
from ..describe.queries.named_features import load_named
from . import queries as stored


class Preview(NamedTuple):
    """rules: every stored rule with its new `category` and `reason`, in reading order.
    preferences: those given, with the thresholds and profiles that came from the data filled in.
    """

    rules: pl.DataFrame
    preferences: RulePreferences


def preview_sorting(store: Store, preferences: RulePreferences, dismissing: Collection[int] = ()) -> Preview:
    """What a run with these preferences, `dismissing` some more rules, would make of the stored rules."""
    rules = stored.load_rules(store)
    sorting = sort_rules(rules, preferences, [*stored.dismissed_rules(store), *dismissing])
    sorted_rules = sorting.verdicts.join(rules, on="rule_id", maintain_order="left")
    return Preview(sorted_rules.with_columns(pl.concat_list("consequent")), sorting.preferences)


def dismissed_with(store: Store, preferences: RulePreferences, rule_id: int) -> list[str]:
    """The sentences of the other rules that dismissing this one would take along."""
    already = preview_sorting(store, preferences).rules.filter("dismissed")["rule_id"]
    others = ~pl.col("rule_id").is_in([rule_id, *already])
    return (
        preview_sorting(store, preferences, [rule_id]).rules.filter("dismissed", others)["sentence"].to_list()
    )


def rule_items(store: Store, rule_id: int) -> pl.DataFrame:
    """The `item_id` of the items that a rule applies to; `holds` is false for those that break it."""
    if not (sides := stored.rule_sides(store, rule_id)):
        raise InputError(
            f"There is no rule {rule_id} in {store.dataset}. The rules view lists those there are."
        )
    conditions = _conditions(store)
    *given, consequent = named = [conditions[key] for key in (*sides[0], sides[1])]
    features = load_named(
        store,
        {one.column for one in named if one.operator != "has"},
        {one.value for one in named if one.operator == "has" and one.value is not None},
    )
    applies = np.all([consequent.known(features), *(one.holds(features) for one in given)], axis=0)
    return features.items.select("item_id", holds=consequent.holds(features)).filter(applies)


def fill_chosen(store: Store, features: Features) -> pl.DataFrame:
    """The chosen columns of new items, a row each; no columns when `rules.chosen` names none.

    Beside each column come `<column>_confidence`, `<column>_rule_id` and `<column>_rule`, from the most
    assured rule that applies. A value that the item has is kept, and where no rule applies none is guessed.
    """
    conditions = _conditions(store)
    holds = cache(lambda condition: conditions[condition].holds(features))
    columns = []
    for name in stored.outcome_columns(store):
        given = column_of(features, name)
        rules = stored.filling_rules(store, name)
        first = _first_applying([rule[1] for rule in rules], holds, given.is_null().to_numpy().copy())
        ids, _, consequents, confidences, sentences = zip(*rules, strict=True) if rules else [()] * 5
        filled = pl.Series([conditions[c].answer for c in consequents], dtype=pl.String).gather(first)
        columns += [
            as_words(given, "equals").fill_null(filled).alias(name),
            pl.Series(f"{name}_confidence", confidences, pl.Float64).gather(first),
            pl.Series(f"{name}_rule_id", ids, pl.Int64).gather(first),
            pl.Series(f"{name}_rule", sentences, pl.String).gather(first),
        ]
    return pl.DataFrame(columns)


def _first_applying(
    rules: list[list[int]], holds: Callable[[int], np.ndarray], open_: np.ndarray
) -> pl.Series:
    """For each open item, the index of the first rule whose conditions it meets."""
    first, rows = np.full(len(open_), -1), np.flatnonzero(open_)
    for index, conditions in enumerate(rules):
        met = rows
        for condition in conditions:
            met = met[holds(condition)[met]]
        if len(met):
            first[met] = index
            rows = rows[first[rows] < 0]
    return pl.Series(first).replace(-1, None)


def _conditions(store: Store) -> dict[int, RuleCondition]:
    return {key: RuleCondition(*fields) for key, fields in stored.load_conditions(store).items()}
