"""Groups MinHash sketches into forms: near copies first, then by average linkage."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .candidates import candidate_pairs
from .sketches import BINS, overlap
from .thresholds import COMPETITOR_SHARE, HALF_SHARED, LEAST_OVERLAP, NEAR_COPY, is_close, is_revision

_SAMPLE = 16
_NEIGHBOURS = 10
_REOPEN_GROWTH = 1.1


def group_sketches(sketches: np.ndarray, previous: np.ndarray | None = None) -> np.ndarray:
    """Labels each sketch with the first row of its group. Rows must be in an order unrelated to wording.

    Rows with the same `previous` label stay together and are compared through a sample. Only rows whose label
    is negative, and the groups that these change, look for partners.
    """
    rows = np.arange(len(sketches))
    active = np.ones(len(rows), bool) if previous is None else previous < 0
    labels = rows if previous is None else _first_rows(np.where(active, -1 - rows, previous))
    if not active.any():
        return labels
    labels = _join_near_copies(sketches, labels, active)
    while True:
        merged = _Linkage(sketches, labels, active).run()
        if np.array_equal(merged, labels):
            return labels
        labels = merged


def update_groups(sketches: np.ndarray, before: np.ndarray, departed: np.ndarray) -> np.ndarray:
    """Groups after arrivals (negative in `before`) and departures (their former labels are `departed`).

    A group is opened and formed anew each time that comings and goings pass another tenth of its size. So
    it can split, small groups are as one batch would make them, and large ones cost little for each arrival.
    """
    labels = group_sketches(sketches, before)
    old = before >= 0
    if not old.any():
        return labels
    kept = np.bincount(labels[old], minlength=len(labels))
    turnover = np.bincount(labels[~old], minlength=len(labels))
    former, first = np.unique(before, return_index=True)
    np.add.at(turnover, labels[first[np.searchsorted(former, departed[np.isin(departed, former)])]], 1)
    reopened = _size_class(kept + turnover) != _size_class(kept)
    return group_sketches(sketches, np.where(reopened[labels], -1, labels))


def _size_class(sizes: np.ndarray) -> np.ndarray:
    return np.floor(np.log1p(sizes) / np.log(_REOPEN_GROWTH))


def _first_rows(labels: np.ndarray) -> np.ndarray:
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return first[inverse]


def _sampled_rows(labels: np.ndarray) -> np.ndarray:
    """The first few rows of each group, group by group."""
    order = np.argsort(labels, kind="stable")
    return order[np.arange(len(order)) - np.searchsorted(labels[order], labels[order]) < _SAMPLE]


def _pair_overlaps(sketches: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    blocks = np.array_split(pairs, len(pairs) // 256 + 1)
    return np.concatenate([overlap(sketches[block[:, 0]], sketches[block[:, 1]]) for block in blocks])


def _join_near_copies(sketches: np.ndarray, labels: np.ndarray, active: np.ndarray) -> np.ndarray:
    rows = _sampled_rows(labels)
    pairs = candidate_pairs(sketches[rows], rows, bands=48)
    pairs = pairs[active[pairs].any(axis=1)]
    left, right = labels[pairs[_pair_overlaps(sketches, pairs) >= NEAR_COPY]].T
    links = coo_array((np.ones(len(left), bool), (left, right)), shape=(len(labels), len(labels)))
    return _first_rows(connected_components(links, directed=False)[1][labels])


@dataclass
class _Group:
    """sample: its first rows. cohesion: their mean overlap, None for one document.
    neighbours: its mean overlap with other groups.
    """

    sample: np.ndarray
    size: int
    cohesion: float | None
    neighbours: dict[int, float] = field(default_factory=dict)


class _Linkage:
    """Average linkage over candidate pairs. A merged group gets a new key, so old heap entries lapse."""

    def __init__(self, sketches: np.ndarray, labels: np.ndarray, active: np.ndarray) -> None:
        self.sketches, self.labels = sketches, labels
        self.groups: dict[int, _Group] = {}
        self.heap: list[tuple[float, int, int]] = []
        self.merges: list[tuple[int, int, int]] = []
        rows = _sampled_rows(labels)
        owners = labels[rows]
        sizes, changed = np.bincount(labels), np.bincount(labels, active) > 0
        pairs = candidate_pairs(sketches[rows], owners, bands=BINS // 2)
        pairs = pairs[changed[pairs].any(axis=1)]
        # Between single documents, which most groups of a varied corpus are, one pass settles it.
        single = (sizes[pairs] == 1).all(axis=1)
        overlaps = _pair_overlaps(sketches, pairs)
        worthwhile = overlaps >= LEAST_OVERLAP * np.where(single, COMPETITOR_SHARE, 1 / 3)
        pairs, overlaps, single = pairs[worthwhile], overlaps[worthwhile], single[worthwhile]
        for key in np.unique(pairs).tolist():
            sample = rows[slice(*np.searchsorted(owners, [key, key + 1]))]
            self.groups[key] = _Group(sample, int(sizes[key]), self._cohesion(sample))
        for (left, right), shared, exact in zip(pairs.tolist(), overlaps.tolist(), single, strict=True):
            self._link(left, right, shared if exact else self._mean_overlap(left, right))

    def run(self) -> np.ndarray:
        while self.heap:
            negated, left, right = heapq.heappop(self.heap)
            if left in self.groups and right in self.groups and self._related(left, right, -negated):
                self._merge(left, right)
        final = np.arange(len(self.labels) + len(self.merges))
        for left, right, key in reversed(self.merges):
            final[left] = final[right] = final[key]
        return _first_rows(final[self.labels])

    def _related(self, left: int, right: int, shared: float) -> bool:
        small, large = sorted((left, right), key=lambda key: self.groups[key].size)
        return self._close(small, large, shared) or is_revision(
            shared, self.groups[small].size, self._competitors(small, large, shared)
        )

    def _close(self, left: int, right: int, shared: float) -> bool:
        cohesions = (self.groups[left].cohesion, self.groups[right].cohesion)
        return is_close(shared, [cohesion for cohesion in cohesions if cohesion is not None])

    def _competitors(self, small: int, large: int, shared: float) -> Iterator[float]:
        """The small group's overlaps with other forms, and with one-offs too if the link is a weak one.

        Many single documents that all have most of their wording in common are a form yet to be joined up.
        """
        for key, competitor in self.groups[small].neighbours.items():
            if key == large or competitor < COMPETITOR_SHARE * shared:
                continue
            if self.groups[key].size == 1:
                if shared < HALF_SHARED:
                    yield competitor
            elif not self._close(key, large, self._mean_overlap(key, large)):
                yield competitor

    def _merge(self, left: int, right: int) -> None:
        key = len(self.labels) + len(self.merges)
        self.merges.append((left, right, key))
        one, other = self.groups.pop(left), self.groups.pop(right)
        sample = np.union1d(one.sample, other.sample)[:_SAMPLE]
        self.groups[key] = _Group(sample, one.size + other.size, self._cohesion(sample))
        known = one.neighbours | other.neighbours
        around = [neighbour for neighbour in known if neighbour in self.groups]
        for neighbour in around:
            self.groups[neighbour].neighbours.pop(left, None)
            self.groups[neighbour].neighbours.pop(right, None)
        for neighbour in heapq.nlargest(_NEIGHBOURS, around, key=known.__getitem__):
            self._link(neighbour, key, self._mean_overlap(neighbour, key))

    def _link(self, left: int, right: int, shared: float) -> None:
        self.groups[left].neighbours[right] = self.groups[right].neighbours[left] = shared
        if shared >= LEAST_OVERLAP:
            heapq.heappush(self.heap, (-shared, left, right))

    def _mean_overlap(self, left: int, right: int) -> float:
        ours, theirs = self.sketches[self.groups[left].sample], self.sketches[self.groups[right].sample]
        return float(overlap(ours[:, None], theirs).mean())

    def _cohesion(self, sample: np.ndarray) -> float | None:
        if len(sample) < 2:
            return None
        sketches = self.sketches[sample]
        return float(
            (overlap(sketches[:, None], sketches).sum() - len(sample)) / (len(sample) ** 2 - len(sample))
        )
