"""What examples make of a provision's candidates: a new provision is learned, and a shipped one corrected."""

from typing import NamedTuple

import numpy as np
import polars as pl

from .model import CANDIDATE_SCHEMA, LIKELY, best_candidates
from .passages import Passages
from .teaching import ExampleSpace, PassageVectors, TaughtModel

_DOUBTFUL = 0.4
"""The most support that a shipped candidate has if Kinfold did not stand by it."""


class ProvisionExamples(NamedTuple):
    """`passages` has each as a document, and `answers` has its yes, no or unrelated.

    With `no_is_answer`, an example of no says the opposite. Otherwise it only rules out a yes.
    """

    provision: str
    passages: Passages
    answers: np.ndarray
    is_shipped: bool
    no_is_answer: bool


class TaughtProvision:
    def __init__(self, examples: ProvisionExamples, sample: Passages) -> None:
        self._examples, self._space = examples, ExampleSpace(sample, examples.passages)
        wanted = examples.answers == "yes"
        learns = not examples.is_shipped and wanted.any() and len(self._space.scales)
        self._model = TaughtModel(self._space, sample, wanted) if learns else None

    def candidates(self, passages: Passages, shipped: pl.DataFrame) -> pl.DataFrame:
        """`shipped` has what the shipped weights found of this provision. Both have CANDIDATE_SCHEMA."""
        if not passages.rows.height:
            return shipped
        vectors = self._space.vectors(passages)
        rows = pl.DataFrame({"row": np.arange(passages.rows.height), "document": passages.runs()[0]})
        answers = ["yes", "no"] if self._examples.is_shipped else ["yes"]
        found = pl.concat(self._answering(answer, rows, vectors, shipped) for answer in answers)
        is_best = pl.col("support") + pl.col("pull") * pl.col("wanted")
        best_answer = pl.col("answer").sort_by(is_best).last().over("document")
        found = found.with_columns(stands=(pl.col("support") >= LIKELY) & (pl.col("answer") == best_answer))
        chance = pl.when("stands").then("answer_probability").max().fill_null(pl.col("probability").max())
        is_changed = pl.lit(not self._examples.is_shipped) | (pl.col("pull") > 0).any().over("document")
        found = found.with_columns(
            answer_probability=pl.when(is_changed)
            .then(chance.over("document", "answer"))
            .otherwise("answer_probability"),
            provision=pl.lit(self._examples.provision),
        )
        return self._explained(passages, best_candidates(found))

    def _answering(
        self, answer: str, rows: pl.DataFrame, vectors: PassageVectors, shipped: pl.DataFrame
    ) -> pl.DataFrame:
        """Each passage's probabilities and `support` for one answer, pulled toward its nearest example."""
        answers = self._examples.answers
        counts = (answers != "no") | (answer == "yes") | self._examples.no_is_answer
        pull, wanted = self._space.pulls(vectors, answers == answer, counts)
        rows = rows.with_columns(pull=pull, wanted=wanted, answer=pl.lit(answer))
        rows = rows.join(shipped, on=["row", "answer"], how="left", maintain_order="left")
        if self._model:
            learned = pl.Series(self._model.probabilities(vectors))
            rows = rows.with_columns(probability=learned, answer_probability=learned, support=learned)
        else:
            unsupported = pl.col("probability").clip(upper_bound=_DOUBTFUL)
            rows = rows.with_columns(support=pl.when("stands").then(1).otherwise(unsupported))
        before = pl.col("probability", "answer_probability", "support").fill_null(0)
        return rows.with_columns(before * (1 - pl.col("pull")) + pl.col("pull") * pl.col("wanted"))

    def _explained(self, passages: Passages, found: pl.DataFrame) -> pl.DataFrame:
        is_new = pl.col("stands") & pl.col("deciding").is_null()
        examples = self._space.examples[np.flatnonzero(self._examples.answers != "unrelated")]
        weights = self._model.weights if self._model else examples.sum(axis=0)
        new = found.filter(is_new)
        new = new.with_columns(self._space.deciding(passages, new["row"].to_numpy(), weights))
        others = found.filter(~is_new).with_columns(deciding=pl.when("stands").then("deciding"))
        return pl.concat([new, others]).select(*CANDIDATE_SCHEMA).cast(pl.Schema(CANDIDATE_SCHEMA))
