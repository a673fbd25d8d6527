"""Forms loads: direct trucks to start from, then the market's deals and tenders."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...core.settings.loads import MOST_STOPS
from ..market.market import Market, Valuation
from .nearby import nearby_orders
from .problem import Problem
from .tenders import Tender, hold_tenders, pack_direct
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
"""When no more than this share of the orders is new, a standing load changes only if that saves something."""


class Run(NamedTuple):
    """One load's trip. places: its stops in order, with the kilometres `driven` up to each."""

    truck: int
    cost: float
    km: float
    places: np.ndarray
    driven: np.ndarray


class Dispatcher:
    """Finds the cheapest truck and the route for any set of a problem's orders."""

    def __init__(self, problem: Problem) -> None:
        self.records, self.context = pack_records(problem), pack_context(problem)
        self._stops = np.zeros((MOST_STOPS, 2))

    def run(self, members: np.ndarray) -> Run | None:
        """None when these orders cannot be one load."""
        totals = self.records[members, :SIZES].sum(axis=0)
        truck, cost, km, count = run_load(self.records, self.context, members, totals, self._stops)
        if truck < 0:
            return None
        places, driven = self._stops[:count].T
        return Run(truck, cost, km, places.astype(np.int64), driven.copy())


@dataclass(frozen=True)
class Plan:
    """loads: each order's index into `runs`, or -1 if it fits no truck.
    direct: the runs of direct trucks, filled for each origin, destination and day; what `runs` improves on.
    """

    loads: np.ndarray
    runs: list[Run]
    direct: list[Run]


def plan_loads(
    problem: Problem, standing: np.ndarray | None = None, awake: np.ndarray | None = None, effort: float = 1.0
) -> Plan:
    """Loads for every order that fits a truck. The same problem always gets the same plan.

    Given each order's `standing` load (negative for none), only those without one, those marked `awake` and
    those whose load can no longer run look for a better place.
    """
    dispatcher = Dispatcher(problem)
    alone = map(dispatcher.run, np.arange(len(dispatcher.records))[:, None])
    km = np.array([run.km if run else np.inf for run in alone])
    rows, loads = np.flatnonzero(np.isfinite(km)), np.full(len(km), -1)
    if not len(rows):
        return Plan(loads, [], [])
    # In an order of their own, so that the order of the rows does not matter.
    rows = rows[np.lexsort(dispatcher.records[rows].T[_SORT_KEYS])]
    trading = _Trading(replace(problem, orders=problem.orders.take(rows)), km[rows])
    direct = trading.direct_loads()
    if standing is None or (standing[rows] < 0).all():
        labels = trading.improve(direct, np.arange(len(rows)), effort)
    else:
        stirred = (standing[rows] < 0) | (awake[rows] if awake is not None else False)
        start = np.where(standing[rows] < 0, direct, standing[rows] + len(rows))
        for members in members_of(start):
            if dispatcher.run(rows[members]) is None:
                start[members], stirred[members] = -1, True
        labels = trading.improve(start, np.flatnonzero(stirred), effort)
    loads[rows] = labels

    def runs(labels: np.ndarray) -> list[Run]:
        found = [dispatcher.run(rows[members]) for members in members_of(labels)]
        assert None not in found
        return list(filter(None, found))

    return Plan(loads, runs(labels), runs(direct))


def members_of(labels: np.ndarray) -> list[np.ndarray]:
    """The rows of each label, in order of label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


class _Trading:
    """The market of orders that each fit a truck, and would go `km` alone."""

    def __init__(self, problem: Problem, km: np.ndarray) -> None:
        self.orders, self.random = problem.orders, np.random.default_rng(0)
        nearby = nearby_orders(problem.orders, problem.roads, self.random)
        self.valuation = Valuation(load_value, pack_records(problem), nearby, pack_context(problem), SIZES)
        largest = problem.fleet.capacities.max(axis=0)
        self.bulk = (problem.orders.sizes / np.where(largest > 0, largest, 1)).max(axis=1)
        self.tender = Tender.blank(self._priorities(km), seed=1)

    def direct_loads(self) -> np.ndarray:
        orders, market = self.orders, Market(self.valuation)
        keys = np.column_stack([orders.pool, orders.destination, orders.available // _DAY])
        lanes = np.unique(keys, axis=0, return_inverse=True)[1]
        turns = np.lexsort((-self.bulk, lanes))
        pack_direct(market.value, market.book, self.tender, turns, lanes[turns])
        return market.labels

    def improve(self, labels: np.ndarray, awake: np.ndarray, effort: float) -> np.ndarray:
        """Never dearer than `labels`."""
        market = Market(self.valuation, labels)
        rested, worth = market.negotiate(awake).labels, market.total_value
        if not len(awake):
            return rested
        work = effort * min(_WORK_AN_ORDER * len(awake), _MOST_WORK)
        margins = _MARGINS if len(awake) > _FEW * len(labels) else [_MUST_GAIN]
        for margin in margins:
            hold_tenders(market.value, market.book, self.tender, awake, margin, work / len(margins))
        return market.labels if market.negotiate(awake).total_value > worth else rested

    def _priorities(self, km: np.ndarray) -> np.ndarray:
        """Ways to order a tender: the farthest first, the largest first, stop by stop, or by chance."""
        stop = self.orders.destination
        far, large = km / (km.max() or 1), self.bulk * 1e-3
        by_stop = [self.random.random(stop.max() + 1)[stop] + large for _ in range(2)]
        return np.array([*[far + large] * 4, far * self.bulk, large, self.random.random(len(km)), *by_stop])
