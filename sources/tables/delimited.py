"""Text with separators to a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import polars as pl

from ...core import limits
from ...core.errors import InputError
from .grids import Grid, check_shape

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 400
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\r?\n')
_ONE_VALUE = re.compile(r"\W{0,3}\d[\d.]*(?:,\d+)?\W{0,3}")

csv.field_size_limit(limits.DOCUMENT_CHARACTERS)


def rows_of(text: str, separator: str) -> Iterator[list[str]]:
    """The plain reader, for rows of any width. Programs that write tabs often leave quotes as they are."""
    literal_quotes = separator == "\t" and '"' in text and _breaks_quoting(text, separator)
    quoting = csv.QUOTE_NONE if literal_quotes else csv.QUOTE_MINIMAL
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, quoting=quoting
    )


def sample_rows(text: str, separator: str) -> list[list[str]]:
    """The first rows that hold anything."""
    head = text[: text.find("\n", _SAMPLE_CHARACTERS) + 1 or None]
    return list(islice((row for row in rows_of(head, separator) if any(map(str.strip, row))), _SAMPLE_ROWS))


def find_separator(text: str) -> str:
    """The one that gives most rows equally many cells. Commas lose a tie: they also occur in numbers."""
    if declared := _DECLARED.match(text):
        return declared[1]
    scores = {separator: _regularity(sample_rows(text, separator)) for separator in SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator] * (0.8 if separator == "," else 1))
    if scores[best] == 0:
        return " " if _are_spaced_figures(sample_rows(text, " ")) else ","
    if best == ",":
        head, *body = sample_rows(text, ",")
        if len(head) == 1 and all(_ONE_VALUE.fullmatch(",".join(row)) for row in body):
            return ";"
    return best


def _are_spaced_figures(rows: list[list[str]]) -> bool:
    widths = {len([*filter(None, row)]) for row in rows}
    cells = [cell for row in rows[1:] for cell in row if cell]
    figures = sum(bool(_ONE_VALUE.fullmatch(cell)) for cell in cells)
    return len(widths) == 1 and min(widths) > 2 and figures > len(cells) / 2


def _regularity(rows: list[list[str]]) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    alike = max(widths.values()) / len(rows)
    parted = widths.total() / len(rows)
    cut_quotes = sum(any(cell.count('"') % 2 for cell in row) for row in rows) / len(rows)
    return (alike + parted) * (1 - cut_quotes / 2)


def read_grid(text: str, separator: str, utf8: bytes | None = None) -> Grid:
    """Every row of the file, as text; an empty cell is null. utf8: the same text as bytes, if at hand."""
    cells = regular_grid(text, separator, utf8 or text.encode()) if len(text) > _SAMPLE_CHARACTERS else None
    grid = Grid.of_text(plain_grid(text, separator) if cells is None else cells)
    return replace(grid, widths=[len(row) for row in sample_rows(text, separator)])


def stops_short(text: str, separator: str, grid: Grid) -> bool:
    """Whether the last line stops inside quotes, or has fewer cells than rows of this file ever have."""
    line = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    if re.search(rf'(?:^|{re.escape(separator)})"(?:[^"]|"")*$', line) and text.count('"') % 2:
        return True
    widths = [len(row) for row in sample_rows(text, separator)[:-1]]
    widest = max(widths, default=0)
    if not widths or min(widths[widths.index(widest) :]) < widest or grid.text.row(-1)[widest - 1]:
        return False
    return len(next(rows_of(line, separator), [])) < widest


def plain_grid(text: str, separator: str) -> pl.DataFrame:
    rows, parts, height, widest = rows_of(text, separator), [], 0, 0
    while chunk := list(islice(rows, 50_000)):
        width = max(1, *map(len, chunk))
        height, widest = height + len(chunk), max(widest, width)
        check_shape(height, widest, len(text) // 10)
        padded = [row if len(row) == width else row + [""] * (width - len(row)) for row in chunk]
        cells = enumerate(zip(*padded, strict=True))
        parts.append(pl.DataFrame([pl.Series(f"c{n}", column, pl.String) for n, column in cells]))
    if not parts:
        return pl.DataFrame()
    grid = pl.concat(parts, how="diagonal").select(pl.all().replace("", None))
    _refuse_open_quote(grid, text, separator)
    return grid


def regular_grid(text: str, separator: str, utf8: bytes) -> pl.DataFrame | None:
    """The fast reader. None where it might differ from the plain one: stray quotes, or lone returns."""
    sample = sample_rows(text, separator)
    if not sample or separator not in SEPARATORS:
        return None
    quote = '"' if b'"' in utf8 else None
    if quote or b"\r" in utf8:
        whole, end = pl.Series([text]), rf"[{separator}\n]|\r\n"
        if quote and not whole.str.contains(rf'(?:^|{end}) *"')[0]:
            quote = None
        cell = rf'(?:"(?:[^"]|"")*"|[^"{separator}\r\n]*)'
        if quote and not whole.str.contains(rf"^(?:{cell}(?:{end}))*{cell}$")[0]:
            return None
        if not quote and whole.str.contains(r"\r[^\n]")[0]:
            return None
    schema = {f"c{n}": pl.String for n in range(max(map(len, sample)))}
    check_shape(utf8.count(b"\n") if len(schema) > 50 else 0, len(schema), len(text) // 10)
    try:
        return pl.read_csv(
            utf8,
            has_header=False,
            separator=separator,
            quote_char=quote,
            schema=schema,
            null_values=[""],
            missing_columns="insert",
        )
    except pl.exceptions.PolarsError:
        return None


def _refuse_open_quote(grid: pl.DataFrame, text: str, separator: str) -> None:
    """A quote that is never closed swallows the rows after it, up to the next quote or the end."""
    if grid.width < 2 or '"' not in text:
        return
    swallowed = pl.any_horizontal(pl.all().str.contains("\n", literal=True))
    for row in grid.filter(swallowed).head(_SAMPLE_ROWS).iter_rows():
        for cell in filter(None, row):
            first, *lines = cell.splitlines()
            whole = sum(line.count(separator) >= grid.width - 1 for line in lines)
            if whole and whole >= len(lines) - 1 and _breaks_quoting(text, separator):
                raise InputError(f"The quote before {first[:40]!r} is never closed. Close it, or remove it.")


def _breaks_quoting(text: str, separator: str) -> bool:
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            pass
    except csv.Error:
        return True
    return False
