"""The title and the parties, read from the clauses that open and sign a document."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import polars as pl

from .key_terms import Term
from .parties import Party, PartyReader

_FIRST_CLAUSES, _AFTER_INTRODUCTION, _MOST_CLAUSES = 6, 6, 40
_MOST_CHARACTERS = 3_000
_LONGEST_TITLE = 200
_NAMED = re.compile(
    r"\b(?:THIS|This) ((?:[A-Z][\w&/'’-]*,? |and |of |to |for |& ){1,12}?(?i:agreement|contract|amendment|addendum|licen[cs]e|lease|policy))\b"
)
_KIND_OF_DOCUMENT = re.compile(
    r"(?i)\b(?:agreement|contract|amendment|addendum|licen[cs]e|lease|policy|terms|schedule|deed)\b"
)


class Opening(NamedTuple):
    position: int
    role: str
    heading: str
    text: str


def opening_clauses(clauses: pl.DataFrame) -> pl.DataFrame:
    """The clauses whose text is needed."""
    position, role = pl.col("position"), pl.col("role")
    return clauses.filter(
        role.is_in(["title", "preamble"]) & (position < _MOST_CLAUSES)
        | (role == "signature")
        | (position < _FIRST_CLAUSES)
        | (position - pl.col("introduction")).is_between(0, _AFTER_INTRODUCTION)
    ).sort("item_id", "position")


def title_of(openings: Sequence[Opening]) -> Term:
    """The title's own clause, unless that names no kind of document and the preamble does (`This Supply Agreement`)."""
    titles = [
        (f"{clause.heading} {clause.text}".strip(), clause.position)
        for clause in openings
        if clause.role == "title"
    ]
    titles = [title for title in titles if 0 < len(title[0]) <= _LONGEST_TITLE]
    named = (
        (found[1], clause.position)
        for clause in openings
        if (found := _NAMED.search(clause.text, 0, _MOST_CHARACTERS))
    )
    telling = (title for title in titles if _KIND_OF_DOCUMENT.search(title[0]))
    title = next(telling, None) or next(named, None) or next(iter(titles), None)
    return Term("title", title[0], "stated", title[1]) if title else Term("title")


def parties_of(reader: PartyReader, openings: Sequence[Opening]) -> list[Term]:
    """Those that the opening introduces, or those that sign if it names fewer than two and they are more."""
    parties = _read(reader.introduced, [clause for clause in openings if clause.role != "signature"])
    if len(parties) < 2:
        signatures = [clause for clause in openings if clause.role == "signature"][:_MOST_CLAUSES]
        parties = max(parties, _read(reader.signing, signatures), key=len)
    return parties or [Term("party")]


def _read(reading: Callable[[str], list[Party]], clauses: Sequence[Opening]) -> list[Term]:
    lines = [_line(clause) for clause in clauses]
    ends = list(accumulate(map(len, lines)))
    return [
        Term("party", party.name, "stated", clauses[bisect_right(ends, party.start)].position, party.role)
        for party in reading("".join(lines))
    ]


def _line(clause: Opening) -> str:
    joint = ": " if clause.text[:1].isupper() else " "
    return joint.join(filter(None, [clause.heading, clause.text[:_MOST_CHARACTERS]])) + "\n"
