"""One way to read a question. It gives no answer, and runs no query, while any piece is unaccounted for."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from ....storage import Store
from ..answers import Answer, Choice
from ..queries.conditions import Condition, Field
from ..queries.query import BoundQuery, ResultRows
from .amounts import Amount
from .language import Question, key, phrase_words
from .lexicon import Meaning, Topic
from .vocabulary import Vocabulary
from .words import Word

_IGNORABLE = {"item", "is", "polite", "dataset"}


class Unreadable(Exception):
    """The reading does not account for these pieces. `reason` says why, if there is more to say than that."""

    def __init__(self, pieces: Sequence["Piece"], reason: str = "") -> None:
        self.pieces, self.reason = pieces, reason
        self.distance = 0 if reason else len(pieces)


class Fork(Exception):
    """The reading can go on in this many ways, and must be started again for each."""

    def __init__(self, ways: int) -> None:
        self.ways = ways


class Piece:
    """A word in one of its senses. One of `cues`, `field`, `condition`, `topic` and `amount` is set."""

    def __init__(self, word: Word, meaning: Meaning | None) -> None:
        self.word, self.text, self.lead = word, word.text, word.lead
        self.cues = meaning if isinstance(meaning, frozenset) else frozenset()
        self.field = meaning if isinstance(meaning, Field) else None
        self.condition = meaning if isinstance(meaning, Condition) else None
        self.topic = meaning if isinstance(meaning, Topic) else None
        self.amount = meaning if isinstance(meaning, Amount) else None

    def tests(self, *fields: Field | None) -> bool:
        return bool(self.condition and self.condition.field in fields)


class Found(NamedTuple):
    """A condition, and the first and last piece that state it."""

    condition: Condition
    first: Piece
    last: Piece


class QuestionReading:
    """turns: which way to go at each fork. A reading that is not `strict` may query at any time."""

    def __init__(
        self,
        question: Question,
        pieces: Sequence[Piece],
        vocabulary: Vocabulary,
        store: Store,
        turns: Sequence[int] = (),
        strict: bool = True,
    ) -> None:
        self.question, self.pieces, self.vocabulary, self.store = question, pieces, vocabulary, store
        self.used: set[Piece] = set()
        self.choices: list[Choice] = []
        self.notes: list[str] = []
        self.actor: Piece | None = None  # The party that is to do something: "can Acme assign?"
        self._query = BoundQuery(store, is_strict=True, folds_amendments="amend" not in question.wording)
        self._turns, self._strict = turns, strict

    @property
    def query(self) -> BoundQuery:
        self.finish()
        return self._query

    @property
    def opening(self) -> str:
        """The first word, or that after a phrase such as `Among seniors,`."""
        words = [token.word for token in self.question.tokens]
        is_framed = words[0] in ("among", "of", "for", "in", "under", "if", "on") and "," in words[:-1]
        return words[words.index(",") + 1 if is_framed else 0]

    def finish(self) -> None:
        if self._strict and (unread := [piece for piece in self.left() if not piece.cues & _IGNORABLE]):
            raise Unreadable(unread)

    def refuse(self, *pieces: Piece | None, reason: str = "") -> NoReturn:
        raise Unreadable([piece for piece in pieces if piece], reason)

    def choose(self, about: Piece | str, options: Sequence[str], lasting: bool = False) -> int:
        """Which of the options to go on with. Each is tried in a reading of its own."""
        if len(options) == 1 or not self._strict:
            return 0
        if len(self.choices) == len(self._turns):
            raise Fork(len(options))
        turn = self._turns[len(self.choices)]
        subject = about if isinstance(about, str) else " ".join(key(phrase_words(about.text)))
        self.choices.append(Choice(subject, options[turn], lasting))
        return turn

    def left(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece not in self.used]

    def find(self, *cues: str) -> Piece | None:
        """The first unused piece with one of these cues."""
        return next((piece for piece in self.left() if not piece.cues.isdisjoint(cues)), None)

    def take(self, *cues: str) -> bool:
        """Uses every piece with one of these cues, and tells whether there was one."""
        found = [piece for piece in self.left() if not piece.cues.isdisjoint(cues)]
        self.use(*found)
        return bool(found)

    def use(self, *pieces: Piece | None) -> None:
        self.used.update(piece for piece in pieces if piece)

    def beside(self, piece: Piece, step: int, *passing: str) -> Piece | None:
        """The next piece to the left (-1) or right (1), past those with one of these cues."""
        index = self.pieces.index(piece) + step
        while 0 <= index < len(self.pieces):
            if self.pieces[index].cues.isdisjoint(passing):
                return self.pieces[index]
            index += step
        return None

    def free(self, piece: Piece, step: int, *cues: str) -> Piece | None:
        """The next piece, if it is unused, is not past a comma, and has one of any cues that are given."""
        other = self.beside(piece, step)
        if other is None or other in self.used or "," in (piece if step < 0 else other).lead:
            return None
        return other if not cues or other.cues & set(cues) else None

    def between(self, first: Piece | None, last: Piece) -> Sequence[Piece]:
        return self.pieces[self.pieces.index(first) + 1 if first else 0 : self.pieces.index(last)]

    def has_word(self, *words: str) -> bool:
        return any(token.word in words for token in self.question.tokens)

    def answer(self, understood: str, text: str, table: ResultRows | None = None, **parts: Any) -> Answer:
        self.finish()
        parts |= table._asdict() if table else {}
        return Answer(text, understood, notes=tuple(dict.fromkeys(self.notes)), **parts)

    def not_decided(self, understood: str, why: str, **parts: Any) -> Answer:
        """The question is understood, but the documents' evidence does not settle it."""
        return self.answer(understood, f"Not decided. {why}", fit=0.0, **parts)
