"""Preparing a graph's training data: sampling rows, and selecting columns and candidate conditions."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import chdtri

from ..dependence import likeness
from .candidates import candidate_conditions, impurity, usual_count
from .feature_matrix import FeatureMatrix, describe_column, read_features, read_series
from .model import SplitCondition
from .objective import Objective
from .packed_sample import pack_sample, stratified_rows
from .screening import best_columns
from .search import MOST_DISTILLED_ROWS
from .series import propose_walks

MOST_SEARCH_ROWS = 12_000
MOST_CONDITIONS = 1500
_BY_CHANCE = 2


class TrainingData(NamedTuple):
    """frame, labels: all rows. table, searched: the rows to search, and their labels.
    columns: how many there were before those that tell least were left out of the table.
    weights: of all rows, 1 on average. shares: of the searched rows, 1 on average in each class.
    independent: those of the searched rows that are separate evidence.
    """

    frame: pl.DataFrame
    labels: np.ndarray
    table: FeatureMatrix
    searched: np.ndarray
    columns: int
    weights: np.ndarray
    shares: np.ndarray
    independent: np.ndarray


def read_training(
    frame: pl.DataFrame,
    labels: np.ndarray,
    objective: Objective,
    seed: int,
    groups: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> TrainingData:
    rows = stratified_rows(labels, MOST_SEARCH_ROWS, np.random.default_rng(seed))
    sample, searched = frame[rows] if len(rows) < len(labels) else frame, labels[rows]
    in_series = set(objective.series)
    columns = [describe_column(column) for column in sample.get_columns() if column.name not in in_series]
    table = _screen_columns(read_features(sample, columns), searched, objective.row_weights(searched))
    if in_series:
        few = stratified_rows(searched, MOST_DISTILLED_ROWS, np.random.default_rng(0))
        walks = propose_walks(
            read_series(sample[few], objective.series), searched[few], objective.row_weights(searched[few])
        )
        table = read_features(sample, [*table.attributes, *walks], objective.series)
    weights = np.ones(len(labels)) if weights is None else weights
    shares = weights[rows] * np.bincount(searched)[searched] / np.bincount(searched, weights[rows])[searched]
    independent = np.arange(len(rows)) if groups is None else _independent(groups[rows], searched)
    return TrainingData(frame, labels, table, searched, len(columns), weights, shares, independent)


def _independent(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A few rows of each group: the fewer, the more its rows share their class."""
    groups = np.unique(groups, return_inverse=True)[1]
    most = 1 / max(likeness(groups, labels / max(labels.max(), 1)).share, 1e-9)
    shuffled = np.random.default_rng(0).permutation(len(groups))
    places = (
        pl.DataFrame({"group": groups[shuffled]}).select(pl.int_range(pl.len()).over("group")).to_series()
    )
    return np.sort(shuffled[places.to_numpy() < round(most)])


def choose_conditions(training: TrainingData, weights: np.ndarray) -> list[SplitCondition]:
    """The candidates or, where there are too many, those that tell most on their own."""
    table, labels = training.table, training.searched
    conditions = list(dict.fromkeys(candidate_conditions(table, labels, weights)))
    left_out = training.columns / max(1, sum(not attribute.walk for attribute in table.attributes))
    tried = len(conditions) * max(1, left_out)
    if tried <= MOST_CONDITIONS or not conditions:
        return conditions
    sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
    inside = sample.by_class(sample.tests, sample.all_rows)
    whole = sample.class_weights(sample.all_rows)
    gains = (impurity(whole) - impurity(inside) - impurity(whole - inside)) / whole.sum()
    best = np.argsort(-gains, kind="stable")
    if training.columns > len(labels) / 2:
        owners = np.array([condition.attribute for condition in conditions])
        informative = owners[gains >= min(_by_chance(tried, labels, weights), gains.max())]
        best = best[np.isin(owners[best], informative)]
    return [conditions[index] for index in np.sort(best[:MOST_CONDITIONS])]


def _screen_columns(table: FeatureMatrix, labels: np.ndarray, weights: np.ndarray) -> FeatureMatrix:
    """The columns whose best split tells most, as many as will give about twice the conditions wanted."""
    counts = np.array([usual_count(attribute) for attribute in table.attributes])
    kept = best_columns(table, labels, weights, counts, 2 * MOST_CONDITIONS)
    if len(kept) == len(counts):
        return table
    return FeatureMatrix([table.attributes[index] for index in kept], table.values.T[kept].T, table.series)


def _by_chance(conditions: float, labels: np.ndarray, weights: np.ndarray) -> float:
    """The gain that a few of so many conditions would reach on noise, by a G-test.

    In a very wide table, the best of the noise would otherwise mislead both the search and the ridge model.
    """
    rows = weights[labels].sum() ** 2 / (weights[labels] ** 2).sum()
    return float(chdtri(max(1, len(np.unique(labels)) - 1), _BY_CHANCE / conditions) / (2 * rows))
