"""Phrases and what each can mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from ..queries.conditions import Field
from .english import english
from .language import key, phrase_words, stretches

Key = tuple[str, ...]


class FieldValue(NamedTuple):
    """What a phrase selects of a field. `label` is how the user sees it; `doubt` is for a mere guess."""

    field: Field
    values: tuple[Any, ...]
    label: str
    doubt: str | None = None


class Guess(NamedTuple):
    """A field that a word may well stand for."""

    meaning: Field
    doubt: str


Meaning = str | Field | FieldValue | Guess
"""A string is the name of a cue in `english.yaml`."""


@dataclass
class Lexicon:
    """A phrase's `loose` meanings, got from part of a name or from a synonym, give way to its own."""

    exact: dict[Key, list[Meaning]] = field(default_factory=dict)
    loose: dict[Key, list[Meaning]] = field(default_factory=dict)
    spellings: set[str] = field(default_factory=set)

    def add(self, words: Sequence[str], meaning: Meaning, *, loose: bool = False) -> None:
        if found := key(words):
            (self.loose if loose else self.exact).setdefault(found, []).append(meaning)
            if not loose:
                self.spellings.update(words)

    def add_phrases(self, phrases: Iterable[str], meaning: Meaning) -> None:
        for phrase in phrases:
            self.add(phrase_words(phrase), meaning)

    def add_name(self, words: Sequence[str], meaning: Field | FieldValue) -> None:
        """A name of the user's own. It also works run together, in part, and with a synonym for a word."""
        self.add(words, meaning)
        if all(word.isalnum() for word in words) and any(word.isalpha() for word in words):
            self.add(["".join(words)], meaning)
        parts = [part for part in stretches(words) if _can_stand_alone(part)] if len(words) <= 6 else []
        if isinstance(
            meaning, Field
        ):  # The `high` of `high dose` is not that of a column high_blood_pressure.
            parts = [part for part in parts if " ".join(part) not in ("high", "low")]
        for part in parts:
            self.add(part, meaning, loose=True)
        for part in [words, *parts]:
            for other in _synonyms().get(key(part), ()):
                self.add(other, meaning, loose=True)
        for place, word in enumerate(words if 1 < len(words) <= 3 else ()):
            for other in _synonyms().get(key([word]), ()):
                self.add([*words[:place], *other, *words[place + 1 :]], meaning, loose=True)

    def meanings(self, found: Key) -> list[Meaning]:
        exact = self.exact.get(found, [])
        named = any(not isinstance(meaning, str) for meaning in exact)
        return exact if named or "item" in exact else exact + self.loose.get(found, [])


def cue_lexicon(kind: str) -> Lexicon:
    """The English that holds for any dataset of this kind."""
    lexicon, lists = Lexicon(), english()
    for cue, phrases in (lists.grammar | lists.cues).items():
        lexicon.add_phrases(phrases, cue)
    lexicon.add_phrases(lists.items["documents" if kind == "documents" else "records"], "item")
    lexicon.add_phrases(lists.buying if kind == "baskets" else (), "item")
    return lexicon


def _can_stand_alone(part: Sequence[str]) -> bool:
    """Whether part of a name says enough: no function word at either end, and no mere number."""
    lists = english()
    empty = (word in lists.fillers or key([word]) in _grammar() for word in (part[0], part[-1]))
    telling = (word.isalpha() and len(word) > 2 and word not in lists.numbers for word in part)
    return not any(empty) and any(telling)


@cache
def _grammar() -> set[Key]:
    return {key(phrase_words(phrase)) for phrases in english().grammar.values() for phrase in phrases}


@cache
def _synonyms() -> dict[Key, list[list[str]]]:
    return {
        key(phrase.split()): [other.split() for other in group if other != phrase and len(other) > 1]
        for group in english().synonyms
        for phrase in group
    }
