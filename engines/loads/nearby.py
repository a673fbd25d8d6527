"""Each order's neighbours: the orders that go the same way at about the same time."""

import numpy as np
from scipy.spatial import KDTree

from .problem import NEVER, SECOND, Orders, Roads

_WIDTH = 32
_LANES = 20
_NEARNESS = 3
"""The higher, the more draws go to the very nearest lanes."""
_LANDMARKS = 60
_REACH = 0.3
"""How much a doubling of the journey's length counts, against a turn of one radian."""
_TIMING = 0.5
"""How much a shift by a usual window's length counts."""
_HALF_A_DAY = 43_200 * SECOND
"""Orders whose windows open within hours of each other are near in time: a round serves them in turn."""


def nearby_orders(orders: Orders, roads: Roads, random: np.random.Generator) -> np.ndarray:
    """For each order, orders drawn from the nearest lanes. A lane is the orders that differ only in size,
    so that a hundred like orders do not hide all others."""
    lanes, lane, sizes = np.unique(
        journey_features(orders, roads), axis=0, return_inverse=True, return_counts=True
    )
    reach = min(_LANES, len(lanes))
    nearest = np.reshape(KDTree(lanes).query(lanes, k=reach)[1], (len(lanes), reach))
    ranks = (reach * np.sort(random.random((len(lane), _WIDTH)), axis=1) ** _NEARNESS).astype(np.int64)
    drawn = nearest[lane[:, None], ranks]
    found = np.argsort(lane, kind="stable")[(np.cumsum(sizes) - sizes)[drawn] + random.integers(sizes[drawn])]
    return np.where(orders.pool[found] == orders.pool[:, None], found, -1)


def journey_features(orders: Orders, roads: Roads) -> np.ndarray:
    """Each order as a point: its pool, its direction, the length of its journey, and its time."""
    places = roads.on_globe() if roads.table is None else _landmark_mds(roads.table)
    journey = places[orders.destination] - places[orders.origin]
    length = np.linalg.norm(journey, axis=1)
    length += 0.01 * length.mean() or 1.0
    start = np.maximum(orders.available, orders.opens - _HALF_A_DAY)
    windows = (orders.deadline - start)[orders.deadline < NEVER]
    timing = start / max(np.median(windows), SECOND) if len(windows) else np.zeros(len(length))
    direction = journey / length[:, None]
    return np.column_stack([orders.pool * 1e6, direction, _REACH * np.log2(length), _TIMING * timing])


def _landmark_mds(table: np.ndarray) -> np.ndarray:
    """Points whose distances are roughly the table's, by landmark scaling."""
    landmarks = np.argsort(-np.isfinite(table).sum(axis=0), kind="stable")[:_LANDMARKS]
    km = table[:, landmarks]
    known = np.isfinite(km)
    squares = np.where(known, km, km[known].max()) ** 2
    centred = squares - squares.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    return axes[:, :3] * np.sqrt(weights[:3])
