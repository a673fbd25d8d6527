"""The system agent's work: drawing traders and forming the hierarchy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from .floor import Floor
from .ladder import climb
from .levels import Standing, choose_levels
from .multitude import count_multitude
from .records import Records, scramble
from .space import fit_space

TRADERS = 1000
LEAST_WEIGHT = 0.01
"""A record lighter than this share of the mean takes offers, but does not trade."""


@dataclass(frozen=True)
class Options:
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

    def places(self, records: Records) -> int:
        """How many traders the floor holds. Terms tell many more kinds apart than columns do."""
        only_terms = records.layout.terms and not (records.layout.numbers or records.layout.categories)
        return max(TRADERS * (2 if only_terms else 1), 10 * (self.count or 0))


def draw(hashes: np.ndarray, weights: np.ndarray, places: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `places` distinct records, and the weight for which each stands; the order of the records plays
    no part.

    This is priority sampling: a heavy record is always drawn, and the weights of any group add up without
    bias.
    """
    order = np.argsort(hashes)
    starts = np.flatnonzero(np.concatenate([[True], np.diff(hashes[order]) != 0]))
    rows, mass = order[starts], np.add.reduceat(weights[order], starts)
    counted = np.flatnonzero(mass >= LEAST_WEIGHT * weights.mean())
    rows, mass = rows[counted], mass[counted]
    luck = scramble(hashes[rows] + np.uint64(seed)) / 2.0**64 + 1e-18
    priority = mass / luck
    if len(rows) > places:
        ranked = np.argpartition(-priority, places)
        drawn = ranked[:places]
        rows, mass, luck = rows[drawn], np.maximum(mass[drawn], priority[ranked[places]]), luck[drawn]
    by_luck = np.argsort(luck)
    return rows[by_luck], mass[by_luck]


def form_floor(records: Records, weights: np.ndarray, options: Options, standing: Standing | None) -> Floor:
    """A new floor. `standing` has the records' clusters so far."""
    places = options.places(records)
    rows, mass = draw(records.hashes, weights, places, options.seed)
    mass *= min(places, np.count_nonzero(weights)) / mass.sum()
    sample = records[rows]
    space = fit_space(sample, mass, options.ranges, options.emphasis)
    together = np.zeros((1, len(rows)), dtype=np.int64)
    floor = Floor(space, space.locate(sample), mass, sample.hashes, together, 0, options.count is not None)
    if standing:
        standing = standing._replace(labels=np.unique(standing.labels[rows], return_inverse=True)[1])
    floor = _with_levels(floor, places, options.count, standing)
    if options.count is None and (count := count_multitude(floor)):
        floor = _with_levels(replace(floor, even=True), places, count, standing)
    if options.partition and not (standing and standing.firm) and floor.labels.max() > 0:
        labels = options.partition(floor.points, int(floor.labels.max()) + 1)
        return floor.with_levels(np.unique(labels, return_inverse=True)[1][None], 0)
    return floor


def _with_levels(floor: Floor, places: int, count: int | None, standing: Standing | None) -> Floor:
    distinct = len(np.unique(floor.points @ np.cos(np.arange(floor.points.shape[1]))))
    records = round(floor.weights.sum())
    start = max(min(places // 20, records // 3, round(places / 500 * records**0.5)), 2, 2 * (count or 0))
    rungs = climb(floor.crowd, floor.valuation, min(start, distinct))
    return floor.with_levels(*choose_levels(floor.crowd, rungs, floor.at_rest, count, standing))
