"""The copy that a draft follows. Clauses taken by majority alone may leave gaps, or be out of order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ...core.templates import TemplateClause
from .fragments import says_nothing
from .matching import Match

_LEAST_SHARED = 0.7
_EDGE = -1
_CLOSED = (".", ";", ":", '."', ".”", "]")


def exemplar(matches: Sequence[Match]) -> Match:
    """The copy whose clauses follow one another as they do in most."""
    steps = [list(pairwise([_EDGE, *match.passages, _EDGE])) for match in matches]
    counts = Counter(step for own in steps for step in own)
    scores = [sum(2 * counts[step] - len(matches) - 1 for step in own) for own in steps]
    return matches[scores.index(max(scores))]


def in_order_of(match: Match, entries: Sequence[int]) -> list[int]:
    """The entries, with those that the copy has exchanging places to stand in its order."""
    known = set(entries)
    own = (entry for entry in match.passages if entry in known)
    return [next(own) if entry in match.passages else entry for entry in entries]


def for_draft(own: Match, matches: Sequence[Match], clauses: Mapping[int, TemplateClause]) -> set[int]:
    """The clauses that most copies have, and those that make them whole. Where the copies agree on too
    little to make a document, it is the one copy's clauses.
    """
    usual = {entry for entry, clause in clauses.items() if clause.share > 0.5}
    words = {entry: len(passage.code) for entry, passage in own.passages.items()}
    if sum(words[entry] for entry in usual & words.keys()) < _LEAST_SHARED * sum(words.values()):
        return set(words)
    return usual | _indispensable(own, matches, clauses, usual)


def _indispensable(
    own: Match, matches: Sequence[Match], clauses: Mapping[int, TemplateClause], usual: set[int]
) -> set[int]:
    """Of the copy's clauses that most copies lack, those that a draft cannot do without: part of a
    sentence, or what stands where nearly every copy has something of its own.
    """
    gaps = [_gaps(match, usual) for match in matches]
    filled = Counter(after for of_copy in gaps for after in of_copy)
    needed = set()
    for after, entries in _gaps(own, usual).items():
        is_led_to = after != _EDGE and own.passages[after].text.endswith(":")
        is_always_there = filled[after] >= max(2, 0.75 * len(matches))
        for entry in (entry for entry in entries if entry in clauses):
            clause, passage = clauses[entry], own.passages[entry]
            is_part = (
                bool(passage.text)
                and not clause.number
                and (passage.text[0].islower() or not passage.text.endswith(_CLOSED))
            )
            if (
                is_always_there
                or (is_led_to and not clause.number)
                or (is_part and not says_nothing("body", passage))
            ):
                needed.add(entry)
    return needed


def _gaps(match: Match, usual: set[int]) -> dict[int, list[int]]:
    """A copy's other clauses, by the usual one that they follow."""
    gaps: dict[int, list[int]] = {}
    after = _EDGE
    for entry in match.passages:
        if entry in usual:
            after = entry
        else:
            gaps.setdefault(after, []).append(entry)
    return gaps
