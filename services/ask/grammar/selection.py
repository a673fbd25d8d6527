"""Which items a question is about: the conditions that it states."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.phrases import listed
from ..queries import records
from ..queries.conditions import (
    CLAUSE,
    FORM,
    NAME,
    REDACTION,
    WORDING,
    Condition,
    Field,
    Filter,
    phrase_pattern,
)
from .comparisons import COMPARING, Found, against_averages, choose, comparisons
from .english import english
from .facts import facts
from .free_words import mentions, titles_and_parties
from .language import name_words, phrase_words
from .lexicon import FieldValue
from .logic import has_own_value, joined, negation_of
from .pieces import Piece
from .reading import QuestionReading

_MEASURING = {"commonest", "rarest", "highest", "lowest", "average", "median", "sum", "range"}


def select(reading: QuestionReading) -> Filter:
    """Uses every piece that states a condition, and leaves the fields that are only named."""
    return joined(reading, find_conditions(reading))


def named_items(where: Filter) -> list[str]:
    """The items that are asked about by name."""
    conditions = (condition for group in where for condition in group)
    return [name for one in conditions if one.field == NAME and not one.negated for name in one.values]


class Subject(NamedTuple):
    """The clauses that a question is about: their types, a pattern for their headings, and their name."""

    types: tuple[str, ...]
    pattern: str
    label: str


def take_subject(reading: QuestionReading) -> Subject | None:
    """The first clause type or key term that is named without a value, or else any words before `clause`."""
    given = {value.field for piece in reading.left() for value in piece.values}
    for piece in reading.left():
        after = reading.beside(piece, 1)
        if given & set(piece.fields) or (after and not after.lead and "item" in after.cues):
            continue
        kinds = piece.values_of(CLAUSE)
        compared = after and (after.amount or after.cues & set(COMPARING))
        free = after and "clause" in after.cues and not piece.cues
        if kinds or free or (piece.fields and not compared):
            reading.use(piece)
            labels = [kind.label for kind in kinds] or [field.label for field in piece.fields] or [piece.text]
            types = tuple(name for kind in kinds for name in kind.values)
            return Subject(types, phrase_pattern([piece.text, *labels]), labels[0])
    return None


def find_conditions(reading: QuestionReading) -> list[Found]:
    """In the order of the question."""
    readers = (facts, mentions, against_averages, comparisons, titles_and_parties, _values, _presences)
    found = [condition for reader in readers for condition in reader(reading)]
    for _, pieces in found:
        pieces.sort(key=reading.pieces.index)
    return sorted(found, key=lambda found: reading.pieces.index(found.pieces[0]))


def _values(reading: QuestionReading) -> Iterator[Found]:
    for piece in reading.pieces:
        if piece in reading.used or not piece.values:
            continue
        tag = reading.unused_beside(piece, 1, "clause")
        named, values = _beside_field(reading, piece)
        if not values and piece.fields and not (tag and piece.values_of(CLAUSE)):
            continue
        values = _spelt(piece, values or _likeliest(reading, piece))
        field, chosen = values[0].field, tuple(dict.fromkeys(one for value in values for one in value.values))
        # A concept is not found by its stem alone: "profitable" is no profit.
        if field == WORDING and not re.fullmatch(phrase_pattern(chosen), re.sub("ies$", "y", piece.text)):
            continue
        reading.doubts += [value.doubt for value in values if value.doubt and not (tag and field == CLAUSE)]
        if field.source == "key_term" and piece.lead[-1:] == ("in",) and not reading.beside(piece, 1):
            reading.doubts += [f"I took “in {piece.text}” to be about the {field.label}."] * (not named)
        pieces = [piece, *filter(None, [named, tag if field in (CLAUSE, WORDING) else None])]
        pieces += _restating(reading, pieces, field)
        reading.use(*pieces)
        words = tuple(value.label for value in values)
        yield Found(Condition(field, "contains" if field == WORDING else "is", chosen, words), pieces)


def _spelt(piece: Piece, values: list[FieldValue]) -> list[FieldValue]:
    """Of the values that share a stem, those that are spelt most like what was asked for."""
    asked = set(phrase_words(piece.text))
    same = [value for value in values if value.label.lower() == piece.text.lower()]
    return same or [value for value in values if asked <= set(phrase_words(value.label))] or values


def _beside_field(reading: QuestionReading, piece: Piece) -> tuple[Piece | None, list[FieldValue]]:
    """The piece's values of a field that is named next to it, or next to the list that it is part of.

    The naming piece comes back too, if it is unused and the piece is the nearest of the list to it.
    """
    after = reading.beside(piece, 1)
    own = {value.field for value in piece.values}
    for step in (1, -1) if after and not after.lead else (-1, 1):
        other, nearest = piece, True
        while other := reading.beside(other, step, ["is", "not", "and", "or", "item", "type"]):
            field = next((field for field in other.fields if field in own), None)
            if field and not (step == 1 and has_own_value(reading, other)):
                return other if nearest and other not in reading.used else None, piece.values_of(field)
            if other.fields or own.isdisjoint(value.field for value in other.values):
                break
            nearest = False
    return None, []


def _likeliest(reading: QuestionReading, piece: Piece) -> list[FieldValue]:
    """The piece's values of one field, when no field is named beside it."""
    fields = list(dict.fromkeys(value.field for value in piece.values))
    pointed = _pointed_at(reading, _preposition(reading, piece))
    either_end = {field for word in english().prepositions for field in _pointed_at(reading, word)}
    # "To Leeds" is not "from Leeds", even if nothing goes there.
    if pointed and not set(pointed) & set(fields) and set(fields) <= either_end:
        return [value._replace(field=pointed[0]) for value in piece.values_of(fields[0])]
    for likelier in (
        pointed,
        {field for other in reading.left() for field in other.fields},
        {reading.vocabulary.target},
        set(fields) - {WORDING},
    ):
        fields = [field for field in fields if field in likelier] or fields
    if len(fields) > 1:
        labels = listed([field.label for field in fields])
        reading.doubts.append(f"“{piece.text}” is a value of {labels}. I took {fields[0].label}.")
    return piece.values_of(fields[0])


def _preposition(reading: QuestionReading, piece: Piece) -> str:
    """The word before a value, or before the list that it is part of: `from Leeds, York or Hull`."""
    while (
        set(piece.lead) <= {","} and (earlier := reading.beside(piece, -1, ["and", "or"])) and earlier.values
    ):
        if not piece.lead and earlier is reading.beside(piece, -1):
            break
        piece = earlier
    return piece.lead[-1] if piece.lead else ""


def _pointed_at(reading: QuestionReading, preposition: str) -> list[Field]:
    words = set(english().prepositions.get(preposition, ()))
    fields = reading.vocabulary.fields if words else ()
    return [field for field in fields if field.type == "category" and words & set(name_words(field.name))]


def _restating(reading: QuestionReading, pieces: list[Piece], field: Field) -> list[Piece]:
    """The pieces around a condition that only name its field again: `governed by` New York `law`."""
    ordered, more = sorted(pieces, key=reading.pieces.index), []
    for step, edge in ((-1, ordered[0]), (1, ordered[-1])):
        while (edge := reading.beside(edge, step)) and edge not in reading.used:
            if field not in edge.fields and not (step < 0 and edge.text.lower() in ("under", "state")):
                break
            more.append(edge)
    return more


def _presences(reading: QuestionReading) -> Iterator[Found]:
    """Fields that stand for a condition by themselves: `have dependents`, `no liability cap`."""
    for piece in reading.pieces:
        if piece in reading.used:
            continue
        negation = negation_of(reading, [piece])
        if reading.vocabulary.kind == "documents" and (
            "redacted" in piece.cues or ("form" in piece.cues and negation)
        ):
            reading.use(piece)
            yield Found(Condition(FORM if "form" in piece.cues else REDACTION, "present"), [piece])
        elif piece.fields and (negation or (_is_had(reading, piece) and not _has_value(reading, piece))):
            field = choose(reading, piece, [field for field in piece.fields if field.yes] or piece.fields)
            pieces = [piece, *filter(None, [reading.unused_beside(piece, 1, "clause")])]
            reading.use(*pieces)
            for other in (value.field for value in piece.values if value.field.source == "column"):
                reading.doubts.append(
                    f"I took “{piece.text}” as the column. It is also a value of {other.label}."
                )
            if negation and negation.text.lower() == "never" and field.source == "key_term":
                reading.doubts.append(f"I took “never” to mean that no {field.label} was found.")
            emptiness = negation and "missing" in negation.cues and field.source == "column"
            yield Found(Condition(field, "present") if emptiness else _having(reading, field), pieces)


def _has_value(reading: QuestionReading, named: Piece) -> bool:
    return any(
        value.field in named.fields for piece in reading.used if not piece.fields for value in piece.values
    )


def _having(reading: QuestionReading, field: Field) -> Condition:
    if field.yes:
        return Condition(field, "is", field.yes, tuple(map(str, field.yes)))
    is_count = field.type == "number" and field.source == "column"
    if is_count and records.count(reading.query, [[Condition(field, "is", (0,))]]):
        reading.doubts.append(f"I took having {field.label} to mean a value above 0.")
        return Condition(field, ">", (0,), ("0",))
    return Condition(field, "present")


def _is_had(reading: QuestionReading, piece: Piece) -> bool:
    """Whether a field is said to be there, and is not what the question asks for."""
    before = reading.beside(piece, -1)
    if reading.unused_beside(piece, 1, "share") and any(field.yes for field in piece.fields):
        return True
    if piece.lead[-1:] == ("by",) or (before and before.cues & {"per", "distinct", "sorted"}):
        return False
    if before and before.cues & _MEASURING:
        return before.text.lower() in ("most", "fewest") and any(field.yes for field in piece.fields)
    if any(len(field.yes) == 1 for field in piece.fields):
        return True
    if not before or reading.find("when") or reading.unused_beside(piece, 1, "highest", "lowest"):
        return False
    if any(field.yes for field in piece.fields) or set(piece.lead) & set(english().having):
        return True
    verb_like = all(field.source == "key_term" and field.type != "list" for field in piece.fields)
    return verb_like and bool(before.cues & {"item", "count"}) and not reading.has_word("what", "who")
