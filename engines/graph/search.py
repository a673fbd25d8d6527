"""The search for the fittest graph: its prices, and the choice between the rows alone and distillation."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from .distillation import Blend, WeightedRows, synthetic_rows
from .evolution import evolve
from .genome import FitnessEvaluator, Genome
from .kernels import PRICE
from .model import SplitCondition
from .objective import Objective
from .packed_sample import TOTAL_WEIGHT, PackedSample, pack_sample
from .seeds import seed_graphs

MOST_DISTILLED_ROWS = 2000
_RIDGE_WORK = 1e9
_EDITS = 2400

# What a condition must earn, as shares of the weight: a floor, so that the graph stays readable; part of one
# row, or more where conditions outnumber rows; and what chance would gain, which grows with the error.
_FLOOR, _ROWS, _ERRORS = 0.0006, 0.7, 0.6
# Synthetic rows hold only the blend's own noise. Of two classes, a node must also earn part of one row, since
# it parts the few real rows that the risks are then estimated from.
_DISTILLED_FLOOR, _DISTILLED_ERRORS, _NODE_ROWS = 0.0012, 0.02, 0.4
_SELECTION_ROWS = 0.5
_HIGHEST_PRICE = 0.002
"""A condition that earns this much is kept, however large the graph grows."""
_BEND_ROWS, _CELL_ROWS = 3, 0.5
"""In rows: what an attribute must earn to count both ways, and what each estimated probability costs."""
_DIRECT_LEAD, _OPTIMISM = 4, 2
"""The rows alone are searched if that errs so many times less than the blend, once so many rows have been
added for each condition. It happens where the classes follow a logic."""
_EVEN_ERRORS = 25_000
"""The real rows weigh as much as the synthetic ones where they number this times the blend's error."""
_REAL_GAIN = 0.25
"""In standard errors. A smaller gain over the seeds does not carry over to new rows."""
_CLEAR_LEAD = 8
"""In standard errors. The best of many graphs leads chance by a few on pure noise."""


class GraphSearch:
    """independent: those of the rows that are separate evidence.
    columns: how many the `conditions` were chosen from.
    """

    def __init__(
        self,
        rows: WeightedRows,
        independent: np.ndarray,
        conditions: Sequence[SplitCondition],
        columns: int,
        objective: Objective,
        seed: int,
    ) -> None:
        self.rows, self.independent, self.conditions = rows, independent, conditions
        self.objective, self.edits, self.seed = objective, int(_EDITS * objective.effort), seed
        self.rng = Random(seed)
        self.sample = self._pack(rows)
        weights = rows.weights[independent]
        self.one_row = float((weights**2).sum() / weights.sum() ** 2)
        shares = self.sample.class_weights(self.sample.all_rows) / TOTAL_WEIGHT
        self.scale = (2 * np.sort(shares)[-2:].min()) ** 0.5
        """Lowers the prices where two classes have less weight: for many classes, or uneven costs."""
        of_columns = sum(not rows.table.attributes[each.attribute].walk for each in conditions)
        self.overfit = min(3, max(1, of_columns / len(independent)) ** 0.5)
        """Above 1 where conditions outnumber rows, so that some fit by chance."""
        self.selection = _SELECTION_ROWS * self.one_row * np.log(max(1, 2 * columns / len(independent)))
        """What the best of many useless columns gains. The blend has not been tested against that choice."""

    def fittest(self) -> Genome:
        if not self.conditions or len(np.unique(self.rows.labels)) < 2:
            return FitnessEvaluator(self.sample, 0).build(
                [], int(self.sample.class_weights(self.sample.all_rows).argmax())
            )
        seeds = self._seeds()
        best = self._evolve(seeds, 1 / 5)
        if self._should_distil():
            blend = Blend(self._independent_rows(), self.conditions, self.seed)
            optimism = _OPTIMISM * self.overfit * self.one_row * best.size / PRICE
            if _DIRECT_LEAD * best.error + optimism >= blend.error:
                return self._distil(blend, best)
        return best if self._is_settled(best, seeds) else self._evolve([best, *seeds], 1)

    def _evolve(self, seeds: list[Genome], share: float) -> Genome:
        return evolve(seeds, int(share * self.edits), self.objective.breeding, self.rng)

    def _seeds(self) -> list[Genome]:
        rows = _ROWS * self.overfit * min(1, self.scale**2 * len(self.objective.classes) / 2)
        least = _FLOOR * self.scale + rows * self.one_row
        seeds = seed_graphs(self._evaluator(self.sample, least, 1), _penalty(_HIGHEST_PRICE))
        noise = _ERRORS * self.scale * max(seeds, key=lambda seed: seed.fitness).error * self.one_row**0.5
        evaluator = replace(
            seeds[0].evaluator, penalty=max(seeds[0].evaluator.penalty, _penalty(least + noise))
        )
        return [evaluator.adopt(seed) for seed in seeds]

    def _evaluator(self, sample: PackedSample, price: float, real_share: float) -> FitnessEvaluator:
        row = self.one_row * TOTAL_WEIGHT
        bend = int(_BEND_ROWS * row + price * TOTAL_WEIGHT)
        return FitnessEvaluator(sample, _penalty(price), _CELL_ROWS * real_share * row, bend)

    def _should_distil(self) -> bool:
        """When the rows are few, or a few of them carry the weight; and the ridge model is quick to fit."""
        rows, conditions = len(self.independent), len(self.conditions)
        return (
            1 / self.one_row <= MOST_DISTILLED_ROWS
            and rows * conditions * min(rows, conditions) <= _RIDGE_WORK
            and len(np.unique(self.rows.labels[self.independent])) > 1
        )

    def _independent_rows(self) -> WeightedRows:
        (table, labels, weights), rows = self.rows, self.independent
        return WeightedRows(replace(table, values=table.values[rows]), labels[rows], weights[rows])

    def _distil(self, blend: Blend, rival: Genome) -> Genome:
        """Evolves on synthetic rows beside the real ones. The best seed stands unless the agents find a
        smaller graph, or a clearly better one.
        """
        share = 1 / (1 + _EVEN_ERRORS * max(blend.error, 0.01) * self.one_row)
        made = synthetic_rows(blend, self.rows, np.random.default_rng(self.seed))
        noise = self._standard_error(blend.error)
        price = (_DISTILLED_FLOOR + _DISTILLED_ERRORS * noise + self.selection) * self.scale
        evaluator = self._evaluator(self._pack(self.rows.beside(made, share)), price, share**2)
        if len(blend.classes) == 2:
            evaluator = replace(
                evaluator, node_cost=int(_NODE_ROWS * self.scale**2 * self.one_row * TOTAL_WEIGHT)
            )
        seeds = seed_graphs(evaluator, _penalty(_HIGHEST_PRICE))
        seeds.append(seeds[0].evaluator.adopt(rival))
        start, best = self._evolve(seeds, 0), self._evolve(seeds, 1 / 4)
        if (best.fitness - start.fitness) / TOTAL_WEIGHT > _REAL_GAIN * noise:
            return self._evolve([best, *seeds], 1)
        return best if best.size < start.size else start

    def _standard_error(self, error: float) -> float:
        return (error * (1 - error) * self.one_row) ** 0.5

    def _is_settled(self, best: Genome, seeds: list[Genome]) -> bool:
        """Whether evolution has gained no more than noise would, and the graph beats chance: an interaction
        shows no gain until it is found.
        """
        gain = (best.fitness - max(seed.fitness for seed in seeds)) / TOTAL_WEIGHT
        noise = self._standard_error(best.error)
        guessing = 1 - self.sample.class_weights(self.sample.all_rows).max() / TOTAL_WEIGHT
        return gain <= noise and best.error < guessing - _CLEAR_LEAD * noise

    def _pack(self, rows: WeightedRows) -> PackedSample:
        return pack_sample(
            rows.table, self.conditions, rows.labels, rows.weights, len(self.objective.classes)
        )


def _penalty(price: float) -> int:
    return max(1, int(price * TOTAL_WEIGHT / PRICE))
