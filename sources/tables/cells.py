"""Columns in which each cell has a type of its own, as in a spreadsheet or JSON."""

from collections.abc import Sequence
from decimal import Decimal

import polars as pl

CELL = pl.Struct({"text": pl.String, "number": pl.Float64, "moment": pl.Datetime("us"), "unit": pl.String})
"""Every filled cell has `text`. One that was stored as a number or a date also has that value."""

UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula that was saved without its result."""
RECALCULATE = "Open the file in a spreadsheet program, recalculate and save it."

_EXACT_DIGITS = 15


def text_of(cells: pl.Series) -> pl.Series:
    """Any column as text. A whole number has no decimals, and midnight is not written."""
    if cells.dtype == CELL:
        return cells.struct.field("text").alias("")
    if cells.dtype == pl.List:
        return cells.list.join(", ")
    text = cells.cast(pl.String)
    if cells.dtype.is_float():
        return text.str.strip_suffix(".0")
    if isinstance(cells.dtype, pl.Datetime):
        if cells.dtype.time_zone:
            return cells.dt.to_string("%Y-%m-%d %H:%M:%S%.f%:z")
        return text.str.strip_suffix(".000000").str.strip_suffix(" 00:00:00")
    return text


def as_cells(values: pl.Series) -> pl.Series:
    """Any column as `CELL`s. A number that no float holds exactly is kept as its digits."""
    if values.dtype == CELL:
        return values
    fields = {"text": text_of(values)}
    if values.dtype.is_numeric():
        numbers = values.cast(pl.Float64)
        too_long = fields["text"].str.count_matches("[0-9]") > _EXACT_DIGITS
        fields["number"] = (
            numbers if values.dtype.is_float() else numbers.set(too_long.fill_null(False), None)
        )
    elif values.dtype in (pl.Date, pl.Datetime("us", None)):
        fields["moment"] = values
    return with_all_fields(pl.DataFrame(fields)).to_struct("")


def with_all_fields(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(
        (pl.col(name) if name in frame.columns else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in CELL.to_schema().items()
    ).select(pl.exclude(*CELL.to_schema()), *CELL.to_schema())


def simplest(cells: pl.Series) -> pl.Series:
    """A plain column of text, numbers or moments, if the cells are all of one kind and have no unit."""
    if cells.dtype != CELL:
        return cells
    text, number, moment, unit = (field.alias("") for field in cells.struct.unnest())
    if not number.count() and not moment.count():
        return text
    alike = [values for values in (number, moment) if values.count() == text.count()]
    return alike[0] if alike and not unit.count() else cells


def stacked(parts: Sequence[pl.Series]) -> pl.Series:
    """One column from parts whose types may differ."""
    dtypes = {part.dtype for part in parts if part.count()} or {parts[0].dtype}
    if len(dtypes) == 1:
        (dtype,) = dtypes
        return pl.concat(
            part if part.dtype == dtype else pl.Series(dtype=dtype).clear(len(part)) for part in parts
        )
    return simplest(pl.concat(map(as_cells, parts)))


def exact_numbers(digits: pl.Series) -> pl.Series:
    """Plain numbers (`-12.5`) as floats or, if that would change any, as decimals."""
    floats = digits.cast(pl.Float64)
    long = digits.filter(digits.str.len_bytes() > _EXACT_DIGITS + 1)
    if long.is_empty() or digits.str.contains("[eE]").any():
        return floats
    unlike = long.filter(
        long.str.strip_chars_end("0") != long.cast(pl.Float64).cast(pl.String).str.strip_chars_end("0")
    )
    if all(map(_is_float, unlike.gather_every(1 + len(unlike) // 1000))):
        return floats
    scale = digits.str.extract(r"\.([0-9]*[1-9])").str.len_bytes().fill_null(0).to_numpy().max()
    decimals = digits.cast(pl.Decimal(38, min(int(scale), 38)), strict=False)
    return decimals if decimals.count() == digits.count() else floats


def _is_float(digits: str) -> bool:
    """Whether they are a float's own: its shortest, or a small one's written out (`0.10000000000000001`)."""
    number, decimals = float(digits), len(digits.partition(".")[2])
    is_written_out = abs(number) < 1e9 and Decimal(f"{number:.{decimals}f}") == Decimal(digits)
    return is_written_out or Decimal(repr(number)) == Decimal(digits)
