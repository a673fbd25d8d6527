"""Permutation importance of a graph's attributes, with each one's effect in words."""

import numpy as np
import polars as pl

from .candidates import class_counts, impurity
from .feature_matrix import FeatureMatrix, read_features
from .model import Graph, SplitCondition
from .predict import GraphPredictor
from .wording import attribute_name, question

_SHUFFLES = 5


def permutation_importance(
    graph: Graph, frame: pl.DataFrame, labels: np.ndarray, sizes: np.ndarray, positive: int | None
) -> pl.DataFrame:
    """Each attribute with the balanced accuracy that is lost when it is shuffled, and its clearest effect.

    The rows may be a stratified sample of a population whose classes have these `sizes`.
    """
    predictor, rng = GraphPredictor(graph), np.random.default_rng(0)
    values = read_features(frame, predictor.attributes, graph.series).values
    table, counts = (
        read_features(frame, graph.attributes, graph.series),
        np.bincount(labels, minlength=len(sizes)),
    )
    weights = 1 / counts[labels] / np.count_nonzero(counts)

    def accuracy() -> float:
        return float(weights[predictor.labels[predictor.outcomes_of(values)] == labels].sum())

    whole, rows = accuracy(), []
    for index, attribute in enumerate(graph.attributes):
        own, shuffled = values[:, index].copy(), []
        for _ in range(_SHUFFLES if len(labels) < 2000 else 1):
            values[:, index] = rng.permutation(own)
            shuffled.append(accuracy())
        values[:, index] = own
        asked = [condition for condition in graph.conditions if condition.attribute == index]
        effect = _effect(graph, table, asked, labels, sizes / counts.clip(1), positive)
        rows.append((attribute_name(graph, attribute), max(0.0, whole - float(np.mean(shuffled))), effect))
    schema = {"attribute": pl.String, "importance": pl.Float64, "effect": pl.String}
    found = pl.DataFrame(rows, schema, orient="row").sort("importance", "attribute", descending=[True, False])
    return found.with_row_index("rank", 1)


def _effect(
    graph: Graph,
    table: FeatureMatrix,
    asked: list[SplitCondition],
    labels: np.ndarray,
    scale: np.ndarray,
    positive: int | None,
) -> str:
    """`Where age ≥ 45, 49% are “ill”, against 20% elsewhere.`"""
    sides = {each: class_counts(table.answers(each).astype(int), labels, 2, len(scale)) for each in asked}
    condition = min(sides, key=lambda each: impurity(sides[each] / sides[each].sum(0).clip(1)).sum())
    counts = sides[condition] * scale
    rates = counts / counts.sum(1, keepdims=True).clip(1e-9)
    label = int(np.abs(rates[1] - rates[0]).argmax()) if positive is None else positive
    answer = int(rates[1, label] >= rates[0, label])
    return (
        f"Where {_with_subject(graph, condition, bool(answer))}, {rates[answer, label]:.0%} are "
        f"“{graph.classes[label]}”, against {rates[1 - answer, label]:.0%} elsewhere."
    )


def _with_subject(graph: Graph, condition: SplitCondition, answer: bool) -> str:
    return ("an item " if graph.attributes[condition.attribute].term else "") + question(
        graph, condition, answer
    )
