"""Validating the criteria, weights and thresholds of the outranking methods."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from ...core.errors import InputError

Directions = Sequence[Literal["max", "min"]] | None


def as_columns(table: Any, what: str) -> list[np.ndarray]:
    """One array of floats for each criterion, from a frame or from rows."""
    try:
        if hasattr(table, "get_columns"):
            columns = [np.asarray(column.to_numpy(), np.float64) for column in table.get_columns()]
        else:
            matrix = np.asarray(table, np.float64)
            columns = list(matrix.T) if matrix.ndim == 2 else []
    except (TypeError, ValueError):
        columns = []
    if not columns:
        raise InputError(f"The {what} must be a table of numbers, with a column for each criterion.")
    if any(np.isnan(column).any() for column in columns):
        raise InputError(f"Some {what} are missing. Fill them in, or leave those rows out.")
    return columns


def signs(directions: Directions, criteria: int) -> np.ndarray:
    if directions is None:
        return np.ones(criteria)
    if len(directions) != criteria or set(directions) - {"max", "min"}:
        raise InputError(f"Give 'max' or 'min' for each of the {criteria} criteria, not {directions!r}.")
    return np.array([1.0 if direction == "max" else -1.0 for direction in directions])


def shares(weights: Any, criteria: int) -> np.ndarray:
    weights = _fitted(1 if weights is None else weights, (criteria,), "weights")
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.sum() > 0):
        raise InputError(f"The weights are {weights.tolist()}. None may be negative, nor may all be 0.")
    return weights / weights.sum()


def thresholds(indifference: Any, preference: Any, veto: Any, shape: tuple[int, ...]) -> list[np.ndarray]:
    """The three in one shape. No preference threshold means a step, and no veto an infinite one."""
    q = np.nan_to_num(_fitted(indifference, shape, "indifference thresholds"), posinf=np.inf)
    p, v = _fitted(preference, shape, "preference thresholds"), _fitted(veto, shape, "veto thresholds")
    p, v = np.where(np.isnan(p), q, p), np.where(np.isnan(v), np.inf, v)
    if not ((q >= 0) & (q <= p) & (p <= v) & np.isfinite(p)).all():
        raise InputError("Each criterion's thresholds must keep 0 <= indifference <= preference <= veto.")
    return [q, p, v]


def _fitted(values: Any, shape: tuple[int, ...], what: str) -> np.ndarray:
    try:
        return np.broadcast_to(np.asarray(values, np.float64), shape)
    except (TypeError, ValueError):
        raise InputError(f"The {what} must be one number, or one for each of {shape[-1]} criteria.") from None
