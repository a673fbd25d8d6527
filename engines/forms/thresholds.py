"""Jaccard thresholds that tell documents of one form from those that only share boilerplate."""

from collections.abc import Iterable

NEAR_COPY = 0.7
"""Two documents that overlap this much are always of one form."""
LEAST_OVERLAP = 0.22
"""Below this, nothing is."""
HALF_SHARED = 1 / 3
"""The overlap of two documents that have half of their wording in common."""
COMPETITOR_SHARE = 0.75
"""A third group competes for a link when it overlaps at least this share as much."""

_LEAST_CLOSE = 0.3
_SURE = 0.6
_SHARE_OF_COHESION = 0.75
_ESTABLISHED = 6
_STEP = 0.04


def is_close(overlap: float, cohesions: Iterable[float]) -> bool:
    """Whether two groups overlap about as much as the members of the looser one do among themselves."""
    return overlap >= max(_LEAST_CLOSE, min(_SURE, _SHARE_OF_COHESION * min(cohesions, default=1.0)))


def is_revision(overlap: float, size: int, competitors: Iterable[float]) -> bool:
    """Whether a group of `size` different documents is a revision of another that it is not close to.

    The more documents follow a wording, the more it is a form in its own right. And what it shares about
    equally with several unrelated groups (its overlaps with those are `competitors`) is boilerplate.
    """
    if size >= _ESTABLISHED or overlap < LEAST_OVERLAP + _STEP * (size - 1):
        return False
    return sum(competitor >= COMPETITOR_SHARE * overlap for competitor in competitors) < 2
