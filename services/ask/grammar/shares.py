"""Of what a share is taken: the smokers of `what share of smokers died?`"""

from itertools import pairwise

from .comparisons import Found
from .english import english
from .pieces import Piece
from .reading import QuestionReading


def take_base(reading: QuestionReading, found: list[Found]) -> list[Found]:
    """The conditions that say of what the share is taken."""
    share = reading.find("share")
    base = _base_of_share(reading, share, found) if share else _all_but_last(reading, found)
    reading.take("share", "among")
    return base


def asks_of_all(reading: QuestionReading) -> bool:
    """`Do all smokers have anaemia?`"""
    words, lists = [token.word for token in reading.question.tokens[:2]], english()
    return words[0] in lists.verbs and words[-1] in lists.universals


def _base_of_share(reading: QuestionReading, share: Piece, found: list[Found]) -> list[Found]:
    if among := reading.find("among"):
        later = [one for one in found if one.pieces[0].start > among.start]
        later = [one for one in later if among.start > share.start or one.pieces[0].start < share.start]
        if len(later) < len(found):
            return later
    if (
        not share.lead
        and (before := reading.beside(share, -1))
        and any(before in one.pieces for one in found)
    ):
        return [one for one in found if before not in one.pieces]
    tokens, lists = reading.question.tokens, english()
    start = share.end + share.text.lower().startswith("how")  # The "do" of "how often do" parts nothing.
    for previous, token in pairwise(tokens):
        is_verb = token.start > start and token.word in lists.verbs and previous.word not in lists.relatives
        if is_verb and len(base := [one for one in found if one.pieces[0].start < token.start]) < len(found):
            return base
    return _all_but_last(reading, found)


def _all_but_last(reading: QuestionReading, found: list[Found]) -> list[Found]:
    """Without a verb to part them, the share is of the last condition, with any that are joined to it."""
    start = len(found) - 1
    while start and reading.unused_beside(_opening(reading, found[start]), -1, "and", "or"):
        start -= 1
    if start and "with" in found[start].pieces[0].lead:
        reading.doubts.append("The share can be read in two ways. Check how it was understood.")
    return found[:start]


def _opening(reading: QuestionReading, found: Found) -> Piece:
    return reading.unused_beside(found.pieces[0], -1, "not") or found.pieces[0]
