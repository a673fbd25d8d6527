"""The numbers, sums, durations and periods in a question."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from dateutil.relativedelta import relativedelta

from ....core.numbers import read_number
from ....ontology.values import Value, find_values
from .english import english

if TYPE_CHECKING:
    from .language import Token

Span = tuple[int, int]
Period = tuple[date, date]


class Amount(NamedTuple):
    """A number, a period from its first day to its last, or both: `2027` can be either.

    unit: a currency code, `%`, `age`, `plain`, or a measure of `english.yaml`.
    scale: the `million` of `2 million`.
    up_to: the last number of `their 60s`.
    month_first: the other day that a date such as 03/04/2025 can be.
    """

    number: float | None = None
    unit: str | None = None
    period: Period | None = None
    scale: int = 1
    up_to: float | None = None
    month_first: date | None = None

    @property
    def whole(self) -> int | None:
        """The number, if it could count things."""
        plain = self.number is not None and not self.unit and 0 <= self.number < 2**62
        return int(self.number or 0) if plain and float(self.number or 0).is_integer() else None


_STEP = {"week": relativedelta(weeks=1), "day": relativedelta(days=1)} | {
    name: relativedelta(months=months) for name, months in (("month", 1), ("quarter", 3), ("year", 12))
}
_CALENDAR = re.compile(r"(?<!the )\b(this|next|last) (week|month|quarter|year)\b", re.I)
_ROLLING = re.compile(
    r"\b(?:the )?(next|coming|last|past|previous) (?:(\d{1,3}|[a-z]+) )?(day|week|month|quarter|year)s?\b",
    re.I,
)
_WITHIN = re.compile(
    r"(?P<past>ed )?within (?P<length>(?:\d{1,3}|[a-z]+) (?P<unit>day|week|month|year)s?)\b"
    r"(?!['’]?s? (?:notice|prior|written|of|after|from)\b)",
    re.I,
)
"""Counted from today, unless it is a length of notice or says from when."""
_QUARTER = re.compile(r"\bq([1-4]),? (?:of )?((?:19|20)\d\d)\b", re.I)
_YEAR_END = re.compile(r"\bthe end of ((?:19|20)\d\d)\b", re.I)
_DECADE = re.compile(r"\b((?:19|20)\d0)'?s\b")
_AGE_DECADE = re.compile(r"\btheir ([1-9]0)'?s\b", re.I)
_BEFORE_UNIT = "than|under|over|least|most|within|of|first|for"
_A_UNIT = re.compile(rf"\b(?:{_BEFORE_UNIT}) (a (day|week|month|year|tonne|ton|kilo|mile))\b(?!-| to )", re.I)
_DAYS = {"yesterday": -1, "today": 0, "now": 0, "tomorrow": 1}


def find_amounts(text: str, tokens: Sequence["Token"], today: date) -> dict[Span, Amount]:
    """Spans may overlap; the reader takes the longest."""
    amounts = dict(_numbers(text, tokens))
    for start, end, value in find_values(text):
        if value.value is not None:
            amounts[start, end] = _from_value(text[start:end], value)
    for found in _WITHIN.finditer(text):
        if (length := amounts.get(found.span("length"))) and length.number:
            step = _STEP[found["unit"].lower()] * int(length.number)
            period = (today - step, today) if found["past"] else (today, today + step)
            amounts[found.span("length")] = length._replace(period=period)
    for (start, end), amount in list(amounts.items()):
        if amount.number is not None and (found := _ending().match(text, end)):
            unit = "age" if found["age"] else "plain"
            amounts[start, found.end()] = Amount(amount.number, unit, scale=amount.scale)
    for found in _A_UNIT.finditer(text):
        amounts[found.span(1)] = Amount(1, found[2].lower())
    for found in _AGE_DECADE.finditer(text):
        amounts[found.span()] = Amount(int(found[1]), "age", up_to=int(found[1]) + 10 - 1e-6)
    return amounts | dict(_periods(text, tokens, today))


@cache
def _ending() -> re.Pattern[str]:
    units = "|".join(map(re.escape, english().plain_units))
    return re.compile(rf"(?P<age>[ -]years?[ -](?:olds?|of age))\b| ?(?:{units})\b", re.I)


def measure_of(word: str) -> tuple[str, float] | None:
    """What a unit such as `months` measures, and its size."""
    for kind, units in english().measures.items():
        for unit, size in units.items():
            if word in (unit, f"{unit}s"):
                return kind, size
    return None


def _numbers(text: str, tokens: Sequence["Token"]) -> Iterator[tuple[Span, Amount]]:
    for index, (word, start, end) in enumerate(tokens):
        number = english().numbers.get(word, read_number(word))
        if number is None or len(word) > 30:
            continue
        if re.search(r"(?:^|[\s=<>(])[-−]$", text[:start]):
            number, start = -number, start - 1
        amount = Amount(float(number))
        if re.fullmatch(r"(19|20|21)\d\d", word):
            amount = amount._replace(period=_lasting(date(int(word), 1, 1), "year"))
            if index and tokens[index - 1].word == "year":
                yield (tokens[index - 1].start, end), amount
        yield (start, end), amount
        for following in tokens[index + 1 : index + 3]:
            if scale := english().scales.get(following.word):
                amount = Amount(float(number * scale), scale=scale)
            elif measure_of(following.word):
                amount = Amount(amount.number, following.word, scale=amount.scale)
            else:
                break
            yield (start, following.end), amount


def _from_value(text: str, value: Value) -> Amount:
    written = value.value or ""
    if value.type != "date":
        scale = next((size for word, size in english().scales.items() if text.lower().endswith(word)), 1)
        unit = value.unit and value.unit.removeprefix("business ")
        return Amount(float(written), unit, scale=scale if value.type == "money" else 1)
    if len(written) == len("2027-01"):
        return Amount(period=_lasting(date.fromisoformat(f"{written}-01"), "month"))
    day = date.fromisoformat(written)
    other = date.fromisoformat(value.month_first) if value.month_first else None
    return Amount(period=(day, day), month_first=other)


def _periods(text: str, tokens: Sequence["Token"], today: date) -> Iterator[tuple[Span, Amount]]:
    for word, start, end in tokens:
        if word in _DAYS:
            yield (start, end), Amount(period=_lasting(today + timedelta(_DAYS[word]), "day"))
    for found in _ROLLING.finditer(text):
        way, count, unit = ((part or "1").lower() for part in found.groups())
        if times := int(count) if count.isdigit() else english().numbers.get(count):
            step = _STEP[unit] * times
            period = (today, today + step) if way in ("next", "coming") else (today - step, today)
            yield found.span(), Amount(period=period)
    for found in _CALENDAR.finditer(text):
        way, unit = map(str.lower, found.groups())
        first = _first_day(today, unit) + _STEP[unit] * {"last": -1, "this": 0, "next": 1}[way]
        yield found.span(), Amount(period=_lasting(first, unit))
    for found in _QUARTER.finditer(text):
        yield found.span(), Amount(period=_lasting(date(int(found[2]), 3 * int(found[1]) - 2, 1), "quarter"))
    for found in _YEAR_END.finditer(text):
        yield found.span(), Amount(period=_lasting(date(int(found[1]), 12, 31), "day"))
    for found in _DECADE.finditer(text):
        yield found.span(), Amount(period=(date(int(found[1]), 1, 1), date(int(found[1]) + 9, 12, 31)))


def _first_day(day: date, unit: str) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    months = _STEP[unit].months or 12
    return date(day.year, day.month - (day.month - 1) % months, 1)


def _lasting(first: date, unit: str) -> Period:
    return first, first + _STEP[unit] - timedelta(1)
