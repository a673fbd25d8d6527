"""The usual models, trained on the same rows as a graph, to show what its small size costs or gains."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier

from .table import describe_column, read_table

SINGLE_TEST, TREE, BOOSTING = "best single test", "decision tree", "gradient boosting"
MOST_BOOSTED_CLASSES = 20
_BOOSTED_TREES = 100
_MOST_FLAGS = 30


class Guesses(NamedTuple):
    model: str
    labels: np.ndarray
    conditions: int


def baseline_guesses(
    train: pl.DataFrame, labels: np.ndarray, weights: np.ndarray, test: pl.DataFrame
) -> Iterator[Guesses]:
    """`weights` holds what one row of each class weighs."""
    known, unknown = _matrices(train, test)
    row_weights = weights[labels] / weights[labels].mean()
    classes = len(np.unique(labels))
    leaves = _best_leaves(known, labels, row_weights, classes)
    tree = _grow(known, labels, row_weights, leaves)
    yield Guesses(SINGLE_TEST, _cut_back(tree, 2)[tree.apply(unknown)], 1)
    yield Guesses(TREE, tree.predict(unknown), int(tree.get_n_leaves()) - 1)
    if 1 < classes <= MOST_BOOSTED_CLASSES:
        rounds = max(10, _BOOSTED_TREES // (classes if classes > 2 else 2))
        boosting: Any = HistGradientBoostingClassifier(
            max_iter=rounds,
            learning_rate=min(0.3, 5 / rounds),
            max_leaf_nodes=16,
            min_samples_leaf=min(20, len(labels) // 20 + 1),
            l2_regularization=1.0,
            early_stopping=cast(Any, False),
            random_state=0,
        )
        boosting.fit(_ranked(known, known), labels, row_weights)
        leaves = sum(each.get_n_leaf_nodes() - 1 for trees in boosting._predictors for each in trees)
        yield Guesses(BOOSTING, boosting.predict(_ranked(unknown, known)), int(leaves))


def _matrices(train: pl.DataFrame, test: pl.DataFrame) -> list[np.ndarray]:
    """Numbers as they are, and a flag for each of a category's commonest values."""
    attributes = [
        describe_column(column) for column in train.get_columns() if column.null_count() < len(column)
    ]
    matrices = []
    for frame in (train, test):
        columns: list[np.ndarray] = [] if attributes else [np.zeros(frame.height)]
        for attribute, values in zip(attributes, read_table(frame, attributes).values.T, strict=True):
            flags = 1 if len(attribute.known) == 2 and not attribute.has_missing else _MOST_FLAGS
            columns += [values == code for code in range(len(attribute.known))[:flags]] or [
                values.clip(-1e30, 1e30)
            ]
        matrices.append(np.array(columns, np.float32).T)
    return matrices


def _ranked(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Values as the numbers of 128 bins. Boosting's own binning of weighted rows is slow."""
    ranks = np.empty(values.shape, order="F")
    for index, column in enumerate(known.T):
        present = np.sort(column[~np.isnan(column)])
        cuts = np.unique(present)
        cuts = cuts if len(cuts) <= 128 else np.unique(present[:: len(present) // 128 + 1])
        ranks[:, index] = np.searchsorted(cuts, values[:, index], side="right")
    return np.where(np.isnan(values), np.nan, ranks)


def _grow(values: np.ndarray, labels: np.ndarray, weights: np.ndarray, leaves: int) -> Any:
    return DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(values, labels, weights)


def _best_leaves(values: np.ndarray, labels: np.ndarray, weights: np.ndarray, classes: int) -> int:
    """The size of tree that does best on held-out thirds of the training rows; on many rows, on one third."""
    sizes = np.unique(np.geomspace(2, 60 + 2 * classes, 12).astype(int)).tolist()
    thirds = np.empty(len(labels), int)
    thirds[np.lexsort((np.random.default_rng(0).random(len(labels)), labels))] = np.arange(len(labels)) % 3
    hits = np.zeros(len(sizes))
    for third in range(3 if len(labels) <= 2000 else 1):
        held = thirds == third
        if held.any() and not held.all():
            tree = _grow(values[~held], labels[~held], weights[~held], sizes[-1])
            leaves = tree.apply(values[held])
            hits += [weights[held][_cut_back(tree, size)[leaves] == labels[held]].sum() for size in sizes]
    return sizes[int(hits.round(6).argmax())]


def _cut_back(tree: Any, leaves: int) -> np.ndarray:
    """Each node's class when the tree had so many leaves. A best-first tree numbers its nodes as it grows."""
    labels = tree.classes_[tree.tree_.value[:, 0].argmax(1)]
    for node, children in enumerate(zip(tree.tree_.children_left, tree.tree_.children_right, strict=True)):
        if children[0] >= 2 * leaves - 1:
            labels[list(children)] = labels[node]
    return labels
