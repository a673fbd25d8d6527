"""From labelled rows to a finished graph."""

from collections.abc import Sequence
from random import Random

import numpy as np
import polars as pl

from .candidates import MOST_CONDITIONS, candidate_conditions, impurity
from .evolution import evolve
from .finish import calibrate, to_graph
from .genome import Arena, Genome
from .goal import Goal
from .kernels import PRICE
from .model import Condition, Graph
from .sample import WHOLE, pack_sample, stratified_rows
from .seeds import seed_graphs
from .series import propose_walks
from .table import Table, describe_column, read_series, read_table
from .teacher import lessons, train_teacher

MOST_SEARCH_ROWS = 12_000
_MOST_TAUGHT_ROWS = 2000
_EDITS = 3000
_FLOOR = 0.001
_ROW = 0.7
_NOISE = 0.2
_TAUGHT = 0.005
_TRUST = 0.7


def learn_graph(frame: pl.DataFrame, labels: np.ndarray, goal: Goal, seed: int) -> Graph:
    rng = np.random.default_rng(seed)
    rows = stratified_rows(labels, MOST_SEARCH_ROWS, rng)
    searched, classes = labels[rows], len(goal.classes)
    weights = (
        (goal.costs.sum(1) + 1e-12) * goal.sizes / np.maximum(np.bincount(searched, minlength=classes), 1)
    )
    table = _training_table(frame[rows] if len(rows) < len(labels) else frame, searched, weights, goal.series)
    conditions = _useful(candidate_conditions(table, searched, weights), table, searched, weights)
    genome = _search(table, conditions, searched, weights, goal, rng)
    return calibrate(to_graph(genome, table.attributes, conditions, goal), frame, labels, goal), goal.costs


def _training_table(
    frame: pl.DataFrame, labels: np.ndarray, weights: np.ndarray, series: Sequence[str]
) -> Table:
    attributes = [describe_column(column) for column in frame.get_columns() if column.name not in series]
    if series:
        few = stratified_rows(labels, _MOST_TAUGHT_ROWS, np.random.default_rng(0))
        scaled = (
            weights
            * np.bincount(labels, minlength=len(weights))
            / np.maximum(np.bincount(labels[few], minlength=len(weights)), 1)
        )
        attributes += propose_walks(read_series(frame[few], series), labels[few], scaled)
    return read_table(frame, attributes, series)


def _useful(
    conditions: list[Condition], table: Table, labels: np.ndarray, weights: np.ndarray
) -> list[Condition]:
    conditions = list(dict.fromkeys(conditions))
    if len(conditions) <= MOST_CONDITIONS:
        return conditions
    sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
    inside = sample.by_class(sample.tests, sample.everyone)
    left = impurity(inside) + impurity(sample.class_weights(sample.everyone) - inside)
    return [conditions[index] for index in np.sort(np.argsort(left, kind="stable")[:MOST_CONDITIONS])]


def _search(table, conditions, labels, weights, goal, rng) -> Genome:
    sample = pack_sample(table, conditions, labels, weights[labels], len(weights))
    if not conditions or len(np.unique(labels)) < 2:
        return Arena(sample, 0).build([], int(sample.class_weights(sample.everyone).argmax()))
    one_row = float((weights[labels] ** 2).sum() / weights[labels].sum() ** 2)
    floor = _FLOOR * min(1, 10 / len(weights))
    chance, edits = Random(int(rng.integers(2**32))), int(_EDITS * goal.effort)

    def arena(sample, penalty: float) -> Arena:
        return Arena(sample, int(penalty * WHOLE / PRICE))

    seeds = seed_graphs(arena(sample, floor + _ROW * one_row))
    error = max(seeds, key=lambda seed: seed.fitness).error
    real = arena(sample, floor + _ROW * one_row + _NOISE * (error * one_row) ** 0.5)
    small = len(labels) <= _MOST_TAUGHT_ROWS
    best = evolve([real.adopt(seed) for seed in seeds], edits // 2 if small else edits, goal.breeding, chance)
    if not small:
        return best
    teacher = train_teacher(table, conditions, labels, weights)
    if best.error + one_row * best.size / PRICE < _TRUST * teacher.error:
        return evolve([best], edits // 2, goal.breeding, chance)
    taught = arena(lessons(teacher, table, labels, weights, rng), _TAUGHT)
    return evolve([*seed_graphs(taught), taught.adopt(best)], edits // 2, goal.breeding, chance)
