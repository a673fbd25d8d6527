"""Assigning rows to cross-validation folds, and fitting the graph and the baselines on one fold."""

import warnings
from contextlib import nullcontext
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.model_selection import StratifiedKFold

from ..frames import unnamed
from .baselines import MOST_BOOSTED_CLASSES, BaselinePrediction, predict_baselines
from .feature_matrix import read_features
from .inputs import Inputs, with_terms
from .learn import learn_graph
from .model import Graph
from .objective import Objective
from .training_data import read_training

FOLDS = 5
_SEARCHING = Lock()
"""A search is mostly Python, and two at once spend their time handing over the GIL. One fold's search and
another's boosting do run side by side."""


@dataclass(frozen=True)
class Fold:
    """Training rows, and the rows that the baselines are to class. The final graph has none of those."""

    train: Inputs
    labels: np.ndarray
    objective: Objective
    test: Inputs | None


class FoldResult(NamedTuple):
    graph: Graph
    costs: np.ndarray
    baselines: list[BaselinePrediction]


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


def fit_fold(fold: Fold) -> FoldResult:
    """All that is learned, the choice of terms included, comes from the fold's training rows."""
    terms = fold.train.informative_terms(fold.labels)
    training = read_training(fold.train.frame(terms), fold.labels, fold.objective, seed=0)
    with _SEARCHING if len(fold.objective.classes) <= MOST_BOOSTED_CLASSES else nullcontext():
        graph, costs = learn_graph(training, fold.objective, seed=0)
    if fold.test is None:
        return FoldResult(with_terms(graph, terms), costs, [])
    if fold.objective.series:  # To the baselines, a series is so many columns.
        training = read_training(training.frame, fold.labels, replace(fold.objective, series=()), seed=0)
    table, labels = training.table, training.searched
    test = read_features(fold.test.frame(terms), table.attributes)
    predictions = predict_baselines(table, labels, fold.objective.row_weights(labels), test)
    return FoldResult(with_terms(graph, terms), costs, list(predictions))
