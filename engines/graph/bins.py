"""A table's values as the numbers of a few bins, from which trees are grown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .table import Table

MISSING = 0
_MOST_BINS, _LEAST_BINS, _ALL_BINS = 128, 32, 6400
"""A column of numbers gets its share of all bins, within these bounds."""
_MOST_VALUES = 30


class Binned(NamedTuple):
    """bins: a row a column. The bins of all columns are numbered through as slots, each column's from its
    place in `firsts`. ordered: false for a category. commonest: the slot that holds most of a column's rows.
    slots: each row's other slots, from its place in `starts`. Most flags so cost nothing to count.
    """

    bins: np.ndarray
    ordered: np.ndarray
    firsts: np.ndarray
    commonest: np.ndarray
    starts: np.ndarray
    slots: np.ndarray


def learn_cuts(table: Table, weights: np.ndarray) -> list[np.ndarray]:
    """For numbers, cuts at even ranks, halfway between values. A category's commonest values stand alone.

    Heavy rows are repeated, so that the bins are fine where a rare class lies.
    """
    rows = np.repeat(np.arange(len(weights)), np.rint(weights / weights.mean()).clip(1).astype(int))
    measured = sum(attribute.kind != "flag" and not attribute.known for attribute in table.attributes)
    bins = min(max(_ALL_BINS // max(measured, 1), _LEAST_BINS), _MOST_BINS)
    return [
        np.arange(min(len(attribute.known), _MOST_VALUES) + 1) - 0.5
        if attribute.known
        else _even(values[rows], bins)
        for attribute, values in zip(table.attributes, table.values.T, strict=True)
    ]


def cut_table(table: Table, cuts: Sequence[np.ndarray]) -> np.ndarray:
    """The bins, with a row a column."""
    bins = np.empty(table.values.T.shape, np.uint8)
    for own, values, column in zip(cuts, table.values.T, bins, strict=True):
        column[:] = 1 + (values >= own[0] if len(own) == 1 else own.searchsorted(values, "right"))
    bins[np.isnan(table.values.T)] = MISSING
    return bins


def bin_table(table: Table, cuts: Sequence[np.ndarray]) -> Binned:
    bins = cut_table(table, cuts)
    firsts = np.cumsum([0, *(len(own) + 2 for own in cuts)])
    commonest = np.array([np.bincount(column).argmax() for column in bins], np.uint8)
    by_row = np.ascontiguousarray(bins.T)
    listed = by_row != commonest
    return Binned(
        bins,
        np.array([not attribute.known for attribute in table.attributes], bool),
        firsts,
        firsts[:-1] + commonest,
        np.concatenate([[0], np.cumsum(np.count_nonzero(listed, axis=1))]),
        (by_row + firsts[:-1].astype(np.uint32))[listed],
    )


def _even(values: np.ndarray, bins: int) -> np.ndarray:
    ordered = np.sort(values[~np.isnan(values)]).clip(-1e307, 1e307)
    places = np.flatnonzero(ordered[1:] != ordered[:-1])
    if len(places) >= bins:
        ranks = np.arange(1, bins) * len(ordered) // bins
        chosen = places.searchsorted(ranks).clip(max=len(places) - 1)
        places = places[chosen[np.diff(chosen, prepend=-1) > 0]]
    return (ordered[places] + ordered[places + 1]) / 2
