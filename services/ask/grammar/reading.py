"""One specialist's reading of a question. Whatever piece it does not use is reported as not understood."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ....storage import Store
from ..answers import LEAST_FIT, Answer
from ..queries.conditions import Field
from ..queries.query import BoundQuery, ResultRows
from ..wording import quoted
from .language import Question
from .pieces import Piece
from .vocabulary import Vocabulary

_IGNORABLE = {"item", "and", "is", "polite"}
_DOUBTED = 0.85
_PARTLY_READ = 0.5
_ADRIFT = 0.3


class QuestionReading:
    def __init__(
        self, question: Question, pieces: Sequence[Piece], vocabulary: Vocabulary, store: Store
    ) -> None:
        self.question = question
        self.pieces = pieces
        self.vocabulary = vocabulary
        self.store = store
        self.query = BoundQuery(store)
        self.used: set[Piece] = set()
        self.doubts = ["I took this as one question. Ask each part by itself."] * _asks_twice(question)
        self.notes: list[str] = []

    def left(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece not in self.used]

    def find(self, *cues: str) -> Piece | None:
        """The first unused piece with one of these cues."""
        return next((piece for piece in self.left() if not piece.cues.isdisjoint(cues)), None)

    def take(self, *cues: str) -> bool:
        """Uses every piece with one of these cues, and tells whether there was one.

        A word that is also a column's name or value is left alone if there is a plainer one to take.
        """
        found = [piece for piece in self.left() if not piece.cues.isdisjoint(cues)]
        plain = [piece for piece in found if not _is_users_own(piece)]
        self.use(*(plain or found))
        return bool(found)

    def skip(self, *cues: str) -> None:
        """Uses the pieces with these cues that could mean nothing else."""
        self.use(
            *(piece for piece in self.left() if not (piece.cues.isdisjoint(cues) or _is_users_own(piece)))
        )

    def use(self, *pieces: Piece | None) -> None:
        self.used.update(piece for piece in pieces if piece)

    def beside(self, piece: Piece, step: int, passing: Iterable[str] = ()) -> Piece | None:
        """The next piece to the left (-1) or right (1), past those that are just one of these cues."""
        index, passing = self.pieces.index(piece) + step, set(passing)
        while 0 <= index < len(self.pieces):
            if (other := self.pieces[index]).cues.isdisjoint(passing) or other.fields:
                return other
            index += step
        return None

    def unused_beside(self, piece: Piece, step: int, *cues: str) -> Piece | None:
        other = self.beside(piece, step)
        return other if other and other not in self.used and not other.cues.isdisjoint(cues) else None

    def has_word(self, *words: str) -> bool:
        return any(token.word in words for token in self.question.tokens)

    def take_fields(self) -> list[Field]:
        """Uses the pieces that name a field."""
        pieces = [piece for piece in self.left() if piece.fields]
        self.use(*pieces)
        return [field for piece in pieces for field in piece.fields]

    def take_limit(self) -> int | None:
        """The 5 of `top 5`, `the 5 largest` or `5 rules`."""
        for piece in self.left():
            before, after = self.beside(piece, -1), self.beside(piece, 1)
            ranked = {"highest", "lowest", "best", "commonest", "rarest", "unusual"}
            follows = before and before.cues & ranked and not piece.lead and not before.fields
            opens = after and after.cues & (ranked | {"item", "rule", "drive"}) and not after.lead
            number = piece.amount.whole if piece.amount and not piece.amount.period else None
            if number and (follows or (opens and (not before or "the" in piece.lead))):
                self.use(piece)
                return number
        return None

    def unread(self) -> list[str]:
        """The stretches of the question that nothing has used."""
        spans: list[list[int]] = []
        joins = False
        for piece in self.pieces:
            if piece in self.used or piece.cues & _IGNORABLE:
                joins = False
            elif joins:
                spans[-1][1] = piece.end
            else:
                spans.append([piece.start, piece.end])
                joins = True
        return [self.question.text[start:end] for start, end in spans]

    def fit(self) -> float:
        """How fully the reading so far accounts for the question."""
        doubts, unread = self._doubts(), self.unread()
        if unread and (any(piece.names_nothing for piece in self.pieces) or self._is_reversed()):
            return 0.0
        fit = _DOUBTED ** len(doubts)
        if unread:
            missed = sum(not piece.cues & _IGNORABLE for piece in self.left())
            fit *= _PARTLY_READ * len(self.used) / (len(self.used) + missed)
        # A familiar word or two, as in "the president of France", do not make a question about the dataset.
        known = [piece for piece in self.pieces if piece in self.used or "item" in piece.cues]
        anchored = any(piece.fields or piece.cues - {"share", "not"} for piece in known)
        return fit * (_ADRIFT if (doubts or unread) and not anchored else 1)

    def given_up(self) -> Answer | None:
        """An answer that cannot be chosen, if too little was understood for a query to be worth running."""
        return Answer("", unread=tuple(self.unread()), fit=0.0) if self.fit() < LEAST_FIT else None

    def answer(self, understood: str, text: str, table: ResultRows | None = None, **parts: Any) -> Answer:
        """The answer, with a doubt for each guess and for all that was left unread."""
        doubts, unread = self._doubts(), tuple(self.unread())
        if unread:
            doubts.insert(
                0, f"I did not understand {quoted(unread)}, so this answer takes no account of that."
            )
        parts |= table._asdict() if table else {}
        notes = tuple(dict.fromkeys(self.notes))
        return Answer(
            text, understood, doubts=tuple(doubts), notes=notes, unread=unread, fit=self.fit(), **parts
        )

    def _is_reversed(self) -> bool:
        """Whether a `not` or `least` was passed over, so that the opposite question would be answered."""
        turning = (piece for piece in self.left() if piece.cues & {"not", "lowest"})
        return any(self.beside(piece, 1) in self.used for piece in turning)

    def _doubts(self) -> list[str]:
        guesses = [piece.doubt for piece in self.pieces if piece in self.used and piece.doubt]
        return list(dict.fromkeys([*guesses, *self.doubts]))


def _asks_twice(question: Question) -> bool:
    """`How many are late, and what do they weigh?`"""
    pairs = pairwise(token.word for token in question.tokens)
    return any(first == "and" and second in ("how", "what", "which", "who") for first, second in pairs)


def _is_users_own(piece: Piece) -> bool:
    fields = [*piece.fields, *(value.field for value in piece.values)]
    return any(field.source == "column" for field in fields)
