"""Chooses the number of clusters by silhouette, for data that has dozens of them."""

import numpy as np

from .model import FittedModel

LEAST_GROUPS, LEAST_EXEMPLARS = 20, 6
"""The fewest groups that are searched for, and the fewest exemplars that each has on average."""
_PROBES = 400
_CLEAR = 0.45
_DOMINANT = 0.8
"""With this share in one cluster, the silhouette is high only because the rest is far from it."""
_LEAD, _PEAK = 0.08, 1.15
_OF_A_CURVE = 0.62
"""The best silhouette that the pieces of a ring or a spiral reach."""


def count_by_silhouette(model: FittedModel) -> int | None:
    """The count at which the silhouette of Ward's hierarchy peaks, if that clearly beats the model's own.

    Only for numeric data, since categories cut any cluster into well-separated parts.
    """
    points = model.points
    if model.space.smoothness < 0.8 or len(points) < 2 * LEAST_GROUPS * LEAST_EXEMPLARS:
        return None
    is_dominated = np.bincount(model.labels).max() > _DOMINANT * len(points)
    if not is_dominated and silhouette(_distances(points, _PROBES // 10), model.labels) > _CLEAR:
        return None
    distances = _distances(points, _PROBES)
    own = 0 if is_dominated else silhouette(distances, model.labels)
    from scipy.cluster.hierarchy import fcluster, ward

    merges = ward(points)

    def score(count: float) -> float:
        return silhouette(distances, fcluster(merges, round(count), "maxclust"))

    count = max(np.geomspace(LEAST_GROUPS, len(points) / LEAST_EXEMPLARS, 7), key=score)
    best, least = score(count), _OF_A_CURVE if model.space.number_axes <= 3 else 0
    if best < max(own + _LEAD, least) or best < _PEAK * max(score(count / 3), score(count * 2.5)):
        return None
    return round(max(count * np.geomspace(0.75, 1.33, 15), key=score))


def _distances(points: np.ndarray, probes: int) -> np.ndarray:
    """From all points to the first few, which are as good as random."""
    lengths = (points**2).sum(axis=1)
    return np.sqrt((lengths[:, None] + lengths[:probes] - 2 * points @ points[:probes].T).clip(0))


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """The mean silhouette of the first points, from the `distances` of all (rows) to them (columns).

    Points alone are left out. Counted as 0, they would give even noise a peak, at a few points a cluster.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return 0.0
    sums = np.add.reduceat(distances[np.argsort(labels)], np.cumsum(sizes) - sizes)
    probes = np.arange(distances.shape[1])
    homes, means = labels[probes], sums / sizes[:, None]
    inside = sums[homes, probes] / (sizes[homes] - 1).clip(1)
    means[homes, probes] = np.inf
    outside = means.min(axis=0)
    scores = ((outside - inside) / np.maximum(inside, outside).clip(1e-12))[sizes[homes] > 1]
    return float(scores.sum() / max(len(scores), 1))
