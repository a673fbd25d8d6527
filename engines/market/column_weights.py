"""The scale and the weight of each column of numbers or categories."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .records import RecordArrays, places_among
from .relevance import gap, relevance

MOST_COLUMNS = 300
MOST_VALUES = 40
MOST_AXES = 2000
FEW_VALUES = 12


@dataclass(frozen=True)
class ColumnWeights:
    """The columns that are used, with their scales and weights.

    numbers, flags, categories: column indexes. A flag is a number with two values.
    low, span: each number's centre and spread, then each flag's first value and the step to its second.
    weights: of the numbers, then of the flags.
    values: each category's common codes, sorted and padded with -1.
    """

    numbers: np.ndarray
    flags: np.ndarray
    categories: np.ndarray
    low: np.ndarray
    span: np.ndarray
    weights: np.ndarray
    category_weights: np.ndarray
    values: np.ndarray


def weigh_columns(
    sample: RecordArrays,
    weights: np.ndarray,
    ranges: Mapping[str, tuple[float, float]],
    emphasis: Mapping[str, float],
) -> ColumnWeights:
    layout = sample.layout
    bounds = [ranges.get(name) for name in layout.numbers]
    scales = [_scale(column, weights, own) for column, own in zip(sample.numbers.T, bounds, strict=True)]
    choices, low, span = np.array(scales).reshape(-1, 3).T
    measured = np.concatenate([np.flatnonzero(choices > 2), np.flatnonzero(choices == 2)])
    scores = np.nan_to_num(compress_extremes((sample.numbers[:, measured] - low[measured]) / span[measured]))

    values = np.array([_common_values(codes, weights) for codes in sample.codes.T]).reshape(-1, MOST_VALUES)
    cells = [
        places_among(known[known >= 0], codes) for known, codes in zip(values, sample.codes.T, strict=True)
    ]
    varied = np.flatnonzero([np.ptp(column) for column in cells])

    names = [*(layout.numbers[index] for index in measured), *(layout.categories[index] for index in varied)]
    given = np.array([emphasis.get(name, 1.0) for name in names])
    ordered = np.sort(scores, axis=0)
    gaps = np.concatenate([gap(ordered) * (choices[measured] > 2), np.zeros(len(varied))])
    table = np.column_stack([_quartiles(scores, ordered), *(cells[index] for index in varied)])
    stepped = np.concatenate([choices[measured] <= FEW_VALUES, np.ones(len(varied), dtype=bool)])
    stepped &= np.array([name not in emphasis for name in names], dtype=bool)  # Asked for, so never dropped.
    importance, wanted = np.zeros(len(names)), given > 0
    importance[wanted] = given[wanted] * relevance(table[:, wanted], gaps[wanted], stepped[wanted], weights)
    ranked = np.argsort(-importance, kind="stable")
    importance[ranked[MOST_COLUMNS:]] = 0
    importance[ranked[np.cumsum(table.max(axis=0, initial=0)[ranked] + 1) > MOST_AXES]] = 0

    of_numbers, of_categories = np.split(importance, [len(measured)])
    measured, varied = measured[of_numbers > 0], varied[of_categories > 0]
    return ColumnWeights(
        numbers=measured[choices[measured] > 2],
        flags=measured[choices[measured] == 2],
        categories=varied,
        low=low[measured],
        span=span[measured],
        weights=of_numbers[of_numbers > 0],
        category_weights=of_categories[of_categories > 0],
        values=values[varied].astype(np.int64),
    )


def compress_extremes(scores: np.ndarray) -> np.ndarray:
    """Standard scores beyond 3 grow only as a logarithm, so that extremes do not dominate distances."""
    far = np.abs(scores) > 3
    if far.any():
        beyond = scores[far]
        scores[far] = np.copysign(3 + np.minimum(np.log(np.abs(beyond) - 2), 8), beyond)
    return scores


def _scale(
    column: np.ndarray, weights: np.ndarray, bounds: tuple[float, float] | None
) -> tuple[int, float, float]:
    """How many values a column of numbers has, its centre and its spread. The outer 1% of weight sets
    neither."""
    order = np.argsort(column)[: np.count_nonzero(~np.isnan(column))]
    column, weights = column[order], weights[order]
    distinct = int(np.count_nonzero(column[1:] != column[:-1])) + 1 if len(column) else 0
    if distinct < 3:
        return (distinct, column[0], column[-1] - column[0]) if distinct else (0, 0.0, 0.0)
    below = np.cumsum(weights)
    trimmed = below[-1] * (0.01 + (len(column) > 20) / len(column))
    inner = column[np.searchsorted(below, [trimmed, below[-1] - trimmed]).clip(0, len(column) - 1)]
    tried = (np.clip(inner, *bounds) if bounds else inner, inner, column[[0, -1]])
    low, high = next(ends for ends in tried if ends[0] < ends[1])
    unit = max(abs(low), abs(high))
    held, shares = np.clip(column, low, high) / unit, weights / below[-1]
    centre = held @ shares
    return distinct, centre * unit, np.sqrt((held - centre) ** 2 @ shares) * unit


def _common_values(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The heaviest values that recur. Where each record has a value of its own, the column is only a name."""
    values, places, counts = np.unique(codes, return_inverse=True, return_counts=True)
    mass = np.bincount(places, weights)
    recurring = np.flatnonzero((counts > 1) | (mass > 1.5 * np.median(weights)) | (len(values) <= 12))
    common = np.sort(values[recurring[np.argsort(-mass[recurring], kind="stable")[:MOST_VALUES]]])
    return np.pad(common, (0, MOST_VALUES - len(common)), constant_values=-1)


def _quartiles(scores: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """From 0 to 3. A column whose top value is that of most records is cut just below it."""
    cuts = ordered[[(len(scores) - 1) * quarter // 4 for quarter in (1, 2, 3)]]
    cuts[0] = np.where(cuts[0] == ordered[-1], np.nextafter(cuts[0], -np.inf), cuts[0])
    return (scores[None] > cuts[:, None]).sum(axis=0)
