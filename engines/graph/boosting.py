"""Gradient boosting: small trees that each take a Newton step on the log loss.

All rounds are one kernel, which leaves the GIL to the search of another fold.
"""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .bins import Binned
from .trees import CHILD, START, STOP, WEIGHT, Growth, Targets, grow, growth_for, leaf_of, step

_TREES = 100
_TESTS = 15
_RIDGE = 1.0


class _Fit(NamedTuple):
    """odds, shares: of each class for each training row. guessed: the odds for the `unknown` rows' bins."""

    labels: np.ndarray
    weights: np.ndarray
    odds: np.ndarray
    shares: np.ndarray
    unknown: np.ndarray
    guessed: np.ndarray
    rate: float


def boost(
    table: Binned, labels: np.ndarray, weights: np.ndarray, unknown: np.ndarray
) -> tuple[np.ndarray, int]:
    """The class of each of the `unknown` rows, and the number of tests in all trees."""
    priors, rows = np.bincount(labels, weights)[:, None], len(labels)
    rounds = max(10, _TREES // len(priors))
    odds, guessed = priors.repeat(rows, 1), priors.repeat(unknown.shape[1], 1)
    fit = _Fit(labels, weights, odds, np.empty(odds.shape), unknown, guessed, min(0.3, 5 / rounds))
    least = min(20, rows / 20) / (2 * len(priors)) ** 2
    targets = Targets(np.empty(rows), np.ones(rows, np.int64), np.empty(rows), _RIDGE, least)
    tests = _boost(table, targets, growth_for(table, np.arange(rows), _TESTS, 1), fit, rounds)
    return guessed.argmax(0), tests


@kernel(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")
def _boost(table: Binned, targets: Targets, growth: Growth, fit: _Fit, rounds: int) -> int:
    """Of two classes, only the second needs trees."""
    classes, tests = len(fit.odds), 0
    for _ in range(rounds):
        _share_out(fit.odds, fit.shares)
        for label in range(int(classes == 2), classes):
            for row in range(len(fit.labels)):
                share, weight = fit.shares[label, row], fit.weights[row]
                targets.amounts[row] = weight * ((fit.labels[row] == label) - share)
                targets.weights[row] = weight * (share * (1 - share) + 1e-6)
            size = grow(table, targets, growth)
            _take_step(growth, size, fit, label)
            tests += size // 2
    return tests


@step
def _share_out(odds: np.ndarray, shares: np.ndarray) -> None:
    for row in range(odds.shape[1]):
        total = 0.0
        for label in range(len(odds)):
            total += odds[label, row]
        for label in range(len(odds)):
            shares[label, row] = odds[label, row] / total


@step
def _take_step(growth: Growth, size: int, fit: _Fit, label: int) -> None:
    """The tree is grown, so its `gains` are free to hold the factor by which each leaf raises the odds."""
    factors = growth.gains
    for node in range(size):
        change = fit.rate * growth.sums[node, 1] / (growth.sums[node, WEIGHT] + _RIDGE)
        factors[node] = np.exp(change / (1 + abs(change) / 10))  # Bounded, so that odds stay finite.
        if not growth.nodes[node, CHILD]:
            for index in range(growth.nodes[node, START], growth.nodes[node, STOP]):
                fit.odds[label, growth.rows[index]] *= factors[node]
    for row in range(fit.unknown.shape[1]):
        fit.guessed[label, row] *= factors[leaf_of(growth.nodes, size, fit.unknown, row)]
