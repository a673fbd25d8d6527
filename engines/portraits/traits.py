"""What sets each cluster apart from the other items."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from ..market.records import as_numbers
from .conditions import Candidates, Condition, is_date, is_measure, shown
from .sample import Table

MOST_TRAITS = 12


class Trait(NamedTuple):
    """`inside` and `overall` are the `measure` within the cluster and over all items.

    distinction: from 0 to 1. For a category or term, how much more of the cluster than of the rest has it;
    for a number, the same for the range of values in which that is most.
    """

    trait: str
    attribute: str
    measure: str
    inside: float
    overall: float
    distinction: float


def find_traits(
    sample: Table, found: Candidates, members: np.ndarray, weights: np.ndarray
) -> list[list[Trait]]:
    """For each row of `members`, its most distinctive traits, the strongest first and one a column."""
    inside, outside = members * weights, ~members * weights
    shares, rest = (part / np.maximum(part.sum(axis=1, keepdims=True), 1e-12) for part in (inside, outside))
    traits: list[list[Trait]] = [[] for _ in members]
    measures = {name: column for name, column in sample.columns.items() if is_measure(column)}
    for name, column in measures.items():
        for own, trait in zip(traits, _number_traits(name, column, shares, rest, weights), strict=True):
            own += [trait] if trait else []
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
            if here[place] > there[place] and (condition.test == "has" or condition.attribute not in columns):
                columns.add(condition.attribute)
                figures = here[place], overall[place], here[place] - there[place]
                own.append(Trait(trait_words(condition), condition.attribute, "share", *map(float, figures)))
    return [sorted(own, key=lambda trait: -round(trait.distinction, 6))[:MOST_TRAITS] for own in traits]


def trait_words(condition: Condition) -> str:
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
    name: str, column: pl.Series, shares: np.ndarray, rest: np.ndarray, weights: np.ndarray
) -> Iterator[Trait | None]:
    numbers = as_numbers(column)
    order = np.argsort(numbers, kind="stable")[: np.count_nonzero(~np.isnan(numbers))]
    if not len(order):
        yield from [None] * len(shares)
        return
    ordered = numbers[order]
    ends = np.flatnonzero(np.diff(ordered, append=np.inf) != 0)
    overall = ordered[np.searchsorted(np.cumsum(weights[order]), weights[order].sum() / 2)]
    low, middle, high = ("early", "mid", "late") if is_date(column) else ("low", "mid", "high")
    for own, others in zip(*(np.cumsum(part[:, order], axis=1) for part in (shares, rest)), strict=True):
        if own[-1] < 0.2:
            yield None
            continue
        lead = own[ends] - own[-1] * others[ends] / max(others[-1], 1e-12)
        lower, higher = max(lead.max(), 0), max(-lead.min(), 0)
        word = middle if min(lower, higher) > 0.4 * max(lower, higher) else low if lower > higher else high
        median = ordered[np.searchsorted(own, own[-1] / 2)]
        # Between equals, a name with "high" or "low" says more than one with "mid".
        distinction = min((lower + higher) * (0.85 if word == middle else 1), 1)
        measure = "median_day" if is_date(column) else "median"
        yield Trait(f"{word} {name}", name, measure, float(median), float(overall), float(distinction))
