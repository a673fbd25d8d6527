"""One file to one untyped table, whatever its format."""

import io
import json
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

import polars as pl

from ...core import limits
from ...core.errors import InputError
from ...core.settings.ingest import IngestSettings
from ..files import OLD_OFFICE, suffix
from ..text import decode, encoding_note
from .baskets import looks_like_baskets, read_basket_lines
from .delimited import SEPARATORS, find_separator, read_grid, sample_rows
from .layout import find_table
from .names import usable_names
from .records import RawTable


def read_raw_table(
    name: str, data: bytes, settings: IngestSettings, expected: Collection[str] = ()
) -> RawTable:
    """Goes by the content where that is telling, since exports often have the wrong ending."""
    if data.startswith((b"PK\x03\x04", OLD_OFFICE)):
        from .workbooks import read_workbook

        return read_workbook(data, settings, expected)
    if suffix(name) in ("xlsx", "xlsm", "xlsb", "ods"):
        raise InputError("It is damaged, or is not a workbook." if data else "It is empty.")
    if suffix(name) in ("parquet", "pq"):
        return _read_parquet(data)
    text, encoding = decode(data, settings.encoding)
    is_verbatim = encoding == "utf-8" and not data.startswith(BOM_UTF8) and b"\0" not in data
    if suffix(name) in ("json", "jsonl", "ndjson"):
        table = _read_json(text)
    elif text[:200].lstrip().lower().startswith(("<html", "<!doctype", "<?xml", "<table")):
        raise InputError("It is a web page or XML under another ending. Save it as XLSX or CSV.")
    else:
        table = _read_delimited(text, settings, expected, data if is_verbatim else None)
    table.notes[:0] = encoding_note(text, encoding, settings.encoding)
    return table


def _read_delimited(
    text: str, settings: IngestSettings, expected: Collection[str], utf8: bytes | None
) -> RawTable:
    if not settings.basket and (
        settings.kind == "baskets" or (not settings.kind and looks_like_baskets(text))
    ):
        return read_basket_lines(text, settings)
    separator = settings.separator or find_separator(text)
    widths = [len(row) for row in sample_rows(text, separator)]
    table = find_table(read_grid(text, separator, utf8), settings, expected, widths)
    table.separator = separator
    if not settings.separator and separator != "," and len(table.columns) > 1:
        table.notes.insert(
            0, f"Cells are parted by {SEPARATORS.get(separator, separator)} (ingest.separator)."
        )
    return table


def _read_parquet(data: bytes) -> RawTable:
    try:
        return from_frame(pl.read_parquet(io.BytesIO(data)))
    except (pl.exceptions.PolarsError, OSError):
        raise InputError("It is damaged, or is not Parquet.") from None


def _read_json(text: str) -> RawTable:
    """Polars is fast; Python also takes the NaN that Python writes, and says where a fault is."""
    if not text.strip():
        raise InputError("It is empty.")
    is_array = text[:100].lstrip().startswith("[")
    read = partial(pl.read_json if is_array else pl.read_ndjson, infer_schema_length=None)
    with suppress(pl.exceptions.PolarsError, RuntimeError):
        return from_frame(read(io.BytesIO(text.encode())))
    lines = enumerate([text] if is_array else io.StringIO(text, newline=None), 1)
    strict = "\n".join(_strict_json(line, number) for number, line in lines if line.strip())
    try:
        return from_frame(read(io.BytesIO(strict.encode())))
    except (pl.exceptions.PolarsError, RuntimeError):
        raise InputError("Its JSON is not one object a record, with alike values under each key.") from None


def _strict_json(text: str, first_line: int) -> str:
    try:
        return json.dumps(json.loads(text, parse_constant=lambda _: None))
    except (ValueError, RecursionError) as error:
        line = first_line + text.rstrip().count("\n", 0, getattr(error, "pos", 0))
        raise InputError(
            f"Line {line} is not JSON ({getattr(error, 'msg', 'too deep')}). Give one object a line."
        ) from None


def from_frame(frame: pl.DataFrame) -> RawTable:
    """Columns that came with types. Nested fields become columns named `outer.inner`."""
    flat = [pair for cells in frame for pair in _flattened(cells.name, cells.alias(""))]
    if len(flat) > limits.COLUMNS:
        raise InputError(f"It has {len(flat):,} columns; the limit is {limits.COLUMNS:,}.")
    return RawTable(
        dict(zip(usable_names(name for name, _ in flat), (cells for _, cells in flat), strict=True))
    )


def _flattened(name: str, cells: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    if cells.dtype != pl.Struct:
        yield name, _plain(cells)
        return
    for field in cells.struct.unnest():
        yield from _flattened(f"{name}.{field.name}", field.alias(""))


def _plain(cells: pl.Series) -> pl.Series:
    """One of the few types that every later stage knows."""
    dtype = cells.dtype
    if dtype.is_integer():
        whole = cells.cast(pl.Int64, strict=False)
        return whole if whole.null_count() == cells.null_count() else cells.cast(pl.String)
    if dtype.is_numeric():
        numbers = (cells if dtype == pl.Float64 else cells.cast(pl.String)).cast(pl.Float64)
        return numbers.set(~numbers.is_finite().fill_null(True), None)
    if isinstance(dtype, pl.Datetime):
        return cells.dt.replace_time_zone(None).cast(pl.Datetime("us"))
    if dtype == pl.Duration:
        return cells.dt.total_milliseconds() / 1000
    if dtype == pl.Binary:
        return cells.bin.encode("hex")
    if isinstance(dtype, pl.List | pl.Array):
        if dtype.inner.is_nested():
            return pl.Series(
                [None if cell is None else str(cell) for cell in cells.to_list()], dtype=pl.String
            )
        return cells.cast(pl.List(pl.String))
    return cells if dtype in (pl.Boolean, pl.Date) else cells.cast(pl.String)
