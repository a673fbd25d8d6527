"""Decoding the fittest genome into the final graph, without the tests that change no decision."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from math import gcd

from .genome import Genome
from .kernels import LEVELS, NO, TEST, YES
from .model import CounterTest, Ending, Graph, GraphAttribute, GraphNode, Sign, SplitCondition
from .objective import Objective


def simplify_and_calibrate(
    genome: Genome,
    as_graph: Callable[[Genome], Graph],
    calibrate: Callable[[Graph], Graph],
    positive: int,
) -> Graph:
    """Calibrates on the real rows, and takes out the tests that then change no decision."""
    genome = _as_risk_scores(genome, positive)
    while True:
        graph, nodes = calibrate(as_graph(genome)), genome.nodes.copy()
        for row, node in zip(reversed(genome.inner), graph.nodes, strict=True):
            for side, target in ((YES, node.yes), (NO, node.no)):
                if target < 0:
                    ending = graph.endings[~target]
                    nodes[row, side] = ending.label if any(ending.counts) else nodes[row, YES + NO - side]
        simpler = genome.evaluator.score(nodes, genome.counters)
        if simpler is None or len(simpler.nodes) == len(genome.nodes):
            return graph
        genome = simpler


def _as_risk_scores(genome: Genome, positive: int) -> Genome:
    """The same graph, with each counter turned so that its points go to the positive of two classes.

    Among more classes, they go to what is unusual.
    """
    evaluator, nodes, counters = genome.evaluator, genome.nodes.copy(), genome.counters
    all_rows = evaluator.sample.all_rows
    weights = evaluator.sample.class_weights(all_rows).clip(1)
    for slot in genome.slots:
        signs = counters.signs[slot]
        total = sum(points for _, points in signs)
        means = evaluator.sample.by_class(evaluator.count(signs)[1:], all_rows).sum(0) / weights
        backwards = means[positive] < means[1 - positive] if len(means) == 2 else means.mean() > total / 2
        if not backwards or total + 1 >= LEVELS:
            continue
        counters = evaluator.with_counter(
            counters, slot, tuple((literal ^ 1, points) for literal, points in signs)
        )
        for node in genome.inner:
            if (counter_test := genome.counter_test(node)) and counter_test[0] == slot:
                nodes[node, TEST] += max(0, total + 1 - counter_test[1]) - counter_test[1]
                nodes[node, [YES, NO]] = nodes[node, [NO, YES]]
    return evaluator.score(nodes, counters) or genome


def to_graph(
    genome: Genome,
    attributes: Sequence[GraphAttribute],
    conditions: Sequence[SplitCondition],
    objective: Objective,
) -> Graph:
    """The genome's nodes from the first down, with only the attributes and counters that they use."""
    evaluator, used, slots, nodes, endings = genome.evaluator, {}, {}, [], []

    def condition(test: int) -> SplitCondition:
        return replace(conditions[test], attribute=used.setdefault(conditions[test].attribute, len(used)))

    def target(node: int, outcomes: int) -> int:
        if node >= evaluator.classes:
            return genome.inner[-1] - node
        endings.append(Ending(node, (), ((0.0,),) * outcomes))
        return -len(endings)

    for test, yes, no in reversed(genome.rows):
        outcomes = 1
        if test < evaluator.tests:
            asked = condition(test)
        else:
            slot, at_least = divmod(test - evaluator.tests, LEVELS)
            signs = sorted(genome.counters.signs[slot], key=lambda sign: (-sign[1], sign[0]))
            unit = gcd(*(points for _, points in signs))
            slots[slot] = tuple(
                Sign(condition(each >> 1), not each & 1, points // unit) for each, points in signs
            )
            asked = CounterTest(list(slots).index(slot), -(-at_least // unit))
            outcomes += sum(sign.points for sign in slots[slot])
        nodes.append(GraphNode(asked, target(yes, outcomes), target(no, outcomes)))
    if not nodes:
        target(genome.first, 1)
    walks = (f"walk {number}" for number in count(1))
    kept = tuple(
        replace(attributes[each], name=next(walks)) if attributes[each].walk else attributes[each]
        for each in used
    )
    series = objective.series if any(attribute.walk for attribute in kept) else ()
    positive = objective.positive if len(objective.classes) == 2 else None
    return Graph(
        objective.classes, kept, tuple(slots.values()), tuple(nodes), tuple(endings), series, positive
    )
