"""The search for the fittest graph: its size penalty, and the choice of direct search or distillation."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ..bitsets import pack_rows
from .distillation import RidgeModel, fit_ridge, synthetic_sample
from .evolution import evolve
from .feature_matrix import FeatureMatrix
from .genome import FitnessEvaluator, Genome
from .kernels import PRICE
from .model import SplitCondition
from .objective import Objective
from .packed_sample import TOTAL_WEIGHT, PackedSample, pack_sample
from .seeds import seed_graphs

MOST_DISTILLED_ROWS = 2000
_RIDGE_WORK = 7e8
_EDITS = 3000

# What a condition must earn, as shares of the weight: a floor, so that the graph stays readable; part of one
# row, or more where conditions outnumber rows; and what chance would gain, which grows with the error.
# Synthetic samples hold no noise, and have only a floor.
_FLOOR, _ROWS, _ERRORS, _DISTILLED_FLOOR = 0.0006, 0.7, 0.6, 0.001
_HIGHEST_PRICE = 0.002
"""A condition that earns this much is kept, however large the graph grows."""

_LEAST_OPTIMISM, _MOST_OPTIMISM = 1, 3
_CLEAR_LEAD = 8
"""In standard errors. The best of many graphs leads chance by a few on pure noise."""


class GraphSearch:
    """`weights` holds what one row of each class weighs."""

    def __init__(
        self,
        table: FeatureMatrix,
        conditions: Sequence[SplitCondition],
        labels: np.ndarray,
        weights: np.ndarray,
        objective: Objective,
        seed: int,
    ) -> None:
        self.table, self.conditions, self.labels, self.weights = table, conditions, labels, weights
        self.objective, self.edits, self.seed = objective, int(_EDITS * objective.effort), seed
        self.rng = Random(seed)
        self.sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
        self.one_row = float((weights[labels] ** 2).sum() / weights[labels].sum() ** 2)
        shares = self.sample.class_weights(self.sample.all_rows) / TOTAL_WEIGHT
        self.scale = (2 * np.sort(shares)[-2:].min()) ** 0.5
        """Lowers the prices where two classes have less weight: for many classes, or uneven costs."""
        of_columns = sum(not table.attributes[each.attribute].walk for each in conditions)
        self.overfit = min(3, max(1, of_columns / len(labels)) ** 0.5)
        """Above 1 where conditions outnumber rows, so that some fit by chance, in the ridge model too."""

    def fittest(self) -> Genome:
        if not self.conditions or len(np.unique(self.labels)) < 2:
            return FitnessEvaluator(self.sample, 0).build(
                [], int(self.sample.class_weights(self.sample.all_rows).argmax())
            )
        if not self._should_distil():
            return self._evolve_with_early_stop(self._seeds(self.sample))
        best = self._from_rows(self.sample, self.edits // 3)
        ridge = fit_ridge(self.table, self.conditions, self.labels, self.weights)
        if self._error_at(best, _MOST_OPTIMISM) >= ridge.error:
            distilled = self._distil(ridge, best)
            copy = best.evaluator.adopt(distilled)
            rival = max(copy.error + ridge.optimism / 2, self._error_at(copy, 2 * (self.overfit - 1)))
            if not self._errs_less(best, rival):
                return distilled
        return evolve([best], self.edits // 2, self.objective.breeding, self.rng)

    def _should_distil(self) -> bool:
        """When the rows are few, or a few of them carry the weight; and the ridge model is quick to fit."""
        rows, conditions = len(self.labels), len(self.conditions)
        return (
            1 / self.one_row <= MOST_DISTILLED_ROWS
            and rows * conditions * min(rows, conditions) <= _RIDGE_WORK
        )

    def _distil(self, ridge: RidgeModel, rival: Genome) -> Genome:
        distilled = synthetic_sample(
            ridge, self.table, self.labels, self.weights, np.random.default_rng(self.seed)
        )
        seeds = seed_graphs(
            FitnessEvaluator(distilled, _penalty(_DISTILLED_FLOOR * self.scale)), _penalty(_HIGHEST_PRICE)
        )
        return evolve(
            [*seeds, seeds[0].evaluator.adopt(rival)], self.edits // 2, self.objective.breeding, self.rng
        )

    def _from_rows(self, sample: PackedSample, edits: int) -> Genome:
        return evolve(self._seeds(sample), edits, self.objective.breeding, self.rng)

    def _evolve_with_early_stop(self, seeds: list[Genome]) -> Genome:
        """Evolves for a third of the edits. The rest are spent unless that gained no more than noise would,
        and the graph beats chance: an interaction shows no gain until it is found.
        """
        before = max(seed.fitness for seed in seeds)
        best = evolve(seeds, self.edits // 3, self.objective.breeding, self.rng)
        noise = (best.error * (1 - best.error) * self.one_row) ** 0.5
        guessing = 1 - self.sample.class_weights(self.sample.all_rows).max() / TOTAL_WEIGHT
        if (best.fitness - before) / TOTAL_WEIGHT <= noise and best.error < guessing - _CLEAR_LEAD * noise:
            return best
        return evolve([best, *seeds], self.edits - self.edits // 3, self.objective.breeding, self.rng)

    def _seeds(self, sample: PackedSample) -> list[Genome]:
        rows = _ROWS * self.overfit * min(1, self.scale**2 * len(self.weights) / 2)
        least = _FLOOR * self.scale + rows * self.one_row
        seeds = seed_graphs(FitnessEvaluator(sample, _penalty(least)), _penalty(_HIGHEST_PRICE))
        noise = _ERRORS * self.scale * max(seeds, key=lambda seed: seed.fitness).error * self.one_row**0.5
        evaluator = FitnessEvaluator(sample, max(seeds[0].evaluator.penalty, _penalty(least + noise)))
        return [evaluator.adopt(seed) for seed in seeds]

    def _error_at(self, genome: Genome, optimism: float) -> float:
        """The error on new rows, if each condition classes so many training rows rightly by chance."""
        return genome.error + optimism * self.one_row * genome.size / PRICE

    def _errs_less(self, best: Genome, rival: float) -> bool:
        """Whether searching the rows themselves errs less on new rows. A close case is cross-validated.

        The noisier the rows, the more the rival has the benefit of the doubt, up to three standard errors.
        """
        allowed = rival - min(rival**2, 3 * (rival * (1 - min(rival, 1)) * self.one_row) ** 0.5)
        if not self._error_at(best, _LEAST_OPTIMISM) < allowed <= self._error_at(best, _MOST_OPTIMISM):
            return self._error_at(best, _LEAST_OPTIMISM) < allowed
        thirds = pack_rows(np.arange(64 * len(self.sample.all_rows)) % 3 == np.arange(3)[:, None])
        for held in thirds:
            trained = self._from_rows(_within(self.sample, ~held), self.edits // 6)
            allowed -= FitnessEvaluator(_within(self.sample, held), 0).adopt(trained).error / len(thirds)
            if allowed <= 0:
                return False
        return True


def _penalty(price: float) -> int:
    return max(1, int(price * TOTAL_WEIGHT / PRICE))


def _within(sample: PackedSample, rows: np.ndarray) -> PackedSample:
    """Some of the rows, weighing as much as all did."""
    weight = max(1, sample.class_weights(sample.all_rows & rows).sum())
    weights = np.rint(sample.weights * (TOTAL_WEIGHT / weight)).astype(np.int64)
    return replace(sample, classes=sample.classes & rows, all_rows=sample.all_rows & rows, weights=weights)
