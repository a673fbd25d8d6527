"""The space in which records are near or far: scaled numbers, then categories, then terms."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .records import Layout, Records, scramble
from .relevance import gap, relevance

GRID = 256
"""Coordinates are multiples of 1/GRID. Distances are then exact, so ties fall the same way in any batch."""
MOST_COLUMNS = 300
MOST_VALUES = 40
CATEGORY_SCALE = 0.8
TERM_AXES = 384
SHARED_AXES = 128
"""Rare and unseen terms share these by their hash, so that a new kind of record still looks like itself."""
DONORS = 256


@dataclass(frozen=True)
class Space:
    """numbers, flags, categories: which columns of the records are used; a flag is a number with two values.
    low, span: each number's centre and spread, then each flag's first value and the step to its second.
    values: each category's known codes, sorted and padded with -1; all others share one axis.
    scale: the length of each axis. emphasis: the weight of each axis in a cluster's value.
    term_ids, term_rarity, term_axes: each column's known terms, one column after another from `term_starts`.
    donors: complete records, from the nearest of which a record borrows the numbers that it lacks.
    """

    numbers: np.ndarray
    flags: np.ndarray
    categories: np.ndarray
    low: np.ndarray
    span: np.ndarray
    values: np.ndarray
    scale: np.ndarray
    emphasis: np.ndarray
    term_starts: np.ndarray
    term_ids: np.ndarray
    term_rarity: np.ndarray
    term_axes: np.ndarray
    term_widths: np.ndarray
    donors: np.ndarray

    @property
    def first_term_axis(self) -> int:
        return len(self.scale) - int(self.term_widths.sum())

    def unused(self, layout: Layout) -> list[str]:
        used = {*(layout.numbers[index] for index in (*self.numbers, *self.flags))}
        used |= {layout.categories[index] for index in self.categories}
        return [name for name in (*layout.numbers, *layout.categories) if name not in used]

    def locate(self, records: Records) -> np.ndarray:
        points = np.zeros((len(records), len(self.scale)), dtype=np.float32)
        numbers, flags = len(self.numbers), len(self.flags)
        measured = (records.numbers[:, np.concatenate([self.numbers, self.flags])] - self.low) / self.span
        points[:, :numbers] = tame(measured[:, :numbers])
        if flags:
            points[:, numbers : numbers + flags] = raised = np.clip(measured[:, numbers:], 0, 1)
            points[:, numbers + flags : numbers + 2 * flags] = 1 - raised
        axis = numbers + 2 * flags
        for column, values in zip(self.categories, self.values, strict=True):
            values = values[values >= 0]
            points[np.arange(len(points)), axis + _places(values, records.codes[:, column])] = 1
            axis += len(values) + 1
        for index, (block, width) in enumerate(zip(records.terms, self.term_widths, strict=True)):
            points[:, axis : axis + width] = self._directions(index, block)
            axis += width
        points *= self.scale * np.float32(GRID)
        np.rint(points, out=points)
        points /= GRID
        return self._filled(points) if np.isnan(measured).any() else points

    def _directions(self, index: int, block: Any) -> np.ndarray:
        """Each record's terms, weighted by rarity, as a vector of length 1."""
        known = slice(self.term_starts[index], self.term_starts[index + 1])
        rarity, width, count = self.term_rarity[known], self.term_widths[index], block.shape[0]
        places = _places(self.term_ids[known], block.indices)
        axes = np.append(self.term_axes[known], -1)[places]
        mixed = scramble(block.indices.astype(np.uint64)).astype(np.int64)
        weights = block.data * np.append(rarity, 0.5 * rarity.max(initial=1))[places]
        weights = np.where((axes < 0) & (mixed < 0), -weights, weights)
        axes = np.where(axes < 0, width - 1 - mixed % SHARED_AXES, axes)
        cells = np.repeat(np.arange(count) * width, np.diff(block.indptr)) + axes
        vectors = np.bincount(cells, weights, count * width).reshape(count, width)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

    def _filled(self, points: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(np.isnan(points).any(axis=1))
        missing = np.isnan(points[rows])
        known = np.where(missing, np.float32(0), points[rows])
        distances = (~missing).astype(np.float32) @ (self.donors**2).T - 2 * known @ self.donors.T
        points[rows] = np.where(missing, self.donors[distances.argmin(axis=1)], known)
        return points


def tame(scores: np.ndarray) -> np.ndarray:
    """Standard scores that grow only as a logarithm beyond 3: extreme values stand out, but rule nothing."""
    far = np.abs(scores) > 3
    scores[far] = np.sign(scores[far]) * (3 + np.minimum(np.log(np.abs(scores[far]) - 2), 8))
    return scores


def fit_space(
    sample: Records,
    weights: np.ndarray,
    ranges: Mapping[str, tuple[float, float]],
    emphasis: Mapping[str, float],
) -> Space:
    """`ranges` bound the values that may set a column's scale, and `emphasis` multiplies a column's weight."""
    layout = sample.layout
    scales = [
        _scale(column, weights, ranges.get(name))
        for name, column in zip(layout.numbers, sample.numbers.T, strict=True)
    ]
    choices, low, span = np.array(scales).reshape(-1, 3).T
    measured = np.flatnonzero(choices > 1)
    values = [_common_values(codes, weights) for codes in sample.codes.T]
    cells = [_places(known, codes) for known, codes in zip(values, sample.codes.T, strict=True)]
    varied = np.array([index for index, column in enumerate(cells) if np.ptp(column)], dtype=np.int64)

    scores = np.nan_to_num(tame((sample.numbers[:, measured] - low[measured]) / span[measured]))
    names = [*(layout.numbers[index] for index in measured), *(layout.categories[index] for index in varied)]
    told = _relevance(scores, choices[measured] > 2, [cells[index] for index in varied], weights)
    told *= [emphasis.get(name, 1.0) for name in names]
    told[np.argsort(-told, kind="stable")[MOST_COLUMNS:]] = 0
    of_numbers, of_categories = np.zeros(len(layout.numbers)), np.zeros(len(layout.categories))
    of_numbers[measured], of_categories[varied] = told[: len(measured)], told[len(measured) :]

    numbers = np.flatnonzero((of_numbers > 0) & (choices > 2))
    flags = np.flatnonzero((of_numbers > 0) & (choices == 2))
    categories = np.flatnonzero(of_categories > 0)
    padded = np.full((len(categories), MOST_VALUES), -1, dtype=np.int64)
    for row, index in zip(padded, categories, strict=True):
        row[: len(values[index])] = values[index]
    vocabularies = [_vocabulary(block, weights) for block in sample.terms]
    widths = np.array([(axes >= 0).sum() + SHARED_AXES for *_, axes in vocabularies], dtype=np.int64)
    of_terms = np.array([emphasis.get(name, 1.0) for name in layout.terms])
    of_terms = of_terms / max(of_terms.sum(), 1e-12) * max(1.0, told.sum() / 3)
    by_category = np.repeat(of_categories[categories], (padded >= 0).sum(axis=1) + 1)
    discrete = np.concatenate([of_numbers[flags], of_numbers[flags], by_category])
    root = np.sqrt(np.concatenate([of_numbers[numbers], discrete, np.repeat(of_terms, widths)]))
    scale = root.astype(np.float32)
    scale[len(numbers) : len(numbers) + len(discrete)] *= CATEGORY_SCALE
    ids, rarity, axes = (
        np.concatenate([np.zeros(0, dtype), *(words[part] for words in vocabularies)])
        for part, dtype in enumerate((np.int64, np.float64, np.int64))
    )
    space = Space(
        numbers=numbers,
        flags=flags,
        categories=categories,
        low=low[np.concatenate([numbers, flags])],
        span=span[np.concatenate([numbers, flags])],
        values=padded,
        scale=np.maximum(np.rint(scale * GRID), 1) / np.float32(GRID),
        emphasis=root,
        term_starts=np.cumsum([0, *(len(words[0]) for words in vocabularies)]),
        term_ids=ids,
        term_rarity=rarity,
        term_axes=axes,
        term_widths=widths,
        donors=np.zeros((1, len(scale)), dtype=np.float32),
    )
    lacking = np.isnan(sample.numbers[:, np.concatenate([numbers, flags])]).sum(axis=1)
    fullest = np.argsort(lacking, kind="stable")[: np.clip((lacking == 0).sum(), 32, DONORS)]
    return replace(space, donors=space.locate(sample[fullest]))


def _places(known: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Where each code stands among the sorted `known`; one past the end if it is not there."""
    places = np.searchsorted(known, codes)
    return np.where(np.append(known, -1)[places] == codes, places, len(known))


def _scale(
    column: np.ndarray, weights: np.ndarray, bounds: tuple[float, float] | None
) -> tuple[int, float, float]:
    """How many values a column of numbers has, its centre and its spread."""
    present = ~np.isnan(column)
    column, weights = column[present], weights[present]
    distinct = np.unique(column)
    if len(distinct) < 3:
        return len(distinct), distinct.min(initial=np.inf), np.ptp(distinct) if len(distinct) else 0.0
    trimmed = len(column) // 100 + (len(column) > 20)
    inner = np.sort(column)[[trimmed, -1 - trimmed]]
    for low, high in (np.clip(inner, *(bounds or inner)), inner, distinct[[0, -1]]):
        if low < high:
            break
    unit = max(abs(low), abs(high))
    held = np.clip(column, low, high) / unit
    centre = np.average(held, weights=weights)
    return len(distinct), centre * unit, np.sqrt(np.average((held - centre) ** 2, weights=weights)) * unit


def _common_values(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The heaviest values that recur. Where most records have a value of their own, the column is a name."""
    values, places, counts = np.unique(codes, return_inverse=True, return_counts=True)
    mass = np.bincount(places, weights)
    recurring = np.flatnonzero((counts > 1) | (mass > 1.5 * weights.min()) | (len(values) <= 12))
    return np.sort(values[recurring[np.argsort(-mass[recurring], kind="stable")[:MOST_VALUES]]])


def _relevance(
    scores: np.ndarray, smooth: np.ndarray, categories: list[np.ndarray], weights: np.ndarray
) -> np.ndarray:
    ordered = np.sort(scores, axis=0)
    cuts = ordered[[(len(scores) - 1) * quarter // 4 for quarter in (1, 2, 3)]]
    cuts[0] = np.where(cuts[0] == ordered[-1], np.nextafter(cuts[0], -np.inf), cuts[0])
    quartiles = (scores[None] > cuts[:, None]).sum(axis=0)
    gaps = np.concatenate([gap(ordered) * smooth, np.zeros(len(categories))])
    return relevance(np.column_stack([quartiles, *categories]), gaps, weights)


def _vocabulary(block: Any, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The terms that recur, their rarity, and the axis of each; -1 for those that share."""
    ids, places, counts = np.unique(block.indices, return_inverse=True, return_counts=True)
    each = np.repeat(weights, np.diff(block.indptr))
    holders = np.bincount(places, each, len(ids))
    rarity = np.log((weights.sum() + 1) / holders.clip(weights.min())) + 0.05
    mass = np.bincount(places, each * block.data**2, len(ids)) * rarity**2 * (1 - weights.min() / holders)
    kept = np.flatnonzero((counts > 1) | (holders > 1.5 * weights.min()))
    axes = np.full(len(kept), -1)
    own = np.argsort(-mass[kept], kind="stable")[:TERM_AXES]
    axes[own] = np.arange(len(own))
    return ids[kept].astype(np.int64), rarity[kept], axes
