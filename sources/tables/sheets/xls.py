"""Excel's old binary workbooks, through xlrd."""

import io
from collections.abc import Iterator
from functools import partial

import xlrd
from xlrd.biffh import XLRDError

from ....core.errors import InputError
from ...files import ENCRYPTED
from .number_formats import BUILT_IN
from .sheet import Merge, Sheet, Tab

_EMPTY = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)


def xls_tabs(data: bytes) -> list[Tab]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except XLRDError as error:
        if "encrypted" in str(error):
            raise InputError(ENCRYPTED) from None
        raise
    return [Tab(own.name, not own.visibility, partial(_sheet, book, own)) for own in book.sheets()]


def _sheet(book: xlrd.Book, own: xlrd.sheet.Sheet) -> Sheet:
    sheet = Sheet.of(_cells(book, own))
    struck = {n for n, style in enumerate(book.xf_list) if book.font_list[style.font_index].struck_out}
    places = sheet.cells.select("row", "column").rows() if struck else []
    sheet.struck_rows = [row for row, column in places if own.cell_xf_index(row, column) in struck]
    sheet.merges = [Merge(top, left, below - 1, beyond - 1) for top, below, left, beyond in own.merged_cells]
    sheet.hidden_rows = [range(n, n + 1) for n, row in own.rowinfo_map.items() if row.hidden]
    sheet.hidden_columns = [range(n, n + 1) for n, column in own.colinfo_map.items() if column.hidden]
    sheet.comments, sheet.from_1904 = len(own.cell_note_map), bool(book.datemode)
    return sheet


def _cells(book: xlrd.Book, own: xlrd.sheet.Sheet) -> Iterator[tuple]:
    # xlrd spells the built-in currency formats with a dollar sign, but each reader's Excel shows its own.
    spelled = {
        key: found.format_str for key, found in book.format_map.items() if key > 44 and found.format_str
    }
    codes = BUILT_IN | spelled
    formats = [codes.get(style.format_key) for style in book.xf_list]
    for row in range(own.nrows):
        for column, (kind, value) in enumerate(zip(own.row_types(row), own.row_values(row), strict=True)):
            if kind == xlrd.XL_CELL_TEXT:
                yield row, column, value, None, None
            elif kind == xlrd.XL_CELL_BOOLEAN:
                yield row, column, "TRUE" if value else "FALSE", None, None
            elif kind == xlrd.XL_CELL_ERROR:
                yield row, column, xlrd.error_text_from_code.get(int(value), "#N/A"), None, None
            elif kind not in _EMPTY:
                yield row, column, None, float(value), formats[own.cell_xf_index(row, column)]
