"""Amounts and sums of money in running text, in digits or in words. Texts are given in lower case."""

import re
from decimal import Decimal

from .numbers import CURRENCY_CODES, CURRENCY_SIGNS, read_number


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + index * step for index, word in enumerate(words.split())}


ONES = _numbered("one two three four five six seven eight nine", 1)
TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
ORDINALS = {"thirtieth": 30} | _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    1,
)
SCALES = {"thousand": 3, "million": 6, "billion": 9}
SHORT_SCALES = {"k": 3, "m": 6, "mm": 6, "mn": 6, "mio": 6, "bn": 9}
NUMBER_WORDS = frozenset({"zero", "hundred", *ONES, *TEENS, *TENS, *SCALES})

CURRENCY_WORDS = {
    "dollar": "USD", "us dollar": "USD", "u.s. dollar": "USD", "united states dollar": "USD",
    "canadian dollar": "CAD", "australian dollar": "AUD", "hong kong dollar": "HKD",
    "singapore dollar": "SGD", "new zealand dollar": "NZD", "mexican peso": "MXN", "colombian peso": "COP",
    "euro": "EUR", "pound": "GBP", "pounds sterling": "GBP", "british pound": "GBP", "swiss franc": "CHF",
    "yen": "JPY", "yuan": "CNY", "rmb": "CNY", "renminbi": "CNY", "rupee": "INR",
}  # fmt: skip

DIGITS = r"[0-9]+(?:[.,'’][0-9]+| [0-9]{3}\b)*"
"""A number with any group and decimal marks, as a pattern for both Python and Polars."""

_VALUES = {"zero": 0} | ONES | TEENS | TENS | ORDINALS
_POWERS = {"hundred": 2} | SCALES | SHORT_SCALES
_IN_DIGITS = re.compile(rf"({DIGITS}|(?<![a-z])\.[0-9]+)(?:\)? ?({'|'.join(_POWERS)})\b)?")
_CURRENCIES = {
    spelling.lower(): code
    for spelling, code in (CURRENCY_SIGNS | CURRENCY_WORDS | {code: code for code in CURRENCY_CODES}).items()
}
_CURRENCY = re.compile("|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True))))
_DECIMAL_COMMA = {
    "EUR", "BRL", "TRY", "PLN", "CZK", "DKK", "NOK", "SEK", "HUF", "RON", "IDR", "ARS", "CLP", "COP",
}  # fmt: skip


def read_currency(text: str) -> tuple[str, bool]:
    """The ISO 4217 code of a sum, and whether it is USD only because no word says which dollar."""
    names = _CURRENCY.findall(text)
    code = next((_CURRENCIES[name] for name in names if _CURRENCIES[name] != "USD"), "USD")
    return code, {*names} <= {"$", "dollar"} and not re.search(r"\bus ?\$", text)


def amounts_in_digits(text: str, currency: str = "") -> list[Decimal | None]:
    """Each number in digits, times any scale after it; None for one that is no number, such as `1.2.3`.

    `1,250` is always over a thousand. `1.250` is so in currencies that are written that way at home.
    """
    amounts = []
    for digits, scale in _IN_DIGITS.findall(text):
        groups_by_dots = currency in _DECIMAL_COMMA and not scale and "," not in digits
        number = read_number(digits, "," if groups_by_dots else ".")
        amounts.append(number and number.scaleb(_POWERS.get(scale, 0)))
    return amounts


def amount_in_words(text: str) -> Decimal | None:
    """The value of `two million five hundred thousand` or `twenty-first`. Other words are passed over."""
    text, halves = re.subn(r" and (?:a|one)[ -]half", "", text)
    words = [word for word in re.findall("[a-z]+", text) if word in NUMBER_WORDS or word in ORDINALS]
    if not words:
        return None
    total, group = Decimal(0), Decimal(words[0] not in _VALUES)  # "A million" is one million.
    for word in words:
        if word in SCALES:
            total, group = total + group.scaleb(SCALES[word]), Decimal(0)
        else:
            group = group * 100 if word == "hundred" else group + _VALUES[word]
    return total + group + Decimal(halves) / 2


def stated_amounts(text: str, currency: str = "") -> set[Decimal]:
    """All that a figure states: one amount in `thirty (30) days`, and two in `thirty (90) days`."""
    in_words = map(amount_in_words, _IN_DIGITS.split(text)[::3])
    return {amount for amount in (*amounts_in_digits(text, currency), *in_words) if amount is not None}
