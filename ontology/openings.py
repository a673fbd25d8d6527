"""The title and the parties, read from the clauses that open a document."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import polars as pl

from .key_terms import Term
from .parties import PartyReader

INTRODUCTION = "introduces_parties"
"""The hidden key term that marks where the parties are named, even after a cover page or a list of contents."""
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


def opening_clauses(clauses: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    """The clauses whose text is needed."""
    introductions = clauses.join(findings.filter(term=INTRODUCTION), on="wording_id", how="semi")
    first = introductions.group_by("item_id").agg(introduction=pl.col("position").min())
    position = pl.col("position")
    return (
        clauses.join(first, on="item_id", how="left")
        .filter(
            pl.col("role").is_in(["title", "preamble"]) & (position < _MOST_CLAUSES)
            | (position < _FIRST_CLAUSES)
            | (position - pl.col("introduction")).is_between(0, _AFTER_INTRODUCTION)
        )
        .sort("item_id", "position")
    )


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
    lines = [
        ": ".join(filter(None, [clause.heading, clause.text[:_MOST_CHARACTERS]])) + "\n"
        for clause in openings
    ]
    ends = list(accumulate(map(len, lines)))
    return [
        Term("party", party.name, "stated", openings[bisect_right(ends, party.start)].position, party.role)
        for party in reader.read("".join(lines))
    ] or [Term("party")]
