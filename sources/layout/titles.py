"""Finding a document's title."""

import re

from .headings import is_heading, is_label
from .markers import ANNEX, Sureness, first_marker
from .paragraphs import Paragraph
from .parts import KIND_OF_DOCUMENT, OPENING, RECITALS

FILING_LABEL = re.compile(
    r"(?i)exhibit\s+[0-9]+(?:\.\w+)*(?:\s?\(\w+\))*\s+(?:execution\s+(?:copy|version)\s+)?"
)

_REACH = 15
_NO_TITLE = re.compile(
    r"(?i)exhibit\s+[\d(]|table of contents|execution |confidential(?: treatment| portions|\W*$)|\[.*logo"
    r"|(?:schedule|exhibit) \w+$|\("
)
_RUN_IN = re.compile(
    r"(?:^|(?<=[.\]]\s)|(?<=\s\s)|(?<=EXHIBIT [A-Z] ))(?!(?i:this|the|exhibit)\b)"
    r"((?:(?:[A-Z][\w&'’/-]*,?|and|of|for|&)\s){1,10}?(?:AGREEMENT|Agreement|CONTRACT|Contract|POLICY|LICEN[CS]E|LEASE))"
    r"(?:$|\s++(?!AGREEMENT\b|Agreement\b|AND\b|&)(?:(?<=\s\s)|(?=[^a-z(]|\(the|between|by and|dated|made)))"
)


def find_title(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], int]:
    """The paragraphs, with a run-in title set apart, and where the title starts (or -1)."""
    opening = _before_first_number(paragraphs[:_REACH])
    found = _title_among([text for _, text in opening])
    if found is None or not KIND_OF_DOCUMENT.search(opening[found][1]):
        for n, (start, text) in enumerate(opening[: 6 if found is None else found + 2]):
            label = FILING_LABEL.match(text)
            skipped = label.end() if label else 0
            if (label or len(text) > 100) and (title := _RUN_IN.search(text[skipped:1000])):
                first, last, rest = (skipped + at for at in (title.start(1), title.end(1), title.end()))
                pieces = (
                    (start, text[:first].rstrip()),
                    (start + first, text[first:last]),
                    (start + rest, text[rest:]),
                )
                return [
                    *paragraphs[:n],
                    *(piece for piece in pieces if piece[1]),
                    *paragraphs[n + 1 :],
                ], start + first
            if OPENING.search(text[:400]):
                break
    return paragraphs, -1 if found is None else opening[found][0]


def _before_first_number(paragraphs: list[Paragraph]) -> list[Paragraph]:
    for n, (_, text) in enumerate(paragraphs):
        first = first_marker(text)
        if first.meanings and first.meanings[0][0] != ANNEX and first.sureness == Sureness.FIRST:
            return paragraphs[:n]
    return paragraphs


def _title_among(lines: list[str]) -> int | None:
    """Of the lines before any prose, the first that is styled or names a kind of document; else the first."""
    candidates = []
    for n, line in enumerate(lines):
        styled, words = line.startswith("#"), line.lstrip("# ")
        if (len(words) > 200 and candidates) or (len(words) > 100 and OPENING.search(words[:400])):
            break
        if len(words) >= 160 or RECITALS.match(words) or _NO_TITLE.match(words) or words.endswith(":"):
            continue
        is_named = bool(KIND_OF_DOCUMENT.search(words))
        if (
            styled
            or (is_heading(words) and (is_named or words[-1] != "."))
            or (is_label(words) and words[-1] != ".")
        ):
            candidates.append((not (is_named or (styled and n == 0)), n))
    if not candidates:
        return None
    unnamed, n = min(candidates)
    return None if unnamed and n > 2 else n
