"""Cutting a text into plain and marked pieces."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    about: str


class Stretch(NamedTuple):
    text: str
    kind: str = ""
    about: str = ""


def marked(text: str, marks: Iterable[Mark]) -> list[Stretch]:
    """Of marks that overlap, the one given first is kept."""
    taken, kept = bytearray(len(text)), []
    for mark in marks:
        if mark.start < mark.end <= len(text) and not any(taken[mark.start : mark.end]):
            taken[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
            kept.append(mark)
    pieces, done = [], 0
    for start, end, kind, about in sorted(kept):
        pieces += [Stretch(text[done:start]), Stretch(text[start:end], kind, about)]
        done = end
    return [*pieces, Stretch(text[done:])]


def occurrences(text: str, words: str, kind: str, about: str) -> list[Mark]:
    found = re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE)
    return [Mark(*match.span(), kind, about) for match in found]
