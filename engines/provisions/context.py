"""What the document adds to a passage's own score: the inputs of the second and third stages."""

from typing import NamedTuple

import numpy as np
import polars as pl

from .passages import Passages

LEAST_SCORE = -0.9
"""Lower scores go no further. -1 is a clear no: nearer to it, a few more are found for much more work."""
LEAST_PROBABILITY = 0.01
YES = 0


class Labels(NamedTuple):
    """A model's labels: each is a `provision`, by its number, with an `answer`: 0 for yes, and 1 for no."""

    provision: np.ndarray
    answer: np.ndarray

    def by_provision(self, values: np.ndarray, missing: float) -> np.ndarray:
        """Rows with a column for each label, as rows by provisions by answers."""
        spread = np.full((len(values), self.provision.max() + 1, 2), missing, np.float32)
        spread[:, self.provision, self.answer] = values
        return spread


class ScoredPassages:
    """The pairs of a passage (`row`) and a `label` that the first stage lets through."""

    def __init__(self, passages: Passages, labels: Labels, scores: np.ndarray, denied: np.ndarray) -> None:
        """A passage that has `denied` a provision goes no further for it."""
        scores = np.where(denied[:, labels.provision], -1, scores)
        self._passages, self._labels, self._scores = passages, labels, scores.clip(-1)
        self.row, self.label = np.nonzero(scores > LEAST_SCORE)
        documents, self._starts = passages.runs()
        self.document = documents[self.row]
        self.provision, self.answer = labels.provision[self.label], labels.answer[self.label]
        self._own = scores[self.row, self.label]
        self._best = labels.by_provision(np.maximum.reduceat(self._scores, self._starts), -1)

    def passage_inputs(self, cues: np.ndarray) -> np.ndarray:
        """A row for each pair. `cues` has the kinds of cue of its provision that it matches."""
        passages, row, own = self._passages, self.row, self._own
        context = passages.context[row]
        best = self._best[self.document, self.provision]
        pairs = np.arange(len(row))
        ranked = pl.DataFrame({"document": self.document, "label": self.label, "own": own}).select(
            rank=pl.col("own").rank("min", descending=True).over("document", "label").log(),
            others=((pl.col("own") - LEAST_SCORE).sum() - pl.col("own") + LEAST_SCORE)
            .over("document", "label")
            .log1p(),
        )
        scores = self._scores[row]
        opposite = self._labels.by_provision(scores, -1)[pairs, self.provision, 1 - self.answer]
        scores[pairs, self.label] = -1
        lengths = [passages.part(name, "words").list.len().fill_null(0) for name in ("lead_in", "own")]
        sizes = np.diff(self._starts, append=passages.rows.height)
        columns = [
            own, best[pairs, self.answer], *ranked, scores.max(axis=1),
            opposite, best[pairs, 1 - self.answer], self.answer,
            *self._around("position"), *self._around(pl.coalesce("parent", "position").alias("section")),
            self._beside(-1), self._beside(1),
            np.maximum(self._beside(-2), self._beside(-3)), np.maximum(self._beside(2), self._beside(3)),
            np.log((lengths[0] + lengths[1]).to_numpy()[context]),
            (row - self._starts[self.document]) / sizes[self.document],
            lengths[0].to_numpy()[context] > 0, passages.leads_in()[row],
            passages.rows["sentence"].to_numpy()[row] == 1,
            passages.part("own", "is_open").to_numpy()[context],
            *cues.T,
        ]  # fmt: skip
        return np.array(columns, np.float32).T

    def document_inputs(self, probabilities: np.ndarray, cues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By document and provision: the inputs, and the best probability of each answer."""
        best, total = np.zeros_like(self._best), np.zeros_like(self._best)
        np.maximum.at(best, (self.document, self.provision, self.answer), probabilities)
        np.add.at(total, (self.document, self.provision, self.answer), probabilities)
        cued = np.zeros((*best.shape[:2], cues.shape[1]), np.float32)
        np.maximum.at(
            cued, (self.document, self.provision), cues * np.exp(self._own.clip(None, 0))[:, None] / 2
        )
        return np.concatenate([self._best, best, np.log1p(total - best), cued], axis=2), best

    def _around(self, key: str | pl.Expr) -> tuple[np.ndarray, np.ndarray]:
        """The best and the mean score in each pair's run of passages."""
        run, starts = self._passages.runs(key)
        own = run[self.row], self.label
        sizes = np.diff(starts, append=len(run))[own[0]]
        # A score that went no further is as good as -1, so the pairs alone are enough.
        best, total = (np.zeros((len(starts), self._scores.shape[1]), np.float32) for _ in range(2))
        np.maximum.at(best, own, self._own + 1)
        np.add.at(total, own, self._own + 1)
        return best[own], total[own] / sizes

    def _beside(self, offset: int) -> np.ndarray:
        rows = self.row + offset
        ends = np.r_[self._starts[1:], len(self._scores)]
        inside = (rows >= self._starts[self.document]) & (rows < ends[self.document])
        return np.where(inside, self._scores[rows * inside, self.label], -1)
