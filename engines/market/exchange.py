"""A market that stays open: records come and go, and only the agents that they touch wake up."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from ..identity import lasting_labels
from ..threads import one_thread
from .floor import Floor, Seats, join_seats
from .founding import OUTLYING, found_by_strays, found_islands, least_islanders, least_strays
from .levels import Standing
from .records import Records
from .review import LEAST_WEIGHT, Options, form_floor
from .space import Space, under

TURNOVER = 0.4
"""The share of records that must have come or gone before the system agent looks at the whole again."""
DRIFT = 0.08
SETTLED, TRICKLE = 50, 0.1
"""Among this many records, a batch below this share moves no more old records than it has itself, unless a
cluster splits, merges or is founded."""


class Roll(NamedTuple):
    """Each record's hash, its own weight, and whether it came as a stray and has found no cluster of its
    kind."""

    hashes: np.ndarray
    weights: np.ndarray
    stray: np.ndarray


@dataclass
class Tally:
    """count: records now. reviewed: records at the last review. turnover: those come or gone since the last
        look.
    strays, tried_strays: strays now, and when they last tried to found a cluster.
    unused: the first label never given. altered: traders have left, so old offers may not be repeated
        exactly.
    woken: the records that the last update woke. drawn: the traders at the last review.
    unfinished: that review made its one split or merge, and more may be due.
    """

    count: int = 0
    reviewed: int = 0
    turnover: int = 0
    strays: int = 0
    tried_strays: int = 0
    unused: int = 0
    altered: int = 0
    woken: int = 0
    drawn: int = 0
    unfinished: int = 0


Everyone = Callable[[], Records]
"""Gives all records in order of arrival. It is called only when old records must wake."""


class Exchange:
    """While every record can trade, each arrival does. Beyond that, the traders are a sample, and the
    others take offers."""

    floor: Floor

    def __init__(self, options: Options) -> None:
        self.options, self.tally = options, Tally()
        self._seats: list[Seats] = []
        self._rolls: list[Roll] = []

    @property
    def seats(self) -> Seats:
        self._seats = [join_seats(self._seats)]
        return self._seats[0]

    @property
    def roll(self) -> Roll:
        if len(self._rolls) > 1:
            self._rolls = [Roll(*map(np.concatenate, zip(*self._rolls, strict=True)))]
        return self._rolls[0]

    @property
    def labels(self) -> np.ndarray:
        return self.floor.labels[self.seats.sponsor]

    def open(self, records: Records, weights: np.ndarray) -> "Exchange":
        self._rolls = [Roll(records.hashes, weights, np.zeros(len(records), dtype=bool))]
        self.tally.count = len(records)
        self._review(records, np.full(len(records), -1), None)
        return self

    def update(
        self, arrivals: Records, weights: np.ndarray, everyone: Everyone, kept: np.ndarray | None = None
    ) -> None:
        """Keeps the old records `kept` (by default all), and adds `arrivals` after them. Some must be
        left."""
        tally, seats = self.tally, self.floor.seat(arrivals)
        departed = self._depart(kept)
        stray = self.floor.strays(seats)
        self._seats.append(seats)
        self._rolls.append(Roll(arrivals.hashes, weights, stray))
        tally.count += len(arrivals)
        tally.turnover += len(arrivals) + len(departed)
        tally.strays += int(np.count_nonzero(stray))
        tally.woken = len(arrivals)
        all_trade, batch = tally.reviewed < self.options.places(arrivals), len(arrivals) + len(departed)
        trickle = tally.count >= SETTLED and batch < TRICKLE * tally.count
        emptied = self._is_emptied(departed)
        if emptied or self._review_is_due(all_trade):
            if self._strays_may_found():
                self._found(everyone())
            standing = Standing(self.labels, firm=trickle and not (emptied and self.options.count))
            self._review(everyone(), np.where(self.roll.stray, -1, self.labels), standing)
            return
        if all_trade and batch:
            self._trade(everyone(), np.concatenate([arrivals.hashes, departed]), batch if trickle else np.inf)
        elif len(departed) or tally.altered:
            self._replace_sponsors(everyone, departed, arrivals.hashes)
        if self._strays_may_found():
            self._found(everyone())

    def rearrange(self, floor: Floor, records: Records) -> None:
        """Takes the same traders in other clusters, as an intervention has left them."""
        self.floor, self._seats = floor, [floor.seat(records)]
        self.tally.unused = max(self.tally.unused, int(floor.labels.max()) + 1)

    def to_arrays(self) -> dict[str, np.ndarray]:
        floor = self.floor.__getstate__()
        parts = {
            "space": floor.pop("space").to_arrays(),
            "floor": floor,
            "seats": self.seats._asdict(),
            "roll": self.roll._asdict(),
        }
        arrays = {
            f"{part}.{name}": np.asarray(value) for part in parts for name, value in parts[part].items()
        }
        return arrays | {"tally": np.array(astuple(self.tally))}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], options: Options) -> "Exchange":
        exchange, floor = cls(options), under(arrays, "floor")
        default, even = int(floor.pop("default")), bool(floor.pop("even"))
        exchange.floor = Floor(Space.from_arrays(under(arrays, "space")), default=default, even=even, **floor)
        exchange._seats, exchange._rolls = [Seats(**under(arrays, "seats"))], [Roll(**under(arrays, "roll"))]
        exchange.tally = Tally(*arrays["tally"].tolist())
        return exchange

    def _faded_weights(self) -> np.ndarray:
        weights = self.roll.weights
        if self.options.half_life is None:
            return weights
        age = np.maximum(np.flatnonzero(weights)[-1] - np.arange(len(weights)), 0)
        fading = np.exp2(-age / self.options.half_life)
        return weights * fading * (fading >= LEAST_WEIGHT)

    def _depart(self, kept: np.ndarray | None) -> np.ndarray:
        """Drops the other records, and returns their hashes."""
        if kept is None:
            return np.zeros(0, dtype=np.uint64)
        departed = np.delete(self.roll.hashes, kept)
        self._seats, self._rolls = [self.seats.take(kept)], [Roll(*(column[kept] for column in self.roll))]
        self.tally.count, self.tally.strays = len(kept), int(self.roll.stray.sum())
        return departed

    def _is_emptied(self, departed: np.ndarray) -> bool:
        """Whether too many traders have left, or all those of a cluster that must be there."""
        if not len(departed):
            return False
        labels, left = self.floor.labels, np.isin(self.floor.hashes, self.roll.hashes)
        needed = min(self.options.count or 1, len(np.unique(labels)))
        return len(np.unique(labels[left])) < needed or left.sum() < (1 - TURNOVER) * self.tally.drawn

    def _review_is_due(self, all_trade: bool) -> bool:
        """After enough turnover, unless the traders are a full sample that still speaks for the records."""
        tally, floor = self.tally, self.floor
        if tally.unfinished:
            return True
        remembered = min(tally.count - tally.turnover, 2 * (self.options.half_life or np.inf))
        if tally.turnover < TURNOVER * remembered:
            return False
        if all_trade:
            return True
        tally.turnover = 0
        weights, finest = self._faded_weights(), floor.levels[-1]
        now = np.bincount(finest[self.seats.sponsor], weights, finest.max() + 1) / weights.sum()
        then = np.bincount(finest, floor.weights) / floor.weights.sum()
        by_chance = np.sqrt(then / floor.weights.sum()).sum() / 2
        strays = weights[self.roll.stray].sum() / weights.sum()
        return np.abs(now - then).sum() / 2 + strays > DRIFT + by_chance

    def _review(self, records: Records, before: np.ndarray, standing: Standing | None) -> None:
        """`before` is -1 for a stray: it has a seat, but no say in which cluster lives on."""
        weights, count = self._faded_weights(), len(records)
        with one_thread():
            floor = form_floor(records, weights, self.options, standing)
            self.floor, self._seats = floor, [floor.seat(records)]
        if count > self.options.places(records):
            self._found_islands(records, weights, np.arange(count), int(floor.labels.max()) + 1)
        lasting = lasting_labels(before, self.labels, self.tally.unused)
        levels = self.floor.levels.copy()
        levels[floor.default] = lasting[self.floor.labels]
        self.floor = self.floor.with_levels(levels, floor.default)
        self.roll.stray[:] = False
        unused, altered = max(self.tally.unused, int(lasting.max()) + 1), len(levels[0]) != len(floor.hashes)
        self.tally = Tally(
            count=count, reviewed=count, unused=unused, altered=altered, woken=count, drawn=len(floor.hashes)
        )
        if standing and standing.firm:
            self._hold(records, before)

    def _hold(self, records: Records, before: np.ndarray) -> None:
        """After new traders have been drawn, nobody moves from one standing cluster to another."""
        labels, old, new = self.labels, np.unique(before[before >= 0]), np.unique(self.floor.labels)
        rows = np.flatnonzero((labels != before) & np.isin(before, new) & np.isin(labels, old))
        if len(rows):
            self.seats.put(rows, self.floor.kept_in(before[rows], records[rows], self.seats.take(rows)))
            self.tally.altered = True
        self.tally.unfinished = not np.array_equal(old, new)

    def _trade(self, records: Records, touched: np.ndarray, most_moved: float) -> None:
        """Arrivals become traders and the departed cease to be. They and their neighbours wake, and
        negotiate. Moves beyond `most_moved` old records wait for a later batch."""
        old, weights = self.floor, self._faded_weights()
        weights = weights * np.count_nonzero(weights) / weights.sum()
        hashes, rows, places = np.unique(records.hashes, return_index=True, return_inverse=True)
        mass, traders = np.bincount(places, weights), old.trader_of(hashes)
        staying = np.flatnonzero(traders >= 0)
        staying = staying[np.argsort(traders[staying])]
        coming = np.flatnonzero((traders < 0) & ~self.roll.stray[rows] & (mass >= LEAST_WEIGHT))
        floor = replace(
            old.only(traders[staying]), weights=np.maximum(mass[staying], LEAST_WEIGHT)
        ).joined_by(
            old.space.locate(records[rows[coming]]),
            mass[coming],
            hashes[coming],
            old.levels[:, self.seats.sponsor[rows[coming]]],
        )
        awake = np.isin(floor.hashes, touched)
        for before in (old, floor):
            neighbours = before.links.nearby[np.isin(before.hashes, touched)]
            awake |= np.isin(floor.hashes, before.hashes[neighbours[neighbours >= 0]])
        labels, turns = floor.settled(floor.labels, np.flatnonzero(awake))
        moved = np.flatnonzero(labels[: len(staying)] != floor.labels[: len(staying)])
        waiting = moved[np.cumsum(np.bincount(places)[staying[moved]]) > most_moved]
        labels[waiting] = floor.labels[waiting]
        self.rearrange(_regrouped(floor, labels), records)
        self.tally.woken = max(self.tally.woken, min(turns, len(records)))

    def _replace_sponsors(self, everyone: Everyone, departed: np.ndarray, arrived: np.ndarray) -> None:
        """Wakes those whose sponsor has left, and those identical to an arrival, so that they stay
        together."""
        gone = np.isin(self.floor.hashes, departed[~np.isin(departed, self.roll.hashes)])
        seats, old = self.seats, self.tally.count - len(arrived)
        awake = gone[seats.sponsor] | (np.append(gone, False)[seats.rival])
        twins = np.isin(self.roll.hashes[:old], arrived)
        awake[:old] |= twins
        if gone.any():
            self.floor, self.tally.altered = self.floor.only(np.flatnonzero(~gone)), True
            renumbered = np.append(np.cumsum(~gone) - 1, -1)
            seats.sponsor[:], seats.rival[:] = renumbered[seats.sponsor], renumbered[seats.rival]
            awake[old:] = True
        self._wake(everyone, np.flatnonzero(awake))

    def _strays_may_found(self) -> bool:
        tally = self.tally
        remembered = min(tally.count, self.options.half_life or np.inf)
        enough = max(min(least_strays(remembered), least_islanders(remembered)), 1.25 * tally.tried_strays)
        return self.options.count is None and tally.strays >= enough

    def _found(self, records: Records) -> None:
        """The strays try to found clusters, and if any do, all strays apply again."""
        weights, tally, before = self._faded_weights(), self.tally, len(self.floor.hashes)
        strays = np.flatnonzero(self.roll.stray & (weights > 0))
        if len(strays):
            self.floor = found_by_strays(
                self.floor, records[strays], weights[strays], weights.sum(), tally.unused
            )
        if len(self.floor.hashes) > before:
            tally.altered = True
            self._wake(lambda: records, np.flatnonzero(np.isin(records.hashes, records.hashes[strays])))
            self.roll.stray[self.seats.sponsor >= before] = False
        elif len(strays):
            self._found_islands(records, weights, strays, tally.unused)
        tally.unused = max(tally.unused, int(self.floor.labels.max()) + 1)
        tally.strays = tally.tried_strays = int(self.roll.stray.sum())

    def _found_islands(self, records: Records, weights: np.ndarray, rows: np.ndarray, unused: int) -> None:
        """The outliers among `rows` try to found clusters. If any do, they all apply again."""
        old, seats = self.floor, self.seats
        rows = rows[((old.outlier_scores(seats) >= OUTLYING) & (weights > 0))[rows]]
        if self.options.count or not len(rows):
            return
        self.floor = found_islands(old, records[rows], weights[rows], weights.sum(), unused)
        if self.floor is not old:
            renumbered = np.append(self.floor.trader_of(old.hashes), -1)
            seats.sponsor[:], seats.rival[:] = renumbered[seats.sponsor], renumbered[seats.rival]
            self._wake(lambda: records, np.union1d(rows, np.flatnonzero(seats.sponsor < 0)))
            self.roll.stray[self.labels >= unused] = False
            self.tally.altered = True

    def _wake(self, everyone: Everyone, rows: np.ndarray) -> None:
        if len(rows):
            self.seats.put(rows, self.floor.seat(everyone()[rows]))
            self.tally.woken = min(self.tally.woken + len(rows), self.tally.count)


def _regrouped(floor: Floor, labels: np.ndarray) -> Floor:
    """A trader that has changed cluster takes its place on the other levels from the nearest settled
    member."""
    levels, settled = floor.levels.copy(), labels == floor.labels
    for trader in np.flatnonzero(~settled):
        members = np.flatnonzero(floor.labels == labels[trader])
        members = members[settled[members]] if settled[members].any() else members
        distances = ((floor.points[members] - floor.points[trader]) ** 2).sum(axis=1)
        levels[:, trader] = floor.levels[:, members[distances.argmin()]]
    return floor.with_levels(levels, floor.default)
