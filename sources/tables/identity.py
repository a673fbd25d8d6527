"""What tells one record from another between runs."""

from functools import reduce

import numpy as np
import polars as pl
import xxhash

from ...core.bits import scramble
from ...core.errors import InputError
from ...core.hashing import content_id
from ...core.parallel import map_threads
from .categories import are_all_different
from .records import Column

_SHARES = 4
_BLOCK = 1 << 15
"""Rows hashed at a time: few enough to stay in the processor's cache."""


def record_names(columns: list[Column], height: int) -> pl.Series:
    """Each record's id, or else its row number."""
    key = next((column for column in columns if column.role == "id"), None)
    if key is None:
        return pl.int_range(1, height + 1, eager=True).cast(pl.String)
    names = key.values.cast(pl.String)
    if names.has_nulls():
        row = names.is_null().arg_true()[0] + 1
        raise InputError(
            f"Record {row:,} has no value in {key.name!r}, the id. Fill it, or choose another --id."
        )
    if names.n_unique() < height:
        raise InputError(
            f"Column {key.name!r} cannot be the id: {names.filter(names.is_duplicated())[0]!r} occurs "
            "more than once. If it ties rows together, use --group instead."
        )
    return names


def key_column(columns: list[Column]) -> Column | None:
    """The id, or else a recognised identifier that every record has and no two share. Counters come last."""
    ranked = sorted(columns, key=lambda column: (column.role != "id", column.values.dtype.is_numeric()))
    for column in ranked:
        cells = column.values
        if column.role == "id" or (
            column.role == "identifier" and cells.drop_nulls().n_unique() == len(cells)
        ):
            return column
    return None


def cell_marks(values: pl.Series) -> np.ndarray:
    """A 32-bit hash of each cell; 0 for an empty one."""
    marks = scramble(_cell_bits(values) + np.uint64(1)).astype(np.uint32)
    return marks * values.is_not_null().to_numpy()


def content_ids(columns: list[Column], height: int) -> pl.Series:
    """A hash of each record's filled cells, whatever the order of the columns and the version of Polars."""
    shares = [columns[first::_SHARES] for first in range(_SHARES)]
    total = reduce(np.add, map_threads(_summed_hashes, shares, [height] * _SHARES))
    return pl.Series(scramble(total) >> np.uint64(1)).cast(pl.Int64)


def _summed_hashes(columns: list[Column], height: int) -> np.ndarray:
    total = np.zeros(height, np.uint64)
    for column in columns:
        bits, salt = _cell_bits(column.values), np.uint64(content_id(column.name))
        filled = column.values.is_not_null().to_numpy() if column.values.has_nulls() else None
        for start in range(0, height, _BLOCK):
            block = slice(start, start + _BLOCK)
            mixed = scramble(bits[block] ^ salt)
            total[block] += mixed if filled is None else mixed * filled[block]
    return total


def _cell_bits(values: pl.Series) -> np.ndarray:
    if values.dtype == pl.List:
        values = values.list.join("\x1f")
    if values.dtype == pl.String:
        return _text_bits(values)
    if values.dtype.is_temporal():
        return values.cast(pl.Datetime("us")).to_physical().fill_null(0).to_numpy().view(np.uint64)
    bits = (values.cast(pl.Float64).fill_null(0).to_numpy() + 0.0).view(np.uint64)
    if values.dtype.is_integer() and not values.is_between(-(2**53), 2**53).all():
        # A float holds a small integer exactly, so that 3 and 3.0 agree; a long one stands for itself.
        whole = values.fill_null(0).to_numpy()
        return np.where(np.abs(whole) > 2**53, whole.view(np.uint64), bits)
    return bits


def _text_bits(values: pl.Series) -> np.ndarray:
    if are_all_different(values):
        return _hashes(values.fill_null("").cast(pl.Binary).to_list())
    spellings = values.drop_nulls().unique()
    if spellings.is_empty():
        return np.zeros(len(values), np.uint64)
    codes = values.cast(pl.Enum(spellings)).to_physical().fill_null(0).to_numpy()
    return _hashes(spellings.cast(pl.Binary).to_list())[codes]


def _hashes(cells: list[bytes]) -> np.ndarray:
    return np.fromiter(map(xxhash.xxh3_64_intdigest, cells), np.uint64, len(cells))
