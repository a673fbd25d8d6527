"""An individual and its two mutations, move and swap. Evaluating a mutation takes constant time.

The paper's chromosome is an ordering with cut points. Order within a cluster means nothing, so an
individual is a label for each item, and moving a cut is handing one item to another cluster.
"""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel

_LEAST_GAIN = 1e-12


class Items(NamedTuple):
    """copies: how many identical rows each item stands for. least: the fewest rows a cluster may keep."""

    distances: np.ndarray
    copies: np.ndarray
    least: float


class Individual(NamedTuple):
    """distance_sums: for each cluster and item, the sum of distances from the item to the cluster's rows.
    inner: for each cluster, the sum of distances over its ordered pairs of rows.
    """

    labels: np.ndarray
    sizes: np.ndarray
    inner: np.ndarray
    distance_sums: np.ndarray

    @classmethod
    def of(cls, items: Items, labels: np.ndarray, count: int) -> "Individual":
        members = (labels == np.arange(count)[:, None]) * items.copies
        distance_sums = members @ items.distances
        return cls(labels, members.sum(axis=1), (members * distance_sums).sum(axis=1), distance_sums)

    @property
    def fitness(self) -> float:
        """The mean over clusters of the mean distance between two of a cluster's rows. Lower is better."""
        return float(np.mean(self.inner / np.maximum(self.sizes * (self.sizes - 1), 1)))

    def copy(self) -> "Individual":
        return Individual(*(part.copy() for part in self))


@kernel
def _rise(individual: Individual, cluster: int, more_inner: float, more_rows: float) -> float:
    """By how much a cluster's mean distance would rise."""
    size, inner = individual.sizes[cluster], individual.inner[cluster]
    grown = size + more_rows
    return (inner + more_inner) / max(grown * (grown - 1), 1.0) - inner / max(size * (size - 1), 1.0)


@kernel
def _move(items: Items, individual: Individual, item: int, to: int) -> None:
    home, copies, distance_sums = individual.labels[item], items.copies[item], individual.distance_sums
    individual.inner[home] -= 2 * copies * distance_sums[home, item]
    individual.inner[to] += 2 * copies * distance_sums[to, item]
    individual.sizes[home] -= copies
    individual.sizes[to] += copies
    individual.labels[item] = to
    for other in range(len(items.copies)):
        distance_sums[home, other] -= copies * items.distances[item, other]
        distance_sums[to, other] += copies * items.distances[item, other]


@kernel
def mutate(items: Items, individual: Individual, pairs: np.ndarray, forced: int) -> None:
    """For each pair of items, moves the first to the second's cluster or swaps the two, if that is fitter.

    The first `forced` mutations happen even if it is not. None shrinks a cluster below the least size.
    """
    labels, sizes, distance_sums = individual.labels, individual.sizes, individual.distance_sums
    for trial in range(len(pairs)):
        item, partner = pairs[trial, 0], pairs[trial, 1]
        home, away = labels[item], labels[partner]
        if home == away:
            continue
        out = items.copies[item]
        for swap in range(2):
            back = items.copies[partner] * swap
            shift = out - back
            if (shift > 0 and sizes[home] - shift < items.least) or (
                shift < 0 and sizes[away] + shift < items.least
            ):
                continue
            between = out * back * items.distances[item, partner]
            at_home = 2 * (back * distance_sums[home, partner] - out * distance_sums[home, item] - between)
            at_away = 2 * (out * distance_sums[away, item] - back * distance_sums[away, partner] - between)
            rise = _rise(individual, home, at_home, -shift) + _rise(individual, away, at_away, shift)
            if rise < -_LEAST_GAIN or forced > 0:
                forced -= 1
                _move(items, individual, item, away)
                if swap:
                    _move(items, individual, partner, home)
                break
