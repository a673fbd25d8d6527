"""How much each column tells about groups: a column that is tied to no other, and has no gap, is noise."""

import numpy as np
from scipy.special import xlogy

NOISE = 0.03
FLOOR = 0.02
"""What a column of pure noise keeps."""


def relevance(cells: np.ndarray, gaps: np.ndarray, stepped: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A weight up to 1 for each column of `cells`, which holds small whole numbers: categories, or quartiles.

    It is the share of the column that the others explain, summed over them and beyond chance, or its `gaps`.
    Noise in a column of few values (`stepped`) would cut every cluster into pieces, so it gets no weight.
    """
    count, columns = cells.shape
    if columns < 3:
        return np.ones(columns)
    starts = np.concatenate([[0], np.cumsum(cells.max(axis=0) + 1)])
    marks = np.zeros((count, starts[-1]), dtype=np.float32)
    marks[np.arange(count)[:, None], cells + starts[:-1]] = np.sqrt(weights / weights.sum())[:, None]
    joint = marks.T @ marks
    shares = joint.diagonal()
    terms = xlogy(joint, joint / np.maximum(np.outer(shares, shares), 1e-30))
    information = np.add.reduceat(np.add.reduceat(terms, starts[:-1], axis=0), starts[:-1], axis=1)
    choices = np.add.reduceat(shares > 0, starts[:-1], dtype=np.int64) - 1
    freedom = np.outer(choices, choices)
    by_chance = (freedom + 2 * np.sqrt(2 * freedom)) / (2 * count)
    explained = 1 - np.exp(-2 * np.maximum(information - by_chance, 0))
    np.fill_diagonal(explained, 0)
    told = np.minimum(np.maximum(explained.sum(axis=1), gaps), 1)
    noise = stepped & (told < NOISE * told.max()) & (told.max() > 0.3)
    return np.where(noise, 0, (told + FLOOR) / (told.max() + FLOOR))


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
