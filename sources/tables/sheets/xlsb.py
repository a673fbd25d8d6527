"""Binary workbooks: an XLSX package whose parts are records, named here as in Microsoft's [MS-XLSB]."""

from collections.abc import Iterator
from functools import partial
from struct import pack, unpack, unpack_from

import xlrd

from ..grids import check_cells
from .number_formats import BUILT_IN
from .package import Package
from .sheet import Merge, Sheet, Tab

_ROW_HDR, _SST_ITEM, _FMT, _XF, _COL_INFO, _WB_PROP, _BUNDLE_SH, _MERGE_CELL = (
    0,
    19,
    44,
    47,
    60,
    153,
    156,
    176,
)
_BEGIN_CELL_XFS, _BEGIN_COMMENT = 617, 635
_KINDS = ("blank", "rk", "error", "bool", "real", "string", "shared")
_CELLS = dict(enumerate([*_KINDS, "string", "real", "bool", "error"], 1)) | {62: "rich"}
"""Cells that state their column; those from 8 on are formulas, with their results first."""
_SHORT_CELLS = dict(enumerate(_KINDS, 12))


def xlsb_tabs(package: Package) -> list[Tab]:
    relations, tabs, from_1904 = package.relations(package.main), [], False
    for kind, body in _records(package.read(package.main)):
        if kind == _WB_PROP:
            from_1904 = bool(body[0] & 1)
        elif kind == _BUNDLE_SH and (sheet := relations[_string(body, 8)]).kind == "worksheet":
            name = _string(body, 12 + 2 * body[8])
            tabs.append(Tab(name, not body[0], partial(_sheet, package, sheet.part, from_1904)))
    return tabs


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    start = 0
    while start < len(data):
        kind, start = _number(data, start)
        size, start = _number(data, start)
        yield kind, data[start : (start := start + size)]


def _number(data: bytes, start: int) -> tuple[int, int]:
    """Seven bits a byte, the lowest first. Also gives where it ends."""
    if data[start] < 0x80:
        return data[start], start + 1
    rest, end = _number(data, start + 1)
    return data[start] & 0x7F | rest << 7, end


def _related(package: Package, owner: str, kind: str) -> Iterator[tuple[int, bytes]]:
    for part in package.parts(owner, kind):
        yield from _records(package.read(part))


def _string(body: bytes, start: int) -> str:
    (length,) = unpack_from("<I", body, start)
    return body[start + 4 : start + 4 + 2 * length].decode("utf-16-le", errors="replace")


def _formats(package: Package) -> list[str | None]:
    """Each style's number format."""
    codes, formats = dict(BUILT_IN), []
    for kind, body in _related(package, package.main, "styles"):
        if kind == _FMT:
            codes[unpack_from("<H", body)[0]] = _string(body, 2)
        elif kind == _BEGIN_CELL_XFS:
            formats.clear()
        elif kind == _XF:
            formats.append(codes.get(unpack_from("<H", body, 2)[0]))
    return formats


def _sheet(package: Package, part: str, from_1904: bool) -> Sheet:
    sheet = Sheet.of([])
    sheet.cells, sheet.from_1904 = Sheet.of(_cells(package, part, sheet)).cells, from_1904
    sheet.comments = sum(kind == _BEGIN_COMMENT for kind, _ in _related(package, part, "comments"))
    return sheet


def _cells(package: Package, part: str, sheet: Sheet) -> Iterator[tuple]:
    """Merges and what is hidden are added to the sheet."""
    texts = [
        _string(body, 1)
        for kind, body in _related(package, package.main, "sharedStrings")
        if kind == _SST_ITEM
    ]
    formats, row, column = dict(enumerate(_formats(package))), 0, -1
    for count, (kind, body) in enumerate(_records(package.read(part))):
        if kind in _CELLS or kind in _SHORT_CELLS:
            column, body = (unpack_from("<I", body)[0], body[4:]) if kind in _CELLS else (column + 1, body)
            value = _value(_CELLS.get(kind) or _SHORT_CELLS[kind], body[4:], texts)
            if isinstance(value, str):
                yield row, column, value, None, None
            elif value is not None:
                yield row, column, None, value, formats.get(unpack_from("<H", body)[0])
        elif kind == _ROW_HDR:
            row, column = unpack_from("<I", body)[0], -1
            sheet.hidden_rows += [range(row, row + 1)] if body[11] & 0x10 else []
        elif kind == _COL_INFO and body[16] & 1:
            first, last = unpack_from("<II", body)
            sheet.hidden_columns.append(range(first, last + 1))
        elif kind == _MERGE_CELL:
            top, bottom, left, right = unpack_from("<4I", body)
            sheet.merges.append(Merge(top, left, bottom, right))
        if not count % 10_000:
            check_cells(count, package.members[part].compress_size)


def _value(kind: str, body: bytes, texts: list[str]) -> str | float | None:
    match kind:
        case "rk":
            # Thirty bits: a whole number or the top of a float, perhaps a hundred times the value.
            (bits,) = unpack_from("<i", body)
            number = bits >> 2 if bits & 2 else unpack("<d", pack("<Ii", 0, bits & ~3))[0]
            return number / (100 if bits & 1 else 1)
        case "real":
            return unpack_from("<d", body)[0]
        case "shared":
            return texts[unpack_from("<I", body)[0]]
        case "string" | "rich":
            return _string(body, int(kind == "rich"))
        case "bool":
            return "TRUE" if body[0] else "FALSE"
        case "error":
            return xlrd.error_text_from_code.get(body[0], "#N/A")
    return None
