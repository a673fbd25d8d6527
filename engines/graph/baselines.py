"""The usual models, trained on the same rows as a graph, to show what its small size costs or gains."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .bins import Binned, bin_table, cut_table, learn_cuts
from .boosting import boost
from .table import Table
from .trees import Targets, grow_tree

SINGLE_TEST, TREE, BOOSTING = "best single test", "decision tree", "gradient boosting"
MOST_BOOSTED_CLASSES = 20


class Guesses(NamedTuple):
    model: str
    labels: np.ndarray
    conditions: int


def baseline_guesses(train: Table, labels: np.ndarray, weights: np.ndarray, test: Table) -> Iterator[Guesses]:
    """`weights` holds what one row of each class weighs."""
    row_weights = weights[labels] / weights[labels].mean()
    cuts = learn_cuts(train, row_weights)
    known, unknown = bin_table(train, cuts), cut_table(test, cuts)
    classes, labels = np.unique(labels, return_inverse=True)
    targets = Targets.of_classes(labels, row_weights)
    tree = grow_tree(known, targets, _best_size(known, labels, targets))
    yield Guesses(SINGLE_TEST, classes[tree.predict(unknown, 1).argmax(1)], 1)
    yield Guesses(TREE, classes[tree.predict(unknown).argmax(1)], tree.tests)
    if 1 < len(classes) <= MOST_BOOSTED_CLASSES:
        guessed, tests = boost(known, labels, row_weights, unknown)
        yield Guesses(BOOSTING, classes[guessed], tests)


def _best_size(table: Binned, labels: np.ndarray, targets: Targets) -> int:
    """The number of tests that does best on held-out thirds of the training rows; on many rows, on one."""
    sizes = (np.unique(np.geomspace(2, 62 + 2 * labels.max(), 12).astype(int)) - 1).tolist()
    thirds = np.empty(len(labels), int)
    thirds[np.lexsort((np.random.default_rng(0).random(len(labels)), labels))] = np.arange(len(labels)) % 3
    hits = np.zeros(len(sizes))
    for third in range(3 if len(labels) <= 2000 else 1):
        held = thirds == third
        if held.any() and not held.all():
            tree = grow_tree(table, targets, sizes[-1], np.flatnonzero(~held))
            bins, weights = table.bins.compress(held, axis=1), targets.weights[held]
            hits += [weights[tree.predict(bins, size).argmax(1) == labels[held]].sum() for size in sizes]
    return sizes[int(hits.round(6).argmax())]
