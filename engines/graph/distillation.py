"""Distillation: a ridge model labels synthetic samples, on which a graph is then evolved.

On few and noisy rows, the graph that fits them best fits their noise. A ridge model over all conditions is
smoother, and a graph that agrees with it on many synthetic rows generalises better.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV

from .feature_matrix import FeatureMatrix
from .model import SplitCondition
from .packed_sample import PackedSample, pack_sample
from .series import count_walks, jitter

_SYNTHETIC_ROWS = 4000
_SWAP_RATE = 0.35
_EXTRA_SMOOTHING = 2
"""The penalty that estimates scores best is smaller than the one that classes best."""
_ALPHAS = np.geomspace(0.003, 300, 16).tolist()


@dataclass(frozen=True)
class RidgeModel:
    """error: the weighted share of rows that it classes wrongly when each is left out of the fit in turn.
    optimism: how much less it errs on the rows that it was fitted to.
    """

    conditions: Sequence[SplitCondition]
    slopes: np.ndarray
    intercepts: np.ndarray
    error: float
    optimism: float

    def scores(self, table: FeatureMatrix) -> np.ndarray:
        return (_answers(table, self.conditions) @ self.slopes + self.intercepts).round(6)


def fit_ridge(
    table: FeatureMatrix, conditions: Sequence[SplitCondition], labels: np.ndarray, weights: np.ndarray
) -> RidgeModel:
    """A column's conditions share one prior, so its effect is a smooth curve, however many cuts it has."""
    owners = np.array([condition.attribute for condition in conditions])
    scales = np.bincount(owners)[owners] ** -0.5
    targets, row_weights = np.eye(len(weights))[labels], weights[labels] / weights[labels].mean()
    answers = _answers(table, conditions) * scales
    # With a scorer, `cv_results_` holds the leave-one-out predictions rather than their squared errors.
    search: Any = RidgeCV(_ALPHAS, scoring="neg_mean_squared_error", store_cv_results=True)
    search.fit(answers, targets, row_weights)
    left_out = search.cv_results_[:, :, _ALPHAS.index(search.alpha_)]
    model = Ridge(_EXTRA_SMOOTHING * search.alpha_).fit(answers, targets, row_weights)
    error, own_error = (
        float(np.average(scores.round(6).argmax(1) != labels, weights=row_weights))
        for scores in (left_out, model.predict(answers))
    )
    slopes, intercepts = (model.coef_ * scales).T, np.asarray(model.intercept_)
    return RidgeModel(conditions, slopes, intercepts, error, max(0.0, error - own_error))


def synthetic_sample(
    ridge: RidgeModel, table: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> PackedSample:
    """Synthetic rows with the ridge model's classes, each weighted by the model's margin."""
    synthetic = _synthetic_rows(table, labels, weights, rng)
    scores = ridge.scores(synthetic)
    second, first = np.sort(scores, 1)[:, -2:].T
    return pack_sample(
        synthetic, ridge.conditions, scores.argmax(1), np.clip(first - second, 1e-3, 1), len(weights)
    )


def _synthetic_rows(
    table: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> FeatureMatrix:
    """Real rows, drawn by weight, with some of their values taken from other rows of their class."""
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels, minlength=len(weights))
    rows = rng.choice(len(labels), _SYNTHETIC_ROWS, p=weights[labels] / weights[labels].sum())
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


def _answers(table: FeatureMatrix, conditions: Sequence[SplitCondition]) -> np.ndarray:
    return np.array([table.answers(condition) for condition in conditions], float).T
