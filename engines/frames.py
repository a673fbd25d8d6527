"""Converts what estimators accept (Polars, pandas, NumPy, lists of rows) to Polars frames and codes."""

from numbers import Number
from typing import Any, cast

import numpy as np
import polars as pl


def as_frame(data: Any) -> pl.DataFrame:
    """The table as a Polars frame with null for every missing value. Unnamed columns become x0, x1, ..."""
    if isinstance(data, pl.DataFrame):
        return pl.DataFrame([_plain(column) for column in data.get_columns()])
    if hasattr(data, "toarray"):
        raise TypeError("Sparse input is not supported. Pass a frame or a dense array.")
    if hasattr(data, "iloc") and data.ndim == 2:
        return pl.DataFrame([as_series(column, str(name)) for name, column in data.items()])
    array = np.asarray(data, dtype=object if isinstance(data, list | tuple) else None)
    if array.ndim != 2:
        raise ValueError(
            f"Expected a 2D table, got {array.ndim}D input. Reshape your data to one row an item."
        )
    return pl.DataFrame([as_series(column, f"x{index}") for index, column in enumerate(array.T)])


def as_series(values: Any, name: str) -> pl.Series:
    """One column, with null for every missing value. A mix of text and numbers is text."""
    if isinstance(values, pl.Series):
        return _plain(values).alias(name)
    if hasattr(values, "iloc") and values.dtype.name in ("str", "string"):
        return pl.Series(name, values)
    if hasattr(values, "iloc") and not (isinstance(values.dtype, np.dtype) and values.dtype != object):
        values = values.to_numpy(dtype=object, na_value=None)
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    if array.dtype.kind == "M":
        array = array.astype("datetime64[us]")
    if array.dtype != object:
        return _plain(pl.Series(name, array))
    cells = [cell.item() if isinstance(cell, np.generic) else cell for cell in array]
    cells = [None if cell is None or cell != cell else cell for cell in cells]
    kinds = {type(cell) for cell in cells} - {type(None)}
    if len(kinds) > 1 and not all(issubclass(kind, Number) for kind in kinds):
        cells = [None if cell is None else str(cell) for cell in cells]
    return _plain(pl.Series(name, cells, strict=False))


def unnamed(column: pl.Series) -> pl.Series:
    """Polars reads a name such as `^total.*$` as a pattern, even in the methods of a Series."""
    return column.alias("value")


def as_codes(column: pl.Series) -> tuple[np.ndarray, pl.Series]:
    """Each cell's place among the distinct values, and those as text. No value is one past the last."""
    column = unnamed(column)
    if not isinstance(column.dtype, pl.Enum):
        column = column.cast(pl.String)
        column = column.cast(pl.Enum(column.drop_nulls().unique()))
    values, codes = cast(pl.Enum, column.dtype).categories, column.to_physical()
    return (codes.cast(pl.UInt32).fill_null(len(values)) if codes.has_nulls() else codes).to_numpy(), values


def coded_terms(terms: pl.DataFrame, count: int) -> tuple[np.ndarray, np.ndarray, pl.DataFrame]:
    """Where the terms of each of `count` rows start, their codes, and each code's `kind` and `term`."""
    terms = terms if terms["row"].is_sorted() else terms.sort("row")
    (kind, kinds), (term, words) = as_codes(terms["kind"]), as_codes(terms["term"])
    pairs = kind.astype(np.intp) * len(words) + term
    held = np.zeros(len(kinds) * len(words), np.bool_)
    held[pairs] = True
    kind, term = np.divmod(np.flatnonzero(held), max(len(words), 1))
    codes = (np.cumsum(held, dtype=np.int32) - np.int32(1))[pairs]
    rows = terms["row"].to_numpy()
    starts = np.searchsorted(rows, np.arange(count + 1, dtype=rows.dtype))
    return starts, codes, pl.DataFrame({"kind": kinds.gather(kind), "term": words.gather(term)})


def _plain(column: pl.Series) -> pl.Series:
    if column.dtype.is_decimal() or column.dtype == pl.Null:
        return column.cast(pl.Float64)
    if column.dtype.is_float():
        return unnamed(column).fill_nan(None).alias(column.name)
    return column.cast(pl.String) if column.dtype in (pl.Categorical, pl.Enum) else column
