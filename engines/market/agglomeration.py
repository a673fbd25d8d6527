"""Agglomerative clustering of the exemplars: Ward's merge cost, discounted by links in a neighbour graph."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .market import Market, Valuation
from .neighbours import Links
from .valuations import part

LEAST_LINK = 0.0005
STRIDE = 0.3
"""About this share of the clusters merge between two cuts. Less is slower, and more skips good cuts."""
JUMP = 1.2
"""A cut is kept if the merge cost jumps there by this factor, and more than at any other in reach."""


class Cut(NamedTuple):
    """One partition of the hierarchy.

    sizes, spreads: each cluster's weight, and its members' mean squared distance from its centre.
    links: from each cluster to each. merge_cost: of the cheapest merge. value: above that of one cluster.
    """

    labels: np.ndarray
    centres: np.ndarray
    sizes: np.ndarray
    spreads: np.ndarray
    links: np.ndarray
    merge_cost: float
    value: float


class NeighbourGraph(NamedTuple):
    """Weighted points and their links.

    smoothness: how much a link lowers the cost of a merge, up to 1.
    flatness: 1 for numbers in a plane, where clusters may have any shape, and towards 0 for all else.
    """

    points: np.ndarray
    weights: np.ndarray
    links: Links
    smoothness: float
    flatness: float


def agglomerate(graph: NeighbourGraph, valuation: Valuation, start: int, wanted: int = 1) -> list[Cut]:
    """Cuts from two clusters up to `start`, one of which has `wanted`. Between cuts the records negotiate."""
    market = Market(valuation, merge_cheapest(graph, start)[0], keeps_count=True).negotiate()
    cuts, lengths = [], (graph.points**2).sum(axis=1)
    while (count := (labels := market.labels).max() + 1) > 1:
        centres, sizes = centres_of(graph, labels)
        links = graph.links.between(labels)
        spreads = np.bincount(labels, graph.weights * lengths) / sizes - (centres**2).sum(axis=1)
        fewest = max(count - max(int(count * STRIDE) - 2, 1), wanted if count > wanted else 1)
        groups = graph._replace(points=centres, weights=sizes)
        merges, costs = _merge(groups, spreads.copy(), links.copy(), max(fewest - 1, 1))
        cuts.append(Cut(labels, centres, sizes, spreads, links, float(costs[count]), market.total_value))
        reach = np.arange(fewest, count)
        jumps = costs[reach] / costs[reach + 1]
        stop = reach[jumps.argmax()] if jumps.max() > JUMP else fewest
        if stop == count - 1:
            market.merge(*(int(np.argmax(labels == label)) for label in merges[count]))
        else:
            merged = _merged(merges, stop)
            awake = np.flatnonzero((np.bincount(merged) > 1)[merged][labels])
            market = Market(valuation, merged[labels], keeps_count=True).negotiate(awake)
    return [cut._replace(value=cut.value - market.total_value) for cut in reversed(cuts)]


def merge_cheapest(graph: NeighbourGraph, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point starts alone, and the cheapest merge is made until `count` clusters are left.

    Returns the labels, and by number of clusters, the cost of the merge that left one fewer.
    """
    links = graph.links.between(np.arange(len(graph.points)))
    merges, cost_by_count = _merge(graph, np.zeros(len(links)), links, count)
    return _merged(merges, count), cost_by_count


def _merged(merges: np.ndarray, count: int) -> np.ndarray:
    """Each group's label when `count` are left."""
    into = np.arange(len(merges) - 1)
    into[merges[count + 1 :, 1]] = merges[count + 1 :, 0]
    while (into[into] != into).any():
        into = into[into]
    return np.unique(into, return_inverse=True)[1]


def centres_of(graph: NeighbourGraph, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's mean point and its weight."""
    sizes = np.bincount(labels, graph.weights)
    shares = np.zeros((len(sizes), len(labels)), dtype=np.float32)
    shares[labels, np.arange(len(labels))] = graph.weights / sizes[labels]
    return shares @ graph.points, sizes


class _Groups(NamedTuple):
    """gaps: squared distances between centres. spreads: mean squared distances from them.
    volumes: the strength of all of a group's links.
    partner, merge_costs: each group's cheapest merge; stale where a group is its own partner.
    active: those left, first. merges, cost_by_count: by the number of groups, the next merge and its cost.
    """

    gaps: np.ndarray
    links: np.ndarray
    sizes: np.ndarray
    spreads: np.ndarray
    volumes: np.ndarray
    partner: np.ndarray
    merge_costs: np.ndarray
    merges: np.ndarray
    active: np.ndarray
    cost_by_count: np.ndarray


def _merge(
    graph: NeighbourGraph, spreads: np.ndarray, links: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each point of the graph is a group. Returns `merges` and `cost_by_count` of `_Groups`."""
    centres, sizes = graph.points, graph.weights
    gaps = centres @ (-2 * centres).T
    lengths = gaps.diagonal() / -2
    gaps += lengths
    gaps += lengths[:, None]
    partner, active = np.arange(len(sizes)), np.arange(len(sizes))
    merges = np.zeros((len(sizes) + 1, 2), dtype=np.int64)
    merge_costs, cost_by_count = np.zeros(len(sizes)), np.zeros(len(sizes) + 1)
    volumes = links.sum(axis=1) + 1e-12
    groups = _Groups(
        gaps, links, sizes.copy(), spreads, volumes, partner, merge_costs, merges, active, cost_by_count
    )
    _merge_until(groups, graph.smoothness, graph.flatness, count)
    return merges, cost_by_count


@kernel(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")
def _merge_until(groups: _Groups, smoothness: float, flatness: float, count: int) -> None:
    left = len(groups.sizes)
    while left > count:
        one = groups.active[0]
        for other in groups.active[:left]:
            one = other if groups.merge_costs[other] < groups.merge_costs[one] else one
        if groups.partner[one] == one:
            _find_partner(groups, one, left, smoothness, flatness)
        else:
            groups.cost_by_count[left] = groups.merge_costs[one]
            _absorb(groups, one, groups.partner[one], left)
            left -= 1


@part
def _find_partner(groups: _Groups, one: int, left: int, smoothness: float, flatness: float) -> None:
    """A merge costs the scatter that it adds, less the more the two are linked.

    In a plane, one shape may curl round another, so centres count as no nearer than the shapes are wide.
    """
    sizes, volumes, unlinked, best = groups.sizes, groups.volumes, LEAST_LINK**-smoothness, np.inf
    for other in groups.active[:left]:
        gap = max(groups.gaps[one, other], flatness * (groups.spreads[one] + groups.spreads[other]), 1e-9)
        cost = gap * sizes[one] * sizes[other] / (sizes[one] + sizes[other])
        tie = groups.links[one, other]
        cost *= (tie / volumes[one] + tie / volumes[other] + LEAST_LINK) ** -smoothness if tie else unlinked
        if cost < best and other != one:
            best, groups.partner[one] = cost, other
    groups.merge_costs[one] = best


@part
def _absorb(groups: _Groups, one: int, two: int, left: int) -> None:
    gaps, links, kept = groups.gaps, groups.links, 0
    share, gap = groups.sizes[one] / (groups.sizes[one] + groups.sizes[two]), gaps[one, two]
    for place in range(left):
        other = groups.active[kept] = groups.active[place]
        kept += other != two
        apart = share * gaps[one, other] + (1 - share) * gaps[two, other] - share * (1 - share) * gap
        gaps[one, other] = gaps[other, one] = apart
        if links[two, other]:
            links[one, other] = links[other, one] = links[one, other] + links[two, other]
        if groups.partner[other] == one or groups.partner[other] == two:
            groups.partner[other] = other
    spreads = groups.spreads
    spreads[one] = share * spreads[one] + (1 - share) * spreads[two] + share * (1 - share) * gap
    groups.sizes[one] += groups.sizes[two]
    groups.volumes[one] += groups.volumes[two]
    groups.merges[left, 0], groups.merges[left, 1] = one, two
    groups.partner[one], groups.merge_costs[one] = one, 0.0
