"""Dates as people write them."""

import re
from datetime import date
from typing import Literal

DateOrder = Literal["day-first", "month-first"]

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

MONTHS = {
    spelling.lower(): number for number, name in enumerate(MONTH_NAMES, 1) for spelling in (name, name[:3])
} | {"sept": 9}
"""English month names and their abbreviations, in lower case."""

_OTHER_LANGUAGES = (
    "januar jänner janvier janv enero ene januari gennaio gen janeiro",
    "februar février févr febrero februari febbraio fevereiro fev",
    "märz mär mrz mars marzo maart mrt março",
    "avril avr abril abr aprile",
    "mai mayo mei maggio mag maio",
    "juni juin junio giugno giu junho",
    "juli juillet juil julio luglio lug julho",
    "août agosto ago augustus",
    "septembre septiembre settembre set setembro",
    "oktober okt octobre octubre ottobre ott outubro out",
    "novembre noviembre novembro",
    "dezember dez décembre déc diciembre dic dicembre dezembro",
)
_ALL_MONTHS = MONTHS | {name: n for n, names in enumerate(_OTHER_LANGUAGES, 1) for name in names.split()}

_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:the|day|of|de)\b")
_IN_DIGITS = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})", re.ASCII)
_PARTS = re.compile(r"[0-9]+|[^\W\d_]+|[^\s,./'-]")


def date_readings(text: str) -> tuple[date | None, date | None]:
    """What `text` means where the day comes first, and where the month does. Mostly the two agree."""
    text = _WEEKDAY.sub("", text.strip().lower())
    if digits := _IN_DIGITS.fullmatch(text):
        first, _, second, third = digits.groups()
        if len(first) == 4:
            return (found := _date(first, second, third)), found
        return _date(third, second, first), _date(third, first, second)
    parts = _PARTS.findall(_FILLER.sub(" ", text))
    months = [_ALL_MONTHS[part] for part in parts if part in _ALL_MONTHS]
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    if (len(parts), len(months), len(numbers)) != (3, 1, 2):
        return None, None
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return (found := _date(year, str(months[0]), day)), found


def _date(year: str, month: str, day: str) -> date | None:
    """Two-digit years run from 1950 to 2049."""
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 50 else 1900
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None
