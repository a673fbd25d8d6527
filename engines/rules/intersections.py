"""Counting the rows in the intersection of several bitsets."""

import numpy as np

from ...core.kernels import kernel
from ..bitsets import popcount
from ..threads import map_slices

_WORDS_AT_ONCE = 1 << 23


def count_within(bits: np.ndarray, sets: np.ndarray, within: np.ndarray) -> np.ndarray:
    """For each row of `sets`, the rows of `within` that are in all the bitsets it names. -1 names none."""
    sets = np.ascontiguousarray(sets, np.int32)
    counts = np.empty(len(sets), np.int64)
    size = _WORDS_AT_ONCE // max(len(within), 1) + 1
    map_slices(
        lambda part: _count_within(bits, sets[part], within, np.empty_like(within), counts[part]),
        len(sets),
        size,
    )
    return counts


@kernel
def _count_within(
    bits: np.ndarray, sets: np.ndarray, within: np.ndarray, shared: np.ndarray, counts: np.ndarray
) -> None:
    for index in range(len(sets)):
        rows = within
        for position in range(sets.shape[1]):
            if sets[index, position] >= 0:
                own = bits[sets[index, position]]
                for word in range(len(within)):
                    shared[word] = rows[word] & own[word]
                rows = shared
        total = 0
        for word in range(len(within)):
            total += popcount(rows[word])
        counts[index] = total
