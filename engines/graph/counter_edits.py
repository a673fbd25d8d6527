"""Mutation operators on a graph's counters (points scores). Each returns a scored genome, or None."""

from itertools import islice
from random import Random

import numpy as np

from . import kernels
from .edits import (
    ConditionScan,
    best_other,
    branch,
    choose_condition,
    choose_level,
    disputed_rows,
    inserted,
    marked,
    redirect,
)
from .genome import FREE_CUTS, MOST_COUNTERS, SHARPNESS, Genome, Signs
from .kernels import LEVELS, NO, PRICE, TEST, YES
from .points import MOST_POINTS, MOST_SIGNS, fitted_scores

_BRANCH_SIGNS = 6
_MOST_TRIED = 80
"""How many conditions a sign is chosen from, where each must be weighed against every total."""


def add_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Adds the sign that best settles the rows near a node's threshold. A plain test becomes a counter."""
    if not (counter := _as_counter(genome, node)):
        return None
    slot, at_least, signs = counter
    points = rng.choice([1, rng.choice(signs)[1]])
    raised = rng.choice((0, points))
    literal = _best_sign(genome, node, signs, at_least + raised, points, scan, rng)
    return _with_signs(genome, node, slot, (*signs, (literal, points)), at_least + raised)


def add_sharpest_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Adds the sign, with its points, that most sharpens a score's risks over all its totals."""
    if not (counter := _as_counter(genome, node)):
        return None
    slot, _, signs = counter
    if sum(points for _, points in signs) <= 4 and rng.random() < 0.5:  # Makes room for a lesser sign.
        signs = tuple((literal, min(2 * points, MOST_POINTS)) for literal, points in signs)
    return _with_sharpest(genome, node, slot, signs, None, rng)


def refit_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Takes one sign out, and puts in the sharpest: at times it is another threshold on its attribute."""
    if not (counter_test := genome.counter_test(node)):
        return None
    rest, (literal, _) = _take_one(genome.counters.signs[counter_test[0]], rng)
    return _with_sharpest(genome, node, counter_test[0], rest, literal, rng)


def grow_score(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Fits a new score to the rows of a branch, for one of their classes against the others.

    It takes the place of the node and all below it, or of one of its successors.
    """
    evaluator, side = genome.evaluator, rng.choice((YES, NO, None))
    slot = next((slot for slot in range(MOST_COUNTERS) if slot not in genome.slots), None)
    rows = genome.reach(node) if side is None else genome.along(node, side)
    weights = evaluator.sample.class_weights(rows)
    if slot is None or weights.sum() - weights.max() < 3 * PRICE * evaluator.penalty:
        return None
    label = rng.choices(range(len(weights)), weights.tolist())[0]
    if not (
        scores := [
            each for each in islice(fitted_scores(evaluator, rows, label), _BRANCH_SIGNS) if len(each[2]) > 1
        ]
    ):
        return None
    _, at_least, signs = max(scores)
    counters = evaluator.with_counter(genome.counters, slot, signs)
    rest = rows & ~counters.levels[slot * LEVELS + at_least]
    row = evaluator.tests + slot * LEVELS + at_least, label, best_other(genome, rest, node, label)
    nodes = marked(genome, node) if side is None else inserted(genome, row)
    if side is None:
        nodes[node, :3] = row
    else:
        nodes[node, side] = len(nodes) - 2
    return evaluator.score(nodes, counters)


def delete_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    if not (counter_test := genome.counter_test(node)):
        return None
    rest, _ = _take_one(genome.counters.signs[counter_test[0]], rng)
    return _with_signs(genome, node, counter_test[0], rest)


def mutate_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Replaces one sign with the condition that best does its work."""
    if not (counter_test := genome.counter_test(node)):
        return None
    slot, at_least = counter_test
    rest, (_, points) = _take_one(genome.counters.signs[slot], rng)
    at_least = min(max(1, at_least + rng.choice((-1, 0, 0, 1))), LEVELS - 1)
    literal = _best_sign(genome, node, rest, at_least, points, scan, rng)
    return _with_signs(genome, node, slot, (*rest, (literal, points)), at_least)


def mutate_points(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    if not (counter_test := genome.counter_test(node)):
        return None
    rest, (literal, points) = _take_one(genome.counters.signs[counter_test[0]], rng)
    points += rng.choice((-1, 1))
    return (
        _with_signs(genome, node, counter_test[0], (*rest, (literal, points)))
        if 0 < points <= MOST_POINTS
        else None
    )


def join_nodes(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Composes a node and a successor into one that counts the signs of both."""
    side = rng.choice((YES, NO))
    child = genome.nodes.item(node, side)
    if (
        child < genome.evaluator.classes
        or genome.counter_test(child)
        or not (counter := _as_counter(genome, node))
    ):
        return None
    slot, _, signs = counter
    test, yes, no = genome.nodes[child, :3].tolist()
    other = genome.nodes.item(node, YES + NO - side)
    if other not in (yes, no):
        return None
    nodes = marked(genome, node)
    nodes[node, side] = yes + no - other
    sign = (2 * test + (nodes.item(node, YES) != yes), rng.choice(signs)[1])
    return _with_signs(genome, node, slot, (*signs, sign), nodes=nodes)


def disjoin_sign(genome: Genome, node: int, scan: ConditionScan, rng: Random) -> Genome | None:
    """Takes one sign out of a counter, and makes it a node that decides before the rest are counted."""
    if not (counter_test := genome.counter_test(node)):
        return None
    rest, (literal, _) = _take_one(genome.counters.signs[counter_test[0]], rng)
    side = rng.choice((YES, NO))
    literal ^= side == NO
    guard = branch(literal, genome.nodes.item(node, side), node)
    nodes = inserted(genome, guard)
    redirect(nodes, node, len(nodes) - 2)
    nodes[-2, :3] = guard
    rows = genome.reach(node) & ~genome.evaluator.sample.literal(literal)
    return _with_signs(genome, node, counter_test[0], rest, nodes=nodes, rows=rows)


def _as_counter(genome: Genome, node: int) -> tuple[int, int, Signs] | None:
    """A node's counter, threshold and signs; for a plain test, those of a new counter that does the same."""
    if counter_test := genome.counter_test(node):
        return *counter_test, genome.counters.signs[counter_test[0]]
    slot = next((slot for slot in range(MOST_COUNTERS) if slot not in genome.slots), None)
    return None if slot is None else (slot, 1, ((2 * genome.nodes.item(node, TEST), 1),))


def _take_one(signs: Signs, rng: Random) -> tuple[Signs, tuple[int, int]]:
    index = rng.randrange(len(signs))
    return signs[:index] + signs[index + 1 :], signs[index]


def _best_sign(
    genome: Genome, node: int, signs: Signs, at_least: int, points: int, scan: ConditionScan, rng: Random
) -> int:
    """The literal whose points would best carry rows over the threshold."""
    levels, at_least = genome.evaluator.count(signs), min(at_least, LEVELS - 1)
    near = genome.reach(node) & levels[max(0, at_least - points)] & ~levels[at_least]
    disputed = disputed_rows(genome, near, genome.nodes.item(node, YES), genome.nodes.item(node, NO))
    return choose_condition(genome, disputed, scan, rng)[0]


def _with_sharpest(
    genome: Genome, node: int, slot: int, signs: Signs, former: int | None, rng: Random
) -> Genome | None:
    """Tries some of the conditions, and all on the attribute of a `former` literal."""
    evaluator, sample = genome.evaluator, genome.evaluator.sample
    total = sum(points for _, points in signs)
    if total + 1 >= LEVELS or len(signs) >= MOST_SIGNS:
        return None
    stride = -(-evaluator.tests // _MOST_TRIED)
    tried = np.arange(evaluator.tests) % stride == rng.randrange(stride)
    if former is not None:
        tried |= (sample.owners == sample.owners[former >> 1]) & (sample.owners > 0)
        tried[former >> 1] = True
    tried[[literal >> 1 for literal, _ in signs]] = False
    costs = np.repeat(np.where(tried, sample.prices * evaluator.penalty, np.inf)[:, None], 2, 1)
    cuts = evaluator.cuts(signs)
    for cut in set(cuts):
        same = sample.owners == abs(cut)
        costs[same, int(cut > 0)] += evaluator.bend_cost
        costs[same] += PRICE * evaluator.penalty * (cuts.count(cut) >= FREE_CUTS)
    literal, points = kernels.best_sign(
        sample.tests,
        costs.ravel() / SHARPNESS,
        evaluator.count(signs),
        total,
        min(MOST_POINTS, LEVELS - 1 - total),
        genome.reach(node),
        sample.weights,
        sample.ends,
        evaluator.cell_cost,
    )
    return _with_signs(genome, node, slot, (*signs, (literal, points))) if points else None


def _with_signs(
    genome: Genome,
    node: int,
    slot: int,
    signs: Signs,
    at_least: int | None = None,
    *,
    nodes: np.ndarray | None = None,
    rows: np.ndarray | None = None,
) -> Genome | None:
    """The graph in which a node reads these signs, against `at_least` or else the best threshold."""
    evaluator, total = genome.evaluator, sum([points for _, points in signs])
    distinct = len({literal >> 1 for literal, _ in signs})
    if not 0 < total < LEVELS or not len(signs) == distinct <= MOST_SIGNS:
        return None
    nodes = marked(genome, node) if nodes is None else nodes
    yes, no, lowest = nodes.item(node, YES), nodes.item(node, NO), evaluator.tests + slot * LEVELS
    if len(signs) == 1:
        nodes[node, :3] = branch(signs[0][0], yes, no)
        return evaluator.score(nodes, genome.counters)
    counters = evaluator.with_counter(genome.counters, slot, signs)
    if at_least is None:
        disputed = disputed_rows(genome, genome.reach(node) if rows is None else rows, yes, no)
        literal = choose_level(genome, counters.levels[slot * LEVELS :][: total + 1], disputed)[0]
    else:
        literal = 2 * min(at_least, total)
    if counter_test := genome.counter_test(node):
        readers = (nodes[:, TEST] >= lowest) & (nodes[:, TEST] < lowest + LEVELS)
        moved = nodes[readers, TEST] + (literal >> 1) - counter_test[1]
        nodes[readers, TEST] = np.maximum(np.minimum(moved, lowest + total), lowest)
    nodes[node, :3] = branch(2 * lowest + literal, yes, no)
    return evaluator.score(nodes, counters)
