"""Phrases and what each can mean."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..queries.conditions import Condition, Field
from .amounts import Amount, measure_of
from .english import english
from .language import key, phrase_words, stretches

Key = tuple[str, ...]
OWN, PLAIN, LOOSE, WEAK, LEARNED, GUESS = 0, 1, 2, 3, 4, 9
"""The ranks of senses: a name of the dataset's own, plain English, a synonym or the end of a name, any other
part of one, a guess that users chose, and a guess, which is only offered. The lowest sum of ranks wins."""


class Topic(NamedTuple):
    """A provision as a question names it. mode: it says that one may, must or must not do the thing."""

    provisions: tuple[str, ...]
    label: str
    mode: str = ""
    denial: str = ""


Meaning = frozenset[str] | Field | Condition | Topic | Amount
"""A set holds the names of cues in `english.yaml`. The empty set leaves the phrase out."""


class Sense(NamedTuple):
    meaning: Meaning
    rank: int = OWN


class Lexicon:
    def __init__(self, cues: dict[str, list[str]], fillers: Iterable[str]) -> None:
        self.fillers = frozenset(fillers)
        self.senses: dict[Key, list[Sense]] = {}
        self.spellings: set[str] = set()
        for cue, phrases in cues.items():
            self.add_phrases(phrases, frozenset([cue]), PLAIN)

    def add(self, words: Sequence[str], meaning: Meaning, rank: int = OWN) -> None:
        if found := key(words):
            self.senses.setdefault(found, []).append(Sense(meaning, rank))
            self.spellings.update(words)

    def add_phrases(self, phrases: Iterable[str], meaning: Meaning, rank: int = OWN) -> None:
        for phrase in phrases:
            self.add(phrase_words(phrase), meaning, rank)

    def add_name(self, words: Sequence[str], meaning: Meaning, rank: int = OWN) -> None:
        """A name of the user's own. It also works run together, in part, and with a synonym for a word."""
        self.add(words, meaning, rank)
        if len(words) > 1 and all(word.isalnum() for word in words) and any(map(str.isalpha, words)):
            self.add(["".join(words)], meaning, rank)
        parts = [part for part in stretches(words) if self._can_stand_alone(part)] if len(words) <= 8 else []
        last = next((one for one in reversed(words) if not measure_of(one) and one != "amount"), "")
        for part in parts:
            for other in [part, *synonyms(part)]:
                self.add(other, meaning, max(rank, LOOSE if last in part else WEAK))
        others = list(synonyms(words))
        for place, word in enumerate(words if 1 < len(words) <= 3 else ()):
            others += [[*words[:place], *other, *words[place + 1 :]] for other in synonyms([word])]
        for other in others:
            self.add(other, meaning, max(rank, LOOSE))

    def look_up(self, words: Sequence[str]) -> list[Sense]:
        """Each meaning once. A phrase's cues are one sense, and part of a name yields to a whole one."""
        senses = sorted(self.senses.get(key(words), ()), key=lambda sense: sense.rank)
        if any(isinstance(one, Field) and not one.yes for one, _ in senses):  # "ship" is no "shipping case".
            senses = [one for one in senses if one.rank < LOOSE or not isinstance(one.meaning, Condition)]
        if senses and senses[0].rank == OWN:  # But "car" may be any "used car" of another column.
            own = getattr(senses[0].meaning, "field", None) if not words[1:] else None
            parts = [one for one, rank in senses if rank == LOOSE and own and own.source == "column"]
            rivals = [one for one in parts if getattr(one, "field", own) != own]
            senses = [one for one in senses if one.rank not in (LOOSE, WEAK)] + list(map(Sense, rivals))
        cues = cues_of([one for one in senses if _is_cue(one)])
        ranks = {one.meaning: one.rank for one in reversed(senses) if not _is_cue(one)}
        return [Sense(*pair) for pair in reversed(ranks.items())] + [Sense(cues, PLAIN)] * bool(cues)

    def akin(self, word: str) -> list[Sense]:
        """The senses of the dataset's own words with the same root: `renters` for `rent`."""
        root = _root("".join(key([word])))
        own = [one for one in self.senses if len(root) > 3 and not one[1:] and _root(one[0]) == root]
        senses = (sense for one in own if one != key([word]) for sense in self.senses[one])
        akin = [Sense(meaning, WEAK) for meaning, _ in senses if not isinstance(meaning, frozenset)]
        return akin or [one for one in self.look_up([word.removesuffix("s")]) if one.rank == OWN and word[3:]]

    def _can_stand_alone(self, part: Sequence[str]) -> bool:
        """Whether part of a name says enough: no function word at either end, and no mere number or unit."""
        empty = (word in self.fillers or key([word]) in grammar_keys() for word in (part[0], part[-1]))
        vague = ("high", "low", "new", "other", "id", *english().numbers)
        telling = (one.isalpha() and one[1:] and one not in vague and not measure_of(one) for one in part)
        return not any(empty) and any(telling)


def _root(stem: str) -> str:
    return re.sub(r"(?:er|al|ant|anc|ic)$", "", stem.replace("our", "or"))


def cues_of(senses: Iterable[Sense]) -> frozenset[str]:
    return frozenset(cue for meaning, _ in senses if isinstance(meaning, frozenset) for cue in meaning)


def _is_cue(sense: Sense) -> bool:
    return isinstance(sense.meaning, frozenset) and sense.rank == PLAIN


@cache
def grammar_keys() -> set[Key]:
    return {key(phrase_words(phrase)) for phrases in english().grammar.values() for phrase in phrases}


def synonyms(words: Sequence[str]) -> list[list[str]]:
    return _synonyms().get(key(words), [])


@cache
def _synonyms() -> dict[Key, list[list[str]]]:
    return {
        key(phrase.split()): [other.split() for other in group if other != phrase and len(other) > 1]
        for group in english().synonyms
        for phrase in group
    }
