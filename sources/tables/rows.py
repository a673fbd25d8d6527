"""Looking at single rows, near the ends of a grid."""

import re
from collections.abc import Sequence

import polars as pl

from .categories import ERRORS, MISSING
from .cells import text_of
from .figures import UNIT

Row = Sequence[str]

MARGIN = 300
"""How many rows at either end may be something other than the table."""
_FIGURE = re.compile(
    rf"[^\w<>]{{0,3}}\d[\d\s.,'/:T-]*(?:[eE][-+]?\d+)?(?:Z|\+[\d:]+|(?<=\s)(?:{UNIT}))?\W{{0,3}}"
)


def rows_of_grid(grid: pl.DataFrame) -> list[Row]:
    rows = zip(*(text_of(cells).to_list() for cells in grid), strict=True)
    return [[(cell or "").strip() for cell in row] for row in rows]


def filled_count(row: Row) -> int:
    return len(row) - row.count("")


def first_cell(row: Row) -> str:
    return next(filter(None, row), "")


def is_figure(cell: str) -> bool:
    return len(cell) < 100 and bool(_FIGURE.fullmatch(cell))


def has_values(row: Row) -> bool:
    return any(is_figure(cell) or cell.lower() in (*MISSING, "-") or cell in ERRORS for cell in row)
