"""Finding the fittest graph: what a condition must earn, and whether to learn from the rows or a teacher."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ..bitsets import pack_rows
from .evolution import evolve
from .genome import Arena, Genome
from .goal import Goal
from .kernels import PRICE
from .model import Condition
from .sample import WHOLE, Sample, pack_sample
from .seeds import seed_graphs
from .table import Table
from .teacher import Teacher, lessons, train_teacher

MOST_TAUGHT_ROWS = 2000
_TEACHER_WORK = 7e8
_EDITS = 3000

# What a condition must earn, as shares of the weight: a floor, so that the graph stays readable; part of one
# row, or more where conditions outnumber rows; and what chance would gain, which grows with the error.
# A teacher's lessons hold no noise, and have only a floor.
_FLOOR, _ROWS, _ERRORS, _TAUGHT_FLOOR = 0.0006, 0.7, 0.6, 0.001
_DEAREST = 0.002
"""A condition that earns this much is kept, however large the graph grows."""

_LEAST_LUCK, _MOST_LUCK = 1, 3
_CLEAR_LEAD = 8
"""In standard errors. The best of many graphs leads chance by a few on pure noise."""


class Search:
    """`weights` holds what one row of each class weighs."""

    def __init__(
        self,
        table: Table,
        conditions: Sequence[Condition],
        labels: np.ndarray,
        weights: np.ndarray,
        goal: Goal,
        seed: int,
    ) -> None:
        self.table, self.conditions, self.labels, self.weights = table, conditions, labels, weights
        self.goal, self.edits, self.seed = goal, int(_EDITS * goal.effort), seed
        self.rng = Random(seed)
        self.sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
        self.one_row = float((weights[labels] ** 2).sum() / weights[labels].sum() ** 2)
        shares = self.sample.class_weights(self.sample.everyone) / WHOLE
        self.scale = (2 * np.sort(shares)[-2:].min()) ** 0.5
        """Lowers the prices where less is at stake between two classes: for many classes, or uneven costs."""
        of_columns = sum(not table.attributes[each.attribute].walk for each in conditions)
        self.choice = min(3, max(1, of_columns / len(labels)) ** 0.5)
        """Above 1 where conditions outnumber rows, so that some fit by luck, and fool the teacher too."""

    def fittest(self) -> Genome:
        if not self.conditions or len(np.unique(self.labels)) < 2:
            return Arena(self.sample, 0).build(
                [], int(self.sample.class_weights(self.sample.everyone).argmax())
            )
        if not self._wants_teacher():
            return self._while_gaining(self._seeds(self.sample))
        best = self._from_rows(self.sample, self.edits // 3)
        teacher = train_teacher(self.table, self.conditions, self.labels, self.weights)
        if self._error_at(best, _MOST_LUCK) >= teacher.error:
            taught = self._from_teacher(teacher, best)
            copy = best.arena.adopt(taught)
            rival = max(copy.error + teacher.optimism / 2, self._error_at(copy, 2 * (self.choice - 1)))
            if not self._errs_less(best, rival):
                return taught
        return evolve([best], self.edits // 2, self.goal.breeding, self.rng)

    def _wants_teacher(self) -> bool:
        """When the rows are few, or a few of them carry the weight; and the teacher is quick to train."""
        rows, conditions = len(self.labels), len(self.conditions)
        return (
            1 / self.one_row <= MOST_TAUGHT_ROWS
            and rows * conditions * min(rows, conditions) <= _TEACHER_WORK
        )

    def _from_teacher(self, teacher: Teacher, rival: Genome) -> Genome:
        taught = lessons(teacher, self.table, self.labels, self.weights, np.random.default_rng(self.seed))
        seeds = seed_graphs(Arena(taught, _penalty(_TAUGHT_FLOOR * self.scale)), _penalty(_DEAREST))
        return evolve([*seeds, seeds[0].arena.adopt(rival)], self.edits // 2, self.goal.breeding, self.rng)

    def _from_rows(self, sample: Sample, edits: int) -> Genome:
        return evolve(self._seeds(sample), edits, self.goal.breeding, self.rng)

    def _while_gaining(self, seeds: list[Genome]) -> Genome:
        """Evolves for a third of the edits. The rest are spent unless that gained no more than noise would,
        and the graph beats chance: an interaction shows no gain until it is found.
        """
        before = max(seed.fitness for seed in seeds)
        best = evolve(seeds, self.edits // 3, self.goal.breeding, self.rng)
        noise = (best.error * (1 - best.error) * self.one_row) ** 0.5
        guessing = 1 - self.sample.class_weights(self.sample.everyone).max() / WHOLE
        if (best.fitness - before) / WHOLE <= noise and best.error < guessing - _CLEAR_LEAD * noise:
            return best
        return evolve([best, *seeds], self.edits - self.edits // 3, self.goal.breeding, self.rng)

    def _seeds(self, sample: Sample) -> list[Genome]:
        rows = _ROWS * self.choice * min(1, self.scale**2 * len(self.weights) / 2)
        least = _FLOOR * self.scale + rows * self.one_row
        seeds = seed_graphs(Arena(sample, _penalty(least)), _penalty(_DEAREST))
        noise = _ERRORS * self.scale * max(seeds, key=lambda seed: seed.fitness).error * self.one_row**0.5
        arena = Arena(sample, max(seeds[0].arena.penalty, _penalty(least + noise)))
        return [arena.adopt(seed) for seed in seeds]

    def _error_at(self, genome: Genome, luck: float) -> float:
        """The error on new rows, if each condition classes so many training rows rightly by luck."""
        return genome.error + luck * self.one_row * genome.size / PRICE

    def _errs_less(self, best: Genome, rival: float) -> bool:
        """Whether searching the rows themselves errs less on new rows. A close case is cross-validated.

        The noisier the rows, the more the rival has the benefit of the doubt, up to three standard errors.
        """
        allowed = rival - min(rival**2, 3 * (rival * (1 - min(rival, 1)) * self.one_row) ** 0.5)
        if not self._error_at(best, _LEAST_LUCK) < allowed <= self._error_at(best, _MOST_LUCK):
            return self._error_at(best, _LEAST_LUCK) < allowed
        thirds = pack_rows(np.arange(64 * len(self.sample.everyone)) % 3 == np.arange(3)[:, None])
        for held in thirds:
            trained = self._from_rows(_within(self.sample, ~held), self.edits // 6)
            allowed -= Arena(_within(self.sample, held), 0).adopt(trained).error / len(thirds)
            if allowed <= 0:
                return False
        return True


def _penalty(price: float) -> int:
    return max(1, int(price * WHOLE / PRICE))


def _within(sample: Sample, rows: np.ndarray) -> Sample:
    """Some of the rows, weighing as much as all did."""
    weight = max(1, sample.class_weights(sample.everyone & rows).sum())
    weights = np.rint(sample.weights * (WHOLE / weight)).astype(np.int64)
    return replace(sample, classes=sample.classes & rows, everyone=sample.everyone & rows, weights=weights)
