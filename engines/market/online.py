"""Online clustering: keeps a fitted model current as records are added and removed."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from ..cluster_matching import stable_labels
from ..threads import one_thread
from .feature_space import FeatureSpace, with_prefix
from .fitting import LEAST_WEIGHT, ClusteringOptions, fit_model
from .levels import CurrentClusters
from .model import ExemplarAssignments, FittedModel, join_assignments
from .new_clusters import (
    OUTLYING,
    cluster_isolated_records,
    cluster_novel_records,
    least_isolated,
    least_novel,
)
from .records import RecordArrays

TURNOVER = 0.4
"""The share of records that must be added or removed before a refit is considered."""
DRIFT = 0.08
STABLE_FROM, SMALL_BATCH = 50, 0.1
"""From this many records on, a batch below this share moves no more old records than it has itself, unless a
cluster splits, merges or is new.
"""

_STORED_KEYS = (
    "floor.points floor.weights floor.hashes floor.levels floor.default floor.even",
    "seats.sponsor seats.rival seats.strength seats.rival_strength seats.reach",
    "roll.hashes roll.weights roll.stray",
)
"""The workspace format's keys for the fields of `FittedModel`, `ExemplarAssignments` and `RecordLog`."""


class RecordLog(NamedTuple):
    """Each record's hash and weight, and whether it is novel: unlike all that the model was fitted on."""

    hashes: np.ndarray
    weights: np.ndarray
    is_novel: np.ndarray


@dataclass
class UpdateCounters:
    """What decides when to refit. They are stored in this order.

    count, at_last_refit: records now, and then. turnover: those added or removed since the last drift check.
    novel, novel_at_last_try: novel records now, and when they were last searched for clusters.
    unused: the first label never given. altered: exemplars have changed, so old assignments may not recur.
    woken: the records that the last update reassigned. drawn: the exemplars at the last refit.
    unfinished: that refit made its one split or merge, and more may be due.
    """

    count: int = 0
    at_last_refit: int = 0
    turnover: int = 0
    novel: int = 0
    novel_at_last_try: int = 0
    unused: int = 0
    altered: int = 0
    woken: int = 0
    drawn: int = 0
    unfinished: int = 0


AllRecords = Callable[[], RecordArrays]
"""Gives all records in order of arrival. It is called only when old records must be reassigned."""


class OnlineClustering:
    """A `FittedModel` with the assignments of all records so far.

    While all records fit in the sample, each new one becomes an exemplar. Beyond that, new records are only
    assigned, until drift calls for a refit.
    """

    model: FittedModel

    def __init__(self, options: ClusteringOptions) -> None:
        self.options, self.counters = options, UpdateCounters()
        self._assignments: list[ExemplarAssignments] = []
        self._logs: list[RecordLog] = []

    @property
    def assignments(self) -> ExemplarAssignments:
        self._assignments = [join_assignments(self._assignments)]
        return self._assignments[0]

    @property
    def log(self) -> RecordLog:
        if len(self._logs) > 1:
            self._logs = [RecordLog(*map(np.concatenate, zip(*self._logs, strict=True)))]
        return self._logs[0]

    @property
    def labels(self) -> np.ndarray:
        return self.model.labels[self.assignments.exemplar]

    def open(self, records: RecordArrays, weights: np.ndarray) -> "OnlineClustering":
        self._logs = [RecordLog(records.hashes, weights, np.zeros(len(records), dtype=bool))]
        self.counters.count = len(records)
        self._refit(records, np.full(len(records), -1), None)
        return self

    def update(
        self,
        arrivals: RecordArrays,
        weights: np.ndarray,
        all_records: AllRecords,
        kept: np.ndarray | None = None,
    ) -> None:
        """Keeps the old records `kept` (by default all, and never none), and appends `arrivals`."""
        counters, assignments = self.counters, self.model.assign(arrivals)
        removed = self._remove(kept)
        is_novel = self.model.is_novel(assignments)
        self._assignments.append(assignments)
        self._logs.append(RecordLog(arrivals.hashes, weights, is_novel))
        counters.count += len(arrivals)
        counters.turnover += len(arrivals) + len(removed)
        counters.novel += int(np.count_nonzero(is_novel))
        counters.woken = len(arrivals)
        unsampled = counters.at_last_refit < self.options.sample_size(arrivals)
        batch = len(arrivals) + len(removed)
        is_small = counters.count >= STABLE_FROM and batch < SMALL_BATCH * counters.count
        emptied = self._is_emptied(removed)
        if emptied or self._refit_is_due(unsampled):
            if self._has_enough_novel():
                self._cluster_novel(all_records())
            current = CurrentClusters(self.labels, pinned=is_small and not (emptied and self.options.count))
            self._refit(all_records(), np.where(self.log.is_novel, -1, self.labels), current)
            return
        if unsampled and batch:
            self._update_exemplars(
                all_records(), np.concatenate([arrivals.hashes, removed]), batch if is_small else np.inf
            )
        elif len(removed) or counters.altered:
            self._replace_exemplars(all_records, removed, arrivals.hashes)
        if self._has_enough_novel():
            self._cluster_novel(all_records())

    def rearrange(self, model: FittedModel, records: RecordArrays) -> None:
        """Adopts a model whose exemplars have other labels, and assigns all records anew."""
        self.model, self._assignments = model, [model.assign(records)]
        self.counters.unused = max(self.counters.unused, int(model.labels.max()) + 1)

    def to_arrays(self) -> dict[str, np.ndarray]:
        space, *model = self.model.__getstate__().values()
        arrays = {f"space.{name}": array for name, array in space.to_arrays().items()}
        for keys, values in zip(_STORED_KEYS, (model, self.assignments, self.log), strict=True):
            arrays.update(zip(keys.split(), map(np.asarray, values), strict=True))
        return arrays | {"tally": np.array(astuple(self.counters))}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], options: ClusteringOptions) -> "OnlineClustering":
        model, assignments, log = ([arrays[key] for key in keys.split()] for keys in _STORED_KEYS)
        points, weights, hashes, levels, default, ignores_size = model
        online, space = cls(options), FeatureSpace.from_arrays(with_prefix(arrays, "space"))
        online.model = FittedModel(space, points, weights, hashes, levels, int(default), bool(ignores_size))
        online._assignments, online._logs = [ExemplarAssignments(*assignments)], [RecordLog(*log)]
        online.counters = UpdateCounters(*arrays["tally"].tolist())
        return online

    def _faded_weights(self) -> np.ndarray:
        weights = self.log.weights
        if self.options.half_life is None:
            return weights
        age = np.maximum(np.flatnonzero(weights)[-1] - np.arange(len(weights)), 0)
        fading = np.exp2(-age / self.options.half_life)
        return weights * fading * (fading >= LEAST_WEIGHT)

    def _remove(self, kept: np.ndarray | None) -> np.ndarray:
        """Drops the other records, and returns their hashes."""
        if kept is None:
            return np.zeros(0, dtype=np.uint64)
        removed = np.delete(self.log.hashes, kept)
        self._assignments = [self.assignments.take(kept)]
        self._logs = [RecordLog(*(column[kept] for column in self.log))]
        self.counters.count, self.counters.novel = len(kept), int(self.log.is_novel.sum())
        return removed

    def _is_emptied(self, removed: np.ndarray) -> bool:
        """Whether too many exemplars were removed, or all those of a cluster that must exist."""
        if not len(removed):
            return False
        labels, left = self.model.labels, np.isin(self.model.hashes, self.log.hashes)
        needed = min(self.options.count or 1, len(np.unique(labels)))
        return len(np.unique(labels[left])) < needed or left.sum() < (1 - TURNOVER) * self.counters.drawn

    def _refit_is_due(self, unsampled: bool) -> bool:
        """After enough turnover, unless the sample is full and the cluster shares have not drifted."""
        counters, model = self.counters, self.model
        if counters.unfinished:
            return True
        remembered = min(counters.count - counters.turnover, 2 * (self.options.half_life or np.inf))
        if counters.turnover < TURNOVER * remembered:
            return False
        if unsampled:
            return True
        counters.turnover = 0
        weights, finest = self._faded_weights(), model.levels[-1]
        now = np.bincount(finest[self.assignments.exemplar], weights, finest.max() + 1) / weights.sum()
        then = np.bincount(finest, model.weights) / model.weights.sum()
        by_chance = np.sqrt(then / model.weights.sum()).sum() / 2
        novel = weights[self.log.is_novel].sum() / weights.sum()
        return np.abs(now - then).sum() / 2 + novel > DRIFT + by_chance

    def _refit(self, records: RecordArrays, before: np.ndarray, current: CurrentClusters | None) -> None:
        """`before` has the old labels, with -1 for novel records, which do not decide what is kept."""
        weights, count = self._faded_weights(), len(records)
        with one_thread():
            model = fit_model(records, weights, self.options, current)
            self.model, self._assignments = model, [model.assign(records)]
        if count > self.options.sample_size(records):
            self._cluster_isolated(records, weights, np.arange(count), int(model.labels.max()) + 1)
        stable = stable_labels(before, self.labels, self.counters.unused)
        levels = self.model.levels.copy()
        levels[model.default] = stable[self.model.labels]
        self.model = self.model.with_levels(levels, model.default)
        self.log.is_novel[:] = False
        unused = max(self.counters.unused, int(stable.max()) + 1)
        altered = len(levels[0]) != len(model.hashes)
        self.counters = UpdateCounters(
            count=count,
            at_last_refit=count,
            unused=unused,
            altered=altered,
            woken=count,
            drawn=len(model.hashes),
        )
        if current and current.pinned:
            self._keep_memberships(records, before)

    def _keep_memberships(self, records: RecordArrays, before: np.ndarray) -> None:
        """Undoes each move between two clusters that both outlast a refit."""
        labels, old, new = self.labels, np.unique(before[before >= 0]), np.unique(self.model.labels)
        rows = np.flatnonzero((labels != before) & np.isin(before, new) & np.isin(labels, old))
        if len(rows):
            self.assignments.put(
                rows, self.model.kept_in(before[rows], records[rows], self.assignments.take(rows))
            )
            self.counters.altered = True
        self.counters.unfinished = not np.array_equal(old, new)

    def _update_exemplars(self, records: RecordArrays, touched: np.ndarray, most_moved: float) -> None:
        """Adds new records to the exemplars and drops removed ones; they and their neighbours negotiate.

        Moves beyond `most_moved` old records wait for a later batch.
        """
        old, weights = self.model, self._faded_weights()
        weights = weights * np.count_nonzero(weights) / weights.sum()
        hashes, rows, inverse = np.unique(records.hashes, return_index=True, return_inverse=True)
        mass, exemplars = np.bincount(inverse, weights), old.exemplar_of(hashes)
        staying = np.flatnonzero(exemplars >= 0)
        staying = staying[np.argsort(exemplars[staying])]
        coming = np.flatnonzero((exemplars < 0) & ~self.log.is_novel[rows] & (mass >= LEAST_WEIGHT))
        model = replace(
            old.only(exemplars[staying]), weights=np.maximum(mass[staying], LEAST_WEIGHT)
        ).joined_by(
            old.space.embed(records[rows[coming]]),
            mass[coming],
            hashes[coming],
            old.levels[:, self.assignments.exemplar[rows[coming]]],
        )
        awake = np.isin(model.hashes, touched)
        for before in (old, model):
            neighbours = before.links.nearby[np.isin(before.hashes, touched)]
            awake |= np.isin(model.hashes, before.hashes[neighbours[neighbours >= 0]])
        labels, turns = model.settled(model.labels, np.flatnonzero(awake))
        moved = np.flatnonzero(labels[: len(staying)] != model.labels[: len(staying)])
        waiting = moved[np.cumsum(np.bincount(inverse)[staying[moved]]) > most_moved]
        labels[waiting] = model.labels[waiting]
        self.rearrange(_regrouped(model, labels), records)
        self.counters.woken = max(self.counters.woken, min(turns, len(records)))

    def _replace_exemplars(self, all_records: AllRecords, removed: np.ndarray, arrived: np.ndarray) -> None:
        """Reassigns records whose exemplar was removed, and old copies of new records, which must agree."""
        gone = np.isin(self.model.hashes, removed[~np.isin(removed, self.log.hashes)])
        assignments, old = self.assignments, self.counters.count - len(arrived)
        awake = gone[assignments.exemplar] | (np.append(gone, False)[assignments.runner_up])
        twins = np.isin(self.log.hashes[:old], arrived)
        awake[:old] |= twins
        if gone.any():
            self.model, self.counters.altered = self.model.only(np.flatnonzero(~gone)), True
            renumbered = np.append(np.cumsum(~gone) - 1, -1)
            assignments.exemplar[:] = renumbered[assignments.exemplar]
            assignments.runner_up[:] = renumbered[assignments.runner_up]
            awake[old:] = True
        self._wake(all_records, np.flatnonzero(awake))

    def _has_enough_novel(self) -> bool:
        counters = self.counters
        remembered = min(counters.count, self.options.half_life or np.inf)
        enough = max(
            min(least_novel(remembered), least_isolated(remembered)), 1.25 * counters.novel_at_last_try
        )
        return self.options.count is None and counters.novel >= enough

    def _cluster_novel(self, records: RecordArrays) -> None:
        """Looks for new clusters among the novel records, and reassigns them if there are any."""
        weights, counters, before = self._faded_weights(), self.counters, len(self.model.hashes)
        novel = np.flatnonzero(self.log.is_novel & (weights > 0))
        if len(novel):
            self.model = cluster_novel_records(
                self.model, records[novel], weights[novel], weights.sum(), counters.unused
            )
        if len(self.model.hashes) > before:
            counters.altered = True
            self._wake(lambda: records, np.flatnonzero(np.isin(records.hashes, records.hashes[novel])))
            self.log.is_novel[self.assignments.exemplar >= before] = False
        elif len(novel):
            self._cluster_isolated(records, weights, novel, counters.unused)
        counters.unused = max(counters.unused, int(self.model.labels.max()) + 1)
        counters.novel = counters.novel_at_last_try = int(self.log.is_novel.sum())

    def _cluster_isolated(
        self, records: RecordArrays, weights: np.ndarray, rows: np.ndarray, unused: int
    ) -> None:
        """Looks for isolated groups among the outliers in `rows`, and reassigns them if there are any."""
        old, assignments = self.model, self.assignments
        rows = rows[((old.outlier_scores(assignments) >= OUTLYING) & (weights > 0))[rows]]
        if self.options.count or not len(rows):
            return
        self.model = cluster_isolated_records(old, records[rows], weights[rows], weights.sum(), unused)
        if self.model is not old:
            renumbered = np.append(self.model.exemplar_of(old.hashes), -1)
            assignments.exemplar[:] = renumbered[assignments.exemplar]
            assignments.runner_up[:] = renumbered[assignments.runner_up]
            self._wake(lambda: records, np.union1d(rows, np.flatnonzero(assignments.exemplar < 0)))
            self.log.is_novel[self.labels >= unused] = False
            self.counters.altered = True

    def _wake(self, all_records: AllRecords, rows: np.ndarray) -> None:
        if len(rows):
            self.assignments.put(rows, self.model.assign(all_records()[rows]))
            self.counters.woken = min(self.counters.woken + len(rows), self.counters.count)


def _regrouped(model: FittedModel, labels: np.ndarray) -> FittedModel:
    """An exemplar that changed cluster takes its other levels from the nearest member that did not."""
    levels, settled = model.levels.copy(), labels == model.labels
    for exemplar in np.flatnonzero(~settled):
        members = np.flatnonzero(model.labels == labels[exemplar])
        members = members[settled[members]] if settled[members].any() else members
        distances = ((model.points[members] - model.points[exemplar]) ** 2).sum(axis=1)
        levels[:, exemplar] = model.levels[:, members[distances.argmin()]]
    return model.with_levels(levels, model.default)
