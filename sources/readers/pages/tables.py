"""The tables on a page, which a file keeps only as words with wide gaps between them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..grids import row_text
from .lines import Line, phrases

_WIDEST_PROSE = 0.7
"""A line of prose is at most this wide for each character, in parts of its height."""
_FEWEST_COLUMNS, _LONG_CELL = 3, 16
_HEADINGS = re.compile(
    r"(?![0-9]+\.|[a-z])[\w#%][^\s_:]*+(?:(?: [a-z][^\s_:]*+){0,3}+ +[^\s_:a-z][^\s_:]*+){2,}+"
    r"(?: [a-z]\S*+){0,3}"
)
"""A quick test of a whole line, before the places of its words are asked for."""
_HEADING = re.compile(r"(?![0-9]+\.)[\w#%][^_:]{0,40}(?<![,;])")


def with_tables(lines: list[Line]) -> list[Line]:
    """Under a line of three headings or more, the rows whose cells keep to those columns."""
    widths = [(line.right - line.left) / (len(line.text) * line.height or 1) for line in lines]
    widest = min(_WIDEST_PROSE, 1.1 * sorted(widths)[len(widths) // 3]) if lines else 0
    starts = [n for n, width in enumerate(widths[:-1], 1) if width > widest]
    lines, end = list(lines), 0
    for n in starts:
        line = lines[n - 1]
        if n <= end or line.is_cut or not _HEADINGS.fullmatch(line.text):
            continue
        if not _is_header(header := phrases(line)):
            continue
        rows = [dict(enumerate(cell.text for cell in header))]
        places = [[n - 1]]
        for place in _level_runs(lines, n):
            above, below = lines[places[-1][0]], lines[place[0]]
            cells = [cell for at in place for cell in phrases(lines[at])]
            if not 0 < below.y - above.y < 4 * above.height or not (row := _row(cells, header)):
                break
            rows.append(row)
            places.append(place)
        while rows and len(rows[-1]) == 1:
            rows.pop()
        for place, row in zip(places, _unwrapped(rows) if len(rows) > 1 else [], strict=False):
            for at in place:
                text = row_text(row, rows[0]) if row and at == place[0] else ""
                lines[at], end = lines[at]._replace(text=text), at + 1
    return [line for line in lines if line.text]


def _level_runs(lines: list[Line], first: int) -> Iterator[list[int]]:
    """The lines of each row from `first` on. A very wide gap may have cut a row in two."""
    run = [first]
    for at in range(first + 1, len(lines)):
        if not lines[at].is_level_with(lines[run[0]]):
            yield run
            run = []
        run.append(at)
    yield run


def _is_header(cells: list[Line]) -> bool:
    """Not justified prose, whose spaces are wide too, nor a line of a signature block."""
    return (
        len(cells) >= _FEWEST_COLUMNS
        and max(b.left - a.right for a, b in pairwise(cells)) > 2 * cells[0].height
        and all(_HEADING.fullmatch(cell.text) and not cell.text[0].islower() for cell in cells)
    )


def _row(cells: list[Line], header: list[Line]) -> dict[int, str] | None:
    """Each cell goes to the heading that it is under, or else nearest to."""
    row: dict[int, str] = {}
    for cell in cells:
        if row and row[last := max(row)] in ("$", "€", "£"):  # The sign stands apart from its figure.
            cell = cell._replace(text=row.pop(last) + cell.text)
        overlaps = [min(cell.right, own.right) - max(cell.left, own.left) for own in header]
        column = overlaps.index(max(overlaps))
        if column in row or sum(overlap > 0 for overlap in overlaps) > 1:
            return None
        row[column] = cell.text
    return row


def _goes_on(row: dict[int, str], above: dict[int, str]) -> bool:
    """Whether a line only holds the rest of some long cells."""
    return row.keys() < above.keys() and all(
        len(text) > 1 and (text[0].islower() or (0 not in row and len(above[column]) >= _LONG_CELL))
        for column, text in row.items()
    )


def _unwrapped(rows: list[dict[int, str]]) -> list[dict[int, str]]:
    """A line that goes on from the row above joins it, and is left empty."""
    last = rows[0]
    for row in rows[1:]:
        if _goes_on(row, last):
            last |= {column: f"{last[column]} {text}" for column, text in row.items()}
            row.clear()
        else:
            last = row
    return rows
