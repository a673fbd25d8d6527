"""Finding the rows of a table that are not separate evidence: those of one entity, or of one period.

An entity, such as an order or a patient, is known by its data and not by its column's name.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import fdtrc, stdtr

from .frames import unnamed

_MOST_ROWS, _MOST_OTHERS = 50_000, 40
_LEAST_CODES, _LEAST_VALUES, _MANY_VALUES = 10, 15, 50
_FEW_ROWS = 20
"""A value with no more rows than this, on average, is too rare to be a category."""
_LITTLE, _SOME, _MOST, _ALL = 0.1, 0.25, 0.5, 0.95
"""Shares of a column's variance that lie between the groups."""
_SURE, _LIKELY = 1e-5, 0.05
_PERIODS = (32, 16, 8)
"""Time is cut into so many blocks of like size, for nothing says how long a spell lasts."""
_WITH_TIME = 0.9


@dataclass(frozen=True)
class Dependence:
    """entity, time: the columns, if any. identifiers, calendar: columns that may not be conditions, as they
    name entities or tell the time. alike: whether an entity's rows are so alike that they count as one.
    """

    entity: pl.Series | None = None
    time: pl.Series | None = None
    identifiers: list[str] = field(default_factory=list)
    calendar: list[str] = field(default_factory=list)
    alike: bool = True


class Likeness(NamedTuple):
    """How alike a column's values are among the rows of one group.

    share: the intraclass correlation. p_value: of its being 0. unordered: whether groups that are numbered
    next to each other differ as much as any, which the values of a measurement do not.
    """

    share: float
    p_value: float
    unordered: bool


def group_numbers(groups: pl.Series) -> np.ndarray:
    """Groups numbered from 0, in order. A row without one is a group of its own."""
    numbers = unnamed(groups).rank("dense").cast(pl.Int64).fill_null(0).to_numpy(writable=True) - 1
    alone = numbers < 0
    numbers[alone] = numbers.max(initial=-1) + 1 + np.arange(alone.sum())
    return numbers


def likeness(groups: np.ndarray, values: np.ndarray) -> Likeness:
    """A one-way analysis of variance. `groups` are numbered from 0 without a gap; `values` lie in 0 to 1."""
    sizes = np.bincount(groups)
    count, spare = len(sizes), len(groups) - len(sizes)
    if count < 2 or spare < 1 or not np.ptp(values):
        return Likeness(0.0, 1.0, False)
    means = np.bincount(groups, values) / sizes
    within = ((values - means[groups]) ** 2).sum() / spare
    between = sizes @ (means - values.mean()) ** 2 / (count - 1)
    variance = max(0.0, between - within) * (count - 1) / (len(groups) - sizes @ sizes / len(groups))
    weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
    steps = weights * np.diff(means) ** 2
    # As if a few more rows disagreed with their group: in a rare class, none may do so by chance.
    noise = within + 1 / spare
    unordered = (
        (steps.mean() - within) / (2 * weights.mean()) >= 0.3 * variance
        and steps.sum() ** 2 > 3.5 * (steps @ steps)
        and fdtrc(2 * count / 3, spare, steps.mean() / noise) < _SURE
    )
    p_value = float(fdtrc(count - 1, spare, between / noise))
    return Likeness(float(variance / (variance + within)), p_value, bool(unordered))


def _ranks(column: pl.Series) -> np.ndarray:
    ranks = unnamed(column).rank("dense").fill_null(0).to_numpy().astype(float)
    return (ranks - ranks.min()) / (np.ptp(ranks) or 1)


class _Entity(NamedTuple):
    column: pl.Series
    share: float
    shares_outcome: bool
    is_identifier: bool
    has_few_rows: bool


class EntitySearch:
    """columns: those that are analysed. keys: those that are not, as they are identifiers or ignored.
    periods: columns that name a period but give no order in time. kept: columns that are no entity.
    """

    def __init__(
        self,
        columns: pl.DataFrame,
        keys: pl.DataFrame,
        outcome: pl.Series | None,
        periods: Collection[str] = (),
        kept: Collection[str] = (),
    ) -> None:
        self.columns, self.keys, self.outcome, self.periods = columns, keys, outcome, periods
        self.candidates = [
            column
            for column in (*keys.get_columns(), *columns.get_columns())
            if column.name not in kept and (column.dtype == pl.String or column.dtype.is_numeric())
        ]

    def find(self, rows: int, known: pl.Series | None) -> Dependence:
        """Beginning from a `known` entity. Orders may belong to customers, so after each find the search goes
        on among one row of each, and the coarsest entity is the one that counts.
        """
        sample = (
            np.arange(rows) if self.outcome is None else np.flatnonzero(unnamed(self.outcome).is_not_null())
        )
        entity, identifiers, alike, left = known, [], True, list(self.candidates)
        while True:
            if entity is not None and alike:
                sample = sample[np.unique(group_numbers(entity[sample]), return_index=True)[1]]
            if len(sample) > _MOST_ROWS:
                sample = np.sort(np.random.default_rng(0).choice(sample, _MOST_ROWS, replace=False))
            found = [each for column in left if alike and (each := self._as_entity(column, sample))]
            found = [each for each in found if entity is None or each.shares_outcome]
            if not found:
                return Dependence(entity, identifiers=identifiers, alike=alike)
            best = max(found, key=lambda each: (each.is_identifier, round(each.share, 1)))
            left = [column for column in left if column is not best.column]
            identifiers += [best.column.name] * best.is_identifier
            if entity is None or best.share >= _SOME or _holds(best.column, entity):
                entity, alike = best.column, best.has_few_rows or best.share >= _MOST

    def _as_entity(self, whole: pl.Series, rows: np.ndarray) -> _Entity | None:
        filled = unnamed(whole).gather(rows).is_not_null().to_numpy()
        column, rows = unnamed(whole).gather(rows[filled]), rows[filled]
        count, is_period = column.n_unique(), whole.name in self.periods
        if count < (4 if is_period else _LEAST_CODES) or count > 0.97 * len(rows) or filled.mean() < 0.5:
            return None
        groups = group_numbers(column)
        if np.bincount(groups).max() > len(rows) / 4 and not is_period:
            return None
        outcome = Likeness(0, 1, False)
        if self.outcome is not None:
            outcome = likeness(groups, _ranks(unnamed(self.outcome).gather(rows)))
        is_word, is_code = column.dtype == pl.String, _are_codes(column.unique())
        shares_outcome, has_few_rows = outcome.p_value < _LIKELY, len(rows) <= _FEW_ROWS * count
        are_many = count > _MANY_VALUES and has_few_rows

        def has_attribute() -> bool:
            return self._has_attribute(whole, rows, groups)

        if is_period:
            found = shares_outcome
        elif is_word and are_many:
            found = shares_outcome or column.rle_id()[-1] < 1.1 * count or has_attribute()
        elif is_word:
            least = _LITTLE if is_code and count >= 2 * _LEAST_CODES else _MOST
            may_be = is_code or (count >= _LEAST_VALUES and whole.name not in self.keys.columns)
            found = may_be and outcome.p_value < _SURE and outcome.share >= least
        elif is_code:
            found = outcome.unordered and outcome.share >= _LITTLE
            found = found or ((are_many or outcome.share >= _MOST) and has_attribute())
        else:  # A measurement that gives away an entity which has no column, such as a patient's height.
            found = outcome.unordered and (
                outcome.share >= _ALL or (outcome.share >= _MOST and has_attribute())
            )
            found = found and count <= len(rows) / 2
        return (
            _Entity(whole, outcome.share, shares_outcome, is_word or is_code, has_few_rows) if found else None
        )

    def _has_attribute(self, column: pl.Series, rows: np.ndarray, groups: np.ndarray) -> bool:
        """Whether another column is constant in each group, as a patient's sex is.

        In a wide table, only the first columns are compared.
        """
        if all(column is not each for each in self.candidates[:_MOST_OTHERS]):
            return False
        others = [other for other in self.columns.get_columns() if other.name != column.name]
        found = (likeness(groups, _ranks(unnamed(other).gather(rows))) for other in others[:_MOST_OTHERS])
        return any(each.share >= _ALL and each.unordered for each in found)


def _holds(coarse: pl.Series, fine: pl.Series) -> bool:
    """Whether the groups of one column lie whole within those of another."""
    pairs = pl.DataFrame({"coarse": coarse, "fine": fine}).drop_nulls().unique()
    return pairs["fine"].n_unique() > 0.95 * pairs.height


def _are_codes(values: pl.Series) -> bool:
    """Words with digits in them, or whole numbers that are dealt out in turn or are long and equally so."""
    if values.dtype == pl.String:
        return values.str.contains(r"\d").sum() > 0.9 * len(values)
    if not values.dtype.is_integer() or (numbers := values.to_numpy()).min() < 0:
        return False
    lengths = values.cast(pl.String).str.len_bytes().to_numpy()
    return bool(
        np.ptp(numbers) < 2 * len(numbers) or (lengths.min() >= 4 and np.mean(lengths == lengths.max()) > 0.8)
    )


def calendar_columns(columns: pl.DataFrame, time: pl.Series) -> list[str]:
    """The numbers and dates that rise or fall with the time, as a running number does."""
    rows = np.flatnonzero(unnamed(time).is_not_null())
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    moments = unnamed(time).gather(rows)
    found = []
    for column in columns.get_columns():
        if column.dtype.is_numeric() or column.dtype.is_temporal():
            pairs = pl.DataFrame({"time": moments, "value": unnamed(column).gather(rows)}).drop_nulls()
            if abs(pairs.select(pl.corr(pl.nth(0).rank(), pl.nth(1).rank())).item() or 0) >= _WITH_TIME:
                found.append(column.name)
    return found


def time_blocks(time: pl.Series, count: int) -> np.ndarray:
    """Each row's stretch of time, of about `count` that are of like size. Rows without a time come last."""
    ranks = unnamed(time).rank("min").fill_null(len(time) + 1).to_numpy().astype(np.int64) - 1
    return np.unique(ranks * count // len(time), return_inverse=True)[1]


def spells(time: pl.Series | None, outcome: pl.Series | None) -> list[np.ndarray]:
    """The rows' blocks of time, at several lengths; none unless the outcome goes by spells."""
    if time is None or outcome is None or not len(known := np.flatnonzero(unnamed(outcome).is_not_null())):
        return []
    blocks, values = [time_blocks(time, count) for count in _PERIODS], _ranks(unnamed(outcome).gather(known))
    numbered = (np.unique(each[known], return_inverse=True)[1] for each in blocks)
    return blocks if any(likeness(each, values).p_value < _LIKELY for each in numbered) else []


def clustered_p_value(z: np.ndarray, design_effect: np.ndarray, blocks: int) -> np.ndarray:
    """The one-sided p-value of `z`, whose variance is `design_effect` times too small, as the blocks show.

    Only the excess is an estimate, so the degrees of freedom are Satterthwaite's.
    """
    effect = np.maximum(design_effect, 1 + 1e-6)
    return stdtr(max(blocks - 1, 1) * (effect / (effect - 1)) ** 2, -z / np.sqrt(effect))
