"""The hierarchy: clusters merge one pair at a time as their rent rises, and a few rungs become levels."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .market import Market, Valuation
from .neighbours import Links
from .valuations import part

LEAST_LINK = 0.0005
LEAP = 3.0


class Rung(NamedTuple):
    """One partition on the way up. price: what its cheapest merge costs. link: the strongest between two
    clusters."""

    labels: np.ndarray
    price: float
    link: float
    value: float


class Crowd(NamedTuple):
    """Weighted points and their links.

    smoothness: how much a link lowers the price of a merge, up to 1.
    flatness: 1 for numbers in a plane, where clusters may have any shape, and towards 0 for all else.
    """

    points: np.ndarray
    weights: np.ndarray
    links: Links
    smoothness: float
    flatness: float


def climb(crowd: Crowd, valuation: Valuation, start: int) -> list[Rung]:
    """The partitions from about `start` clusters down to two. After each merge the records trade on."""
    market = Market(valuation, _first_rung(crowd, start), keeps_count=True).negotiate()
    rungs, lengths = [], (crowd.points**2).sum(axis=1)
    while (count := (labels := market.labels).max() + 1) > 1:
        centres, sizes = centres_of(crowd, labels)
        links = crowd.links.between(labels)
        volumes = np.maximum(links.sum(axis=1), 1e-12)
        ties = links * (1 / volumes[:, None] + 1 / volumes)
        np.fill_diagonal(ties, 0)
        spreads = np.bincount(labels, crowd.weights * lengths) / sizes - (centres**2).sum(axis=1)
        merged, paid = _merge(crowd._replace(points=centres, weights=sizes), spreads, links, count - 1)
        rungs.append(Rung(labels, float(paid[count]), ties.max(), market.total_value))
        one = np.flatnonzero(merged != np.arange(count))[0]
        market.merge(int(np.argmax(labels == merged[one])), int(np.argmax(labels == one)))
    return [Rung(labels, np.inf, 0.0, market.total_value), *rungs[::-1]]


def merge_cheapest(crowd: Crowd, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point starts alone, and the cheapest merge is made until `count` clusters are left.

    Returns the labels, and by number of clusters, the price of the merge that left one fewer.
    """
    links = crowd.links.between(np.arange(len(crowd.points)))
    into, paid = _merge(crowd, np.zeros(len(links)), links, count)
    return np.unique(into, return_inverse=True)[1], paid


def _first_rung(crowd: Crowd, start: int) -> np.ndarray:
    """`start` clusters, or more if the price leapt on the way there: then many small groups stand well
    apart."""
    labels, paid = merge_cheapest(crowd, start)
    counts = np.arange(start + 1, len(labels) // 6)
    leaps = paid[counts] / paid[counts + 1]
    return merge_cheapest(crowd, counts[leaps.argmax()] + 3)[0] if leaps.max(initial=0) > LEAP else labels


def centres_of(crowd: Crowd, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's mean point and its weight."""
    sizes = np.bincount(labels, crowd.weights)
    shares = np.zeros((len(sizes), len(labels)), dtype=np.float32)
    shares[labels, np.arange(len(labels))] = crowd.weights / sizes[labels]
    return shares @ crowd.points, sizes


class _Groups(NamedTuple):
    """gaps: squared distances between centres. spreads: mean squared distances from them.
    volumes: the strength of all of a group's links.
    partner, prices: each group's best proposal; one that is its own partner must propose anew.
    into: the group that each has merged into. living: those left, first. paid: see `merge_cheapest`.
    """

    gaps: np.ndarray
    links: np.ndarray
    sizes: np.ndarray
    spreads: np.ndarray
    volumes: np.ndarray
    partner: np.ndarray
    prices: np.ndarray
    into: np.ndarray
    living: np.ndarray
    paid: np.ndarray


def _merge(crowd: Crowd, spreads: np.ndarray, links: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point of the crowd is a group. Returns the group that each ends in, and the prices paid."""
    centres, sizes = crowd.points, crowd.weights
    gaps = centres @ (-2 * centres).T
    lengths = gaps.diagonal() / -2
    gaps += lengths
    gaps += lengths[:, None]
    partner, into, living = (np.arange(len(sizes)) for _ in range(3))
    prices, paid = np.zeros(len(sizes)), np.zeros(len(sizes) + 1)
    volumes = links.sum(axis=1) + 1e-12
    groups = _Groups(gaps, links, sizes.copy(), spreads, volumes, partner, prices, into, living, paid)
    _merge_until(groups, crowd.smoothness, crowd.flatness, count)
    while (into[into] != into).any():
        into = into[into]
    return into, paid


@kernel(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")
def _merge_until(groups: _Groups, smoothness: float, flatness: float, count: int) -> None:
    left = len(groups.sizes)
    while left > count:
        one = groups.living[0]
        for other in groups.living[:left]:
            one = other if groups.prices[other] < groups.prices[one] else one
        if groups.partner[one] == one:
            _propose(groups, one, left, smoothness, flatness)
        else:
            groups.paid[left] = groups.prices[one]
            _absorb(groups, one, groups.partner[one], left)
            left -= 1


@part
def _propose(groups: _Groups, one: int, left: int, smoothness: float, flatness: float) -> None:
    """A merge costs the scatter that it adds, less the more the two are linked.

    In a plane, one shape may curl round another, so centres count as no nearer than the shapes are wide.
    """
    sizes, volumes, unlinked, best = groups.sizes, groups.volumes, LEAST_LINK**-smoothness, np.inf
    for other in groups.living[:left]:
        gap = max(groups.gaps[one, other], flatness * (groups.spreads[one] + groups.spreads[other]), 1e-9)
        cost = gap * sizes[one] * sizes[other] / (sizes[one] + sizes[other])
        tie = groups.links[one, other]
        cost *= (tie / volumes[one] + tie / volumes[other] + LEAST_LINK) ** -smoothness if tie else unlinked
        if cost < best and other != one:
            best, groups.partner[one] = cost, other
    groups.prices[one] = best


@part
def _absorb(groups: _Groups, one: int, two: int, left: int) -> None:
    gaps, links, kept = groups.gaps, groups.links, 0
    share, gap = groups.sizes[one] / (groups.sizes[one] + groups.sizes[two]), gaps[one, two]
    for place in range(left):
        other = groups.living[kept] = groups.living[place]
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
    groups.into[two], groups.partner[one], groups.prices[one] = one, one, 0.0
