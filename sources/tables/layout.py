"""Finding the table in a grid of cells, among titles, notes, totals and empty rows."""

from collections.abc import Collection

import polars as pl

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ...core.settings.ingest import IngestSettings
from .cells import simplest
from .footers import rows_after_table
from .grids import Grid, is_filled
from .headers import Header, find_header, is_units
from .names import usable_names
from .records import RawTable
from .rows import Row, rows_of_grid
from .sections import heading_rows, labels_groups, remark_rows, sections
from .totals import total_rows

UNDER_THE_TABLE = "under the table"


def find_table(grid: Grid, settings: IngestSettings, expected: Collection[str] = ()) -> RawTable:
    """The header and the records under it. expected: columns that the header is known to hold."""
    if not grid.height:
        raise InputError("It is empty.")
    header = find_header(grid, settings.header_row, expected)
    notes = _header_notes(grid, header) if settings.header_row is None else []
    body, header_rows = grid[header.end :], rows_of_grid(grid.text[header.start : header.end])
    if header_rows and settings.header_row is None and is_units(rows_of_grid(body.text.head(50))):
        notes.append(f"Left out the row of units, {_quoted(body)} (ingest.header_row).")
        body = body[1:]
    footer = settings.footer_rows
    if footer is None and (footer := rows_after_table(body.text, body.numbers, header_rows)):
        below = _quoted(body[-footer:])
        notes.append(
            f"Left out {plural(footer, 'row')} {UNDER_THE_TABLE}, from {below} (ingest.footer_rows)."
        )
    body = body[: max(0, body.height - footer)]
    for row in header_rows:
        body = _without(body, _repeats(body.text, row), "repeating the header", notes)
    section = None
    if settings.footer_rows != 0:
        body = _without(body, total_rows(body), "of totals (ingest.footer_rows = 0 keeps them)", notes)
        if not (headings := heading_rows(body)).is_empty():
            section = sections(body, headings)
            notes.append(
                f"Made a column of the {len(headings):,} headings between rows (ingest.footer_rows)."
            )
            body = body.without(headings)
        if section is None:
            body = _without(body, remark_rows(body), "of remarks (ingest.footer_rows = 0 keeps them)", notes)
    _refuse_overflow(body, header.width)
    used = [n for n, cells in enumerate(body.text) if _is_used(header, n, cells, grid)]
    named = [(header.names[n], simplest(body.cells.to_series(n).alias(""))) for n in used]
    named += [] if section is None else [("section", section)]
    columns = dict(zip(usable_names(name for name, _ in named), (cells for _, cells in named), strict=True))
    if sparse := [name for name in list(columns)[:2] if labels_groups(columns[name])]:
        notes.append(
            f"{', '.join(sparse)}: Empty cells stay empty. If they mean 'as above', fill or merge them."
        )
    return RawTable(columns, notes)


def _is_used(header: Header, column: int, cells: pl.Series, grid: Grid) -> bool:
    """A name that only a merge lends to an empty column does not count."""
    own = grid.text.to_series(column)[header.start : header.end]
    return (bool(header.names[column]) and is_filled(own).any()) or is_filled(cells).any()


def _header_notes(grid: Grid, header: Header) -> list[str]:
    notes = []
    if header.start:
        notes.append(f"The table starts in row {grid.numbers[header.start]}, under {_quoted(grid)}")
    if header.start == header.end:
        notes.append("The first row is data, so the columns are numbered")
    if header.end - header.start > 1:
        rows = listed([*map(str, grid.numbers[header.start : header.end])])
        notes.append(f"Joined rows {rows} to name the columns")
    return [f"{note} (ingest.header_row)." for note in notes]


def _quoted(rows: Grid) -> str:
    """The first row's words."""
    text = " ".join(" ".join(rows_of_grid(rows.text.head(1))[0]).split())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _without(body: Grid, rows: pl.Series, what: str, notes: list[str]) -> Grid:
    if not rows.is_empty():
        first = f"row {body.numbers[rows[0]]}, {_quoted(body[rows[0] :])}"
        notes.append(f"Left out {plural(len(rows), 'row')} {what}, starting with {first}.")
    return body.without(rows)


def _repeats(body: pl.DataFrame, header: Row) -> pl.Series:
    """Joined files and printed reports repeat the header."""
    named = [(n, name) for n, name in enumerate(header) if name]
    if len(named) < 2 or not (body.to_series(named[1][0]) == named[1][1]).any():
        return pl.Series(dtype=pl.UInt32)
    repeats = pl.all_horizontal(pl.nth(n).str.strip_chars("\ufeff ").eq_missing(name) for n, name in named)
    return body.select(repeats.arg_true()).to_series()


def _refuse_overflow(body: Grid, width: int | None) -> None:
    """A row that runs past the header has an unquoted separator, and its cells are in the wrong columns."""
    if width and width < body.text.width and (beyond := is_filled(body.text.to_series(width))).any():
        raise InputError(
            f"Row {body.numbers[beyond.arg_true()[0]]} has more cells than the header's {width}. "
            "Put quotes around a value that holds the separator, or name the extra column. "
            "If each line is a basket, say --set ingest.kind=baskets."
        )
