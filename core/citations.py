"""How to point a reader at a clause: "Section 12.3(a), page 14"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_NAMED = re.compile(r"(?P<word>[^\W\d_]{3,}\.?|§+)\s*(?P<number>[\dA-Z].*)")
_SECTIONS = ("Section", "Clause", "Article", "Art.", "Sec.", "Paragraph", "§", "§§")
_ROLES = {"title": "Title", "preamble": "Preamble", "signature": "Signatures"}
_MOST_HEADING = 60


class CitedClause(NamedTuple):
    number: str
    heading: str
    role: str
    position: int
    page: int | None


def citation(lineage: Sequence[CitedClause]) -> str:
    """`lineage` runs from the outermost clause to the one that is cited."""
    clause, parts = lineage[-1], []
    numbered = [index for index, each in enumerate(lineage) if each.number.strip("•·-–—* ")]
    for index in numbered:
        _extend(parts, lineage[index].number.strip().rstrip("."))
    if not parts or parts[0].startswith("("):
        first = numbered[0] if numbered else len(lineage)
        parts = [_unnumbered(lineage[:first] or lineage), *(f"item {part}" for part in parts[:1]), *parts[1:]]
    return ", ".join([*parts, *([f"page {clause.page}"] if clause.page else [])])


def _extend(parts: list[str], number: str) -> None:
    """A dotted number stands for the sections above it. A letter, or a number that restarts, adds to them."""
    word, number = (
        (named["word"].capitalize(), named["number"]) if (named := _NAMED.fullmatch(number)) else ("", number)
    )
    last_word = parts[-1].split()[0] if parts else ""
    if word and word not in _SECTIONS:
        parts.append(f"{word} {number}")
    elif re.match(r"\d+\.\d", number):
        while parts and (parts[-1].split()[0] in _SECTIONS or parts[-1].startswith("(")):
            parts.pop()
        parts.append(f"{word or ('Clause' if last_word == 'Clause' else 'Section')} {number}")
    elif word or (last_word not in ("Section", "Clause") and re.fullmatch(r"\d+", number)):
        parts.append(f"{word or 'Section'} {number}")
    elif not parts and re.fullmatch(r"[A-Z]|[IVXL]+", number):
        parts.append(f"Section {number}")
    elif last_word in _SECTIONS or last_word.startswith("(") or last_word == "item":
        parts[-1] += f"({number.strip('()')})"
    else:
        parts.append(f"{'item ' * bool(parts)}({number.strip('()')})")


def _unnumbered(lineage: Sequence[CitedClause]) -> str:
    """By the nearest heading, by the part of the document, or else by counting."""
    clause = lineage[-1]
    if clause.role in _ROLES:
        return _ROLES[clause.role]
    if heading := next((each.heading for each in reversed(lineage) if each.heading), None):
        return f"“{heading[:_MOST_HEADING]}{'…' * (len(heading) > _MOST_HEADING)}”"
    count = clause.position + 1
    ending = "th" if count // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{ending} paragraph"
