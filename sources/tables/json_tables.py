"""Finding the records in JSON: one a line, in an array, wrapped in an object, or as pandas arranges them."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import Any

import polars as pl

from ...core.errors import InputError
from ...core.phrases import listed
from ...core.settings.ingest import IngestSettings
from .cells import as_cells, stacked, text_of
from .frames import nested_note
from .grids import Grid, check_shape
from .json_values import columns_of, json_values
from .layout import find_table
from .names import usable_names
from .records import ITEMS, RawTable

_BATCH = 50_000
"""Records held as Python's objects at a time."""
_DEEPEST_WRAPPER = 4
_USUAL_KEYS = ("data", "rows", "records", "results")
_ROW_LABEL = re.compile(r"-?\d+(?:-\d\d-\d\d.*)?")


def read_json(text: str, settings: IngestSettings, expected: Collection[str] = ()) -> RawTable:
    values = json_values(text)
    head = list(islice(values, 2))
    if not head:
        raise InputError("It is empty.")
    records, notes = chain(head, values), []
    is_one_record = isinstance(head[0], dict) and any(key in expected for key in _plain_keys(head[0]))
    try:
        if len(head) == 1 and not is_one_record:
            records, notes = _unwrapped(head[0])
        table = _table(iter(records), settings, expected)
    except RecursionError:
        raise InputError("Its JSON is nested too deep.") from None
    table.notes[:0] = notes
    return table


def _plain_keys(record: dict[str, Any]) -> list[str]:
    return [key for key, value in record.items() if not isinstance(value, dict | list)]


def _unwrapped(value: Any) -> tuple[list[Any], list[str]]:
    """The records of a file that is one value."""
    if isinstance(value, list):
        return value, []
    if not isinstance(value, dict):
        return [value], []
    if found := _arranged(value):
        return found
    held = [(path, *found) for path, inner in _inner_values(value) if (found := _held(inner))]
    if not held:
        return [value], []
    path, records, notes = max(held, key=lambda own: (own[0][-1].lower() in _USUAL_KEYS, len(own[1])))
    beside, outer = [], value
    for depth, step in enumerate(path):
        beside += [repr(".".join([*path[:depth], key])) for key in outer if key != step]
        outer = outer[step]
    rest = f", and left out {listed(beside)}" if beside else ""
    return records, [f"Read the records under {'.'.join(path)!r}{rest}.", *notes]


def _inner_values(outer: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in outer.items():
        yield (*path, key), value
        if isinstance(value, dict) and len(path) < _DEEPEST_WRAPPER:
            yield from _inner_values(value, (*path, key))


def _held(value: Any) -> tuple[list[Any], list[str]] | None:
    if isinstance(value, dict):
        return _arranged(value)
    return (value, []) if isinstance(value, list) and value and isinstance(value[0], dict | list) else None


def _arranged(value: dict[str, Any]) -> tuple[list[Any], list[str]] | None:
    """The records, if the object holds a table by columns, by labels, or as names and rows."""
    parts = list(value.values())
    if found := _named_rows(value):
        return found
    if parts and all(type(part) is list and len(part) == len(parts[0]) for part in parts):
        if parts[0] and not all(isinstance(part[0], dict | list) for part in parts):
            rows = zip(*parts, strict=True)
            return [dict(zip(value, row, strict=True)) for row in rows], ["Read each key as a column."]
        return None
    if not parts or not all(type(part) is dict and part for part in parts):
        return None
    inner = list(dict.fromkeys(chain.from_iterable(parts)))
    has_labels = all(map(_ROW_LABEL.fullmatch, inner)) and bool(_plain_keys(parts[0]))
    if (len(parts) < 2 and not has_labels) or sum(map(len, parts)) <= len(parts) * len(inner) / 2:
        return None
    if _has_columns_outside(value, inner):
        records = [{name: part.get(label) for name, part in value.items()} for label in inner]
        return _labelled(inner, records), ["Read each outer key as a column, and each inner one as a row."]
    return _labelled(list(value), parts), ["Read each outer key as a row, and each inner one as a column."]


def _named_rows(value: dict[str, Any]) -> tuple[list[Any], list[str]] | None:
    """pandas' `split`, and the like from other programs: `columns` or `fields` beside `data` or `rows`."""
    heading = next((key for key in ("columns", "fields", "headers", "header") if key in value), None)
    body = next((key for key in ("data", "rows", "values") if key in value), None)
    if heading is None or body is None or type(value[heading]) is not list or type(value[body]) is not list:
        return None
    names = usable_names(map(_name, value[heading]))
    if not all(type(row) is list and len(row) == len(names) for row in value[body]):
        return None
    records, labels = [dict(zip(names, row, strict=True)) for row in value[body]], value.get("index")
    used = [heading, body]
    if isinstance(labels, list) and len(labels) == len(records):
        records, used = _labelled(labels, records), [*used, "index"]
    beside = [repr(key) for key in value if key not in used]
    return records, [f"Left out {listed(beside)}."] if beside else []


def _name(column: Any) -> str:
    if isinstance(column, dict):
        return str(column.get("name") or column.get("label") or column.get("id") or "")
    return " ".join(map(str, column)) if isinstance(column, list) else str(column)


def _has_columns_outside(value: dict[str, dict[str, Any]], inner: list[str]) -> bool:
    """A column's values are of one kind. Failing that, rows are numbered, or are the more numerous."""

    def are_alike(groups: Iterable[Iterable[Any]]) -> bool:
        kinds = ({float if type(v) is int else type(v) for v in group if v is not None} for group in groups)
        return all(len(own) < 2 for own in kinds)

    by_outer = are_alike(part.values() for part in value.values())
    if by_outer != are_alike([part.get(key) for part in value.values()] for key in inner):
        return by_outer
    is_numbered = [all(map(_ROW_LABEL.fullmatch, keys)) for keys in (inner, value)]
    return is_numbered[0] if is_numbered[0] != is_numbered[1] else len(inner) >= len(value)


def _labelled(labels: list[Any], records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Labels that only count the rows say nothing."""
    if all(str(label) == str(n) for n, label in enumerate(labels)):
        return records
    if all(re.fullmatch(r"1[0-9]{9}000", str(label)) for label in labels):
        # pandas writes a moment as milliseconds since 1970.
        labels = [str(datetime(1970, 1, 1) + timedelta(milliseconds=int(label))) for label in labels]
    name = usable_names([*dict.fromkeys(chain.from_iterable(records)), "index"])[-1]
    return [{name: label} | record for label, record in zip(labels, records, strict=True)]


def _table(records: Iterator[Any], settings: IngestSettings, expected: Collection[str]) -> RawTable:
    batches: list[tuple[int, dict[str, pl.Series]]] = []
    nested: dict[str, None] = {}
    while batch := [record for record in islice(records, _BATCH) if record is not None]:
        kinds = set(map(type, batch))
        if kinds == {list} and not batches:
            return _from_rows([*batch, *records], settings, expected)
        if kinds != {dict}:
            raise InputError('Its JSON holds no records. Give an object for each, such as {"weight": 12}.')
        batches.append((len(batch), columns_of(batch, nested)))
    keys = list(dict.fromkeys(key for _, columns in batches for key in columns))
    held = sum(cells.count() for _, columns in batches for cells in columns.values())
    check_shape(sum(height for height, _ in batches), len(keys), held)
    whole = [
        stacked([columns.get(key, pl.Series(dtype=pl.String).clear(height)) for height, columns in batches])
        for key in keys
    ]
    return RawTable(dict(zip(usable_names(keys), whole, strict=True)), nested_note(list(nested)))


def _from_rows(rows: list[Any], settings: IngestSettings, expected: Collection[str]) -> RawTable:
    """Arrays are a sheet's rows, or baskets if their lengths differ widely."""
    if any(type(row) is not list for row in rows):
        raise InputError("Its JSON mixes arrays with other values. Give an object for each record.")
    nested: dict[str, None] = {}
    lengths = pl.Series(map(len, rows), dtype=pl.Int64).unique_counts().sort()
    if settings.kind == "baskets" or (not settings.kind and lengths[-1] <= 0.8 * len(rows) and len(rows) > 4):
        return RawTable(columns_of([{ITEMS: row} for row in rows], nested), nested_note(list(nested)))
    columns = columns_of([{f"column_{n}": cell for n, cell in enumerate(row, 1)} for row in rows], nested)
    text = pl.DataFrame({name: text_of(cells) for name, cells in columns.items()})
    cells = pl.DataFrame({name: as_cells(cells) for name, cells in columns.items()})
    table = find_table(Grid(text, cells, pl.int_range(1, len(rows) + 1, eager=True)), settings, expected)
    table.notes += nested_note(list(nested))
    return table
