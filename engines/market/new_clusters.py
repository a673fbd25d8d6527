"""Adds clusters to a fitted model, for novel or outlying records that no exemplar represents."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .fitting import priority_sample
from .model import FittedModel
from .neighbours import NeighbourIndex
from .records import RecordArrays

SAMPLE_SIZE = 400
OUTLYING = 0.5
"""The outlier score from which a record may belong to an isolated group."""


def least_novel(count: float) -> float:
    return max(4, 0.005 * count)


def least_isolated(count: float) -> float:
    return max(20, 0.0005 * count)


def cluster_novel_records(
    model: FittedModel, novel: RecordArrays, weights: np.ndarray, total: float, unused: int
) -> FittedModel:
    """Enough novel records that are much nearer each other than to any exemplar become a cluster.

    `total` is the weight of all records, and `unused` the first free label of the default level.
    """
    rows, mass = priority_sample(novel.hashes, weights, SAMPLE_SIZE, 0)
    points = model.space.embed(novel[rows])
    groups = _groups(points, model.neighbour_index.nearest(points, 1)[1][:, 0])
    enough = np.bincount(groups, mass) >= least_novel(total / weights.mean()) * weights.mean()
    own = enough[groups]
    if not own.any():
        return model
    scaled = mass[own] * model.weights.sum() / max(total - mass[own].sum(), 1e-12)
    return _joined(model, points[own], scaled, novel.hashes[rows[own]], groups[own], unused)


def cluster_isolated_records(
    model: FittedModel, outliers: RecordArrays, weights: np.ndarray, total: float, unused: int
) -> FittedModel:
    """A group too small to show in the sample becomes a cluster if it lies far from all else.

    Its few old exemplars are dropped, and new ones are appended.
    """
    least = max(least_isolated(total / weights.mean()) * weights.mean(), 5 * weights.sum() / SAMPLE_SIZE)
    if weights.sum() < least:
        return model
    rows, mass = priority_sample(outliers.hashes, weights, SAMPLE_SIZE, 0)
    points, others = model.space.embed(outliers[rows]), ~np.isin(model.hashes, outliers.hashes)
    if not others.any():
        return model
    apart = NeighbourIndex(model.points[others]).nearest(points, 1)[1][:, 0]
    groups = _groups(points, apart)
    own, staying = np.zeros(len(rows), dtype=bool), np.ones(len(others), dtype=bool)
    for group in np.flatnonzero(np.bincount(groups, mass) >= least):
        members = groups == group
        centre = np.average(points[members], axis=0, weights=mass[members])
        of_outliers, of_exemplars = (((part - centre) ** 2).sum(axis=1) for part in (points, model.points))
        clearance = min(of_outliers[~members].min(initial=np.inf), of_exemplars[others].min())
        if clearance > max(9 * np.average(of_outliers[members], weights=mass[members]), 4 * model.spacing**2):
            own |= members
            staying &= of_exemplars > clearance / 2
    if not own.any():
        return model
    scaled = mass[own] * model.weights.sum() / total
    hashes = outliers.hashes[rows[own]]
    return _joined(model.only(np.flatnonzero(staying)), points[own], scaled, hashes, groups[own], unused)


def _groups(points: np.ndarray, apart: np.ndarray) -> np.ndarray:
    """Joins points that are much nearer each other than their squared distances `apart` from the rest."""
    others, distances = NeighbourIndex(points).nearest(points, 8)
    one, place = np.nonzero(distances <= 0.7**2 * np.minimum(apart[:, None], apart[others]))
    pairs = coo_array((np.ones(len(one)), (one, others[one, place])), shape=(len(points), len(points)))
    return connected_components(pairs, directed=False)[1]


def _joined(
    model: FittedModel,
    points: np.ndarray,
    weights: np.ndarray,
    hashes: np.ndarray,
    groups: np.ndarray,
    unused: int,
) -> FittedModel:
    """Each group is a new cluster on every level."""
    first = model.levels.max(axis=1) + 1
    first[model.default] = unused
    return model.joined_by(
        points, weights, hashes, first[:, None] + np.unique(groups, return_inverse=True)[1]
    )
