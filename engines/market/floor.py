"""The trading floor: the records that trade for all, their clusters, and the offers that any record gets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..threads import side_by_side
from .ladder import Crowd
from .market import Market, Valuation
from .neighbours import Finder, Links, link
from .records import Records
from .space import Space
from .valuations import mixed_bonds, mixed_context, mixed_rows, mixed_value, pull

APPLICATIONS = 5
"""An outsider applies to the clusters of this many of the nearest traders."""
TEMPERATURE = 2.0
"""Columns are never independent, so the gaps between offers overstate the odds."""
SECOND_MEMBERSHIP = 0.2
"""The share of its offers at which a record also belongs to a second cluster."""
HEAVY = 1.5
"""A trader of this weight stands for several records."""
CELLS_AT_ONCE = 1 << 18


class Seats(NamedTuple):
    """Where each record sits.

    sponsor: the nearest trader in its cluster, whose place in the hierarchy it shares.
    rival: the same for the second best offer, or -1. strength, rival_strength: each offer's share of all.
    reach: how far it must look to find a handful of traders.
    """

    sponsor: np.ndarray
    rival: np.ndarray
    strength: np.ndarray
    rival_strength: np.ndarray
    reach: np.ndarray

    def take(self, rows: Any) -> "Seats":
        return Seats(*(column[rows] for column in self))

    def put(self, rows: Any, seats: "Seats") -> None:
        for column, values in zip(self, seats, strict=True):
            column[rows] = values


def join_seats(parts: list[Seats]) -> Seats:
    return parts[0] if len(parts) == 1 else Seats(*map(np.concatenate, zip(*parts, strict=True)))


class Offer(NamedTuple):
    """A cluster's offer to one record, beside the accepted one at 0. A cluster that was not `asked` is too
    far."""

    sponsor: int
    gain: float
    asked: bool


@dataclass(frozen=True)
class Floor:
    """One trader stands for all records identical to it.

    levels: a row of labels a level, coarse to fine. even: the count was given, so size is no advantage.
    """

    space: Space
    points: np.ndarray
    weights: np.ndarray
    hashes: np.ndarray
    levels: np.ndarray
    default: int
    even: bool

    @property
    def labels(self) -> np.ndarray:
        return self.levels[self.default]

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.points)

    @cached_property
    def links(self) -> Links:
        return link(self.points, self.weights)

    @cached_property
    def crowd(self) -> Crowd:
        smoothness = self.space.smoothness
        flatness = smoothness * (2 / max(self.space.number_axes, 2)) ** 1.5
        return Crowd(self.points, self.weights, self.links, smoothness, flatness)

    @cached_property
    def valuation(self) -> Valuation:
        rows = mixed_rows(self.space, self.points, self.weights)
        return Valuation(
            mixed_value,
            rows,
            self.links.nearby,
            mixed_context(self.space, rows, self.even),
            summed=rows.shape[1],
            reads_members=False,
            bonds=mixed_bonds(self.space, self.links, self.weights),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def with_levels(self, levels: np.ndarray, default: int) -> "Floor":
        """The same traders in other clusters; what was worked out from their places is kept."""
        floor = replace(self, levels=levels, default=default)
        kept = ("finder", "links", "crowd", "valuation")
        vars(floor).update({name: value for name, value in vars(self).items() if name in kept})
        return floor

    def only(self, traders: np.ndarray) -> "Floor":
        return Floor(
            self.space,
            self.points[traders],
            self.weights[traders],
            self.hashes[traders],
            self.levels[:, traders],
            self.default,
            self.even,
        )

    def joined_by(
        self, points: np.ndarray, weights: np.ndarray, hashes: np.ndarray, levels: np.ndarray
    ) -> "Floor":
        return Floor(
            self.space,
            np.vstack([self.points, points]),
            np.concatenate([self.weights, weights]),
            np.concatenate([self.hashes, hashes]),
            np.hstack([self.levels, levels]),
            self.default,
            self.even,
        )

    def settled(self, labels: np.ndarray, awake: np.ndarray | None = None) -> tuple[np.ndarray, int]:
        """The labels after the traders that are `awake` (by default all) have moved between these clusters
        until none can gain, and the turns that took. Unless the count is given, a record left alone may
        move too."""
        market = Market(self.valuation, labels, keeps_count=True)
        labels = np.unique(labels)[(market.settle() if awake is None else market.negotiate(awake)).labels]
        alone = np.flatnonzero((np.bincount(labels)[labels] == 1) & (self.weights < HEAVY))
        if len(alone) and not self.even:
            for trader, place in zip(alone, market.quote_members()[alone].argmax(axis=1), strict=True):
                if place and np.count_nonzero(labels == labels[trader]) == 1:
                    labels[trader] = labels[self.links.nearby[trader, place - 1]]
        return labels, market.turns

    def at_rest(self, labels: np.ndarray) -> np.ndarray:
        """As `settled`, numbered from 0."""
        return np.unique(self.settled(labels)[0], return_inverse=True)[1]

    def trader_of(self, hashes: np.ndarray) -> np.ndarray:
        """The trader that is identical to each record, or -1."""
        order, ordered = self._by_hash
        places = np.minimum(np.searchsorted(ordered, hashes), len(order) - 1)
        return np.where(ordered[places] == hashes, order[places], -1)

    def seat(self, records: Records) -> Seats:
        """Each record accepts its best offer. The floor does not change."""
        step = max(1024, CELLS_AT_ONCE // (len(self.space.scale) + 16))
        if len(records) <= step:
            return self._seat(records)
        first, starts = self._seat(records[:step]), range(step, len(records), step)
        return join_seats(
            [first, *side_by_side(lambda start: self._seat(records[start : start + step]), starts)]
        )

    def outlier_scores(self, seats: Seats) -> np.ndarray:
        """0 for a record as close to others as is usual in its cluster, 0.5 for one twice as far, and
        towards 1."""
        return np.maximum(1 - self._usual_reach[seats.sponsor] / (seats.reach + self._grain), 0)

    @cached_property
    def spacing(self) -> float:
        """The usual reach of a record."""
        return float(np.median(self._usual_reach))

    def kept_in(self, labels: np.ndarray, records: Records, seats: Seats) -> Seats:
        """The seats of records that stay in these clusters, though `seats` has a better offer for each."""
        points, sponsors = self.space.locate(records), np.empty_like(seats.sponsor)
        for label in np.unique(labels):
            members, own = np.flatnonzero(self.labels == label), labels == label
            sponsors[own] = members[Finder(self.points[members]).nearest(points[own], 1)[0][:, 0]]
        was_second = (seats.rival >= 0) & (self.labels[seats.rival] == labels)
        return Seats(sponsors, seats.sponsor, seats.rival_strength * was_second, seats.strength, seats.reach)

    def strays(self, seats: Seats) -> np.ndarray:
        """Which records are unlike any that the clusters were formed from."""
        return seats.reach > self._stray_reach[seats.sponsor]

    def offers(self, record: Records) -> list[Offer]:
        """What every cluster offers one record, the accepted offer first."""
        point, trader = self.space.locate(record), self.trader_of(record.hashes)[0]
        rows, everyone = mixed_rows(self.space, point), self.finder.nearest(point, len(self.points))[0]
        if trader >= 0:
            sponsors, gains = (table[trader] for table in self._member_offers)
        else:
            sponsors = everyone[0, :APPLICATIONS].copy()
            gains = self._market.quote(rows, sponsors[None], self._pull)[0]
        offers = {
            self.labels[sponsor]: Offer(int(sponsor), float(gain), True)
            for sponsor, gain in zip(sponsors[::-1], gains[::-1], strict=True)
            if gain > -np.inf
        }
        home = self.seat(record).sponsor[0]
        accepted = offers.pop(self.labels[home], Offer(int(home), float(gains[0]), True))
        for sponsor in everyone[0, np.unique(self.labels[everyone[0]], return_index=True)[1]]:
            if self.labels[sponsor] not in (*offers, self.labels[home]):
                gain = self._market.quote(rows, np.array([[sponsor]]), 0.0)[0, 0]
                offers[self.labels[sponsor]] = Offer(int(sponsor), float(gain), False)
        ranked = [accepted, *sorted(offers.values(), key=lambda offer: (not offer.asked, -offer.gain))]
        return [offer._replace(gain=offer.gain - accepted.gain) for offer in ranked]

    def _seat(self, records: Records) -> Seats:
        traders = self.trader_of(records.hashes)
        if traders.max(initial=-1) < 0:
            return self._seat_outsiders(records)
        seats, outsiders = self._trader_seats.take(traders), np.flatnonzero(traders < 0)
        if len(outsiders):
            seats.put(outsiders, self._seat_outsiders(records[outsiders]))
        return seats

    def _seat_outsiders(self, records: Records) -> Seats:
        points, count = self.space.locate(records), len(records)
        nearest, distances = self.finder.nearest(points, APPLICATIONS)
        seats = Seats(
            sponsor=nearest[:, 0].astype(np.int32),
            rival=np.full(count, -1, dtype=np.int32),
            strength=np.ones(count, dtype=np.float32),
            rival_strength=np.zeros(count, dtype=np.float32),
            reach=self._reach(nearest, distances),
        )
        clusters = self.labels[nearest]
        if (rivalry := clusters != clusters[:, :1]).any():
            wooed = np.flatnonzero(rivalry.any(axis=1))
            offers = self._market.quote(mixed_rows(self.space, points[wooed]), nearest[wooed], self._pull)
            seats.put(wooed, _accept(nearest[wooed], offers, offers.argmax(axis=1), seats.reach[wooed]))
        return seats

    def _reach(self, nearest: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """A heavy trader counts as several, so that many identical records are no outliers."""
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
    def _pull(self) -> float:
        return pull(self.space)

    @cached_property
    def _by_hash(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.hashes)
        return order, self.hashes[order]

    @cached_property
    def _member_offers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each trader's sponsors, itself first, and their clusters' offers for one of the records that it
        stands for."""
        itself = np.arange(len(self.points))[:, None]
        sponsors = np.hstack([itself, np.where(self.links.nearby < 0, itself, self.links.nearby)])
        offers, heavy = self._market.quote_members() / self.weights[:, None], self.weights >= HEAVY
        offers[heavy] = self._market.quote(
            mixed_rows(self.space, self.points[heavy]), sponsors[heavy], self._pull
        )
        return sponsors, offers

    @cached_property
    def _trader_neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        return self.finder.nearest(self.points, APPLICATIONS)

    @cached_property
    def _trader_seats(self) -> Seats:
        reach = self._reach(*self._trader_neighbours)
        return _accept(*self._member_offers, np.zeros(len(reach), dtype=np.int64), reach)

    @cached_property
    def _grain(self) -> float:
        """Distances below this are too small to matter."""
        return 0.05 * float(np.sqrt(self.points.var(axis=0).sum())) + 1e-6

    @cached_property
    def _usual_reach(self) -> np.ndarray:
        """For each trader, the median in its cluster, or that of all if the cluster is small.

        Many identical records bring a median to 0, so it is kept near what is usual among distinct records.
        """
        reach = self._trader_seats.reach
        usual = np.full(len(reach), _median(reach, self.weights))
        for label in np.unique(self.labels):
            members = self.labels == label
            if self.weights[members].sum() >= 2 * APPLICATIONS:
                usual[members] = _median(reach[members], self.weights[members])
        distinct = np.sqrt(np.median(self._trader_neighbours[1][:, -1]))
        return np.maximum(usual, 0.6 * distinct * (len(reach) >= 10 * APPLICATIONS)) + self._grain

    @cached_property
    def _stray_reach(self) -> np.ndarray:
        return np.maximum(1.6 * self._usual_reach, np.quantile(self._trader_seats.reach, 0.95))


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    return float(values[order[np.searchsorted(np.cumsum(weights[order]), weights.sum() / 2)]])


def _accept(sponsors: np.ndarray, offers: np.ndarray, chosen: np.ndarray, reach: np.ndarray) -> Seats:
    rows = np.arange(len(offers))
    shares = np.exp((offers - offers.max(axis=1, keepdims=True)) / TEMPERATURE).astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True)
    strength = shares[rows, chosen]
    shares[rows, chosen] = 0
    second = shares.argmax(axis=1)
    rival = np.where(shares[rows, second] > 0, sponsors[rows, second], -1)
    return Seats(
        sponsors[rows, chosen].astype(np.int32), rival.astype(np.int32), strength, shares[rows, second], reach
    )
