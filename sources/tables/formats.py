"""One file to one untyped table, whatever its format."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection
from dataclasses import replace

from ...core.errors import InputError
from ...core.settings.ingest import IngestSettings
from ..files import OLD_OFFICE, suffix
from ..text import decode, encoding_note
from .baskets import looks_like_baskets, read_basket_lines
from .delimited import SEPARATORS, find_separator, read_grid, stops_short
from .frames import read_parquet
from .json_tables import read_json
from .layout import UNDER_THE_TABLE, find_table
from .records import RawTable

_MARKUP = re.compile(
    r"\s*(?:<[!?]|<(?:html|head|body|meta|style|table|div|h\d|p|workbook)\b|mime-version:)", re.I
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_raw_table(
    name: str, data: bytes, settings: IngestSettings, expected: Collection[str] = ()
) -> RawTable:
    """Goes by the content where that is telling, since exports often have the wrong ending."""
    if data.startswith((b"PK\x03\x04", OLD_OFFICE)):
        return _read_workbook(data, settings, expected)
    if suffix(name) in ("parquet", "pq") or data[:4] == data[-4:] == b"PAR1":
        return read_parquet(data)
    try:
        text, encoding = decode(data, settings.encoding)
    except InputError:
        if suffix(name).startswith(("xls", "ods")):
            raise InputError("It is damaged, or is not a workbook.") from None
        raise
    is_verbatim = encoding == "utf-8" and not data.startswith(BOM_UTF8) and b"\0" not in data
    if suffix(name) in ("json", "jsonl", "ndjson") or _JSON.match(text):
        table = read_json(text, settings, expected)
    elif _MARKUP.match(text):
        table = _read_workbook(data, settings, expected)
    else:
        table = _read_delimited(text, settings, expected, data if is_verbatim else None)
    if suffix(name) in ("xlsx", "xlsm", "xlsb", "ods") and len(table.columns) < 2:
        raise InputError("It is damaged, or is not a workbook.")
    table.notes[:0] = encoding_note(text, encoding, settings.encoding)
    return table


def _read_workbook(data: bytes, settings: IngestSettings, expected: Collection[str]) -> RawTable:
    from .sheets.workbooks import read_workbook

    return read_workbook(data, settings, expected)


def _read_delimited(
    text: str, settings: IngestSettings, expected: Collection[str], utf8: bytes | None
) -> RawTable:
    ending = "closed" if text.endswith(("\n", "\r")) else "open"
    if not settings.basket and (
        settings.kind == "baskets" or (not settings.kind and looks_like_baskets(text))
    ):
        return replace(read_basket_lines(text, settings), ending=ending)
    separator = settings.separator or find_separator(text)
    table = find_table(grid := read_grid(text, separator, utf8), settings, expected)
    if ending == "open" and stops_short(text, separator, grid):
        ending = "note" if any(UNDER_THE_TABLE in note for note in table.notes) else "short"
    table.separator, table.ending = separator, ending
    if not settings.separator and separator != "," and len(table.columns) > 1:
        table.notes.insert(
            0, f"Cells are parted by {SEPARATORS.get(separator, separator)} (ingest.separator)."
        )
    return table
