"""The title and the parties, read from the clauses that open and sign a document."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import polars as pl

from .amending import amendment_title
from .key_terms import Term
from .language import english
from .parties import Party, PartyReader

SIGNATURE_BLOCK = "signature_block"
"""The hidden key term that marks signatures inside a clause of another kind."""
_FIRST_CLAUSES, _AFTER_INTRODUCTION, _MOST_CLAUSES = 6, 6, 40
_MOST_CHARACTERS, _MOST_SIGNATURE_CHARACTERS = 3_000, 50_000
_LONGEST_TITLE = 200
_KINDS = "|".join(english().document_kinds)
_KIND_OF_DOCUMENT = re.compile(rf"\b(?:{_KINDS})\b", re.I)
_BESIDE_TITLE = re.compile(
    r"^.*?\b(?:exhibits? \d[\w.()]*|execution (?:copy|version)) | (?:(?:by and )?(?:between"
    r"|among)|entered into|dated|\((?:the|this))\b.*",
    re.I,
)
_IN_CAPITALS = re.compile(
    rf"\b(?!THIS\b|THE\b|EXHIBIT\b)(?:[A-Z][A-Z&/'’-]*,? (?<!THIS )|(?<=[A-Z] )[0-9] |& ){{1,10}}"
    rf"(?:{_KINDS.upper()})\b"
)
_NAMED = re.compile(
    rf"\b(?:THIS|This) ((?:[A-Z][\w&/'’-]*,? |#?[0-9]+ |No\. |and |of |to (?:the )?|for |& ){{1,12}}"
    rf"(?i:{_KINDS}))\b"
)
_BARE_TITLE = re.compile(
    r"(?!This|THIS|The )(?:[a-z0-9-]*[A-Z][\w&/'’-]* |[a-z]-[a-z]+ |and |& ){1,8}(?:Agreement|Contract)"
)
_NO_TITLE = re.compile(r"(?i)exhibit(?: [a-z] form of|$)|(?:\w+ )?(?:telephone|fax|address):")
_PROSE = re.compile(
    r"\b(?:OMITTED|REDACTED|MARKED|CONTAINED|PORTIONS?|ANY|WHETHER|IN|OR|BE|IS|ARE|YOUR?|THESE|NOT|ENTIRE|WHOLE)\b"
)


class Opening(NamedTuple):
    position: int
    role: str
    heading: str
    text: str
    opens: bool
    signs: bool


def opening_clauses(clauses: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    """The clauses whose text is needed, with whether each `opens` the document and whether it `signs` it."""
    position, role = pl.col("position"), pl.col("role")
    opens = (
        role.is_in(["title", "preamble"]) & (position < _MOST_CLAUSES)
        | (position < _FIRST_CLAUSES)
        | (position - pl.col("introduction")).is_between(0, _AFTER_INTRODUCTION)
    )
    blocks = findings.filter(term=SIGNATURE_BLOCK)["wording_id"].implode()
    marked = clauses.with_columns(
        opens=opens.fill_null(False) & (role != "signature"),
        signs=(role == "signature") | pl.col("wording_id").is_in(blocks),
    )
    return marked.filter(pl.col("opens") | pl.col("signs")).sort("item_id", "position")


def title_of(openings: Sequence[Opening]) -> Term:
    """An amendment's title is its own, and not that of the agreement which it names."""
    opening = [clause for clause in openings if clause.opens]
    title = _first_title(opening)
    found = amendment_title([f"{clause.heading} {clause.text}".strip() for clause in opening])
    if found and found[1].lower() not in (title.value or "").lower():
        return Term("title", found[1], "stated", opening[found[0]].position)
    return title


def _first_title(opening: Sequence[Opening]) -> Term:
    """The first words that name a kind of document (`SUPPLY AGREEMENT`), or else the title clause."""
    plain = None
    for clause in opening:
        line = f"{clause.heading} {clause.text[:_MOST_CHARACTERS]}".strip()
        if _NO_TITLE.match(line):
            continue
        if (
            (clause.role == "title" or _BARE_TITLE.fullmatch(line))
            and not line.endswith(tuple("-—;,"))
            and (title := _BESIDE_TITLE.sub("", line)[:_LONGEST_TITLE].strip())
        ):
            plain = plain or Term("title", title, "stated", clause.position)
            if _KIND_OF_DOCUMENT.search(title):
                return Term("title", title, "stated", clause.position)
        in_capitals = (
            _BESIDE_TITLE.sub("", found[0])
            for found in _IN_CAPITALS.finditer(line)
            if not _PROSE.search(found[0])
        )
        if (not plain or clause.role != "body") and (
            title := next(chain(in_capitals, _NAMED.findall(line)), None)
        ):
            return Term("title", title, "stated", clause.position)
    return plain or Term("title")


def parties_of(reader: PartyReader, openings: Sequence[Opening]) -> list[Term]:
    """Those that the opening introduces. If it gives no two a role, the companies that sign, if more."""
    parties = _read(reader.introduced, [clause for clause in openings if clause.opens])
    if sum(party.role is not None for party in parties) < 2:
        signing = _read(reader.signing, [clause for clause in openings if clause.signs])
        parties = max(parties, signing, key=len)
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
    text = clause.text[: _MOST_SIGNATURE_CHARACTERS if clause.signs else _MOST_CHARACTERS]
    return joint.join(filter(None, [clause.heading, text])) + "\n"
