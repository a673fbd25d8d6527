"""What the router learns from the readings that users choose."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...engines.router.bayes import NaiveBayes
from .queries.lessons import Choice

LEFT_OUT = "left out"
_SURE = 0.8
"""The probability from which the router settles a choice by itself."""
_LEAST_CHOSEN = 2
"""A word with two fair meanings is not settled by what one question meant."""


class Router:
    """Naive Bayes from the words of a question to the ways in which its doubtful points were taken."""

    def __init__(self, chosen: Sequence[tuple[str, Choice]] = ()) -> None:
        self._of_wording: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for wording, choice in chosen:
            self._of_wording[wording][choice.subject] = choice.option
        # That one question could do without a word does not show that the word means nothing.
        lessons = [(wording, choice[:2]) for wording, choice in chosen if choice.option != LEFT_OUT]
        self._times = Counter(choice for _, choice in lessons)
        self._classes = {choice: number for number, choice in enumerate(self._times, 1)}
        self._bayes = NaiveBayes()
        if lessons:
            classes = np.array([self._classes[choice] for _, choice in lessons])
            self._bayes.learn([wording for wording, _ in lessons], classes, len(self._classes) + 1)

    def knows(self, wording: str, subject: str) -> bool:
        return subject in self._of_wording.get(wording, ()) or any(one == subject for one, _ in self._times)

    def chances(self, wording: str, choices: Sequence[Choice]) -> np.ndarray:
        """Among these choices. Those that nobody has made share class 0, which has seen no question."""
        if not self._classes:
            return np.full(len(choices), 1 / len(choices))
        every = self._bayes.probabilities([wording], even_prior=True)[0]
        own = every[[self._classes.get(choice[:2], 0) for choice in choices]] + 1e-12
        return own / own.sum()

    def settled(self, wording: str, choices: Sequence[Choice]) -> Choice | None:
        """The one of these rival choices that can be made without asking."""
        own = self._of_wording.get(wording, {})
        if again := [choice for choice in choices if own.get(choice.subject) == choice.option]:
            return again[0]
        made = [choice for choice in choices if self._times[choice[:2]]]
        if len(made) == 1 and made[0].lasting:
            return made[0]
        if not made:
            return None
        chances = self.chances(wording, choices)
        best = choices[int(chances.argmax())]
        return best if chances.max() >= _SURE and self._times[best[:2]] >= _LEAST_CHOSEN else None
