"""New clusters, founded by records that no trader speaks for."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .floor import Floor
from .neighbours import Finder
from .records import Records
from .review import draw

FOUNDERS = 400
OUTLYING = 0.5
"""The outlier score from which a record may belong to an island."""


def least_strays(count: float) -> float:
    return max(4, 0.005 * count)


def least_islanders(count: float) -> float:
    return max(20, 0.0005 * count)


def found_by_strays(floor: Floor, strays: Records, weights: np.ndarray, total: float, unused: int) -> Floor:
    """Strays that are much nearer each other than to any trader found a cluster, if they are enough.

    `total` is the weight of all records, and `unused` the first free label of the default level.
    """
    rows, mass = draw(strays.hashes, weights, FOUNDERS, 0)
    points = floor.space.locate(strays[rows])
    groups = _groups(points, floor.finder.nearest(points, 1)[1][:, 0])
    enough = np.bincount(groups, mass) >= least_strays(total / weights.mean()) * weights.mean()
    own = enough[groups]
    if not own.any():
        return floor
    standing = mass[own] * floor.weights.sum() / max(total - mass[own].sum(), 1e-12)
    return _joined(floor, points[own], standing, strays.hashes[rows[own]], groups[own], unused)


def found_islands(floor: Floor, outliers: Records, weights: np.ndarray, total: float, unused: int) -> Floor:
    """A group too small to have drawn a handful of traders founds a cluster if it lies far from all else.

    The few traders that it did draw leave the floor, and the founders come last on it.
    """
    least = max(least_islanders(total / weights.mean()) * weights.mean(), 5 * weights.sum() / FOUNDERS)
    if weights.sum() < least:
        return floor
    rows, mass = draw(outliers.hashes, weights, FOUNDERS, 0)
    points, others = floor.space.locate(outliers[rows]), ~np.isin(floor.hashes, outliers.hashes)
    if not others.any():
        return floor
    apart = Finder(floor.points[others]).nearest(points, 1)[1][:, 0]
    groups = _groups(points, apart)
    own, staying = np.zeros(len(rows), dtype=bool), np.ones(len(others), dtype=bool)
    for group in np.flatnonzero(np.bincount(groups, mass) >= least):
        members = groups == group
        centre = np.average(points[members], axis=0, weights=mass[members])
        of_outliers, of_traders = (((part - centre) ** 2).sum(axis=1) for part in (points, floor.points))
        shore = min(of_outliers[~members].min(initial=np.inf), of_traders[others].min())
        if shore > max(9 * np.average(of_outliers[members], weights=mass[members]), 4 * floor.spacing**2):
            own |= members
            staying &= of_traders > shore / 2
    if not own.any():
        return floor
    standing = mass[own] * floor.weights.sum() / total
    hashes = outliers.hashes[rows[own]]
    return _joined(floor.only(np.flatnonzero(staying)), points[own], standing, hashes, groups[own], unused)


def _groups(points: np.ndarray, apart: np.ndarray) -> np.ndarray:
    """Joins points that are much nearer each other than their squared distances `apart` from the rest."""
    others, distances = Finder(points).nearest(points, 8)
    one, place = np.nonzero(distances <= 0.7**2 * np.minimum(apart[:, None], apart[others]))
    pairs = coo_array((np.ones(len(one)), (one, others[one, place])), shape=(len(points), len(points)))
    return connected_components(pairs, directed=False)[1]


def _joined(
    floor: Floor, points: np.ndarray, weights: np.ndarray, hashes: np.ndarray, groups: np.ndarray, unused: int
) -> Floor:
    """Each group is a new cluster on every level."""
    first = floor.levels.max(axis=1) + 1
    first[floor.default] = unused
    return floor.joined_by(
        points, weights, hashes, first[:, None] + np.unique(groups, return_inverse=True)[1]
    )
