"""The arrays that the search's kernels work on. No kernel allocates, so none counts references."""

from typing import Any, NamedTuple

import numpy as np

from ...core.kernels import kernel
from ...core.settings.loads import MEASURES
from .problem import EARTH_KM, Problem

step = kernel(
    _nrt=False, forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True
)
"""Inlined, which doubles the speed, since a call passes every array of the state."""
shared = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
"""For a large step with many callers, which would take long to compile into each."""
entry = kernel(_nrt=False, no_cfunc_wrapper=True)

NONE: Any = np.int64(-1)
SIZES = len(MEASURES)
NO_ROAD = 1e9
_SIZE_UNITS = 1e6
"""Sizes are whole numbers of millionths, so that running totals stay exact."""

Records = Any
"""An array of records, whose fields a kernel reads as attributes."""


def _record(whole: str, real: str) -> np.dtype:
    return np.dtype(
        [*((name, np.int64) for name in whole.split()), *((name, float) for name in real.split())]
    )


ORDER = _record(
    "origin place pool kind excludes load previous following held", "available opens deadline service penalty"
)
"""A load's orders are a linked list. held: it stays on its load. penalty: the cost of leaving it out."""
LOAD = _record(
    "first last size held stops places kinds excluded truck booked candidate",
    "km available deadline cost fill departure back",
)
"""held: how many of its orders are. places: a bit for each stop, which several places share.
booked: whether its truck's time away is in the calendar. candidate: whether this round looks at it."""
TRUCK = _record("speed counted bookings fits", "per_km per_load pace shift available")
"""speed: its pace's place in `paces`. fits: whether it has room for the load in question."""
SPAN = _record("", "duration earliest latest")
"""A stretch of a route takes `duration` at the least, and does so if it starts from `earliest` to `latest`.
"""
RULES = _record("max_stops returns vacancies", "stop_time leave_by globe_km work")
"""work: steps taken, a measure of time that is the same on every machine."""


class State(NamedTuple):
    """sizes, totals, capacities: of each order, load and truck, and last in `capacities` the largest of all.
    heads, tails: for each order and pace, the route's span up to and with that order, and from it on.
    roads: a table of kilometres or, with `globe_km`, each place as a unit vector.
    departures, returns: the calendar. For each truck, when those that are booked leave and are back, sorted.
    vacant: a stack of the loads without orders.
    """

    rules: Records
    orders: Records
    loads: Records
    trucks: Records
    sizes: np.ndarray
    totals: np.ndarray
    capacities: np.ndarray
    paces: np.ndarray
    heads: Records
    tails: Records
    roads: np.ndarray
    departures: np.ndarray
    returns: np.ndarray
    vacant: np.ndarray


def empty_state(problem: Problem, most_loads: int) -> State:
    """No order is on a load yet."""
    orders, fleet, roads = problem.orders, problem.fleet, problem.roads
    count, counted = len(orders.origin), np.isfinite(fleet.available)
    paces, speed = np.unique(fleet.pace, return_inverse=True)
    capacities = np.round(fleet.capacities * _SIZE_UNITS)
    trucks = _filled(
        TRUCK,
        len(speed),
        speed=speed,
        counted=counted,
        per_km=fleet.cost_per_km,
        per_load=fleet.cost_per_load,
        pace=fleet.pace,
        shift=fleet.shift,
        available=fleet.available,
    )
    calendar = np.zeros((2, len(trucks), (most_loads + len(problem.bookings)) * counted.any()))
    for truck in np.flatnonzero(counted):
        away = [times for own, *times in problem.bookings if own == truck]
        calendar[:, truck, : len(away)] = np.sort(np.reshape(away, (-1, 2)), axis=0).T
        trucks["bookings"][truck] = len(away)
    rules = _filled(
        RULES,
        1,
        max_stops=problem.max_stops,
        returns=problem.returns,
        vacancies=most_loads,
        stop_time=problem.stop_time,
        leave_by=problem.leave_by,
        globe_km=EARTH_KM * roads.winding if roads.table is None else 0,
    )
    own = {name: values for name, values in orders._asdict().items() if name in (ORDER.names or ())}
    return State(
        rules=rules,
        orders=_filled(ORDER, count, **own, place=orders.destination, load=NONE),
        loads=_filled(LOAD, most_loads, first=NONE, last=NONE, truck=NONE),
        trucks=trucks,
        sizes=np.ascontiguousarray(np.round(orders.sizes * _SIZE_UNITS), float),
        totals=np.zeros((most_loads, SIZES)),
        capacities=np.ascontiguousarray(np.vstack([capacities, capacities.max(axis=0)]), float),
        paces=paces,
        heads=np.zeros((count, len(paces)), SPAN),
        tails=np.zeros((count, len(paces)), SPAN),
        roads=np.ascontiguousarray(
            roads.on_globe() if roads.table is None else np.minimum(roads.table, NO_ROAD), float
        ),
        departures=calendar[0],
        returns=calendar[1],
        vacant=np.arange(most_loads)[::-1].copy(),
    )


def _filled(record: np.dtype, count: int, **columns: Any) -> np.ndarray:
    rows = np.zeros(count, record)
    for name, values in columns.items():
        rows[name] = values
    return rows
