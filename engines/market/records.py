"""Converts a table to the arrays that clustering reads: numbers, category codes and sparse terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from ...core.bits import scramble
from ...core.errors import InputError
from ...core.hashing import content_id
from ...core.kernels import kernel
from ..frames import as_codes, unnamed

TERM_IDS = 2**31 - 1
"""A term is known by its hash below this, so no vocabulary has to be kept."""


_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class RecordLayout(NamedTuple):
    """The names of the columns of each sort. Each of `headings` is a column of terms that heads the next."""

    numbers: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class RecordArrays:
    """numbers: NaN where missing. codes: the hash of each category, 0 where missing.
    terms: for each column of terms, the weight of each term by its id.
    hashes: equal for identical records.
    """

    layout: RecordLayout
    numbers: np.ndarray
    codes: np.ndarray
    terms: tuple[Any, ...]
    hashes: np.ndarray

    def __len__(self) -> int:
        return len(self.hashes)

    def __getitem__(self, rows: Any) -> "RecordArrays":
        terms = tuple(block[rows] for block in self.terms)
        return RecordArrays(self.layout, self.numbers[rows], self.codes[rows], terms, self.hashes[rows])


def records_of(
    layout: RecordLayout, numbers: np.ndarray, codes: np.ndarray, terms: Sequence[Any] = ()
) -> RecordArrays:
    """`numbers` is taken over, and changed: what is not finite is missing."""
    hashes = np.empty(len(numbers), dtype=np.uint64)
    _tidy_and_hash(numbers, numbers.view(np.uint64), codes.view(np.uint64), hashes)
    for block in terms:
        cells = scramble(block.indices.astype(np.uint64) << np.uint64(32) | block.data.view(np.uint32))
        running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(cells)])
        hashes = scramble(hashes) + np.diff(running[block.indptr])
    return RecordArrays(layout, numbers, codes, tuple(terms), hashes)


def join_records(parts: Sequence[RecordArrays]) -> RecordArrays:
    if len(parts) == 1:
        return parts[0]
    return RecordArrays(
        parts[0].layout,
        np.concatenate([part.numbers for part in parts]),
        np.concatenate([part.codes for part in parts]),
        tuple(sparse.vstack(blocks, "csr") for blocks in zip(*(part.terms for part in parts), strict=True)),
        np.concatenate([part.hashes for part in parts]),
    )


def layout_of(frame: pl.DataFrame) -> RecordLayout:
    """Numbers and dates are numbers, lists are terms, and all else is a category."""
    numbers = [name for name, dtype in frame.schema.items() if dtype.is_numeric() or dtype.is_temporal()]
    terms = [name for name, dtype in frame.schema.items() if dtype == pl.List]
    taken = {*numbers, *terms}
    others = [name for name in frame.columns if name not in taken]
    return RecordLayout(tuple(numbers), tuple(others), tuple(terms))


def read_frame(
    frame: pl.DataFrame, layout: RecordLayout, count: int, terms: dict[str, Any] | None = None
) -> RecordArrays:
    """`count` records. A column that the frame lacks is missing throughout; `terms` are columns read
    already."""
    columns, terms = frame.to_dict(), terms or {}
    numbers = np.full((count, len(layout.numbers)), np.nan)
    codes = np.zeros((count, len(layout.categories)), dtype=np.int64)
    for index, name in enumerate(layout.numbers):
        if name in columns:
            numbers[:, index] = as_numbers(columns[name])
    for index, name in enumerate(layout.categories):
        if name in columns:
            codes[:, index] = _codes(columns[name])
    absent = pl.Series([[]], dtype=pl.List(pl.String)).new_from_index(0, count)
    blocks = [
        terms[name] if name in terms else _listed_terms(columns.get(name, absent)) for name in layout.terms
    ]
    return records_of(layout, numbers, codes, blocks)


def as_numbers(column: pl.Series) -> np.ndarray:
    """Dates count days from 1970, and times and durations count seconds."""
    name, column = column.name, unnamed(column)
    if column.dtype in (pl.Date, pl.Datetime):
        column = column.dt.epoch("ms") / 86_400_000
    elif column.dtype in (pl.Time, pl.Duration):
        column = column.cast(pl.Duration("ns") if column.dtype == pl.Time else column.dtype)
        column = column.dt.total_microseconds() / 1e6
    try:
        return column.cast(pl.Float64).to_numpy()
    except pl.exceptions.PolarsError:
        raise InputError(f"Column {name!r} held numbers before, and now does not. Fit anew.") from None


def term_block(rows: np.ndarray, terms: pl.Series, weights: np.ndarray, count: int) -> Any:
    """One column of terms, from a line for each record and term."""
    codes, values = as_codes(terms)
    used = np.flatnonzero(np.bincount(codes))
    ids, places = np.unique(_hashes(values.gather(used)) % TERM_IDS, return_inverse=True)
    columns = np.zeros(len(values), np.int32)
    columns[used] = places
    # By way of columns, the terms of each row are put in order and summed without sorting.
    cells = weights.astype(np.float32, copy=False), (rows.astype(np.int32), columns[codes])
    block = sparse.csc_array(cells, shape=(count, len(ids))).tocsr()
    return sparse.csr_array(
        (block.data, ids.astype(np.int32)[block.indices], block.indptr), (count, TERM_IDS)
    )


def places_among(known: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Where each code stands among the sorted `known`; one past the end if it is not there."""
    places = np.searchsorted(known, codes)
    return np.where(np.append(known, -1)[places] == codes, places, len(known))


_scramble_one = kernel(scramble, _nrt=False, inline="always")


@kernel(_nrt=False, no_cfunc_wrapper=True)
def _tidy_and_hash(numbers: np.ndarray, bits: np.ndarray, codes: np.ndarray, hashes: np.ndarray) -> None:
    """Gives each zero and each missing number the same `bits`, and hashes each row."""
    for row in range(len(hashes)):
        salt, total = np.uint64(0), np.uint64(0)
        for column in range(numbers.shape[1]):
            numbers[row, column] = (
                numbers[row, column] + 0.0 if abs(numbers[row, column]) < np.inf else np.nan
            )
            salt += _GOLDEN
            total += _scramble_one(bits[row, column] + salt)
        for column in range(codes.shape[1]):
            salt += _GOLDEN
            total += _scramble_one(codes[row, column] + salt)
        hashes[row] = total


def _codes(column: pl.Series) -> np.ndarray:
    codes, values = as_codes(column)
    return np.append(_hashes(values), 0)[codes]


def _hashes(values: pl.Series) -> np.ndarray:
    return np.fromiter(map(content_id, values.to_list()), np.int64, len(values))


def _listed_terms(column: pl.Series) -> Any:
    lines = column.alias("term").cast(pl.List(pl.String)).to_frame().with_row_index("row")
    lines = lines.explode("term").drop_nulls().unique()
    return term_block(lines["row"].to_numpy(), lines["term"], np.ones(lines.height), len(column))
