"""Fits the model: draws a weighted sample of exemplars, agglomerates it, and chooses the levels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...core.bits import scramble
from .agglomeration import Cut, agglomerate
from .feature_space import fit_space
from .levels import CurrentClusters, choose_levels
from .model import FittedModel
from .records import RecordArrays

EXEMPLARS = 1000
FINEST = 170
LEAST_WEIGHT = 0.01
"""A record lighter than this share of the mean is assigned, but never becomes an exemplar."""


@dataclass(frozen=True)
class ClusteringOptions:
    """count: the number of clusters on the default level, if it is given.
    half_life: after how many later arrivals a record weighs half.
    ranges, emphasis: see `fit_space`.
    partition: another method that forms the default level, given the points and how many clusters to form.
    """

    count: int | None = None
    half_life: float | None = None
    seed: int = 0
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    emphasis: Mapping[str, float] = field(default_factory=dict)
    partition: Callable[[np.ndarray, int], np.ndarray] | None = None

    def sample_size(self, records: RecordArrays) -> int:
        """The most exemplars. Terms tell many more kinds apart than columns do."""
        only_terms = records.layout.terms and not (records.layout.numbers or records.layout.categories)
        return max(EXEMPLARS * (2 if only_terms else 1), 10 * (self.count or 0))


def priority_sample(
    hashes: np.ndarray, weights: np.ndarray, sample_size: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Up to `sample_size` distinct records, and the weight that each stands for, whatever their order.

    A heavy record is always drawn, and the weights of any group add up without bias.
    """
    order = np.argsort(hashes)
    starts = np.flatnonzero(np.concatenate([[True], np.diff(hashes[order]) != 0]))
    rows, mass = order[starts], np.add.reduceat(weights[order], starts)
    counted = np.flatnonzero(mass >= LEAST_WEIGHT * weights.mean())
    rows, mass = rows[counted], mass[counted]
    uniform = scramble(hashes[rows] + np.uint64(seed)) / 2.0**64 + 1e-18
    priority = mass / uniform
    if len(rows) > sample_size:
        ranked = np.argpartition(-priority, sample_size)
        drawn = ranked[:sample_size]
        rows = rows[drawn]
        mass = np.maximum(mass[drawn], priority[ranked[sample_size]])
        uniform = uniform[drawn]
    by_uniform = np.argsort(uniform)
    return rows[by_uniform], mass[by_uniform]


def fit_model(
    records: RecordArrays, weights: np.ndarray, options: ClusteringOptions, current: CurrentClusters | None
) -> FittedModel:
    """`current` has the records' clusters so far, if this is a refit."""
    model, rows = sampled(records, weights, options)
    if current:
        current = current._replace(labels=np.unique(current.labels[rows], return_inverse=True)[1])
    cuts = hierarchy(model, options.count)
    model = model.with_levels(*choose_levels(model.graph, cuts, model.at_rest, options.count, current))
    if options.partition and not (current and current.pinned) and model.labels.max() > 0:
        labels = options.partition(model.points, int(model.labels.max()) + 1)
        return model.with_levels(np.unique(labels, return_inverse=True)[1][None], 0)
    return model


def sampled(
    records: RecordArrays, weights: np.ndarray, options: ClusteringOptions
) -> tuple[FittedModel, np.ndarray]:
    """The exemplars in one cluster, and their rows."""
    sample_size = options.sample_size(records)
    rows, mass = priority_sample(records.hashes, weights, sample_size, options.seed)
    mass *= min(sample_size, np.count_nonzero(weights)) / mass.sum()
    sample = records[rows]
    space = fit_space(sample, mass, options.ranges, options.emphasis)
    together = np.zeros((1, len(rows)), dtype=np.int64)
    return FittedModel(
        space, space.embed(sample), mass, sample.hashes, together, 0, bool(options.count)
    ), rows


def hierarchy(model: FittedModel, count: int | None) -> list[Cut]:
    """The finest cut has three to six records a cluster, and up to `FINEST` clusters."""
    distinct = len(np.unique(model.points @ np.cos(np.arange(model.points.shape[1]))))
    records = round(model.weights.sum())
    start = max(min(max(records // 6, min(records // 3, 50)), FINEST), 2, 2 * (count or 0))
    return agglomerate(model.graph, model.valuation, min(start, distinct), count or 1)
