"""scikit-learn's tree and boosting, trained on a graph's folds to show what its small size costs or gains."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import ThreadpoolController

from .feature_matrix import FeatureMatrix
from .packed_sample import stratified_rows
from .screening import best_columns

SINGLE_TEST, TREE, BOOSTING = "best single test", "decision tree", "gradient boosting"
MOST_BOOSTED_CLASSES = 20

# These bound the time of a fit, at some cost in accuracy on wide tables.
_MOST_VALUES, _MOST_COLUMNS, _MOST_CELLS = 30, 600, 1_000_000
_BINS = 128
_OPENMP = ThreadpoolController().select(user_api="openmp")

# The labels are known to be classes, however few rows each has.
warnings.filterwarnings("ignore", "The number of unique classes is greater than", module="sklearn")


class BaselinePrediction(NamedTuple):
    """A baseline's class for each test row, and its number of splits."""

    model: str
    labels: np.ndarray
    conditions: int


def predict_baselines(
    train: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, test: FeatureMatrix
) -> Iterator[BaselinePrediction]:
    """`weights` holds the weight of one row of each class."""
    widths = np.array([min(len(attribute.known), _MOST_VALUES) or 1 for attribute in train.attributes])
    columns = best_columns(train, labels, weights, widths, _MOST_COLUMNS)
    most_rows = _MOST_CELLS // max(widths[columns].sum(), 1)
    rows = stratified_rows(labels, most_rows, np.random.default_rng(0))
    known, unknown = _encode(train, columns)[rows], _encode(test, columns)
    # Boosting cannot bin a column that has no value.
    known[:, np.isnan(known).all(0)] = 0
    class_totals, labels = weights * np.bincount(labels, minlength=len(weights)), labels[rows]
    row_weights = class_totals[labels] / np.bincount(labels)[labels]
    row_weights /= row_weights.mean()

    for model, leaves in ((SINGLE_TEST, 2), (TREE, _best_leaf_count(known, labels, row_weights))):
        tree = _tree(leaves).fit(known, labels, row_weights)
        yield BaselinePrediction(model, tree.predict(unknown), int(tree.get_n_leaves()) - 1)
    if 1 < (classes := len(np.unique(labels))) <= MOST_BOOSTED_CLASSES:
        known, unknown = _quantile_bins(known, unknown, row_weights)
        # The folds already use every core, and OpenMP's threads would wait for each other.
        with _OPENMP.limit(limits=1):
            boosted = _boosting(len(labels), classes).fit(known, labels, row_weights)
            predicted = boosted.predict(unknown)
        # scikit-learn has no public way to reach the trees.
        splits = sum(tree.get_n_leaf_nodes() - 1 for trees in boosted._predictors for tree in trees)
        yield BaselinePrediction(BOOSTING, predicted, splits)


def _encode(table: FeatureMatrix, columns: np.ndarray) -> np.ndarray:
    """Numbers within the range of float32, and a category's commonest values one-hot."""
    blocks = [np.empty((len(table.values), 0))]
    for index in columns:
        values, known = table.values[:, [index]], table.attributes[index].known[:_MOST_VALUES]
        blocks.append(values == np.arange(len(known)) if known else values.clip(-1e30, 1e30))
    return np.hstack(blocks) if len(columns) else np.zeros((len(table.values), 1))


def _quantile_bins(known: np.ndarray, unknown: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    """Both as bin numbers. Boosting's own binning of weighted rows takes several times as long as its fit."""
    both, shares = np.vstack([known, unknown]), np.arange(1, _BINS) / _BINS
    for column in both.T:
        values, present = column[: len(known)], ~np.isnan(column)
        if len(np.unique(values)) > _BINS:
            cuts = np.nanquantile(values, shares, weights=weights, method="inverted_cdf")
            column[present] = cuts.searchsorted(column[present])
    return np.split(both, [len(known)])


def _tree(leaves: int) -> Any:
    return DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0)


def _boosting(rows: int, classes: int) -> Any:
    """scikit-learn's 100 rounds for two classes. More need a tree each, so get fewer and longer steps."""
    rounds = max(10, 200 // classes)
    return HistGradientBoostingClassifier(
        max_iter=rounds,
        learning_rate=min(0.3, 10 / rounds),
        min_samples_leaf=min(20, 1 + rows // 20),
        l2_regularization=1.0,
        max_bins=_BINS,
        early_stopping=False,  # pyright: ignore[reportArgumentType]
        random_state=0,
    )


def _best_leaf_count(values: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> int:
    """The tree size that does best in 3-fold cross-validation or, on many rows, on one held-out third."""
    sizes = np.unique(np.geomspace(2, 62 + 2 * labels.max(), 12).astype(int)).tolist()
    rows = np.flatnonzero(np.bincount(labels)[labels] >= 3)
    if not len(rows):
        return sizes[-1]
    splits = list(StratifiedKFold(3, shuffle=True, random_state=0).split(rows, labels[rows]))
    hits = np.zeros(len(sizes))
    for train, test in ((rows[a], rows[b]) for a, b in splits[: 3 if len(rows) <= 2000 else 1]):
        tree = _tree(sizes[-1]).fit(values[train], labels[train], weights[train])
        hits += (_staged_predict(tree, values[test], sizes) == labels[test]) @ weights[test]
    return sizes[int(hits.round(6).argmax())]


def _staged_predict(tree: Any, values: np.ndarray, sizes: list[int]) -> np.ndarray:
    """What a best-first tree predicted when it had each number of leaves. Nodes are numbered as they grew."""
    paths, classes = tree.decision_path(values), tree.classes_[tree.tree_.value[:, 0].argmax(1)]
    grown = paths.indices * (paths.indices < 2 * np.array(sizes)[:, None] - 1)
    return classes[np.maximum.reduceat(grown, paths.indptr[:-1], axis=1)]
