"""Feature weighting: a column counts as far as it shares information with others, or is bimodal."""

from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse

NOISE = 0.03
LEAST_WEIGHT = 0.02
"""What a column of pure noise keeps."""
MOST_CELLS = 4000
COLUMNS_AT_ONCE = 100


def relevance(cells: np.ndarray, gaps: np.ndarray, stepped: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A weight up to 1 for each column of `cells`, which holds small whole numbers: categories, or quartiles.

    It is the share of the column that the others explain, summed over them and beyond chance, or its `gaps`.
    Noise in a column of few values (`stepped`) would cut every cluster into pieces, so it gets no weight.
    """
    columns = cells.shape[1]
    if columns < 3:
        return np.ones(columns)
    explained = _explained(_pooled(cells, max(4, MOST_CELLS // columns)), weights)
    importance = np.minimum(np.maximum(explained, gaps), 1)
    noise = stepped & (importance < NOISE * importance.max()) & (importance.max() > 0.3)
    return np.where(noise, 0, (importance + LEAST_WEIGHT) / (importance.max() + LEAST_WEIGHT))


def _pooled(cells: np.ndarray, most: int) -> np.ndarray:
    """All but the commonest values of a column count as one, so that it has no more than `most`."""
    cells = cells.copy()
    for column in np.flatnonzero(cells.max(axis=0) >= most):
        ranks = np.argsort(np.argsort(-np.bincount(cells[:, column]), kind="stable"))
        cells[:, column] = np.minimum(ranks, most - 1)[cells[:, column]]
    return cells


def _explained(cells: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The more columns there are, the further beyond chance a tie between two must be."""
    count, columns = cells.shape
    starts = np.concatenate([[0], np.cumsum(cells.max(axis=0) + 1)])
    marks = np.zeros((count, starts[-1]), dtype=np.float32)
    marks[np.arange(count)[:, None], cells + starts[:-1]] = np.sqrt(weights / weights.sum())[:, None]
    shares = np.einsum("ij,ij->j", marks, marks)
    choices = np.add.reduceat(shares > 0, starts[:-1], dtype=np.float32) - 1
    entropies = -np.add.reduceat(shares * np.log(shares + 1e-30), starts[:-1])
    margin, totals = max(2, float(np.log(columns / 10))), np.zeros(columns)
    blocks = [
        slice(first, min(first + COLUMNS_AT_ONCE, columns)) for first in range(0, columns, COLUMNS_AT_ONCE)
    ]
    for some, others in combinations_with_replacement(blocks, 2):
        information = (
            entropies[some, None] + entropies[others] - _joint_entropies(marks, starts, some, others)
        )
        freedom = np.outer(choices[some], choices[others])
        by_chance = (freedom + margin * np.sqrt(2 * freedom)) / (2 * count)
        explained = 1 - np.exp(-2 * np.maximum(information - by_chance, 0))
        explained = np.triu(explained, 1) if some == others else explained
        totals[some] += explained.sum(axis=1)
        totals[others] += explained.sum(axis=0)
    return totals


def _joint_entropies(marks: np.ndarray, starts: np.ndarray, some: slice, others: slice) -> np.ndarray:
    """Of each pair of columns from two blocks, which are small enough to stay in the processor's cache."""
    own, theirs = (starts[block.start : block.stop + 1] for block in (some, others))
    joint = marks[:, own[0] : own[-1]].T @ marks[:, theirs[0] : theirs[-1]]
    joint *= np.log(joint + np.float32(1e-30))
    return -(_summing(theirs) @ (_summing(own) @ joint).T).T


def _summing(starts: np.ndarray) -> sparse.csr_array:
    """The matrix that sums the rows from each start to the next: several times as fast as `reduceat`."""
    size = starts[-1] - starts[0]
    return sparse.csr_array((np.ones(size, np.float32), np.arange(size), starts - starts[0]))


def gap(ordered: np.ndarray) -> np.ndarray:
    """For each sorted column: 0 unless one cut explains more variance than in a flat spread, 1 for two
    humps. Each value is first spread over the column's least step, as between 1 and 2 lies no gap."""
    steps = np.diff(ordered, axis=0)
    least = np.where(steps > 0, steps, np.inf).min(axis=0, initial=np.inf)
    spread = np.arange(len(ordered))[:, None] * 0.618034 % 1 * np.nan_to_num(least, posinf=0)
    ordered = np.sort(ordered + spread, axis=0)
    count = len(ordered)
    centred = ordered - ordered.mean(axis=0)
    below = np.arange(1, count)[:, None]
    between = (np.cumsum(centred, axis=0)[:-1] ** 2 / (below * (count - below))).max(axis=0, initial=0)
    return np.clip((between / np.maximum(centred.var(axis=0), 1e-12) - 0.75) / 0.15, 0, 1)
