"""Reading a query: the things that it asks for, each with all the terms that may stand for it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from .index import PassageIndex, Statistics
from .terms import WORD, Phrase, Thesaurus, phrase, root

_QUOTED = re.compile(r'["“”]([^"“”]+)["“”]')
_LONGEST_PHRASE = 6
_MOST_WORDS = 30
"""A longer query is a passage to find the like of. Its quotation marks and negations are only its wording."""
_MOST_ASPECTS = 20
_MISSPELT, _RESPELT_LENGTHS = 0.7, range(5, 25)


class Aspect(NamedTuple):
    """One thing that a query speaks of. `terms` has how much each term counts for it."""

    written: str
    terms: dict[str, float]


class SearchQuery(NamedTuple):
    """words: its own stems, each as an aspect with nothing to stand for it.
    quoted: phrases that a passage must have. pairs: neighbouring words.
    absent: the words, as written, for which no passage has anything. respelt: what stands in for some.
    """

    text: str
    is_example: bool
    aspects: list[Aspect]
    unwanted: list[Aspect]
    words: list[Aspect]
    topics: list[str]
    quoted: list[Phrase]
    pairs: list[Phrase]
    absent: list[str]
    respelt: dict[str, str]

    @property
    def terms(self) -> list[str]:
        own = (term for aspect in (*self.aspects, *self.unwanted, *self.words) for term in aspect.terms)
        return sorted({*own, *self.topics})


def read_query(
    text: str, index: PassageIndex, *, is_example: bool = False, topics: Iterable[str] = ()
) -> SearchQuery:
    """`topics` are those that an example is known to have."""
    thesaurus, statistics = index.thesaurus, index.statistics
    written = WORD.findall(unicodedata.normalize("NFC", text))
    stems, is_example = tuple(map(root, written)), is_example or len(written) > _MOST_WORDS
    quoted = [] if is_example else [each for each in map(phrase, _QUOTED.findall(text)) if each]
    passed_over = thesaurus.stop_words | thesaurus.frames
    if passed_over.issuperset(stems):
        passed_over = thesaurus.stop_words
    passed_over -= {word for each in quoted for word in each} - thesaurus.stop_words
    wanted: dict[Phrase, Aspect] = {}
    unwanted: dict[Phrase, Aspect] = {}
    for start, end, is_unwanted in _cut(stems, thesaurus, not (is_example or quoted)):
        if (own := stems[start:end])[0] not in passed_over or len(own) > 1:
            terms = {" ".join(other): weight for other, weight in thesaurus.alternatives.get(own, {}).items()}
            aspect = Aspect(" ".join(written[start:end]), {" ".join(own): 1.0} | terms)
            (unwanted if is_unwanted else wanted).setdefault(own, aspect)
    if is_example:
        rarest = np.argsort(_holders(list(wanted), statistics), kind="stable")[:_MOST_ASPECTS]
        wanted = {own: aspect for place, (own, aspect) in enumerate(wanted.items()) if place in rarest}
    words = list(dict.fromkeys(word for own in wanted for word in own if word not in thesaurus.stop_words))
    absent = {own: each for own, each in wanted.items() if not _is_held(own, each, statistics)}
    respelt = {
        aspect.written: near
        for own, aspect in absent.items()
        if len(own) == 1 and not is_example and (near := _nearest_spelling(aspect.written, statistics))
    }
    for aspect in absent.values():
        aspect.terms.update({respelt[aspect.written]: _MISSPELT} if aspect.written in respelt else {})
    return SearchQuery(
        text,
        is_example,
        list(wanted.values()),
        list(unwanted.values()),
        [Aspect(word, {word: 1.0}) for word in words],
        list(topics) if is_example else _topics(words, wanted.values(), thesaurus),
        quoted,
        [pair for pair in dict.fromkeys(pairwise(stems)) if set(pair).issubset(words)],
        [aspect.written for aspect in absent.values()],
        respelt,
    )


def _cut(stems: Phrase, thesaurus: Thesaurus, may_deny: bool) -> Iterator[tuple[int, int, bool]]:
    """Where each known phrase or other word starts and ends, and whether it is not wanted."""

    def known_end(start: int) -> int:
        ends = range(min(start + _LONGEST_PHRASE, len(stems)), start + 1, -1)
        return next((end for end in ends if stems[start:end] in thesaurus.alternatives), start + 1)

    def past(phrases: Sequence[Phrase], start: int) -> int:
        return max(
            (start + len(each) for each in phrases if stems[start : start + len(each)] == each), default=0
        )

    start, is_unwanted = 0, False
    while start < len(stems):
        if may_deny and start and (after := past(thesaurus.absences, start)):
            start, is_unwanted = after, True
            continue
        if may_deny and start and (after := past(thesaurus.denials, start)):
            after = next(
                (at for at in range(after, len(stems)) if stems[at] not in thesaurus.stop_words), after
            )
            if stems[after : known_end(after)] in thesaurus.jargon:
                yield after, (start := known_end(after)), True
                continue
        yield start, (start := known_end(start)), is_unwanted


def _holders(phrases: Sequence[Phrase], statistics: Statistics) -> np.ndarray:
    """What no passage has comes last, since it can match nothing."""
    holders = statistics.holders(list(map(" ".join, phrases)))
    return np.where(holders > 0, holders, statistics.places + 1)


def _is_held(own: Phrase, aspect: Aspect, statistics: Statistics) -> bool:
    return bool(statistics.holders(list(aspect.terms)).any() or statistics.holders(own).all())


def _nearest_spelling(word: str, statistics: Statistics) -> str | None:
    """The commonest stem of the words that are one slip away, and have the same first letter."""
    if len(word) not in _RESPELT_LENGTHS or not word.isalpha():
        return None
    near = set()
    for head, tail in ((word[:at], word[at:]) for at in range(1, len(word) + 1)):
        near |= {head + tail[1:], head + tail[1::-1] + tail[2:]}
        near |= {head + letter + tail[skipped:] for letter in ascii_lowercase for skipped in (0, 1)}
    holders = statistics.holders(stems := sorted(set(map(root, near))))
    return stems[holders.argmax()] if holders.any() else None


def _topics(words: Sequence[str], aspects: Iterable[Aspect], thesaurus: Thesaurus) -> list[str]:
    meant = {*words, *(term for aspect in aspects for term in aspect.terms)}
    return [
        topic
        for topic, names in thesaurus.topics.items()
        if any(name <= meant and not name.isdisjoint(words) for name in names)
    ]
