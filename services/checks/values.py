"""Whether the cells that have arrived in one column are like the accepted ones.

A break must be both large and beyond chance. The thresholds are chosen, not fitted: each trades breaks
that pass as drift against ordinary weeks that are held. `benchmarks/checks.py` measures both.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.phrases import figure, listed, plural
from ...sources.tables.records import Column
from .findings import Finding

_FEWEST, _ENOUGH = 5, 30
"""A batch of 2% of the table is checked; it needs at least and at most so many rows."""
_CLEAR_FACTOR = 5
_FACTOR_APART = 2
"""Enough when the new numbers lie outside the old ones, as pounds do beside kilograms."""
_FACTOR_OF_SAME_RECORDS = 1.5
"""Enough when the same records' numbers have all been multiplied by it, as from miles to kilometres."""
_MOST_CODES = 12
_DRIFT = 0.3
"""The share of a column's distribution that must have moved for a warning."""


class Cells(NamedTuple):
    """One column. accepted: in order of arrival. departed: the accepted rows that have gone or changed.

    whole: all of the new version. pairs: gives `before` and `now` for the records that are in both.
    """

    accepted: pl.Series
    arrived: pl.Series
    departed: pl.Series
    whole: pl.Series
    pairs: Callable[[], pl.DataFrame]

    @property
    def baselines(self) -> list[pl.Series]:
        """What a break must differ from. Edited records are no fair sample, so their former selves too."""
        were_edited = len(self.arrived) / 2 <= len(self.departed) < len(self.accepted) / 2
        return [self.accepted, self.departed] if were_edited else [self.accepted]


def check_values(column: Column, cells: Cells, alpha: float) -> Finding | None:
    """The first break, else drift. alpha: the chance of a false alarm that this column is allowed."""
    if not cells.whole.count():
        filled = f"{cells.accepted.count() / len(cells.accepted):.0%}"
        detail = f"The column {column.name} is empty. It had a value in {filled} of the records."
        return Finding(column.name, "emptied", "held", detail)
    if len(cells.arrived) < min(max(_FEWEST, len(cells.accepted) // 50), _ENOUGH):
        return None
    if column.type == "items":
        items = (each.explode() for each in cells[:4])
        cells = Cells(*items, pairs=pl.DataFrame)
    checks = [_emptied]
    if column.role not in ("id", "group"):
        checks += {"number": [_rescaled, _recoded], "date": [], "text": []}.get(column.type, [_recoded])
    breaks = filter(None, (check(column, cells, alpha) for check in checks))
    return next(breaks, None) or _drift(column, cells, alpha / 100)


def _chance(hits: int, arrived: int, earlier_hits: int, accepted: int) -> float:
    """That of at least so many hits among the arrivals, if all rows were alike: Fisher's exact test."""
    total, marked = arrived + accepted, hits + earlier_hits
    ways = [
        _log_choose(marked, count) + _log_choose(total - marked, arrived - count)
        for count in range(hits, min(arrived, marked, hits + 200) + 1)
    ]
    is_excess = hits * total > marked * arrived
    return math.exp(np.logaddexp.reduce(ways) - _log_choose(total, arrived)) if is_excess else 1.0


def _log_choose(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


def _excess(arrived: pl.Series | np.ndarray, accepted: pl.Series | np.ndarray) -> float:
    return _chance(int(arrived.sum()), len(arrived), int(accepted.sum()), len(accepted))


def _emptied(column: Column, cells: Cells, alpha: float) -> Finding | None:
    """Zeros stand in for empty cells where there were hardly any."""
    with_zeros = column.type == "number" and (cells.arrived == 0).any()
    with_zeros = with_zeros and (cells.accepted == 0).sum() < 0.1 * len(cells.accepted)

    def blank(values: pl.Series) -> pl.Series:
        return values.fill_null(0) == 0 if with_zeros else values.is_null()

    before, now, what = blank(cells.accepted), blank(cells.arrived), "empty or 0" if with_zeros else "empty"
    if now.sum() < 0.98 * len(now) or any(_excess(now, blank(each)) > alpha for each in cells.baselines):
        return None
    usual = before.sum() / len(before)
    latest = len(before) - 1 - (~before).arg_true()[-1]
    # An outcome or a delivery date is filled in later, so the newest records lack it.
    is_partial = not blank(cells.whole).all()
    if is_partial and usual**latest < 0.001:
        return None
    detail = (
        f"The column {column.name} is {what} in {int(now.sum()):,} of {plural(len(now), 'new record')}. "
        f"It had a value in {1 - usual:.0%} of the earlier ones."
    )
    return Finding(
        column.name, "emptied", "warning" if is_partial and column.role == "target" else "held", detail
    )


def _rescaled(column: Column, cells: Cells, alpha: float) -> Finding | None:
    before, now = _sizes(cells.accepted), _sizes(cells.arrived)
    if not (len(before) and len(now)):
        return None
    factor = float(np.median(now) / np.median(before))
    size = max(factor, 1 / factor)
    if size < _FACTOR_OF_SAME_RECORDS * 0.8:
        return None
    if not all(_stands_apart(_sizes(each), now, alpha) for each in cells.baselines):
        is_widespread = len(cells.departed) >= len(cells.accepted) / 10
        if not (is_widespread and (factor := _common_factor(cells.pairs()))):
            return None
        size = max(factor, 1 / factor)
    detail = (
        f"The column {column.name} has changed scale: its new numbers are about {_rounded(size, 2)} times "
        f"{'larger' if factor > 1 else 'smaller'}, typically {_rounded(np.median(now), 3)} "
        f"against {_rounded(np.median(before), 3)}."
    )
    return Finding(column.name, "rescaled", "held", detail)


def _sizes(cells: pl.Series) -> np.ndarray:
    """Zero is the same in every unit."""
    sizes = np.abs(cells.drop_nulls().cast(pl.Float64).to_numpy())
    return sizes[sizes > 0]


def _rounded(number: float, digits: int) -> str:
    return figure(float(f"{number:.{digits}g}"))


def _stands_apart(before: np.ndarray, now: np.ndarray, alpha: float) -> bool:
    """Whether the new numbers reach where the old ones did not. A counter does that every week."""
    if not len(before):
        return False
    if (factor := float(np.median(now) / np.median(before))) < 1:
        before, now, factor = 1 / before, 1 / now, 1 / factor
    counts_on = len(before) > 5 and np.mean(np.diff(before) >= 0) > 0.95 and before[-1] > before[0]
    if factor < _FACTOR_APART or (counts_on and np.median(now) < _CLEAR_FACTOR * before.max()):
        return False
    edge = np.quantile(before, 0.99, method="lower")
    beyond = now > edge
    if beyond.mean() < (0.2 if factor >= _CLEAR_FACTOR else 0.9):
        return False
    middle = np.quantile(before, 0.75)
    return min(_excess(beyond, before > edge), _excess(now > middle, before > middle)) < alpha


def _common_factor(pairs: pl.DataFrame) -> float | None:
    before, now = pairs.cast(pl.Float64).filter(pl.col("before") != 0).select("before", "now")
    if len(before) < 2 * _FEWEST or before.n_unique() < 3:
        return None
    ratios = (now / before).to_numpy()
    factor = float(np.median(ratios))
    is_common = factor > 0 and np.mean(np.abs(ratios / factor - 1) < 0.05) > 0.8
    return factor if is_common and max(factor, 1 / factor) > _FACTOR_OF_SAME_RECORDS else None


def _recoded(column: Column, cells: Cells, alpha: float) -> Finding | None:
    """Values that were never seen have taken the place of usual ones. A new value beside them is drift."""
    before = cells.accepted.drop_nulls()
    for batch in (cells.arrived, cells.whole) if len(cells.departed) else (cells.arrived,):
        now = batch.drop_nulls()
        if not (len(before) and len(now)) or (column.type == "number" and not _are_codes(before, now)):
            return None
        unseen, absent = ~now.is_in(before.implode()), ~before.is_in(now.implode())
        if not absent.any() or _chance(int(unseen.sum()), len(now), _novelties(before), len(before)) > alpha:
            return None
        earlier = cells.baselines if batch is cells.arrived else [before]
        if all(_take_their_place(each.drop_nulls(), now) for each in earlier) or _were_rewritten(cells):
            detail = (
                f"The column {column.name} is recoded: {int(unseen.sum()):,} of {plural(len(now), 'cell')} "
                f"have values never seen before, and none has those of {absent.sum() / len(before):.0%} of "
                "the earlier cells."
            )
            new, lost = _commonest(now.filter(unseen)), _commonest(before.filter(absent))
            return Finding(column.name, "recoded", "held", detail, f"It has {new} in place of {lost}.")
    return None


def _novelties(values: pl.Series) -> int:
    """How many of so many cells are new in the ordinary way: by Good and Turing, or as they were lately."""
    start = len(values) * 4 // 5
    lately = (~values[start:].is_in(values[:start].implode())).sum() * len(values) / (len(values) - start)
    return int(max(values.is_unique().sum(), 0 if _comes_in_runs(values) else lately))


def _take_their_place(before: pl.Series, now: pl.Series) -> bool:
    """One value for a whole batch, such as a new depot's name, can only be a new code for a dominant one."""
    if before.is_empty() or _comes_in_runs(before) or _novelties(before) > len(before) / 2:
        return False
    unseen, absent = ~now.is_in(before.implode()), ~before.is_in(now.implode())
    is_dominated = before.unique_counts().sort()[-1] >= 0.7 * len(before)
    new, lost = unseen.sum() / len(now), absent.sum() / len(before)
    if new >= 0.95:
        return now.n_unique() > 1 or is_dominated or len(now) < 2 * _FEWEST
    # A new code stands for one old one. One new product in a week without many usual ones is no recoding.
    codes = now.filter(unseen).n_unique()
    replaced = before.filter(absent).unique_counts().top_k(codes).sum()
    is_swap = new >= 0.05 and lost / 2 < new < 2 * lost and codes <= _MOST_CODES / 4
    is_swap = is_swap and replaced >= 0.8 * int(absent.sum())
    return is_swap and _chance(int(absent.sum()), len(before), 0, len(now)) < 0.01


def _are_codes(*numbers: pl.Series) -> bool:
    return all(each.n_unique() <= _MOST_CODES and (each == each.round()).all() for each in numbers)


def _comes_in_runs(values: pl.Series) -> bool:
    """As months and batches do, which have new values all the time."""
    return values.rle_id()[-1] < min(2 * values.n_unique(), len(values) / 10)


def _were_rewritten(cells: Cells) -> bool:
    """Whether records that were there before have swapped a value, which none has kept, for a new one."""
    if len(cells.departed) < _FEWEST or (pairs := cells.pairs()).is_empty():
        return False
    rewritten = pairs.filter(~pl.col("now").is_in(cells.accepted.implode()))
    kept = pairs.filter(
        pl.col("now").is_in(rewritten["before"].implode()) & (pl.col("now") == pl.col("before"))
    )
    return rewritten.height >= max(_FEWEST, pairs.height / 20) and kept.is_empty()


def _commonest(values: pl.Series) -> str:
    counted = values.alias("value").value_counts().sort("count", "value", descending=[True, False])
    return listed(
        [repr(value[:40]) if isinstance(value, str) else str(value) for value in counted["value"]], 3
    )


def _drift(column: Column, cells: Cells, alpha: float) -> Finding | None:
    """The set of values whose share has moved most, if it has moved far."""
    before, now, examples = cells.accepted, cells.arrived, None
    if len(cells.departed) >= len(now) / 2:
        before = cells.departed
    groups = [("are empty", before.is_null(), now.is_null())] if column.role != "target" else []
    before, now = before.drop_nulls(), now.drop_nulls()
    if len(before) and len(now) and column.role in ("feature", "target") and not _comes_in_runs(before):
        if column.type == "number" and not before.is_sorted():
            cut = _widest_gap(before.to_numpy(), now.to_numpy())
            groups += [(f"are over {figure(cut)}", before > cut, now > cut)]
            groups += [(f"are at most {figure(cut)}", before <= cut, now <= cut)]
        elif column.type in ("category", "flag") and before.n_unique() <= 50:
            shares = dict(before.value_counts(normalize=True, name="share").iter_rows())
            risen = [
                v
                for v, share in now.value_counts(normalize=True, name="share").iter_rows()
                if share > shares.get(v, 0) + 0.1
            ]
            groups += [("have certain values", before.is_in(risen), now.is_in(risen))]
            examples = f"They are {_commonest(now.filter(now.is_in(risen)))}."
    for what, earlier, later in groups:
        was, share = int(earlier.sum()) / len(earlier), int(later.sum()) / len(later)
        if share - was >= _DRIFT and _excess(later, earlier) < alpha:
            detail = (
                f"The column {column.name} has drifted: {share:.0%} of its new cells {what}, "
                f"against {was:.0%} before."
            )
            return Finding(column.name, "drift", "warning", detail, None if what == "are empty" else examples)
    return None


def _widest_gap(before: np.ndarray, now: np.ndarray) -> float:
    """Where the two distributions differ most, as in the Kolmogorov-Smirnov test."""
    points = np.concatenate([before, now])
    shares = [np.searchsorted(np.sort(each), points, "right") / len(each) for each in (before, now)]
    return float(points[np.abs(shares[0] - shares[1]).argmax()])
