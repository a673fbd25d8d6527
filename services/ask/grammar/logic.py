"""Joining a question's conditions by its and, or and not."""

from dataclasses import replace
from itertools import combinations, pairwise

from ..queries.conditions import CLAUSE, Condition, Filter
from .comparisons import COMPARING, Found
from .english import english
from .pieces import Piece
from .reading import QuestionReading

_NEGATIONS = ("not", "missing")


def joined(reading: QuestionReading, found: list[Found]) -> Filter:
    """`or` binds tighter than `and`, and a negation reaches across it: `no audit or insurance clause`."""
    groups: list[list[Condition]] = []
    links, spreads = _links(reading, found), False
    for (condition, pieces), link in zip(found, [None, *links], strict=False):
        reading.use(negation := negation_of(reading, pieces))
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


def _doubt_detail(reading: QuestionReading, last: Condition, condition: Condition, opening: Piece) -> None:
    """`an audit clause with 30 days notice` is about that clause, and the notice period is the document's."""
    is_attached = opening.lead in (("with",), ("of",)) and condition.field.is_numeric
    if last.field == CLAUSE and (is_attached or not opening.lead):
        reading.doubts.append(f"I took “{last.words[0]}” and “{opening.text}” as separate conditions.")


def _asks_of_wholes(reading: QuestionReading) -> bool:
    """Unlike an order, a carrier or a load can go to both York and Hull."""
    first = next(piece for piece in reading.pieces if "count" not in piece.cues)
    is_whole = "load" in first.cues or any(field.type == "category" for field in first.fields)
    return is_whole and not first.values and reading.has_word("which", "what", "many")


def _after_negation(reading: QuestionReading, piece: Piece) -> str:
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


def _is_stated(reading: QuestionReading, piece: Piece) -> bool:
    """Whether a field is followed by its own value or comparison."""
    after = reading.beside(piece, 1)
    compared = after and after.cues & {"is", *COMPARING}
    return bool(piece.fields and (compared or (after and after.amount) or has_own_value(reading, piece)))


def _doubt_logic(reading: QuestionReading, where: Filter, links: list[str | None]) -> None:
    alone = [group[0] for group in where if len(group) == 1 and not group[0].negated]
    for first, second in combinations(alone, 2):
        if first.field == second.field and _exclude_each_other(first, second):
            reading.doubts.append(
                f"I took the question to ask for two values of {first.field.label} at once."
            )
    is_mixed = any(len({condition.field for condition in group}) > 1 for group in where)
    if is_mixed and len(where) > 1 and {"and", ","} & set(links):
        reading.doubts.append(
            "The “or” can be read in two ways. Check the brackets in how it was understood."
        )


def _exclude_each_other(first: Condition, second: Condition) -> bool:
    if first.field.is_plural or {first.test, second.test} & {"present", "contains"}:
        return False
    if first.test == second.test == "is":
        return True
    floors = [min(one.values) for one in (first, second) if one.test not in ("<", "<=")]
    ceilings = [max(one.values) for one in (first, second) if one.test not in (">", ">=")]
    return bool(floors and ceilings) and max(floors) > min(ceilings)


def _links(reading: QuestionReading, found: list[Found]) -> list[str | None]:
    """In a list of one field's values, a comma means what the next link does."""
    links = [_link(reading, first, second) for first, second in pairwise(found)]
    for index in reversed(range(len(links) - 1)):
        if links[index] == "," and found[index].condition.field == found[index + 1].condition.field:
            links[index] = links[index + 1]
    return links


def _link(reading: QuestionReading, first: Found, second: Found) -> str | None:
    """The word that joins two conditions, if nothing else stands between them."""
    start, end = reading.pieces.index(first.pieces[-1]), reading.pieces.index(second.pieces[0])
    between = [piece for piece in reading.pieces[start + 1 : end] if not piece.cues & {"item", *_NEGATIONS}]
    if not between:
        return "," if "," in second.pieces[0].lead else None
    if len(between) == 1 and (link := next(iter(between[0].cues & {"and", "or"}), None)):
        reading.use(*between)
        return link
    return None


def negation_of(reading: QuestionReading, pieces: list[Piece]) -> Piece | None:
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


def has_own_value(reading: QuestionReading, named: Piece) -> bool:
    after = reading.beside(named, 1, ["is"])
    return bool(after and any(value.field in named.fields for value in after.values))
