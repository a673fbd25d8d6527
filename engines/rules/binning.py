"""Discretising one column into bins, each of which is a condition that rules may use."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...core.phrases import figure
from ..bitsets import pack_rows
from ..frames import as_codes
from .baskets import Baskets
from .conditions import DATE_PARTS, Operator, RuleCondition, as_words
from .cut_points import FEW_VALUES, fitted_cuts, quartile_cuts, range_words

_CUT_ROWS = 50_000
_WIDEST_RANGE = 0.6
_TRIES_FOR_A_FITTED_CUT = 6
"""A range that was fitted to the classes stands for about this many, when candidates are counted."""


@dataclass(frozen=True)
class BinnedColumn:
    """A column, or a part of a date, as disjoint bins.

    codes: each row's bin, or -1 when unknown. conditions: one for each bin, then one for each of `runs`.
    runs: wider ranges, as their first bin and the bin after their last.
    """

    column: str
    codes: np.ndarray
    conditions: list[RuleCondition]
    runs: Sequence[tuple[int, int]] = ()
    numbers: np.ndarray | None = None
    tries: int = 1

    @property
    def bins(self) -> int:
        return len(self.conditions) - len(self.runs)

    def totals(self) -> np.ndarray:
        """The rows that meet each condition."""
        sizes = np.bincount(self.codes + 1, minlength=self.bins + 1)[1:]
        return np.array([*sizes, *(sizes[first:stop].sum() for first, stop in self.runs)], np.int64)

    def write_bitsets(self, conditions: np.ndarray, zeros: np.ndarray) -> None:
        """As `Baskets.write_bitsets` does. A category may have very many bins, and is read only once."""
        if self.numbers is None:
            cells = Baskets(np.arange(len(self.codes) + 1), self.codes + np.int32(1), self.bins + 1)
            cells.write_bitsets(conditions + 1, zeros)
            return
        for row, index in enumerate(conditions.tolist()):
            first, stop = (index, index + 1) if index < self.bins else self.runs[index - self.bins]
            zeros[row] = pack_rows((self.codes >= first) & (self.codes < stop))


def bin_column(
    values: pl.Series, min_count: int, outcomes: Sequence[np.ndarray] | None
) -> list[BinnedColumn]:
    """outcomes: the class codes to fit a number's bins to; None when the column is itself an outcome."""
    if values.dtype.is_numeric():
        return [_number(values, outcomes)] if values.null_count() < len(values) else []
    if values.dtype in (pl.Date, pl.Datetime):
        return [_category(values, part, min_count) for part in DATE_PARTS]
    return [_category(values, "equals", min_count)]


def _category(values: pl.Series, operator: Operator, min_count: int) -> BinnedColumn:
    """Values too rare for a rule share the last bin, whose condition has no value and is never used."""
    name, (cells, distinct) = values.name, as_codes(as_words(values, operator))
    words, sizes = distinct.to_list(), np.bincount(cells, minlength=len(distinct) + 1)[:-1]
    common = sorted(np.flatnonzero(sizes >= min_count).tolist(), key=words.__getitem__)
    bins = np.append(np.full(len(words), len(common)), -1).astype(np.int32)
    bins[common] = np.arange(len(common))
    label = name if operator == "equals" else f"{name} {operator}"
    conditions = [RuleCondition(f"{label} = {words[code]}", name, operator, words[code]) for code in common]
    return BinnedColumn(name, bins[cells], [*conditions, RuleCondition("", name, operator)])


def _number(values: pl.Series, outcomes: Sequence[np.ndarray] | None) -> BinnedColumn:
    name, numbers = values.name, values.cast(pl.Float64).to_numpy()
    finite = np.isfinite(numbers)
    ordered = np.sort(numbers[finite])
    cuts, fitted = quartile_cuts(ordered), []
    if outcomes and np.count_nonzero(np.diff(ordered)) >= FEW_VALUES:
        fitted = _fitted(numbers, finite, outcomes)
    cuts = _without_empty_bins(fitted or cuts, ordered)
    edges = [0, *np.searchsorted(ordered, cuts), len(ordered)]
    bounds, whole = [None, *cuts, None], bool((ordered == ordered.round()).all())

    def condition(first: int, stop: int) -> RuleCondition:
        held = ordered[edges[first] : edges[stop]]
        if len(held) and held[0] == held[-1]:
            return RuleCondition(f"{name} = {figure(held[0])}", name, "exactly", low=float(held[0]))
        low, high = bounds[first], bounds[stop]
        return RuleCondition(range_words(name, low, high, whole), name, "between", low=low, high=high)

    bins = len(cuts) + 1
    runs = [
        (first, stop)
        for first in range(bins if outcomes is not None else 0)
        for stop in range(first + 2, bins + (first > 0))
        if fitted
        or ((first == 0 or stop == bins) and edges[stop] - edges[first] <= _WIDEST_RANGE * edges[-1])
    ]
    codes = np.where(finite, np.searchsorted(cuts, numbers, side="right"), -1).astype(np.int8)
    conditions = [condition(*run) for run in (*((index, index + 1) for index in range(bins)), *runs)]
    return BinnedColumn(name, codes, conditions, runs, numbers, _TRIES_FOR_A_FITTED_CUT if fitted else 1)


def _fitted(numbers: np.ndarray, finite: np.ndarray, outcomes: Sequence[np.ndarray]) -> list[float]:
    cuts: set[float] = set()
    for classes in outcomes:
        rows = np.flatnonzero(finite & (classes >= 0))
        if len(rows) > _CUT_ROWS:
            rows = np.random.default_rng(0).choice(rows, _CUT_ROWS, replace=False)
        cuts.update(fitted_cuts(numbers[rows], classes[rows]))
    return sorted(cuts)


def _without_empty_bins(cuts: list[float], ordered: np.ndarray) -> list[float]:
    return [cuts[index] for index in np.unique(np.searchsorted(ordered, cuts), return_index=True)[1]]
