"""Fitting the graph and the baselines on one fold."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

import numpy as np

from .baselines import MOST_BOOSTED_CLASSES, BaselinePrediction, predict_baselines
from .feature_matrix import read_features
from .inputs import Inputs, with_terms
from .learn import learn_graph
from .model import Graph
from .objective import Objective
from .training_data import read_training

_SEARCHING = Lock()
"""A search is mostly Python, and two at once spend their time handing over the GIL. One fold's search and
another's boosting do run side by side."""


@dataclass(frozen=True)
class Fold:
    """Training rows, and the rows that the baselines are to class. The final graph has none of those."""

    train: Inputs
    labels: np.ndarray
    groups: np.ndarray | None
    objective: Objective
    test: Inputs | None


class FoldResult(NamedTuple):
    graph: Graph
    costs: np.ndarray
    baselines: list[BaselinePrediction]


def fit_fold(fold: Fold) -> FoldResult:
    """All that is learned, the choice of terms included, comes from the fold's training rows."""
    terms = fold.train.informative_terms(fold.labels)
    training = read_training(fold.train.frame(terms), fold.labels, fold.objective, 0, fold.groups)
    with _SEARCHING if len(fold.objective.classes) <= MOST_BOOSTED_CLASSES else nullcontext():
        graph, costs = learn_graph(training, fold.objective, seed=0)
    if fold.test is None:
        return FoldResult(with_terms(graph, terms), costs, [])
    if fold.objective.series:  # To the baselines, a series is so many columns.
        training = read_training(training.frame, fold.labels, replace(fold.objective, series=()), seed=0)
    table, labels = training.table, training.searched
    test = read_features(fold.test.frame(terms), table.attributes)
    predictions = predict_baselines(
        table, labels, fold.objective.row_weights(labels), fold.objective.sizes, test
    )
    return FoldResult(with_terms(graph, terms), costs, list(predictions))
