"""Ranking alternatives by net outranking flow, and finding their Pareto front."""

from typing import Any

import numpy as np

from .criteria import Directions, as_columns, shares, signs, thresholds


def net_flow(
    performances: Any,
    weights: Any = None,
    indifference: Any = 0.0,
    preference: Any = None,
    *,
    directions: Directions = None,
) -> np.ndarray:
    """How far each alternative outranks the others, less how far they outrank it: a mean, from -1 to 1.

    Outranking is by concordance, without vetoes. That is a sum over criteria, so no pair is compared.
    """
    columns = as_columns(performances, "performances")
    q, p, _ = thresholds(indifference, preference, None, (len(columns),))
    flow = np.zeros(len(columns[0]))
    criteria = zip(columns, signs(directions, len(columns)), shares(weights, len(columns)), q, p, strict=True)
    for column, sign, weight, low, high in criteria:
        values = _finite(column * sign, high)
        order = np.argsort(values)
        values = values[order]
        flow[order] += weight * (_beaten(values, low, high) - _beaten(-values[::-1], low, high)[::-1])
    return flow / max(len(flow) - 1, 1)


def pareto_front(performances: Any, *, directions: Directions = None) -> np.ndarray:
    """Whether each alternative is unbeaten: no other is as good on every criterion and better on one."""
    columns = as_columns(performances, "performances")
    values = np.stack(columns) * signs(directions, len(columns))[:, None]
    front = np.zeros(values.shape[1], np.bool_)
    # The best sum of ranks is unbeaten, and tends to beat the most.
    ranks = np.sum([np.unique(row, return_inverse=True)[1] for row in values], axis=0)
    left = np.argsort(-ranks)
    values = values[:, left]
    while len(left):
        front[left[(values == values[:, :1]).all(axis=0)]] = True
        unbeaten = (values > values[:, :1]).any(axis=0)
        left, values = left[unbeaten], values[:, unbeaten]
    return front


def _finite(values: np.ndarray, preference: float) -> np.ndarray:
    """Infinite values are put just far enough out to be strictly preferred."""
    finite = values[np.isfinite(values)]
    reach = 2 * (np.abs(finite).max(initial=0) + preference) + 1
    return values.clip(-reach, reach)


def _beaten(values: np.ndarray, low: float, high: float) -> np.ndarray:
    """For each of some ascending values, the sum of its degrees of preference over the others."""
    wholly = np.searchsorted(values, values - high)
    if high == low:
        return wholly
    partly = np.searchsorted(values, values - low)
    sums = np.concatenate([[0], np.cumsum(values)])
    return wholly + ((partly - wholly) * (values - low) - (sums[partly] - sums[wholly])) / (high - low)
