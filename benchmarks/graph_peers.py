"""The peers of the decision graph, each tuned within its training rows, and the folds that all sides share.

FasterRisk needs `pip install --no-deps fasterrisk`; under NumPy 2.3 or later, rename its calls of `tostring`
to `tobytes`. The peers' results are kept in the user's cache folder, or
in `KINFOLD_BENCHMARK_CACHE`, for they take far longer than the graph's.
"""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import numpy as np
import platformdirs
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from kinfold.engines.graph.packed_sample import stratified_rows

MOST_ROWS = 2000
_INNER = StratifiedKFold(3, shuffle=True, random_state=0)
_ROUNDS = 120
_RISK_SCORE_TERMS = 10

Labelled = tuple[pl.DataFrame, np.ndarray]


class Fitted(NamedTuple):
    """For each test row its class, and the probability of the last class; and the model's conditions."""

    classes: np.ndarray
    risks: np.ndarray
    conditions: float = np.nan


Learner = Callable[[pl.DataFrame, np.ndarray, pl.DataFrame], Fitted]
"""Takes training rows, their labels and test rows."""


def read(path: Path, most_rows: int = MOST_ROWS) -> Labelled:
    """Classes of under 10 rows are dropped, and large classes are sampled."""
    table = pl.read_csv(path, infer_schema_length=None, null_values=["", " "])
    table = table.drop("customerID", strict=False).filter(pl.len().over("class") >= 10)
    labels = np.unique(table["class"].to_numpy(), return_inverse=True)[1]
    rows = stratified_rows(labels, most_rows, np.random.default_rng(0))
    return table.drop("class")[rows], labels[rows]


def encoded(train: pl.DataFrame, test: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Numbers as they are, and a flag for each value of a category."""
    both = pl.concat([train, test]).select(column.name for column in train if column.count())
    if texts := [column.name for column in both if column.dtype == pl.String]:
        both = both.to_dummies(texts)
    matrix = np.ascontiguousarray(both.cast(pl.Float64).to_numpy())
    return matrix[: len(train)], matrix[len(train) :]


def binarised(train: pl.DataFrame, test: pl.DataFrame, cuts: int) -> tuple[np.ndarray, np.ndarray]:
    """Flags for each value of a category, for gaps, and for a number's quantiles in the training rows."""

    def flags(own: pl.Series, column: pl.Series) -> Iterator[np.ndarray]:
        if own.has_nulls():
            yield column.is_null().to_numpy()
        if own.dtype == pl.String:
            values = own.drop_nulls().unique().sort().to_list()
            yield from (column.eq_missing(value).to_numpy() for value in values[len(values) == 2 :])
        else:
            known = own.cast(pl.Float64).drop_nulls().to_numpy()
            levels = np.unique(np.quantile(known, np.linspace(0, 1, cuts + 2)[1:-1], method="lower"))
            yield from (column.cast(pl.Float64).to_numpy() > level for level in levels)

    both = pl.concat([train, test])
    matrix = np.array([each for own in train if own.count() for each in flags(own, both[own.name])]).T
    matrix = matrix[:, np.ptp(matrix[: len(train)].astype(int), axis=0) > 0]
    return matrix[: len(train)], matrix[len(train) :]


def tuned_tree(known: np.ndarray, labels: np.ndarray) -> Any:
    tree = DecisionTreeClassifier(class_weight="balanced", random_state=0)
    sizes = {"max_leaf_nodes": [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]}
    return (
        GridSearchCV(tree, sizes, scoring="balanced_accuracy", cv=_INNER).fit(known, labels).best_estimator_
    )


def _fitted(model: Any, unknown: np.ndarray, conditions: float = np.nan) -> Fitted:
    return Fitted(model.predict(unknown), model.predict_proba(unknown)[:, -1], conditions)


def cart(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> Fitted:
    known, unknown = encoded(train, test)
    tree = tuned_tree(known, labels)
    return _fitted(tree, unknown, tree.get_n_leaves() - 1)


def boosting(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> Fitted:
    """The size of the trees and their number are tuned."""
    known, unknown = encoded(train, test)
    weights = 1 / np.bincount(labels)[labels]

    def fit(rows: np.ndarray, leaves: int, rounds: int) -> Any:
        model = HistGradientBoostingClassifier(
            max_iter=rounds, max_leaf_nodes=leaves, min_samples_leaf=10, max_bins=64, random_state=0
        )
        values = np.where(np.isnan(known[rows]).all(0), 0, known[rows])
        return model.fit(values, labels[rows], weights[rows] / weights.mean())

    hits = dict.fromkeys([(leaves, rounds) for leaves in (4, 16) for rounds in (15, 30, 60, _ROUNDS)], 0.0)
    for rows, held in _INNER.split(known, labels):
        for leaves in (4, 16):
            for rounds, predicted in enumerate(fit(rows, leaves, _ROUNDS).staged_predict(known[held]), 1):
                if (leaves, rounds) in hits:
                    hits[leaves, rounds] += weights[held] @ (predicted == labels[held])
    return _fitted(fit(np.arange(len(labels)), *max(hits, key=hits.__getitem__)), unknown)


def logistic(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> Fitted:
    known, unknown = encoded(train, test)
    model = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True),
        StandardScaler(),
        LogisticRegression(class_weight="balanced", max_iter=1000),
    )
    grid = {"logisticregression__C": [0.003, 0.03, 0.3, 3, 30]}
    scoring = "roc_auc" if labels.max() == 1 else "balanced_accuracy"
    return _fitted(GridSearchCV(model, grid, scoring=scoring, cv=_INNER).fit(known, labels), unknown)


def faster_risk(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> Fitted:
    """Its best score of 10 terms at most, over nine cuts a number. Classes are called at the base rate."""
    from fasterrisk.fasterrisk import RiskScoreClassifier, RiskScoreOptimizer

    known, unknown = (each.astype(float) for each in binarised(train, test, 9))
    search = RiskScoreOptimizer(
        known, 2.0 * labels - 1, min(_RISK_SCORE_TERMS, known.shape[1]), parent_size=5
    )
    search.optimize()
    multiplier, intercept, points = (each[0] for each in search.get_models())
    risks = RiskScoreClassifier(multiplier, intercept, points).predict_prob(unknown)
    return Fitted((risks > labels.mean()).astype(int), risks, np.count_nonzero(points) + 1)


def cross_validate(learner: Learner, rows: pl.DataFrame, labels: np.ndarray) -> np.ndarray:
    """Balanced accuracy, AUC (of two classes), conditions and CPU seconds, as means over 5 folds."""
    results = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(labels, labels):
        started = time.process_time()
        fitted = learner(rows[train], labels[train], rows[test])
        auc = roc_auc_score(labels[test], fitted.risks) if labels.max() == 1 else np.nan
        accuracy = balanced_accuracy_score(labels[test], fitted.classes)
        results.append((accuracy, auc, fitted.conditions, time.process_time() - started))
    return np.mean(results, axis=0)


PEERS: dict[str, Learner] = {
    "CART": cart,
    "logistic regression": logistic,
    "boosting": boosting,
    "FasterRisk": faster_risk,
}


def peer_scores(peer: str, rows: pl.DataFrame, labels: np.ndarray) -> np.ndarray:
    """As `cross_validate` gives them. Delete the cache after changing a peer."""
    if peer == "FasterRisk" and labels.max() > 1:
        return np.full(4, np.nan)
    folder = Path(
        os.environ.get("KINFOLD_BENCHMARK_CACHE") or platformdirs.user_cache_dir("kinfold-benchmarks")
    )
    path = folder / f"{peer} {joblib.hash((rows.write_csv(), labels.tolist()))}.npy"
    if not path.exists():
        scores = cross_validate(PEERS[peer], rows, labels)
        folder.mkdir(parents=True, exist_ok=True)
        np.save(path, scores)
    return np.load(path)
