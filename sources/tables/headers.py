"""Where a table starts, and what its one or several header rows call the columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import polars as pl

from ...core.errors import InputError
from .categories import ERRORS, MISSING, NO_FIGURE
from .grids import Grid
from .remarks import are_beyond_range
from .rows import MARGIN, Row, filled_count, has_values, is_figure, rows_of_grid

_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d(?:\d\d|-01)?)?")
_MOST_ROWS = 4
_NO_UNITS = tuple(word for word in NO_FIGURE if word[0].isalpha())


class Header(NamedTuple):
    """start, end: the header's rows in the grid; the records begin at `end`. width: its cells, if text."""

    names: Row
    start: int
    end: int
    width: int | None = None


def find_header(grid: Grid, given: int | None, expected: Collection[str]) -> Header:
    """expected: columns that the header is known to hold."""
    rows, numbers = rows_of_grid(grid.text.head(2 * MARGIN)), grid.numbers
    start, has_header = _find_start(rows, numbers, given, expected)
    if not has_header:
        return Header([""] * grid.text.width, start, start)
    if start + 1 < len(grid.widths) and _has_row_names(
        grid.widths[start + 1 :], grid.widths[start], rows[start:]
    ):
        return Header(["", *rows[start][:-1]], start, start + 1)
    merged, end = rows_of_grid(grid.cells.head(start + _MOST_ROWS)), start + 1
    while given is None and end - start < _MOST_ROWS and _goes_on(rows, start, end, numbers):
        end += 1
    names = merged[end - 1]
    for index in reversed(range(max(0, end - _MOST_ROWS), end - 1)):
        joined = _joined(rows[index], merged[index], names)
        if index < start:
            if numbers[index] + 1 != numbers[index + 1] or not _is_band(
                rows[index], merged[index], names, joined
            ):
                break
            start = index
        names = joined
    return Header(names, start, end, max(grid.widths[start:end], default=None))


def _goes_on(rows: list[Row], start: int, index: int, numbers: pl.Series) -> bool:
    """Whether the row names the columns that the header above it only groups."""
    if index + 1 >= len(rows) or numbers[index] != numbers[index - 1] + 1:
        return False
    above, row, body = rows[index - 1], rows[index], rows[index + 1 : index + 50]
    if (
        index - start > 1
        and row[0]
        and filled_count(row) == 1
        and not any(r[0] for r in rows[start + 1 : index])
    ):
        # pandas writes the name of its index in a row of its own.
        return bool(body[0][0])
    grouped = [n for n in range(1, len(row)) if row[n] and any(above[:n]) and above[n] in ("", above[n - 1])]
    recurs = any(cell and cell == later[n] for later in body for n, cell in enumerate(row))
    if not grouped or recurs or has_values([cell for cell in row if not _PERIOD.fullmatch(cell)]):
        return False
    is_merged_down = any(cell and cell == above[n] for n, cell in enumerate(row))
    if is_merged_down or (not row[0] and max(Counter(filter(None, row)).values()) > 1):
        return True
    interlocks = (
        sum(not above[n] for n in grouped) > 1 and not row[0] and all(later[0] for later in [above, *body])
    )
    return not has_values(row) and (interlocks or any(_is_over_figures(n, body) for n in grouped))


def _is_over_figures(column: int, body: list[Row]) -> bool:
    cells = [row[column] for row in body if row[column]]
    return sum(map(is_figure, cells)) > 0.6 * len(cells)


def _joined(band: Row, merged: Row, names: Row) -> Row:
    """Each name after that of its group. Where merges were lost, a group reaches up to the next one."""
    if band == merged:
        repeats = Counter(names)
        reaches_all = any(group and not name for group, name in zip(band[1:], names[1:], strict=True))
        reach: Row = list(accumulate(band, lambda before, group: group or before))
        merged = [
            far if name and (reaches_all or repeats[name] > 1 or not names[0]) else group
            for group, far, name in zip(band, reach, names, strict=True)
        ]
    return [
        name if group == name or name.startswith(f"{group} ") else f"{group} {name}".strip()
        for group, name in zip(merged, names, strict=True)
    ]


def _is_band(row: Row, merged: Row, names: Row, joined: Row) -> bool:
    """Whether a row above the names groups them, and is no title or remark."""
    figures = [cell for cell in row if is_figure(cell) and not _PERIOD.fullmatch(cell)]
    is_title = len(set(merged) - {""}) == 1 and bool(merged[0])
    if is_title or any(cell.endswith(":") for cell in row) or (figures and row[0] and row == merged):
        return False
    if len(set(joined) - {""}) > len(set(names) - {""}):
        return True
    # Names that tell the columns apart by themselves are enough, unless some are merged into the upper row.
    return row != merged and any(cell and cell == name for cell, name in zip(row, names, strict=True))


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
            return cell.lower() in MISSING or cell in ERRORS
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
    if all(map(_PERIOD.fullmatch, figures)):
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


def is_units(rows: list[Row]) -> bool:
    """Whether the first row has only dashes, or short words over figures and nothing that a record has."""
    if len(rows) < 4 or any(map(is_figure, rows[0])):
        return False
    if are_beyond_range(pl.Series(rows[0], dtype=pl.String)).any():
        return False
    over_figures = []
    for n, cell in enumerate(rows[0]):
        under = [row[n] for row in rows[1:50] if row[n]]
        if cell and (
            (cell in under and cell != "-")
            or len(cell) > 16
            or cell.lower() in (*MISSING, *_NO_UNITS)
            or cell in ERRORS
        ):
            return False
        if cell and under:
            over_figures.append(all(map(is_figure, under)))
    if not "".join(rows[0]).strip("-–.= "):
        return len(rows[0]) > 1
    return sum(over_figures) > len(over_figures) / 2
