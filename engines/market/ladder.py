"""The hierarchy: clusters merge one pair at a time as their rent rises, and a few rungs become levels."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .market import Market, Valuation
from .neighbours import Links

LEAST_LINK = 0.001


class Rung(NamedTuple):
    """One partition on the way up. price: what its cheapest merge costs. link: the strongest between two clusters."""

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
    market = Market(valuation, merge_cheapest(crowd, start), keeps_count=True).negotiate()
    rungs = []
    while (count := (labels := market.labels).max() + 1) > 1:
        centres, sizes = centres_of(crowd, labels)
        links = crowd.links.between(labels)
        volumes = np.maximum(links.sum(axis=1), 1e-12)
        ties = links * (1 / volumes[:, None] + 1 / volumes)
        np.fill_diagonal(ties, 0)
        merged, price = _merge(centres, sizes, links, crowd.smoothness, count - 1)
        rungs.append(Rung(labels, price, ties.max(), market.total_value))
        one = np.flatnonzero(merged != np.arange(count))[0]
        market.merge(int(np.argmax(labels == merged[one])), int(np.argmax(labels == one)))
    return [Rung(labels, np.inf, 0.0, market.total_value), *rungs[::-1]]


def merge_cheapest(crowd: Crowd, count: int) -> np.ndarray:
    """Each point starts alone, and the cheapest merge is made until `count` clusters are left."""
    links = crowd.links.between(np.arange(len(crowd.points)))
    return np.unique(
        _merge(crowd.points, crowd.weights, links, crowd.smoothness, count)[0], return_inverse=True
    )[1]


def centres_of(crowd: Crowd, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's mean point and its weight."""
    sizes = np.bincount(labels, crowd.weights)
    shares = np.zeros((len(sizes), len(labels)), dtype=np.float32)
    shares[labels, np.arange(len(labels))] = crowd.weights / sizes[labels]
    return shares @ crowd.points, sizes


def _merge(
    centres: np.ndarray, sizes: np.ndarray, links: np.ndarray, smoothness: float, count: int
) -> tuple[np.ndarray, float]:
    gaps = centres @ (-2 * centres).T
    lengths = gaps.diagonal() / -2
    gaps += lengths
    gaps += lengths[:, None]
    into, partner, prices = np.arange(len(sizes)), np.arange(len(sizes)), np.zeros(len(sizes))
    price = _merge_until(
        gaps,
        links,
        sizes.copy(),
        links.sum(axis=1) + 1e-12,
        smoothness,
        count,
        into,
        partner,
        prices,
        np.arange(len(sizes)),
    )
    while (into[into] != into).any():
        into = into[into]
    return into, price


@kernel(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")
def _merge_until(
    gaps: np.ndarray,
    links: np.ndarray,
    sizes: np.ndarray,
    volumes: np.ndarray,
    smoothness: float,
    count: int,
    into: np.ndarray,
    partner: np.ndarray,
    prices: np.ndarray,
    living: np.ndarray,
) -> float:
    """A merge costs the scatter that it adds, less the more the two are linked. Each cluster keeps its best
    proposal in `partner` and `prices`; one whose partner has changed proposes anew when its turn comes."""
    left, price, unlinked = len(sizes), 0.0, LEAST_LINK**-smoothness
    while left > count:
        one = living[0]
        for place in range(left):
            one = living[place] if prices[living[place]] < prices[one] else one
        two = partner[one]
        if two == one:
            prices[one] = np.inf
            for place in range(left):
                other = living[place]
                cost = (
                    (max(gaps[one, other], 0) + 1e-9)
                    * sizes[one]
                    * sizes[other]
                    / (sizes[one] + sizes[other])
                )
                tie = links[one, other]
                cost *= (
                    (tie / volumes[one] + tie / volumes[other] + LEAST_LINK) ** -smoothness
                    if tie
                    else unlinked
                )
                if cost < prices[one] and other != one:
                    prices[one], partner[one] = cost, other
            continue
        price, share, gap, kept = prices[one], sizes[one] / (sizes[one] + sizes[two]), gaps[one, two], 0
        for place in range(left):
            other = living[kept] = living[place]
            kept += other != two
            apart = share * gaps[one, other] + (1 - share) * gaps[two, other] - share * (1 - share) * gap
            gaps[one, other] = gaps[other, one] = apart
            if links[two, other]:
                links[one, other] = links[other, one] = links[one, other] + links[two, other]
            if partner[other] == one or partner[other] == two:
                partner[other] = other
        sizes[one] += sizes[two]
        volumes[one] += volumes[two]
        into[two], partner[one], prices[one], left = one, one, 0.0, kept
    return price
