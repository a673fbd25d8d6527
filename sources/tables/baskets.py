"""Baskets, written one a line or as order lines."""

import re
from collections import Counter

import polars as pl

from ...core.errors import unknown
from ...core.phrases import plural
from ...core.settings.ingest import IngestSettings
from .cells import CELL, text_of
from .delimited import SEPARATORS, rows_of, sample_rows
from .records import ITEMS, RawTable

_CODE = re.compile(r"\w[\w-]*(?<=[0-9])\w*|[0-9]\w*|\w+_\w+")
_MOST_TITLE_LINES = 8
_REMARK = re.compile(r"#(?:\s|$)|sep=")
_NUMBERED_HEADER = re.compile(r"(?:items?|products?|articles?)[ _(]*(?:s\))?\d*|\d+", re.I)


def basket_separator(text: str) -> str:
    """The commonest separator, and a space where there is none and the lines are numbers or long lists."""
    head = text[:100_000]
    # A comma before a space may be part of a name, so it gives way to any other separator that is common.
    best = max(SEPARATORS, key=lambda mark: head.count(mark) - (0.9 * head.count(", ") if mark == "," else 0))
    if best in head:
        return best
    lines = [line.split() for line in head.splitlines()]
    coded = all(_CODE.fullmatch(word) for words in lines[:-1] for word in words)
    return " " if coded or max(map(len, lines), default=0) > 4 else ","


def looks_like_baskets(text: str) -> bool:
    """Lines of differing length without gaps, whose cells recur, and in different places."""
    separator = basket_separator(text)
    rows = [_packed(row) for row in sample_rows(text, separator)]
    cells = [cell for row in rows for cell in row]
    if len(rows) < 3 or "" in cells or _are_sentences(cells):
        return False
    if separator == " ":
        return _are_lists_of_codes(rows)
    length, alike = Counter(map(len, rows)).most_common(1)[0]
    if alike > (0.8 if length > 1 else 0.97) * len(rows):
        return False
    if _has_own_header(rows) or sum(len(set(row)) < len(row) for row in rows) > 0.3 * len(rows):
        return False
    places = Counter(cell for cell, _ in {(cell, n) for row in rows for n, cell in enumerate(row)})
    moving = sum(places[row[0]] > 1 for row in rows)
    return moving > 0.25 * len(rows)


def _are_sentences(cells: list[str]) -> bool:
    """A long name recurs, and does not end like a sentence."""
    long = Counter(cell for cell in cells if len(cell.split()) > 5)
    once = sum(count == 1 for count in long.values())
    ended = sum(count for cell, count in long.items() if cell[-1] in ".:;")
    return long.total() > 0.02 * len(cells) and (once > 0.7 * long.total() or ended > 0.2 * long.total())


def _are_lists_of_codes(rows: list[list[str]]) -> bool:
    """Numbers or codes, each at most once a line, as a table of measurements would not have them."""
    repeating = sum(len(set(row)) < len(row) for row in rows)
    are_codes = all(_CODE.fullmatch(cell) for row in rows for cell in row)
    return are_codes and max(map(len, rows)) > 1 and repeating <= 0.02 * len(rows)


def _has_own_header(rows: list[list[str]]) -> bool:
    """A first row as wide as any, whose cells never recur, names the columns of a table."""
    head, later = rows[0], {cell for row in rows[1:] for cell in row}
    is_widest = len(head) >= max(map(len, rows))
    return is_widest and later.isdisjoint(head) and not _is_numbered_header(head)


def _is_numbered_header(row: list[str]) -> bool:
    return bool(row) and not row[0].isdigit() and all(map(_NUMBERED_HEADER.fullmatch, row))


def _packed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def read_basket_lines(text: str, settings: IngestSettings) -> RawTable:
    separator = settings.separator or basket_separator(text)
    if '"' in text:
        rows = pl.Series(list(rows_of(text, separator)), dtype=pl.List(pl.String))
    else:
        rows = pl.Series(text.splitlines(), dtype=pl.String).str.split(separator)
    item = pl.element().str.strip_chars()
    rows = rows.slice(settings.header_row or 0).list.eval(item.filter(item != ""))
    between = SEPARATORS.get(separator, "spaces" if separator == " " else separator)
    notes = [f"Read as one basket a line, with {between} between items (ingest.kind, ingest.separator)."]
    if settings.header_row is None and (above := _lines_above(rows)):
        rows = rows[above:]
        notes.append(f"Left out {plural(above, 'line')} above the baskets (ingest.header_row).")
    rows = rows.filter(~rows.list.first().str.starts_with("```"))
    return RawTable({ITEMS: rows}, notes, separator)


def _lines_above(rows: pl.Series) -> int:
    """How many lines are a title, remarks or a header. They look so, and none of their cells recurs."""
    head: list[list[str]] = rows.head(100).to_list()
    empty = [n for n, row in enumerate(head) if not row and any(head[n:])]
    has_title = empty and empty[-1] < min(_MOST_TITLE_LINES, len(head) / 2)
    for count in [empty[-1], 0] if has_title else [0]:
        while count < len(head) - 1 and _is_no_basket(head[count]):
            count += 1
        cells = [cell for row in head[:count] for cell in row]
        if cells and not rows[count:].explode().is_in(cells).any():
            return count
    return 0


def _is_no_basket(row: list[str]) -> bool:
    return not row or bool(_REMARK.match(row[0])) or _is_numbered_header(row)


def group_order_lines(lines: RawTable, basket: str, item: str, kept: list[str]) -> RawTable:
    """One row a basket, with its items and its first value of each `kept` column."""
    names = list(dict.fromkeys([basket, *kept]))
    for name in (item, *names):
        if name not in lines.columns:
            raise unknown("column", name, lines.columns)
    frame = pl.DataFrame({f"c{n}": lines.columns[name] for n, name in enumerate(names)})
    frame = frame.with_columns(item=text_of(lines.columns[item]).str.strip_chars().replace("", None))
    if frame["c0"].dtype in (pl.String, CELL):
        frame = frame.with_columns(c0=text_of(frame["c0"]).str.strip_chars().replace("", None))
    whole = frame.drop_nulls(["c0", "item"])
    grouped = whole.group_by("c0", maintain_order=True).agg(pl.exclude("item").drop_nulls().first(), "item")
    notes = [*lines.notes, f"Grouped {plural(whole.height, 'order line')} by {basket}."]
    if lacking := frame.height - whole.height:
        notes.append(f"Left out {plural(lacking, 'line')} without a value in {basket} or {item}.")
    columns = zip(
        [*(f"{name}_2" if name.lower() == ITEMS else name for name in names), ITEMS], grouped, strict=True
    )
    return RawTable({name: cells.alias("") for name, cells in columns}, notes, lines.separator)
