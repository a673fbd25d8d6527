"""One sheet, as every kind of workbook gives it, and its grid."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.errors import InputError
from ....core.phrases import listed, plural
from ..cells import CELL, text_of, with_all_fields
from ..grids import Grid, check_shape, check_text, is_filled
from .number_formats import formatted, meaning_of

STORED = {"row": pl.Int32, "column": pl.Int32, "text": pl.String, "number": pl.Float64, "format": pl.String}
"""A cell as its file has it: its place from 0, and either text or a number with its format."""

_FAR = 1000
"""A few cells this many empty rows or columns away from the rest are no part of the table."""


class Merge(NamedTuple):
    """The first and last row and column, from 0."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    """Only the filled cells are held, so memory does not depend on how far apart they are."""

    cells: pl.DataFrame
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    struck_rows: list[int] = field(default_factory=list)
    comments: int = 0
    drawings: int = 0
    from_1904: bool = False

    @classmethod
    def of(cls, cells: Iterable[tuple]) -> "Sheet":
        return cls(pl.DataFrame(list(cells), schema=STORED, orient="row"))


class Tab(NamedTuple):
    """A sheet that is not read yet."""

    name: str
    is_visible: bool
    read: Callable[[], Sheet]


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def grid_of(sheet: Sheet, file_size: int) -> tuple[Grid, list[str]]:
    """The rows and columns that hold anything, and notes on what the grid does not show."""
    check_text(int(sheet.cells["text"].str.len_bytes().cast(pl.Int64).sum()), file_size)
    cells = sheet.cells.filter(pl.col("number").is_finite() | is_filled(sheet.cells["text"]))
    cells, notes = _without_strays(cells)
    rows, columns = (cells[axis].unique().sort().to_numpy() for axis in ("row", "column"))
    cells = _as_shown(cells, sheet.from_1904)
    check_shape(len(rows), len(columns), cells.height)
    blank = cells.height
    own = np.full((len(rows), len(columns)), blank, np.uint32, order="F")
    own[_places(rows, cells["row"]), _places(columns, cells["column"])] = np.arange(blank)
    down, across = _merged(own, rows, columns, sheet.merges)
    values = pl.concat(
        [cells.select(*CELL.to_schema()), cells.select(*CELL.to_schema()).clear(1)], rechunk=True
    )
    if sheet.merges:
        check_text(int(values["text"].str.len_bytes().fill_null(0).to_numpy()[across].sum()), file_size)
        if filled := int(np.count_nonzero(down[own == blank] != blank)):
            notes.append(
                f"A cell that is merged down holds for each of its rows, which fills {filled:,} more."
            )
    typed = pl.DataFrame({f"c{n}": values[across[:, n]].to_struct() for n in range(len(columns))})
    text = [
        text_of(own) if np.array_equal(down[:, n], across[:, n]) else values["text"].gather(down[:, n])
        for n, own in enumerate(typed)
    ]
    grid = Grid(pl.DataFrame(dict(zip(typed.columns, text, strict=True))), typed, pl.Series(rows + 1))
    return grid, notes + _unseen(sheet, rows, columns)


def _places(used: np.ndarray, positions: pl.Series) -> np.ndarray:
    return np.searchsorted(used, positions.to_numpy())


def _without_strays(cells: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    is_stray = pl.repeat(False, cells.height, eager=True)
    for axis in ("row", "column"):
        used = cells[axis].unique().sort()
        for start in used.filter(used.diff() > _FAR):
            if (beyond := cells[axis] >= start).sum() <= min(2, cells.height / 4):
                is_stray |= beyond
    if not is_stray.any():
        return cells, []
    names = [f"{column_letters(column)}{row + 1}" for row, column, *_ in cells.filter(is_stray).rows()]
    return cells.filter(~is_stray), [f"Left out what stands in {listed(names)}, far from the table."]


def _as_shown(cells: pl.DataFrame, from_1904: bool) -> pl.DataFrame:
    """`row`, `column` and the fields of `CELL`, in no order."""
    is_number = cells["number"].is_not_null()
    parts = [cells.filter(~is_number).select("row", "column", "text")]
    numbers = cells.filter(is_number).with_columns(pl.col("format").fill_null(""))
    for (code,), alike in numbers.partition_by("format", as_dict=True).items():
        shown = formatted(alike["number"], meaning_of(str(code)), from_1904)
        parts.append(alike.select("row", "column").hstack(shown))
    return pl.concat(map(with_all_fields, parts))


def _merged(
    own: np.ndarray, rows: np.ndarray, columns: np.ndarray, merges: list[Merge]
) -> tuple[np.ndarray, np.ndarray]:
    """Which cell each place shows once merges are filled down, and once they are filled across too."""
    if not merges:
        return own, own
    top, left, bottom, right = np.array(merges).T
    first_rows, first_columns = np.searchsorted(rows, top), np.searchsorted(columns, left)
    end_rows, end_columns = np.searchsorted(rows, bottom, "right"), np.searchsorted(columns, right, "right")
    areas = (end_rows - first_rows).clip(0) * (end_columns - first_columns).clip(0)
    if areas.sum() > 2 * own.size:
        raise InputError("It is damaged: its merged cells overlap. Open it and save it again.")
    has_value = np.isin(top, rows) & np.isin(left, columns) & (areas > 1)
    down, across = own.copy("F"), own.copy("F")
    for a, b, c, d in np.stack([first_rows, end_rows, first_columns, end_columns], 1)[has_value].tolist():
        down[a:b, c] = across[a:b, c:d] = own[a, c]
    return down, across


def _unseen(sheet: Sheet, rows: np.ndarray, columns: np.ndarray) -> list[str]:
    notes = []
    if hidden := [str(row + 1) for row in _within(rows, sheet.hidden_rows)]:
        notes.append(
            f"Read {plural(len(hidden), 'hidden or filtered row')} like the rest: {listed(hidden, 5)}."
        )
    if hidden := [*map(column_letters, _within(columns, sheet.hidden_columns))]:
        notes.append(
            f"Read {plural(len(hidden), 'hidden column')} like the rest: {listed(hidden)} (--ignore)."
        )
    if struck := [str(row + 1) for row in sorted(set(sheet.struck_rows))]:
        notes.append(
            f"Read struck-out cells like the rest, in {plural(len(struck), 'row')}: {listed(struck, 5)}."
        )
    if sheet.comments:
        notes.append(f"Left out {plural(sheet.comments, 'comment')} on cells.")
    if sheet.drawings:
        notes.append("Left out the sheet's pictures, charts and text boxes.")
    return notes


def _within(used: np.ndarray, spans: list[range]) -> list[int]:
    edges = np.zeros(len(used) + 1, np.int64)
    np.add.at(edges, np.searchsorted(used, [span.start for span in spans]), 1)
    np.add.at(edges, np.searchsorted(used, [span.stop for span in spans]), -1)
    return used[edges.cumsum()[:-1] > 0].tolist()
