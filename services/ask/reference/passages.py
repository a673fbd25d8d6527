"""Cutting a reference document into passages of about a paragraph."""

import re
from collections.abc import Iterator, Sequence

from ....core.records import Clause
from ..answers import Passage

_WORDS = 130
"""A passage ends at the first clause or sentence that takes it past this length."""
_LONGEST_TITLE = 25


def cut_passages(name: str, clauses: Sequence[Clause]) -> list[Passage]:
    """No word is lost. A short first line is the title, and a passage starts afresh at a heading."""
    lines = [" ".join(filter(None, [clause.number, clause.heading, clause.text])) for clause in clauses]
    title, body = _title(clauses, lines)
    passages: list[Passage] = []
    size = _WORDS
    for position in range(body, len(clauses)):
        clause = clauses[position]
        above = [clauses[place] for place in _lineage(clauses, position) if place or not title]
        if len(above) <= 1 and size > _WORDS // (4 if clause.heading else 2):
            size = _WORDS
        for part in _parts(lines[position]):
            if size >= _WORDS:
                headings = [title, *(other.heading for other in above[:2] if len(other.heading.split()) <= 8)]
                heading = " > ".join(text.rstrip(".") for text in headings if text)
                passages.append(Passage(name, _place(above), heading, part, clause.page))
                size = 0
            else:
                passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {part}")
            size += len(part.split())
    return passages


def _title(clauses: Sequence[Clause], lines: Sequence[str]) -> tuple[str, int]:
    """The document's title, and the place at which its body starts."""
    if clauses and clauses[0].heading and (clauses[0].text or len(clauses) == 1):
        return f"{clauses[0].number} {clauses[0].heading}".strip(), 0
    return (lines[0], 1) if len(lines) > 1 and len(lines[0].split()) <= _LONGEST_TITLE else ("", 0)


def _place(above: Sequence[Clause]) -> str:
    """`4.2(a)`: a number in brackets goes on from the one above it, and any other stands alone."""
    place = ""
    for clause in above:
        place = place + clause.number if clause.number.startswith("(") else clause.number or place
    return place


def _lineage(clauses: Sequence[Clause], position: int) -> list[int]:
    above = [position]
    while (parent := clauses[above[0]].parent) is not None:
        above.insert(0, parent)
    return above


def _parts(text: str) -> Iterator[str]:
    """Sentences, and an endless one in lengths."""
    for sentence in re.split(r"(?<=[a-z)][.;?!])\s+(?=[A-Z(])", text):
        words = sentence.split()
        for start in range(0, len(words), 2 * _WORDS):
            yield " ".join(words[start : start + 2 * _WORDS])
