"""From labelled rows to a finished graph."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.special import chdtri

from .candidates import MOST_CONDITIONS, candidate_conditions, impurity
from .finish import finish, to_graph
from .goal import Goal
from .model import Condition, Graph
from .sample import pack_sample, stratified_rows
from .search import MOST_TAUGHT_ROWS, Search
from .series import propose_walks
from .table import Table, describe_column, read_series, read_table
from .threads import one_thread

MOST_SEARCH_ROWS = 12_000
_BISECTIONS = 3
_MARGIN = 1.5
_BY_CHANCE = 5


def learn_graph(frame: pl.DataFrame, labels: np.ndarray, goal: Goal, seed: int) -> tuple[Graph, np.ndarray]:
    """The graph, and the costs that its decisions minimise: the goal's, raised to reach a sensitivity."""
    rows = stratified_rows(labels, MOST_SEARCH_ROWS, np.random.default_rng(seed))
    searched = labels[rows]
    with one_thread():
        table = _training_table(frame[rows] if len(rows) < len(labels) else frame, searched, goal)
        conditions = _conditions(table, searched, goal.row_weights(searched))

        def learn(costs: np.ndarray) -> Graph:
            aim = replace(goal, costs=costs)
            genome = Search(table, conditions, searched, aim.row_weights(searched), aim, seed).fittest()
            return finish(
                genome, lambda each: to_graph(each, table.attributes, conditions, aim), frame, labels, aim
            )

        if not goal.sensitivity or not (positives := int((labels == goal.sensitivity[0]).sum())):
            return learn(goal.costs), goal.costs
        return _sensitive(learn, goal.costs, *goal.sensitivity, positives)


def _training_table(frame: pl.DataFrame, labels: np.ndarray, goal: Goal) -> Table:
    in_series = set(goal.series)
    attributes = [describe_column(column) for column in frame.get_columns() if column.name not in in_series]
    if in_series:
        few = stratified_rows(labels, MOST_TAUGHT_ROWS, np.random.default_rng(0))
        attributes += propose_walks(
            read_series(frame[few], goal.series), labels[few], goal.row_weights(labels[few])
        )
    return read_table(frame, attributes, goal.series)


def _conditions(table: Table, labels: np.ndarray, weights: np.ndarray) -> list[Condition]:
    """The candidates or, where there are too many, those that tell most on their own."""
    conditions = list(dict.fromkeys(candidate_conditions(table, labels, weights)))
    if len(conditions) <= MOST_CONDITIONS:
        return conditions
    sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
    inside = sample.by_class(sample.tests, sample.everyone)
    whole = sample.class_weights(sample.everyone)
    gains = (impurity(whole) - impurity(inside) - impurity(whole - inside)) / whole.sum()
    best = np.argsort(-gains, kind="stable")
    if sum(not attribute.walk for attribute in table.attributes) > len(labels) / 2:
        owners = np.array([condition.attribute for condition in conditions])
        telling = owners[gains >= min(_by_chance(len(conditions), labels, weights), gains.max())]
        best = best[np.isin(owners[best], telling)]
    return [conditions[index] for index in np.sort(best[:MOST_CONDITIONS])]


def _by_chance(conditions: int, labels: np.ndarray, weights: np.ndarray) -> float:
    """The gain that a few of so many conditions would reach on noise, by a G-test.

    In a very wide table, the best of the noise would otherwise fool both the search and the teacher.
    """
    rows = weights[labels].sum() ** 2 / (weights[labels] ** 2).sum()
    return float(chdtri(max(1, len(np.unique(labels)) - 1), _BY_CHANCE / conditions) / (2 * rows))


def _sensitive(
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
