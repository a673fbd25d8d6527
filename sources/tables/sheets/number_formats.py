"""What a spreadsheet's number format makes of a number."""

import re
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

import polars as pl

from ....core.numbers import CURRENCY_CODES, CURRENCY_SIGNS
from ..cells import text_of
from ..figures import UNIT

BUILT_IN = {
    **dict.fromkeys([9, 10, 67, 68], "0%"),
    **dict.fromkeys([14, 15, 16, 17, 22, *range(27, 32), 36, *range(50, 59), 71, 72, 73, 74, 77, 81], "yyyy"),
    **dict.fromkeys([18, 19, 20, 21, 32, 33, 34, 35, 75, 76], "h:mm"),
    **dict.fromkeys([45, 47, 78, 80], "mm:ss"),
    **dict.fromkeys([46, 79], "[h]:mm"),
}
"""The formats that Excel numbers without spelling them out, as far as they change a number's meaning."""

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|.', re.I | re.S)
_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
_DAY = 86_400
_LAST_DAY = 2_958_465


class FormatMeaning(NamedTuple):
    """detail: a number's or a duration's unit, or the pattern of a code, with NUL for each digit."""

    kind: Literal["number", "date", "time", "duration", "code"]
    detail: str = ""


@cache
def meaning_of(code: str) -> FormatMeaning:
    tokens = _main_section(code)
    plain = "".join(token for token in tokens if len(token) == 1).lower()
    if elapsed := next((t[1].lower() for t in tokens if re.fullmatch(r"\[(?:h+|m+|s+)\]", t, re.I)), None):
        return FormatMeaning("duration", next(unit for unit in _SECONDS if unit[0] == elapsed))
    if not re.search("[0#?]", re.sub(r"s[.,]0+", "s", plain)) and "general" not in map(str.lower, tokens):
        if re.search("[yd]|mmm", plain) or ("m" in plain and not re.search("[hs]", plain)):
            return FormatMeaning("date")
        if re.search("[hs]", plain):
            return FormatMeaning("time") if "h" in plain else FormatMeaning("duration", "minutes")
    shown = "".join(map(_shown, tokens))
    beside = re.sub(r"\0[\0., ]*", "", shown).strip(" \xa0+-()")
    if "%" in plain:
        return FormatMeaning("number", "%")
    if beside == "%":
        # In quotes, the sign is only written after the number, which is then a hundred times the share.
        return FormatMeaning("number", " %")
    if re.fullmatch(UNIT, beside):
        return FormatMeaning("number", "" if re.search("[0#],(?![0#])", plain) else beside)
    is_whole = not re.search(r"[.,?]", plain) and not any(re.fullmatch("e[-+]", t, re.I) for t in tokens)
    is_grouped = re.search(r"#\0* \0{3}(?!\0)", shown.replace("\0", "#", 1)) and "#" in plain and not beside
    if is_whole and not is_grouped and (plain.count("0") > 1 or re.search(r"\0[-/]\0", shown)):
        return FormatMeaning("code", shown.strip())
    return FormatMeaning("number")


def _main_section(code: str) -> list[str]:
    """The section for positive numbers or, where there are conditions, the one for all that meet none."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return next((s for s in sections if not any(re.match(r"\[[<>=]", token) for token in s)), sections[0])


def _shown(token: str) -> str:
    if token in ("0", "#", "?") or token.lower() == "general":
        return "\0"
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.removeprefix("\\").strip('"')


def formatted(numbers: pl.Series, meaning: FormatMeaning, from_1904: bool) -> pl.DataFrame:
    """The fields of `CELL` for numbers that share a format."""
    kind, detail = meaning
    if kind == "code":
        return _codes(numbers, detail)
    if kind == "duration":
        return _durations(numbers, detail)
    if kind != "number":
        return _moments(numbers, kind == "time", from_1904)
    numbers = _without_noise(numbers * 100 if detail == "%" else numbers)
    unit, text = detail.strip(), text_of(numbers)
    if unit:
        is_currency = unit in CURRENCY_SIGNS or unit in CURRENCY_CODES
        text = (
            unit + text
            if is_currency and not unit.isalpha()
            else text + (unit if unit == "%" else f" {unit}")
        )
    return pl.DataFrame({"text": text, "number": numbers}).with_columns(unit=pl.lit(unit or None, pl.String))


def _without_noise(numbers: pl.Series) -> pl.Series:
    """Excel shows 15 digits, so what it stores for 0.1 + 0.2 is 0.3. A true fraction keeps all its digits."""
    short = numbers.round_sig_figs(12)
    is_noise = ((numbers - short).abs() < numbers.abs() * 1e-15) & numbers.abs().is_between(1e-9, 1e11)
    return short.zip_with(is_noise, numbers)


def _codes(numbers: pl.Series, pattern: str) -> pl.DataFrame:
    """`00000` and `000-0000` set a whole number's digits in a pattern."""
    first, *literals = pattern.split("\0")
    digits, count = pl.col("digits").str.zfill(len(literals)), len(literals)
    parts = [pl.lit(first), digits.str.head(digits.str.len_bytes().cast(pl.Int64) - count)]
    for place, literal in enumerate(literals):
        parts += [digits.str.slice(place - count, 1), pl.lit(literal)]
    is_code = pl.col("digits").str.contains("^[0-9]+$")
    return pl.DataFrame({"digits": text_of(numbers), "number": numbers}).select(
        text=pl.when(is_code).then(pl.concat_str(parts)).otherwise("digits"),
        number=pl.when(~is_code).then("number"),
    )


def _durations(days: pl.Series, unit: str) -> pl.DataFrame:
    amounts = (days * _DAY).round(3) / _SECONDS[unit]
    text = text_of(amounts) + f" {unit}"
    return pl.DataFrame({"text": text, "number": amounts}).with_columns(unit=pl.lit(unit))


def _moments(days: pl.Series, is_time: bool, from_1904: bool) -> pl.DataFrame:
    """A time without a day is text, as it would be in a CSV file. What can be no date stays a number."""
    day = pl.col("days")
    # Excel counts a 29 February 1900, which there never was.
    counted = day + 1462 if from_1904 else day + day.is_between(1, 60, closed="left").cast(pl.Int8)
    since = ((counted * _DAY * 1000).round().cast(pl.Int64, strict=False) * 1000).cast(pl.Duration("us"))
    is_date = day.is_between(-600_000, _LAST_DAY)
    found = pl.DataFrame({"days": days}).select(
        moment=pl.when(is_date).then(pl.lit(datetime(1899, 12, 30)) + since),
        number=pl.when(~is_date).then(day),
        dayless=day.is_between(0, 367 if is_time else 1, closed="left") & ((day > 0) | is_time),
    )
    moment, dayless = pl.col("moment"), pl.col("dayless")
    clock = pl.when(dayless).then(moment).dt.round("1s").dt.to_string("%H:%M:%S").str.strip_suffix(":00")
    return found.select(
        text=pl.coalesce(clock, text_of(found["moment"]), text_of(found["number"])),
        number="number",
        moment=pl.when(~dayless).then(moment),
    )
