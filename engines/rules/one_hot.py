"""Reading a one-hot frame, as mlxtend's `TransactionEncoder` gives it, as lists of items."""

from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from ...core.errors import InputError
from ..frames import as_series


def one_hot_to_lists(frame: Any) -> pl.Series:
    """For each row of a pandas or Polars frame, the names of its true columns. A missing cell is false."""
    names = list(frame.columns)
    columns = frame.get_columns() if isinstance(frame, pl.DataFrame) else [each for _, each in frame.items()]
    held = [_true_rows(column, name) for column, name in zip(columns, names, strict=True)]
    rows = np.concatenate([np.empty(0, np.int64), *held])
    items = np.repeat(np.arange(len(held)), [len(each) for each in held]).take(rows.argsort(kind="stable"))
    starts = np.append(0, np.bincount(rows, minlength=len(frame)).cumsum())
    return pl.Series(pa.LargeListArray.from_arrays(starts, as_series(names, "").gather(items).to_arrow()))


def _true_rows(column: Any, name: object) -> np.ndarray:
    """A sparse column is read from its stored cells alone, where all others are false or missing."""
    fill = getattr(column.dtype, "fill_value", True)
    is_sparse = bool(np.nan_to_num(fill) == 0)
    cells = as_series(column.array.sp_values if is_sparse else column, "cells")
    if cells.dtype != pl.Boolean and not (cells.dtype.is_numeric() and ((cells == 0) | (cells == 1)).all()):
        raise InputError(
            f"Column {name!r} holds more than True and False, or 1 and 0. "
            "Pass a one-hot frame with a column for each item, or a column of lists."
        )
    found = cells.cast(pl.Boolean).arg_true().to_numpy()
    return column.array.sp_index.indices[found] if is_sparse else found
