"""Finding the fittest graph: what a condition must earn, and whether to learn from the rows or a teacher."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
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
_TEACHER_RANK = 800
"""The teacher takes time by the cube of its rows or its conditions, whichever are fewer."""
_EDITS = 3000

# What a condition must earn, as shares of the weight: a floor, so that the graph stays readable; part of
# one row; and part of the standard error. A teacher's lessons hold no noise, and have only a floor.
_FLOOR, _ROWS, _ERRORS, _TAUGHT_FLOOR = 0.001, 0.7, 0.15, 0.002
_DEAREST = 0.002
"""A condition that earns this much is kept, however large the graph grows."""

_OPTIMISM = 3
"""At most about so many rows are classed rightly by luck for each condition of a graph that fits well."""
_LOST_IN_TEACHING = 0.015
"""About how much more a small graph errs than the teacher that it copies."""
_CLEARLY_LESS = 0.8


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
        self.breeding, self.edits, self.seed = goal.breeding, int(_EDITS * goal.effort), seed
        self.rng = Random(seed)
        self.sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
        self.one_row = float((weights[labels] ** 2).sum() / weights[labels].sum() ** 2)
        shares = self.sample.class_weights(self.sample.everyone) / WHOLE
        self.scale = (2 * np.sort(shares)[-2:].min()) ** 0.5
        """Lowers the prices where less is at stake between two classes: for many classes, or uneven costs."""

    def fittest(self) -> Genome:
        if not self.conditions or len(np.unique(self.labels)) < 2:
            return Arena(self.sample, 0).build(
                [], int(self.sample.class_weights(self.sample.everyone).argmax())
            )
        if len(self.labels) > (MOST_TAUGHT_ROWS if len(self.conditions) <= _TEACHER_RANK else _TEACHER_RANK):
            return self._from_rows(self.sample, self.edits)
        best = self._from_rows(self.sample, self.edits // 3)
        if self._beats_teacher(best):
            return evolve([best], self.edits, self.breeding, self.rng)
        taught = lessons(
            self._teacher, self.table, self.labels, self.weights, np.random.default_rng(self.seed)
        )
        seeds = seed_graphs(Arena(taught, _penalty(_TAUGHT_FLOOR * self.scale)), _penalty(_DEAREST))
        return evolve([*seeds, seeds[0].arena.adopt(best)], self.edits, self.breeding, self.rng)

    @cached_property
    def _teacher(self) -> Teacher:
        return train_teacher(self.table, self.conditions, self.labels, self.weights)

    def _from_rows(self, sample: Sample, edits: int) -> Genome:
        least = _FLOOR * self.scale + _ROWS * self.one_row * min(1, self.scale**2 * len(self.weights) / 2)
        seeds = seed_graphs(Arena(sample, _penalty(least)), _penalty(_DEAREST))
        noise = _ERRORS * self.scale * (max(seeds, key=lambda seed: seed.fitness).error * self.one_row) ** 0.5
        arena = Arena(sample, max(seeds[0].arena.penalty, _penalty(least + noise)))
        return evolve([arena.adopt(seed) for seed in seeds], edits, self.breeding, self.rng)

    def _beats_teacher(self, best: Genome) -> bool:
        """Whether searching the rows themselves errs clearly less on new rows. A close case is cross-validated."""
        if (
            best.error + _OPTIMISM * self.one_row * best.size / PRICE
            < self._teacher.error + _LOST_IN_TEACHING
        ):
            return True
        allowed = _CLEARLY_LESS * self._teacher.error
        if best.error + self.one_row * best.size / PRICE >= allowed:
            return False
        thirds = pack_rows(np.arange(64 * len(self.sample.everyone)) % 3 == np.arange(3)[:, None])
        for held in thirds:
            trained, tested = (
                self._from_rows(_within(self.sample, ~held), self.edits // 6),
                _within(self.sample, held),
            )
            allowed -= (
                tested.class_weights(tested.everyone).sum() - Arena(tested, 0).adopt(trained).hits
            ) / WHOLE
            if allowed <= 0:
                return False
        return True


def _penalty(price: float) -> int:
    return max(1, int(price * WHOLE / PRICE))


def _within(sample: Sample, rows: np.ndarray) -> Sample:
    return replace(sample, classes=sample.classes & rows, everyone=sample.everyone & rows)
