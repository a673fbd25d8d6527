"""scikit-learn's tree, boosting and logistic regression, trained on a graph's folds to compare it with."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import ThreadpoolController

from .feature_matrix import MOST_FLAGS, FeatureMatrix, one_hot
from .packed_sample import stratified_rows
from .screening import best_columns

SINGLE_TEST, TREE, BOOSTING = "best single test", "decision tree", "gradient boosting"
LOGISTIC = "logistic regression"
MOST_BOOSTED_CLASSES = 20

# These bound the time of a fit, at some cost in accuracy on wide tables.
_MOST_COLUMNS, _MOST_CELLS = 600, 1_000_000
_BINS = 128
_INVERSE_PENALTIES = (0.003, 0.03, 0.3, 3.0)
_OPENMP = ThreadpoolController().select(user_api="openmp")

# The labels are known to be classes, however few rows each has.
warnings.filterwarnings("ignore", "The number of unique classes is greater than", module="sklearn")
# Its iterations are bounded on purpose.
warnings.filterwarnings("ignore", "lbfgs failed to converge", ConvergenceWarning, "sklearn")


class BaselinePrediction(NamedTuple):
    """A baseline's class for each test row, each class's probability, and its splits or coefficients."""

    model: str
    labels: np.ndarray
    probabilities: np.ndarray
    conditions: int


def predict_baselines(
    train: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, sizes: np.ndarray, test: FeatureMatrix
) -> Iterator[BaselinePrediction]:
    """`weights` holds the weight of one row of each class. Probabilities are for classes of these `sizes`."""
    widths = np.array([min(len(attribute.known), MOST_FLAGS) or 1 for attribute in train.attributes])
    columns = best_columns(train, labels, weights, widths, _MOST_COLUMNS)
    most_rows = _MOST_CELLS // max(widths[columns].sum(), 1)
    rows = stratified_rows(labels, most_rows, np.random.default_rng(0))
    known, unknown = one_hot(train, columns)[rows], one_hot(test, columns)
    # Boosting cannot bin a column that has no value.
    known[:, np.isnan(known).all(0)] = 0
    class_totals, labels = weights * np.bincount(labels, minlength=len(weights)), labels[rows]
    row_weights = class_totals[labels] / np.bincount(labels)[labels]
    row_weights /= row_weights.mean()

    def predict(name: str, model: Any, values: np.ndarray, conditions: int) -> BaselinePrediction:
        weighted = np.zeros((len(values), len(weights)))
        weighted[:, model.classes_] = model.predict_proba(values)
        rates = weighted * sizes / class_totals.clip(1e-300)
        return BaselinePrediction(name, weighted.argmax(1), rates / rates.sum(1, keepdims=True), conditions)

    for model, leaves in ((SINGLE_TEST, 2), (TREE, _best_leaf_count(known, labels, row_weights))):
        tree = _tree(leaves).fit(known, labels, row_weights)
        yield predict(model, tree, unknown, int(tree.get_n_leaves()) - 1)
    if 1 < (classes := len(np.unique(labels))) <= MOST_BOOSTED_CLASSES:
        binned, unknown_binned = _quantile_bins(known, unknown, row_weights)
        # The folds already use every core, and OpenMP's threads would wait for each other.
        with _OPENMP.limit(limits=1):
            boosted = _boosting(len(labels), classes).fit(binned, labels, row_weights)
            # scikit-learn has no public way to reach the trees.
            splits = sum(tree.get_n_leaf_nodes() - 1 for trees in boosted._predictors for tree in trees)
            prediction = predict(BOOSTING, boosted, unknown_binned, splits)
        yield prediction
        scaler = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
        logistic = _logistic(scaler.fit_transform(known), labels, row_weights)
        yield predict(LOGISTIC, logistic, scaler.transform(unknown), logistic.coef_.size)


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


def _inner_splits(labels: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Three folds or, on many rows, one held-out third."""
    rows = np.flatnonzero(np.bincount(labels)[labels] >= 3)
    splits = StratifiedKFold(3, shuffle=True, random_state=0).split(rows, labels[rows]) if len(rows) else ()
    return [(rows[train], rows[test]) for train, test in splits][: 3 if len(rows) <= 2000 else 1]


def _logistic(values: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Any:
    """With the penalty that gives the least log loss on the inner splits."""
    losses = np.zeros(len(_INVERSE_PENALTIES))
    for train, test in (each for each in _inner_splits(labels) if np.ptp(labels[each[0]])):
        model = LogisticRegression(warm_start=True, tol=1e-3, max_iter=50)
        for place, inverse in enumerate(_INVERSE_PENALTIES):
            model.set_params(C=inverse).fit(values[train], labels[train], weights[train])
            own = model.predict_proba(values[test])[labels[test, None] == model.classes_]
            losses[place] -= weights[test] @ np.log(own.clip(1e-6))
    inverse = _INVERSE_PENALTIES[int(losses.round(6).argmin()) if losses.any() else -1]
    return LogisticRegression(C=inverse, tol=1e-3).fit(values, labels, weights)


def _best_leaf_count(values: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> int:
    """The tree size that does best on the inner splits."""
    sizes = np.unique(np.geomspace(2, 62 + 2 * labels.max(), 12).astype(int)).tolist()
    hits = np.zeros(len(sizes))
    for train, test in _inner_splits(labels):
        tree = _tree(sizes[-1]).fit(values[train], labels[train], weights[train])
        hits += (_staged_predict(tree, values[test], sizes) == labels[test]) @ weights[test]
    return sizes[int(hits.round(6).argmax()) if hits.any() else -1]


def _staged_predict(tree: Any, values: np.ndarray, sizes: list[int]) -> np.ndarray:
    """What a best-first tree predicted when it had each number of leaves. Nodes are numbered as they grew."""
    paths, classes = tree.decision_path(values), tree.classes_[tree.tree_.value[:, 0].argmax(1)]
    grown = paths.indices * (paths.indices < 2 * np.array(sizes)[:, None] - 1)
    return classes[np.maximum.reduceat(grown, paths.indptr[:-1], axis=1)]
