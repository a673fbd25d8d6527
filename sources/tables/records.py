"""A table before and after typing. Series go unnamed: Polars takes some names for patterns."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import polars as pl

if TYPE_CHECKING:
    from .derived import Derivation

ColumnType = Literal["number", "category", "flag", "date", "text", "items"]
ColumnRole = Literal["feature", "id", "target", "group", "identifier", "ignored", "constant", "empty"]
Ending = Literal["closed", "open", "short", "note"]
"""A text file ends in a line break, or without one: after a whole row, within a row, or in a note."""

ITEMS = "items"
"""The column that holds a basket's items."""


@dataclass
class RawTable:
    """columns: text, one plain type, or `CELL`s. notes: the guesses made so far.

    separator, ending: what parted the cells and how the file ended, if it was text.
    """

    columns: dict[str, pl.Series]
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    ending: Ending | None = None

    @property
    def height(self) -> int:
        return next(map(len, self.columns.values()), 0)


@dataclass
class Column:
    """low, high: the ordinary values. convention: the decimal mark or date order that the cells showed.

    zone: the time zone of its moments. uncalculated: how many of its cells are formulas without a result.
    """

    name: str
    values: pl.Series
    type: ColumnType
    role: ColumnRole = "feature"
    low: float | None = None
    high: float | None = None
    convention: str | None = None
    notes: list[str] = field(default_factory=list)
    zone: str | None = None
    uncalculated: int = 0
    derivation: "Derivation | None" = None


@dataclass(frozen=True)
class ColumnRequest:
    """How to read one column.

    wanted: the type that the settings give. whole: no cell may be given up for the sake of a type.
    conventions: the decimal mark and the date order to use where the cells fit both.
    extent: for new records, the least and the greatest number that the dataset has in this column.
    """

    name: str
    wanted: str | None = None
    whole: bool = False
    conventions: frozenset[str] = frozenset()
    missing: list[str] | None = None
    separator: str | None = None
    extent: tuple[float, ...] = ()
