"""Chooses which cuts of the agglomeration become levels of the hierarchy, and which is the default."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .agglomeration import Cut, NeighbourGraph, centres_of
from .selector import predicted_agreement

MOST_LEVELS = 6
LEAST_PREDICTED = 0.3
"""If no cut is predicted this good, there are no groups. That was learned on numbers and on small sets."""
TEMPERATURE = 0.1
"""How far a cut's predicted agreement falls short of the best when it is e times less likely to be true."""
HEDGE = 0.2
"""The same for the other levels, which are there for when the prediction is wrong."""
SWITCH_MARGIN = 0.05
"""How much higher a partition's expected adjusted Rand index must be to replace the current clusters."""
PINNED_MARGIN = 0.15
"""The same for a split or merge after a small batch."""
NESTED = 0.8


class CurrentClusters(NamedTuple):
    """The labels before a refit. If `pinned`, they change by one split or merge at most."""

    labels: np.ndarray
    pinned: bool


def choose_levels(
    graph: NeighbourGraph,
    cuts: list[Cut],
    settle: Callable[[np.ndarray], np.ndarray],
    count: int | None,
    current: CurrentClusters | None,
) -> tuple[np.ndarray, int]:
    """Nested levels from coarse to fine, and the index of the default.

    The default has `count` clusters, or else the best predicted agreement with the truth. `settle` negotiates
    a partition to a local optimum.
    """
    if not cuts:
        return np.zeros((1, len(graph.points)), dtype=np.int64), 0
    partitions, predicted = [cut.labels for cut in cuts], predicted_agreement(graph, cuts)
    posterior, agreements = _softmax(predicted / TEMPERATURE), _nested_agreements(partitions, graph.weights)
    expected, sizes = agreements @ posterior, np.array([len(cut.sizes) for cut in cuts])
    # The index hardly notices a sliver split off, so of cuts that differ by no more, the coarsest is best.
    as_good = (agreements[predicted.argmax()] > 0.985) & (predicted > predicted.max() - TEMPERATURE)
    default = partitions[np.abs(sizes - count).argmin() if count else as_good.argmax()]
    may_be_one = graph.smoothness > 0.5 or len(graph.points) <= 50
    if count == 1 or (count is None and may_be_one and predicted.max() < LEAST_PREDICTED):
        default = np.zeros_like(default)
    default = settle(default) if count else _without_remnants(graph, default, settle)
    if current and (current.pinned or (count is None and current.labels.max() > 0)):
        known = current.labels if current.pinned else settle(current.labels)
        merit = np.array([agreement(known, labels, graph.weights) for labels in partitions]) @ posterior
        if count or expected.max() - merit <= (PINNED_MARGIN if current.pinned else SWITCH_MARGIN):
            default = known
        elif current.pinned:
            default = _one_step(known, default, graph.weights)
    levels = [default]
    chosen = int(np.abs(sizes - default.max() - 1).argmin())
    others = _cover(agreements, _softmax(predicted / HEDGE - np.log(sizes) / 2), chosen)
    for index in sorted((index for index in others if index < chosen), reverse=True):
        levels.insert(0, _coarsened(levels[0], partitions[index], graph.weights))
    for index in sorted(index for index in others if index > chosen):
        levels.append(refined(graph, levels[-1], partitions[index]))
    by_count = {labels.max() + 1: labels for labels in levels if labels.max() > 0} | {
        default.max() + 1: default
    }
    counts = sorted(by_count)
    return np.array([by_count[count] for count in counts]), counts.index(default.max() + 1)


def agreement(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> float:
    """The adjusted Rand index of two partitions of a large population."""
    both = _together(one * (other.max() + 1) + other, weights)
    return float(_adjusted(both, _together(one, weights), _together(other, weights)))


def refined(graph: NeighbourGraph, parents: np.ndarray, finer: np.ndarray) -> np.ndarray:
    """`finer`, nested in `parents`: a record under another parent moves to the nearest that fits."""
    owners = _majorities(finer, parents, graph.weights)
    apart = np.flatnonzero(owners[finer] != parents)
    centres = centres_of(graph, finer)[0]
    distances = (centres**2).sum(axis=1) - 2 * graph.points[apart] @ centres.T
    distances[owners != parents[apart, None]] = np.inf
    labels = finer.copy()
    labels[apart] = np.where(np.isin(parents[apart], owners), distances.argmin(axis=1), -1 - parents[apart])
    return np.unique(labels, return_inverse=True)[1]


def _one_step(known: np.ndarray, wanted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`known` after the one split or merge that brings it nearest to `wanted`, if any brings it nearer.

    Where `wanted` just cuts most records another way, only a cluster that lies within a known one splits off.
    """
    shared = _shared(known, wanted, weights)
    holds, lies_in = (shared >= NESTED * shared.sum(axis=axis, keepdims=True) for axis in (0, 1))
    crosswise = shared[holds | lies_in].sum() < weights.sum() / 2
    steps = [known]
    for label, part in np.argwhere(holds if crosswise else shared):
        steps.append(np.where((known == label) & (wanted == part), len(shared), known))
    for within in lies_in.T:
        labels = np.flatnonzero(within)
        if len(labels) > 1:
            second, largest = labels[np.argsort(shared[labels].sum(axis=1), kind="stable")[-2:]]
            steps.append(np.where(known == second, largest, known))
    gains = np.array([agreement(step, wanted, weights) for step in steps])
    best = gains.argmax() if gains.max() > gains[0] + SWITCH_MARGIN else 0
    return np.unique(steps[best], return_inverse=True)[1]


def _without_remnants(
    graph: NeighbourGraph, labels: np.ndarray, settle: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """The settled partition, without clusters that lost nearly all members, and without `_fragments`.

    The former join the cluster that took most of their members, and the latter the largest.
    """
    settled = settle(labels)
    origins, sizes = _majorities(settled, labels, graph.weights), np.bincount(settled, graph.weights)
    remnants = sizes < 0.1 * np.bincount(labels, graph.weights)[origins]
    fragments = _fragments(graph, settled)
    targets = np.where(remnants, _majorities(labels, settled, graph.weights)[origins], np.arange(len(sizes)))
    targets[fragments[targets]] = sizes.argmax()
    return settle(targets[settled]) if (remnants | fragments).any() else settled


def _fragments(graph: NeighbourGraph, labels: np.ndarray) -> np.ndarray:
    """Tiny clusters whose centre lies inside the largest. In a plane, that one may be a ring around them."""
    centres, sizes = centres_of(graph, labels)
    centre, members = centres[sizes.argmax()], labels == sizes.argmax()
    spread = np.average(((graph.points[members] - centre) ** 2).sum(axis=1), weights=graph.weights[members])
    return (sizes < 0.05 * sizes.max()) & (
        ((centres - centre) ** 2).sum(axis=1) < (1 - graph.flatness) * spread
    )


def _softmax(log_odds: np.ndarray) -> np.ndarray:
    posterior = np.exp(log_odds - log_odds.max())
    return posterior / posterior.sum()


def _together(labels: np.ndarray, weights: np.ndarray) -> float:
    """The chance that two records share a cluster."""
    return float(((np.bincount(labels, weights) / weights.sum()) ** 2).sum())


def _adjusted(both: np.ndarray | float, one: np.ndarray | float, other: np.ndarray | float) -> np.ndarray:
    return (both - one * other) / np.maximum((one + other) / 2 - one * other, 1e-12)


def _nested_agreements(partitions: list[np.ndarray], weights: np.ndarray) -> np.ndarray:
    """The cuts are nearly nested, so their sizes alone tell how far they agree."""
    together = np.array([_together(labels, weights) for labels in partitions])
    return _adjusted(np.minimum.outer(together, together), together[:, None], together)


def _cover(agreements: np.ndarray, posterior: np.ndarray, default: int) -> list[int]:
    """The further cuts that most raise the chance that one of the levels is the true partition."""
    chosen, covered = [], agreements[default]
    while len(chosen) < MOST_LEVELS - 1:
        gains = np.maximum(agreements - covered, 0) @ posterior
        if gains.max() < 0.002:
            break
        chosen.append(int(gains.argmax()))
        covered = np.maximum(covered, agreements[chosen[-1]])
    return chosen


def _shared(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> np.ndarray:
    shape = (one.max() + 1, other.max() + 1)
    return np.bincount(one * shape[1] + other, weights, shape[0] * shape[1]).reshape(shape)


def _majorities(labels: np.ndarray, votes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return _shared(labels, votes, weights).argmax(axis=1)


def _coarsened(children: np.ndarray, coarser: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.unique(_majorities(children, coarser, weights), return_inverse=True)[1][children]
