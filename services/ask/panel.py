"""The specialists of one dataset and reference folder, and the router that chooses among them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.errors import unknown
from ...engines.router.bayes import NaiveBayes
from ...engines.search.index import PassageIndex
from ...engines.search.query import read_query
from ...engines.search.ranking import rank
from ..search.thesaurus import plain_thesaurus
from .answers import LEAST_FIT, Answer
from .queries.lessons import Feedback
from .readings import Interpreter, refusal
from .specialist import Enquiry, Specialist

_EXAMPLES_SAY, _FEEDBACK_SAY = 0.06, 0.1
"""The powers to which the router's odds are raised. What users taught counts for more than examples."""
_LEAST_WEIGHT = 0.86
"""Without feedback, the router cannot outweigh a specialist who understood every word."""
_FEEDBACK_WORTH = 3
"""A user's question, in examples."""
_CHOSEN = 100.0
"""The weight of a specialist that a user named for this very question."""
_NEAR_TIE = 0.93
_SUGGESTIONS = 3


class _Offer(NamedTuple):
    merit: float
    answer: Answer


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
        self._example_index = PassageIndex.in_memory(self._examples, plain_thesaurus())
        self._feedback: Sequence[Feedback] = []
        self._router = self._untaught = self._trained([])

    def named(self, name: str) -> Specialist:
        if name not in self.specialists:
            raise unknown("specialist", name, self.specialists)
        return self.specialists[name]

    def teach(self, feedback: Sequence[Feedback]) -> None:
        """Trains the router on all the feedback so far, if that has changed."""
        if feedback != self._feedback:
            helped = [(one.wording, one.specialist) for one in feedback if one.helpful]
            lessons = [lesson for lesson in helped if lesson[1] in self.specialists] * _FEEDBACK_WORTH
            self._router = self._trained(lessons) if lessons else self._untaught
            self._feedback = feedback

    def _trained(self, lessons: Sequence[tuple[str, str]]) -> NaiveBayes:
        named = self.specialists.items()
        own = [(text, name) for name, one in named for text in (name, *one.examples, *one.topics)]
        router = NaiveBayes()
        if lessons := [*own, *lessons]:
            classes = np.array([self._names.index(name) for _, name in lessons])
            router.learn([text for text, _ in lessons], classes, len(self._names))
        return router

    def route(self, wording: str) -> dict[str, float]:
        """The specialists to try, the likeliest first, each with the weight that its answer gets."""
        routers = (self._untaught, self._router)
        untaught, taught = (one.probabilities([wording], even_prior=True)[0] + 1e-6 for one in routers)
        odds = np.maximum((untaught / untaught.max()) ** _EXAMPLES_SAY, _LEAST_WEIGHT)
        odds *= (taught / untaught) ** _FEEDBACK_SAY
        weights = dict(zip(self._names, odds / odds.max(), strict=True))
        verdicts = {one.specialist: one.helpful for one in self._feedback if one.wording == wording}
        weights |= {name: _CHOSEN * (1 + place) for place, name in enumerate(verdicts) if name in weights}
        allowed = [name for name in weights if verdicts.get(name, True)]
        return {name: float(weights[name]) for name in sorted(allowed, key=lambda name: -weights[name])}

    def answer(self, enquiry: Enquiry, interpreter: Interpreter | None, only: str | None = None) -> Answer:
        """That of the results, unless a plug-in or the reference fits better. Failing all, the refusal."""
        weights = {self.named(only).name: _CHOSEN} if only else self.route(enquiry.question.wording)
        readers = {name: read for name in weights if (read := self.specialists[name].reader)}
        readers = {name: read for name, read in readers.items() if weights[name] >= _CHOSEN} or readers
        own = interpreter.answer(readers) if interpreter and readers else refusal()
        offers, failures = self._offers(enquiry, weights, own)
        if own.understood and not own.specialist and not (offers and offers[0].merit > 1):
            return replace(own, doubts=tuple(failures), notes=(*own.notes, *self.faults))
        if not offers or (offers[0].answer.doubts and own.readings):
            passages = offers[0].answer.passages if offers else ()
            suggestions = () if own.readings else self._nearest(enquiry.question.text)
            doubts = (*own.doubts, *failures)
            return replace(own, passages=passages, suggestions=suggestions, doubts=doubts, notes=self.faults)
        best = offers[0].answer
        near = (other.answer for other in offers[1:2] if other.answer.fit >= _NEAR_TIE * best.fit)
        doubts, notes = (*best.doubts, *failures), (*best.notes, *self.faults)
        return replace(best, also=tuple(near), doubts=doubts, notes=notes)

    def _offers(
        self, enquiry: Enquiry, weights: dict[str, float], own: Answer
    ) -> tuple[list[_Offer], list[str]]:
        """Asks the specialists in turn until none that is left could do as well. Best offer first."""
        offers = [_Offer(max(weights[own.specialist], 1), own)] if own.specialist else []
        failures = []
        for name, weight in weights.items():
            if offers and weight < _NEAR_TIE * offers[0].merit:
                break
            try:
                answer = self.specialists[name].answer(enquiry)
            except Exception as error:  # A plug-in's fault, above all, must not silence the others.
                failures.append(f"The {name} specialist failed: {' '.join(str(error).split())[:200]}")
                continue
            if answer and (answer.fit >= LEAST_FIT or weight >= _CHOSEN):
                offers.append(_Offer(answer.fit * weight, replace(answer, specialist=name)))
                offers.sort(key=lambda offer: (-offer.merit, -offer.answer.fit))
        return offers, failures

    def _nearest(self, question: str) -> tuple[str, ...]:
        if not self._examples:
            return ()
        index = self._example_index
        near = [self._examples[at] for at in rank(index, read_query(question, index), 10).numbers]
        firsts = [one.examples[0] for one in self.specialists.values() if one.examples]
        return tuple(dict.fromkeys(near + firsts))[:_SUGGESTIONS]
