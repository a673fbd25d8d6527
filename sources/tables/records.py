"""A table before and after typing. Series go unnamed: Polars takes some names for patterns."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import polars as pl

Result = TypeVar("Result")
ColumnType = Literal["number", "category", "flag", "date", "text", "items"]
ColumnRole = Literal["feature", "id", "target", "group", "identifier", "ignored", "constant", "empty"]

ITEMS = "items"
"""The column that holds a basket's items."""


def side_by_side(work: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
    """`map` on threads, for work on whole columns: Polars and NumPy let go of the GIL."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, *arguments))


@dataclass
class RawTable:
    """separator: what parted the cells, if the file was text. notes: the guesses made so far."""

    columns: dict[str, pl.Series]
    notes: list[str] = field(default_factory=list)
    separator: str | None = None

    @property
    def height(self) -> int:
        return next(map(len, self.columns.values()), 0)


@dataclass
class Column:
    """convention: the decimal mark or date order that the cells showed. low, high: the ordinary values."""

    name: str
    values: pl.Series
    type: ColumnType
    role: ColumnRole = "feature"
    low: float | None = None
    high: float | None = None
    convention: str | None = None
    notes: list[str] = field(default_factory=list)
