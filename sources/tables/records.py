"""A table before and after typing. Series go unnamed: Polars takes some names for patterns."""

from dataclasses import dataclass, field
from typing import Literal

import polars as pl

ColumnType = Literal["number", "category", "flag", "date", "text", "items"]
ColumnRole = Literal["feature", "id", "target", "group", "identifier", "ignored", "constant", "empty"]

ITEMS = "items"
"""The column that holds a basket's items."""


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
