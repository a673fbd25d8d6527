"""Which items a question is about: its conditions, joined by and, or and not."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ...core.phrases import listed
from ...storage.ask import records
from ...storage.ask.conditions import (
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
from .lexicon import Value
from .pieces import Piece
from .reading import Reading

_NEGATIONS = ("not", "missing")
_MEASURING = {"commonest", "rarest", "highest", "lowest", "average", "median", "sum", "range"}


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
        compared = after and (after.amount or after.cues & set(COMPARING))
        free = after and "clause" in after.cues and not piece.cues
        if kinds or free or (piece.fields and not compared):
            reading.use(piece)
            labels = [kind.label for kind in kinds] or [field.label for field in piece.fields] or [piece.text]
            types = tuple(name for kind in kinds for name in kind.values)
            return Subject(types, phrase_pattern([piece.text, *labels]), labels[0])
    return None


def find_conditions(reading: Reading) -> list[Found]:
    """In the order of the question."""
    readers = (facts, mentions, against_averages, comparisons, titles_and_parties, _values, _presences)
    found = [condition for reader in readers for condition in reader(reading)]
    for _, pieces in found:
        pieces.sort(key=reading.pieces.index)
    return sorted(found, key=lambda found: reading.pieces.index(found.pieces[0]))


def joined(reading: Reading, found: list[Found]) -> Filter:
    """`or` binds tighter than `and`, and a negation reaches across it: `no audit or insurance clause`."""
    groups: list[list[Condition]] = []
    links, spreads = _links(reading, found), False
    for (condition, pieces), link in zip(found, [None, *links], strict=False):
        reading.use(negation := _negation(reading, pieces))
        if spreads and link == "and" and not negation:
            link = _after_negation(reading, pieces[0])
        if link == "not both":
            groups[-1].append(_negated(condition))
            continue
        last = groups[-1][-1] if groups else None
        if last and link is None and not negation:
            _doubt_detail(reading, last, condition, pieces[0])
        # A verb of its own ends the reach of a negation: "have no audit clause or are under Texas law".
        afresh = negation or (spreads and set(pieces[0].lead) & set(english().verbs))
        if afresh and not negation and link == "or" and "have" in pieces[0].lead and reading.has_word("do"):
            reading.doubts.append(f"I took “not” not to apply to “{pieces[0].text}”.")
        alike = last and (last.field, last.test) == (condition.field, condition.test)
        alternative = link == "or" or (link in ("and", ",") and alike and not condition.field.is_plural)
        if last and alike and alternative and not afresh and condition.test in ("is", "contains"):
            if link == "and" and not spreads and _asks_of_wholes(reading):
                reading.doubts.append("I took “and” to mean either of them, and not both.")
            values, words = last.values + condition.values, last.words + condition.words
            groups[-1][-1] = replace(last, values=values, words=words)
            continue
        spreads = bool(negation) or (spreads and link == "or" and not afresh)
        condition = _negated(condition) if spreads else condition
        exclusive = alike and condition.test == "between" and not spreads and alternative
        if (link == "or" and (negation or not spreads)) or exclusive:
            groups[-1].append(condition)
        else:
            groups.append([condition])
    _doubt_logic(reading, groups, links)
    return groups


def _doubt_detail(reading: Reading, last: Condition, condition: Condition, opening: Piece) -> None:
    """`an audit clause with 30 days notice` is about that clause, and the notice period is the document's."""
    is_attached = opening.lead in (("with",), ("of",)) and condition.field.is_numeric
    if last.field == CLAUSE and (is_attached or not opening.lead):
        reading.doubts.append(f"I took “{last.words[0]}” and “{opening.text}” as separate conditions.")


def _asks_of_wholes(reading: Reading) -> bool:
    """Unlike an order, a carrier or a load can go to both York and Hull."""
    first = next(piece for piece in reading.pieces if "count" not in piece.cues)
    is_whole = "load" in first.cues or any(field.type == "category" for field in first.fields)
    return is_whole and not first.values and reading.has_word("which", "what", "many")


def _after_negation(reading: Reading, piece: Piece) -> str:
    """What the `and` of `not A and B` means. It ends the negation, unless `both` came after the `not`.

    To lack both is to have neither, which is how `or` is read.
    """
    earlier = reading.pieces[: reading.pieces.index(piece)]
    last = max(index for index, other in enumerate(earlier) if other.cues & set(_NEGATIONS))
    if any("both" in other.lead for other in earlier[last + 1 :]):
        return "not both" if earlier[last].text.lower() in ("not", "n't", "n’t", "never") else "or"
    bare = not piece.lead and earlier[-1].text.lower() == "and"
    if bare and earlier[last].text.lower() != "non" and not (piece.amount or _is_stated(reading, piece)):
        reading.doubts.append(f"I took “{earlier[last].text}” not to apply to “{piece.text}”.")
    return "and"


def _is_stated(reading: Reading, piece: Piece) -> bool:
    """Whether a field is followed by its own value or comparison."""
    after = reading.beside(piece, 1)
    compared = after and after.cues & {"is", *COMPARING}
    return bool(piece.fields and (compared or (after and after.amount) or _has_own_value(reading, piece)))


def _doubt_logic(reading: Reading, where: Filter, links: list[str | None]) -> None:
    alone = (group[0] for group in where if len(group) == 1)
    equal = Counter(
        one.field for one in alone if one.test == "is" and not (one.negated or one.field.is_plural)
    )
    for field in (field for field, times in equal.items() if times > 1):
        reading.doubts.append(f"I took the question to ask for two values of {field.label} at once.")
    is_mixed = any(len({condition.field for condition in group}) > 1 for group in where)
    if is_mixed and len(where) > 1 and {"and", ","} & set(links):
        reading.doubts.append(
            "The “or” can be read in two ways. Check the brackets in how it was understood."
        )


def _links(reading: Reading, found: list[Found]) -> list[str | None]:
    """In a list of one field's values, a comma means what the next link does."""
    links = [_link(reading, first, second) for first, second in pairwise(found)]
    for index in reversed(range(len(links) - 1)):
        if links[index] == "," and found[index].condition.field == found[index + 1].condition.field:
            links[index] = links[index + 1]
    return links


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
    # "Are none of the seniors female?" is not about those who are no seniors.
    if before is reading.pieces[0] and reading.question.tokens[0].word in ("is", "are", "do", "does", "did"):
        before = None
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


def _spelt(piece: Piece, values: list[Value]) -> list[Value]:
    """Of the values that share a stem, those that are spelt most like what was asked for."""
    asked = set(phrase_words(piece.text))
    same = [value for value in values if value.label.lower() == piece.text.lower()]
    return same or [value for value in values if asked <= set(phrase_words(value.label))] or values


def _beside_field(reading: Reading, piece: Piece) -> tuple[Piece | None, list[Value]]:
    """The piece's values of a field that is named next to it, or next to the list that it is part of.

    The naming piece comes back too, if it is unused and the piece is the nearest of the list to it.
    """
    after = reading.beside(piece, 1)
    own = {value.field for value in piece.values}
    for step in (1, -1) if after and not after.lead else (-1, 1):
        other, nearest = piece, True
        while other := reading.beside(other, step, ["is", "not", "and", "or", "item", "type"]):
            field = next((field for field in other.fields if field in own), None)
            if field and not (step == 1 and _has_own_value(reading, other)):
                return other if nearest and other not in reading.used else None, piece.values_of(field)
            if other.fields or own.isdisjoint(value.field for value in other.values):
                break
            nearest = False
    return None, []


def _has_own_value(reading: Reading, named: Piece) -> bool:
    after = reading.beside(named, 1, ["is"])
    return bool(after and any(value.field in named.fields for value in after.values))


def _likeliest(reading: Reading, piece: Piece) -> list[Value]:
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


def _preposition(reading: Reading, piece: Piece) -> str:
    """The word before a value, or before the list that it is part of: `from Leeds, York or Hull`."""
    while (
        set(piece.lead) <= {","} and (earlier := reading.beside(piece, -1, ["and", "or"])) and earlier.values
    ):
        if not piece.lead and earlier is reading.beside(piece, -1):
            break
        piece = earlier
    return piece.lead[-1] if piece.lead else ""


def _pointed_at(reading: Reading, preposition: str) -> list[Field]:
    words = set(english().prepositions.get(preposition, ()))
    fields = reading.vocabulary.fields if words else ()
    return [field for field in fields if field.type == "category" and words & set(name_words(field.name))]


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
        if piece in reading.used:
            continue
        negation = _negation(reading, [piece])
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


def _has_value(reading: Reading, named: Piece) -> bool:
    return any(
        value.field in named.fields for piece in reading.used if not piece.fields for value in piece.values
    )


def _having(reading: Reading, field: Field) -> Condition:
    if field.yes:
        return Condition(field, "is", field.yes, tuple(map(str, field.yes)))
    is_count = field.type == "number" and field.source == "column"
    if is_count and records.count(reading.query, [[Condition(field, "is", (0,))]]):
        reading.doubts.append(f"I took having {field.label} to mean a value above 0.")
        return Condition(field, ">", (0,), ("0",))
    return Condition(field, "present")


def _is_had(reading: Reading, piece: Piece) -> bool:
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
