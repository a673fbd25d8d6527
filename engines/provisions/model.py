"""Applying the learned weights: passages are scored, then weighed in their document, which then answers."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import expit, softmax

from ...core.sentences import CUE_KINDS
from .context import LEAST_PROBABILITY, YES, Labels, ScoredPassages
from .deciding import deciding_words
from .features import FeatureIndex, cue_features, denials, normalised, occurrences
from .passages import Passages

MOST_CANDIDATES = 20
"""Of one document and provision."""
LIKELY = 0.5
"""Besides its best passage, a document's answer rests on those that are this probable."""
LEAST_SUPPORT = 0.3
"""A passage below this supports no answer without a cue. It is only the nearest thing to one."""
_IN_FAVOUR = [CUE_KINDS.index("2"), CUE_KINDS.index("1")]
DENIAL_PROBABILITY = 0.85
"""Chosen, since no public set labels denials. The frames sometimes deny a thing beside the provision."""
_AT_ONCE = 4_000
"""Passages whose features are held together. They then stay in the processor's cache."""
ANSWERS = pl.Series("answer", ["yes", "no"])
CANDIDATE_SCHEMA = {
    "row": pl.Int64, "provision": pl.String, "answer": pl.String, "probability": pl.Float32,
    "answer_probability": pl.Float32, "stands": pl.Boolean, "deciding": pl.List(pl.Int32),
}  # fmt: skip
"""row: the passage. answer_probability: that its document has this answer. stands: Kinfold stands by it.
deciding: for one that stands, the places of the words that weighed most, from 1.
"""


class ProvisionWeights(NamedTuple):
    """Plain arrays, so that they can be saved without pickling.

    The first stage is linear: `coefficients` are bytes, to be multiplied by their label's `step`.
    The second has one hidden layer, with a bias for each label, and gives a passage's probability.
    The third is a softmax for each provision over silence, yes and no. An answer needs `threshold`.
    """

    provisions: np.ndarray
    label_provision: np.ndarray
    label_answer: np.ndarray
    features: np.ndarray
    scales: np.ndarray
    pivots: np.ndarray
    coefficients: np.ndarray
    step: np.ndarray
    intercepts: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    answering: np.ndarray
    answering_bias: np.ndarray
    threshold: np.ndarray


class ProvisionModel:
    def __init__(self, weights: ProvisionWeights) -> None:
        self.weights = weights
        self.provisions: list[str] = weights.provisions.tolist()
        self._labels = Labels(weights.label_provision, weights.label_answer)
        self._index = FeatureIndex(weights.features)

    def candidates(self, passages: Passages) -> pl.DataFrame:
        """Rows of CANDIDATE_SCHEMA. A document's result depends on no other document."""
        if not passages.rows.height:
            return pl.DataFrame(schema=CANDIDATE_SCHEMA)
        weights = self.weights
        batches = (passages._replace(contexts=each) for each in passages.contexts.iter_slices(_AT_ONCE))
        scores, cues = map(np.concatenate, zip(*map(self._first_stage, batches), strict=True))
        denied = denials(passages, self.provisions)
        scored = ScoredPassages(passages, self._labels, scores[passages.context], denied)
        cues = cues[passages.context[scored.row], scored.provision]
        hidden = scored.passage_inputs(cues) @ weights.hidden + weights.hidden_bias[scored.label]
        probabilities = expit(hidden.clip(0) @ weights.output + weights.output_bias)
        chances = answer_chances(*scored.document_inputs(probabilities, cues), *self._answering)
        given, place = answers_given(chances, weights.threshold), (scored.document, scored.provision)
        found = pl.DataFrame(
            {
                "row": scored.row,
                "document": scored.document,
                "label": scored.label,
                "provision": pl.Series(self.provisions).gather(scored.provision),
                "answer": ANSWERS.gather(scored.answer),
                "probability": probabilities,
                "answer_probability": chances[*place, scored.answer],
                "is_answer": given[place] == 1 + scored.answer,
                "is_support": (probabilities >= LEAST_SUPPORT) | cues[:, _IN_FAVOUR].any(axis=1),
            }
        )
        rank = pl.col("probability").rank("ordinal", descending=True)
        is_best = (rank.over("document", "label") == 1) & pl.col("is_support")
        found = found.with_columns(stands=pl.col("is_answer") & (is_best | (pl.col("probability") >= LIKELY)))
        found = pl.concat([found, self._denied(passages, denied, chances, given)], how="diagonal_relaxed")
        return self._explained(passages, best_candidates(found))

    def _first_stage(self, passages: Passages) -> tuple[np.ndarray, np.ndarray]:
        """Each context's scores, and its cues."""
        presence = self._index.presence(occurrences(passages), passages.contexts.height)
        scores = normalised(presence, self.weights.scales, self.weights.pivots) @ self._coefficients
        return scores + self.weights.intercepts, matched_cues(presence, self._index, self.provisions)

    def _denied(
        self, passages: Passages, denied: np.ndarray, chances: np.ndarray, given: np.ndarray
    ) -> pl.DataFrame:
        """A denial answers no, unless another passage of its document says yes."""
        row, provision = np.nonzero(denied)
        place = passages.runs()[0][row], provision
        found = {
            "row": row,
            "document": place[0],
            "label": np.searchsorted(self._labels.provision, provision),
            "provision": pl.Series(self.provisions).gather(provision),
            "answer_probability": DENIAL_PROBABILITY * (1 - chances[*place, YES]),
            "stands": given[place] != 1 + YES,
        }
        return pl.DataFrame(found).with_columns(answer=pl.lit("no"), probability=DENIAL_PROBABILITY)

    @cached_property
    def _coefficients(self) -> np.ndarray:
        return self.weights.coefficients * self.weights.step

    @property
    def _answering(self) -> tuple[np.ndarray, np.ndarray]:
        return self.weights.answering, self.weights.answering_bias

    def _explained(self, passages: Passages, found: pl.DataFrame) -> pl.DataFrame:
        standing = found.filter("stands")
        labels, scales = standing["label"].to_numpy(), self.weights.scales[:, 0]

        def weigh(rows: np.ndarray, features: np.ndarray) -> np.ndarray:
            columns = self._index.columns(features)
            return self._coefficients[columns, labels[rows]] * scales[columns] * (columns >= 0)

        deciding = deciding_words(passages, standing["row"].to_numpy(), weigh)
        found = pl.concat([standing.with_columns(deciding), found.filter(~pl.col("stands"))], how="diagonal")
        return found.select(*CANDIDATE_SCHEMA).cast(pl.Schema(CANDIDATE_SCHEMA))


def best_candidates(found: pl.DataFrame) -> pl.DataFrame:
    """The most probable of each `document` and `provision`, with those that stand before the others."""
    rank = (pl.col("probability") + pl.col("stands")).rank("ordinal", descending=True)
    return found.filter(pl.col("probability") >= LEAST_PROBABILITY).filter(
        rank.over("document", "provision") <= MOST_CANDIDATES
    )


def matched_cues(presence: csr_array, index: FeatureIndex, provisions: list[str]) -> np.ndarray:
    """For each context and provision, which kinds of cue it matches."""
    columns = index.columns(cue_features(provisions))
    cues = presence[:, columns.clip(0).ravel()].astype(bool).toarray()
    return cues.reshape(-1, *columns.shape) & (columns >= 0)


def answer_chances(inputs: np.ndarray, best: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """By document and provision, the probabilities of yes and no. An answer needs a passage to rest on."""
    chances = softmax(np.einsum("dpi,pia->dpa", inputs, weights) + bias, axis=2)
    return chances[:, :, 1:] * (best >= LEAST_PROBABILITY)


def answers_given(chances: np.ndarray, threshold: np.ndarray | float) -> np.ndarray:
    """0 for silence, 1 for yes and 2 for no."""
    return (1 + chances.argmax(axis=2)) * (chances.max(axis=2) >= threshold)
