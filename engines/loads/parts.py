"""Splitting a problem into parts that can be searched at the same time."""

import numpy as np

from .nearby import journey_features
from .problem import Orders, Problem

_MOST_WHOLE = 5000
"""Up to this many orders that could share trucks are never cut apart, since a cut costs a little."""
_PIECE = 2500
_FEWEST, _MOST_BUNDLES = 80, 32


def split(problem: Problem, loads: np.ndarray) -> tuple[list[np.ndarray], bool]:
    """The rows of each part, with every load whole, and whether orders that could share a truck were cut
    apart. The parts depend on the orders alone, never on the number of cores."""
    groups = _independent(problem.orders)
    parts, bundle, size = [], [], 0
    features = (
        journey_features(problem.orders, problem.roads) if max(map(len, groups)) > _MOST_WHOLE else None
    )
    for group in groups:
        if features is not None and len(group) > _MOST_WHOLE:
            parts += _cut(group, features, np.where(loads < 0, -1 - np.arange(len(loads)), loads))
            continue
        bundle.append(group)
        if (size := size + len(group)) >= max(_FEWEST, min(len(loads) / _MOST_BUNDLES, _PIECE)):
            parts.append(np.concatenate(bundle))
            bundle, size = [], 0
    parts += [np.concatenate(bundle)] if bundle else []
    return sorted(map(np.sort, parts), key=len, reverse=True), features is not None


def _independent(orders: Orders) -> list[np.ndarray]:
    """Orders never share a load across pools, or across a time before which all earlier ones are due."""
    rows = np.lexsort((orders.available, orders.pool))
    groups = []
    for pool in np.split(rows, np.flatnonzero(np.diff(orders.pool[rows])) + 1):
        due = np.maximum.accumulate(orders.deadline[pool])
        groups += np.split(pool, np.flatnonzero(orders.available[pool][1:] > due[:-1]) + 1)
    return groups


def _cut(rows: np.ndarray, features: np.ndarray, loads: np.ndarray) -> list[np.ndarray]:
    """Halves them, again and again, across the time or direction in which they are most spread out."""
    if len(rows) <= _PIECE:
        return [rows]
    values = features[rows, features[rows].var(axis=0).argmax()]
    load = np.unique(loads[rows], return_inverse=True)[1]
    sizes = np.bincount(load)
    ranked = np.argsort(np.bincount(load, values) / sizes, kind="stable")
    is_first = np.isin(load, ranked[np.cumsum(sizes[ranked]) <= len(rows) / 2])
    if not is_first.any():
        return [rows]
    return _cut(rows[is_first], features, loads) + _cut(rows[~is_first], features, loads)
