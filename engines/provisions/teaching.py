"""Learning a provision from a few examples and the dataset's own unlabelled passages."""

from typing import Any, NamedTuple, cast

import numpy as np
import polars as pl
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_array, diags_array, vstack
from scipy.special import expit

from ...core.sentences import NEGATED
from .deciding import deciding_words
from .features import DENIED, FeatureIndex, FeatureOccurrences, distinct_features, occurrences
from .passages import Passages

# These were chosen on the filers that `benchmarks.provisions` does not hold back.
_KIND_WEIGHTS = np.array([1, 0.3, 0.3])
"""Of words, pairs and negated words."""
_CLAUSE_WEIGHT = 1.5
"""Of the clause around a sentence. More finds whole clauses better, and single sentences worse."""
_TOPICS, _TOPIC_WEIGHT = 40, 0.15
"""Latent topics join words that keep the same company. More finds common kinds, and blurs rare ones."""
_PENALTY, _GUESS_PENALTY, _REJECTION_PENALTY = 2, 4, 0.5
_ROUNDS, _MOST_GUESSES = 2, 40
_UNSURE = 0.55
"""A passage that scores this share of the examples' score may be one of them, so is no counter-example."""
_BACKGROUND, _TOPIC_ROWS = 1000, 3000
_USUAL_SCORE, _SHARE_OF_EXAMPLES, _LEAST_THRESHOLD = 0.45, 0.35, 0.09
_STEEPNESS = 6
_SAME = 0.85
_PULLS = {True: (0.25, 0.7), False: (0.5, 0.9)}
"""The likeness at which an example starts to pull a passage, and at which it decides it. A rejected passage
usually resembles the true ones, so it reaches less far.
"""


class PassageVectors(NamedTuple):
    """TF-IDF vectors of unit length. A passage is its sentence plus its `clause`, which is left unsummed."""

    sentences: csr_array
    clauses: csr_array
    clause: np.ndarray
    lengths: np.ndarray
    negated: np.ndarray

    def times(self, columns: np.ndarray) -> np.ndarray:
        summed = self.sentences @ columns + _CLAUSE_WEIGHT * (self.clauses @ columns)[self.clause]
        return summed / self.lengths[:, None]

    def rows(self, chosen: np.ndarray) -> csr_array:
        summed = self.sentences[chosen] + _CLAUSE_WEIGHT * self.clauses[self.clause[chosen]]
        return csr_array(diags_array(1 / self.lengths[chosen]) @ summed)


class ExampleSpace:
    """The words of some examples and of a sample of the dataset, in which their likeness is measured."""

    def __init__(self, sample: Passages, examples: Passages) -> None:
        """Each example is a document of one clause."""
        found = [(_worded(each), each.contexts.height) for each in (sample, examples)]
        index, kinds = distinct_features([own for each, _ in found for own in each])
        counts = sum(np.bincount(index.presence(*each).indices, minlength=len(kinds)) for each in found)
        rarity = 0.5 + np.log((1 + sum(size for _, size in found)) / (1 + counts))
        self.index = FeatureIndex(index.features[counts > 1])
        self.scales = (rarity * _KIND_WEIGHTS[kinds])[counts > 1].astype(np.float32)
        own = self.vectors(examples)
        self.examples = own.clauses
        self._is_long = np.bincount(own.clause) > 1
        self._negated = np.bincount(own.clause, own.negated) > 0

    def vectors(self, passages: Passages) -> PassageVectors:
        presence = self.index.presence(_worded(passages), passages.contexts.height)[passages.context]
        clause, _ = passages.runs("position")
        in_clauses = (
            csr_array((np.ones(len(clause), np.float32), (clause, np.arange(len(clause))))) @ presence
        )
        (sentences, own), (clauses, whole) = self._unit(presence), self._unit(in_clauses)
        lengths = np.sqrt(1 + _CLAUSE_WEIGHT**2 + 2 * _CLAUSE_WEIGHT * own / whole[clause])
        negated = (passages.words(passages.context).list.max() >= NEGATED).to_numpy()
        return PassageVectors(sentences, clauses, clause, lengths.astype(np.float32), negated)

    def nearest(self, vectors: PassageVectors, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each passage's likeness to the nearest of some examples, and which that is. Of equals, the latest.

        A long example is also compared with the whole clause. A negation on one side quarters the likeness.
        """
        likeness, nearest = np.zeros(len(vectors.clause), np.float32), np.zeros(len(vectors.clause), np.int64)
        sentences, clauses = vectors.sentences.tocsc(), vectors.clauses.tocsc()
        for example in np.flatnonzero(among):
            row = self.examples[[example]]
            own = sentences[:, row.indices] @ row.data
            own[vectors.negated != self._negated[example]] /= 4
            if self._is_long[example]:
                own = np.maximum(own, (clauses[:, row.indices] @ row.data)[vectors.clause])
            nearest[own >= likeness] = example
            likeness = np.maximum(likeness, own)
        return likeness, nearest

    def pulls(
        self, vectors: PassageVectors, wanted: np.ndarray, among: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How far, from 0 to 1, each passage's nearest example decides it; and whether that is `wanted`."""
        likeness, nearest = self.nearest(vectors, among)
        start, end = np.array([_PULLS[False], _PULLS[True]])[wanted[nearest].astype(int)].T
        return ((likeness - start) / (end - start)).clip(0, 1), wanted[nearest]

    def deciding(self, passages: Passages, rows: np.ndarray, weights: np.ndarray) -> pl.Series:
        """The places of the words in some passages that count most, by a weight for each of this space's."""
        weights = np.r_[weights * self.scales, 0]
        return deciding_words(passages, rows, lambda _, features: weights[self.index.columns(features)])

    def _unit(self, presence: csr_array) -> tuple[csr_array, np.ndarray]:
        weighed = csr_array(
            (self.scales[presence.indices], presence.indices, presence.indptr), presence.shape
        )
        lengths = np.sqrt(weighed.power(2).sum(axis=1) + 1e-6)
        weighed.data /= np.repeat(lengths, np.diff(weighed.indptr))
        return weighed, lengths


class TaughtModel:
    """Kernel ridge regression of the examples against a background of the dataset's other passages.

    The background holds unlabelled instances, so those that look like the examples are left out of it, and
    the likeliest join the examples (self-training). The threshold follows from how the examples score when
    each in turn is left out.
    """

    def __init__(self, space: ExampleSpace, sample: Passages, wanted: np.ndarray) -> None:
        from sklearn.utils.extmath import randomized_svd

        vectors, count = space.vectors(sample), int(wanted.sum())
        _, distinct = np.unique(sample.context, return_index=True)
        distinct = np.random.default_rng(0).permutation(distinct)
        rows = vectors.rows(distinct[:_TOPIC_ROWS])
        topics = max(1, min(_TOPICS, len(distinct) // 4, len(space.scales)))
        self._topics = randomized_svd(rows, topics, n_iter=cast(Any, 2), random_state=0)[2].T
        self._centre = (rows @ self._topics).mean(axis=0)
        sampled = self._topical(vectors.times(self._topics))
        positives, negatives = space.examples[np.flatnonzero(wanted)], space.examples[np.flatnonzero(~wanted)]
        is_example = space.nearest(vectors, np.ones(len(wanted), bool))[0] > _SAME
        is_example = np.isin(vectors.clause, vectors.clause[is_example])

        self._learn(positives, np.full(count, 1 / count))
        scores, among = self._scores(vectors, sampled), self._kernel(positives)
        own = (among.sum() - among.trace()) / (count * (count - 1)) if count > 1 else _USUAL_SCORE
        shares = (scores - scores.mean()) / max(own - scores.mean(), _LEAST_THRESHOLD)
        for _ in range(_ROUNDS):
            guesses = _best_of_clauses(np.where(is_example, 0, shares), vectors.clause)
            unsure = is_example | np.isin(vectors.clause, vectors.clause[shares > _UNSURE])
            background = distinct[~unsure[distinct]][:_BACKGROUND]
            parts = [positives, vectors.rows(guesses), negatives, vectors.rows(background)]
            sizes = [part.shape[0] for part in parts]
            penalties = np.repeat([_PENALTY, _GUESS_PENALTY, _REJECTION_PENALTY, _PENALTY], sizes)
            left_out = self._ridge(csr_array(vstack(parts)), np.repeat([1, 1, 0, 0], sizes), penalties)
            scores = self._scores(vectors, sampled)
            scores[guesses] = left_out[count:]
            # One example that is left out has no other to be found by, so the usual score counts as one more.
            own = (left_out[:count].sum() * (count > 1) + _USUAL_SCORE) / (count * (count > 1) + 1)
            shares = scores / max(own, _LEAST_THRESHOLD)
        self.threshold = _LEAST_THRESHOLD + _SHARE_OF_EXAMPLES * max(own, 0)

    def probabilities(self, vectors: PassageVectors) -> np.ndarray:
        """A half at the threshold."""
        scores = self._scores(vectors, self._topical(vectors.times(self._topics)))
        return expit(_STEEPNESS * (scores / self.threshold - 1))

    def _topical(self, projected: np.ndarray) -> np.ndarray:
        centred = projected - self._centre
        return np.sqrt(_TOPIC_WEIGHT) * centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)

    def _kernel(self, rows: csr_array) -> np.ndarray:
        topical = self._topical(rows @ self._topics)
        return (rows @ rows.T).toarray() + topical @ topical.T

    def _ridge(self, rows: csr_array, targets: np.ndarray, penalties: np.ndarray) -> np.ndarray:
        """Learns, and gives the score that each positive row would have if it were left out."""
        count = targets.sum()
        factors = cho_factor(self._kernel(rows) + np.diag(penalties))
        solved = cho_solve(factors, np.c_[targets, np.eye(len(targets), count)])
        self._learn(rows, solved[:, 0])
        return 1 - solved[:count, 0] / solved[:count, 1:].diagonal()

    def _learn(self, rows: csr_array, multipliers: np.ndarray) -> None:
        self.weights = (rows.T @ multipliers).astype(np.float32)
        self._topic_weights = multipliers @ self._topical(rows @ self._topics)

    def _scores(self, vectors: PassageVectors, topical: np.ndarray) -> np.ndarray:
        return vectors.times(self.weights[:, None])[:, 0] + topical @ self._topic_weights


def _worded(passages: Passages) -> list[FeatureOccurrences]:
    return [each for each in occurrences(passages) if each.kind <= DENIED]


def _best_of_clauses(shares: np.ndarray, clause: np.ndarray) -> np.ndarray:
    """The best passages that score as well as the examples do, no two from one clause."""
    ranked = np.argsort(-shares, kind="stable")[: (shares > 1).sum()]
    return ranked[np.sort(np.unique(clause[ranked], return_index=True)[1])][:_MOST_GUESSES]
