"""ELECTRE TRI: alternatives are sorted into ordered categories by comparing them with boundary profiles."""

from typing import Any, NamedTuple

import numpy as np

from ...core.errors import InputError
from .criteria import Directions, as_columns, shares, signs, thresholds

_ROWS_AT_ONCE = 1 << 13
_ROUNDING = 1e-12
_HUGE = 1e200
"""Stands for infinity, so that two infinite values are level."""


class Assignments(NamedTuple):
    """Categories count from 0, the worst. The credibilities have a column for each profile."""

    pessimistic: np.ndarray
    optimistic: np.ndarray
    credibility: np.ndarray
    """That the alternative outranks the profile."""
    reverse_credibility: np.ndarray
    """That the profile outranks the alternative."""


def electre_tri(
    performances: Any,
    profiles: Any,
    weights: Any = None,
    indifference: Any = 0.0,
    preference: Any = None,
    veto: Any = None,
    *,
    cutting_level: float = 0.75,
    directions: Directions = None,
) -> Assignments:
    """Sorts the rows of `performances` into the categories that `profiles` divide, worst profile first.

    Each threshold is one number, one for each criterion, or a row of those for each profile; a veto of
    None is no veto. `cutting_level` is lambda. Every criterion is maximised unless `directions` says `min`.
    """
    columns, bounds = as_columns(performances, "performances"), np.stack(as_columns(profiles, "profiles"), 1)
    if bounds.shape[1] != len(columns):
        raise InputError(f"The profiles have {bounds.shape[1]} criteria; give all {len(columns)}.")
    if not 0.5 <= cutting_level <= 1:
        raise InputError(f"The cutting level (lambda) is {cutting_level}. Give one from 0.5 to 1.")
    sign, weights = signs(directions, len(columns)), shares(weights, len(columns))
    bounds = np.clip(bounds * sign, -_HUGE, _HUGE)
    if (np.diff(bounds, axis=0) < 0).any():
        raise InputError("A profile is worse than the one before it. List them from worst to best.")
    limits = np.stack(thresholds(indifference, preference, veto, bounds.shape), axis=-1)

    forward, reverse = np.empty((2, len(bounds), len(columns[0])))
    for start in range(0, len(columns[0]), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        values = np.clip(np.stack([column[rows] for column in columns]) * sign[:, None], -_HUGE, _HUGE)
        for profile, bound in enumerate(bounds):
            shortfall = bound[:, None] - values
            forward[profile, rows] = _credibility(shortfall, weights, limits[profile])
            reverse[profile, rows] = _credibility(-shortfall, weights, limits[profile])
    outranks, outranked = (side >= cutting_level - _ROUNDING for side in (forward, reverse))
    return Assignments(_pessimistic(outranks), _optimistic(outranked & ~outranks), forward.T, reverse.T)


def _credibility(shortfall: np.ndarray, weights: np.ndarray, limits: np.ndarray) -> np.ndarray:
    concordance = np.zeros(shortfall.shape[1])
    for gap, weight, (q, p, _) in zip(shortfall, weights, limits, strict=True):
        concordance += weight * (1 - _ramp(gap, q, p))
    vetoes = [(gap, p, v) for gap, (_, p, v) in zip(shortfall, limits, strict=True) if v < np.inf]
    if not vetoes:
        return concordance
    credibility, dissent = concordance.copy(), np.maximum(1 - concordance, 1 / _HUGE)
    for gap, p, v in vetoes:
        credibility *= np.minimum(1 - _ramp(gap, p, v), dissent) / dissent
    return credibility


def _ramp(gap: np.ndarray, low: float, high: float) -> np.ndarray:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    if high == low:
        return gap > low * (1 + _ROUNDING)
    return (gap.clip(low, high) - low) / (high - low)


def _pessimistic(outranks: np.ndarray) -> np.ndarray:
    """Above the best profile that the alternative outranks."""
    category = np.zeros(outranks.shape[1], np.int32)
    for profile, holds in enumerate(outranks):
        np.maximum(category, holds * np.int32(profile + 1), out=category)
    return category


def _optimistic(preferred: np.ndarray) -> np.ndarray:
    """Below the worst profile that is preferred to the alternative."""
    return len(preferred) - _pessimistic(preferred[::-1])
