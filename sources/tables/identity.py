"""What tells one record from another between runs."""

import numpy as np
import polars as pl

from ...core.errors import InputError
from ...core.hashing import content_id
from .records import Column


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
            f"Column {key.name!r} cannot be the id: {names.filter(names.is_duplicated())[0]!r} occurs more than "
            "once. If it ties rows together, use --group instead."
        )
    return names


def content_ids(columns: list[Column], height: int) -> pl.Series:
    """A hash of each record's filled cells, whatever the order of the columns and the version of Polars."""
    total = np.zeros(height, np.uint64)
    for column in columns:
        mixed = _mix(_cell_bits(column.values) ^ np.uint64(content_id(column.name)))
        total += mixed * column.values.is_not_null().to_numpy() if column.values.has_nulls() else mixed
    return pl.Series(_mix(total) >> np.uint64(1)).cast(pl.Int64)


def _cell_bits(values: pl.Series) -> np.ndarray:
    if values.dtype == pl.List:
        values = values.list.join("\x1f")
    if values.dtype == pl.String:
        spellings = values.drop_nulls().unique()
        hashes = pl.Series([*map(content_id, spellings.to_list())], dtype=pl.UInt64)
        return values.replace_strict(spellings, hashes, default=0).fill_null(0).cast(pl.UInt64).to_numpy()
    if values.dtype.is_temporal():
        return values.cast(pl.Datetime("us")).to_physical().fill_null(0).to_numpy().view(np.uint64)
    numbers = values.cast(pl.Float64).fill_null(0).to_numpy() + 0.0
    if values.dtype.is_integer():
        # What a float rounds away from a long integer still tells two apart.
        rest = values.fill_null(0).to_numpy() - numbers.clip(-(2**62), 2**62).astype(np.int64)
        return numbers.view(np.uint64) ^ _mix(rest.view(np.uint64)) if rest.any() else numbers.view(np.uint64)
    return numbers.view(np.uint64)


def _mix(bits: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
