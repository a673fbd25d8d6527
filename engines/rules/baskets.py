"""Baskets (transactions) encoded as item codes, in a sparse or a bitset layout."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import iadd
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from ...core.errors import InputError
from ...core.kernels import kernel
from ..bitsets import count_rows, pack_rows, popcount, unpack_rows
from .item_codes import number_items
from .mining_kernels import Occurrences
from .one_hot import one_hot_to_lists


@dataclass(frozen=True)
class Baskets:
    """Basket `b` holds the items `codes[starts[b]:starts[b + 1]]`, perhaps with repeats."""

    starts: np.ndarray
    codes: np.ndarray
    items: int

    @property
    def rows(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def totals(self) -> np.ndarray:
        """In how many baskets each item is."""
        totals = np.zeros(self.items, np.int64)
        _count_items(self.starts, self.codes, np.full(self.items, -1, np.int64), totals)
        return totals

    def bitsets(self, kept: np.ndarray) -> np.ndarray:
        return self.write_bitsets(kept, np.zeros((len(kept) + 1, -(-self.rows // 64)), np.uint64))

    def write_bitsets(self, kept: np.ndarray, zeros: np.ndarray) -> np.ndarray:
        """Into the first rows of `zeros`. It borrows the row after them, and leaves that as it was."""
        _set_bits(self.starts, self.codes, self._ranks(kept), zeros)
        zeros[len(kept)] = 0
        return zeros[: len(kept)]

    def occurrences(self, kept: np.ndarray) -> Occurrences:
        starts = np.concatenate([[0], np.cumsum(self.totals[kept])])
        after, sizes = np.empty(starts[-1], np.int32), np.ones(self.rows, np.int32)
        _list_baskets(self.starts, self.codes, self._ranks(kept), starts, starts[:-1].copy(), after, sizes)
        cells = np.full(len(after) + self.rows, -1, np.int32)
        _fill_cells(starts, after, np.cumsum(sizes, dtype=np.int32) - sizes, cells)
        return Occurrences(cells, starts, after)

    def _ranks(self, kept: np.ndarray) -> np.ndarray:
        ranks = np.full(self.items, len(kept), np.int32)
        ranks[kept] = np.arange(len(kept))
        return ranks


@dataclass(frozen=True)
class BitBaskets:
    """Baskets that are given as one bitset an item."""

    bits: np.ndarray
    rows: int

    @cached_property
    def totals(self) -> np.ndarray:
        return count_rows(self.bits)

    def bitsets(self, kept: np.ndarray) -> np.ndarray:
        return self.bits[kept]

    def occurrences(self, kept: np.ndarray) -> Occurrences:
        return self._listed.occurrences(kept)

    def take(self, rows: np.ndarray) -> "BitBaskets":
        """Only some of the baskets, which ascend."""
        if len(rows) == self.rows:
            return self
        wanted = pack_rows(np.bincount(rows, minlength=self.rows) > 0)
        taken = np.zeros((len(self.bits), -(-len(rows) // 64)), np.uint64)
        _close_gaps(self.bits, wanted, taken)
        return BitBaskets(taken, len(rows))

    @cached_property
    def _listed(self) -> Baskets:
        item, word = np.nonzero(self.bits)
        entry, bit = np.divmod(np.flatnonzero(unpack_rows(self.bits[item, word][:, None], 64)), 64)
        row = word[entry] * 64 + bit
        starts = np.concatenate([[0], np.cumsum(np.bincount(row, minlength=self.rows))])
        return Baskets(starts, item[entry][np.argsort(row)].astype(np.int32), len(self.bits))


def encode(baskets: Iterable[Any]) -> tuple[Baskets, Any]:
    """The baskets, and an Arrow array of the items that the codes stand for. A missing item is no item."""
    lists = baskets if isinstance(baskets, pl.Series) else _as_lists(baskets)
    if isinstance(lists.dtype, pl.Array):
        lists = lists.arr.to_list()
    if not isinstance(lists.dtype, pl.List) or lists.dtype.inner.is_nested():
        raise InputError(f"Baskets must be lists of single items, not {lists.dtype}.")
    dtype = lists.dtype.inner
    if dtype == pl.Null or dtype in (pl.Categorical, pl.Enum):
        lists = lists.cast(pl.List(pl.String))
    array = _as_arrow(lists)
    if array.null_count or array.values.null_count:
        array = _as_arrow(lists.list.drop_nulls().fill_null([]))
    starts = array.offsets.to_numpy()
    codes, labels = number_items(array.flatten())
    return Baskets(starts - starts[0], codes, len(labels)), labels


def _as_arrow(series: pl.Series) -> Any:
    """The same memory as an Arrow array."""
    return series.to_arrow(compat_level=pl.CompatLevel.newest())


def _as_lists(baskets: Iterable[Iterable[Any]]) -> pl.Series:
    if hasattr(baskets, "columns"):
        return one_hot_to_lists(baskets)
    try:
        lists, items = [basket if type(basket) is list else _as_list(basket) for basket in baskets], []
        reduce(iadd, lists, items)
        starts = np.append(0, np.fromiter(map(len, lists), np.int64, len(lists)).cumsum())
        return pl.Series(pa.LargeListArray.from_arrays(starts, _as_items(items)))
    except (pa.ArrowException, TypeError, OverflowError) as error:
        raise InputError(f"Baskets must be lists whose items are all text or all numbers: {error}") from error


def _as_items(items: list[Any]) -> Any:
    """Polars converts plain text or whole numbers in a third of Arrow's time, but knows no NaN among them."""
    with suppress(TypeError, OverflowError):
        return _as_arrow(pl.Series(items, dtype=pl.Int64 if items and type(items[0]) is int else pl.String))
    return pa.array(items, from_pandas=True)


def _as_list(basket: Iterable[Any] | None) -> list[Any]:
    if isinstance(basket, str | bytes):
        raise TypeError(f"{basket!r} is one text. Split it into its items.")
    return [] if basket is None else list(basket)


@kernel
def _count_items(starts: np.ndarray, codes: np.ndarray, last: np.ndarray, totals: np.ndarray) -> None:
    for basket in range(len(starts) - 1):
        for cell in range(starts[basket], starts[basket + 1]):
            code = np.uint32(codes[cell])
            totals[code] += last[code] != basket
            last[code] = basket


@kernel
def _set_bits(starts: np.ndarray, codes: np.ndarray, ranks: np.ndarray, bits: np.ndarray) -> None:
    for basket in range(len(starts) - 1):
        bit = np.uint64(1) << np.uint64(basket & 63)
        for cell in range(starts[basket], starts[basket + 1]):
            bits[np.uint32(ranks[np.uint32(codes[cell])]), basket >> 6] |= bit


@kernel
def _close_gaps(bits: np.ndarray, wanted: np.ndarray, taken: np.ndarray) -> None:
    """Each wanted bit moves to its place among the wanted."""
    for item in range(len(bits)):
        before = 0
        for word in range(len(wanted)):
            left = bits[item, word] & wanted[word]
            while left:
                fewer = left - np.uint64(1)
                place = before + popcount(wanted[word] & fewer & ~left)
                taken[item, place >> 6] |= np.uint64(1) << np.uint64(place & 63)
                left &= fewer
            before += popcount(wanted[word])


@kernel
def _list_baskets(
    starts: np.ndarray,
    codes: np.ndarray,
    ranks: np.ndarray,
    firsts: np.ndarray,
    ends: np.ndarray,
    baskets: np.ndarray,
    sizes: np.ndarray,
) -> None:
    """Lists the baskets of each kept item once, and adds each basket's kept items to its size."""
    for basket in range(len(starts) - 1):
        for cell in range(starts[basket], starts[basket + 1]):
            item = ranks[codes[cell]]
            if item < len(ends) and (ends[item] == firsts[item] or baskets[ends[item] - 1] != basket):
                baskets[ends[item]] = basket
                ends[item] += 1
                sizes[basket] += 1


@kernel
def _fill_cells(starts: np.ndarray, after: np.ndarray, free: np.ndarray, cells: np.ndarray) -> None:
    """Writes the baskets out item by item, which sorts them, and turns each basket in `after` to a cell."""
    for item in range(len(starts) - 1):
        for entry in range(starts[item], starts[item + 1]):
            basket = after[entry]
            cells[free[basket]] = item
            free[basket] += 1
            after[entry] = free[basket]
