"""Which side of a contract some words name: one party, or each of them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from .key_terms import Term
from .quotations import FIGURE

MUTUAL, ONE_WAY = "mutual", "one-way"

_EACH = (
    r"(?i:(?:either|each|any|neither|no|a|one|both|the)(?: one)?(?: of)?(?: the)? (?:parties|(?<!the )party)"
    r"|(?:either|each|neither) of (?:us|them))"
)
_MASK = "Ǆ"
"""Overwrites the letters of a known name, so that the same expressions serve every document."""
_KNOWN = rf"{_EACH}|{_MASK}+"
_NAME = (
    r"(?!(?:The|This|That|Such|Its?|Any|All|No|In|If|Party|Agreement)\b)"
    rf"[A-Z{_MASK}][\w&-]+(?: [A-Z{_MASK}][\w&-]*){{0,2}}"
)
_AFTER_NAME = r"(?i:['’]s?)?(?i: hereto| to this \w+| hereby| also| further| each| alone)*,? ?"
_ASIDE = re.compile(r" ?\([^()]*\)")
_SOMEONE_ELSE = re.compile(
    r"(?i)\b(?:other|third|such|non\W?\w+|(?:to|by|of|with|from)(?<!each of)(?<!either of)(?<!neither of)) $"
)
_SAME = {"our": "we", "us": "we", "your": "you"}


class Side(NamedTuple):
    """is_party: the name is that of a party whom the document introduces."""

    name: str
    is_party: bool = False


EACH = Side("each party")


class Sides:
    """Reads the words that `Quoter.before` and `Quoter.after` give, knowing a document's parties."""

    def __init__(self, parties: Sequence[Term], roles: Iterable[str]) -> None:
        self._known = {role: Side(role.title()) for role in roles if "part" not in role}
        self._known |= {word: Side(_SAME.get(word, word)) for word in ("we", "you", *_SAME)}
        named = [(party.value, party.role) for party in parties if party.value]
        first_words = [name.split()[0].strip(",").lower() for name, _ in named]
        for (name, role), word in zip(named, first_words, strict=True):
            short = word if first_words.count(word) == 1 and len(word) > 2 and word != "the" else None
            side = Side(role or name, True)
            self._known |= {alias.lower(): side for alias in (short, name, role) if alias}
        for word, same in _SAME.items():
            self._known[word] = self._known[same]
        self._longest_first = sorted(self._known, key=len, reverse=True)

    def named_in(self, words: str) -> set[Side]:
        """`Supplier or Customer` names two. A name that is not known must stand out by its capitals."""
        before, _, after = _ASIDE.sub("", words).partition(FIGURE)
        text = before or after.lstrip(" ,")
        masked, lower = text, text.lower()
        for name in (name for name in self._longest_first if name in lower):
            masked = re.sub(rf"(?i)\b{re.escape(name)}(?!\w)", _MASK * len(name), masked)
        for reading in _readings(bool(before), text.isupper()):
            found = reading.search(masked)
            if found and not _SOMEONE_ELSE.search(text, 0, found.start()):
                return {self._side(text[slice(*found.span(group))]) for group in (1, 2) if found[group]}
        return set()

    def _side(self, name: str) -> Side:
        return EACH if re.fullmatch(_EACH, name) else self._known.get(name.lower(), Side(name))


@cache
def _readings(ends_text: bool, in_capitals: bool) -> list[re.Pattern[str]]:
    """Expressions for one name or two, at the end or the start of a text, from the surest."""
    if in_capitals:
        choices = [_KNOWN]
    elif ends_text:
        choices = [_KNOWN, f"{_KNOWN}|{_NAME}"]
    else:
        choices = [f"(?:{_KNOWN})(?! [A-Z][a-z])|{_NAME}"]
    singles = (rf"(?i:the )?\b({names})\b\.?" for names in choices)
    pairs = (rf"{one}(?:(?:['’][sS])? (?i:or|and|nor) {one})?" for one in singles)
    return [re.compile(rf"{both}{_AFTER_NAME}$" if ends_text else rf"^(?i:either )?{both}") for both in pairs]


def direction(sentences: Iterable[set[Side]]) -> str | None:
    """`mutual`, or `one-way: Customer`, from the sides that each sentence names.

    None if a sentence names nobody, or if two names may be those of one party.
    """
    named = list(sentences)
    sides = set().union(*named)
    alike = ([side for side in sides if side.is_party == known] for known in (True, False))
    if EACH in sides or any(len(group) > 1 for group in (*named, *alike)):
        return MUTUAL
    return f"{ONE_WAY}: {next(iter(sides)).name}" if len(sides) == 1 and all(named) else None
