"""What looking for a subject gives, and the comparisons that all kinds of anchor share."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from ....core.hashing import content_id

Status = Literal["applied", "doubtful", "lapsed"]


class SubjectMatch(NamedTuple):
    """`id` is that of the subject or, in doubt, of the likeliest candidate. A load's is a list."""

    status: Status
    id: Any = None
    reason: str | None = None


def found(id_: int) -> SubjectMatch:
    return SubjectMatch("applied", int(id_))


def doubtful(id_: int, reason: str) -> SubjectMatch:
    return SubjectMatch("doubtful", int(id_), reason)


def lapsed(reason: str) -> SubjectMatch:
    return SubjectMatch("lapsed", None, reason)


def word_marks(text: str) -> set[int]:
    """Short hashes of a text's words: enough to know it again, and not to read it."""
    return {content_id(word) >> 41 for word in set(re.findall(r"\w+", text.casefold()))}


def share_within(marks: Collection[int], others: set[int]) -> float:
    return len(others.intersection(marks)) / len(marks) if marks else 1.0


def present_names(header: Sequence[str], present: Sequence[str]) -> dict[str, str]:
    """What the columns of an earlier header are called now. A renamed one is known by its place."""
    names = {name: name for name in header if name in present}
    gone, new = ([name for name in own if name not in names] for own in (header, present))
    if len(gone) == len(new):
        return names | dict(zip(gone, new, strict=True))
    return names | {old: now for old, now in zip(header, present, strict=False) if old in gone and now in new}
