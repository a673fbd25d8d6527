"""The copy whose order a template follows. Clauses taken by majority alone may be out of order."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .matching import Match

_EDGE = -1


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
