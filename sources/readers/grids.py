"""A document's tables as text: a row of data is one paragraph, with a bar between each two columns."""

import re
from typing import NamedTuple

from ..layout.headings import is_heading, is_label
from .blocks import LEADING_NUMBER

_NUMBER_ALONE = re.compile(r"(?:\(?(?:\d[\d.]{0,8}|[a-zA-Z]|[ivx]{1,5})[.)]|\d{1,2}\.\d{1,2}|[•·o☐☒☑-])\s*")
_TICK = re.compile(r"(?i)[x✓✔✗✘√☒☑•●]")
_CURRENCY_SIGNS = ("$", "€", "£", "¥")
_SHORT_CELL, _LONG_CELL = 80, 300
_WIDEST = 256


class GridCell(NamedTuple):
    """span: how many columns it covers. continues: it is the lower part of the cell above."""

    paragraphs: list[str]
    span: int = 1
    continues: bool = False


_Row = dict[int, GridCell]
"""The cells that hold text, by their first column."""


def table_paragraphs(cells: list[list[GridCell]]) -> list[str]:
    """A table that only lays out wording keeps its paragraphs."""
    rows = _placed(cells)
    columns = _columns(rows)
    found: list[str] = []
    header: dict[int, str] = {}
    for row in rows:
        by_column = {columns[at]: cell.paragraphs for at, cell in row.items()}
        covered = {columns.get(at + step) for at, cell in row.items() for step in range(cell.span)}
        found += _row_paragraphs(by_column, header, bool(header.keys() - covered))
        if not header and _is_header(list(by_column.values())):
            header = {column: _one_line(cell) for column, cell in by_column.items()}
    return found


def _placed(cells: list[list[GridCell]]) -> list[_Row]:
    """A short cell that is merged downwards is said again in each of its rows."""
    rows: list[_Row] = []
    above: _Row = {}
    for own in cells:
        row, at = {}, 0
        for cell in own:
            span = min(max(cell.span, 1), _WIDEST)
            if paragraphs := [paragraph for paragraph in cell.paragraphs if paragraph.strip()]:
                row[at] = GridCell(paragraphs, span)
            elif cell.continues and at in above and _is_label_cell(above[at].paragraphs):
                row[at] = above[at]._replace(continues=True)
            at += span
        above = row
        if not all(cell.continues for cell in row.values()):
            rows.append(_with_whole_figures(row))
    return rows


def _is_label_cell(cell: list[str]) -> bool:
    return sum(map(len, cell)) <= _SHORT_CELL and not _NUMBER_ALONE.fullmatch(cell[0])


def _with_whole_figures(row: _Row) -> _Row:
    """Accounts give a currency sign, a closing bracket and a percent sign cells of their own."""
    whole: _Row = {}
    last = 0
    for at, cell in row.items():
        before, text = _one_line(whole[last].paragraphs) if whole else "", _one_line(cell.paragraphs)
        if (before in _CURRENCY_SIGNS and text.lstrip("(")[:1].isdecimal()) or (
            text in (")", "%", ")%") and before[-1:].isdecimal()
        ):
            whole[last] = GridCell([before + text], at + cell.span - last)
        else:
            whole[last := at] = cell
    return whole


def _columns(rows: list[_Row]) -> dict[int, int]:
    """The columns as a person counts them: not those that only make space, or that halve a wider one."""
    filled: dict[int, set[int]] = {}
    bridged = set()
    for number, row in enumerate(rows):
        for at, cell in row.items():
            filled.setdefault(at, set()).add(number)
            if len(row) > 1:
                bridged.update(range(at + 1, at + cell.span))
    columns, count, taken = {}, -1, set()
    for at in sorted(filled):
        if count < 0 or at not in bridged or taken & filled[at]:
            count, taken = count + 1, set()
        taken |= filled[at]
        columns[at] = count
    return columns


def _is_header(cells: list[list[str]]) -> bool:
    texts = [_one_line(cell) for cell in cells]
    return (
        len(texts) > 1
        and all(len(text) <= _SHORT_CELL and not text.endswith(":") for text in texts)
        and not _NUMBER_ALONE.fullmatch(texts[0])
    )


def _row_paragraphs(row: dict[int, list[str]], header: dict[int, str], has_gaps: bool) -> list[str]:
    cells = list(row.values())
    while len(cells) > 1 and len(cells[0]) == 1 and _NUMBER_ALONE.fullmatch(cells[0][0]):
        (number,), (first, *rest), *others = cells
        cells = [[f"{number.strip()} {first.lstrip('# ')}", *rest], *others]
    if any(len(cell) > 1 and sum(map(len, cell)) > _LONG_CELL for cell in cells):
        if len(header) > 2 and len(cells) == len(row) > 1:
            return _under_headers(row, header)
        return [paragraph for cell in cells for paragraph in cell]
    if len(cells) == 1 and (0 in row or not has_gaps or (len(row) > 1 and len(header) < 3)):
        return cells[0]
    if len(cells) == 2 and not has_gaps:
        label, *explanation = (paragraph.lstrip("# ").strip() for paragraph in cells[0])
        words = LEADING_NUMBER.sub("", label, count=1)
        if is_heading(words) and not any(map(str.isdigit, words)):
            return [" ".join([f"{label.rstrip(':.')}:", *explanation, _one_line(cells[1])])]
    if not header and len(cells) < len(row):
        return [" | ".join(map(_one_line, cells))]
    return [row_text({column: _one_line(cell) for column, cell in row.items()}, header)]


def row_text(row: dict[int, str], header: dict[int, str]) -> str:
    """An empty cell keeps its place. A tick means nothing by itself, so it takes its column's name."""
    texts = [row.get(column, "") for column in range(max(row) + 1)]
    named = (
        f"{header[column]}: {text}" if column in header and _TICK.fullmatch(text) else text
        for column, text in enumerate(texts)
    )
    return " ".join(" | ".join(named).split())


def _under_headers(row: dict[int, list[str]], header: dict[int, str]) -> list[str]:
    """Cells of many paragraphs cannot share a line, so each follows its column's name."""
    found = []
    for column, cell in row.items():
        found += [f"{header[column]}:", *cell] if is_label(header.get(column, "")) else cell
    return found


def _one_line(cell: list[str]) -> str:
    return " ".join(" ".join(paragraph.lstrip("# ") for paragraph in cell).split())
