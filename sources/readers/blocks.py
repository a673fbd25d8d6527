"""How the readers of structured formats write headings and list numbers as text."""

import re

from ..layout.headings import is_label

_NUMERALS = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
LEADING_NUMBER = re.compile(r"\(?\w[\w.]{0,8}[.)]\s|\d+\.\d+\s")


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def roman(value: int) -> str:
    if not 0 < value < 4000:
        return str(value)
    letters = ""
    for worth, numeral in _NUMERALS:
        times, value = divmod(value, worth)
        letters += numeral * times
    return letters


def letter(value: int) -> str:
    """`a` to `z`, then `aa`, `bb`."""
    return chr(ord("a") + (value - 1) % 26) * ((value - 1) // 26 + 1) if 0 < value < 1000 else str(value)


def styled(text: str, level: int) -> str:
    """Drafters also use heading styles to number whole sentences, which are no headings."""
    words = text.strip()
    is_sentence = len(words) > 160 or (
        words[-1:] in ".;," and not is_label(LEADING_NUMBER.sub("", words, count=1).rstrip("."))
    )
    return words if is_sentence or not level else f"{'#' * level} {' '.join(words.split())}"
