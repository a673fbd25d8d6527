"""Plans loads: starts from direct trucks, then improves by local search and by ruin and recreate."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...core.settings.loads import MOST_STOPS
from ..market.market import Market, Valuation
from .nearby import nearby_orders
from .problem import Problem
from .ruin_recreate import RuinBuffers, pack_direct, ruin_and_recreate
from .valuation import (
    AVAILABLE,
    DEADLINE,
    DESTINATION,
    KIND,
    POOL,
    SIZES,
    load_value,
    pack_context,
    pack_records,
    run_load,
)

_DAY = 86_400
_SORT_KEYS = [*range(SIZES), KIND, DEADLINE, DESTINATION, AVAILABLE, POOL]
_WORK_AN_ORDER = 60_000
_MOST_WORK = 1e9
_MARGINS = 0.05 * np.linspace(1, 0, 20) ** 2
_MUST_GAIN = -1e-6
_FEW = 0.1
"""When no more than this share of the orders is new, an existing load changes only if that saves something.
"""


class Trip(NamedTuple):
    """One load's trip. places: its stops in order, with the kilometres `driven` up to each."""

    truck: int
    cost: float
    km: float
    places: np.ndarray
    driven: np.ndarray


class TripPlanner:
    """Finds the cheapest truck and the route for any set of a problem's orders."""

    def __init__(self, problem: Problem) -> None:
        self.records, self.context = pack_records(problem), pack_context(problem)
        self._stops = np.zeros((MOST_STOPS, 2))

    def trip(self, members: np.ndarray) -> Trip | None:
        """None when these orders cannot be one load."""
        totals = self.records[members, :SIZES].sum(axis=0)
        truck, cost, km, count = run_load(self.records, self.context, members, totals, self._stops)
        if truck < 0:
            return None
        places, driven = self._stops[:count].T
        return Trip(truck, cost, km, places.astype(np.int64), driven.copy())


@dataclass(frozen=True)
class LoadPlan:
    """loads: each order's index into `trips`, or -1 if it fits no truck.
    direct: the trips of direct trucks, filled for each origin, destination and day; what `trips` improves on.
    """

    loads: np.ndarray
    trips: list[Trip]
    direct: list[Trip]


def plan_loads(
    problem: Problem, previous: np.ndarray | None = None, awake: np.ndarray | None = None, effort: float = 1.0
) -> LoadPlan:
    """Loads for every order that fits a truck. The same problem always gets the same plan.

    Given each order's `previous` load (negative for none), only those without one, those marked `awake` and
    those whose load can no longer run look for a better place.
    """
    planner = TripPlanner(problem)
    alone = map(planner.trip, np.arange(len(planner.records))[:, None])
    km = np.array([trip.km if trip else np.inf for trip in alone])
    rows, loads = np.flatnonzero(np.isfinite(km)), np.full(len(km), -1)
    if not len(rows):
        return LoadPlan(loads, [], [])
    # In an order of their own, so that the order of the rows does not matter.
    rows = rows[np.lexsort(planner.records[rows].T[_SORT_KEYS])]
    search = _LoadSearch(replace(problem, orders=problem.orders.take(rows)), km[rows])
    direct = search.direct_loads()
    if previous is None or (previous[rows] < 0).all():
        labels = search.improve(direct, np.arange(len(rows)), effort)
    else:
        changed = (previous[rows] < 0) | (awake[rows] if awake is not None else False)
        start = np.where(previous[rows] < 0, direct, previous[rows] + len(rows))
        for members in members_of(start):
            if planner.trip(rows[members]) is None:
                start[members], changed[members] = -1, True
        labels = search.improve(start, np.flatnonzero(changed), effort)
    loads[rows] = labels

    def trips(labels: np.ndarray) -> list[Trip]:
        found = [planner.trip(rows[members]) for members in members_of(labels)]
        assert None not in found
        return list(filter(None, found))

    return LoadPlan(loads, trips(labels), trips(direct))


def members_of(labels: np.ndarray) -> list[np.ndarray]:
    """The rows of each label, in order of label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


class _LoadSearch:
    """The search over orders that each fit a truck, and would go `km` alone."""

    def __init__(self, problem: Problem, km: np.ndarray) -> None:
        self.orders, self.random = problem.orders, np.random.default_rng(0)
        nearby = nearby_orders(problem.orders, problem.roads, self.random)
        self.valuation = Valuation(load_value, pack_records(problem), nearby, pack_context(problem), SIZES)
        largest = problem.fleet.capacities.max(axis=0)
        self.bulk = (problem.orders.sizes / np.where(largest > 0, largest, 1)).max(axis=1)
        self.buffers = RuinBuffers.blank(self._priorities(km), seed=1)

    def direct_loads(self) -> np.ndarray:
        orders, market = self.orders, Market(self.valuation)
        keys = np.column_stack([orders.pool, orders.destination, orders.available // _DAY])
        lanes = np.unique(keys, axis=0, return_inverse=True)[1]
        sequence = np.lexsort((-self.bulk, lanes))
        pack_direct(market.value, market.state, self.buffers, sequence, lanes[sequence])
        return market.labels

    def improve(self, labels: np.ndarray, awake: np.ndarray, effort: float) -> np.ndarray:
        """Never dearer than `labels`."""
        market = Market(self.valuation, labels)
        local_optimum, worth = market.negotiate(awake).labels, market.total_value
        if not len(awake):
            return local_optimum
        work = effort * min(_WORK_AN_ORDER * len(awake), _MOST_WORK)
        margins = _MARGINS if len(awake) > _FEW * len(labels) else [_MUST_GAIN]
        for margin in margins:
            ruin_and_recreate(market.value, market.state, self.buffers, awake, margin, work / len(margins))
        return market.labels if market.negotiate(awake).total_value > worth else local_optimum

    def _priorities(self, km: np.ndarray) -> np.ndarray:
        """Sort keys for reinserting orders: farthest first, largest first, stop by stop, or random."""
        stop = self.orders.destination
        far, large = km / (km.max() or 1), self.bulk * 1e-3
        by_stop = [self.random.random(stop.max() + 1)[stop] + large for _ in range(2)]
        return np.array([*[far + large] * 4, far * self.bulk, large, self.random.random(len(km)), *by_stop])
