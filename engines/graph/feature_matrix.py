"""Encoding a frame as a matrix of floats: NaN for no value, and a category as its index."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...core.errors import InputError
from ..frames import unnamed
from .model import GraphAttribute, Kind, SplitCondition

UNSEEN = -1
MOST_VALUES = 1000
MOST_FLAGS = 30
_FEW_VALUES = 3


@dataclass(frozen=True)
class FeatureMatrix:
    """values: a column an attribute. series: a row's time series, which its walks were counted on."""

    attributes: Sequence[GraphAttribute]
    values: np.ndarray
    series: np.ndarray

    def answers(self, condition: SplitCondition) -> np.ndarray:
        """Whether the condition holds, for each row."""
        values = self.values[:, condition.attribute]
        if condition.at_least is not None:
            return ~(values < condition.at_least) if condition.if_missing else values >= condition.at_least
        holds = np.isnan(values) if condition.if_missing else np.zeros(len(values), bool)
        for value in condition.among:
            holds |= values == self.attributes[condition.attribute].known.index(value)
        return holds


def one_hot(table: FeatureMatrix, columns: np.ndarray) -> np.ndarray:
    """For scikit-learn: numbers within the range of float32, and a flag for a category's commonest values."""
    blocks = [np.empty((len(table.values), 0))]
    for index in columns:
        values, known = table.values[:, [index]], table.attributes[index].known[:MOST_FLAGS]
        blocks.append(values == np.arange(len(known)) if known else values.clip(-1e30, 1e30))
    return np.hstack(blocks) if len(columns) else np.zeros((len(table.values), 1))


def describe_column(column: pl.Series) -> GraphAttribute:
    kind = _kind(column)
    if kind != "category":
        return GraphAttribute(column.name, kind, has_missing=column.has_nulls())
    counts = unnamed(column).cast(pl.String).drop_nulls().value_counts()
    commonest = counts.sort("count", "value", descending=[True, False])["value"].head(MOST_VALUES)
    return GraphAttribute(column.name, kind, tuple(commonest), column.has_nulls())


def read_features(
    frame: pl.DataFrame, attributes: Sequence[GraphAttribute], series: Sequence[str] = ()
) -> FeatureMatrix:
    readings = read_series(frame, series)
    values = np.empty((frame.height, len(attributes)), order="F")
    for index, attribute in enumerate(attributes):
        if walk := attribute.walk:
            values[:, index] = (
                steps(readings[:, walk.start : walk.stop + walk.lag], walk.lag) >= walk.level
            ).sum(1)
        else:
            values[:, index] = read_column(frame.get_column(attribute.name), attribute)
    return FeatureMatrix(attributes, values, readings)


def read_series(frame: pl.DataFrame, series: Sequence[str]) -> np.ndarray:
    readings = np.empty((frame.height, len(series)), order="F")
    for index, name in enumerate(series):
        readings[:, index] = read_column(frame.get_column(name), GraphAttribute(name, "number"))
    return readings


def steps(readings: np.ndarray, lag: int) -> np.ndarray:
    """What a walk compares at each position: the value, or the rise over `lag` positions."""
    return readings[:, lag:] - readings[:, :-lag] if lag else readings


def read_column(column: pl.Series, attribute: GraphAttribute) -> np.ndarray:
    name, dtype, column = column.name, column.dtype, unnamed(column)
    if attribute.kind == "category":
        return _codes(column if dtype == pl.String else column.cast(pl.String), attribute.known)
    if attribute.kind != "date" and (dtype.is_float() or dtype.is_integer()):
        return column.to_numpy()
    if column.null_count() == len(column):
        return np.full(len(column), np.nan)
    kind = _kind(column.alias(name))
    if kind == "category" or (kind == "date") != (attribute.kind == "date"):
        raise InputError(f"Column {name!r} holds {dtype} values. Make it a {attribute.kind} column.")
    return column.dt.epoch("us").to_numpy() / 1e6 if kind == "date" else column.cast(pl.Float64).to_numpy()


def _kind(column: pl.Series) -> Kind:
    dtype = column.dtype
    if dtype == pl.Boolean:
        return "flag"
    if dtype in (pl.Date, pl.Datetime):
        return "date"
    if dtype.is_nested() or dtype == pl.Object:
        raise TypeError(f"Column {column.name!r}: each argument must be a string or a number, not {dtype}.")
    return "number" if dtype.is_numeric() or dtype.is_temporal() else "category"


def _codes(column: pl.Series, known: Sequence[str]) -> np.ndarray:
    if len(known) > _FEW_VALUES:
        codes = (
            column.cast(pl.Enum(known), strict=False)
            .to_physical()
            .cast(pl.Int32)
            .fill_null(UNSEEN)
            .to_numpy()
        )
    else:
        codes = np.full(len(column), UNSEEN, np.int8)
        for code, value in enumerate(known, 1):
            codes += np.int8(code) * column.eq_missing(value).to_numpy()
    return np.where(column.is_null().to_numpy(), np.nan, codes) if column.has_nulls() else codes
