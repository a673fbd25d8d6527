"""Predicts how well each cut of the hierarchy agrees with the true groups, from measures of cluster validity.

The predictor is a small neural network, which `training/levels.py` fits.
"""

from functools import cache
from pathlib import Path

import numpy as np

from .agglomeration import Cut, NeighbourGraph

WEIGHTS_FILE = Path(__file__).with_suffix(".npz")
_PROBES = 400
"""Measures of single points are taken on the first few, which are as good as random."""


def predicted_agreement(graph: NeighbourGraph, cuts: list[Cut]) -> np.ndarray:
    """From 0 to 1 for each cut: how near its adjusted Rand index with the truth comes to the best cut's.

    Where there are no groups, all are near 0.
    """
    *hidden, (weights, bias) = _layers()
    values = predictors(graph, cuts)
    for inner, shift in hidden:
        values = np.maximum(values @ inner + shift, 0)
    return (values @ weights + bias).mean(axis=0).ravel()


def predictors(graph: NeighbourGraph, cuts: list[Cut]) -> np.ndarray:
    """A row a cut: its measures, how they differ from the next and highest ones, and the kind of data."""
    total = graph.weights.sum()
    middle = graph.weights @ graph.points / total
    lengths = (graph.points**2).sum(axis=1)
    scatter = max(graph.weights @ lengths - total * middle @ middle, 1e-9)
    sparsity = _sparsity(graph)
    measures = np.array(
        [
            [
                *_of_clusters(cut, scatter),
                *_of_links(cut),
                *_of_valleys(graph, cut, sparsity),
                *_of_points(graph, cut, lengths),
            ]
            for cut in cuts
        ]
    )
    gains = np.array([cut.value for cut in cuts]) / total - measures[:, 1] / 2
    measures = np.column_stack([measures, np.arcsinh(gains), np.clip(gains / max(gains.max(), 0.3), -1, 1)])
    steps = np.diff(measures, axis=0, prepend=measures[:1], append=measures[-1:])
    kind = [graph.smoothness, graph.flatness, *np.log([*graph.points.shape, scatter / total + 0.01])]
    places = np.arange(len(cuts))
    ends = [places == 0, places == len(cuts) - 1]
    relative = [steps[:-1], steps[1:], measures - measures.max(axis=0)]
    return np.column_stack(
        [measures, *np.arcsinh(np.multiply(relative, 4)), np.tile(kind, (len(cuts), 1)), *ends]
    )


def _of_clusters(cut: Cut, scatter: float) -> list[float]:
    """The count, entropy and evenness; the cheapest merge; the scatter left; Calinski-Harabasz."""
    count, shares = len(cut.sizes), cut.sizes / cut.sizes.sum()
    entropy, left = -shares @ np.log(shares), np.clip(cut.sizes @ cut.spreads / scatter, 1e-4, 1 - 1e-4)
    logged = [count * shares.min(), cut.merge_cost / scatter + 1e-6, left, (1 - left) / left / (count - 1)]
    return [np.log(count), entropy, entropy / np.log(count), *np.log(logged)]


def _of_links(cut: Cut) -> list[float]:
    """The strongest tie between two clusters, the mean conductance, and the modularity."""
    volumes, inside = np.maximum(cut.links.sum(axis=1), 1e-12), cut.links.diagonal()
    ties = cut.links * (1 / volumes[:, None] + 1 / volumes)
    np.fill_diagonal(ties, 0)
    modularity = inside.sum() / volumes.sum() - volumes @ volumes / volumes.sum() ** 2
    return [np.log(ties.max() + 0.005), np.log(1.003 - (inside / volumes).mean()), modularity]


def _sparsity(graph: NeighbourGraph) -> np.ndarray:
    """The logarithm of each point's distance to some of its neighbours."""
    points = graph.points
    squares = [
        ((points - points[others]) ** 2).sum(axis=1) * (others >= 0)
        for others in graph.links.nearby.T[2:10:3]
    ]
    squares = np.sum(squares, axis=0)
    return np.log(squares + 0.01 * squares.mean() + 1e-9) / 2


def _of_valleys(graph: NeighbourGraph, cut: Cut, sparsity: np.ndarray) -> list[float]:
    """How much sparser the border of two clusters is than the sparser of them: the least, and the mean.

    A border with few links counts as sparse.
    """
    links = graph.links._replace(strength=graph.links.strength * sparsity[:, None], inner=0 * sparsity)
    summed = links.between(cut.labels)
    inside = summed.sum(axis=1) / np.maximum(cut.links.sum(axis=1), 1e-9)
    borders = cut.links - np.diag(cut.links.diagonal())
    depths = ((summed + summed.T) / 2 - borders * np.maximum.outer(inside, inside) + 0.1) / (borders + 0.2)
    np.fill_diagonal(depths, 0.5)
    return [depths.min(), depths.min(axis=1).mean()]


def _of_points(graph: NeighbourGraph, cut: Cut, lengths: np.ndarray) -> list[float]:
    """The silhouette, and the share of points near a border; both over points, and over clusters.

    A point is near a border if it is a third of the way to the next centre, whatever its other coordinates.
    """
    points, labels, weights = graph.points[:_PROBES], cut.labels[:_PROBES], graph.weights[:_PROBES]
    rows = np.arange(len(points))
    to_centres = lengths[:_PROBES, None] - 2 * points @ cut.centres.T + (cut.centres**2).sum(axis=1)
    to_members = to_centres + cut.spreads
    own = to_members[rows, labels]
    to_members[rows, labels] = np.inf
    others = to_members.argmin(axis=1)
    inside, outside = np.sqrt(np.maximum([own, to_members[rows, others]], 1e-9))
    silhouettes = (outside - inside) / np.maximum(inside, outside) * (cut.sizes[labels] > weights * 1.001)
    gaps = ((cut.centres[labels] - cut.centres[others]) ** 2).sum(axis=1)
    near = to_centres[rows, others] - to_centres[rows, labels] < gaps / 3
    sizes = np.bincount(labels, weights)
    by_point, by_cluster = weights / weights.sum(), weights / sizes[labels] / np.count_nonzero(sizes)
    worst = (np.bincount(labels, weights * near) / (sizes + 3)).max()
    return [by_point @ silhouettes, by_cluster @ silhouettes, *np.sqrt([by_point @ near, worst])]


@cache
def _layers() -> list[tuple[np.ndarray, np.ndarray]]:
    """Each layer's weights and bias, stacked over the networks whose predictions are averaged."""
    with np.load(WEIGHTS_FILE) as arrays:
        stored = list(arrays.values())
    return list(zip(stored[::2], stored[1::2], strict=True))
