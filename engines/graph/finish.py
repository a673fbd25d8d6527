"""From the fittest genome to the graph that is shown: simplified, and with calibrated probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from math import gcd

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from .candidates import class_counts, impurity
from .genome import Genome
from .goal import Goal
from .kernels import LEVELS, NO, TEST, YES
from .model import Attribute, Condition, Ending, Graph, Node, Sign, Tally
from .predict import Walker

_PRIOR_ROWS = 2.0
_TREND_ROWS = 20.0
_LUCK = 2.0
"""The log-likelihood that a chosen condition gains on noise."""


def finish(
    genome: Genome, as_graph: Callable[[Genome], Graph], frame: pl.DataFrame, labels: np.ndarray, goal: Goal
) -> Graph:
    """Calibrates on the real rows, and takes out the tests that then change no decision."""
    genome = _as_risk_scores(genome, goal.sizes)
    while True:
        graph, nodes = calibrate(as_graph(genome), frame, labels, goal), genome.nodes.copy()
        for row, node in zip(reversed(genome.inner), graph.nodes, strict=True):
            for side, target in ((YES, node.yes), (NO, node.no)):
                if target < 0:
                    ending = graph.endings[~target]
                    nodes[row, side] = ending.label if any(ending.counts) else nodes[row, YES + NO - side]
        simpler = genome.arena.score(nodes, genome.counters)
        if simpler is None or len(simpler.nodes) == len(genome.nodes):
            return graph
        genome = simpler


def _as_risk_scores(genome: Genome, sizes: np.ndarray) -> Genome:
    """The same graph, with each counter turned so that its points go to the rarer of two classes.

    Among more classes, they go to what is unusual.
    """
    arena, nodes, counters = genome.arena, genome.nodes.copy(), genome.counters
    everyone = arena.sample.everyone
    weights = arena.sample.class_weights(everyone).clip(1)
    for slot in genome.slots:
        signs = counters.signs[slot]
        total = sum(points for _, points in signs)
        means = arena.sample.by_class(arena.count(signs)[1:], everyone).sum(0) / weights
        rarer = int(sizes[-1] <= sizes[0])
        backwards = means[rarer] < means[1 - rarer] if len(sizes) == 2 else means.mean() > total / 2
        if not backwards or total + 1 >= LEVELS:
            continue
        counters = arena.with_counter(
            counters, slot, tuple((literal ^ 1, points) for literal, points in signs)
        )
        for node in genome.inner:
            if (tally := genome.tally(node)) and tally[0] == slot:
                nodes[node, TEST] += max(0, total + 1 - tally[1]) - tally[1]
                nodes[node, [YES, NO]] = nodes[node, [NO, YES]]
    return arena.score(nodes, counters) or genome


def to_graph(
    genome: Genome, attributes: Sequence[Attribute], conditions: Sequence[Condition], goal: Goal
) -> Graph:
    """The genome's nodes from the first down, with only the attributes and counters that they use."""
    arena, used, slots, nodes, endings = genome.arena, {}, {}, [], []

    def condition(test: int) -> Condition:
        return replace(conditions[test], attribute=used.setdefault(conditions[test].attribute, len(used)))

    def target(node: int, outcomes: int) -> int:
        if node >= arena.classes:
            return genome.inner[-1] - node
        endings.append(Ending(node, (), ((0.0,),) * outcomes))
        return -len(endings)

    for test, yes, no in reversed(genome.rows):
        outcomes = 1
        if test < arena.tests:
            asked = condition(test)
        else:
            slot, at_least = divmod(test - arena.tests, LEVELS)
            signs = sorted(genome.counters.signs[slot], key=lambda sign: (-sign[1], sign[0]))
            unit = gcd(*(points for _, points in signs))
            slots[slot] = tuple(
                Sign(condition(each >> 1), not each & 1, points // unit) for each, points in signs
            )
            asked = Tally(list(slots).index(slot), -(-at_least // unit))
            outcomes += sum(sign.points for sign in slots[slot])
        nodes.append(Node(asked, target(yes, outcomes), target(no, outcomes)))
    if not nodes:
        target(genome.first, 1)
    walks = (f"walk {number}" for number in count(1))
    kept = tuple(
        replace(attributes[each], name=next(walks)) if attributes[each].walk else attributes[each]
        for each in used
    )
    series = goal.series if any(attribute.walk for attribute in kept) else ()
    return Graph(goal.classes, kept, tuple(slots.values()), tuple(nodes), tuple(endings), series)


def calibrate(graph: Graph, frame: pl.DataFrame, labels: np.ndarray, goal: Goal) -> Graph:
    """Gives each ending its probabilities, at the population's class rates, and its cheapest class."""
    walker, classes = Walker(graph), len(goal.classes)
    counts = class_counts(walker.outcomes(frame), labels, len(walker.labels), classes)
    scale = goal.sizes / np.maximum(counts.sum(0), 1)
    prior = _PRIOR_ROWS * counts.sum(0) / counts.sum()
    own = [counts[walker.endings == index] for index in range(len(graph.endings))]
    endings, luck = list(graph.endings), _luck(counts, graph.size)

    def settle(index: int, smoothed: np.ndarray, outward: range) -> None:
        smoothed = (1 - luck) * smoothed + luck * smoothed.sum(1, keepdims=True) * prior / _PRIOR_ROWS
        label, probabilities = _decide(smoothed * scale, outward, goal.costs, endings[index].label)
        rows = np.rint(own[index].sum(0) * scale).astype(int)
        endings[index] = Ending(label, tuple(rows.tolist()), tuple(map(tuple, probabilities.tolist())))

    if not graph.nodes:
        settle(0, own[0] + prior, range(1))
    for node in graph.nodes:
        exits = [~target for target in (node.yes, node.no) if target < 0]
        for index in exits:
            if isinstance(node.test, Condition):
                settle(index, own[index] + prior, range(1))
                continue
            at_least, length = node.test.at_least, len(own[index])
            outward = range(at_least, length) if index == ~node.yes else range(at_least - 1, -1, -1)
            settle(index, _along_trend(np.sum([own[each] for each in exits], 0), prior), outward)
    return replace(graph, endings=tuple(endings))


def _luck(counts: np.ndarray, conditions: int) -> float:
    """The part of the contrast between outcomes that is due to chance, and that new rows will not show."""
    before, after = impurity(counts.sum(0)), impurity(counts).sum()
    if before - after < 1e-9:
        return 0.0
    return float(min(0.5, _LUCK * conditions / (before - after) * after / before))


def _along_trend(counts: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Class counts for each number of points, drawn towards a logistic curve through them all."""
    counts = counts + prior / len(counts)
    rows, trend = counts.sum(1, keepdims=True), np.zeros(counts.shape)
    trend[:, prior > 0] = _logistic_curve(counts[:, prior > 0])
    return (counts + _TREND_ROWS * trend) * rows / (rows + _TREND_ROWS)


def _logistic_curve(counts: np.ndarray) -> np.ndarray:
    """The class shares for each number of points, by a logistic regression with next to no penalty."""
    if counts.shape[1] == 1:
        return np.ones(counts.shape)
    points = np.linspace(-1, 1, len(counts))[:, None]
    rows, labels = np.indices(counts.shape).reshape(2, -1)
    model = LogisticRegression(C=1e6, tol=1e-6, max_iter=1000).fit(points[rows], labels, counts.ravel())
    return model.predict_proba(points)


def _decide(counts: np.ndarray, outward: range, costs: np.ndarray, favourite: int) -> tuple[int, np.ndarray]:
    """An ending's cheapest class, and probabilities for each number of points that agree with it.

    Points near the threshold are pooled with those further out until they do.
    """
    cells, shown = list(outward), counts
    total = counts[cells].sum(0) @ costs
    label = favourite if total[favourite] <= total.min() * (1 + 1e-9) else int(total.argmin())
    for pooled in range(1, len(cells) + 1):
        shown = counts.copy()
        shown[cells[:pooled]] = counts[cells[:pooled]].sum(0)
        if ((shown[cells] @ costs).argmin(1) == label).all():
            break
    return label, shown / shown.sum(1, keepdims=True)
