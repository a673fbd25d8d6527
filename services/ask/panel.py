"""The specialists of one dataset and reference folder, and the router that chooses among them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...core.errors import InputError, unknown
from ...core.phrases import listed
from ...engines.router.bayes import NaiveBayes
from ...engines.router.ranking import PassageIndex
from ...storage.ask.lessons import Feedback
from .answers import Answer
from .english import english
from .specialist import Enquiry, Specialist

_ROUTER_SAY = 0.04
"""The power of the router's odds in an answer's merit, before any feedback: the specialist's own fit leads."""
_NEAR_TIE = 0.93
_LEAST_FIT = 0.24
_SUGGESTIONS = 3


class Panel:
    def __init__(self, specialists: Sequence[Specialist], faults: Sequence[str] = ()) -> None:
        self.specialists: dict[str, Specialist] = {}
        for specialist in specialists:
            name = specialist.name
            while name in self.specialists:
                name += " (reference)" if name == specialist.name else "+"
            self.specialists[name] = specialist._replace(name=name)
        self.faults = tuple(faults)
        self._names = list(self.specialists)
        self._examples = [example for specialist in specialists for example in specialist.examples]
        self._example_index = PassageIndex.build(self._examples or [""], english().stop_words)
        self._feedback: Sequence[Feedback] | None = None
        self._router = NaiveBayes()

    def named(self, name: str) -> Specialist:
        if name not in self.specialists:
            raise unknown("specialist", name, self.specialists)
        return self.specialists[name]

    def teach(self, feedback: Sequence[Feedback]) -> None:
        """Trains the router on each specialist's examples and on all the feedback so far, if that has changed."""
        if feedback == self._feedback:
            return
        lessons = [
            (text, name) for name, one in self.specialists.items() for text in (*one.examples, *one.topics)
        ]
        helped = [(one.wording, one.specialist) for one in feedback if one.helpful]
        lessons += [lesson for lesson in helped if lesson[1] in self.specialists] * 5
        self._router, self._feedback = NaiveBayes(), feedback
        if lessons:
            classes = np.array([self._names.index(name) for _, name in lessons])
            self._router.learn([text for text, _ in lessons], classes, len(self._names))

    def route(self, wording: str) -> dict[str, float]:
        """The specialists to try, the likeliest first, each with the weight that its answer gets."""
        verdicts = {one.specialist: one.helpful for one in self._feedback or () if one.wording == wording}
        odds = np.ones(len(self._names))
        if self._router.questions.any():
            odds = self._router.probabilities([wording], even_prior=True)[0] + 1e-9
        weights = dict(zip(self._names, (odds / odds.max()) ** _ROUTER_SAY, strict=True))
        weights |= {name: 10.0 + rank for rank, name in enumerate(verdicts) if name in weights}
        allowed = [name for name in weights if verdicts.get(name, True)]
        return {name: float(weights[name]) for name in sorted(allowed, key=lambda name: -weights[name])}

    def answer(self, enquiry: Enquiry, only: str | None = None) -> Answer:
        """Asks the specialists in the router's order, until none that is left could do as well."""
        weights = {self.named(only).name: 1.0} if only else self.route(enquiry.question.wording)
        offers: list[tuple[float, Answer]] = []
        faults = list(self.faults)
        for name, weight in weights.items():
            if offers and weight < _NEAR_TIE * offers[0][0]:
                break
            try:
                answer = self.specialists[name].answer(enquiry)
            except InputError:
                raise
            except Exception as error:
                faults.append(f"The {name} specialist failed: {' '.join(str(error).split())[:200]}")
                continue
            if answer:
                offers.append(
                    (answer.fit * weight * (answer.fit >= _LEAST_FIT), replace(answer, specialist=name))
                )
                offers.sort(key=lambda offer: (-offer[0], -offer[1].fit))
        if not offers or not offers[0][0]:
            return self._does_not_know(enquiry, offers[0][1].unread if offers else (), faults)
        (merit, best), others = offers[0], offers[1:2]
        also = tuple(
            other for near, other in others if near >= _NEAR_TIE * merit and other.sql != (best.sql or "")
        )
        suggestions = self._nearest(enquiry.question.text) if best.unread else ()
        return replace(
            best,
            also=also,
            suggestions=suggestions,
            doubts=(*best.doubts, *faults[len(self.faults) :]),
            notes=(*best.notes, *self.faults),
        )

    def _does_not_know(self, enquiry: Enquiry, unread: Sequence[str], faults: Sequence[str]) -> Answer:
        absent = []
        if reading := enquiry.read():
            absent = [piece.doubt for piece in reading.pieces if piece.names_nothing and piece.doubt]
            reading.use(*(piece for piece in reading.pieces if piece.is_known))
            unread = reading.unread() or unread
        doubts = [f"I did not understand {listed([f'“{words}”' for words in unread])}."] if unread else []
        return Answer(
            "I do not know how to answer that.",
            doubts=tuple(absent or doubts),
            notes=tuple(faults),
            unread=tuple(unread),
            fit=0.0,
            suggestions=self._nearest(enquiry.question.text),
        )

    def _nearest(self, question: str) -> tuple[str, ...]:
        if not self._examples:
            return ()
        scores = self._example_index.rank(question).scores
        near = [
            self._examples[index] for index in np.argsort(-scores, kind="stable")[:10] if scores[index] > 0
        ]
        firsts = [one.examples[0] for one in self.specialists.values() if one.examples]
        return tuple(dict.fromkeys(near + firsts))[:_SUGGESTIONS]
