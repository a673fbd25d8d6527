"""Splits a cluster of a fitted model, or merges two, at a user's request."""

from dataclasses import replace

import numpy as np

from .agglomeration import merge_cheapest
from .levels import refined
from .model import FittedModel


def merged(model: FittedModel, label: int, into: int) -> FittedModel:
    """One cluster becomes part of another, and follows it into its parents."""
    levels = model.levels.copy()
    above = slice(0, model.default + 1)
    levels[above, model.labels == label] = levels[above, np.argmax(model.labels == into), None]
    return model.with_levels(levels, model.default)


def split(model: FittedModel, label: int, unused: int) -> FittedModel:
    """Cuts a cluster of two or more exemplars at its last merge. The lighter part is labelled `unused`."""
    members = np.flatnonzero(model.labels == label)
    alone = replace(model.only(members), ignores_size=True)
    halves = alone.at_rest(merge_cheapest(alone.graph, 2)[0])
    levels = model.levels.copy()
    levels[model.default, members[halves == np.bincount(halves, alone.weights).argmin()]] = unused
    for level in range(model.default + 1, len(levels)):
        parents, finer = (np.unique(levels[row], return_inverse=True)[1] for row in (level - 1, level))
        levels[level] = refined(model.graph, parents, finer)
    return model.with_levels(levels, model.default)
