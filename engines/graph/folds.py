"""Cross-validation: which rows go in which fold, and the work on one fold, which any machine can do."""

import warnings
from contextlib import nullcontext
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.model_selection import StratifiedKFold

from ..frames import unnamed
from .baselines import MOST_BOOSTED_CLASSES, Guesses, baseline_guesses
from .goal import Goal
from .inputs import Inputs, with_terms
from .learn import learn_graph
from .model import Graph
from .table import read_table
from .training import read_training

FOLDS = 5
_SEARCHING = Lock()
"""A search is mostly Python, and two at once spend their time handing over the GIL. One fold's search and
another's boosting do run side by side."""


@dataclass(frozen=True)
class Fold:
    """Training rows, and the rows that the baselines are to class. The final graph has none of those."""

    train: Inputs
    labels: np.ndarray
    goal: Goal
    test: Inputs | None


class Fitted(NamedTuple):
    graph: Graph
    costs: np.ndarray
    baselines: list[Guesses]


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


def group_numbers(groups: pl.Series) -> np.ndarray:
    """Groups numbered from 0. A row without one is a group of its own."""
    numbers = unnamed(groups).rank("dense").cast(pl.Int64).fill_null(0).to_numpy(writable=True) - 1
    alone = numbers < 0
    numbers[alone] = numbers.max() + 1 + np.arange(alone.sum())
    return numbers


def fit_fold(fold: Fold) -> Fitted:
    """All that is learned, the choice of terms included, comes from the fold's training rows."""
    terms = fold.train.telling_terms(fold.labels)
    training = read_training(fold.train.frame(terms), fold.labels, fold.goal, seed=0)
    with _SEARCHING if len(fold.goal.classes) <= MOST_BOOSTED_CLASSES else nullcontext():
        graph, costs = learn_graph(training, fold.goal, seed=0)
    if fold.test is None:
        return Fitted(with_terms(graph, terms), costs, [])
    if fold.goal.series:  # To the baselines, a series is so many columns.
        training = read_training(training.frame, fold.labels, replace(fold.goal, series=()), seed=0)
    table, labels = training.table, training.searched
    test = read_table(fold.test.frame(terms), table.attributes)
    guesses = baseline_guesses(table, labels, fold.goal.row_weights(labels), test)
    return Fitted(with_terms(graph, terms), costs, list(guesses))
