"""Which rungs of the ladder become levels, and which level is the default."""

from typing import NamedTuple

import numpy as np

from .ladder import Crowd, Rung, centres_of

MOST_LEVELS = 5
LOYALTY = 0.05
"""The clusters that people know stay, unless others are expected to agree with the data by this much more."""


class Evidence(NamedTuple):
    """Signs that a rung is the natural one, and the weight of each, as fitted on generated tables.

    lifetime: how far the price of a merge jumps at this rung.
    separation: how much weaker its strongest link between clusters is than on the next finer rung.
    fit: the share of the best rung's value that it reaches, where links cannot be trusted.
    count: the logarithm of the number of clusters.
    """

    lifetime: float
    separation: float
    fit: float
    count: float


WEIGHTS = Evidence(lifetime=2.0, separation=1.0, fit=6.0, count=-1.2)


def signs(rungs: list[Rung], smoothness: float) -> np.ndarray:
    """A row of evidence for each rung but the first, which is one cluster of all."""
    prices = np.log([rung.price for rung in rungs[1:]])
    links = np.log([rung.link + 0.05 for rung in rungs[1:]])
    gains = np.maximum([rung.value - rungs[0].value for rung in rungs[1:]], 0)
    return np.column_stack(
        Evidence(
            lifetime=-np.diff(prices, append=prices[-1]),
            separation=np.diff(links, append=links[-1]),
            fit=gains / max(gains.max(), 1e-9) * (1 - smoothness),
            count=np.log([rung.labels.max() + 1 for rung in rungs[1:]]),
        )
    )


def choose_levels(
    crowd: Crowd, rungs: list[Rung], count: int | None, known: np.ndarray | None
) -> tuple[np.ndarray, int]:
    """Nested levels from coarse to fine, and the index of the default.

    No one sign finds the right rung every time. So each rung is believed in proportion to its evidence, and
    the default is the partition expected to agree best with the right one. `known` is the standing default.
    """
    if len(rungs) == 1:
        return rungs[0].labels[None], 0
    partitions = [rung.labels for rung in rungs[1:]]
    evidence = signs(rungs, crowd.smoothness) @ np.array(WEIGHTS)
    belief = _believed(evidence)
    agreements = _nested_agreements(partitions, crowd.weights)
    chosen = int(np.argmax(agreements @ belief))
    default = partitions[chosen]
    if count is not None:
        chosen = min(max(count - 2, 0), len(partitions) - 1)
        default = rungs[min(count, len(rungs)) - 1].labels
    elif known is not None and known.max() > 0:
        expected = np.array([agreement(known, labels, crowd.weights) for labels in partitions]) @ belief
        if expected + LOYALTY >= agreements[chosen] @ belief:
            default, chosen = known, min(known.max() - 1, len(partitions) - 1)
    others = _cover(agreements, _believed(evidence / 2), chosen)
    levels = [default]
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
    """`finer`, with each record that is apart from most of its cluster put in the nearest one below its own parent."""
    owners = _majorities(finer, parents, crowd.weights)
    apart = np.flatnonzero(owners[finer] != parents)
    centres = centres_of(crowd, finer)[0]
    distances = (centres**2).sum(axis=1) - 2 * crowd.points[apart] @ centres.T
    distances[owners != parents[apart, None]] = np.inf
    labels = finer.copy()
    labels[apart] = np.where(np.isin(parents[apart], owners), distances.argmin(axis=1), -1 - parents[apart])
    return np.unique(labels, return_inverse=True)[1]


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


def _majorities(labels: np.ndarray, votes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    shape = (labels.max() + 1, votes.max() + 1)
    return np.bincount(labels * shape[1] + votes, weights, shape[0] * shape[1]).reshape(shape).argmax(axis=1)


def _coarsened(children: np.ndarray, coarser: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.unique(_majorities(children, coarser, weights), return_inverse=True)[1][children]
