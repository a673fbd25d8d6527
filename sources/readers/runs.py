"""What a person reads of a run of text, given how it is set. It is the same in every format."""

import re
from typing import NamedTuple

from .notes import DELETED, HIDDEN, STRUCK, Notes
from .symbols import in_font

BLANK = "________"
"""Stands for a form field that nobody has filled in."""

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_RAISE = str.maketrans("0123456789+-−()", _RAISED + "⁺⁻⁻⁽⁾")
_LOWER = str.maketrans("0123456789", _LOWERED)
_LEVEL = str.maketrans(_RAISED + _LOWERED, "0123456789" * 2)
_FIGURE = re.compile(r"\s*[-−+(]?[0-9]{1,3}(?:, ?[0-9]{1,2})*\)?\s*")
_ENDING = re.compile(r"(?i)(?:st|nd|rd|th|e|er|re|ème|o|a)\b")
_FRACTION = re.compile(rf"([{_RAISED}]+)[/⁄]([{_LOWERED}]+|[0-9]+)")


class Look(NamedTuple):
    """shift: 1 for raised text and -1 for lowered. deleted: by a tracked change."""

    hidden: bool = False
    struck: bool = False
    deleted: bool = False
    shift: int = 0
    font: str = ""

    @property
    def is_wording(self) -> bool:
        return not (self.hidden or self.struck or self.deleted)


def as_read(text: str, look: Look, notes: Notes) -> str:
    if look.is_wording:
        text = in_font(text, look.font)
        return shifted(text, look.shift) if look.shift else text
    if text.strip():
        notes.left_out(DELETED if look.deleted else HIDDEN if look.hidden else STRUCK)
    # A space that is struck out still parts two words.
    return " " if text != text.strip() and not (look.hidden or look.deleted) else ""


def shifted(text: str, shift: int) -> str:
    """Raised or lowered text never becomes part of the figure before it: `$1,000²`, `$5 m`, but `1st`."""
    if _FIGURE.fullmatch(text):
        return text.translate(_RAISE if shift > 0 else _LOWER)
    return f" {text}" if shift > 0 and text[:1].isalnum() and not _ENDING.match(text) else text


def with_plain_fractions(text: str) -> str:
    """`33¹/₃` as `33 1/3`."""

    def plain(found: re.Match[str]) -> str:
        gap = " " * text[found.start() - 1 : found.start()].isdecimal()
        return f"{gap}{found[1]}/{found[2]}".translate(_LEVEL)

    return _FRACTION.sub(plain, text) if any(digit in text for digit in _RAISED) else text
