"""Dozens of small groups. The ladder, which expects a few, would sweep them into one heap."""

import numpy as np

from .floor import Floor

LEAST_GROUPS, LEAST_TRADERS = 20, 6
"""Of a multitude, and of each of its groups on average."""
_JUDGES = 400
_CLEAR = 0.45
_HEAP = 0.8
"""With this share in one cluster, the silhouette is high only because the rest is far from it."""
_LEAD, _PEAK = 0.08, 1.15
_OF_A_CURVE = 0.62
"""The best silhouette that the pieces of a ring or a spiral reach."""


def count_multitude(floor: Floor) -> int | None:
    """How many groups there are, if the silhouette has a peak at many that is well above the floor's own.

    Only numbers are judged so, for categories cut any cluster into islands.
    """
    points = floor.points
    if floor.space.smoothness < 0.8 or len(points) < 2 * LEAST_GROUPS * LEAST_TRADERS:
        return None
    is_heap = np.bincount(floor.labels).max() > _HEAP * len(points)
    if not is_heap and silhouette(_distances(points, _JUDGES // 10), floor.labels) > _CLEAR:
        return None
    distances = _distances(points, _JUDGES)
    own = 0 if is_heap else silhouette(distances, floor.labels)
    from scipy.cluster.hierarchy import fcluster, ward

    merges = ward(points)

    def score(count: float) -> float:
        return silhouette(distances, fcluster(merges, round(count), "maxclust"))

    count = max(np.geomspace(LEAST_GROUPS, len(points) / LEAST_TRADERS, 7), key=score)
    best, least = score(count), _OF_A_CURVE if floor.space.number_axes <= 3 else 0
    if best < max(own + _LEAD, least) or best < _PEAK * max(score(count / 3), score(count * 2.5)):
        return None
    return round(max(count * np.geomspace(0.75, 1.33, 15), key=score))


def _distances(points: np.ndarray, judges: int) -> np.ndarray:
    """From all points to the first few, which are as good as random."""
    lengths = (points**2).sum(axis=1)
    return np.sqrt((lengths[:, None] + lengths[:judges] - 2 * points @ points[:judges].T).clip(0))


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """The mean silhouette of the first points, from the `distances` of all (rows) to them (columns).

    Points alone are left out. Counted as 0, they would give even noise a peak, at a few points a cluster.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return 0.0
    sums = np.add.reduceat(distances[np.argsort(labels)], np.cumsum(sizes) - sizes)
    judges = np.arange(distances.shape[1])
    homes, means = labels[judges], sums / sizes[:, None]
    inside = sums[homes, judges] / (sizes[homes] - 1).clip(1)
    means[homes, judges] = np.inf
    outside = means.min(axis=0)
    scores = ((outside - inside) / np.maximum(inside, outside).clip(1e-12))[sizes[homes] > 1]
    return float(scores.sum() / max(len(scores), 1))
