"""Finds each cluster's traits: the values and terms that most set it apart from the other items."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from ..market.records import as_numbers
from .conditions import CandidateConditions, ClusterCondition, is_date, is_measure, shown
from .sample import ItemTable

MOST_TRAITS = 12
LEAST_DISTINCTION = 0.15
"""A trait that tells less is left out, unless it is a rare value that is twice as common in the cluster."""
LEAST_MIDDLE = 0.4
USUAL = 0.15
"""A median whose rank among all items is this near a half is neither low nor high."""


class Trait(NamedTuple):
    """`inside` and `overall` are the `measure` within the cluster and over all items.

    distinction: from 0 to 1. For a category or term, how much more of the cluster than of the rest has it;
    for a number, the same for the range of values in which that is most.
    condition: what a share is of.
    """

    trait: str
    attribute: str
    measure: str
    inside: float
    overall: float
    distinction: float
    condition: ClusterCondition | None = None


def find_traits(
    sample: ItemTable, found: CandidateConditions, members: np.ndarray, weights: np.ndarray
) -> list[list[Trait]]:
    """For each row of `members`, its most distinctive traits, the strongest first and one a column."""
    inside, outside = members * weights, ~members * weights
    shares, rest = (part / np.maximum(part.sum(axis=1, keepdims=True), 1e-12) for part in (inside, outside))
    traits: list[list[Trait]] = [[] for _ in members]
    is_most = inside.sum(axis=1) > outside.sum(axis=1)
    measures = {name: column for name, column in sample.columns.items() if is_measure(column)}
    for name, column in measures.items():
        for row, trait in _number_traits(name, column, shares, rest, weights, is_most):
            traits[row].append(trait)
    plain = [
        index
        for index, condition in enumerate(found.conditions)
        if condition.test in ("has", "empty") or (condition.test == "is" and len(condition.value) == 1)
    ]
    met = found.met[plain].T
    within, beyond, overall = shares @ met, rest @ met, weights @ met / weights.sum()
    for own, here, there in zip(traits, within, beyond, strict=True):
        columns = set()
        for place in np.argsort(np.round(there - here, 6), kind="stable")[: 3 * MOST_TRAITS]:
            condition = found.conditions[plain[place]]
            least = min(LEAST_DISTINCTION, max(there[place], 0.02 if condition.test == "has" else 0.1))
            telling = here[place] - there[place] > least
            if telling and (condition.test == "has" or condition.attribute not in columns):
                columns.add(condition.attribute)
                figures = float(here[place]), float(overall[place]), float(here[place] - there[place])
                words = trait_words(condition), condition.attribute, "share"
                own.append(Trait(*words, *figures, condition))
    return [sorted(own, key=lambda trait: -round(trait.distinction, 6))[:MOST_TRAITS] for own in traits]


def measured(traits: list[list[Trait]], table: ItemTable, members: Iterable[np.ndarray]) -> list[list[Trait]]:
    """The traits with their figures taken over all items. `members` has the rows of each cluster."""
    conditions = [trait.condition for own in traits for trait in own if trait.condition]
    table = table.with_terms(each.value for each in conditions if each.test == "has")

    @cache
    def values(attribute: str, condition: ClusterCondition | None) -> np.ndarray:
        return condition.holds(table) if condition else as_numbers(table.columns[attribute])

    def figure(measure: str, found: np.ndarray) -> float:
        found = found if measure == "share" else found[np.isfinite(found)]
        return float(np.median(found) if measure.startswith("median") else found.mean())

    overall = cache(lambda measure, *source: figure(measure, values(*source)))
    return [
        [
            trait._replace(
                inside=figure(trait.measure, values(trait.attribute, trait.condition)[rows]),
                overall=overall(trait.measure, trait.attribute, trait.condition),
            )
            for trait in own
        ]
        for own, rows in zip(traits, members, strict=True)
    ]


def trait_words(condition: ClusterCondition) -> str:
    name = condition.attribute
    if condition.test == "has":
        return condition.value
    if condition.test == "empty":
        return f"{name} unknown"
    (value,) = condition.value
    word = shown(value)
    if word.casefold() in ("yes", "true", "no", "false"):
        return name if word.casefold() in ("yes", "true") else f"no {name}"
    return f"{name} {word}"


def _number_traits(
    name: str,
    column: pl.Series,
    shares: np.ndarray,
    rest: np.ndarray,
    weights: np.ndarray,
    is_most: np.ndarray,
) -> Iterator[tuple[int, Trait]]:
    """The trait of each cluster that this column sets apart, with the cluster's row."""
    numbers = as_numbers(column)
    order = np.argsort(numbers, kind="stable")[: np.count_nonzero(~np.isnan(numbers))]
    if not len(order):
        return
    ordered, everyone = numbers[order], np.cumsum(weights[order])
    ends = np.flatnonzero(np.diff(ordered, append=np.inf) != 0)
    words = {-1: "early", 0: "mid", 1: "late"} if is_date(column) else {-1: "low", 0: "mid", 1: "high"}
    running = (np.cumsum(part[:, order], axis=1) for part in (shares, rest))
    for row, (own, others) in enumerate(zip(*running, strict=True)):
        lead = own[ends] - own[-1] * others[ends] / max(others[-1], 1e-12)
        lower, higher = max(lead.max(), 0), max(-lead.min(), 0)
        side = 0 if min(lower, higher) > 0.4 * max(lower, higher) else -1 if lower > higher else 1
        # Between equals, a name with "high" or "low" says more than one with "mid" or "typical".
        distinction = float(min((lower + higher) * (1 if side else 0.85), 1))
        if own[-1] < 0.2 or not others[-1] or distinction < (LEAST_DISTINCTION if side else LEAST_MIDDLE):
            continue
        measure = "median_day" if is_date(column) else "median"
        inside, overall = (float(ordered[np.searchsorted(part, part[-1] / 2)]) for part in (own, everyone))
        below, up_to = (
            np.append(0, everyone)[np.searchsorted(ordered, inside, end)] for end in ("left", "right")
        )
        is_usual = abs((below + up_to) / everyone[-1] - 1) < 2 * USUAL
        if is_usual and (not side or is_most[row]):
            if distinction >= LEAST_MIDDLE:
                yield row, Trait(f"typical {name}", name, measure, inside, overall, 0.85 * distinction)
            continue
        if is_usual and measure == "median":
            measure = "mean"
            inside, overall = (
                float(np.diff(part, prepend=0) @ ordered / part[-1]) for part in (own, everyone)
            )
        if not side or side * (inside - overall) > 0:
            yield row, Trait(f"{words[side]} {name}", name, measure, inside, overall, distinction)
