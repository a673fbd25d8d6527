"""A smooth model as a teacher.

On few and noisy rows, the graph that fits them best fits their noise. So a ridge model over all the
conditions labels many made-up rows, and the graph is evolved to agree with it instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV

from .model import Condition
from .sample import Sample, pack_sample
from .series import count_walks, jitter
from .table import Table

_MADE_UP_ROWS = 4000
_SWAP_RATE = 0.35
_EXTRA_SMOOTHING = 2
"""The ridge that estimates scores best is smaller than the one that classes best."""
_RIDGES = np.geomspace(0.003, 300, 16).tolist()


@dataclass(frozen=True)
class Teacher:
    """error: the weighted share of rows that it classes wrongly when each is left out of the fit in turn.
    optimism: how much less it errs on the rows that it was fitted to.
    """

    conditions: Sequence[Condition]
    slopes: np.ndarray
    intercepts: np.ndarray
    error: float
    optimism: float

    def scores(self, table: Table) -> np.ndarray:
        return (_answers(table, self.conditions) @ self.slopes + self.intercepts).round(6)


def train_teacher(
    table: Table, conditions: Sequence[Condition], labels: np.ndarray, weights: np.ndarray
) -> Teacher:
    """A column's conditions share one prior, so its effect is a smooth curve, however many cuts it has."""
    owners = np.array([condition.attribute for condition in conditions])
    scales = np.bincount(owners)[owners] ** -0.5
    targets, row_weights = np.eye(len(weights))[labels], weights[labels] / weights[labels].mean()
    answers = _answers(table, conditions) * scales
    # With a scorer, `cv_results_` holds the leave-one-out predictions rather than their squared errors.
    search: Any = RidgeCV(_RIDGES, scoring="neg_mean_squared_error", store_cv_results=True)
    search.fit(answers, targets, row_weights)
    left_out = search.cv_results_[:, :, _RIDGES.index(search.alpha_)]
    model = Ridge(_EXTRA_SMOOTHING * search.alpha_).fit(answers, targets, row_weights)
    error, own_error = (
        float(np.average(scores.round(6).argmax(1) != labels, weights=row_weights))
        for scores in (left_out, model.predict(answers))
    )
    slopes, intercepts = (model.coef_ * scales).T, np.asarray(model.intercept_)
    return Teacher(conditions, slopes, intercepts, error, max(0.0, error - own_error))


def lessons(
    teacher: Teacher, table: Table, labels: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> Sample:
    """Made-up rows with the teacher's classes, each weighing as much as the teacher is sure of it."""
    made_up = _make_up(table, labels, weights, rng)
    scores = teacher.scores(made_up)
    second, first = np.sort(scores, 1)[:, -2:].T
    return pack_sample(
        made_up, teacher.conditions, scores.argmax(1), np.clip(first - second, 1e-3, 1), len(weights)
    )


def _make_up(table: Table, labels: np.ndarray, weights: np.ndarray, rng: np.random.Generator) -> Table:
    """Real rows, drawn by weight, with some of their values taken from other rows of their class."""
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels, minlength=len(weights))
    rows = rng.choice(len(labels), _MADE_UP_ROWS, p=weights[labels] / weights[labels].sum())
    starts, lengths = (np.cumsum(sizes) - sizes)[labels[rows]], sizes[labels[rows]]

    def classmates() -> np.ndarray:
        return order[starts + rng.integers(lengths)]

    values = np.empty((len(rows), len(table.attributes)), order="F")
    for index in range(len(table.attributes)):
        values[:, index] = table.values[
            np.where(rng.random(len(rows)) < _SWAP_RATE, classmates(), rows), index
        ]
    series = table.series[rows]
    if walks := {index: each.walk for index, each in enumerate(table.attributes) if each.walk}:
        series = jitter(series, table.series[classmates()], rng)
        values[:, list(walks)] = count_walks(series, list(walks.values()))
    return Table(table.attributes, values, series)


def _answers(table: Table, conditions: Sequence[Condition]) -> np.ndarray:
    return np.array([table.answers(condition) for condition in conditions], float).T
