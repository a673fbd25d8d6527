"""Agglomerative clustering of the exemplars: Ward's merge cost, discounted by links in a neighbour graph."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .market import Market, Valuation
from .neighbours import Links
from .valuations import part

LEAST_LINK = 0.0005
JUMP = 3.0


class Cut(NamedTuple):
    """One partition of the hierarchy.

    merge_cost: of its cheapest merge. link: the strongest between two of its clusters. value: its total
        value.
    """

    labels: np.ndarray
    merge_cost: float
    link: float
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


def agglomerate(graph: NeighbourGraph, valuation: Valuation, start: int) -> list[Cut]:
    """The cuts from one cluster up to about `start`. After each merge the records negotiate again."""
    market = Market(valuation, _first_cut(graph, start), keeps_count=True).negotiate()
    cuts, lengths = [], (graph.points**2).sum(axis=1)
    while (count := (labels := market.labels).max() + 1) > 1:
        centres, sizes = centres_of(graph, labels)
        links = graph.links.between(labels)
        volumes = np.maximum(links.sum(axis=1), 1e-12)
        ties = links * (1 / volumes[:, None] + 1 / volumes)
        np.fill_diagonal(ties, 0)
        spreads = np.bincount(labels, graph.weights * lengths) / sizes - (centres**2).sum(axis=1)
        merged, cost_by_count = _merge(
            graph._replace(points=centres, weights=sizes), spreads, links, count - 1
        )
        cuts.append(Cut(labels, float(cost_by_count[count]), ties.max(), market.total_value))
        one = np.flatnonzero(merged != np.arange(count))[0]
        market.merge(int(np.argmax(labels == merged[one])), int(np.argmax(labels == one)))
    return [Cut(labels, np.inf, 0.0, market.total_value), *cuts[::-1]]


def merge_cheapest(graph: NeighbourGraph, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point starts alone, and the cheapest merge is made until `count` clusters are left.

    Returns the labels, and by number of clusters, the cost of the merge that left one fewer.
    """
    links = graph.links.between(np.arange(len(graph.points)))
    into, cost_by_count = _merge(graph, np.zeros(len(links)), links, count)
    return np.unique(into, return_inverse=True)[1], cost_by_count


def _first_cut(graph: NeighbourGraph, start: int) -> np.ndarray:
    """`start` clusters, or more if the merge cost jumped on the way: then many small groups are distinct."""
    labels, cost_by_count = merge_cheapest(graph, start)
    counts = np.arange(start + 1, len(labels) // 6)
    jumps = cost_by_count[counts] / cost_by_count[counts + 1]
    return merge_cheapest(graph, counts[jumps.argmax()] + 3)[0] if jumps.max(initial=0) > JUMP else labels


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
    into: the group that each has merged into. active: those left, first. cost_by_count: see `merge_cheapest`.
    """

    gaps: np.ndarray
    links: np.ndarray
    sizes: np.ndarray
    spreads: np.ndarray
    volumes: np.ndarray
    partner: np.ndarray
    merge_costs: np.ndarray
    into: np.ndarray
    active: np.ndarray
    cost_by_count: np.ndarray


def _merge(
    graph: NeighbourGraph, spreads: np.ndarray, links: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each point of the graph is a group. Returns the group that each ends in, and the merge costs."""
    centres, sizes = graph.points, graph.weights
    gaps = centres @ (-2 * centres).T
    lengths = gaps.diagonal() / -2
    gaps += lengths
    gaps += lengths[:, None]
    partner, into, active = (np.arange(len(sizes)) for _ in range(3))
    merge_costs, cost_by_count = np.zeros(len(sizes)), np.zeros(len(sizes) + 1)
    volumes = links.sum(axis=1) + 1e-12
    groups = _Groups(
        gaps, links, sizes.copy(), spreads, volumes, partner, merge_costs, into, active, cost_by_count
    )
    _merge_until(groups, graph.smoothness, graph.flatness, count)
    while (into[into] != into).any():
        into = into[into]
    return into, cost_by_count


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
    groups.into[two], groups.partner[one], groups.merge_costs[one] = one, one, 0.0
