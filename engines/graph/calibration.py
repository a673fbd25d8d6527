"""Calibrating a graph's class probabilities, and choosing each leaf's class by least expected cost."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.optimize import isotonic_regression
from scipy.special import chdtri, xlogy
from sklearn.linear_model import LogisticRegression

from .candidates import class_counts, impurity
from .model import Ending, Graph, SplitCondition
from .objective import Objective
from .predict import GraphPredictor

_PRIOR_ROWS = 2.0
_TREND_ROWS = 20.0
_MISFIT = 1e-4
_CHANCE_GAIN = 2.0
"""The log-likelihood that a chosen condition gains on noise."""


def calibrate(
    graph: Graph,
    frame: pl.DataFrame,
    labels: np.ndarray,
    objective: Objective,
    weights: np.ndarray | None = None,
) -> Graph:
    """Gives each ending its probabilities, at the population's class rates, and its cheapest class."""
    predictor, classes = GraphPredictor(graph), len(objective.classes)
    counts = class_counts(predictor.outcomes(frame), labels, len(predictor.labels), classes, weights)
    scale = objective.sizes / np.maximum(counts.sum(0), 1e-9)
    prior = _PRIOR_ROWS * counts.sum(0) / counts.sum()
    own = [counts[predictor.endings == index] for index in range(len(graph.endings))]
    endings, shrinkage = list(graph.endings), _shrinkage(counts, graph.size)

    def settle(index: int, smoothed: np.ndarray, outward: range) -> None:
        smoothed = (1 - shrinkage) * smoothed + shrinkage * smoothed.sum(
            1, keepdims=True
        ) * prior / _PRIOR_ROWS
        label, probabilities = _decide(smoothed * scale, outward, objective.costs, endings[index].label)
        rows = np.rint(own[index].sum(0) * scale).astype(int)
        endings[index] = Ending(label, tuple(rows.tolist()), tuple(map(tuple, probabilities.tolist())))

    if not graph.nodes:
        settle(0, own[0] + prior, range(1))
    for node in graph.nodes:
        exits = [~target for target in (node.yes, node.no) if target < 0]
        for index in exits:
            if isinstance(node.test, SplitCondition):
                settle(index, own[index] + prior, range(1))
                continue
            at_least, length = node.test.at_least, len(own[index])
            outward = range(at_least, length) if index == ~node.yes else range(at_least - 1, -1, -1)
            smoothed = _smooth_by_trend(np.sum([own[each] for each in exits], 0), prior)
            settle(index, _monotone(smoothed, endings[exits[0]].label), outward)
    return replace(graph, endings=tuple(endings))


def _shrinkage(counts: np.ndarray, conditions: int) -> float:
    """The part of the contrast between outcomes that is due to chance, and that new rows will not show."""
    before, after = impurity(counts.sum(0)), impurity(counts).sum()
    if before - after < 1e-9:
        return 0.0
    return float(min(0.5, _CHANCE_GAIN * conditions / (before - after) * after / before))


def _smooth_by_trend(counts: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Class counts for each number of points by a logistic curve, so that more points mean more risk.

    Where the rows clearly depart from any such curve, they are only drawn towards it.
    """
    real = counts
    counts = counts + prior / len(counts)
    rows, trend = counts.sum(1, keepdims=True), np.zeros(counts.shape)
    trend[:, prior > 0] = _logistic_curve(counts[:, prior > 0])
    expected = real.sum(1, keepdims=True) * trend
    deviance = 2 * (xlogy(real, real) - xlogy(real, expected.clip(1e-12))).sum()
    if deviance <= chdtri(
        max(np.count_nonzero(real.sum(1)) - 2, 1) * max(np.count_nonzero(prior) - 1, 1), _MISFIT
    ):
        return trend * rows
    return (counts + _TREND_ROWS * trend) * rows / (rows + _TREND_ROWS)


def _monotone(counts: np.ndarray, label: int) -> np.ndarray:
    """The counts, changed so that the share of one class only rises or only falls with the points."""
    rows = counts.sum(1)
    shares = counts[:, label] / rows
    fits = [isotonic_regression(shares, weights=rows, increasing=way).x for way in (True, False)]
    fitted = min(fits, key=lambda fit: rows @ (fit - shares) ** 2)
    changed = counts * ((1 - fitted) / (1 - shares).clip(1e-12))[:, None]
    changed[:, label] = fitted * rows
    return changed


def _logistic_curve(counts: np.ndarray) -> np.ndarray:
    """The class shares for each number of points, by a logistic regression with next to no penalty."""
    if counts.shape[1] == 1:
        return np.ones(counts.shape)
    points = np.linspace(-1, 1, len(counts))[:, None]
    rows, labels = np.indices(counts.shape).reshape(2, -1)
    model = LogisticRegression(C=1e6, tol=1e-6, max_iter=1000).fit(points[rows], labels, counts.ravel())
    return model.predict_proba(points)


def _decide(counts: np.ndarray, outward: range, costs: np.ndarray, favourite: int) -> tuple[int, np.ndarray]:
    """An ending's cheapest class, and probabilities for each number of points that agree with it.

    Points near the threshold are pooled with those further out until they do.
    """
    cells, shown = list(outward), counts
    total = counts[cells].sum(0) @ costs
    label = favourite if total[favourite] <= total.min() * (1 + 1e-9) else int(total.argmin())
    for pooled in range(1, len(cells) + 1):
        shown = counts.copy()
        shown[cells[:pooled]] = counts[cells[:pooled]].sum(0)
        if ((shown[cells] @ costs).argmin(1) == label).all():
            break
    return label, shown / shown.sum(1, keepdims=True)
