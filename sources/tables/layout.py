"""Finding the table in a grid of cells, among titles, notes, totals and empty rows."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

import polars as pl

from ...core.errors import InputError
from ...core.phrases import plural
from ...core.settings.ingest import IngestSettings
from .categories import MISSING
from .names import usable_names
from .records import RawTable

Row = Sequence[str]

_MARGIN = 300
"""How many rows at either end may be something other than the table."""
_FIGURE = re.compile(r"[^\w<>]{0,3}\d[\d\s.,'/:T-]*(?:[eE][-+]?\d+)?\W{0,3}")
_DIGITS = re.compile(r"[0-9]+")
_TOTAL = re.compile(r"(?:grand |overall )?(?:totals?|totaal|totale|sum|summe|gesamt|insgesamt)\W*", re.I)
_NOTE = re.compile(r"[#*†©(]|[-=_`]{3}|[^\W\d][^:]{0,40}:(?:\s|$)|\d+ (?:rows?|records?)\b")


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
    head = _rows(grid.head(2 * _MARGIN))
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
    if footer is None and (footer := _footer_rows(body, numbers)):
        below = _quoted(_rows(body.tail(footer)))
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


def _rows(grid: pl.DataFrame) -> list[Row]:
    return [[(cell or "").strip() for cell in row] for row in grid.iter_rows()]


def _count(row: Row) -> int:
    return len(row) - row.count("")


def _first(row: Row) -> str:
    return next(filter(None, row), "")


def _quoted(rows: Sequence[Row]) -> str:
    text = " ".join(" ".join(rows[0]).split())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell))


def _has_values(row: Row) -> bool:
    return any(_is_figure(cell) or cell.lower() in (*MISSING, "-") for cell in row)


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
    matches = [len(known.intersection(cell.casefold() for cell in row)) for row in rows[:_MARGIN]]
    if max(matches):
        return matches.index(max(matches)), True
    first = _first_full_row(rows)
    first = _fuller_header(rows, first)
    while _gives_way(rows, first, numbers):
        first += 1
    return first, not _is_data(rows[first], rows[first + 1 :])


def _first_full_row(rows: list[Row]) -> int:
    counts = sorted(map(_count, rows))
    width = counts[-2] if len(counts) > 3 else counts[-1]
    if counts[len(counts) * 9 // 10] == 1:
        width = 1
    for index, row in enumerate(rows[:_MARGIN]):
        unnamed_first = not row[0] and _count(row) == width - 1 and bool(row[1])
        is_setting = row[0].endswith(":") and not any(cell.endswith(":") for cell in row[1:])
        if (_count(row) > width / 2 or unnamed_first) and not (is_setting and _count(row) == 2):
            return index
    return 0


def _fuller_header(rows: list[Row], first: int) -> int:
    """Notes may fill many cells. A fuller row of words right above the first figures is the header."""
    for index in range(first + 1, min(first + 15, len(rows) - 1)):
        if any(map(_is_figure, rows[index - 1])) or _has_values(rows[index]):
            break
        over_figures = any(
            name and _is_figure(cell) for name, cell in zip(rows[index], rows[index + 1], strict=True)
        )
        if over_figures and _count(rows[index]) > max(map(_count, rows[first:index])):
            return index
    return first


def _gives_way(rows: list[Row], index: int, numbers: pl.Series) -> bool:
    """Whether the row is a title or a band of merged cells, with the true header right under it."""
    if index + 2 >= len(rows) or index >= _MARGIN:
        return False
    row, under, body = rows[index], rows[index + 1], rows[index + 2 :]
    set_apart = numbers[index + 1] > numbers[index] + 1 and numbers[index + 2] == numbers[index + 1] + 1
    is_comment = row[0].startswith("# ") and len(row[0].split()) > 3
    has_gaps = _count(under) > _count(row) + (
        not row[0] and bool(under[0]) and not any(map(_is_figure, body[0]))
    )
    if not (has_gaps or set_apart or is_comment) or _has_values(under):
        return False
    recurs = any(cell and cell == later[n] for later in body for n, cell in enumerate(under))
    over_figures = any(cell and _is_figure(body[0][n]) for n, cell in enumerate(under))
    return not recurs and (over_figures or is_comment or _count(under) > _count(row) + 1)


def _is_data(row: Row, body: list[Row]) -> bool:
    """Whether a first row has figures wherever the rows under it do, and not just a run of years."""
    figures = [cell for cell in row if _is_figure(cell)]
    if not body or not figures:
        return False
    for n, cell in enumerate(row):
        under = [later[n] for later in body[:50] if later[n]]
        if cell and not _is_figure(cell) and len(under) and sum(map(_is_figure, under)) > 0.8 * len(under):
            return cell.lower() in MISSING
    worded = [
        (cell, {later[n] for later in body}) for n, cell in enumerate(row) if cell and not _is_figure(cell)
    ]
    if any(cell in under for cell, under in worded):
        return True
    if any(len(under) < len(body) / 10 for _, under in worded):
        return False
    return not _is_axis(figures, [cell for later in body[:20] for cell in later if _is_figure(cell)])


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
    if not index or numbers[index - 1] + 1 != numbers[index] or _count(rows[index - 1]) < 2:
        return header
    names, band = [], ""
    for name, above in zip(header, rows[index - 1], strict=True):
        band = above or band
        names.append(f"{band} {name}" if name and header.count(name) > 1 else name or above)
    return names


def _is_units(rows: list[Row]) -> bool:
    """Whether the first row has short words over columns of figures, and nothing that a record would have."""
    if len(rows) < 4 or any(map(_is_figure, rows[0])):
        return False
    over_figures = []
    for n, cell in enumerate(rows[0]):
        under = [row[n] for row in rows[1:50] if row[n]]
        if cell and (
            (cell in under and cell != "-") or len(cell) > 16 or cell.lower() in (*MISSING, "unknown")
        ):
            return False
        if cell and under:
            over_figures.append(all(map(_is_figure, under)))
    return sum(over_figures) > len(over_figures) / 2 and bool("".join(rows[0]).strip("-–."))


def _footer_rows(body: pl.DataFrame, numbers: pl.Series) -> int:
    rows, numbered = _rows(body.tail(_MARGIN)), numbers.tail(_MARGIN).to_list()
    if len(rows) < 2:
        return 0
    counts = sorted(map(_count, _rows(body.head(_MARGIN))))
    usual = counts[len(counts) * 3 // 4]
    sparse = len(rows)
    while sparse > 1 and _count(rows[sparse - 1]) <= max(1, usual // 3, 2 * (usual > 3)):
        sparse -= 1
    end = len(rows)
    if usual > 1:
        gapless = numbered[sparse - 1] - numbered[0] < sparse * 1.2
        for index in range(sparse, len(rows)):
            set_apart = gapless and numbered[index] > numbered[index - 1] + 1
            if _is_note(rows[index], rows[:sparse], set_apart):
                fewest = min(map(_count, rows[:sparse]))
                end = (
                    index if set_apart or _NOTE.match(_first(rows[index])) or fewest <= usual / 2 else sparse
                )
                break
    else:
        while end > 1 and numbered[end - 1] > numbered[end - 2] + 1 and _NOTE.match(_first(rows[end - 1])):
            end -= 1
    return len(rows) - end + (end > 2 and _is_total(rows[end - 1], rows[: end - 1]))


def _is_note(row: Row, records: list[Row], set_apart: bool) -> bool:
    """Whether a sparse row is marked as a note, is wordier than records, or has words for figures."""
    key = _DIGITS.sub("0", row[0])
    if "0" in key and key == _DIGITS.sub("0", records[-1][0]):
        return False
    for n, cell in enumerate(row):
        above = [record[n] for record in records if record[n]]
        if not cell or _is_figure(cell) or cell in above:
            continue
        if not above or sum(map(_is_figure, above)) > 0.8 * len(above):
            return True
        if _NOTE.match(cell) and not any(map(_NOTE.match, above)):
            return True
        longest = max(len(other.split()) for other in above)
        if len(cell.split()) > (longest if set_apart or cell[-1] == "." else max(4, longest + 1)):
            return True
    return set_apart and not _is_figure(_first(row)) and min(map(_count, records)) > _count(row)


def _is_total(row: Row, records: list[Row]) -> bool:
    words = [(n, cell) for n, cell in enumerate(row) if cell and not _is_figure(cell)]
    if not words or not any(map(_is_figure, row)):
        return False
    n, label = words[0]
    return bool(_TOTAL.fullmatch(label)) and all(record[n] != label for record in records)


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
            "Put quotes around a value that holds the separator, or name the extra column."
        )
