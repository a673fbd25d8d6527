"""Sorting rules into relevant, medium and irrelevant with ELECTRE TRI, from their measures alone."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import unknown
from ...core.settings.rules import RulePreferences
from ..electre import Assignments, electre_tri, net_flow, pareto_front
from .measures import MEASURES
from .reasons import explain

CRITERIA = [name for name in MEASURES if name != "fisher"]
"""The measures that rules can be judged by. On each, more is better."""
_LENGTH_DISCOUNT = 0.8
"""Each condition multiplies a rule's merit by this, so that the list prefers short rules."""
_CHOICE = 2
"""The default upper profile lets through this many times the topics that the relevant list has room for."""


class Sorting(NamedTuple):
    """verdicts: each rule's `category`, `reason` and `rank`, and what they rest on, in order of rank.
    preferences: those given, with every threshold and profile that came from the data filled in.
    """

    verdicts: pl.DataFrame
    preferences: RulePreferences


def sort_rules(rules: pl.DataFrame, preferences: RulePreferences, dismissed: Collection[int] = ()) -> Sorting:
    """Sorts discovered rules, which come in order of information."""
    for name in preferences.weights:
        if name not in CRITERIA:
            raise unknown("measure to weigh rules by named", name, CRITERIA)
    is_sound = pl.col("standing") == "sound"
    # Defaults ignore dismissals, so that dismissing one rule does not move the others between categories.
    preferences = _with_defaults(preferences, rules.filter(is_sound))
    rules = rules.with_columns(dismissed=_dismissed(rules, dismissed))
    sound = _outrank(rules.filter(is_sound), preferences)
    verdicts = explain(pl.concat([sound, rules.filter(~is_sound)], how="diagonal"), preferences)
    order = pl.col("category").replace_strict({"relevant": 0, "medium": 1}, default=2)
    verdicts = verdicts.sort(order, "place", -pl.col("net_flow"), "position", nulls_last=True)
    verdicts = verdicts.with_row_index("rank", 1)
    return Sorting(
        verdicts.select("rule_id", "category", "reason", "rank", "level", "net_flow", "pareto", "dismissed"),
        preferences,
    )


def _dismissed(rules: pl.DataFrame, ids: Collection[int]) -> pl.Series:
    """Those named, those of the same items the other way round, and the rules that repeat either."""
    named = rules["rule_id"].is_in(list(ids))
    if not named.any():
        return named
    items = rules.select(pl.concat_list("condition_ids", "consequent_id").list.sort().hash()).to_series()
    turned = items.is_in(items.filter(named).implode())
    return turned | rules["finding"].is_in(rules["rule_id"].filter(turned).implode())


def _outrank(sound: pl.DataFrame, preferences: RulePreferences) -> pl.DataFrame:
    """Adds each rule's level and flow, its finding's `representative`, and its `place` if listed."""
    names, values = list(preferences.weights), _values(sound, preferences)
    level = np.zeros(sound.height, np.int32)
    if preferences.profiles:
        level = getattr(_assign(values, preferences), preferences.assignment)
    flow = net_flow(
        values, *_in_order(names, preferences.weights, preferences.indifference, preferences.preference)
    )
    leading = (sound["rule_id"] == sound["finding"]).to_numpy()
    pareto = np.zeros(sound.height, np.bool_)
    pareto[leading] = pareto_front(values[leading][:, [preferences.weights[name] > 0 for name in names]])
    passes = {"sort": level == len(preferences.profiles), "rank": leading, "pareto": pareto}[
        preferences.method
    ]

    sound = sound.with_columns(level=level, net_flow=flow, pareto=pareto, passes=passes)
    open_ = pl.col("passes") & ~pl.col("dismissed")
    listable = sound.filter(open_).unique("finding", keep="first", maintain_order=True)
    if preferences.method == "sort":
        listed = listable["rule_id"].gather(_varied(listable, preferences.most_relevant))
    else:
        listed = listable.sort("net_flow", descending=True, maintain_order=True)["rule_id"]
        listed = listed.head(preferences.most_relevant if preferences.method == "rank" else len(listed))
    representative = pl.col("finding").replace_strict(
        listable["finding"], listable["rule_id"], default=pl.col("finding"), return_dtype=pl.Int64
    )
    places = listed.to_frame().with_row_index("place")
    return sound.with_columns(representative=representative).join(
        places, on="rule_id", how="left", maintain_order="left"
    )


def _varied(rules: pl.DataFrame, most: int) -> list[int]:
    """Picks the best rule in turn, marking down those that share rows or columns with the ones picked."""
    if rules.is_empty():
        return []
    subjects = rules["subjects"].explode().to_numpy().reshape(rules.height, -1)
    topic, consequent = rules["topic"].to_numpy(), rules["consequent_id"].to_numpy()
    flow, lengths = rules["net_flow"].to_numpy(), (subjects[:, :-1] >= 0).sum(axis=1)
    merit = (1 + (flow - flow.min()) / (np.ptp(flow) or 1) * 3) * _LENGTH_DISCOUNT**lengths
    crowding, picked = np.ones(rules.height), []
    # Where there is room, every class gets its best rule first, however rare it is.
    waiting = np.full(rules.height, len(set(consequent)) <= most)
    for _ in range(min(most, rules.height)):
        picked.append(best := int(np.argmax(merit / crowding * (waiting if waiting.any() else 1))))
        waiting &= consequent != consequent[best]
        shared = np.isin(subjects, subjects[best][subjects[best] >= 0])
        crowding += 4 * (topic == topic[best]) + shared[:, :-1].sum(axis=1) / lengths
        crowding += 0.2 * shared[:, -1] + 0.3 * (consequent == consequent[best])
        merit[best] = -1
    return picked


def _with_defaults(preferences: RulePreferences, sound: pl.DataFrame) -> RulePreferences:
    representatives = sound.filter(pl.col("rule_id") == pl.col("finding"))
    if representatives.is_empty():
        return preferences
    indifference, preference = {}, {}
    for name in preferences.weights:
        finite = representatives[name].filter(representatives[name].is_finite()).to_numpy()
        spread = float(np.ptp(np.quantile(finite, [0.25, 0.75]))) if len(finite) else 0.0
        usual = min(_two_digits(spread / 4), preferences.veto.get(name, np.inf))
        preference[name] = preferences.preference.get(name, max(usual, preferences.indifference.get(name, 0)))
        indifference[name] = preferences.indifference.get(
            name, min(_two_digits(spread / 20), preference[name])
        )
    preferences = preferences.model_copy(update={"indifference": indifference, "preference": preference})
    return preferences if preferences.profiles else _with_profiles(preferences, representatives)


def _with_profiles(preferences: RulePreferences, representatives: pl.DataFrame) -> RulePreferences:
    """The upper profile is the highest quantile of the findings that still leaves the list a choice."""
    values, topics = _values(representatives, preferences), representatives["topic"].to_numpy()
    ordered, classes = np.sort(values, axis=0), representatives["consequent_id"].to_numpy()

    def at(share: float) -> RulePreferences:
        rows = ordered[[int(quantile * (len(ordered) - 1)) for quantile in (share / 3, share)]]
        profiles = [dict(zip(preferences.weights, map(_rounded_down, row), strict=True)) for row in rows]
        return preferences.model_copy(update={"profiles": profiles})

    low, high = 0.0, 1.0
    for _ in range(10 if len(set(topics)) > _CHOICE * preferences.most_relevant else 0):
        middle = (low + high) / 2
        passing = _assign(values, at(middle)).pessimistic == 2
        enough = len(np.unique(topics[passing])) >= _CHOICE * preferences.most_relevant
        enough &= len(set(classes)) > preferences.most_relevant or set(classes[passing]) == set(classes)
        low, high = (middle, high) if enough else (low, middle)
    return at(low)


def _assign(values: np.ndarray, preferences: RulePreferences) -> Assignments:
    names = list(preferences.weights)
    given = (preferences.weights, preferences.indifference, preferences.preference, preferences.veto)
    return electre_tri(
        values,
        _in_order(names, *preferences.profiles),
        *_in_order(names, *given),
        cutting_level=preferences.cutting_level,
    )


def _values(rules: pl.DataFrame, preferences: RulePreferences) -> np.ndarray:
    return rules.select(list(preferences.weights)).to_numpy()


def _in_order(names: list[str], *tables: dict[str, float]) -> list[list[float | None]]:
    return [[table.get(name) for name in names] for table in tables]


def _two_digits(value: float) -> float:
    return float(f"{value:.2g}")


def _rounded_down(value: float) -> float:
    """To three digits. An infinite value becomes one that no finite measure reaches."""
    if not 0 < value < np.inf:
        return float(min(value, 1e15))
    step = 10.0 ** (np.floor(np.log10(value)) - 2)
    return float(f"{np.floor(value / step + 1e-9) * step:.3g}")
