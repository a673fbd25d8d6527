"""Finding patterns in a batch of tokens, a step at a time over all of their hits at once."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
from spacy.vocab import Vocab

from .patterns import END, START, Pattern, Phrase, Step
from .tokens import Phrases, Spans, Tokens

_SENTENCE_APART = 1 << 20
"""Added to the place of a word for each sentence before it, so that no gap reaches into the next."""


class PatternIndex:
    """One matcher for the phrases of many patterns."""

    def __init__(self, vocab: Vocab, patterns: Iterable[Pattern]) -> None:
        phrases = sorted({phrase for pattern in patterns for step in pattern for phrase in step.phrases})
        self.numbers = {phrase: number for number, phrase in enumerate(phrases)}
        self.matcher = Phrases(vocab, "NORM", phrases)


class Search:
    """The hits of an index in some tokens. `slots` has the spans of tokens that fill each kind of slot."""

    def __init__(self, index: PatternIndex, tokens: Tokens, slots: Mapping[str, Spans]) -> None:
        self._index, self._tokens = index, tokens
        self._words_before = np.r_[0, np.cumsum(tokens.is_word)]
        found = index.matcher.find(tokens.doc, tokens.stems)
        found = Spans(found.label, tokens.words[found.start], tokens.words[found.end - 1] + 1)
        found = found.where(tokens.sentence[found.start] == tokens.sentence[found.end - 1])
        self._found = found.where(
            np.argsort(found.label.astype(np.min_scalar_type(len(index.numbers))), kind="stable")
        )
        self._bounds = np.searchsorted(self._found.label, np.arange(len(index.numbers) + 1)).tolist()
        self._slots = {**slots, **self._edges()}
        self._steps: dict[object, tuple[Spans, np.ndarray, np.ndarray]] = {}
        self._matches: dict[tuple[Pattern, int], Spans] = {}

    def matches(self, pattern: Pattern, at: int = -1) -> Spans:
        """What fills step `at`, wherever the whole pattern matches."""
        key = pattern, at % len(pattern)
        if key not in self._matches:
            self._matches[key] = self._matched(*key)
        return self._matches[key]

    def _matched(self, pattern: Pattern, at: int) -> Spans:
        hits = [self._hits(step) for step in pattern]
        spans, starts, _ = hits[at]
        if not all(len(places) for _, places, _ in hits):
            return spans.where(np.zeros(0, np.int64))
        kept = np.ones(len(starts), bool)
        if at:
            before = [(starts, ends) for _, starts, ends in hits[: at + 1]]
            kept &= _reached(before, [step.gap for step in pattern[1 : at + 1]])
        if at < len(pattern) - 1:
            mirrored = [(-ends, -starts) for _, starts, ends in reversed(hits[at:])]
            kept &= _reached(mirrored, [step.gap for step in reversed(pattern[at + 1 :])])
        return spans.where(kept)

    def _hits(self, step: Step) -> tuple[Spans, np.ndarray, np.ndarray]:
        """A step's spans, and the places where they start and end, counted in words."""
        key = step.slot or step.phrases
        if key not in self._steps:
            spans = self._slots[step.slot] if step.slot else self._phrase_spans(step.phrases)
            offset = self._tokens.sentence[spans.start - (step.slot == END)] * _SENTENCE_APART
            self._steps[key] = (
                spans,
                self._words_before[spans.start] + offset,
                self._words_before[spans.end] + offset,
            )
        return self._steps[key]

    def _phrase_spans(self, phrases: Iterable[Phrase]) -> Spans:
        bounds = (
            (self._bounds[n], self._bounds[n + 1]) for n in map(self._index.numbers.__getitem__, phrases)
        )
        rows = [np.arange(low, high) for low, high in bounds if low < high]
        return self._found.where(np.concatenate(rows) if rows else np.zeros(0, np.int64))

    def _edges(self) -> dict[str, Spans]:
        """The empty spans where a sentence or a heading starts and ends."""
        tokens = self._tokens
        after_heading = np.r_[False, tokens.in_heading[:-1] & ~tokens.in_heading[1:]]
        starts = np.flatnonzero(tokens.opens_sentence | after_heading)
        ends = np.r_[starts[1:], len(tokens.sentence)]
        return {START: Spans(starts, starts, starts), END: Spans(ends, ends, ends)}


def _reached(steps: list[tuple[np.ndarray, np.ndarray]], gaps: list[int]) -> np.ndarray:
    """Which hits of the last step end a chain of hits, one of each step, with no gap too wide."""
    alive = np.ones(len(steps[0][0]), bool)
    for ((_, ends), (starts, _)), gap in zip(pairwise(steps), gaps, strict=True):
        if not len(ends := np.sort(ends[alive])):
            return np.zeros(len(steps[-1][0]), bool)
        nearest = np.searchsorted(ends, starts, "right") - 1
        alive = (nearest >= 0) & (starts - ends[nearest] <= gap)
    return alive
