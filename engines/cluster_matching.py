"""Matches new clusters to old ones by shared members, so that labels persist from run to run."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

LEAST_OVERLAP = 0.25
"""The Jaccard overlap at which a cluster may still count as the same one."""


class Overlap(NamedTuple):
    """What an old and a new cluster have in common, as a count, and as a share of the two together, of
    the old and of the new."""

    old: int
    new: int
    shared: int
    jaccard: float
    of_old: float
    of_new: float

    @property
    def alike(self) -> bool:
        return self.jaccard >= LEAST_OVERLAP or self.of_old > 0.8


class ClusterMatching(NamedTuple):
    """ids: the old cluster that a new one continues; none is continued twice.
    successors: each old cluster's best match among the new. predecessors: the reverse.
    """

    ids: dict[int, int]
    successors: dict[int, int]
    predecessors: dict[int, int]


def overlaps(old: np.ndarray, new: np.ndarray) -> list[Overlap]:
    """The pairs of clusters that share records, those that share most first.

    A record whose old label is negative had no cluster.
    """
    olds, old_places = np.unique(old, return_inverse=True)
    news, new_places = np.unique(new, return_inverse=True)
    pairs, shared = np.unique(old_places * len(news) + new_places, return_counts=True)
    before, after = np.divmod(pairs, max(len(news), 1))
    old_sizes, new_sizes = np.bincount(old_places)[before], np.bincount(new_places)[after]
    columns = (
        olds[before],
        news[after],
        shared,
        shared / (old_sizes + new_sizes - shared),
        shared / old_sizes,
        shared / new_sizes,
    )
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return sorted((Overlap(*row) for row in rows if row[0] >= 0), key=lambda pair: -pair.shared)


def match_clusters(pairs: Iterable[Overlap]) -> ClusterMatching:
    """Matches greedily, in the order of `pairs`."""
    found, continued = ClusterMatching({}, {}, {}), set()
    for pair in pairs:
        found.successors.setdefault(pair.old, pair.new)
        found.predecessors.setdefault(pair.new, pair.old)
        if pair.new not in found.ids and pair.old not in continued:
            found.ids[pair.new] = pair.old
            continued.add(pair.old)
    return found


def stable_labels(old: np.ndarray, new: np.ndarray, unused: int) -> np.ndarray:
    """For each label of `new` from 0, the old label that it continues, else one from `unused` up, largest
    first."""
    labels = np.full(new.max() + 1, -1)
    pairs = sorted(overlaps(old, new), key=lambda pair: -pair.jaccard)
    for label, before in match_clusters(pair for pair in pairs if pair.alike).ids.items():
        labels[label] = before
    by_size = np.argsort(-np.bincount(new), kind="stable")
    born = by_size[labels[by_size] < 0]
    labels[born] = unused + np.arange(len(born))
    return labels
