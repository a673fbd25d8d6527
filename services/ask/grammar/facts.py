"""Conditions on who must, may or may not do what: `the licensee must not assign`."""

from collections.abc import Iterator

from ..queries.conditions import FACT, Condition, WantedFact
from .comparisons import Found
from .language import key, phrase_words
from .pieces import Piece
from .reading import QuestionReading


def facts(reading: QuestionReading) -> Iterator[Found]:
    """A modal word and a relation of the ontology, with the concepts on either side if there are any."""
    vocabulary = reading.vocabulary
    for modal in [piece for piece in reading.left() if piece.cues & {"must", "may", "forbidden"}]:
        negation = reading.unused_beside(modal, 1, "not")
        verb = reading.beside(negation or modal, 1)
        if not verb or not (relation := vocabulary.relations.get(_key(verb))):
            continue
        subject, object_ = (
            _concept(reading, reading.beside(modal, -1)),
            _concept(reading, reading.beside(verb, 1)),
        )
        opening = reading.unused_beside(subject or modal, -1, "clause")
        pieces = [piece for piece in (opening, subject, modal, negation, verb, object_) if piece]
        reading.use(*pieces)
        forbidden = bool(negation or "forbidden" in modal.cues)
        modality = "must not" if forbidden else "must" if "must" in modal.cues else "may"
        subjects, objects = (vocabulary.concepts[_key(part)] if part else () for part in (subject, object_))
        words = (
            f"{subjects[0] if subjects else 'someone'} {modality} {relation} {''.join(objects[:1])}".strip()
        )
        yield Found(
            Condition(FACT, "is", (WantedFact(subjects, modality, relation, objects),), (words,)), pieces
        )


def _key(piece: Piece) -> tuple[str, ...]:
    return key(phrase_words(piece.text))


def _concept(reading: QuestionReading, piece: Piece | None) -> Piece | None:
    return (
        piece if piece and piece not in reading.used and _key(piece) in reading.vocabulary.concepts else None
    )
