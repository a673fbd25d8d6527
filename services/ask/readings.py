"""Trying each way to read a question, so as to answer only when one way is left."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from ...storage import Store
from .answers import Answer, Choice, Reading
from .grammar.guesses import guesses, label_of, subject_of
from .grammar.language import Question
from .grammar.lexicon import GUESS, LEARNED, Meaning, Sense
from .grammar.reading import Fork, Piece, QuestionReading, Unreadable
from .grammar.vocabulary import Vocabulary
from .grammar.words import Word, cut
from .router import LEFT_OUT, Router
from .wording import quoted

Reader = Callable[[QuestionReading], Answer | None]

SPECIALIST = "the specialist"
MOST_OFFERED = 5
_MOST_WAYS = 256
"""Combinations of senses. A question with more is refused, since they could not all be tried."""
_MOST_GUESSED = 2


class _Read(NamedTuple):
    answer: Answer
    choices: tuple[Choice, ...]

    @property
    def outcome(self) -> str:
        """Readings with the same outcome need not be told apart."""
        answer = self.answer
        return repr((answer.rows, answer.total) if answer.rows else (answer.text, answer.found))


class Interpreter:
    """One question in one dataset."""

    def __init__(self, question: Question, vocabulary: Vocabulary, store: Store, router: Router) -> None:
        self._question, self._vocabulary, self._store, self._router = question, vocabulary, store, router
        self.words = cut(question, vocabulary, store)
        self._closest: Unreadable | None = None
        self._learned: dict[Word, Choice] = {}

    def plainly(self) -> QuestionReading:
        """With each word in its first sense."""
        pieces = [Piece(one, min(one.senses, key=_rank)[0] if one.is_known else None) for one in self.words]
        return QuestionReading(self._question, pieces, self._vocabulary, self._store, strict=False)

    def answer(self, readers: Mapping[str, Reader]) -> Answer:
        """The answer if there is one reading, or the router can settle on one. Otherwise, the refusal."""
        options = {word: self._senses(word) for word in self.words}
        reads = self._best(options, readers)
        settled, choices = self._settled(reads)
        if len({read.outcome for read in settled}) == 1:
            used = [choice for choice in [*choices, *self._learned.values()] if choice in settled[0].choices]
            notes = [_as_chosen(choice, self.words) for choice in used if choice.subject != SPECIALIST]
            others = [read for read in reads if read.outcome != settled[0].outcome]
            answer = settled[0].answer
            answer = answer if answer.fit else replace(answer, specialist=None)
            return replace(answer, notes=(*notes, *answer.notes), readings=self._offered(others))
        if reads:
            return refusal("That can be read in more than one way.", readings=self._offered(settled or reads))
        unread = [word for word in self.words if not options[word]]
        reason = "" if unread or not self._closest else self._closest.reason
        unread = unread or [piece.word for piece in (self._closest.pieces if self._closest else ())]
        unread = list(dict.fromkeys(unread))
        guessed = self._offered(self._guessed(options, [] if reason else unread, readers))
        absent = [f"There is no {word.text}." for word in unread if word.is_name and not word.senses]
        texts = tuple(dict.fromkeys(word.text for word in unread))
        reason = " ".join(absent) or reason or f"I did not understand {quoted(texts) or 'what is asked'}."
        return refusal(reason, unread=texts, readings=guessed)

    def _senses(self, word: Word) -> list[Sense]:
        """Those that are sure, and any guess that users have chosen."""
        senses = [sense for sense in word.senses if sense.rank < GUESS]
        if self._router.knows(self._question.wording, subject_of(word)):
            guessed = {self._choice(word, one, True): one for one in guesses(word, self._vocabulary)}
            guessed = {choice: one for choice, one in guessed.items() if one not in dict(senses)}
            if guessed and (choice := self._router.settled(self._question.wording, list(guessed))):
                self._learned[word] = choice
                senses.append(Sense(guessed[choice], LEARNED))
        return senses

    def _choice(self, word: Word, meaning: Meaning, is_guess: bool) -> Choice:
        return Choice(subject_of(word), label_of(meaning), is_guess)

    def _best(self, options: Mapping[Word, Sequence[Sense]], readers: Mapping[str, Reader]) -> list[_Read]:
        """The complete readings whose senses have the lowest sum of ranks."""
        ways = list(islice(product(*options.values()), _MOST_WAYS + 1))
        by_rank = defaultdict(list)
        for way in ways if len(ways) <= _MOST_WAYS else ():
            by_rank[sum(map(_rank, way))].append(way)
        for rank in sorted(by_rank):
            if reads := [read for way in by_rank[rank] for read in self._reads(way, options, readers)]:
                return reads
        return []

    def _reads(
        self, way: Sequence[Sense], options: Mapping[Word, Sequence[Sense]], readers: Mapping[str, Reader]
    ) -> Iterator[_Read]:
        senses = list(zip(self.words, way, strict=True))
        pieces = [Piece(word, meaning) for word, (meaning, _) in senses if meaning != frozenset()]
        choices = [
            self._choice(word, meaning, rank >= LEARNED)
            for word, (meaning, rank) in senses
            if rank >= LEARNED or sum(other.rank == rank for other in options[word]) > 1
        ]
        for name, read in readers.items() if pieces else ():
            waiting: list[tuple[int, ...]] = [()]
            while waiting:
                turns = waiting.pop(0)
                reading = QuestionReading(self._question, pieces, self._vocabulary, self._store, turns)
                try:
                    answer = read(reading)
                except Fork as fork:
                    waiting += [(*turns, turn) for turn in range(fork.ways)]
                except Unreadable as unread:
                    if not self._closest or unread.distance < self._closest.distance:
                        self._closest = unread
                else:
                    own = (*choices, *reading.choices, Choice(SPECIALIST, name))
                    yield from [_Read(replace(answer, specialist=name), own)] if answer else ()

    def _settled(self, reads: list[_Read]) -> tuple[list[_Read], list[Choice]]:
        """The readings that are left when the router has made the choices that it can, and those choices."""
        made = []
        for subject in dict.fromkeys(choice.subject for read in reads for choice in read.choices):
            rivals = list({one: None for read in reads for one in read.choices if one.subject == subject})
            is_open = len(rivals) > 1 and len({read.outcome for read in reads}) > 1
            if is_open and (choice := self._router.settled(self._question.wording, rivals)):
                reads = [read for read in reads if choice in read.choices]
                made.append(choice)
        return reads, made

    def _guessed(
        self, options: Mapping[Word, Sequence[Sense]], unread: Sequence[Word], readers: Mapping[str, Reader]
    ) -> Iterator[_Read]:
        if not 0 < len(unread) <= _MOST_GUESSED or len(unread) == len(self.words):
            return
        lists = [list(enumerate(guesses(word, self._vocabulary))) for word in unread]
        ways = sorted(product(*lists), key=lambda way: sum(place for place, _ in way))
        for way in ways[:60]:
            tried = {word: [Sense(meaning, GUESS)] for word, (_, meaning) in zip(unread, way, strict=True)}
            yield from self._best({**options, **tried}, readers)

    def _offered(self, reads: Iterable[_Read]) -> tuple[Reading, ...]:
        """The first few that differ, in the router's order."""
        offered: dict[str, Reading] = {}
        for read in reads:
            left_out = [one.text for one in self.words if (subject_of(one), LEFT_OUT, True) in read.choices]
            label = read.answer.understood + f", leaving out {quoted(left_out)}" * bool(left_out)
            offered.setdefault(label, Reading(label, read.choices))
            if len(offered) == MOST_OFFERED:
                break
        every = list(dict.fromkeys(choice for reading in offered.values() for choice in reading.choices))
        odds = self._router.chances(self._question.wording, every).tolist() if every else []
        chances = dict(zip(every, odds, strict=True))
        return tuple(sorted(offered.values(), key=lambda one: -min(chances[each] for each in one.choices)))


def _rank(sense: Sense) -> int:
    return sense.rank


def _as_chosen(choice: Choice, words: Sequence[Word]) -> str:
    subject = next((f"“{word.text}”" for word in words if subject_of(word) == choice.subject), choice.subject)
    return f"As someone chose before, {subject} is taken as: {choice.option}."


def refusal(reason: str = "", **parts: Any) -> Answer:
    return Answer("I do not know how to answer that.", doubts=(reason,) * bool(reason), fit=0.0, **parts)
