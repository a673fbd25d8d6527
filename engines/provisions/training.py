"""Learning the weights from labelled documents. Each stage learns from the held-out results of the last."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from .context import LEAST_PROBABILITY, Labels, ScoredPassages
from .features import HEADING, FeatureIndex, cue_features, denials, distinct_features, normalised, occurrences
from .model import ProvisionWeights, answer_chances, answers_given, matched_cues
from .passages import Passages

FOLDS = 5
WRITTEN = -1
"""The group of a written example. It is no real document, so only the first stage learns from it."""

# These were chosen by cross-validation on the filers that were not held back; each matters by under 0.01.
_LEAST_DOCUMENTS = 3
_KIND_WEIGHTS = np.array([1, 0.7, 0.6, 1.5, 1, 0.5])
_PIVOT = 0.7
_CUE_WEIGHT, _POSITIVE_WEIGHT, _WRITTEN_WEIGHT = 1.5, 2, 2
_OWN_SLOPES = 0.25
"""How freely a provision's third stage departs from the one that all share."""
_MOST_PLAIN = 14_000
"""Of passages with no label, a sample of this size stands for all. That trades accuracy for time."""
_NEVER = -30

Measure = Callable[[np.ndarray, np.ndarray], float]


class LabelledPassages(NamedTuple):
    """Answers are 0 for silence, 1 for yes and 2 for no, with a column for each provision.

    groups: for each document, a number that it shares with those that must stay in its fold.
    answers: each document's. evidence: the answer that each passage overlaps the evidence for.
    exact: where it is close enough to that evidence to count as found. asked: where its label is known.
    """

    passages: Passages
    provisions: list[str]
    groups: np.ndarray
    answers: np.ndarray
    evidence: np.ndarray
    exact: np.ndarray
    asked: np.ndarray


def fit_provisions(labelled: LabelledPassages, measure: Measure) -> ProvisionWeights:
    """`measure` scores documents' answers against the true ones. The threshold is chosen by it."""
    passages, provisions = labelled.passages, labelled.provisions
    documents, _ = passages.runs()
    real = labelled.groups != WRITTEN
    ranks = np.searchsorted(np.unique(labelled.groups[real]), labelled.groups)
    folds = np.where(real, ranks % FOLDS, WRITTEN)[documents]
    labels = Labels(*np.nonzero(np.stack([(labelled.evidence == n).any(axis=0) for n in (1, 2)], axis=1)))
    targets = labelled.evidence[:, labels.provision] == 1 + labels.answer

    index, presence, scales, pivots = _features(passages, documents, provisions)
    linear = _FirstStage(labelled, labels, targets, folds, index, normalised(presence, scales, pivots))
    scored = ScoredPassages(passages, labels, linear.held_out_scores(), denials(passages, provisions))
    coefficients, intercepts = linear.fit(np.ones(len(folds), bool))
    step = np.abs(coefficients).max(axis=0) / 127

    cues = matched_cues(presence, index, provisions)[passages.context[scored.row], scored.provision]
    found = targets[scored.row, scored.label] & labelled.exact[scored.row, scored.provision]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network, probabilities = _second_stage(
            scored.passage_inputs(cues), scored.label, found, folds[scored.row], targets.sum(axis=0)
        )
    inputs, best = (each[real] for each in scored.document_inputs(probabilities, cues))
    answering = _third_stage(inputs, best.max(axis=2) >= LEAST_PROBABILITY, labelled.answers[real])
    threshold = _threshold(answer_chances(inputs, best, *answering), labelled.answers[real], measure)
    numbers = (step, intercepts, *network, *answering, threshold)
    return ProvisionWeights(
        np.array(provisions), *labels, index.features, scales, pivots,
        np.round(coefficients / step).astype(np.int8), *(np.asarray(each, np.float32) for each in numbers),
    )  # fmt: skip


def _features(
    passages: Passages, documents: np.ndarray, provisions: list[str]
) -> tuple[FeatureIndex, csr_array, np.ndarray, np.ndarray]:
    """The features that enough documents have, which leaves out names; their presence, scales and pivots."""
    found = occurrences(passages)
    index, kinds = distinct_features(found)
    presence = index.presence(found, passages.contexts.height)
    uses = csr_array((np.ones(len(documents), np.float32), (documents, passages.context)))
    holders = csr_array(uses @ presence)
    kept = np.bincount(holders.indices, minlength=len(kinds)) >= _LEAST_DOCUMENTS
    kept = np.flatnonzero(kept | np.isin(index.features, cue_features(provisions)))
    presence, kinds = presence[:, kept], kinds[kept]
    rarity = 1 + np.log(presence.shape[0] / (1 + np.bincount(presence.indices, minlength=len(kept))))
    blocks = np.c_[kinds < HEADING, kinds >= HEADING]
    scales = (blocks * (rarity * _KIND_WEIGHTS[kinds])[:, None]).astype(np.float32)
    pivots = np.array([_PIVOT * np.median(presence @ scales[:, 0] ** 2), 1], np.float32)
    return FeatureIndex(index.features[kept]), presence, scales, pivots


class _FirstStage:
    """A linear SVM for each label, on features that are scaled by how unevenly they fall (NBSVM)."""

    def __init__(
        self,
        labelled: LabelledPassages,
        labels: Labels,
        targets: np.ndarray,
        folds: np.ndarray,
        index: FeatureIndex,
        contexts: csr_array,
    ) -> None:
        self._rows, self._targets, self._folds = contexts[labelled.passages.context], targets, folds
        self._asked = labelled.asked[:, labels.provision]
        self._cues = index.columns(cue_features(labelled.provisions))[labels.provision]
        strong = self._cues[:, 0][self._cues[:, 0] >= 0]
        telling = targets.any(axis=1) | (folds == WRITTEN) | (self._rows[:, strong].sum(axis=1) > 0)
        share = min(1, _MOST_PLAIN / max((~telling).sum(), 1))
        sampled = np.random.default_rng(0).random(len(folds)) < share
        self._weights = np.where(telling, 1, sampled / share) * np.where(folds == WRITTEN, _WRITTEN_WEIGHT, 1)

    def held_out_scores(self) -> np.ndarray:
        scores = np.full(self._targets.shape, -1, np.float32)
        for fold in range(FOLDS):
            coefficients, intercepts = self.fit(self._folds != fold)
            scores[self._folds == fold] = self._rows[self._folds == fold] @ coefficients + intercepts
        return scores

    def fit(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        used = np.flatnonzero(chosen & (self._weights > 0))
        rows, width = self._rows[used], self._rows.shape[1]
        structure = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        shares = (1 + np.bincount(rows.indices, minlength=width)) / len(used)
        coefficients, intercepts = np.zeros((width, len(self._cues))), np.full(len(self._cues), -1.0)
        for label, wanted in enumerate(self._targets[used].T):
            if not wanted.any():
                continue
            lift = (1 + np.bincount(rows[wanted].indices, minlength=width)) / (1 + wanted.sum() * shares)
            scale = (1 + np.abs(np.log(lift))) / 1.5
            scale[self._cues[label][self._cues[label] >= 0]] *= _CUE_WEIGHT
            svm: Any = LinearSVC(
                C=0.4, dual=cast(Any, True), tol=0.1, class_weight={1: _POSITIVE_WEIGHT}, random_state=0
            )
            scaled = csr_array((rows.data * scale[rows.indices], *structure), shape=rows.shape)
            svm.fit(scaled, wanted.astype(int), self._weights[used] * self._asked[used, label])
            coefficients[:, label], intercepts[label] = svm.coef_[0] * scale, svm.intercept_[0]
        return coefficients, intercepts


def _second_stage(
    inputs: np.ndarray, label: np.ndarray, found: np.ndarray, folds: np.ndarray, counts: np.ndarray
) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
    """A small network for each fold that is left out, joined as one; and the held-out probabilities."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    codes = np.c_[np.eye(len(counts)), np.log1p(counts) / 2 - 2]
    rows = np.c_[(inputs - mean) / spread, codes[label]].astype(np.float32)
    probabilities, networks = np.zeros(len(rows), np.float32), []
    for fold in range(FOLDS):
        network: Any = MLPClassifier(
            (32,), alpha=0.4, max_iter=30, learning_rate_init=0.003, random_state=fold
        )
        networks.append(network.fit(rows[folds != fold], found[folds != fold]))
        probabilities[folds == fold] = network.predict_proba(rows[folds == fold])[:, 1]
    first = np.hstack([network.coefs_[0] for network in networks])
    hidden = first[: len(mean)] / spread[:, None]
    bias = np.hstack([network.intercepts_[0] for network in networks]) - mean @ hidden
    output = np.concatenate([network.coefs_[1][:, 0] for network in networks]) / FOLDS
    output_bias = np.mean([network.intercepts_[1][0] for network in networks])
    return (hidden, bias + codes @ first[len(mean) :], output, np.array(output_bias)), probabilities


def _third_stage(
    inputs: np.ndarray, raised: np.ndarray, answers: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """One multinomial regression, in which each provision has its own bias and a little of its own slopes."""
    count, width = inputs.shape[1:]
    mean, gain = inputs[raised].mean(axis=0), 3
    shared, codes = gain * (inputs[raised] - mean), np.eye(count)[np.nonzero(raised)[1]]
    own = _OWN_SLOPES * (codes[:, :, None] * shared[:, None, :]).reshape(len(codes), -1)
    fitted: Any = LogisticRegression(max_iter=500).fit(csr_array(np.c_[shared, codes, own]), answers[raised])
    coefficients, intercepts = fitted.coef_.T, fitted.intercept_
    if len(fitted.classes_) == 2:  # No document answers no.
        coefficients, intercepts = coefficients * [0, 1, 0], np.r_[0, intercepts, _NEVER]
    slopes, biases, own_slopes = np.split(coefficients, [width, width + count])
    weights = gain * (slopes + _OWN_SLOPES * own_slopes.reshape(count, width, -1))
    return weights, intercepts + biases - mean @ weights


def _threshold(chances: np.ndarray, answers: np.ndarray, measure: Measure) -> float:
    """The best, when each is taken together with those near it: the measure is noisy."""
    thresholds = np.linspace(0.1, 0.7, 61)
    values = [measure(answers_given(chances, threshold), answers) for threshold in thresholds]
    return thresholds[5 + np.convolve(values, np.ones(11), "valid").argmax()]
