"""The groups that a question is about: `by carrier`, `per month`, `which carriers have over 50 orders`."""

from dataclasses import replace

from ....core.phrases import figure
from ..queries.conditions import CLUSTER, Condition, Field
from ..queries.records import Statistic
from .comparisons import COMPARING, Found, choose, extent
from .english import english
from .pieces import Piece
from .reading import QuestionReading

COUNT = Field("number", "number")
"""Stands for the size of a group."""

_GRAINS = ("day", "week", "month", "quarter", "year")
_BEFORE_SUBJECT = {"count", "distinct", "highest", "lowest", "polite"}
_OF_GROUPS: tuple[Statistic, ...] = ("average", "median", "sum")


def take_groups(reading: QuestionReading) -> list[Field]:
    return [*_with_and_without(reading), *_after_per(reading)]


def subject_of(reading: QuestionReading) -> Piece | None:
    """The column whose values are asked for, where the question opens with one: `which carriers`."""
    first = next((one for one in reading.pieces if not (one.cues & _BEFORE_SUBJECT or one.amount)), None)
    if first is None or first in reading.used or "item" in first.cues:
        return None
    if any(value.field.source in ("column", "key_term", "name") for value in first.values):
        return None
    after = reading.beside(first, 1, ["is", "not"])
    has_value = after and any(value.field in first.fields for value in after.values)
    return first if not has_value and any(map(_sorts_items, first.fields)) else None


def take_size_test(reading: QuestionReading) -> Condition | None:
    """The `more than 50 orders` that a group must have."""
    for piece in reading.left():
        if not piece.amount or piece.amount.whole is None or not reading.unused_beside(piece, -1, *COMPARING):
            continue
        test, amounts, pieces = extent(reading, piece, piece.amount)
        counted = reading.beside(pieces[-1], 1)
        if counted and "item" in counted.cues and not counted.lead:
            reading.use(*pieces)
            sizes = [amount.number or 0 for amount in amounts]
            return Condition(COUNT, test, tuple(sizes), tuple(map(figure, sizes)))
    return None


def take_figure_test(reading: QuestionReading, found: list[Found]) -> tuple[Statistic, Found] | None:
    """The `average weight above 100` that a group must have."""
    for one in found:
        cue = reading.unused_beside(one.pieces[0], -1, *_OF_GROUPS)
        if cue and one.condition.field.type == "number" and one.condition.test != "present":
            reading.use(cue)
            return next(name for name in _OF_GROUPS if name in cue.cues), one
    return None


def is_denied_of(reading: QuestionReading, subject: Piece) -> bool:
    """`Which carriers take no chemicals?` is about whole groups, and `have orders not from York` is not."""
    after = reading.beside(subject, 1)
    return bool(after and "not" in after.cues)


def dates_in_question(reading: QuestionReading) -> list[Field]:
    for piece in reading.left():
        if dates := [field for field in piece.fields if field.type == "date"]:
            reading.use(piece)
            return dates
    default = reading.vocabulary.key_term(english().default_date)
    return [default] if default else [field for field in reading.vocabulary.fields if field.type == "date"]


def _sorts_items(field: Field) -> bool:
    return field.type in ("category", "list") and len(field.yes) != 1


def _with_and_without(reading: QuestionReading) -> list[Field]:
    """`with and without diabetes` asks for both sides."""
    for piece in reading.left():
        negation = reading.unused_beside(piece, -1, "not")
        joining = negation and reading.unused_beside(negation, -1, "and", "or")
        if joining and joining.lead[-1:] in (("with",), ("do",)):
            if flags := [field for field in piece.fields if field.yes and field.source == "column"]:
                reading.use(piece, negation, joining)
                return [choose(reading, piece, flags)]
            reading.doubts.append(f"I answered only for those without “{piece.text}”.")
    return []


def _after_per(reading: QuestionReading) -> list[Field]:
    """The fields after `by`, `per` or `each`. After `top 5`, a number after `by` is an order and no group."""
    groups: list[Field] = []
    ranking, last = reading.find("highest", "lowest", "sorted"), None
    for piece in reading.left():
        per, joining = reading.unused_beside(piece, -1, "per"), reading.unused_beside(piece, -1, "and")
        follows = joining and last and reading.beside(joining, -1) is last
        after = reading.beside(piece, 1, ["is"])
        if not (per or follows or {"by", "each", "across"} & set(piece.lead)) or piece in reading.used:
            continue
        if after and (after.cues & {"more", "less"} or any(v.field in piece.fields for v in after.values)):
            continue
        fields, word = piece.fields or [CLUSTER] * ("cluster" in piece.cues), piece.text.lower()
        if not fields and (grain := word.removesuffix("s")) in _GRAINS:
            fields = [replace(field, grain=grain) for field in dates_in_question(reading)]
        elif fields and ranking and not per and fields[0].is_ordered:
            continue
        if per and not fields and "item" in piece.cues and reading.find("average"):
            reading.use(per)
        if per and per.text.lower() == "per" and fields and fields[0].is_ordered and fields[0].is_numeric:
            reading.doubts.append(f"I grouped by {fields[0].label}, and did not divide by it.")
        if fields:
            groups.append(choose(reading, piece, fields))
            reading.use(last := piece, per)
    return groups
