"""Money, dates, durations and percentages in running text, and the marks that stand where one was removed."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from ..core.amounts import (
    CURRENCY_WORDS,
    DIGITS,
    ONES,
    ORDINALS,
    SCALES,
    SHORT_SCALES,
    TEENS,
    TENS,
    amount_in_words,
    amounts_in_digits,
    read_currency,
)
from ..core.dates import MONTHS, date_readings
from ..core.numbers import CURRENCY_CODES, CURRENCY_SIGNS, read_number
from .language import either

REDACTED = "redacted"
"""The type of a mark that could hide any value, and the status of a value that is hidden."""


class Value(NamedTuple):
    """`value` is None where the text has a gap: a redaction, or a blank left to fill in.

    A date that can be read both ways has its day-first reading in `value` and the other in `month_first`.
    `day_first` is how strongly this spelling suggests a writer who puts the day first, or the month.
    `any_dollar` marks a sum that is in USD only for want of a word on which dollar it is.
    """

    type: str
    value: str | None
    unit: str | None = None
    month_first: str | None = None
    redacted: bool = False
    day_first: int = 0
    any_dollar: bool = False


_HIDDEN = (
    r"(?:[\[{][ .…]*(?:\* ?)+[.…]*[\]}]|\[ ?(?:\*+ ?)?(?:redacted|omitted"
    r"|confidential)[^\]\[]{0,40}\]|\*{3,})"
)
_BLANK = rf"(?:_{{2,}}|\[[ _●•·.]*\]|{_HIDDEN})"
_SMALL = f"(?:{either(TENS)}(?:[ -]{either(ONES)})?|{either(TEENS | ONES)})"
_HUNDREDS = f"(?:{_SMALL}[ -]hundred(?:(?: and)?[ -]{_SMALL})?|{_SMALL})"
_SPELT = f"{_HUNDREDS}(?: {either(SCALES)}(?:(?:,| and)? {_HUNDREDS})?)*(?: and (?:a|one)[ -]half)?"
_ORDINAL = f"(?:(?:twenty|thirty)[ -])?{either(ORDINALS)}"
_COUNT = rf"(?:\b{_SPELT}(?: ?\( ?{DIGITS} ?\))?|\b{DIGITS}(?: ?\([a-z -]{{3,40}}\))?|\({DIGITS}\)|{_HIDDEN})"

_SIGN = rf"(?:\b{either(sign for sign in CURRENCY_SIGNS if sign[0].isascii() and sign[0].isalpha())}|" + (
    f"{either(sign for sign in CURRENCY_SIGNS if len(sign) == 1)})"
)
_CODE = f"(?-i:{either({*CURRENCY_CODES, 'RMB'})})"
_SCALE = rf"(?: ?{either(SCALES)}\b| ?(?:mio|bn|mn)\b|{either(SHORT_SCALES)}\b)?"
_NAMED = rf"(?:{_CODE}|{either(CURRENCY_WORDS)}s?)\b"
_SIGNED = (
    rf"(?:(?:\b(?:{_CODE}|US) ?)?{_SIGN}|\b{_CODE}|\beuros?) ?(?:(?:{DIGITS}|\.[0-9]+){_SCALE}"
    rf"|{_BLANK})(?: {_NAMED})?"
)
_MONEY = (
    rf"{_SIGNED}|\b{_SPELT} {_NAMED}(?: ?\( ?{_SIGNED} ?\))?"
    rf"|\b{DIGITS}(?:,[-–])?{_SCALE} ?(?:{_NAMED}|(?:€|zł|Kč)(?:[0-9]+(?:[.,][0-9]+)*)?)"
)
_PERCENT = r" ?(?:%|per ?cent\b)"
_PERCENTAGE = (
    rf"(?:\b(?:one[ -])?half of )?(?:{_COUNT}|\.[0-9]+|\b[0-9]+[ -][0-9]/[0-9]){_PERCENT}"
    rf"(?: ?\( ?[0-9./ -]+%\))?"
)
_UNIT = r"(?:hour|day|week|month|year)"
_DURATION = (
    rf"{_COUNT}[ -]{{0,2}}(?:(?:full|consecutive|calendar|business|working|contract|additional"
    rf"|successive|further|clear) )*{_UNIT}s?\b"
    rf"|(?:\b{_ORDINAL}(?: ?\([0-9]+ ?[a-z] ?[a-z]\))?|\b[0-9]+(?:st|nd|rd|th)|{_HIDDEN}) (?:annual "
    rf"|year )?anniversary"
    r"|\byear[ -]to[ -]year\b|\bmonth[ -]to[ -]month\b|\b(?:annual|yearly) (?:period|term)s?\b"
    r"|\b(?:additional|another|further) year\b"
)
_MONTH = rf"{either(MONTHS)}\b\.?"
_DAY = (
    rf"(?:\b[0-9]{{1,2}}(?: ?(?:s ?t|n ?d|r ?d|t ?h)|\.)?|\b{_ORDINAL}(?: \([0-9]{{1,2}}[a-z]{{2}}\))?"
    rf"|{_BLANK}(?:th)?)"
)
_YEAR = rf"(?:(?:19|20)[0-9]{{2}}\b|(?:20[0-9]?)?{_BLANK}|20[0-9]_)"
_TEN_OR_MORE = rf"(?:{either(TENS)}(?:[ -]{either(ONES)})?|{either(TEENS)})"
_YEAR_IN_WORDS = (
    r"(?:(?:two thousand|nineteen hundred|one thousand,? nine hundred),? (?:and )?"
    rf"(?:{_TEN_OR_MORE}|{either(ONES)})|(?:nineteen|twenty)[ -]{_TEN_OR_MORE})\b"
)
_IN_THE_YEAR = r"(?:in |of )?the year (?:of our lord,? )?"
_FORMAL_DAY = rf"(?:{_DAY} day of {_MONTH}|\b{_ORDINAL} of {_MONTH}|\b{_MONTH} (?:the )?{_ORDINAL}),? "
"""Only after these is a year taken to be in words: `on May 1, two thousand five hundred tons` has none."""
_DATE = (
    rf"{_FORMAL_DAY}(?:(?:{_IN_THE_YEAR})?{_YEAR_IN_WORDS}|{_IN_THE_YEAR}{_YEAR})|"
    rf"{_DAY} ?(?:day )?(?:of )?(?:the month of )?{_MONTH} ?,? ?(?:day )?(?:of )?{_YEAR}"
    rf"|{_DAY} ?day of ?{_BLANK} ?,? ?{_YEAR}"
    rf"|\b{_MONTH} ?(?:the )?{_DAY} ?[,.]? ?{_YEAR}|\b{_MONTH},? (?:of )?(?:19|20)[0-9]{{2}}\b"
    rf"|{_BLANK} ?, ?(?:19|20)[0-9_]{{2}}|\b[0-9]{{1,2}}[-/]{_MONTH}[-/](?:19|20)?[0-9]{{2}}\b"
    r"|\b(?:19|20)[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]{1,2}\b|\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.]"
    r"(?:19|20)[0-9]{2}\b"
    r"|\b[0-9]{1,2}[-/][0-9]{1,2}[-/][0-9]{2}\b"
)
_FOREIGN_DATE = r"\b[0-9]{1,2}(?:\.|er)? (?:de )?[a-zäçéû]{3,10}\.? (?:de )?(?:19|20)[0-9]{2}\b"
_WEIGHT = rf"\b{DIGITS} pounds (?:of|weight|in weight|per square)\b"
_KINDS = {
    "date": _DATE, "weight": _WEIGHT, "money": _MONEY, "percentage": _PERCENTAGE, "duration": _DURATION,
    "foreign date": _FOREIGN_DATE, REDACTED: _HIDDEN,
}  # fmt: skip
# A Unicode word boundary would keep Polars from using its fast automaton.
_ANY_VALUE = f"(?i){'|'.join(_KINDS.values())}".replace(r"\b", r"(?-u:\b)")
_MOST_DIGITS = 20
_MARK = "\x00"


def find_values(text: str) -> Iterator[tuple[int, int, Value]]:
    """Each value with its start and end, in order."""
    marked = (
        pl.Series([text])
        .str.replace_all(f"[{_MARK}\u00a0\u202f\u2009]", " ")
        .str.replace_all(_ANY_VALUE, f"{_MARK}${{0}}{_MARK}")
    )
    pieces = marked.item().split(_MARK)
    end = 0
    for before, found in zip(pieces[::2], pieces[1::2], strict=False):
        start = end + len(before)
        end = start + len(found)
        if value := read_value(found):
            yield start, end, value


@lru_cache(maxsize=50_000)
def read_value(text: str) -> Value | None:
    """The value that the whole of `text` spells."""
    kind = next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, text, re.I | re.A)), None)
    value = _READERS[kind](text.lower()) if kind in _READERS else None
    if value and value.type != "date" and len(value.value or "") > _MOST_DIGITS:
        return None
    return value and value._replace(redacted=bool(re.search(_HIDDEN, text, re.I)))


def decimal_text(number: Decimal | None) -> str | None:
    """`1250.5`: no exponent, no grouping and no trailing zero."""
    return None if number is None else format(number.normalize(), "f")


def _number(text: str) -> Decimal | None:
    """Figures are believed over words, where both are given."""
    if mixed := re.search(r"([0-9]+)[ -]([0-9])/([1-9])", text):
        return int(mixed[1]) + round(Decimal(mixed[2]) / int(mixed[3]), 4)
    if digits := re.search(rf"{DIGITS}|\.[0-9]+", text):
        return read_number(digits[0])
    return amount_in_words(text)


def _money(text: str) -> Value | None:
    code, any_dollar = read_currency(text)
    signs = {"day_first": 0 if any_dollar else -1 if code == "USD" else 1, "any_dollar": any_dollar}
    if re.search(_BLANK, text):
        return Value("money", None, code, **signs)
    amount = (amounts_in_digits(text, code) or [amount_in_words(text)])[-1]
    return None if amount is None else Value("money", decimal_text(amount), code, **signs)


def _percentage(text: str) -> Value:
    if re.search(_HIDDEN, text):
        return Value("percentage", None, "%")
    digits = re.fullmatch(rf"([0-9]+,[0-9]+){_PERCENT}", text)
    number = read_number(digits[1], ",") if digits else _number(text.split("half of ")[-1])
    halved = number and "half of " in text and "(" not in text
    return Value("percentage", decimal_text(number / 2 if number and halved else number), "%")


def _duration(text: str) -> Value | None:
    units = re.findall(rf"{_UNIT}(?=s?$)", text) or ["year"]
    unit = "business day" if re.search("(business|working) day", text) else units[-1]
    if re.search(_HIDDEN, text):
        return Value("duration", None, unit)
    count = _number(text)
    if count and unit == "year" and count > 999:
        return None
    return Value("duration", decimal_text(Decimal(1) if count is None else count), unit)


def _year_in_digits(words: re.Match[str]) -> str:
    """`twenty twenty-four` is said as two numbers."""
    century, rest = re.split("[ -]", words[0], maxsplit=1)
    is_paired = not re.search("hundred|thousand", rest)
    return str(amount_in_words(f"{century} hundred {rest}" if is_paired else words[0]))


def _date(text: str) -> Value | None:
    if re.search(f"{_BLANK}|_", text):
        return Value("date", None)
    text = re.sub(rf"\(.*\)|month|{_IN_THE_YEAR}", "", text)
    text = re.sub(f"{_YEAR_IN_WORDS}$", _year_in_digits, text)
    text = re.sub(_ORDINAL, lambda words: str(amount_in_words(words[0])), text)
    text = re.sub(r"(?<=[0-9]) ?(?:s ?t|n ?d|r ?d|t ?h)", " ", text)
    if len(re.findall("[0-9]+", text)) == 1:
        first, _ = date_readings(f"1 {text}")
        return first and Value("date", first.isoformat()[:7])
    day_first, month_first = date_readings(text)
    if not (found := day_first or month_first):
        return None
    if day_first and month_first and day_first != month_first and "." not in text:
        return Value("date", day_first.isoformat(), month_first=month_first.isoformat())
    if not (day_first and month_first):
        return Value("date", found.isoformat(), day_first=20 if day_first else -20)
    leaning = -1 if text[0].isalpha() else 0 if "day" in text or text[:4].isdigit() else 1
    return Value("date", found.isoformat(), day_first=2 * leaning)


_READERS = {
    "date": _date, "foreign date": _date, "money": _money, "percentage": _percentage, "duration": _duration,
    REDACTED: lambda _: Value(REDACTED, None),
}  # fmt: skip
