"""Chooses which cuts of the agglomeration become levels of the hierarchy, and which is the default."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .agglomeration import Cut, NeighbourGraph, centres_of

MOST_LEVELS = 6
MOST_BY_FIT = 24
"""Beyond this many clusters, only a clear separation justifies more, and a better fit does not."""
LEAST_SPLIT_GAIN = 0.001
"""A split worth less than this share of all scatter is immaterial, however clean it is."""

# The weight of each sign that a cut is the true partition, as fitted on generated tables.
LIFETIME, SEPARATION, FIT, COUNT = 3.0, 2.7, 8.0, -4.5


SWITCH_MARGIN = 0.05
"""How much higher a partition's expected adjusted Rand index must be to replace the current clusters."""
PINNED_MARGIN = 0.15
"""The same for a split or merge after a small batch."""
NESTED = 0.8


class CurrentClusters(NamedTuple):
    """The labels before a refit. If `pinned`, they change by one split or merge at most."""

    labels: np.ndarray
    pinned: bool


def log_odds(graph: NeighbourGraph, cuts: list[Cut]) -> np.ndarray:
    """The log-odds that each cut is the true partition, leaving out the first (one cluster).

    lifetime: how far the merge cost jumps at this cut.
    separation: how much weaker its strongest link between clusters is than in the next finer cut.
    Both count for less where the cut only sets a small group aside.
    fit: its share of the best cut's value, after an entropy penalty. Fit says little of shapes in a plane;
        there the other signs count for more, and so do faint links.
    """
    merge_costs = np.log([cut.merge_cost for cut in cuts[1:]])
    links = np.log([cut.link + 0.05 for cut in cuts[1:]])
    shares = [np.bincount(cut.labels, graph.weights) / graph.weights.sum() for cut in cuts[1:]]
    gains = np.array([cut.value - cuts[0].value for cut in cuts[1:]]) / graph.weights.sum()
    entropies = np.array([-share @ np.log(share) for share in shares])
    gains -= entropies / 2
    best = gains[: MOST_BY_FIT - 1].max()
    # Where every distinct record is a cluster of identical ones, nothing finer exists, at any cost.
    finest = merge_costs[-1] - (8 if len(shares[-1]) == len(graph.weights) <= MOST_BY_FIT else 0)
    apart = LIFETIME * np.sqrt(np.maximum(-np.diff(merge_costs, append=finest), 0))
    apart += SEPARATION * np.diff(links, append=links[-1])
    odds = (
        apart * np.maximum(np.minimum(entropies / np.log(2), 1), graph.flatness)
        + FIT * (1 - graph.flatness) * np.clip(1 + (gains - best) / max(best, 0.3), -1, 1)
        + COUNT * np.log1p(np.array([len(share) for share in shares]) / 20)
    )
    spread = graph.points - np.average(graph.points, axis=0, weights=graph.weights)
    odds -= 10 * (np.exp(merge_costs) < LEAST_SPLIT_GAIN * (graph.weights @ spread**2).sum())
    faint_links = np.log([cut.link + 0.01 for cut in cuts[1:]])
    return odds + graph.flatness * (0.75 * odds + 2 * np.diff(faint_links, append=faint_links[-1]))


def choose_levels(
    graph: NeighbourGraph,
    cuts: list[Cut],
    settle: Callable[[np.ndarray], np.ndarray],
    count: int | None,
    current: CurrentClusters | None,
) -> tuple[np.ndarray, int]:
    """Nested levels from coarse to fine, and the index of the default.

    The default is the cut with the best expected adjusted Rand index, where each cut is true with the
    probability that `log_odds` gives it. `settle` negotiates a partition to a local optimum.
    """
    if len(cuts) == 1:
        return cuts[0].labels[None], 0
    partitions, odds = [cut.labels for cut in cuts[1:]], log_odds(graph, cuts)
    posterior, agreements = _softmax(odds), _nested_agreements(partitions, graph.weights)
    expected = agreements @ posterior
    default = partitions[np.argmax(expected)] if count is None else cuts[min(count, len(cuts)) - 1].labels
    default = settle(default) if count else _without_remnants(graph, default, settle)
    if current and (current.pinned or (count is None and current.labels.max() > 0)):
        known = current.labels if current.pinned else settle(current.labels)
        merit = np.array([agreement(known, labels, graph.weights) for labels in partitions]) @ posterior
        if count or expected.max() - merit <= (PINNED_MARGIN if current.pinned else SWITCH_MARGIN):
            default = known
        elif current.pinned:
            default = _one_step(known, default, graph.weights)
    levels = [default]
    chosen = int(np.clip(default.max() - 1, 0, len(partitions) - 1))
    # The other levels hedge: they flatten the odds, and prefer few clusters.
    others = _cover(agreements, _softmax(odds / 4 - 1.5 * np.log(np.arange(len(odds)) + 2)), chosen)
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
