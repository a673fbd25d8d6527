"""Distillation: a larger model labels synthetic rows, on which a graph is then evolved.

On few and noisy rows, the graph that fits them best fits their noise. A blend of a ridge model and a forest
is smoother, and a graph that agrees with it on many synthetic rows generalises better.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression, RidgeCV

from .feature_matrix import FeatureMatrix, one_hot
from .model import SplitCondition
from .series import count_walks, jitter

_SYNTHETIC_ROWS = 4000
_SWAP_RATE = 0.5
_TREES = 60
_ALPHAS = np.geomspace(0.03, 1000, 10).tolist()
_LEAST_PROBABILITY, _MOST_CLASSES = 0.02, 3
"""A synthetic row stands once for each of its likeliest classes."""

# A row of a tiny class is drawn for every tree.
warnings.filterwarnings("ignore", "Some inputs do not have OOB scores", module="sklearn")
# The blend of many classes need not be exact.
warnings.filterwarnings("ignore", "lbfgs failed to converge", module="sklearn")


class WeightedRows(NamedTuple):
    table: FeatureMatrix
    labels: np.ndarray
    weights: np.ndarray

    def beside(self, others: "WeightedRows", share: float) -> "WeightedRows":
        """These rows, with this share of the weight, and then the others."""
        weights = (
            share * self.weights / self.weights.sum(),
            (1 - share) * others.weights / others.weights.sum(),
        )
        table = replace(self.table, values=np.vstack([self.table.values, others.table.values]))
        return WeightedRows(table, np.concatenate([self.labels, others.labels]), np.concatenate(weights))


class Blend:
    """A ridge model over the conditions and a forest, weighed by how each does on rows that it has not seen.

    error: the weighted share of such rows that the blend classes wrongly.
    """

    def __init__(self, rows: WeightedRows, conditions: Sequence[SplitCondition], seed: int) -> None:
        table, labels, weights = rows.table, rows.labels, rows.weights / rows.weights.mean()
        self.conditions, owners = conditions, np.array([condition.attribute for condition in conditions])
        # A column's conditions share one prior, so its effect is a smooth curve, however many cuts it has.
        self.columns, self.scales = np.unique(owners), np.bincount(owners)[owners] ** -0.5
        self.classes = np.unique(labels)
        # With a scorer, `cv_results_` holds the leave-one-out predictions rather than their squared errors.
        self.ridge: Any = RidgeCV(_ALPHAS, scoring="neg_mean_squared_error", store_cv_results=True)
        self.ridge.fit(self._answers(table), 1.0 * (labels[:, None] == self.classes), weights)
        left_out = self.ridge.cv_results_[:, :, _ALPHAS.index(self.ridge.alpha_)]
        self.forest: Any = ExtraTreesClassifier(
            _TREES,
            max_features=0.33,  # pyright: ignore[reportArgumentType]
            bootstrap=True,
            max_samples=max(1, int(len(labels) * min(1, 2 / (weights**2).mean()))),
            oob_score=_no_score,  # pyright: ignore[reportArgumentType]
            random_state=seed,
        ).fit(one_hot(table, self.columns), labels, weights)
        unseen = _side_by_side(left_out, self.forest.oob_decision_function_)
        self.stack = LogisticRegression(tol=1e-3).fit(unseen, labels, weights)
        self.error = float(np.average(self.stack.predict(unseen) != labels, weights=weights))

    def probabilities(self, table: FeatureMatrix) -> np.ndarray:
        """Of each of `classes`."""
        votes = self.forest.predict_proba(one_hot(table, self.columns))
        return self.stack.predict_proba(_side_by_side(self.ridge.predict(self._answers(table)), votes)).round(
            6
        )

    def _answers(self, table: FeatureMatrix) -> np.ndarray:
        return np.array([table.answers(condition) for condition in self.conditions]).T * self.scales


def _no_score(*_: np.ndarray) -> float:
    return 0.0


def _side_by_side(scores: np.ndarray, votes: np.ndarray) -> np.ndarray:
    return np.hstack([4 * scores, np.log(votes + 0.05)]).round(6)


def synthetic_rows(blend: Blend, real: WeightedRows, rng: np.random.Generator) -> WeightedRows:
    """Each class of a synthetic row weighs its probability."""
    table = _mixed_rows(real, rng)
    probabilities = blend.probabilities(table)
    least = np.sort(probabilities)[:, -_MOST_CLASSES:][:, :1].clip(_LEAST_PROBABILITY / len(blend.classes))
    rows, places = np.nonzero(probabilities >= least)
    repeated = FeatureMatrix(table.attributes, table.values[rows], table.series[:0])
    return WeightedRows(repeated, blend.classes[places], probabilities[rows, places])


def _mixed_rows(real: WeightedRows, rng: np.random.Generator) -> FeatureMatrix:
    """Real rows, drawn by weight, with some of their values taken from other rows of their class."""
    table, labels, weights = real
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
    rows = rng.choice(len(labels), _SYNTHETIC_ROWS, p=weights / weights.sum())
    starts, lengths = (np.cumsum(sizes) - sizes)[labels[rows]], sizes[labels[rows]]

    def same_class() -> np.ndarray:
        return order[starts + rng.integers(lengths)]

    values = np.empty((len(rows), len(table.attributes)), order="F")
    for index in range(len(table.attributes)):
        values[:, index] = table.values[
            np.where(rng.random(len(rows)) < _SWAP_RATE, same_class(), rows), index
        ]
    series = table.series[rows]
    if walks := {index: each.walk for index, each in enumerate(table.attributes) if each.walk}:
        series = jitter(series, table.series[same_class()], rng)
        values[:, list(walks)] = count_walks(series, list(walks.values()))
    return FeatureMatrix(table.attributes, values, series)
