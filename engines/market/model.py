"""The fitted model: a weighted, clustered sample of records (exemplars), which assigns any record."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..threads import side_by_side
from .agglomeration import NeighbourGraph
from .feature_space import FeatureSpace
from .market import Market, Valuation
from .neighbours import Links, NeighbourIndex, link
from .records import RecordArrays
from .valuations import bond_total, mixed_bonds, mixed_context, mixed_rows, mixed_value

APPLICATIONS = 5
"""A record that is no exemplar applies to the clusters of this many of the nearest exemplars."""
TEMPERATURE = 2.0
"""Columns are never independent, so the gaps between offers overstate the odds."""
SECOND_MEMBERSHIP = 0.2
"""The share of its offers at which a record also belongs to a second cluster."""
HEAVY = 1.5
"""An exemplar of this weight stands for several records."""
CELLS_AT_ONCE = 1 << 18


class ExemplarAssignments(NamedTuple):
    """Each record's cluster, given as an exemplar whose labels it shares on every level.

    exemplar: the nearest in the cluster with the best offer. runner_up: for the second best, or -1.
    strength, runner_up_strength: those two offers' softmax shares, and less where most values are missing.
    radius: the distance to the record's `APPLICATIONS`-th nearest exemplar.
    """

    exemplar: np.ndarray
    runner_up: np.ndarray
    strength: np.ndarray
    runner_up_strength: np.ndarray
    radius: np.ndarray

    def take(self, rows: Any) -> "ExemplarAssignments":
        return ExemplarAssignments(*(column[rows] for column in self))

    def put(self, rows: Any, assigned: "ExemplarAssignments") -> None:
        for column, values in zip(self, assigned, strict=True):
            column[rows] = values


def join_assignments(parts: list[ExemplarAssignments]) -> ExemplarAssignments:
    return (
        parts[0] if len(parts) == 1 else ExemplarAssignments(*map(np.concatenate, zip(*parts, strict=True)))
    )


class RecordOffer(NamedTuple):
    """A cluster's offer to one record, relative to the accepted one. A distant cluster is not `asked`."""

    exemplar: int
    gain: float
    asked: bool


@dataclass(frozen=True)
class FittedModel:
    """The exemplars' points, weights, hashes and labels. Identical records share one exemplar.

    levels: a row of labels a level, coarse to fine. default: the row of the default level.
    ignores_size: the cluster count was given, so the valuation does not favour large clusters.
    """

    space: FeatureSpace
    points: np.ndarray
    weights: np.ndarray
    hashes: np.ndarray
    levels: np.ndarray
    default: int
    ignores_size: bool

    @property
    def labels(self) -> np.ndarray:
        return self.levels[self.default]

    @cached_property
    def neighbour_index(self) -> NeighbourIndex:
        return NeighbourIndex(self.points)

    @cached_property
    def links(self) -> Links:
        return link(self.points, self.weights)

    @cached_property
    def graph(self) -> NeighbourGraph:
        smoothness = self.space.smoothness
        flatness = smoothness * (2 / max(self.space.number_axes, 2)) ** 1.5
        return NeighbourGraph(self.points, self.weights, self.links, smoothness, flatness)

    @cached_property
    def valuation(self) -> Valuation:
        rows = mixed_rows(self.space, self.points, self.weights)
        return Valuation(
            mixed_value,
            rows,
            self.links.nearby,
            mixed_context(self.space, rows, self.ignores_size),
            summed=rows.shape[1],
            reads_members=False,
            bonds=mixed_bonds(self.space, self.links, self.weights),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def with_levels(self, levels: np.ndarray, default: int) -> "FittedModel":
        """The same exemplars with other labels. Caches that depend only on the points are kept."""
        model = replace(self, levels=levels, default=default)
        kept = ("neighbour_index", "links", "graph", "valuation")
        vars(model).update({name: value for name, value in vars(self).items() if name in kept})
        return model

    def only(self, exemplars: np.ndarray) -> "FittedModel":
        kept = {name: getattr(self, name)[exemplars] for name in ("points", "weights", "hashes")}
        return replace(self, levels=self.levels[:, exemplars], **kept)

    def joined_by(
        self, points: np.ndarray, weights: np.ndarray, hashes: np.ndarray, levels: np.ndarray
    ) -> "FittedModel":
        points, levels = np.vstack([self.points, points]), np.hstack([self.levels, levels])
        weights, hashes = np.append(self.weights, weights), np.append(self.hashes, hashes)
        return replace(self, points=points, weights=weights, hashes=hashes, levels=levels)

    def settled(self, labels: np.ndarray, awake: np.ndarray | None = None) -> tuple[np.ndarray, int]:
        """Negotiates from `labels` until no exemplar gains by a move; returns the labels and the turns taken.

        Only those `awake` (by default all) start. Unless the count is given, a singleton may join a cluster.
        """
        market = Market(self.valuation, labels, keeps_count=True)
        labels = np.unique(labels)[(market.settle() if awake is None else market.negotiate(awake)).labels]
        alone = np.flatnonzero((np.bincount(labels)[labels] == 1) & (self.weights < HEAVY))
        if len(alone) and not self.ignores_size:
            for exemplar, place in zip(alone, market.quote_members()[alone].argmax(axis=1), strict=True):
                if place and np.count_nonzero(labels == labels[exemplar]) == 1:
                    labels[exemplar] = labels[self.links.nearby[exemplar, place - 1]]
        return labels, market.turns

    def at_rest(self, labels: np.ndarray) -> np.ndarray:
        """As `settled`, numbered from 0."""
        return np.unique(self.settled(labels)[0], return_inverse=True)[1]

    def exemplar_of(self, hashes: np.ndarray) -> np.ndarray:
        """The exemplar that is identical to each record, or -1."""
        order, ordered = self._by_hash
        places = np.minimum(np.searchsorted(ordered, hashes), len(order) - 1)
        return np.where(ordered[places] == hashes, order[places], -1)

    def assign(self, records: RecordArrays) -> ExemplarAssignments:
        """Assigns each record to the cluster with the best offer. The model does not change."""
        step = max(1024, CELLS_AT_ONCE // (len(self.space.scale) + 16))
        if len(records) <= step:
            return self._assign(records)
        first, starts = self._assign(records[:step]), range(step, len(records), step)
        return join_assignments(
            [first, *side_by_side(lambda start: self._assign(records[start : start + step]), starts)]
        )

    def outlier_scores(self, assigned: ExemplarAssignments) -> np.ndarray:
        """0 for a record as close to others as is usual in its cluster, 0.5 for one twice as far, up to 1."""
        return np.maximum(1 - self._usual_radius[assigned.exemplar] / (assigned.radius + self._resolution), 0)

    @cached_property
    def spacing(self) -> float:
        """The typical `radius` of a record."""
        return float(np.median(self._usual_radius))

    def kept_in(
        self, labels: np.ndarray, records: RecordArrays, assigned: ExemplarAssignments
    ) -> ExemplarAssignments:
        """Assignments that keep records in the clusters `labels`, though each has a better offer."""
        points, exemplars = self.space.embed(records), np.empty_like(assigned.exemplar)
        for label in np.unique(labels):
            members, own = np.flatnonzero(self.labels == label), labels == label
            exemplars[own] = members[NeighbourIndex(self.points[members]).nearest(points[own], 1)[0][:, 0]]
        was_second = (assigned.runner_up >= 0) & (self.labels[assigned.runner_up] == labels)
        strength = assigned.runner_up_strength * was_second
        return ExemplarAssignments(exemplars, assigned.exemplar, strength, assigned.strength, assigned.radius)

    def is_novel(self, assigned: ExemplarAssignments) -> np.ndarray:
        """Which records are unlike any that the clusters were formed from."""
        return assigned.radius > self._novelty_radius[assigned.exemplar]

    def offers(self, record: RecordArrays) -> list[RecordOffer]:
        """What every cluster offers one record, the accepted offer first."""
        point, identical = self.space.embed(record), self.exemplar_of(record.hashes)[0]
        rows = mixed_rows(self.space, point)
        ranking = self.neighbour_index.nearest(point, len(self.points))[0]
        if identical >= 0:
            exemplars, gains = (table[identical] for table in self._member_offers)
        else:
            exemplars = ranking[0, :APPLICATIONS].copy()
            gains = self._market.quote(rows, exemplars[None], self._bond_total)[0]
        offers = {
            self.labels[exemplar]: RecordOffer(int(exemplar), float(gain), True)
            for exemplar, gain in zip(exemplars[::-1], gains[::-1], strict=True)
            if gain > -np.inf
        }
        home = self.assign(record).exemplar[0]
        accepted = offers.pop(self.labels[home], RecordOffer(int(home), float(gains[0]), True))
        for exemplar in ranking[0, np.unique(self.labels[ranking[0]], return_index=True)[1]]:
            if self.labels[exemplar] not in (*offers, self.labels[home]):
                gain = self._market.quote(rows, np.array([[exemplar]]), 0.0)[0, 0]
                offers[self.labels[exemplar]] = RecordOffer(int(exemplar), float(gain), False)
        ranked = [accepted, *sorted(offers.values(), key=lambda offer: (not offer.asked, -offer.gain))]
        return [offer._replace(gain=offer.gain - accepted.gain) for offer in ranked]

    def _assign(self, records: RecordArrays) -> ExemplarAssignments:
        exemplars = self.exemplar_of(records.hashes)
        if exemplars.max(initial=-1) < 0:
            assigned = self._assign_others(records)
        else:
            assigned, outsiders = self._own_assignments.take(exemplars), np.flatnonzero(exemplars < 0)
            if len(outsiders):
                assigned.put(outsiders, self._assign_others(records[outsiders]))
        evidence = np.minimum(2 * self.space.known_share(records), 1)
        assigned.strength[:] *= evidence
        assigned.runner_up_strength[:] *= evidence
        return assigned

    def _assign_others(self, records: RecordArrays) -> ExemplarAssignments:
        points, count = self.space.embed(records), len(records)
        nearest, distances = self.neighbour_index.nearest(points, APPLICATIONS)
        assigned = ExemplarAssignments(
            exemplar=nearest[:, 0].astype(np.int32),
            runner_up=np.full(count, -1, dtype=np.int32),
            strength=np.ones(count, dtype=np.float32),
            runner_up_strength=np.zeros(count, dtype=np.float32),
            radius=self._radius(nearest, distances),
        )
        clusters = self.labels[nearest]
        if (differs := clusters != clusters[:, :1]).any():
            contested = np.flatnonzero(differs.any(axis=1))
            rows, nearest = mixed_rows(self.space, points[contested]), nearest[contested]
            offers = self._market.quote(rows, nearest, self._bond_total)
            assigned.put(
                contested, _accept(nearest, offers, offers.argmax(axis=1), assigned.radius[contested])
            )
        return assigned

    def _radius(self, nearest: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """A heavy exemplar counts as several, so that many identical records are no outliers."""
        if self._evenly_weighted:
            return np.sqrt(distances[:, -1])
        too_few = (np.cumsum(self.weights[nearest[:, :-1]], axis=1) < APPLICATIONS - 0.5).sum(axis=1)
        return np.sqrt(distances[np.arange(len(nearest)), too_few])

    @cached_property
    def _evenly_weighted(self) -> bool:
        return self.weights.max() * (APPLICATIONS - 1) < APPLICATIONS - 0.5

    @cached_property
    def _market(self) -> Market:
        return Market(self.valuation, self.labels, keeps_count=True)

    @cached_property
    def _bond_total(self) -> float:
        return bond_total(self.space)

    @cached_property
    def _by_hash(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.hashes)
        return order, self.hashes[order]

    @cached_property
    def _member_offers(self) -> tuple[np.ndarray, np.ndarray]:
        """For each exemplar: itself and its neighbours, and their clusters' offers for one record like it."""
        itself = np.arange(len(self.points))[:, None]
        exemplars = np.hstack([itself, np.where(self.links.nearby < 0, itself, self.links.nearby)])
        offers, heavy = self._market.quote_members() / self.weights[:, None], self.weights >= HEAVY
        offers[heavy] = self._market.quote(
            mixed_rows(self.space, self.points[heavy]), exemplars[heavy], self._bond_total
        )
        return exemplars, offers

    @cached_property
    def _exemplar_neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        return self.neighbour_index.nearest(self.points, APPLICATIONS)

    @cached_property
    def _own_assignments(self) -> ExemplarAssignments:
        radius = self._radius(*self._exemplar_neighbours)
        return _accept(*self._member_offers, np.zeros(len(radius), dtype=np.int64), radius)

    @cached_property
    def _resolution(self) -> float:
        """Distances below this are too small to matter."""
        return 0.05 * float(np.sqrt(self.points.var(axis=0).sum())) + 1e-6

    @cached_property
    def _usual_radius(self) -> np.ndarray:
        """For each exemplar, the median in its cluster, or that of all if the cluster is small.

        Many identical records bring a median to 0, so it is kept near what is usual among distinct records.
        """
        radius = self._own_assignments.radius
        usual = np.full(len(radius), _median(radius, self.weights))
        for label in np.unique(self.labels):
            members = self.labels == label
            if self.weights[members].sum() >= 2 * APPLICATIONS:
                usual[members] = _median(radius[members], self.weights[members])
        distinct = np.sqrt(np.median(self._exemplar_neighbours[1][:, -1]))
        return np.maximum(usual, 0.6 * distinct * (len(radius) >= 10 * APPLICATIONS)) + self._resolution

    @cached_property
    def _novelty_radius(self) -> np.ndarray:
        return np.maximum(1.6 * self._usual_radius, np.quantile(self._own_assignments.radius, 0.95))


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    return float(values[order[np.searchsorted(np.cumsum(weights[order]), weights.sum() / 2)]])


def _accept(
    exemplars: np.ndarray, offers: np.ndarray, chosen: np.ndarray, radius: np.ndarray
) -> ExemplarAssignments:
    rows = np.arange(len(offers))
    shares = np.exp((offers - offers.max(axis=1, keepdims=True)) / TEMPERATURE).astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True)
    strength = shares[rows, chosen]
    shares[rows, chosen] = 0
    second = shares.argmax(axis=1)
    runner_up = np.where(shares[rows, second] > 0, exemplars[rows, second], -1)
    best = exemplars[rows, chosen].astype(np.int32)
    return ExemplarAssignments(best, runner_up.astype(np.int32), strength, shares[rows, second], radius)
