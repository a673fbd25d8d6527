"""Which items a question is about: its conditions, joined by and, or and not."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...core.phrases import listed
from ...storage.ask.conditions import CLAUSE, NAME, WORDING, Condition, Field, Filter, phrase_pattern
from .comparisons import Found, choose, comparisons
from .english import english
from .free_words import mentions, titles_and_parties
from .language import name_words, phrase_words
from .lexicon import Value
from .pieces import Piece
from .reading import Reading

_NEGATIONS = ("not", "missing")


def select(reading: Reading) -> Filter:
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


def take_subject(reading: Reading) -> Subject | None:
    """The first clause type or key term that is named without a value, or else any words before `clause`."""
    given = {value.field for piece in reading.left() for value in piece.values}
    for piece in reading.left():
        after = reading.beside(piece, 1)
        if given & set(piece.fields) or (after and not after.lead and "item" in after.cues):
            continue
        kinds = piece.values_of(CLAUSE)
        compared = after and (after.amount or after.cues & {"more", "less", "between", "at_least", "at_most"})
        free = after and "clause" in after.cues and not piece.cues
        if kinds or free or (piece.fields and not compared):
            reading.use(piece)
            labels = [kind.label for kind in kinds] or [field.label for field in piece.fields] or [piece.text]
            types = tuple(name for kind in kinds for name in kind.values)
            return Subject(types, phrase_pattern([piece.text, *labels]), labels[0])
    return None


def find_conditions(reading: Reading) -> list[Found]:
    """In the order of the question."""
    readers = (mentions, comparisons, titles_and_parties, _values, _presences)
    found = [condition for reader in readers for condition in reader(reading)]
    for _, pieces in found:
        pieces.sort(key=reading.pieces.index)
    return sorted(found, key=lambda found: reading.pieces.index(found.pieces[0]))


def joined(reading: Reading, found: list[Found]) -> Filter:
    """`or` binds tighter than `and`, and a negation reaches across it: `no audit or insurance clause`."""
    groups: list[list[Condition]] = []
    links = [_link(reading, first, second) for first, second in zip(found, found[1:], strict=False)]
    for index in reversed(range(len(links) - 1)):
        if links[index] == "," and found[index].condition.field == found[index + 1].condition.field:
            links[index] = links[index + 1]
    spreads = False
    for (condition, pieces), link in zip(found, [None, *links], strict=False):
        negation = _negation(reading, pieces)
        reading.use(negation)
        last = groups[-1][-1] if groups else None
        alike = last and (last.field, last.test) == (condition.field, condition.test)
        alternative = link == "or" or (link in ("and", ",") and alike and not condition.field.is_plural)
        if last and alike and alternative and not negation and condition.test in ("is", "contains"):
            values, words = last.values + condition.values, last.words + condition.words
            groups[-1][-1] = replace(last, values=values, words=words)
            continue
        spreads = bool(negation) or (spreads and link == "or")
        condition = _negated(condition) if spreads else condition
        exclusive = alike and condition.test == "between" and not spreads and alternative
        if (link == "or" and (negation or not spreads)) or exclusive:
            groups[-1].append(condition)
        else:
            groups.append([condition])
    if len(groups) > 1 and any(len({condition.field for condition in group}) > 1 for group in groups):
        reading.doubts.append(
            "The question mixes “and” with “or”. Check the brackets in how it was understood."
        )
    return groups


def _link(reading: Reading, first: Found, second: Found) -> str | None:
    """The word that joins two conditions, if nothing else stands between them."""
    start, end = reading.pieces.index(first.pieces[-1]), reading.pieces.index(second.pieces[0])
    between = [piece for piece in reading.pieces[start + 1 : end] if not piece.cues & {"item", *_NEGATIONS}]
    if not between:
        return "," if "," in second.pieces[0].lead else None
    if len(between) == 1 and (link := next(iter(between[0].cues & {"and", "or"}), None)):
        reading.use(*between)
        return link
    return None


def _negation(reading: Reading, pieces: list[Piece]) -> Piece | None:
    """An unused `not` just before the condition or inside it, or a `missing` just after."""
    first, last = reading.pieces.index(pieces[0]), reading.pieces.index(pieces[-1])
    before = reading.beside(pieces[0], -1, ["item", "is"])
    for piece in [before, *reading.pieces[first:last]]:
        if piece and piece not in reading.used and piece.cues & set(_NEGATIONS):
            return piece
    after = reading.unused_beside(pieces[-1], 1, "missing")
    return after if after and not ((beyond := reading.beside(after, 1)) and beyond.fields) else None


def _negated(condition: Condition) -> Condition:
    field = condition.field
    if field.no and condition.values == field.yes:
        return replace(condition, values=field.no, words=tuple(map(str, field.no)))
    return replace(condition, negated=True)


def _values(reading: Reading) -> Iterator[Found]:
    for piece in reading.pieces:
        if piece in reading.used or not piece.values:
            continue
        tag = reading.unused_beside(piece, 1, "clause")
        named, values = _beside_field(reading, piece)
        if not values and piece.fields and not (tag and piece.values_of(CLAUSE)):
            continue
        values = values or _likeliest(reading, piece)
        if not values:
            continue
        field = values[0].field
        pieces = [piece, *[named] * bool(named and named not in reading.used)]
        pieces += [tag] if tag and field in (CLAUSE, WORDING) else []
        pieces += _restating(reading, pieces, field)
        reading.use(*pieces)
        if field == WORDING:
            reading.doubts.append(f"I took “{piece.text}” to mean that a document mentions it.")
        values = [value for value in values if value.label.lower() == piece.text.lower()] or _spelt(
            piece, values
        )
        chosen = tuple(dict.fromkeys(one for value in values for one in value.values))
        words = tuple(value.label for value in values)
        yield Found(Condition(field, "contains" if field == WORDING else "is", chosen, words), pieces)


def _spelt(piece: Piece, values: list[Value]) -> list[Value]:
    """Of the values that share a stem, those that have the very words asked for."""
    asked = set(phrase_words(piece.text))
    return [value for value in values if asked <= set(phrase_words(value.label))] or values


def _beside_field(reading: Reading, piece: Piece) -> tuple[Piece | None, list[Value]]:
    """The piece's values of a field that is named next to it, or next to the list that it is part of."""
    for step in (1, -1) if (after := reading.beside(piece, 1)) and not after.lead else (-1, 1):
        other = piece
        while other := reading.beside(other, step, ["is", "not", "and", "or", "item"]):
            if values := [value for value in piece.values if value.field in other.fields]:
                taken = other in reading.used and step == 1 and reading.beside(piece, 1) is other
                if not taken and not (step == 1 and _has_own_value(reading, other)):
                    return other, piece.values_of(values[0].field)
            if other.fields or not {value.field for value in other.values} & {v.field for v in piece.values}:
                break
    return None, []


def _has_own_value(reading: Reading, named: Piece) -> bool:
    after = reading.beside(named, 1, ["is"])
    return bool(after and any(value.field in named.fields for value in after.values))


def _likeliest(reading: Reading, piece: Piece) -> list[Value]:
    """The piece's values of one field, when no field is named beside it."""
    fields = list(dict.fromkeys(value.field for value in piece.values))
    pointed = english().prepositions.get(piece.lead[-1] if piece.lead else "", ())
    for likelier in (
        [field for field in fields if set(name_words(field.name)) & set(pointed)],
        [field for field in fields if any(field in other.fields for other in reading.left())],
        [field for field in fields if field == reading.vocabulary.target],
        [field for field in fields if field != WORDING],
    ):
        fields = likelier or fields
    if len(fields) > 1:
        labels = listed([field.label for field in fields])
        reading.doubts.append(f"“{piece.text}” is a value of {labels}. I took {fields[0].label}.")
    return piece.values_of(fields[0])


def _restating(reading: Reading, pieces: list[Piece], field: Field) -> list[Piece]:
    """The pieces around a condition that only name its field again: `governed by` New York `law`."""
    ordered, more = sorted(pieces, key=reading.pieces.index), []
    for step, edge in ((-1, ordered[0]), (1, ordered[-1])):
        while (edge := reading.beside(edge, step)) and edge not in reading.used:
            if field not in edge.fields and not (step < 0 and edge.text.lower() in ("under", "state")):
                break
            more.append(edge)
    return more


def _presences(reading: Reading) -> Iterator[Found]:
    """Fields that stand for a condition by themselves: `have dependents`, `no liability cap`."""
    for piece in reading.pieces:
        if piece in reading.used or not piece.fields:
            continue
        negation = _negation(reading, [piece])
        missing = negation and "missing" in negation.cues
        if not negation and not _is_had(reading, piece):
            continue
        field = choose(reading, piece, [field for field in piece.fields if field.yes] or piece.fields)
        pieces = [piece, *filter(None, [reading.unused_beside(piece, 1, "clause")])]
        reading.use(*pieces)
        if field.yes and not missing:
            yield Found(Condition(field, "is", field.yes, tuple(map(str, field.yes))), pieces)
        elif field.type == "number" and field.source == "column" and not missing:
            reading.doubts.append(f"I took having {field.label} to mean a value above 0.")
            yield Found(Condition(field, ">", (0,), ("0",)), pieces)
        else:
            yield Found(Condition(field, "present"), pieces)


def _is_had(reading: Reading, piece: Piece) -> bool:
    """Whether a field is said to be there, and is not what the question asks for."""
    before = reading.beside(piece, -1)
    if piece.lead[-1:] == ("by",) or (before and before.cues & {"per", "distinct", "sorted"}):
        return False
    if before and before.cues & {
        "commonest",
        "rarest",
        "highest",
        "lowest",
        "average",
        "median",
        "sum",
        "range",
    }:
        return False
    if any(len(field.yes) == 1 for field in piece.fields):
        return True
    if not before or reading.find("when"):
        return False
    if any(field.yes for field in piece.fields) or set(piece.lead) & set(english().having):
        return True
    verb_like = all(field.source == "key_term" and field.type != "list" for field in piece.fields)
    return verb_like and bool(before.cues & {"item", "count"}) and not reading.has_word("what", "who")
