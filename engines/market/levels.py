"""Which rungs of the ladder become levels, and which level is the default."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .ladder import Crowd, Rung, centres_of

MOST_LEVELS = 6
MOST_BY_FIT = 24
"""Beyond this many clusters a better fit is no argument: only a clear gap justifies more than people will
read."""
TRIFLE = 0.001
"""A split worth less than this share of all scatter is immaterial, however clean it is."""

# The weight of each sign that a rung is the natural one, as fitted on generated tables.
LIFETIME, SEPARATION, FIT, COUNT = 3.0, 2.7, 8.0, -4.5


LOYALTY = 0.05
"""How much better than the standing clusters others must be expected to agree with the right ones."""
OVERDUE = 0.15
"""The same for a split or merge after a small batch."""
NESTED = 0.8


class Standing(NamedTuple):
    """The clusters that people know. If `firm`, their members stay put, but for one split or merge."""

    labels: np.ndarray
    firm: bool


def evidence(crowd: Crowd, rungs: list[Rung]) -> np.ndarray:
    """The log-odds that each rung but the first, which is one cluster of all, is the natural one.

    lifetime: how far the price of a merge jumps at this rung.
    separation: how much weaker its strongest link between clusters is than on the next finer rung.
    Both count for less where the rung only sets a small group aside, and says nothing of the rest.
    fit: its share of the best rung's value, after a rent on each cluster. Fit says little of shapes in a
        plane; there the other signs are surer, and even a faint link tells.
    """
    prices = np.log([rung.price for rung in rungs[1:]])
    links = np.log([rung.link + 0.05 for rung in rungs[1:]])
    shares = [np.bincount(rung.labels, crowd.weights) / crowd.weights.sum() for rung in rungs[1:]]
    gains = np.array([rung.value - rungs[0].value for rung in rungs[1:]]) / crowd.weights.sum()
    entropies = np.array([-share @ np.log(share) for share in shares])
    gains -= entropies / 2
    best = gains[: MOST_BY_FIT - 1].max()
    # Where every distinct record is a cluster of identical ones, nothing finer exists, at any price.
    finest = prices[-1] - (8 if len(shares[-1]) == len(crowd.weights) <= MOST_BY_FIT else 0)
    apart = LIFETIME * np.sqrt(np.maximum(-np.diff(prices, append=finest), 0))
    apart += SEPARATION * np.diff(links, append=links[-1])
    odds = (
        apart * np.maximum(np.minimum(entropies / np.log(2), 1), crowd.flatness)
        + FIT * (1 - crowd.flatness) * np.clip(1 + (gains - best) / max(best, 0.3), -1, 1)
        + COUNT * np.log1p(np.array([len(share) for share in shares]) / 20)
    )
    spread = crowd.points - np.average(crowd.points, axis=0, weights=crowd.weights)
    odds -= 10 * (np.exp(prices) < TRIFLE * (crowd.weights @ spread**2).sum())
    faint_links = np.log([rung.link + 0.01 for rung in rungs[1:]])
    return odds + crowd.flatness * (0.75 * odds + 2 * np.diff(faint_links, append=faint_links[-1]))


def choose_levels(
    crowd: Crowd,
    rungs: list[Rung],
    settle: Callable[[np.ndarray], np.ndarray],
    count: int | None,
    standing: Standing | None,
) -> tuple[np.ndarray, int]:
    """Nested levels from coarse to fine, and the index of the default.

    No one sign finds the right rung every time. So each rung is believed in proportion to its evidence, and
    the default is the partition expected to agree best with the right one.
    `settle` lets a partition's records trade until all rest.
    """
    if len(rungs) == 1:
        return rungs[0].labels[None], 0
    partitions, odds = [rung.labels for rung in rungs[1:]], evidence(crowd, rungs)
    belief, agreements = _believed(odds), _nested_agreements(partitions, crowd.weights)
    expected = agreements @ belief
    default = partitions[np.argmax(expected)] if count is None else rungs[min(count, len(rungs)) - 1].labels
    default = settle(default) if count else _without_remnants(crowd, default, settle)
    if standing and (standing.firm or (count is None and standing.labels.max() > 0)):
        known = standing.labels if standing.firm else settle(standing.labels)
        merit = np.array([agreement(known, labels, crowd.weights) for labels in partitions]) @ belief
        if count or expected.max() - merit <= (OVERDUE if standing.firm else LOYALTY):
            default = known
        elif standing.firm:
            default = _one_step(known, default, crowd.weights)
    levels = [default]
    chosen = int(np.clip(default.max() - 1, 0, len(partitions) - 1))
    # The other levels hedge: they trust the evidence less, and prefer few clusters.
    others = _cover(agreements, _believed(odds / 4 - 1.5 * np.log(np.arange(len(odds)) + 2)), chosen)
    for index in sorted((index for index in others if index < chosen), reverse=True):
        levels.insert(0, _coarsened(levels[0], partitions[index], crowd.weights))
    for index in sorted(index for index in others if index > chosen):
        levels.append(refined(crowd, levels[-1], partitions[index]))
    by_count = {labels.max() + 1: labels for labels in levels if labels.max() > 0} | {
        default.max() + 1: default
    }
    counts = sorted(by_count)
    return np.array([by_count[count] for count in counts]), counts.index(default.max() + 1)


def agreement(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> float:
    """The adjusted Rand index of two partitions of a large population."""
    both = _together(one * (other.max() + 1) + other, weights)
    return float(_adjusted(both, _together(one, weights), _together(other, weights)))


def refined(crowd: Crowd, parents: np.ndarray, finer: np.ndarray) -> np.ndarray:
    """`finer`, with each record that is apart from most of its cluster put in the nearest one below its own
    parent."""
    owners = _majorities(finer, parents, crowd.weights)
    apart = np.flatnonzero(owners[finer] != parents)
    centres = centres_of(crowd, finer)[0]
    distances = (centres**2).sum(axis=1) - 2 * crowd.points[apart] @ centres.T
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
    best = gains.argmax() if gains.max() > gains[0] + LOYALTY else 0
    return np.unique(steps[best], return_inverse=True)[1]


def _without_remnants(
    crowd: Crowd, labels: np.ndarray, settle: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """The settled partition. A cluster that nearly all its members have left goes to the one that took
    most, and a splinter to the largest."""
    settled = settle(labels)
    origins, sizes = _majorities(settled, labels, crowd.weights), np.bincount(settled, crowd.weights)
    remnants, splinters = (
        sizes < 0.1 * np.bincount(labels, crowd.weights)[origins],
        _splinters(crowd, settled),
    )
    heirs = np.where(remnants, _majorities(labels, settled, crowd.weights)[origins], np.arange(len(sizes)))
    heirs[splinters[heirs]] = sizes.argmax()
    return settle(heirs[settled]) if (remnants | splinters).any() else settled


def _splinters(crowd: Crowd, labels: np.ndarray) -> np.ndarray:
    """Tiny clusters whose centre lies inside the largest. In a plane, that one may be a ring around them."""
    centres, sizes = centres_of(crowd, labels)
    centre, members = centres[sizes.argmax()], labels == sizes.argmax()
    spread = np.average(((crowd.points[members] - centre) ** 2).sum(axis=1), weights=crowd.weights[members])
    return (sizes < 0.05 * sizes.max()) & (
        ((centres - centre) ** 2).sum(axis=1) < (1 - crowd.flatness) * spread
    )


def _believed(evidence: np.ndarray) -> np.ndarray:
    belief = np.exp(evidence - evidence.max())
    return belief / belief.sum()


def _together(labels: np.ndarray, weights: np.ndarray) -> float:
    """The chance that two records share a cluster."""
    return float(((np.bincount(labels, weights) / weights.sum()) ** 2).sum())


def _adjusted(both: np.ndarray | float, one: np.ndarray | float, other: np.ndarray | float) -> np.ndarray:
    return (both - one * other) / np.maximum((one + other) / 2 - one * other, 1e-12)


def _nested_agreements(partitions: list[np.ndarray], weights: np.ndarray) -> np.ndarray:
    """The rungs are nearly nested, so their sizes alone tell how far they agree."""
    together = np.array([_together(labels, weights) for labels in partitions])
    return _adjusted(np.minimum.outer(together, together), together[:, None], together)


def _cover(agreements: np.ndarray, belief: np.ndarray, default: int) -> list[int]:
    """The further rungs that most raise the chance that one of the levels is the right one."""
    chosen, covered = [], agreements[default]
    while len(chosen) < MOST_LEVELS - 1:
        gains = np.maximum(agreements - covered, 0) @ belief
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
