"""Splits and merges made from outside the market."""

from dataclasses import replace

import numpy as np

from .floor import Floor
from .ladder import merge_cheapest
from .levels import refined


def merged(floor: Floor, label: int, into: int) -> Floor:
    """One cluster becomes part of another, and follows it into its parents."""
    levels = floor.levels.copy()
    above = slice(0, floor.default + 1)
    levels[above, floor.labels == label] = levels[above, np.argmax(floor.labels == into), None]
    return floor.with_levels(levels, floor.default)


def split(floor: Floor, label: int, unused: int) -> Floor:
    """A cluster of two traders or more is cut where a merge would cost most. The lighter part is labelled
    `unused`."""
    members = np.flatnonzero(floor.labels == label)
    alone = replace(floor.only(members), even=True)
    halves = alone.at_rest(merge_cheapest(alone.crowd, 2)[0])
    levels = floor.levels.copy()
    levels[floor.default, members[halves == np.bincount(halves, alone.weights).argmin()]] = unused
    for level in range(floor.default + 1, len(levels)):
        parents, finer = (np.unique(levels[row], return_inverse=True)[1] for row in (level - 1, level))
        levels[level] = refined(floor.crowd, parents, finer)
    return floor.with_levels(levels, floor.default)
