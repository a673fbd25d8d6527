"""Mutation operators on a graph's nodes and edges. Each returns a scored genome, or None."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from . import kernels
from .genome import Genome
from .kernels import FRESH, LEVELS, NO, PROTECTED, YES


class ConditionScan(NamedTuple):
    """The best of every `stride`-th condition is chosen, with new errors at `error_weight` quarters."""

    stride: int
    error_weight: int


Edit = Callable[[Genome, int, ConditionScan, Random], Genome | None]

EXACT = ConditionScan(1, 4)
NO_PRICES = np.zeros(4096, np.int64)


def add_node(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Puts a test on one of a node's edges, to lead some rows to another class or node."""
    side = rng.choice((YES, NO))
    rows, target = genome.along(node, side), genome.nodes.item(node, side)
    nodes = inserted(genome, _detour(genome, rows, target, scan, rng))
    nodes[node, side] = len(nodes) - 2
    return genome.evaluator.score(nodes, genome.counters)


def add_guard(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Puts a test before a node or, as often, before the first one."""
    node = rng.choice((node, genome.first))
    nodes = inserted(genome, _detour(genome, genome.reach(node), node, scan, rng))
    guard = nodes[-2].copy()
    redirect(nodes, node, len(nodes) - 2)
    nodes[-2] = guard
    return genome.evaluator.score(nodes, genome.counters)


def delete_node(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Leads a node's rows straight to the one of its two successors that suits them better."""
    successors = genome.nodes[node, YES : NO + 1]
    best = successors.item(
        genome.evaluator.sample.by_class(genome.right[successors], genome.reach(node)).sum(1).argmax()
    )
    nodes = marked(genome, best)
    redirect(nodes, node, best)
    return genome.evaluator.score(nodes, genome.counters)


def delete_edge(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Ends an edge in the heaviest class of its rows."""
    side, nodes = rng.choice((YES, NO)), marked(genome, node)
    nodes[node, side] = genome.evaluator.sample.class_weights(genome.along(node, side)).argmax()
    return genome.evaluator.score(nodes, genome.counters)


def mutate_test(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Gives a node the attribute and threshold that suit its successors."""
    yes, no = genome.nodes.item(node, YES), genome.nodes.item(node, NO)
    nodes = marked(genome, node)
    nodes[node, :3] = branch(choose_test(genome, genome.reach(node), yes, no, scan, rng), yes, no)
    return genome.evaluator.score(nodes, genome.counters)


def mutate_edge(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Leads an edge to the other class or node that best suits its rows."""
    side, nodes = rng.choice((YES, NO)), marked(genome, node)
    nodes[node, side] = best_other(genome, genome.along(node, side), node, nodes.item(node, side))
    return genome.evaluator.score(nodes, genome.counters)


def share_node(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Merges a node into the other node that best suits its rows."""
    other = best_other(genome, genome.reach(node), node, node)
    nodes = marked(genome, other)
    redirect(nodes, node, other)
    return genome.evaluator.score(nodes, genome.counters)


def unshare_node(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Gives one of a node's edges its own copy of the shared node that it leads to, with its own test."""
    side = rng.choice((YES, NO))
    shared = genome.nodes.item(node, side)
    if shared < genome.evaluator.classes or (genome.nodes[:, YES : NO + 1] == shared).sum() < 2:
        return None
    yes, no = genome.nodes.item(shared, YES), genome.nodes.item(shared, NO)
    nodes = inserted(
        genome, branch(choose_test(genome, genome.along(node, side), yes, no, scan, rng), yes, no)
    )
    nodes[node, side] = len(nodes) - 2
    return genome.evaluator.score(nodes, genome.counters)


def protect(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome:
    return _with_protection(genome, node, True)


def unprotect(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome:
    return _with_protection(genome, node, False)


def unprotect_all(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome:
    return _with_protection(genome, slice(None), False)


def choose_test(genome: Genome, rows: np.ndarray, yes: int, no: int, scan: ConditionScan, rng: Random) -> int:
    """The literal, of a condition or of a counter in use, that best parts rows between two successors."""
    disputed = disputed_rows(genome, rows, yes, no)
    literal, gain = choose_condition(genome, disputed, scan, rng)
    for slot in genome.slots:
        level, level_gain = choose_level(
            genome, genome.counters.levels[slot * LEVELS : (slot + 1) * LEVELS], disputed
        )
        if scan == EXACT and level_gain - 4 * genome.evaluator.penalty * kernels.PRICE > gain:
            literal = 2 * (genome.evaluator.tests + slot * LEVELS) + level
            gain = level_gain - 4 * genome.evaluator.penalty * kernels.PRICE
    return literal


def disputed_rows(genome: Genome, rows: np.ndarray, yes: int, no: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that only `yes` would class rightly, and those that only `no` would."""
    differing = rows & (genome.right[yes] ^ genome.right[no])
    return differing & genome.right[yes], differing & genome.right[no]


def choose_condition(
    genome: Genome, disputed: tuple[np.ndarray, np.ndarray], scan: ConditionScan, rng: Random
) -> tuple[int, int]:
    sample, stride = genome.evaluator.sample, min(scan.stride, genome.evaluator.tests)
    start = int(rng.random() * stride)
    return kernels.best_literal(
        sample.tests,
        sample.prices,
        genome.evaluator.penalty,
        *disputed,
        sample.weights,
        scan.error_weight,
        start,
        stride,
    )


def choose_level(
    genome: Genome, levels: np.ndarray, disputed: tuple[np.ndarray, np.ndarray]
) -> tuple[int, int]:
    return kernels.best_literal(levels, NO_PRICES, 0, *disputed, genome.evaluator.sample.weights, 4, 0, 1)


def branch(literal: int, yes: int, no: int) -> tuple[int, int, int]:
    """The node that leads to `yes` where a literal holds."""
    return (literal >> 1, no, yes) if literal & 1 else (literal >> 1, yes, no)


def marked(genome: Genome, node: int) -> np.ndarray:
    """A copy of the nodes, in which one is marked as the last edited."""
    nodes = genome.nodes.copy()
    nodes[:, FRESH] = 0
    nodes[node, FRESH] = 1
    return nodes


def inserted(genome: Genome, row: tuple[int, int, int]) -> np.ndarray:
    """A copy of the nodes with one more, just before the entrance."""
    nodes = np.concatenate([genome.nodes, genome.nodes[-1:]])
    nodes[:, FRESH] = 0
    nodes[-2] = (*row, 0, 1)
    return nodes


def redirect(nodes: np.ndarray, old: int, new: int) -> None:
    edges = nodes[:, YES : NO + 1]
    edges[edges == old] = new


def _detour(
    genome: Genome, rows: np.ndarray, target: int, scan: ConditionScan, rng: Random
) -> tuple[int, int, int]:
    """A node that takes some of the rows bound for `target` to a class that they miss, or to another node."""
    if genome.inner and rng.random() < 0.25:
        other = rng.choice(genome.inner)
    else:
        missed = genome.evaluator.sample.class_weights(rows & ~genome.right[target]).tolist()
        other = rng.choices(range(len(missed)), missed)[0] if any(missed) else target
    return branch(choose_test(genome, rows, other, target, scan, rng), other, target)


def best_other(genome: Genome, rows: np.ndarray, node: int, but: int) -> int:
    """The class or node that suits `rows` best, of those that do not lead to `node`."""
    above = {node}
    for index, (_, yes, no) in enumerate(genome.rows, genome.evaluator.classes):
        if yes in above or no in above:
            above.add(index)
    hits = genome.evaluator.sample.by_class(genome.right, rows).sum(1)
    hits[[*above, but]] = -1
    return int(hits.argmax())


def _with_protection(genome: Genome, nodes: int | slice, protected: bool) -> Genome:
    changed = genome.nodes.copy()
    changed[nodes, PROTECTED] = protected
    return replace(genome, nodes=changed)
