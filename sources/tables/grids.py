"""Cells in rows and columns, before anything is known of headers."""

from dataclasses import dataclass, field

import polars as pl

from ...core import limits
from ...core.errors import InputError


@dataclass
class Grid:
    """The rows that hold anything.

    text: what each cell shows; cells that are merged across show it in the first only.
    cells: the same, with the types that the file gave them, and with a value in each of the merged cells.
    numbers: each row's number in the file, from 1.
    widths: for text, how many cells each of the first rows was written with.
    """

    text: pl.DataFrame
    cells: pl.DataFrame
    numbers: pl.Series
    widths: list[int] = field(default_factory=list)

    @classmethod
    def of_text(cls, text: pl.DataFrame) -> "Grid":
        """Each column is tested only in the rows that may still be empty."""
        numbers = empty = pl.int_range(text.height, eager=True)
        for cells in text:
            if empty.is_empty():
                break
            empty = empty.filter(~is_filled(cells if len(empty) == text.height else cells.gather(empty)))
        return cls(text, text, numbers + 1).without(empty)

    @property
    def height(self) -> int:
        return self.text.height

    def __getitem__(self, rows: slice) -> "Grid":
        return Grid(self.text[rows], self.cells[rows], self.numbers[rows])

    def without(self, rows: pl.Series) -> "Grid":
        """rows: positions from 0."""
        if rows.is_empty():
            return self
        kept = pl.repeat(True, self.height, eager=True).scatter(rows, False)
        text = self.text.filter(kept)
        return Grid(
            text, text if self.cells is self.text else self.cells.filter(kept), self.numbers.filter(kept)
        )


def is_filled(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().ne("").fill_null(False)


def check_shape(rows: int, columns: int, held: int) -> None:
    """Refuses a table that is far larger than what its file holds. held: its filled cells."""
    if columns > limits.COLUMNS:
        raise InputError(f"It has {columns:,} columns; the limit is {limits.COLUMNS:,}.")
    if rows * columns > max(limits.CELL_ALLOWANCE, limits.CELL_EXPANSION * held):
        raise InputError(
            f"It spreads over {rows:,} rows and {columns:,} columns, nearly all empty or repeated. "
            "Save the table by itself."
        )


def check_cells(count: int, most: int) -> None:
    """Refuses a small file that unpacks to a flood of cells. most: what a true one would hold."""
    if count > max(limits.CELL_ALLOWANCE, most):
        raise InputError(f"It is small, but unpacks to {count:,} cells or more. Save it as CSV.")


def check_text(size: int, file_size: int) -> None:
    """A file may store a long text once and show it in a million cells."""
    if size > max(limits.ARCHIVE_ALLOWANCE, limits.ARCHIVE_EXPANSION * file_size):
        raise InputError(
            f"Its cells repeat {limits.megabytes(size)} of text, over {limits.ARCHIVE_EXPANSION} times "
            "its size. Save it as CSV."
        )
