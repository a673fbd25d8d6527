"""Finding the table in a grid of cells, among titles, notes, totals and empty rows."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

import polars as pl

from ...core.errors import InputError
from ...core.phrases import plural
from ...core.settings.ingest import IngestSettings
from .categories import MISSING
from .footers import rows_after_table
from .names import usable_names
from .records import RawTable
from .rows import MARGIN, Row, filled_count, has_values, is_figure, rows_of_grid


def find_table(
    grid: pl.DataFrame, settings: IngestSettings, expected: Collection[str] = (), widths: Sequence[int] = ()
) -> RawTable:
    """The header and the records under it.

    expected: columns that the header is known to hold.
    widths: for text, how many cells each of the first filled rows was written with.
    """
    numbers, grid = _without_empty_rows(grid)
    if not grid.height:
        raise InputError("It is empty.")
    head = rows_of_grid(grid.head(2 * MARGIN))
    first, has_header = _find_start(head, numbers, settings.header_row, expected)
    if (
        has_header
        and first + 1 < len(widths)
        and _has_row_names(widths[first + 1 :], widths[first], head[first:])
    ):
        head[first], widths = ["", *head[first][:-1]], ()
    header = _header(head, first, numbers) if has_header else [""] * grid.width
    notes = []
    if first and settings.header_row is None:
        above = _quoted(head[:first])
        notes.append(f"The table starts in row {numbers[first]}, under {above} (ingest.header_row).")
    if not has_header and settings.header_row is None:
        notes.append("The first row is data, so the columns are numbered (ingest.header_row).")
    body, numbers = grid[first + has_header :], numbers[first + has_header :]
    if has_header and settings.header_row is None and _is_units(head[first + 1 :]):
        notes.append(f"Left out the row of units, {_quoted(head[first + 1 :])} (ingest.header_row).")
        body, numbers = body[1:], numbers[1:]
    footer = settings.footer_rows
    if footer is None and (footer := rows_after_table(body, numbers, head[first])):
        below = _quoted(rows_of_grid(body.tail(footer)))
        notes.append(f"Left out {plural(footer, 'row')} under the table, from {below} (ingest.footer_rows).")
    body = body.head(max(0, body.height - footer))
    if has_header:
        body = _without_repeated_header(body, head[first], notes)
    if has_header and first < len(widths):
        _refuse_overflow(body, widths[first], numbers)
    used = [n for n, cells in enumerate(body) if header[n] or _filled(cells).any()]
    names = usable_names(header[n] for n in used)
    columns = {name: body.to_series(n).alias("") for name, n in zip(names, used, strict=True)}
    return RawTable(columns, notes)


def _filled(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().ne("").fill_null(False)


def _without_empty_rows(grid: pl.DataFrame) -> tuple[pl.Series, pl.DataFrame]:
    """Also gives the row numbers, from 1. Each column is tested only in the rows that are still in doubt."""
    numbers = empty = pl.int_range(grid.height, eager=True)
    for cells in grid:
        if empty.is_empty():
            break
        empty = empty.filter(~_filled(cells if len(empty) == grid.height else cells.gather(empty)))
    if empty.is_empty():
        return numbers + 1, grid
    kept = ~numbers.is_in(empty.implode())
    return numbers.filter(kept) + 1, grid.filter(kept)


def _quoted(rows: Sequence[Row]) -> str:
    text = " ".join(" ".join(rows[0]).split())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _find_start(
    rows: list[Row], numbers: pl.Series, given: int | None, expected: Collection[str]
) -> tuple[int, bool]:
    """The index of the table's first row, and whether that is a header."""
    if given == 0:
        return 0, False
    if given is not None:
        if given not in numbers[: len(rows)]:
            raise InputError(f"ingest.header_row is {given}, but that row is empty or too far down.")
        return numbers[: len(rows)].to_list().index(given), True
    known = {name.casefold() for name in expected}
    matches = [len(known.intersection(cell.casefold() for cell in row)) for row in rows[:MARGIN]]
    if max(matches):
        return matches.index(max(matches)), True
    first = _first_full_row(rows)
    first = _fuller_header(rows, first)
    while _gives_way(rows, first, numbers):
        first += 1
    return first, not _is_data(rows[first], rows[first + 1 :])


def _first_full_row(rows: list[Row]) -> int:
    counts = sorted(map(filled_count, rows))
    width = counts[-2] if len(counts) > 3 else counts[-1]
    if counts[len(counts) * 9 // 10] == 1:
        width = 1
    for index, row in enumerate(rows[:MARGIN]):
        unnamed_first = not row[0] and filled_count(row) == width - 1 and bool(row[1])
        is_setting = row[0].endswith(":") and not any(cell.endswith(":") for cell in row[1:])
        if (filled_count(row) > width / 2 or unnamed_first) and not (is_setting and filled_count(row) == 2):
            return index
    return 0


def _fuller_header(rows: list[Row], first: int) -> int:
    """Notes may fill many cells. A fuller row of words right above the first figures is the header."""
    for index in range(first + 1, min(first + 15, len(rows) - 1)):
        if any(map(is_figure, rows[index - 1])) or has_values(rows[index]):
            break
        over_figures = any(
            name and is_figure(cell) for name, cell in zip(rows[index], rows[index + 1], strict=True)
        )
        if over_figures and filled_count(rows[index]) > max(map(filled_count, rows[first:index])):
            return index
    return first


def _gives_way(rows: list[Row], index: int, numbers: pl.Series) -> bool:
    """Whether the row is a title or a band of merged cells, with the true header right under it."""
    if index + 2 >= len(rows) or index >= MARGIN:
        return False
    row, under, body = rows[index], rows[index + 1], rows[index + 2 :]
    set_apart = numbers[index + 1] > numbers[index] + 1 and numbers[index + 2] == numbers[index + 1] + 1
    is_comment = row[0].startswith("# ") and len(row[0].split()) > 3
    has_gaps = filled_count(under) > filled_count(row) + (
        not row[0] and bool(under[0]) and not any(map(is_figure, body[0]))
    )
    if not (has_gaps or set_apart or is_comment) or has_values(under):
        return False
    recurs = any(cell and cell == later[n] for later in body for n, cell in enumerate(under))
    over_figures = any(cell and is_figure(body[0][n]) for n, cell in enumerate(under))
    return not recurs and (over_figures or is_comment or filled_count(under) > filled_count(row) + 1)


def _is_data(row: Row, body: list[Row]) -> bool:
    """Whether a first row has figures wherever the rows under it do, and not just a run of years."""
    figures = [cell for cell in row if is_figure(cell)]
    if not body or not figures:
        return False
    for n, cell in enumerate(row):
        under = [later[n] for later in body[:50] if later[n]]
        if cell and not is_figure(cell) and len(under) and sum(map(is_figure, under)) > 0.8 * len(under):
            return cell.lower() in MISSING
    worded = [
        (cell, {later[n] for later in body}) for n, cell in enumerate(row) if cell and not is_figure(cell)
    ]
    if any(cell in under for cell, under in worded):
        return True
    if any(len(under) < len(body) / 10 for _, under in worded):
        return False
    return not _is_axis(figures, [cell for later in body[:20] for cell in later if is_figure(cell)])


def _is_axis(figures: list[str], under: list[str]) -> bool:
    """Years, months or evenly spaced numbers across the top of a table."""
    if all(re.fullmatch(r"(?:19|20)\d\d(?:[-/]\d\d(?:\d\d)?)?", cell) for cell in figures):
        return not all(re.match(r"(?:19|20)\d\d\b", cell) for cell in under[: len(figures)])
    if len(figures) < 3 or len(set(figures)) < len(figures):
        return False
    if all(cell.isdecimal() for cell in figures):
        return len({int(b) - int(a) for a, b in pairwise(figures)}) == 1
    return all(re.search(r"\d[-/.]\d+[-/.]\d", cell) for cell in figures)


def _has_row_names(widths: Sequence[int], header_width: int, rows: list[Row]) -> bool:
    """R writes no name above row names, so each record has one cell more than the header."""
    firsts = [row[0] for row in rows[1:]]
    return (
        set(widths) == {header_width + 1}
        and len(set(firsts)) == len(firsts)
        and any(row[header_width] for row in rows)
    )


def _header(rows: list[Row], index: int, numbers: pl.Series) -> Row:
    """A band of merged cells above lends its words to names that are repeated or absent."""
    header = rows[index]
    if not index or numbers[index - 1] + 1 != numbers[index] or filled_count(rows[index - 1]) < 2:
        return header
    names, band = [], ""
    for name, above in zip(header, rows[index - 1], strict=True):
        band = above or band
        names.append(f"{band} {name}" if name and header.count(name) > 1 else name or above)
    return names


def _is_units(rows: list[Row]) -> bool:
    """Whether the first row has short words over columns of figures, and nothing that a record would have."""
    if len(rows) < 4 or any(map(is_figure, rows[0])):
        return False
    over_figures = []
    for n, cell in enumerate(rows[0]):
        under = [row[n] for row in rows[1:50] if row[n]]
        if cell and (
            (cell in under and cell != "-") or len(cell) > 16 or cell.lower() in (*MISSING, "unknown")
        ):
            return False
        if cell and under:
            over_figures.append(all(map(is_figure, under)))
    return sum(over_figures) > len(over_figures) / 2 and bool("".join(rows[0]).strip("-–."))


def _without_repeated_header(body: pl.DataFrame, header: Row, notes: list[str]) -> pl.DataFrame:
    """Joined files and printed reports repeat it."""
    named = [(n, name) for n, name in enumerate(header) if name]
    if len(named) < 2 or not (body.to_series(named[1][0]) == named[1][1]).any():
        return body
    repeats = pl.all_horizontal(pl.nth(n).str.strip_chars("\ufeff ").eq_missing(name) for n, name in named)
    kept = body.filter(~repeats)
    if dropped := body.height - kept.height:
        notes.append(f"Left out {plural(dropped, 'row')} repeating the header.")
    return kept


def _refuse_overflow(body: pl.DataFrame, width: int, numbers: pl.Series) -> None:
    """A row that runs past the header has an unquoted separator, and its cells are in the wrong columns."""
    if width < body.width and (beyond := _filled(body.to_series(width))).any():
        raise InputError(
            f"Row {numbers[beyond.arg_true()[0]]} has more cells than the header's {width}. "
            "Put quotes around a value that holds the separator, or name the extra column. "
            "If each line is a basket, say --set ingest.kind=baskets."
        )
