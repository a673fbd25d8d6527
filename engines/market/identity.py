"""Lasting identity: which new cluster continues which old one."""

from typing import NamedTuple

import numpy as np

LEAST_OVERLAP = 0.25
"""The Jaccard overlap at which a cluster may still count as the same one."""


class Overlap(NamedTuple):
    """What an old and a new cluster have in common, as a share of the two together, of the old and of the
    new."""

    old: int
    new: int
    jaccard: float
    of_old: float
    of_new: float


def overlaps(old: np.ndarray, new: np.ndarray) -> list[Overlap]:
    """The pairs of clusters that share records. A record whose old label is negative had no cluster."""
    olds, old_places = np.unique(old, return_inverse=True)
    news, new_places = np.unique(new, return_inverse=True)
    pairs, shared = np.unique(old_places * len(news) + new_places, return_counts=True)
    before, after = np.divmod(pairs, max(len(news), 1))
    old_sizes, new_sizes = np.bincount(old_places)[before], np.bincount(new_places)[after]
    columns = (
        olds[before],
        news[after],
        shared / (old_sizes + new_sizes - shared),
        shared / old_sizes,
        shared / new_sizes,
    )
    return [
        Overlap(*row) for row in zip(*(column.tolist() for column in columns), strict=True) if row[0] >= 0
    ]


def heirs(pairs: list[Overlap]) -> dict[int, int]:
    """The old cluster that each new one continues, if any. Earlier pairs have the first claim."""
    found: dict[int, int] = {}
    taken = set()
    for pair in pairs:
        alike = pair.jaccard >= LEAST_OVERLAP or pair.of_old > 0.8
        if alike and pair.new not in found and pair.old not in taken:
            found[pair.new] = pair.old
            taken.add(pair.old)
    return found


def lasting_labels(old: np.ndarray, new: np.ndarray, unused: int) -> np.ndarray:
    """For each label of `new` from 0, the old label that it continues, else one from `unused` up, largest
    first."""
    labels = np.full(new.max() + 1, -1)
    for label, before in heirs(sorted(overlaps(old, new), key=lambda pair: -pair.jaccard)).items():
        labels[label] = before
    by_size = np.argsort(-np.bincount(new), kind="stable")
    born = by_size[labels[by_size] < 0]
    labels[born] = unused + np.arange(len(born))
    return labels
