"""The input and the output of load planning. All times are whole microseconds, so that sums are exact."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

SECOND = 1e6
NEVER = 1e18
"""The deadline of an order that has none, and the longest shift of a truck that has none."""
EARTH_KM = 6371.0088
_MOST_TABLED = 1500


class Orders(NamedTuple):
    """One entry an order.

    sizes: a column for each of `MEASURES`, 0 where it is not used. origin, destination: places.
    available: when it can leave. opens, deadline: the window in which its delivery must begin.
    service: how long its delivery takes.
    pool: only orders with the same number may share a load; those of one pool have one origin.
    kind: a bit for goods that a may-not-mix rule names, else 0. excludes: the bits that may not ride with it.
    """

    sizes: np.ndarray
    origin: np.ndarray
    destination: np.ndarray
    available: np.ndarray
    opens: np.ndarray
    deadline: np.ndarray
    service: np.ndarray
    pool: np.ndarray
    kind: np.ndarray
    excludes: np.ndarray

    def take(self, rows: np.ndarray) -> "Orders":
        return Orders(*(column[rows] for column in self))


class Fleet(NamedTuple):
    """One entry a type of truck. available: how many can be on the road at once, which may be infinite.
    shift: the longest that a trip may take.
    """

    capacities: np.ndarray
    cost_per_km: np.ndarray
    cost_per_load: np.ndarray
    speed_kmh: np.ndarray
    available: np.ndarray
    shift: np.ndarray

    @property
    def pace(self) -> np.ndarray:
        """The time for one kilometre."""
        return 3600 * SECOND / self.speed_kmh

    def uncounted(self) -> "Fleet":
        return self._replace(available=np.where(self.available > 0, np.inf, 0))


class Roads(NamedTuple):
    """Either `table`, the kilometres between each two places (infinite where unknown), or `coordinates`,
    each place's latitude and longitude, with roads `winding` times as long as the great circle.
    """

    table: np.ndarray | None = None
    coordinates: np.ndarray | None = None
    winding: float = 1.0

    def on_globe(self) -> np.ndarray:
        """The coordinates as unit vectors."""
        assert self.coordinates is not None
        latitude, longitude = np.radians(self.coordinates).T
        ring = np.cos(latitude)
        return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)], axis=1)

    def km(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        if self.table is not None:
            return self.table[start, end]
        globe = self.on_globe()
        chord = np.sqrt(sum((globe[start, axis] - globe[end, axis]) ** 2 for axis in range(3)))
        return 2 * EARTH_KM * self.winding * np.arcsin(np.minimum(chord / 2, 1))

    def tabled(self) -> "Roads":
        """As a table, which is quicker to look up, unless there are too many places."""
        if self.coordinates is None or len(self.coordinates) > _MOST_TABLED:
            return self
        places = np.arange(len(self.coordinates))
        return Roads(self.km(places[:, None], places))

    def among(self, places: np.ndarray) -> "Roads":
        if self.table is not None:
            return Roads(self.table[np.ix_(places, places)])
        assert self.coordinates is not None
        return self._replace(coordinates=self.coordinates[places])


class Booking(NamedTuple):
    """A truck that is away on a load that is none of the problem's."""

    truck: int
    departure: float
    back: float


@dataclass(frozen=True)
class Problem:
    """A load leaves its one origin once its last order is available, and by `leave_by`. It delivers its
    orders one after another, and stays a further `stop_time` at each stop.
    """

    orders: Orders
    fleet: Fleet
    roads: Roads
    max_stops: int = 3
    stop_time: float = 0.0
    returns: bool = False
    leave_by: float = NEVER
    bookings: list[Booking] = field(default_factory=list)

    def take(self, rows: np.ndarray) -> "Problem":
        """The problem of these orders alone, with only their places."""
        orders = self.orders.take(rows)
        places, (origin, destination) = np.unique([orders.origin, orders.destination], return_inverse=True)
        orders = orders._replace(origin=origin, destination=destination)
        return replace(self, orders=orders, roads=self.roads.among(places))


class LoadPlan(NamedTuple):
    """One entry an order. load: any number that its load's orders share, or -1 if it has none.
    position: sorts a load's orders as they are delivered.
    truck, departure: its load's. In a plan to start from they are wishes, and a truck of -1 is none.
    """

    load: np.ndarray
    position: np.ndarray
    truck: np.ndarray
    departure: np.ndarray

    @classmethod
    def empty(cls, count: int) -> "LoadPlan":
        return cls(np.full(count, -1), np.zeros(count, int), np.full(count, -1), np.full(count, -NEVER))

    def take(self, rows: np.ndarray) -> "LoadPlan":
        return LoadPlan(*(column[rows] for column in self))

    def put(self, rows: np.ndarray, part: "LoadPlan") -> None:
        """Gives these rows the loads of `part`, under numbers that are not in use."""
        load = np.where(part.load < 0, -1, part.load + self.load.max(initial=-1) + 1)
        for column, values in zip(self, part._replace(load=load), strict=True):
            column[rows] = values

    def sequence(self) -> np.ndarray:
        """The rows that have a load, load by load and in order of delivery."""
        rows = np.lexsort((self.position, self.load))
        return rows[self.load[rows] >= 0]


class Standing(NamedTuple):
    """The plan to start from, and for each order: whether it is `new`, whether it is `awake`, that is, to
    look for a better place, and whether it is `held` on its load.
    """

    plan: LoadPlan
    new: np.ndarray
    awake: np.ndarray
    held: np.ndarray

    @classmethod
    def none(cls, count: int) -> "Standing":
        return cls(LoadPlan.empty(count), np.ones(count, bool), np.ones(count, bool), np.zeros(count, bool))

    def take(self, rows: np.ndarray) -> "Standing":
        return Standing(self.plan.take(rows), self.new[rows], self.awake[rows], self.held[rows])
