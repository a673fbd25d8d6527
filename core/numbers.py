"""Numbers as people write them. The patterns suit both Python's and Polars' regular expressions."""

import re
from decimal import Decimal
from typing import Literal

DecimalMark = Literal[".", ","]

CURRENCY_SIGNS = {
    "US$": "USD", "U.S.$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD",
    "HK$": "HKD", "S$": "SGD", "R$": "BRL", "MX$": "MXN", "NT$": "TWD", "$": "USD", "€": "EUR", "£": "GBP",
    "¥": "JPY", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₦": "NGN", "₱": "PHP",
    "฿": "THB", "zł": "PLN", "Kč": "CZK",
}  # fmt: skip
"""Each sign with its ISO 4217 code. A sign comes before any shorter one that it ends with."""

CURRENCY_CODES = frozenset(CURRENCY_SIGNS.values()) | {
    "AED", "ARS", "CHF", "CLP", "CNY", "COP", "DKK", "EGP", "HUF", "IDR", "KES", "MYR", "NOK", "RON", "SAR",
    "SEK", "ZAR",
}  # fmt: skip

GROUP_MARKS = " '’\u00a0\u202f\u2009"
"""Thousands marks that are never decimal marks."""


def number_pattern(decimal: DecimalMark) -> str:
    """An unsigned number with this decimal mark, its digits plain or grouped in threes or in lakhs."""
    other = "," if decimal == "." else "."
    grouped = f"[1-9][0-9]{{0,2}}(?:[{other}{GROUP_MARKS}][0-9]{{3}})+"
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    return f"(?:(?:{grouped}{lakhs}|[0-9]+)(?:[{decimal}][0-9]+)?|[{decimal}][0-9]+)"


_NUMBERS = {mark: re.compile(number_pattern(mark)) for mark in (".", ",")}


def read_number(text: str, decimal: DecimalMark = ".") -> Decimal | None:
    """The value of `1,250.50`, `1.250,50` or `1 250`. `decimal` decides what fits both ways (`1.250`)."""
    text = text.strip()
    sign = "-" if text.startswith(("-", "−")) else ""
    digits = text[len(sign) :]
    for mark in (decimal, "," if decimal == "." else "."):
        if _NUMBERS[mark].fullmatch(digits):
            return Decimal(sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", "."))
    return None
