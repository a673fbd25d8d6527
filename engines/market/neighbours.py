"""Exact nearest-neighbour search, and the shared-neighbour graph that is built from it."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel

LANES = 32
ROWS_AT_ONCE = 256
NEIGHBOURS = 10


class NeighbourIndex:
    """Finds the nearest of some fixed points. Distances are squared."""

    def __init__(self, points: np.ndarray) -> None:
        self.count = len(points)
        width = -(-self.count // LANES) * LANES
        self._doubled = np.zeros((points.shape[1], width), dtype=np.float32)
        self._doubled[:, : self.count] = -2 * points.T
        self._lengths = np.full(width, 1e30, dtype=np.float32)
        self._lengths[: self.count] = np.einsum("ij,ij->i", points, points)

    def nearest(self, points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The `count` nearest to each of `points`, nearest first and the earlier of equals, with their
        distances."""
        shape = (len(points), min(count, self.count))
        found, distances = np.empty(shape, dtype=np.int64), np.empty(shape, dtype=np.float32)
        lanes = np.empty(LANES, dtype=np.float32)
        short = np.empty(LANES + len(self._lengths), dtype=np.uint32)
        for start in range(0, len(points), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            _pick_nearest(
                points[rows] @ self._doubled, self._lengths, lanes, short, found[rows], distances[rows]
            )
        distances += np.einsum("ij,ij->i", points, points)[:, None]
        return found, np.maximum(distances, 0, out=distances)


@kernel(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def _pick_nearest(
    products: np.ndarray,
    lengths: np.ndarray,
    lanes: np.ndarray,
    short: np.ndarray,
    found: np.ndarray,
    distances: np.ndarray,
) -> None:
    """Points are dealt into lanes, and each lane's minimum is found with vector instructions. The k-th
    smallest of those bounds the k-th distance, so only the few lanes within the bound are searched.
    `short` lists those lanes, and then their points within the bound; listing them takes no branch."""
    width, last = products.shape[1], found.shape[1] - 1
    for row in range(len(products)):
        line, best, who = products[row], distances[row], found[row]
        for lane in range(len(lanes)):
            lanes[lane] = line[lane] + lengths[lane]
        for start in range(LANES, width, LANES):
            some, their = line[start : start + LANES], lengths[start : start + LANES]
            for lane in range(len(lanes)):
                distance = some[lane] + their[lane]
                lanes[lane] = distance if distance < lanes[lane] else lanes[lane]
        bound = _kth_smallest(lanes, last + 1)
        for place in range(last + 1):
            best[place], who[place] = bound, width
        near_lanes = np.uint64(0)
        for lane in range(len(lanes)):
            short[near_lanes] = lane
            near_lanes += np.uint64(lanes[lane] <= bound)
        listed = near_lanes
        for index in range(near_lanes):
            for start in range(0, width, LANES):
                point = short[listed] = np.uint32(start + short[index])
                listed += np.uint64(line[point] + lengths[point] <= bound)
        for index in range(near_lanes, listed):
            _insert(best, who, line[short[index]] + lengths[short[index]], np.int64(short[index]))


@kernel(_nrt=False, fastmath=True, inline="always")
def _kth_smallest(values: np.ndarray, k: int) -> np.float32:
    """By counting ranks, which takes no branch."""
    kth = np.float32(1e31)
    for index in range(len(values)):
        rank, value = np.int32(0), values[index]
        for other in range(len(values)):
            rank = np.int32(rank + np.int32(values[other] <= value))
        kth = min(kth, value if rank >= k else np.float32(1e31))
    return kth


@kernel(_nrt=False, fastmath=True, inline="always")
def _insert(best: np.ndarray, who: np.ndarray, distance: float, point: int) -> None:
    place = len(best)
    while place and (distance, point) < (best[place - 1], who[place - 1]):
        place -= 1
        if place + 1 < len(best):
            best[place + 1], who[place + 1] = best[place], who[place]
    if place < len(best):
        best[place], who[place] = distance, point


class Links(NamedTuple):
    """Each point's neighbours, nearest first and padded with -1, and how strong each link is; both ends
    agree.

    inner: the strength of a point's links to its own copies.
    """

    nearby: np.ndarray
    strength: np.ndarray
    inner: np.ndarray

    def between(self, labels: np.ndarray) -> np.ndarray:
        """The strength of all links from each cluster to each."""
        count = labels.max() + 1
        pairs = labels[:, None] * count + labels[self.nearby]
        links = np.bincount(pairs.ravel(), self.strength.ravel(), count * count)
        links[:: count + 1] += np.bincount(labels, self.inner, count)
        return links.reshape(count, count)


def link(points: np.ndarray, weights: np.ndarray) -> Links:
    """Links each point to its nearest, the more strongly the more neighbours they share.

    A heavy point has its own copies for neighbours, so its links to light points are weak.
    """
    count = len(points)
    found = NeighbourIndex(points).nearest(points, 1 + int(np.clip(count // 5, 3, NEIGHBOURS)))[0]
    nearby = np.full((count, 2 * found.shape[1]), -1, dtype=np.int64)
    strength = np.zeros(nearby.shape)
    _share_neighbours(found, nearby, strength, np.zeros(count, dtype=np.int64))
    strength *= count / max(strength.sum(), 1e-12)
    own, theirs = weights[:, None], weights[nearby]
    strength *= np.minimum(5 * np.minimum(own, theirs) / np.maximum(own, theirs), 1)
    return Links(nearby, strength, np.maximum(weights / np.median(weights) - 5, 0))


@kernel(_nrt=False, no_cfunc_wrapper=True)
def _share_neighbours(found: np.ndarray, nearby: np.ndarray, strength: np.ndarray, used: np.ndarray) -> None:
    wanted = found.shape[1]
    for rank in range(wanted):
        for point in range(len(found)):
            other = found[point, rank]
            known = other == point or max(used[point], used[other]) == nearby.shape[1]
            for place in range(used[point]):
                known |= nearby[point, place] == other
            if known:
                continue
            shared = 0
            for mine in range(wanted):
                for theirs in range(wanted):
                    shared += found[point, mine] == found[other, theirs]
            for one, two in ((point, other), (other, point)):
                nearby[one, used[one]] = two
                strength[one, used[one]] = shared / (2 * wanted - shared)
                used[one] += 1
