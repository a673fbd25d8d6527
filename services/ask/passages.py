"""Cutting a reference document into passages of about a paragraph."""

import re
from collections.abc import Iterator, Sequence

from ...core.records import Clause
from .answers import Passage

_WORDS = 130
"""A passage ends at the first clause or sentence that takes it past this length."""
_LONGEST_HEADING = 30


def cut_passages(name: str, clauses: Sequence[Clause]) -> list[Passage]:
    """No word is lost. A passage does not run on into a clause with a heading of its own."""
    title, body = _title(clauses)
    passages: list[Passage] = []
    size = _WORDS
    for position, clause in enumerate(clauses):
        if position < body:
            continue
        above = _lineage(clauses, position)
        if (clause.heading and size > _WORDS // 4) or (clause.parent is None and size > _WORDS // 2):
            size = _WORDS
        for part in _parts(" ".join(filter(None, [clause.number, clause.heading, clause.text]))):
            if size >= _WORDS:
                headings = dict.fromkeys([title, *(other.heading for other in above)])
                place = "".join(other.number for other in above if other.number not in title.split()[:1])
                passages.append(Passage(name, place, " > ".join(filter(None, headings)), part, clause.page))
                size = 0
            else:
                passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {part}")
            size += len(part.split())
    return passages or [Passage(name, "", "", title)] * bool(title)


def _title(clauses: Sequence[Clause]) -> tuple[str, int]:
    """The document's title, and where its body starts."""
    if not clauses:
        return "", 0
    first = clauses[0]
    opening = " ".join(filter(None, [first.number, first.heading, first.text]))
    if len(opening.split()) <= _LONGEST_HEADING and (first.role == "title" or not first.text):
        return opening, 1
    return " ".join(filter(None, [first.number, first.heading])) if first.heading else "", 0


def _lineage(clauses: Sequence[Clause], position: int | None) -> list[Clause]:
    above = []
    while position is not None:
        above.append(clauses[position])
        position = clauses[position].parent
    return above[::-1]


def _parts(text: str) -> Iterator[str]:
    """Sentences, and an endless one in lengths."""
    for sentence in re.split(r"(?<=[a-z)][.;?!])\s+(?=[A-Z(])", text):
        words = sentence.split()
        for start in range(0, len(words), 2 * _WORDS):
            yield " ".join(words[start : start + 2 * _WORDS])
