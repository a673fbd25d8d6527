"""The tables of a web page, which many programs export under the ending `.xls`."""

import re
from functools import partial
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ....core.errors import InputError
from ..grids import check_cells
from .sheet import Merge, Sheet, Tab

_MOST_TABLES = 1000
_BLOCK = re.compile(r"<(/?)(?:div|[uod]l|section|article|nav|blockquote|center|fieldset|pre)\b", re.I)
_DEEPEST = 5000
"""The time that parsing takes grows with the square of the depth."""


def web_tabs(html: str) -> list[Tab]:
    """The largest first. A table that holds other tables only lays the page out."""
    steps = (-1 if closes else 1 for closes in _BLOCK.findall(html))
    if max(accumulate(steps), default=0) > _DEEPEST:
        raise InputError(f"Its markup is nested more than {_DEEPEST:,} deep. Save it as XLSX or CSV.")
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "template"], recursive=True)
    for parting in page.css("br, td p, td div, td li"):
        parting.insert_before(" ")
    tables = page.css("table")
    outer = {_table_around(table) for table in tables}
    inner = [table for table in tables if table.mem_id not in outer][:_MOST_TABLES]
    numbered = sorted(enumerate(inner, 1), key=lambda pair: -len(pair[1].css("td")))
    return [Tab(f"Table {number}", True, partial(_sheet, table)) for number, table in numbered]


def _table_around(node: LexborNode) -> int | None:
    parent = node.parent
    while parent is not None and parent.tag != "table":
        parent = parent.parent
    return None if parent is None else parent.mem_id


def _sheet(table: LexborNode) -> Sheet:
    cells, merges, hidden = [], [], []
    taken_until: dict[int, int] = {}
    rows = [*table.css("tr:not(tfoot > tr)"), *table.css("tfoot > tr")]
    covered = 0
    for row, line in enumerate(rows):
        if _is_hidden(line):
            hidden.append(range(row, row + 1))
        column = 0
        for cell in (child for child in line.iter() if child.tag in ("td", "th")):
            while taken_until.get(column, -1) >= row:
                column += 1
            down, across = min(_span(cell, "rowspan"), len(rows) - row), min(_span(cell, "colspan"), 1000)
            if down * across > 1:
                merges.append(Merge(row, column, row + down - 1, column + across - 1))
            if down > 1:
                check_cells(covered := covered + down * across, 50 * len(rows))
                taken_until |= dict.fromkeys(range(column, column + across), row + down - 1)
            cells.append((row, column, " ".join(cell.text().split()), None, None))
            column += across
    sheet = Sheet.of(cells)
    sheet.merges, sheet.hidden_rows = merges, hidden
    return sheet


def _span(cell: LexborNode, name: str) -> int:
    written = (cell.attributes.get(name) or "").strip()[:9]
    return max(1, int(written)) if written.isdecimal() else 1


def _is_hidden(node: LexborNode) -> bool:
    style = (node.attributes.get("style") or "").replace(" ", "").lower()
    return "hidden" in node.attributes or "display:none" in style
