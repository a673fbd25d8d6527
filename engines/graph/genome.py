"""A graph's genome, and the evaluator that gives it a fitness. `kernels` describes the arrays."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from . import kernels
from .kernels import FIELDS, LEVELS, TEST, YES
from .packed_sample import TOTAL_WEIGHT, PackedSample

MOST_COUNTERS = 12
SHARPNESS = 0.5
"""The share of the fitness that goes to the probabilities. The rest goes to the classes."""
FREE_CUTS = 2
"""In one counter, each further threshold on the same attribute costs as much again as a condition."""

Signs = tuple[tuple[int, int], ...]
"""A counter, as pairs of a literal and its points."""


class Counters(NamedTuple):
    """totals: the most points of each. cuts: the owners of each one's thresholds, negated where falling."""

    signs: tuple[Signs, ...]
    levels: np.ndarray
    prices: np.ndarray
    totals: np.ndarray
    cuts: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class FitnessEvaluator:
    """Fitness blends the weight of the rows classed rightly with the sharpness of their probabilities.

    penalty: for each unit of size. cell_cost: for each probability that is estimated.
    bend_cost: for an attribute that both raises and lowers a risk.
    node_cost: for each node, as it parts the rows, and a sign does not.
    """

    sample: PackedSample
    penalty: int
    cell_cost: float = 0.0
    bend_cost: int = 0
    node_cost: int = 0

    @cached_property
    def classes(self) -> int:
        return len(self.sample.classes)

    @cached_property
    def tests(self) -> int:
        return len(self.sample.tests)

    def count(self, signs: Signs) -> np.ndarray:
        """A counter's levels."""
        levels = np.zeros((LEVELS, len(self.sample.all_rows)), np.uint64)
        levels[0], total = self.sample.all_rows, 0
        for literal, points in signs:
            total += points
            kernels.add_points(levels, self.sample.literal(literal), points, total)
        return levels

    def counters(self, all_signs: Iterable[Signs] = ()) -> Counters:
        none = np.zeros(0, np.int64)
        counters = Counters((), np.zeros((0, len(self.sample.all_rows)), np.uint64), none, none, ())
        for slot, signs in enumerate(all_signs):
            counters = self.with_counter(counters, slot, signs)
        return counters

    def with_counter(self, counters: Counters, slot: int, signs: Signs) -> Counters:
        """The counters with one replaced, or added at the end."""
        all_signs = (*counters.signs[:slot], signs, *counters.signs[slot + 1 :])
        before, after = counters.levels[: slot * LEVELS], counters.levels[(slot + 1) * LEVELS :]
        cuts = self.cuts(signs)
        extra = sum(max(0, count - FREE_CUTS) for count in Counter(map(abs, cuts)).values())
        prices, totals = np.empty((2, len(all_signs)), np.int64)
        prices[: len(counters.prices)], totals[: len(counters.prices)] = counters.prices, counters.totals
        prices[slot] = sum([self._prices[literal >> 1] for literal, _ in signs]) + extra * kernels.PRICE
        totals[slot] = sum([points for _, points in signs])
        all_cuts = (*counters.cuts[:slot], cuts, *counters.cuts[slot + 1 :])
        return Counters(
            all_signs, np.concatenate([before, self.count(signs), after]), prices, totals, all_cuts
        )

    def cuts(self, signs: Signs) -> tuple[int, ...]:
        owners = ((self._owners[literal >> 1], literal & 1) for literal, _ in signs)
        return tuple(-owner if negated else owner for owner, negated in owners if owner)

    def build(
        self, nodes: Iterable[tuple[int, int, int]], first: int, signs: Iterable[Signs] = ()
    ) -> "Genome":
        """A graph from its nodes as (test, yes, no), which are numbered on from the classes."""
        rows = [(0, 0, 0)] * self.classes + list(nodes) + [(0, first, 0)]
        table = np.zeros((len(rows), FIELDS), np.int64)
        table[:, :3] = rows
        genome = self.score(table, self.counters(signs))
        assert genome is not None, "a seed has no circle"
        return genome

    def adopt(self, genome: "Genome") -> "Genome":
        """A graph from another evaluator with the same conditions, scored here."""
        return self.build(genome.rows, genome.first, genome.counters.signs)

    def score(self, nodes: np.ndarray, counters: Counters) -> "Genome | None":
        """The graph that these nodes make, or None if their edges run in a circle."""
        sample, work, out = self.sample, np.empty((2, len(nodes)), np.int64), np.zeros(nodes.shape, np.int64)
        count = kernels.sort_nodes(nodes, self.classes, work[0], work[1], out)
        if not count:
            return None
        nodes, right = out[:count], np.empty((count - 1, len(sample.weights)), np.uint64)
        hits = kernels.mark_right(nodes, sample.tests, counters.levels, sample.classes, sample.weights, right)
        size = kernels.measure(nodes, self.classes, sample.prices, counters.prices)
        leans = work[0]
        sharpness = kernels.sharpness(
            nodes,
            sample.tests,
            counters.levels,
            counters.totals,
            sample.all_rows,
            sample.weights,
            sample.ends,
            self.cell_cost,
            leans,
        )
        price = self.penalty * size + self.node_cost * (count - self.classes - 1)
        price += self.bend_cost * self._bends(nodes, counters, leans)
        fit = hits + SHARPNESS * (sharpness - hits)
        return Genome(self, nodes, counters, right, hits, size, round(fit) - price)

    def _bends(self, nodes: np.ndarray, counters: Counters, leans: np.ndarray) -> int:
        """The attributes that count both ways: of two classes anywhere, and of more within one counter."""
        ways: set[tuple[int, int]] = set()
        for test, lean in zip(
            nodes[self.classes : -1, TEST].tolist(), leans[self.classes :].tolist(), strict=False
        ):
            slot = (test - self.tests) // LEVELS
            if self.classes > 2:
                ways.update([(slot, cut) for cut in counters.cuts[slot]] if slot >= 0 else ())
            else:
                ways.update(
                    [(0, lean * cut) for cut in (counters.cuts[slot] if slot >= 0 else [self._owners[test]])]
                )
        return sum([cut > 0 and (scope, -cut) in ways for scope, cut in ways])

    @cached_property
    def _owners(self) -> list[int]:
        return self.sample.owners.tolist()

    @cached_property
    def _prices(self) -> list[int]:
        return self.sample.prices.tolist()


@dataclass(eq=False)
class Genome:
    """Never changed once scored: an edit makes another. `hits` is the weight that it classes rightly."""

    evaluator: FitnessEvaluator
    nodes: np.ndarray
    counters: Counters
    right: np.ndarray
    hits: int
    size: int
    fitness: int

    @property
    def first(self) -> int:
        return self.nodes.item(-1, YES)

    @property
    def inner(self) -> range:
        """The nodes that test something."""
        return range(self.evaluator.classes, len(self.nodes) - 1)

    @property
    def rows(self) -> list[tuple[int, int, int]]:
        return [(test, yes, no) for test, yes, no in self.nodes[self.evaluator.classes : -1, :3].tolist()]

    @property
    def error(self) -> float:
        return max(0.0, 1 - self.hits / TOTAL_WEIGHT)

    @cached_property
    def flow(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows that reach each node; and the weight of each inner node's rows, and of its errors."""
        sample, reach = self.evaluator.sample, np.zeros(self.right.shape, np.uint64)
        loads = np.empty((2, len(self.inner)), np.int64)
        reach[self.first] = sample.all_rows
        kernels.mark_reach(
            self.nodes,
            sample.tests,
            self.counters.levels,
            self.evaluator.classes,
            sample.weights,
            self.right,
            reach,
            loads,
        )
        return reach, loads

    @cached_property
    def running_loads(self) -> list[list[int]]:
        return [list(accumulate(loads)) for loads in self.flow[1].tolist()]

    def reach(self, node: int) -> np.ndarray:
        return self.flow[0][node]

    def holds(self, node: int) -> np.ndarray:
        test, tests = self.nodes.item(node, TEST), self.evaluator.tests
        return self.evaluator.sample.tests[test] if test < tests else self.counters.levels[test - tests]

    def along(self, node: int, side: int) -> np.ndarray:
        """The rows that leave a node, or the entrance, by one side."""
        if node == len(self.nodes) - 1:
            return self.evaluator.sample.all_rows
        return self.reach(node) & (self.holds(node) if side == YES else ~self.holds(node))

    def counter_test(self, node: int) -> tuple[int, int] | None:
        """The counter that a node reads and the points that it asks for, if it reads one."""
        level = self.nodes.item(node, TEST) - self.evaluator.tests
        return divmod(level, LEVELS) if level >= 0 else None

    @cached_property
    def slots(self) -> set[int]:
        """The counters in use."""
        tests = self.evaluator.tests
        return {(test - tests) // LEVELS for test, _, _ in self.rows if test >= tests}
