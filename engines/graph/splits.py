"""Parting rows into training and test rows: at random, by whole groups, or forward in time."""

import warnings
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.model_selection import StratifiedKFold

from ..dependence import time_blocks
from ..frames import unnamed

FOLDS = 5
_UNTESTED_PERIODS = 3
"""Of so many periods and `FOLDS` more, these come first and are only trained on."""


class Split(NamedTuple):
    train: np.ndarray
    test: np.ndarray


def split_rows(labels: np.ndarray, groups: np.ndarray | None, time: pl.Series | None) -> list[Split]:
    """No row is tested twice, and no group has rows on both sides of a split."""
    folds = assign_folds(labels, groups)
    if time is None:
        sides = [(folds != fold, folds == fold) for fold in np.unique(folds)]
    else:
        sides = _forward(time, groups, folds)
    return [Split(*map(np.flatnonzero, each)) for each in sides if each[0].any() and each[1].any()]


def _forward(
    time: pl.Series, groups: np.ndarray | None, folds: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each period after all that came before it, less the groups that the period holds.

    Where groups last so long that little would be left, each period is tested on two fifths of them.
    """
    periods, dated = time_blocks(time, _UNTESTED_PERIODS + FOLDS), unnamed(time).is_not_null().to_numpy()
    tested = np.unique(periods[dated])[1:][-FOLDS:]
    sides = [(dated & (periods < period), dated & (periods == period)) for period in tested]
    if groups is None:
        return sides

    def apart(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return train & ~np.isin(groups, groups[test]), test

    if all(apart(train, test)[0].sum() >= train.sum() / 2 for train, test in sides):
        return [apart(*each) for each in sides]
    return [apart(train, test & ((folds + 2 * turn) % FOLDS < 2)) for turn, (train, test) in enumerate(sides)]


def assign_folds(labels: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """Each row's fold, from 1. Groups stay whole, and are stratified by their rarest class.

    `StratifiedGroupKFold` is not used because it loops over the groups in Python, and they can be millions.
    """
    groups = np.arange(len(labels)) if groups is None else groups
    rarity = np.argsort(np.argsort(np.bincount(labels), kind="stable"))[labels]
    strata = np.full(groups.max() + 1, rarity.max())
    np.minimum.at(strata, groups, rarity)
    folds = np.empty(len(strata), np.int64)
    if np.bincount(strata).max() < FOLDS:  # scikit-learn refuses so few, which are dealt out in turn.
        folds[np.argsort(strata, kind="stable")] = np.arange(len(strata)) % FOLDS + 1
        return folds[groups]
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of classes with under 5 rows.
        splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(strata, strata)
        for fold, (_, test) in enumerate(splits, 1):
            folds[test] = fold
    return folds[groups]
