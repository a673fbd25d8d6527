"""Rows with a single cell between records: headings of the rows below them, and remarks."""

import polars as pl

from .cells import text_of
from .grids import Grid, is_filled
from .rows import MARGIN, filled_count, first_cell, is_figure, rows_of_grid


def heading_rows(body: Grid) -> pl.Series:
    """The positions of headings, if the records come in sections from the first row on."""
    none = pl.Series(dtype=pl.UInt32)
    head = rows_of_grid(body.text.head(MARGIN))
    if body.text.width < 3 or not head or filled_count(head[0]) != 1 or head[0][0].startswith("#"):
        return none
    column = head[0].index(first_cell(head[0]))
    rows = (_is_alone(body.text) & is_filled(body.text.to_series(column))).arg_true()
    if not 2 <= len(rows) <= body.height / 2 or (rows.diff() == 1).any() or rows[-1] == body.height - 1:
        return none
    words = body.text.to_series(column).gather(rows).str.strip_chars()
    records = pl.Series([row[column] for row in head if filled_count(row) > 1], dtype=pl.String)
    is_marked = (
        _is_merged_across(body).gather(rows).all()
        or (body.numbers.diff().gather(rows[1:]) > 1).all()
        or words.str.contains(r"(?::|\.\.\.|…)$").all()
    )
    is_unlike = not words.str.contains("[0-9]").any() and records.str.contains("^$|[0-9]").all()
    return rows if is_unlike or (is_marked and not any(map(is_figure, words))) else none


def sections(body: Grid, headings: pl.Series) -> pl.Series:
    """For each row but the headings, the heading that it stands under."""
    words = [first_cell(row).rstrip(":.… ") for row in rows_of_grid(body.text[headings])]
    is_heading = pl.repeat(False, body.height, eager=True).scatter(headings, True)
    return pl.Series(words).gather(is_heading.cum_sum().filter(~is_heading) - 1)


def remark_rows(body: Grid) -> pl.Series:
    """The positions of rows that are one cell merged across the table, or one that starts with `# `."""
    if body.text.width < 2:
        return pl.Series(dtype=pl.UInt32)
    marked = body.text.to_series(0).str.starts_with("# ").fill_null(False) | _is_merged_across(body)
    return (marked & _is_alone(body.text) if marked.any() else marked).arg_true()


def labels_groups(cells: pl.Series) -> bool:
    """Whether a column looks as if it named each group in its first row only, as a pivot table does."""
    if cells.dtype != pl.String or not 2 <= cells.count() <= len(cells) / 2 or cells[0] is None:
        return False
    return cells.drop_nulls().n_unique() == cells.count()


def _is_alone(text: pl.DataFrame) -> pl.Series:
    return pl.DataFrame([*map(is_filled, text)]).sum_horizontal() == 1


def _is_merged_across(body: Grid) -> pl.Series:
    lent = pl.zeros(body.height, pl.UInt32, eager=True)
    for own, merged in zip(body.text, map(text_of, body.cells), strict=True):
        if merged.count() > own.count():
            lent += merged.is_not_null() & own.is_null()
    return lent >= max(1, body.text.width // 2)
