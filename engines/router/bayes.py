"""Naive Bayes over a question's words, word pairs and character n-grams, learned one question at a time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.special import entr, softmax

from .words import TermColumns, letter_runs, stem, words

_PAIR, _RUN = "+", "~"
_WEIGHTS = {_PAIR: 0.5, _RUN: 0.3}
"""Pairs and runs repeat the evidence of their words, so each counts for less than a word."""
_PRIOR_QUESTIONS = 10
"""Added to each class, so that the first few questions do not make one the favourite."""
_LEAST_TELLING = 0.05
_SHARPNESS = 3.0
"""Scales the log likelihood of a unit-length question, which calibrates the probabilities."""


class NaiveBayes:
    """Classes are numbers from 0. Learning in any order or in any batches gives the same model."""

    def __init__(self, smoothing: float = 0.5) -> None:
        self.smoothing = smoothing
        self.questions = np.zeros(0)
        self._features = TermColumns()
        self._worth = np.zeros(0)
        self._counts = csr_array((0, 0))
        self._evidence = csr_array((0, 0))

    def learn(self, questions: Sequence[str], classes: np.ndarray, class_count: int) -> None:
        features = self._vectors(questions, grow=True)
        rows = np.arange(len(questions))
        membership = csr_array((np.ones(len(rows)), (rows, classes)), shape=(len(rows), class_count))
        self._counts.resize((len(self._features), class_count))
        self._counts = csr_array(self._counts + features.T @ membership)
        self.questions = np.pad(self.questions, (0, class_count - len(self.questions)))
        self.questions += np.bincount(classes, minlength=class_count)
        self._evidence = self._weigh()

    def probabilities(self, questions: Sequence[str], *, even_prior: bool = False) -> np.ndarray:
        likelihood = _SHARPNESS * csr_array(self._vectors(questions, grow=False) @ self._evidence).toarray()
        return softmax(likelihood + (0 if even_prior else np.log(self.questions + _PRIOR_QUESTIONS)), axis=1)

    def _weigh(self) -> csr_array:
        """Each feature's log likelihood in each class, over that in a class which never had it.

        A class's distribution is mixed with the uniform one, the more so while there are few questions.
        A feature then counts by how few classes share it.
        """
        counts = self._counts
        feature_count, class_count = len(self._features), len(self.questions)
        feature = np.repeat(np.arange(feature_count), np.diff(counts.indptr))
        rate = counts.data / counts.sum(axis=0)[counts.indices]
        spread = np.bincount(feature, entr(rate / np.bincount(feature, rate)[feature]))
        telling = 1 + _LEAST_TELLING - spread / np.log(max(class_count, 2))
        trust = self.questions.mean() / (self.questions.mean() + _PRIOR_QUESTIONS)
        odds = trust * (1 - self.smoothing) / self.smoothing * feature_count
        evidence = telling[feature] * np.log1p(odds * rate)
        return csr_array((evidence, counts.indices, counts.indptr), shape=counts.shape)

    def _vectors(self, questions: Sequence[str], *, grow: bool) -> csr_array:
        """One unit-length row a question. Each distinct word is taken apart once."""
        split = [words(question) for question in questions]
        distinct = TermColumns()
        has_word = distinct.counts(split, grow=True)
        stems = {word: stem(word) for word in distinct.columns}
        parts = [[root, *(_RUN + run for run in letter_runs(word, (3, 4)))] for word, root in stems.items()]
        pairs = [[f"{_PAIR}{stems[a]} {stems[b]}" for a, b in pairwise(row)] for row in split]
        has_part = self._features.counts(parts, grow=grow)
        has_pair = self._features.counts(pairs, grow=grow)
        has_part.resize((len(parts), len(self._features)))
        if grow:
            self._worth = np.array([_WEIGHTS.get(feature[0], 1.0) for feature in self._features.columns])
        vectors = csr_array(has_word @ has_part + has_pair)
        row = np.repeat(np.arange(len(split)), np.diff(vectors.indptr))
        worth = self._worth[vectors.indices]
        vectors.data = worth / np.sqrt(np.bincount(row, worth**2))[row]
        return vectors
