"""Looking at single rows, near the ends of a grid."""

import re
from collections.abc import Sequence

import polars as pl

from .categories import MISSING

Row = Sequence[str]

MARGIN = 300
"""How many rows at either end may be something other than the table."""
_FIGURE = re.compile(r"[^\w<>]{0,3}\d[\d\s.,'/:T-]*(?:[eE][-+]?\d+)?\W{0,3}")


def rows_of_grid(grid: pl.DataFrame) -> list[Row]:
    return [[(cell or "").strip() for cell in row] for row in grid.iter_rows()]


def filled_count(row: Row) -> int:
    return len(row) - row.count("")


def first_cell(row: Row) -> str:
    return next(filter(None, row), "")


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell))


def has_values(row: Row) -> bool:
    return any(is_figure(cell) or cell.lower() in (*MISSING, "-") for cell in row)
