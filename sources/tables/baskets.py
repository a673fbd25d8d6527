"""Baskets, written one a line or as order lines."""

import re
from collections import Counter

import polars as pl

from ...core.errors import unknown
from ...core.phrases import plural
from ...core.settings.ingest import IngestSettings
from .delimited import SEPARATORS, rows_of, sample_rows
from .records import ITEMS, RawTable

_NUMBERED_HEADER = re.compile(r"(?:items?|products?|articles?)[ _(]*(?:s\))?\d*|\d+", re.I)


def basket_separator(text: str) -> str:
    """The commonest separator, and a space where there is none and the lines are numbers or long lists."""
    head = text[:100_000]
    best = max(SEPARATORS, key=head.count)
    if best in head:
        return best
    lines = [line.split() for line in head.splitlines()]
    coded = all(any(map(str.isdigit, word)) for words in lines[:-1] for word in words)
    return " " if coded or max(map(len, lines), default=0) > 4 else ","


def looks_like_baskets(text: str) -> bool:
    """Lines of differing length without gaps, whose short cells recur, and in different places."""
    separator = basket_separator(text)
    rows = [_packed(row) for row in sample_rows(text, separator)]
    cells = [cell for row in rows for cell in row]
    if len(rows) < 3 or "" in cells or sum(len(cell.split()) > 5 for cell in cells) > 0.02 * len(cells):
        return False
    if separator == " " and not all(any(map(str.isdigit, cell)) for cell in cells):
        return False
    if Counter(map(len, rows)).most_common(1)[0][1] > (0.95 if separator == " " else 0.8) * len(rows):
        return False
    if _has_own_header(rows) or sum(len(set(row)) < len(row) for row in rows) > 0.3 * len(rows):
        return False
    places = Counter(cell for cell, _ in {(cell, n) for row in rows for n, cell in enumerate(row)})
    moving = sum(places[row[0]] > 1 for row in rows)
    return moving > 0.25 * len(rows) or (separator == " " and len(places) < len(cells))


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
    rows = rows_of(text, separator)
    numbered = [
        (n, items) for n, row in enumerate(rows, 1) if (items := [*filter(None, map(str.strip, row))])
    ]
    notes = [
        f"Read as one basket a line, with {SEPARATORS.get(separator, 'spaces')} between items (ingest.kind)."
    ]
    header = settings.header_row
    if header is None and len(numbered) > 1 and _is_numbered_header(numbered[0][1]):
        named = set(numbered[0][1])
        header = numbered[0][0] if all(named.isdisjoint(items) for _, items in numbered[1:]) else 0
        notes += ["The first row is a header (ingest.header_row)."] * bool(header)
    baskets = [items for n, items in numbered if n > (header or 0)]
    owners = pl.int_range(len(baskets), eager=True).repeat_by(
        pl.Series([*map(len, baskets)], dtype=pl.UInt32)
    )
    lines = {"basket": owners.explode(), "item": pl.Series([i for b in baskets for i in b], dtype=pl.String)}
    grouped = pl.DataFrame(lines).group_by("basket", maintain_order=True).agg("item")
    return RawTable({ITEMS: grouped["item"].alias("")}, notes, separator)


def group_order_lines(lines: RawTable, basket: str, item: str, kept: list[str]) -> RawTable:
    """One row a basket, with its items and its first value of each `kept` column."""
    names = list(dict.fromkeys([basket, *kept]))
    for name in (item, *names):
        if name not in lines.columns:
            raise unknown("column", name, lines.columns)
    frame = pl.DataFrame({f"c{n}": lines.columns[name] for n, name in enumerate(names)})
    frame = frame.with_columns(item=lines.columns[item].cast(pl.String).str.strip_chars().replace("", None))
    if frame["c0"].dtype == pl.String:
        frame = frame.with_columns(pl.col("c0").str.strip_chars().replace("", None))
    whole = frame.drop_nulls(["c0", "item"])
    grouped = whole.group_by("c0", maintain_order=True).agg(pl.exclude("item").drop_nulls().first(), "item")
    notes = [*lines.notes, f"Grouped {plural(whole.height, 'order line')} by {basket}."]
    if lacking := frame.height - whole.height:
        notes.append(f"Left out {plural(lacking, 'line')} without a value in {basket} or {item}.")
    columns = zip(
        [*(f"{name}_2" if name.lower() == ITEMS else name for name in names), ITEMS], grouped, strict=True
    )
    return RawTable({name: cells.alias("") for name, cells in columns}, notes, lines.separator)
