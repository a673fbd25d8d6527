"""Candidate conditions for describing clusters: cuts through numbers, categories and terms."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl

from ...core.phrases import figure, roundest_between
from ..market.records import as_numbers
from .sample import ItemTable

MOST_CUTS = 1200
MOST_VALUES = 40
MOST_TERMS = 1500

_HAS_TERM = {
    "title": ('the title has "{}"', 'the title lacks "{}"'),
    "clause": ("it has a clause on {}", "it has no clause on {}"),
    "provision": ('it has the provision "{}"', 'it lacks the provision "{}"'),
    "fact": ('it says "{}"', 'it does not say "{}"'),
    "key_term": ('it has "{}"', 'it does not have "{}"'),
    "item": ("it has {}", "it does not have {}"),
}
_MENTIONS = ('it mentions "{}"', 'it does not mention "{}"')


class ClusterCondition(NamedTuple):
    """attribute: a column, or a kind of term. value: a number, a tuple of categories, or a term.

    An item with a missing value meets no condition on that column but `empty`.
    """

    attribute: str
    test: Literal["below", "from", "is", "is_not", "empty", "has", "lacks"]
    value: Any = None

    def holds(self, table: ItemTable) -> np.ndarray:
        if self.test in ("has", "lacks"):
            held = np.zeros(table.length, dtype=bool)
            held[table.terms.filter(kind=self.attribute, term=self.value)["row"].to_numpy()] = True
            return held if self.test == "has" else ~held
        column = table.columns[self.attribute]
        if self.test == "empty":
            return column.is_null().to_numpy()
        if self.test in ("is", "is_not"):
            among = column.is_in(list(self.value))
            return (among if self.test == "is" else ~among).fill_null(False).to_numpy()
        return as_numbers(column) < self.value if self.test == "below" else as_numbers(column) >= self.value

    def words(self, table: ItemTable) -> str:
        name = self.attribute
        if self.test in ("has", "lacks"):
            return _HAS_TERM.get(name, _MENTIONS)[self.test == "lacks"].format(self.value)
        if self.test == "empty":
            return f"{name} is empty"
        if self.test in ("is", "is_not"):
            verb = "is not" if self.test == "is_not" else "is"
            values = ", ".join(map(shown, self.value))
            return f"{name} {verb} {values}" if len(self.value) == 1 else f"{name} {verb} one of [{values}]"
        if is_date(table.columns[name]):
            return f"{name} is {'before' if self.test == 'below' else 'on or after'} {day(self.value)}"
        return f"{name} {'<' if self.test == 'below' else '≥'} {figure(self.value)}"


class CandidateConditions(NamedTuple):
    """`met` has a row for each condition and a column for each item of the sample."""

    conditions: list[ClusterCondition]
    met: np.ndarray


def candidates(sample: ItemTable, labels: np.ndarray) -> CandidateConditions:
    """Cuts through the numbers, the common categories, and the common terms of each cluster in `labels`."""
    found: list[tuple[ClusterCondition, np.ndarray]] = []
    cuts = int(np.clip(MOST_CUTS // max(len(sample.columns), 1), 4, 64))
    for name, column in sample.columns.items():
        found += _cuts(name, column, cuts) if is_measure(column) else _choices(name, column, labels)
        if column.null_count():
            found.append((ClusterCondition(name, "empty"), column.is_null().to_numpy()))
    found += _terms(sample, labels)
    met = np.array([rows for _, rows in found], dtype=np.float32).reshape(len(found), sample.length)
    return CandidateConditions([condition for condition, _ in found], met)


def is_date(column: pl.Series) -> bool:
    return column.dtype in (pl.Date, pl.Datetime)


def is_measure(column: pl.Series) -> bool:
    """A number with two values reads better as a category."""
    return is_date(column) or (column.dtype.is_numeric() and column.drop_nulls().n_unique() > 2)


def day(days: float) -> date:
    return date(1970, 1, 1) + timedelta(days=int(np.floor(days)))


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value) if isinstance(value, int | float) else str(value)


def _cuts(name: str, column: pl.Series, most: int) -> Iterator[tuple[ClusterCondition, np.ndarray]]:
    """At even ranks, and across the widest gaps, which is where clusters part."""
    numbers = as_numbers(column)
    ordered = np.sort((np.floor(numbers) if is_date(column) else numbers)[np.isfinite(numbers)])
    distinct = np.unique(ordered)
    if len(distinct) < 2:
        return
    even = np.searchsorted(distinct, ordered[np.arange(1, most) * len(ordered) // most])
    widest = 1 + np.argsort(-np.diff(distinct), kind="stable")[: most // 2]
    for place in np.setdiff1d(np.concatenate([even, widest]), [0]):
        low, high = distinct[place - 1 : place + 1].tolist()
        cut = high if is_date(column) else _readable_cut(distinct, place, low, high, most)
        yield ClusterCondition(name, "below", cut), numbers < cut
        yield ClusterCondition(name, "from", cut), numbers >= cut


def _readable_cut(distinct: np.ndarray, place: int, low: float, high: float, most: int) -> float:
    """Among many close values, a rounder cut a few ranks away does as well."""
    slack = len(distinct) // (2 * most)
    wide_low, wide_high = distinct[max(place - 1 - slack, 0)], distinct[min(place + slack, len(distinct) - 1)]
    if high - low < (wide_high - wide_low) / 3:
        low, high = float(wide_low), float(wide_high)
    return roundest_between(low, high)


def _choices(
    name: str, column: pl.Series, labels: np.ndarray
) -> Iterator[tuple[ClusterCondition, np.ndarray]]:
    counted = (
        column.alias("value").drop_nulls().value_counts().sort("count", "value", descending=[True, False])
    )
    values = counted["value"].head(MOST_VALUES).to_list()
    rows = np.array([column.eq_missing(value).to_numpy() for value in values]).reshape(
        len(values), len(column)
    )
    present = column.is_not_null().to_numpy()
    for value, met in zip(values, rows, strict=True):
        yield ClusterCondition(name, "is", (value,)), met
        if len(values) > 2:
            yield ClusterCondition(name, "is_not", (value,)), present & ~met
    if len(values) > 3:
        counts = np.array([np.bincount(labels[met], minlength=labels.max() + 1) for met in rows]).T
        common = {tuple(np.flatnonzero(count > 0.1 * count.sum())) for count in counts}
        for places in sorted(places for places in common if 2 <= len(places) <= min(4, len(values) - 2)):
            yield (
                ClusterCondition(name, "is", tuple(values[place] for place in places)),
                np.logical_or.reduce(rows[list(places)]),
            )


def _terms(sample: ItemTable, labels: np.ndarray) -> Iterator[tuple[ClusterCondition, np.ndarray]]:
    sizes = np.bincount(labels)
    terms = sample.terms.with_columns(label=labels[sample.terms["row"].to_numpy()])
    counted = terms.group_by("kind", "term", "label").len("inside")
    counted = counted.cast({"kind": pl.String, "term": pl.String})
    counted = counted.with_columns(size=sizes[counted["label"].to_numpy()])
    score = pl.col("inside") / (pl.col("size") + pl.col("inside").sum().over("kind", "term"))
    best = (
        counted.with_columns(score=score * pl.when(kind="title").then(1.2).otherwise(1))
        .sort("score", "kind", "term", descending=[True, False, False])
        .group_by("label")
        .head(int(np.clip(MOST_TERMS // len(sizes), 5, 60)))
    )
    terms = sample.with_terms(best["term"]).terms
    chosen = terms.join(best, on=["kind", "term"], how="semi").group_by("kind", "term").agg("row")
    for kind, term, rows in chosen.sort(pl.col("kind") != "title", "kind", "term").iter_rows():
        held = np.zeros(sample.length, dtype=bool)
        held[rows] = True
        yield ClusterCondition(kind, "has", term), held
        yield ClusterCondition(kind, "lacks", term), ~held
