"""The training objective of a graph (misclassification costs, minimum sensitivity), from a user's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np

from ...core.errors import InputError, unknown

Breeding = Literal["success", "alpha", "fixed"]

_RARE = 10


@dataclass(frozen=True)
class Objective:
    """sizes: the rows of each class in the population, of which the training rows may be a sample.
    costs: of calling a row of each class (first axis) by each class (second axis).
    sensitivity: a class, and the least share of it that must be found.
    positive: of two classes, the one that a score's points speak for.
    """

    classes: tuple[str, ...]
    sizes: np.ndarray
    costs: np.ndarray
    sensitivity: tuple[int, float] | None = None
    series: tuple[str, ...] = ()
    breeding: Breeding = "fixed"
    effort: float = 1.0
    positive: int = 1

    def row_weights(self, labels: np.ndarray) -> np.ndarray:
        """What one of these rows weighs, for each class: the rows that it stands for, times their cost."""
        costs = self.costs.sum(1) + 1e-9 * (self.costs.max() or 1)
        return costs * self.sizes / np.bincount(labels, minlength=len(self.sizes)).clip(1)


@dataclass(frozen=True)
class GraphOptions:
    """An objective as a user states it. `DecisionGraphClassifier` describes the fields."""

    costs: Any = None
    min_sensitivity: float | None = None
    positive: Any = None
    series: str | Sequence[str | int] | None = None
    breeding: Breeding = "fixed"
    effort: float = 1.0

    def objective(self, classes: Sequence[Any], sizes: np.ndarray, columns: Sequence[str]) -> Objective:
        if self.breeding not in get_args(Breeding):
            raise unknown("breeding", str(self.breeding), get_args(Breeding))
        if not 0 <= self.effort <= 1000:
            raise InputError(f"effort is {self.effort}. Give a number from 0 to 1000.")
        sensitivity = None
        if self.min_sensitivity is not None:
            if not 0 < self.min_sensitivity <= 1:
                raise InputError(f"min_sensitivity is {self.min_sensitivity}. Give a share, such as 0.9.")
            sensitivity = self.positive_class(classes, sizes), self.min_sensitivity
        costs, series = self._cost_matrix(classes, sizes), series_columns(self.series, columns)
        return Objective(
            tuple(map(str, classes)),
            sizes,
            costs,
            sensitivity,
            series,
            self.breeding,
            self.effort,
            self.positive_class(classes, sizes),
        )

    def positive_class(self, classes: Sequence[Any], sizes: np.ndarray) -> int:
        """The class that sensitivity speaks of: the one named, or the last of the rarest."""
        if self.positive is None:
            return len(sizes) - 1 - int(sizes[::-1].argmin())
        return _class_number(self.positive, classes)

    def _cost_matrix(self, classes: Sequence[Any], sizes: np.ndarray) -> np.ndarray:
        if self.costs is None:
            return balanced_costs(sizes)
        if isinstance(self.costs, Mapping):
            of_class = np.ones(len(classes))
            for label, cost in self.costs.items():
                of_class[_class_number(label, classes)] = cost
            costs = miss_costs(of_class)
        else:
            costs = np.array(self.costs, float)
        if costs.shape != (len(classes),) * 2:
            raise InputError(f"costs has shape {costs.shape}. Give a row and a column for each class.")
        costs = costs - costs.diagonal()[:, None]
        if not np.isfinite(costs).all() or (costs < 0).any():
            raise InputError("An error cannot cost less than the right answer. Give finite costs above 0.")
        return costs


def series_columns(series: str | Sequence[str | int] | None, columns: Sequence[str]) -> tuple[str, ...]:
    """The columns of a series that is given as FIRST:LAST, or as names or positions."""
    if series is None:
        return ()
    if isinstance(series, str):
        ends = [(series[:place], series[place + 1 :]) for place, sign in enumerate(series) if sign == ":"]
        if not ends:
            raise InputError(f"The series {series!r} is not a range of columns. Write FIRST:LAST.")
        named = max(ends, key=lambda pair: sum(name in columns for name in pair))
        first, last = (columns.index(name) for name in series_columns(named, columns))
        series = columns[first : last + 1] if first <= last else columns[last : first + 1][::-1]
    for each in series:
        if each not in (columns if isinstance(each, str) else range(len(columns))):
            raise unknown("column", str(each), columns)
    if len(series) < 2:
        raise InputError("A series needs two columns or more. Name its first and its last.")
    return tuple(each if isinstance(each, str) else columns[each] for each in series)


def _class_number(label: Any, classes: Sequence[Any]) -> int:
    if label not in classes:
        raise unknown("class", str(label), map(str, classes))
    return classes.index(label)


def balanced_costs(sizes: np.ndarray) -> np.ndarray:
    """Costs under which each class weighs the same, save that one of a handful of rows weighs less."""
    return miss_costs(1 / np.maximum(sizes, min(_RARE, sizes.max() / _RARE)))


def miss_costs(of_class: np.ndarray) -> np.ndarray:
    """The cost matrix in which only the true class of a wrongly classed row matters."""
    return of_class[:, None] * (1 - np.eye(len(of_class)))
