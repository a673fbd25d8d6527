"""Conditions on words that no vocabulary lists: what a text mentions, a title's words, a party's name."""

from collections.abc import Iterator

from ..queries import names
from ..queries.conditions import NAME, WORDING, Condition, Field, phrase_pattern
from .comparisons import Found
from .english import english
from .pieces import Piece
from .reading import QuestionReading

_ENDS = {"and", "or", "not", "per", "item"}


def mentions(reading: QuestionReading) -> Iterator[Found]:
    """`mention escrow or "source code"`, a quotation by itself, and words after a column of free text."""
    texts = [field for field in reading.vocabulary.fields if field.type == "text"]
    default = WORDING if reading.vocabulary.kind == "documents" else texts[0] if len(texts) == 1 else None
    for piece in reading.pieces:
        if piece in reading.used:
            continue
        own = next((field for field in piece.fields if field in texts), None)
        start = reading.unused_beside(piece, 1, "mention", "is") if own else None
        first = reading.beside(start or piece, 1)
        if (
            own
            and first
            and (start or first.quotation or not first.is_known or first.lead[-1:] == ("contains",))
        ):
            yield from _each(reading, own, [piece, *filter(None, [start])], first)
        elif default and first and "mention" in piece.cues:
            yield from _each(reading, default, [piece], first)
        elif default and piece.quotation and not (piece.values or piece.fields):
            yield from _each(reading, default, [], piece)


def _each(
    reading: QuestionReading, field: Field, opening: list[Piece], first: Piece | None
) -> Iterator[Found]:
    while first and first not in reading.used and not first.values_of(NAME):
        if first.cues & english().grammar.keys():
            return
        run = [first]
        while not first.quotation and (after := reading.beside(run[-1], 1)):
            if after.lead not in ((), ("of",)) or after.cues & _ENDS or after in reading.used:
                break
            run.append(after)
        phrase = first.quotation or reading.question.text[first.start : run[-1].end]
        kinds = first.values_of(WORDING) if field == WORDING and len(run) == 1 and not first.quotation else []
        spellings = [phrase, *(one for kind in kinds for one in kind.values)]
        if not first.quotation and len(phrase) > 4 and phrase.endswith("s"):
            spellings.append(phrase[:-1])
        reading.use(*opening, *run)
        yield Found(Condition(field, "contains", tuple(dict.fromkeys(spellings)), (phrase,)), opening + run)
        joining = reading.unused_beside(run[-1], 1, "and", "or")
        opening, first = [], reading.beside(joining or run[-1], 1)
        if not first or first.fields or first.cues or first.lead not in (((),) if joining else ((",",),)):
            return


def titles_and_parties(reading: QuestionReading) -> Iterator[Found]:
    """`franchise agreements` and `contracts with Acme`, where some title or party has those words."""
    title, party = reading.vocabulary.key_term("title"), reading.vocabulary.key_term("party")
    for run in _runs(reading) if title and party else ():
        after = reading.beside(run[-1], 1)
        kind = bool(after and "item" in after.cues and not after.lead)
        named = [piece for piece in (reading.beside(run[0], -1), after) if piece and party in piece.fields]
        proper = run[0].text[0].isupper() and run[0].start > 0
        unknown = not all(piece.is_known for piece in run)
        is_party = (bool(named) and (unknown or proper)) or (
            unknown
            and (
                kind or "with" in run[0].lead or (proper and not (after and after.fields and not after.lead))
            )
        )
        phrase = reading.question.text[run[0].start : run[-1].end]
        for field in [title] * kind + [party] * is_party:
            if field and names.key_term_has(reading.store, field.name, phrase_pattern([phrase])):
                pieces = run + (named if field == party else [])
                reading.use(*pieces)
                yield Found(Condition(field, "contains", (phrase,), (phrase,)), pieces)
                break


def _runs(reading: QuestionReading) -> list[list[Piece]]:
    """The unbroken stretches of unused pieces that could be part of a name."""
    runs: list[list[Piece]] = []
    for piece in reading.left():
        settled = any(
            value.field.source in ("key_term", "name", "cluster", "column") for value in piece.values
        )
        adjoins = runs and not piece.lead and reading.beside(piece, -1) is runs[-1][-1]
        goes_on = adjoins and piece.text[0].isupper() and runs[-1][-1].text[0].isupper()
        if ((piece.cues or piece.fields or piece.amount or settled) and not goes_on) or "item" in piece.cues:
            continue
        if adjoins:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
