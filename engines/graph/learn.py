"""Fitting one decision graph: the search, then calibration, repeated to reach a minimum sensitivity."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..threads import one_thread
from .calibration import calibrate
from .decoding import simplify_and_calibrate, to_graph
from .distillation import WeightedRows
from .model import Graph
from .objective import Objective
from .search import GraphSearch
from .training_data import TrainingData, choose_conditions

_BISECTIONS = 3
_MARGIN = 1.5


def learn_graph(training: TrainingData, objective: Objective, seed: int) -> tuple[Graph, np.ndarray]:
    """The graph, and the costs that it minimises: the objective's, raised to reach a sensitivity."""
    frame, labels, table, searched = training[:4]
    conditions = choose_conditions(training, objective.row_weights(searched))

    def learn(costs: np.ndarray) -> Graph:
        adjusted = replace(objective, costs=costs)
        with one_thread():
            rows = WeightedRows(table, searched, adjusted.row_weights(searched)[searched] * training.shares)
            genome = GraphSearch(
                rows, training.independent, conditions, training.columns, adjusted, seed
            ).fittest()
        return simplify_and_calibrate(
            genome,
            lambda each: to_graph(each, table.attributes, conditions, adjusted),
            lambda graph: calibrate(graph, frame, labels, adjusted, training.weights),
            adjusted.positive,
        )

    if not objective.sensitivity or not (positives := int((labels == objective.sensitivity[0]).sum())):
        return learn(objective.costs), objective.costs
    return _raise_sensitivity(learn, objective.costs, *objective.sensitivity, positives)


def _raise_sensitivity(
    learn: Callable[[np.ndarray], Graph], costs: np.ndarray, positive: int, least: float, rows: int
) -> tuple[Graph, np.ndarray]:
    """Raises the cost of missing a class until enough of it is found, and keeps the cheapest graph that does.

    The training rows must show `_MARGIN` standard errors more than is asked, for new rows will show less.
    """
    needed, passed = min(1, least + _MARGIN * (least * (1 - least) / rows) ** 0.5), []

    def passes(doublings: float) -> bool:
        raised = costs.copy()
        raised[positive] *= 2**doublings
        graph = learn(raised)
        confusion = np.zeros(costs.shape)
        for ending in graph.endings:
            confusion[:, ending.label] += ending.counts
        if enough := confusion[positive, positive] >= needed * confusion[positive].sum():
            passed.append(((confusion * costs).sum(), graph, raised))
        return bool(enough)

    low, high = 0.0, 0.0
    while not passes(high) and high < 64:
        low, high = high, max(1.0, 2 * high)
    for _ in range(_BISECTIONS if high else 0):
        middle = (low + high) / 2
        low, high = (low, middle) if passes(middle) else (middle, high)
    return min(passed, key=lambda each: each[0])[1:]
