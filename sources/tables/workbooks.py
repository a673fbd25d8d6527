"""Spreadsheets."""

import io
from collections.abc import Collection

import fastexcel
import polars as pl

from ...core.errors import InputError, unknown
from ...core.phrases import listed
from ...core.settings.ingest import IngestSettings
from ..files import Allowance, open_zip, refuse_encrypted_office
from .layout import find_table
from .records import RawTable


def read_workbook(data: bytes, settings: IngestSettings, expected: Collection[str] = ()) -> RawTable:
    """The chosen sheet, or else the first visible one that holds a table."""
    refuse_encrypted_office(data)
    if data.startswith(b"PK"):
        Allowance.of(len(data)).spend(open_zip(io.BytesIO(data)).infolist())
    try:
        book = fastexcel.read_excel(data)
        if settings.sheet is not None and settings.sheet not in book.sheet_names:
            raise unknown("sheet", settings.sheet, book.sheet_names)
        name, grid = _choose_sheet(book, [settings.sheet] if settings.sheet else book.sheet_names)
        grid = _with_all_digits(
            grid, book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
        )
    except fastexcel.FastExcelError:
        raise InputError("It is damaged, or is not a workbook.") from None
    table = find_table(grid, settings, expected)
    if settings.sheet is None and (others := [other for other in book.sheet_names if other != name]):
        table.notes.insert(0, f"Read sheet {name!r}, not {listed([*map(repr, others)])} (--sheet).")
    return table


def _with_all_digits(grid: pl.DataFrame, numbers: pl.DataFrame) -> pl.DataFrame:
    """As text, a number comes rounded to nine decimals. Excel itself shows fifteen digits."""
    columns = []
    for cells, exact in zip(grid, numbers, strict=False):
        exact = exact.round_sig_figs(15)
        is_rounded = (cells.cast(pl.Float64, strict=False) != exact) & (exact.abs() < 1e6) & exact.is_finite()
        columns.append(exact.cast(pl.String).zip_with(is_rounded.fill_null(False), cells))
    return pl.DataFrame(columns)


def _choose_sheet(book: fastexcel.ExcelReader, names: list[str]) -> tuple[str, pl.DataFrame]:
    """A cover sheet, with a few lines in one or two columns, gives way to a fuller one."""
    best = (-1, names[0], pl.DataFrame())
    for name in names:
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.visible != "visible" and len(names) > 1:
            continue
        grid = sheet.to_polars()
        filled = [len(cells) - cells.null_count() for cells in grid]
        if sum(count >= 3 for count in filled) >= 3:
            return name, grid
        best = max(best, (sum(filled), name, grid), key=lambda candidate: candidate[0])
    return best[1:]
