"""Reading a whole column of text as numbers, or as dates."""

import re
from typing import NamedTuple

import polars as pl

from ...core.dates import date_readings
from ...core.numbers import CURRENCY_CODES, CURRENCY_SIGNS, DecimalMark, number_pattern
from .zones import written_zone

PLAIN_NUMBER = r"^-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+(?:[eE][-+]?[0-9]{1,2})?|[eE]-[0-9]{1,2})?$"

_CURRENCY = "|".join(
    [*(sign.replace("$", r"\$").replace(".", r"\.") for sign in CURRENCY_SIGNS), *sorted(CURRENCY_CODES)]
)
_CLOSE_UNITS = "%|kg|lbs?|km|cm|mm|ml|mg|kr"
_SPACED_UNITS = (
    r"g|t|m|m[23²³]|ft|mi|oz|[lL]|h|hrs|hours?|min|minutes?|seconds?|days?|pcs|°[CF]|mmHg|bpm|kWh"
    r"|(?:[mµunp]?(?:g|mol)|I?U)/[dm]?[lL]"
)
"""Without a space before them, these would be the end of a code such as `12t`."""
UNIT = f"{_CURRENCY}|{_CLOSE_UNITS}|{_SPACED_UNITS}"
_DRESSED = (
    rf"^(?<open>\()?(?<sign>[-+−–<>≤≥]|[<>]=)?\s*(?<before>{_CURRENCY})?\s*(?<inner>[-−(])?\s*"
    r"(?<digits>[0-9.,](?:[0-9.,'’\s]*[0-9.])?)(?<exponent>[eE][-+]?[0-9]{1,3})?"
    rf"(?:\s*(?<after>{_CURRENCY}|{_CLOSE_UNITS})|\s(?<spaced>{_SPACED_UNITS}))?\s*(?<close>[-)])?$"
)
_CODE_LIKE = r"^0[0-9]|^[0-9]{16,}$|^\+[0-9 ]{9,}$"
_TIME = (
    r"(?i)^(?<day>.*?)(?:(?:T|,?\s+(?:at\s+)?)(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})"
    r"(?::(?<second>[0-9]{2}(?:[.,][0-9]+)?))?\s*(?:(?<half>[ap])\.?m\.?)?\s*"
    r"(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+][0-9]{2}(?::?[0-9]{2})?)?)?$"
)
_ISO_FORMATS = {
    10: "%Y-%m-%d",
    16: "%Y-%m-%d %H:%M",
    19: "%Y-%m-%d %H:%M:%S",
    23: "%Y-%m-%d %H:%M:%S%.3f",
    26: "%Y-%m-%d %H:%M:%S%.6f",
}


class Readings(NamedTuple):
    """The cells under each convention, null where they do not fit it.

    units: what stands beside each number. digits: each number written plainly, under each convention.
    zone: the time zone that the moments were written in; they are then given in UTC.
    """

    by_convention: dict[str, pl.Series]
    units: pl.Series
    digits: dict[str, pl.Series] | None = None
    bounds: int = 0
    zone: str | None = None


def looks_coded(cells: pl.Series) -> bool:
    """Leading zeros, more digits than a number holds, telephone numbers, or `1E5` without any `1.5E+05`."""
    if cells.str.contains(_CODE_LIKE).any():
        return True
    return cells.str.contains(r"^[0-9]+[eE][0-9]+$").any() and not cells.str.contains(r"[.,]|[eE][-+]").any()


def number_readings(cells: pl.Series) -> Readings:
    """Takes signs, brackets, currencies and percent signs; a bound such as `<0.5` is read as its number."""
    parts = cells.str.extract_groups(_DRESSED).struct.unnest()
    bracketed = pl.col("open").is_not_null() | pl.col("inner").eq_missing("(")
    negative = bracketed | pl.any_horizontal(
        pl.col("sign", "inner", "close").is_in(["-", "−", "–"]).fill_null(False)
    )

    def reading(mark: DecimalMark) -> pl.Expr:
        fits = pl.col("digits").str.contains(f"^(?:{number_pattern(mark)}|[0-9]+[{mark}])$")
        bare = pl.col("digits").str.replace_all(f"[^0-9{mark}]", "").str.replace(",", ".", literal=True)
        sign = pl.when(negative).then(pl.lit("-")).otherwise(pl.lit(""))
        sound = fits & (bracketed == pl.col("close").eq_missing(")"))
        return pl.when(sound).then(sign + bare + pl.col("exponent").fill_null("")).alias(mark)

    digits = parts.select(reading("."), reading(","))
    value = pl.all().cast(pl.Float64, strict=False)
    values = digits.select(
        pl.when(value.is_finite()).then(pl.when(value == 0).then(value.abs()).otherwise(value))
    )
    units = parts.select(pl.coalesce("after", "spaced", "before")).to_series()
    bounds = int(parts["sign"].str.contains("[<>≤≥]").sum())
    return Readings(values.to_dict(), units, digits.to_dict(), bounds)


def clock_hours(cells: pl.Series) -> pl.Series:
    """`25:30` as 25.5; null where a cell is not written so."""
    parts = cells.str.extract_groups(
        r"^(-?)([0-9]+):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?$"
    ).struct.unnest()
    hours, minutes, seconds = (pl.nth(n).cast(pl.Float64) for n in (1, 2, 3))
    amount = (hours * 3600 + minutes * 60 + seconds.fill_null(0)) / 3600
    return parts.select(pl.when(pl.nth(0) == "-").then(-amount).otherwise(amount)).to_series()


def whole_if_possible(numbers: pl.Series) -> pl.Series:
    """`3.0` and `3` are the same number, so how a file was saved does not decide the type."""
    if numbers.dtype.is_float() and ((numbers == numbers.floor()) & (numbers.abs() < 2**53)).all():
        return numbers.cast(pl.Int64)
    return numbers


def days_if_possible(moments: pl.Series) -> pl.Series:
    if moments.dtype == pl.Datetime and (moments.to_physical() % 86_400_000_000 == 0).all():
        return moments.cast(pl.Date)
    return moments


def iso_moments(cells: pl.Series, example: str) -> pl.Series | None:
    """The fast reader, for a column that is ISO 8601 of one shape throughout."""
    if len(example) not in _ISO_FORMATS or not re.match(r"\d{4}-\d\d-\d\d", example):
        return None
    shape = _ISO_FORMATS[len(example)].replace(" ", example[10:11] if example[10:11] == "T" else " ")
    if not (cells.str.len_bytes() == len(example)).all():
        return None
    moments = cells.str.to_datetime(shape, time_unit="us", strict=False, cache=False)
    return moments if moments.null_count() == cells.null_count() else None


def _spelled_out(cells: pl.Series) -> pl.Series:
    """`20260304`, Excel's days since 1899 (for 1927 to 2091), and seconds or milliseconds since 1970."""
    cell = pl.first()
    days = cell.str.extract(r"^([1-6][0-9]{4}(?:\.[0-9]+)?)$").cast(pl.Float64) - 25_569
    seconds = cell.str.extract(r"^(1[0-9]{9})$").cast(pl.Int64)
    millis = cell.str.extract(r"^(-?[1-3]?[0-9]{12}|-?[0-9]{6}00000)$").cast(pl.Int64)
    millis = pl.when(~cell.str.contains("^(?:19|20)[0-9]{10}$")).then(millis)
    counted = pl.coalesce((days * 86_400).round().cast(pl.Int64) * 1000, seconds * 1000, millis)
    compact = cell.str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})(T|\s|$)", "$1-$2-$3$4")
    return (
        cells.to_frame()
        .select(counted.cast(pl.Datetime("ms")).cast(pl.String).fill_null(compact))
        .to_series()
    )


def moment_readings(cells: pl.Series, compact: bool = False) -> Readings:
    """compact: whole numbers such as `20260304` and Excel's `46085` are dates."""
    parts = (_spelled_out(cells) if compact else cells).str.extract_groups(_TIME).struct.unnest()
    zone, offsets = written_zone(parts["zone"])
    days = parts["day"].fill_null("").unique()
    codes = parts["day"].cast(pl.Enum(days)).to_physical()
    read = [date_readings(day) if len(day) < 50 else (None, None) for day in days]
    hour, minute = pl.col("hour").cast(pl.Int64), pl.col("minute").cast(pl.Int64)
    second = pl.col("second").str.replace(",", ".", literal=True).cast(pl.Float64).fill_null(0)
    half = pl.col("half").str.to_lowercase()
    hours = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "p").cast(pl.Int64))
    micros = (((hours * 60 + minute) * 60 + second) * 1e6).round().cast(pl.Int64).fill_null(0)
    clock = pl.when(((hour <= 24) & (minute < 60) & (second < 61)).fill_null(True)).then(micros)

    def reading(order: int) -> pl.Series:
        day = pl.Series([pair[order] for pair in read], dtype=pl.Date).gather(codes)
        return parts.select(
            pl.lit(day).cast(pl.Datetime("us")) + (clock - offsets).cast(pl.Duration("us"))
        ).to_series()

    return Readings({"day-first": reading(0), "month-first": reading(1)}, cells.clear(len(cells)), zone=zone)
