"""Time-series features for a graph: how many steps in a window reach a threshold (a `Walk`)."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from .feature_matrix import steps
from .model import GraphAttribute, Walk

MOST_WALKS = 150
_LEVELS = (0.1, 0.3, 0.5, 0.7, 0.9)


def propose_walks(readings: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> list[GraphAttribute]:
    """The walks whose counts best part the classes: the best few of each stretch of the series."""
    walks = list(_all_walks(readings))
    if not walks:
        return []
    counts = count_walks(readings, walks)
    shares = (labels == np.arange(len(weights))[:, None]) * weights[labels] / weights[labels].sum()
    means = shares @ counts / np.maximum(shares.sum(1, keepdims=True), 1e-12)
    between = shares.sum(1) @ (means - shares.sum(0) @ counts) ** 2
    within = shares.sum(0) @ (counts - means[labels]) ** 2
    chosen, taken = [], {}
    for index in np.argsort(-(between / (within + 0.25)).round(9), kind="stable").tolist():
        walk = walks[index]
        stretch = walk.start, walk.stop
        taken[stretch] = taken.get(stretch, 0) + 1
        if taken[stretch] <= 3 and between[index] > 1e-9:
            chosen.append(GraphAttribute(f"walk {len(chosen) + 1}", "walk", walk=walk))
    return chosen[:MOST_WALKS]


def count_walks(readings: np.ndarray, walks: Sequence[Walk]) -> np.ndarray:
    """Each walk's count for each row. Walks that compare alike share one pass over the series."""
    counts = np.empty((len(readings), len(walks)), order="F")
    readings = np.asfortranarray(readings)
    ordered = sorted(enumerate(walks), key=lambda each: (each[1].lag, each[1].level))
    for (lag, level), alike in groupby(ordered, lambda each: (each[1].lag, each[1].level)):
        reached = steps(readings, lag) >= level
        for index, walk in alike:
            counts[:, index] = reached[:, walk.start : walk.stop].sum(1, dtype=np.int32)
    return counts


def jitter(readings: np.ndarray, same_class: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Series as they might have been: blended with another of their class, and moved a little in time."""
    rows, length = readings.shape
    blended = readings + rng.uniform(-0.3, 0.5, (rows, 1)) * np.nan_to_num(same_class - readings)
    shifts = np.rint(rng.normal(0, length / 60, (rows, 1))).astype(int)
    return np.take_along_axis(blended, np.clip(np.arange(length) + shifts, 0, length - 1), 1)


def _all_walks(readings: np.ndarray) -> Iterator[Walk]:
    length = readings.shape[1]
    for lag in sorted({0, 1, *(length // part for part in (40, 20, 10, 5))} - {length}):
        compared = steps(readings[:: len(readings) // 500 + 1], lag)
        compared = compared[np.isfinite(compared)]
        if not len(compared):
            continue
        digits = 1 - int(np.floor(np.log10(compared.std() or 1)))
        for level in sorted({round(float(level), digits) for level in np.quantile(compared, _LEVELS)}):
            for parts in (1, 2, 4, 8, 16):
                edges = np.unique(np.linspace(0, length, 2 * parts + 1).round().astype(int)).tolist()
                for start, stop in zip(edges, edges[2:] or edges[1:], strict=False):
                    if min(stop, length - lag) - start > 1:
                        yield Walk(start, min(stop, length - lag), lag, level)
