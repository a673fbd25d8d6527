"""An individual and its two mutations, move and swap. Evaluating a mutation takes constant time.

The paper's chromosome is an ordering with cut points. Order within a cluster means nothing, so an
individual is a label for each item, and moving a cut is handing one item to another cluster.
"""

from typing import Any, NamedTuple

import numpy as np

from ...core.kernels import kernel

_LEAST_GAIN = 1e-12


class Items(NamedTuple):
    """copies: how many identical rows each item stands for. least: the fewest rows a cluster may keep.
    by_size: whether a cluster counts in the fitness by its rows, or like any other.
    """

    distances: np.ndarray
    copies: np.ndarray
    least: float
    by_size: bool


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

    def fitness(self, items: Items) -> float:
        """The mean distance inside a cluster, averaged over rows or over clusters. Lower is better."""
        total = cluster_cost(self.inner, self.sizes, items.by_size).sum()
        return float(total / (self.sizes.sum() if items.by_size else len(self.sizes)))

    def copy(self) -> "Individual":
        return Individual(*(part.copy() for part in self))


def cluster_cost(inner: Any, size: Any, by_size: bool) -> Any:
    """The sum of its rows' mean distances to all its rows, or else the mean distance between two of them."""
    return inner / np.maximum(size * (1.0 if by_size else size - 1), 1.0)


_cost = kernel(cluster_cost, inline="always")


@kernel(inline="always")
def _rise(items: Items, individual: Individual, cluster: int, more_inner: float, more_rows: float) -> float:
    size, inner = individual.sizes[cluster], individual.inner[cluster]
    return _cost(inner + more_inner, size + more_rows, items.by_size) - _cost(inner, size, items.by_size)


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
            rise = _rise(items, individual, home, at_home, -shift) + _rise(
                items, individual, away, at_away, shift
            )
            if rise < -_LEAST_GAIN or forced > 0:
                forced -= 1
                _move(items, individual, item, away)
                if swap:
                    _move(items, individual, partner, home)
                break
