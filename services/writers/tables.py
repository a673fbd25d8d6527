"""Writing rows as CSV, JSON, Parquet or a workbook. No cell of text becomes a formula."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

import polars as pl
from polars.io.plugins import register_io_source

from ...core.errors import InputError

if TYPE_CHECKING:
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

Frames = Iterable[pl.DataFrame]
"""The rows in one or more parts, so that a file can be larger than memory."""

SHEET_ROWS = 1_048_575
CELL_CHARACTERS = 32_767

_SPREADSHEET_TIME = "%Y-%m-%d %H:%M:%S%.f"
_FORMULA_START = r"^\s*[=+\-@]|^[\t\r]"
_PLAIN_NUMBER = r"^[+-]?[\d.,]*\d?%?$"


def write_csv(frames: Frames, file: BinaryIO, *, bom: bool = False) -> None:
    """Text that a spreadsheet would run gets a leading apostrophe."""
    for index, frame in enumerate(frames):
        columns = [_defused(column) if column.dtype == pl.String else column for column in _flattened(frame)]
        names = _defused(pl.Series(frame.columns))
        flat = pl.DataFrame([column.alias(name) for column, name in zip(columns, names, strict=True)])
        zoned = any(isinstance(dtype, pl.Datetime) and dtype.time_zone for dtype in flat.dtypes)
        flat.write_csv(
            file,
            include_bom=bom and not index,
            include_header=not index,
            datetime_format=None if zoned else _SPREADSHEET_TIME,
        )


def write_json(frames: Frames, file: BinaryIO) -> None:
    """One array of objects. JSON has no infinity, so that is null."""
    file.write(b"[")
    for index, frame in enumerate(frame for frame in frames if frame.height):
        objects = pl.DataFrame([_plain(column) for column in frame]).write_json()[1:-1]
        file.write(f"{',' * bool(index)}{objects}".encode())
    file.write(b"]\n")


def write_parquet(frames: Frames, file: BinaryIO) -> None:
    rest = iter(frames)
    first = next(rest)
    register_io_source(lambda *_: chain([first], rest), schema=first.schema).sink_parquet(file)


def write_workbook(frames: Frames, file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    flat = _sheet(frames)
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd", "remove_timezone": True}
    with Workbook(file, options) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for index, column in enumerate(flat):
            sheet.set_column(index, index, 60 if _is_long(column) else max(18, len(column.name) + 3))
            write_text(sheet, 0, index, column.name, bold)
        writers = [_cell_writer(sheet, column, moment) for column in flat]
        for row, values in enumerate(flat.iter_rows(), start=1):
            for index, value in enumerate(values):
                if value is not None:
                    writers[index](row, index, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, flat.height, flat.width - 1)


def _sheet(frames: Frames) -> pl.DataFrame:
    """All the rows, if a sheet can hold them."""
    kept = []
    for frame in frames:
        kept.append(frame)
        if sum(map(len, kept)) > SHEET_ROWS:
            raise InputError(f"The rows pass the {SHEET_ROWS:,} of a sheet. Export to .csv or .parquet.")
    flat = pl.DataFrame(_flattened(pl.concat(kept)))
    for column in flat:
        if column.dtype == pl.String and (column.str.len_chars() > CELL_CHARACTERS).any():
            raise InputError(f"A text in {column.name} is too long for a cell. Export to .csv or .parquet.")
    return flat


def _cell_writer(
    sheet: "Worksheet", column: pl.Series, moment: "Format"
) -> Callable[[int, int, Any], object]:
    def write_number(row: int, index: int, value: float) -> None:
        if _beyond_a_sheet(value):
            sheet.write_string(row, index, str(value))
        else:
            sheet.write_number(row, index, value)

    if column.dtype == pl.String:
        return partial(write_text, sheet)
    if column.dtype == pl.Datetime:
        return partial(sheet.write_datetime, cell_format=moment)
    return write_number if column.dtype.is_numeric() else sheet.write


def write_text(sheet: "Worksheet", row: int, index: int, text: str, style: "Format | None" = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # In one piece, XlsxWriter would take this for XML of its own.
        sheet.write_rich_string(row, index, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, index, text, style)


WRITERS: dict[str, Callable[[Frames, BinaryIO], None]] = {
    ".csv": partial(write_csv, bom=True),  # Without the mark, Excel misreads UTF-8.
    ".xlsx": write_workbook,
    ".json": write_json,
    ".parquet": write_parquet,
}


def _plain(column: pl.Series) -> pl.Series:
    if column.dtype in (pl.Date, pl.Datetime):
        return _without_infinity(column)
    if isinstance(column.dtype, pl.Decimal):
        return column.cast(pl.Float64 if column.dtype.scale else pl.Int128)
    if column.dtype == pl.Duration:
        return column.dt.to_string("polars")
    if column.dtype == pl.Binary:
        return column.bin.encode("hex")
    return column.cast(pl.String) if column.dtype in (pl.Categorical, pl.Enum) else column


def _without_infinity(moments: pl.Series) -> pl.Series:
    """DuckDB's infinite dates are the ends of the integer range, which Polars cannot write."""
    ticks, end = moments.to_physical(), 2**31 - 1 if moments.dtype == pl.Date else 2**63 - 1
    if not (ticks.abs() == end).any():
        return moments
    finite = moments.set((ticks.abs() == end).fill_null(False), None).cast(pl.String)
    return ticks.replace_strict({end: "infinity", -end: "-infinity"}, default=finite).alias(moments.name)


def _flattened(frame: pl.DataFrame) -> list[pl.Series]:
    return [_as_text(column) if column.dtype.is_nested() else _plain(column) for column in frame]


def _as_text(nested: pl.Series) -> pl.Series:
    def text(value: object) -> str:
        return "; ".join(map(str, value)) if isinstance(value, list) else str(value)

    if nested.dtype == pl.List(pl.String):
        return nested.list.join("; ")
    return pl.Series(
        nested.name, [None if each is None else text(each) for each in nested.to_list()], pl.String
    )


def _defused(text: pl.Series) -> pl.Series:
    text = text.alias("")  # Polars would take a name such as `^a.*$` for a pattern.
    runs = text.str.contains(_FORMULA_START) & ~text.str.contains(_PLAIN_NUMBER)
    return ("'" + text).zip_with(runs.fill_null(False), text)


def _is_long(column: pl.Series) -> bool:
    return column.dtype == pl.String and (column.str.len_chars() > 30).any()


def _beyond_a_sheet(value: object) -> bool:
    """A sheet keeps 15 digits of a whole number, and has no infinity."""
    return (isinstance(value, int) and abs(value) >= 10**15) or (
        isinstance(value, float) and value - value != 0
    )
