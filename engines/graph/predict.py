"""Fast prediction with a fitted graph, flattened into arrays for a compiled kernel."""

from dataclasses import replace

import numpy as np
import polars as pl

from ...core.kernels import kernel
from .feature_matrix import read_features
from .model import CounterTest, Graph, SplitCondition

COLUMN, POINTS_IF_YES, POINTS_IF_NO, IF_MISSING, FIRST_MEMBER = range(5)
FIRST_SIGN, LAST_SIGN, AT_LEAST, YES, NO = range(5)


class GraphPredictor:
    """A graph as flat arrays, in which every node is a counter: a plain test is one of a single sign.

    A record's outcome is a row of `labels`, `endings` and `probabilities`.
    """

    def __init__(self, graph: Graph) -> None:
        named = [
            sorted({value for each in graph.conditions if each.attribute == index for value in each.among})
            for index in range(len(graph.attributes))
        ]
        self.graph = graph
        self.attributes = [
            replace(each, known=tuple(values)) for each, values in zip(graph.attributes, named, strict=True)
        ]
        lengths = [len(ending.probabilities) for ending in graph.endings]
        self.endings = np.repeat(np.arange(len(lengths)), lengths)
        self.labels = np.array([ending.label for ending in graph.endings])[self.endings]
        self.probabilities = np.vstack([ending.probabilities for ending in graph.endings])
        self._flatten((np.cumsum(lengths) - lengths).tolist())

    def outcomes(self, frame: pl.DataFrame) -> np.ndarray:
        return self.outcomes_of(read_features(frame, self.attributes, self.graph.series).values)

    def outcomes_of(self, values: np.ndarray, columns: np.ndarray | None = None) -> np.ndarray:
        """From a matrix of floats; `columns` says which of its columns holds each attribute."""
        outcomes = np.zeros(len(values), np.int64)
        if not len(self._nodes):
            return outcomes
        if not (values.flags.c_contiguous or values.flags.f_contiguous) or values.dtype != np.float64:
            values, columns = (
                np.asfortranarray(values if columns is None else values[:, columns], float),
                None,
            )
        row_step, column_step = (values.shape[1], 1) if values.flags.c_contiguous else (1, len(values))
        signs, flat = self._signs.copy(), values.ravel("K").view()
        signs[:, COLUMN] = column_step * (signs[:, COLUMN] if columns is None else columns[signs[:, COLUMN]])
        flat.flags.writeable = False
        _walk(flat, row_step, self._nodes, signs, self._thresholds, self._members, outcomes)
        return outcomes

    def _flatten(self, first_outcomes: list[int]) -> None:
        nodes, signs, thresholds, members = [], [], [], []

        def add_sign(condition: SplitCondition, if_yes: int, if_no: int) -> None:
            first = len(members) + 1 if condition.among else 0
            signs.append((condition.attribute, if_yes, if_no, condition.if_missing, first))
            thresholds.append(np.nan if condition.at_least is None else condition.at_least)
            members.extend(
                [False, *(value in condition.among for value in self.attributes[condition.attribute].known)]
            )

        for node in self.graph.nodes:
            first, test = len(signs), node.test
            if isinstance(test, CounterTest):
                for sign in self.graph.counters[test.counter]:
                    add_sign(sign.condition, sign.points * sign.answer, sign.points * (not sign.answer))
            else:
                add_sign(test, 0, -1)
            yes, no = (target if target >= 0 else ~first_outcomes[~target] for target in (node.yes, node.no))
            nodes.append((first, len(signs), test.at_least if isinstance(test, CounterTest) else 0, yes, no))
        self._nodes, self._signs = np.array(nodes, np.int64), np.array(signs, np.int64)
        self._thresholds, self._members = np.array(thresholds, float), np.array(members, bool)


@kernel(_nrt=False)
def _walk(
    values: np.ndarray,
    row_step: int,
    nodes: np.ndarray,
    signs: np.ndarray,
    thresholds: np.ndarray,
    members: np.ndarray,
    outcomes: np.ndarray,
) -> None:
    """A plain test scores 0 or -1, so that only a counter's points are added to the outcome."""
    for row in range(len(outcomes)):
        node, points = 0, 0
        while node >= 0:
            here, points = np.uint64(node), 0
            for sign in range(np.uint64(nodes[here, FIRST_SIGN]), np.uint64(nodes[here, LAST_SIGN])):
                value = values[np.uint64(row * row_step + signs[sign, COLUMN])]
                holds = value >= thresholds[sign]
                if value != value:
                    holds = signs[sign, IF_MISSING] != 0
                elif signs[sign, FIRST_MEMBER]:
                    holds = members[signs[sign, FIRST_MEMBER] + int(value)]
                points += signs[sign, POINTS_IF_NO - holds]
            node = nodes[here, NO - (points >= nodes[here, AT_LEAST])]
        outcomes[row] = ~node + (points if points > 0 else 0)
