"""Which items a question is about: its conditions, joined by `and`, `or` and `not`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..queries.conditions import CLAUSE, PARTY, PROVISION, REDACTION, Condition, Field, Filter
from ..queries.names import has_empty
from .comparisons import comparisons
from .english import english
from .meanings import provisions
from .reading import Found, Piece, QuestionReading
from .vocabulary import flag

_OF_TEXT = (PROVISION, CLAUSE)


def select(reading: QuestionReading) -> Filter:
    return joined(reading, find_conditions(reading))


def find_conditions(reading: QuestionReading) -> list[Found]:
    """In the question's order, each with the `not` that stands right before it."""
    found = [*provisions(reading), *comparisons(reading), *_values(reading), *_fields_alone(reading)]
    found = [_negated(reading, one) for one in found]
    if any(one.condition.field.source not in ("column", "name") for one in found):
        reading.take("clause")
    found.sort(key=lambda one: reading.pieces.index(one.first))
    for earlier, later in pairwise(found):
        # "an audit clause with 30 days' notice" and "an exclusive licence" are not two conditions each.
        field, lead = later.condition.field, set(later.first.lead) - {"of", "on", "for", "a"}
        is_bare = field in _OF_TEXT and not lead and not later.first.cues
        is_attached = lead <= {"with"} if field.is_numeric else is_bare
        if is_attached and earlier.condition.field in _OF_TEXT and not _joint(reading, earlier, later):
            reading.refuse(later.first, later.last)
    return found


def _values(reading: QuestionReading) -> Iterator[Found]:
    """A value, with its field's name on either side: `grade is not A`, `two year contract`."""
    for piece in reading.left():
        condition = Condition(REDACTION, "present") if "redacted" in piece.cues else piece.condition
        if not condition:
            continue
        if condition.field == CLAUSE and (piece.text[-2:] == "ed" or {"be", "are", "were"} & {*piece.lead}):
            reading.refuse(piece)  # "Which were terminated?" does not ask for a clause.
        first = last = piece
        negation = reading.free(piece, -1, "not")
        equals = reading.free(negation or piece, -1, "is", "must")
        named = reading.free(equals or negation or piece, -1)
        is_asked = condition.field == PARTY and set(piece.lead) & {"to", "in", "of", "for", "on", "under"}
        while named and named.field == condition.field and not is_asked:
            reading.use(first := named, equals, negation)
            named = reading.free(named, -1)
        condition = ~condition if negation in reading.used else condition
        while (after := reading.free(last, 1)) and after.field == condition.field:
            reading.use(last := after)
        reading.use(piece, reading.free(piece, -1, "between") if condition.field == PARTY else None)
        yield Found(condition, first, last)


def _fields_alone(reading: QuestionReading) -> Iterator[Found]:
    """A field that says yes or no, is empty, or is there."""
    for piece in reading.left():
        field, before = piece.field, reading.beside(piece, -1, "clause")
        negation = before and "not" in before.cues and before not in reading.used and "," not in piece.lead
        if not field:
            continue
        if missing := reading.free(piece, -1, "missing") or reading.free(piece, 1, "missing"):
            found = Found(~Condition(field, "present"), *sorted([piece, missing], key=reading.pieces.index))
        elif field.yes:
            found = _flag(reading, piece, flag(field))
        elif negation and field.is_numeric and _means_zero(reading, piece, field):
            found = Found(Condition(field, ">", (0,), ("0",)), piece, piece)
        elif negation or (_is_had if field.source == "key_term" else _is_filled)(reading, piece):
            found = Found(Condition(field, "present"), piece, piece)
        else:
            continue
        reading.use(found.first, *reading.between(found.first, found.last), found.last)
        yield found


def _means_zero(reading: QuestionReading, piece: Piece, field: Field) -> bool:
    """`no claims` is 0 where no cell is empty, and an empty cell where none is 0."""
    if reading.vocabulary.spans.get(field.name, (1,))[0] > 0 or reading.has_word(*english().filled):
        return False
    return not has_empty(reading.store, field.name) or bool(reading.choose(piece, ["empty", "0"]))


def _is_had(reading: QuestionReading, piece: Piece) -> bool:
    """`have a term` and `liability is capped`, but not `what is the term` or `the longest term`."""
    is_asked = reading.opening in ("when", "who") or {"the", "their", "by", "what"} & set(piece.lead)
    is_had = set(piece.lead[-1:]) & set(english().having) or "cap" in piece.text.lower()
    is_measured = reading.free(piece, -1, "highest", "lowest", "average", "median", "sum", "per", "how_long")
    return bool(is_had and not is_asked and not is_measured)


def _is_filled(reading: QuestionReading, piece: Piece) -> bool:
    """`how many have a protime value`, but not `how many have the highest protime value`."""
    after = reading.beside(piece, 1)
    words = reading.question.text[piece.word.start : after.word.start if after else None].lower()
    is_had = set(piece.lead) & {"have", "has", "had", "with"} and "the" not in piece.lead
    is_said = set(re.findall(r"\w+", words)[1:]) & set(english().filled)
    return bool(is_had and is_said and reading.find("count", "share") and not (after and not after.lead))


def _flag(reading: QuestionReading, piece: Piece, yes: Condition) -> Found:
    """`fragile`, `fragile = no`, `fragile No and ...`, but not `fragile, no insurance`."""
    equals = reading.free(piece, 1, "is")
    answer = reading.free(equals or piece, 1, "yes", "not")
    if answer and "yes" in answer.cues:
        return Found(yes, piece, answer)
    following = answer and reading.beside(answer, 1)
    ends = equals or not following or following.lead or following.cues & {"and", "or", "per", "versus"}
    if not (answer and ends and answer.text.lower() == "no"):
        return Found(yes, piece, piece)
    noes = tuple(one for one in yes.field.no if " " not in str(one))
    return Found(replace(yes, values=noes, words=tuple(map(str, noes))), piece, answer)


def _negated(reading: QuestionReading, found: Found) -> Found:
    condition, first, last = found
    if condition.field == PROVISION and reading.take("silent"):
        return Found(~replace(condition, test="present"), first, last)
    reading.use(first := reading.free(first, -1, "must") or first)
    before = reading.beside(first, -1, "clause")
    if before and before.cues & {"not", "missing", "silent"} and before not in reading.used:
        if condition.field in _OF_TEXT and (before.text.lower() == "non" or before.lead[-1:] == ("a",)):
            reading.refuse(before, last)  # "a non-exclusive licence" is not the lack of one.
        reading.use(before)
        return Found(~condition, before, last)
    return Found(condition, first, last)


def are_rivals(one: Condition, other: Condition) -> bool:
    """Whether no item can meet both, leaving aside any negation."""
    if one.field != other.field or one.field.is_plural or one == other:
        return False
    if one.test == other.test in ("is", "contains"):
        return one.values != other.values
    if not one.field.is_ordered or "present" in (one.test, other.test):
        return False
    pairs = ((one, other), (other, one))
    return any(low.test[0] != ">" and high.test[0] != "<" and _ends_before(low, high) for low, high in pairs)


def _ends_before(low: Condition, high: Condition) -> bool:
    is_open = low.test == "<" or high.test == ">"
    return max(low.values) < min(high.values) or (is_open and max(low.values) == min(high.values))


def joined(reading: QuestionReading, founds: Sequence[Found]) -> Filter:
    """`or` binds first, `no A or B` is neither, and `A, B or C` is any of them."""
    if not founds:
        return []
    joints = [None, *(_joint(reading, *pair) for pair in pairwise(founds))]
    reading.use(*joints)
    for place in range(len(founds) - 2, 0, -1):
        if not joints[place] and "," in founds[place].first.lead and _is_bare(founds[place]):
            joints[place] = joints[place + 1]
    groups, negating = [[founds[0].condition]], _negates(founds[0])
    if negating and "both" in founds[0].last.lead and len(founds) == 2 and joints[1]:
        return [[founds[0].condition, ~founds[1].condition]]
    for place, (found, joint) in enumerate(zip(founds, joints, strict=True)):
        condition, last, is_or = found.condition, groups[-1][-1], bool(joint and "or" in joint.cues)
        is_rival = are_rivals(last, condition) and not condition.negated
        could_be_rival = any(getattr(one, "field", None) == last.field for one, _ in found.first.word.senses)
        if is_or and could_be_rival and not found.first.lead and condition.field != last.field:
            reading.refuse(found.first)  # In "from Leeds or York", York is no destination.
        if joint and (negating or (is_rival and last.negated)) and _carries(reading, joint, found, is_rival):
            groups.append([~condition])
            continue
        if is_or or (is_rival and not last.negated):
            is_unclear = last.field != condition.field and _needs_brackets(reading, founds, joints, place)
            if is_unclear or not joint or (not is_or and reading.has_word("both")):
                reading.refuse(joint, reason="It is not clear how the conditions are joined.")
            groups[-1].append(condition)
        elif place:
            groups.append([condition])
        negating = _negates(found)
    return [_merged(list(group)) for group in dict.fromkeys(tuple(dict.fromkeys(one)) for one in groups)]


def _joint(reading: QuestionReading, earlier: Found, found: Found) -> Piece | None:
    between = reading.between(earlier.last, found.first)
    return next((piece for piece in between if piece.cues & {"and", "or"}), None)


def _carries(reading: QuestionReading, joint: Piece, found: Found, is_rival: bool) -> bool:
    """Whether a `not` before the joint holds for this condition too, as in `no A or B`."""
    is_bare, is_or = _is_bare(found), "or" in joint.cues
    is_own = "not" in found.first.cues or {"are", "is", "were", "was", "who", "that"} & set(found.first.lead)
    is_own = is_own or (not is_or and not is_rival and found.condition.field == reading.vocabulary.target)
    if is_own or joint.text.lower() == "but" or not (is_bare or is_or):
        return False
    is_sure = is_bare and (is_rival or (is_or and not found.condition.field.is_ordered))
    return is_sure or bool(reading.choose(joint, ["ends the not", "carries the not on"]))


def _negates(found: Found) -> bool:
    """Whether its `not` could reach the conditions after it."""
    return "not" in found.first.cues and found.first.text.lower() != "non"


def _is_bare(found: Found) -> bool:
    return set(found.first.lead) <= set(english().articles)


def _needs_brackets(reading: QuestionReading, founds: Sequence[Found], joints: list, place: int) -> bool:
    """`A B or C` and `A or B and C` can be bracketed in two ways. `A who have B or C` cannot."""
    is_or = [bool(joint and "or" in joint.cues) for joint in [*joints, None]]
    is_led = place > 1 and not is_or[place - 1] and _is_bare(founds[place - 1])
    earlier = founds[place - 1]
    if is_led and (joints[place - 1] or reading.beside(earlier.first, -1) is founds[place - 2].last):
        return True
    follower = founds[place + 1] if place + 1 < len(founds) and not is_or[place + 1] else None
    return bool(follower and not follower.first.text.endswith("ed") and (place > 1 or _is_bare(follower)))


def _merged(group: list[Condition]) -> list[Condition]:
    are_plain = all(one.test in ("is", "contains") and not one.negated for one in group[1:])
    if not are_plain or not all(are_rivals(group[0], one) for one in group[1:]):
        return group
    values, words = sum((one.values for one in group), ()), sum((one.words for one in group), ())
    return group if group[0].negated else [replace(group[0], values=values, words=words)]
