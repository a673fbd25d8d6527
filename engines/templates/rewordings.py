"""Finds the clauses that a document has in other words, so that none is called both missing and added."""

from collections.abc import Collection, Mapping

from .matching import Match
from .word_encoding import EncodedText

_ANYWHERE, _IN_PLACE = 0.5, 0.2
"""The share of their telling words that two wordings of one clause have in common."""
_FEWEST_WORDS = 3
_STEM = 5


def with_rewordings(match: Match, usual: Mapping[int, EncodedText], strangers: Collection[int]) -> Match:
    """Gives each lacking clause the stranger that says much the same, or something like it in its place.

    usual: the clauses that are due, in order. strangers: the entries of the document that are not expected.
    """
    lacking = {
        entry: telling_words(passage) for entry, passage in usual.items() if entry not in match.passages
    }
    own = {entry: telling_words(match.passages[entry]) for entry in strangers} if lacking else {}
    follows = {}
    for entries, are_sought in ((usual, lacking), (match.passages, own)):
        last = None
        for entry in entries:
            follows[entry] = last
            last = entry if entry not in are_sought and entry in usual else last
    pairs = []
    for gone, old in lacking.items():
        for come, new in own.items():
            if min(len(old), len(new)) >= _FEWEST_WORDS:
                shared = 2 * len(old & new) / (len(old) + len(new))
                if shared >= (_IN_PLACE if follows[gone] == follows[come] else _ANYWHERE):
                    pairs.append((-shared, gone, come))
    taken: dict[int, int] = {}
    for _, gone, come in sorted(pairs):
        if come not in taken and lacking.pop(gone, None):
            taken[come] = gone
    if not taken:
        return match
    return Match(*({taken.get(entry, entry): each for entry, each in side.items()} for side in match))  # pyright: ignore[reportArgumentType]


def telling_words(passage: EncodedText) -> frozenset[str]:
    meaning = passage.encoder.meaning
    words = passage.encoder.spell(passage.code[passage.lead :])
    telling = (word for word, shape in zip(words, passage.shape[passage.lead :], strict=True) if shape != "!")
    return frozenset(word[:_STEM] for word in telling if len(word) > 3 and word not in meaning.fillers)
