"""The value of a load: minus the cost of the cheapest truck and route that can carry it.

A valuation gets two matrices. `records` has a row for each order. `context` has the rules, room to work out
one route, a row for each truck and then one for each place. The constants name their parts.
"""

import math

import numpy as np

from ...core.kernels import kernel
from ...core.settings.loads import MEASURES, MOST_STOPS
from ..market.protocol import step
from .problem import Problem

SIZES = len(MEASURES)
ORIGIN, DESTINATION, AVAILABLE, DEADLINE, POOL, KIND, EXCLUDES = range(SIZES, SIZES + 7)
PER_KM, PER_LOAD, SECONDS_PER_KM = range(SIZES, SIZES + 3)

RULES, LARGEST, PLACE, DUE, ROUTE, TRIAL, BEST, LEGS = range(8)
FIRST_TRUCK = LEGS + MOST_STOPS + 1
MAX_STOPS, STOP_SECONDS, RETURNS, TRUCKS, GLOBE_KM, WORK = range(6)
"""WORK counts steps taken: a measure of time that is the same on every machine."""

NO_ROAD = 1e9
_EARTH_KM = 6371.0088
_SIZE_UNITS = 1e6
"""Sizes are whole numbers of millionths, so that running totals stay exact."""
_SLACK_SECONDS = 1e-6
_OVERHEAD = 8


def pack_records(problem: Problem) -> np.ndarray:
    sizes, *rest = problem.orders
    return np.column_stack([np.round(sizes * _SIZE_UNITS), *rest]).astype(np.float64, order="C")


def pack_context(problem: Problem) -> np.ndarray:
    fleet, roads = problem.fleet, problem.roads
    places = roads.on_globe() if roads.table is None else np.minimum(roads.table, NO_ROAD)
    capacities = np.round(fleet.capacities * _SIZE_UNITS)
    trucks = np.column_stack([capacities, fleet.cost_per_km, fleet.cost_per_load, 3600 / fleet.speed_kmh])
    first_place = FIRST_TRUCK + len(trucks)
    context = np.zeros((first_place + len(places), max(places.shape[1], MOST_STOPS + 1)))
    globe_km = _EARTH_KM * roads.winding if roads.table is None else 0
    context[RULES, :WORK] = problem.max_stops, problem.stop_seconds, problem.returns, len(trucks), globe_km
    context[LARGEST, :SIZES] = capacities.max(axis=0)
    context[FIRST_TRUCK:first_place, : trucks.shape[1]] = trucks
    context[first_place:, : places.shape[1]] = places
    return context


@step
def road_km(context: np.ndarray, start: int, end: int) -> float:
    first_place = FIRST_TRUCK + int(context[RULES, TRUCKS])
    if context[RULES, GLOBE_KM] == 0:
        return context[first_place + start, end]
    chord = 0.0
    for axis in range(3):
        gap = context[first_place + start, axis] - context[first_place + end, axis]
        chord += gap * gap
    return 2 * context[RULES, GLOBE_KM] * math.asin(min(math.sqrt(chord) / 2, 1.0))


@step
def list_stops(records: np.ndarray, context: np.ndarray, members: np.ndarray) -> tuple[int, float]:
    """Fills PLACE and DUE, the origin at 0 and then the stops in order of place. Returns how many stops there
    are, or 0 if these orders may not ride together, and when the load can leave."""
    count, kinds, excluded, departure = 0, 0, 0, -np.inf
    context[RULES, WORK] += len(members) + _OVERHEAD
    for order in members:
        kinds |= int(records[order, KIND])
        excluded |= int(records[order, EXCLUDES])
        if kinds & excluded or records[order, POOL] != records[members[0], POOL]:
            return 0, 0.0
        departure = max(departure, records[order, AVAILABLE])
        stop = 1
        while stop <= count and context[PLACE, stop] < records[order, DESTINATION]:
            stop += 1
        if stop > count or context[PLACE, stop] != records[order, DESTINATION]:
            if count == context[RULES, MAX_STOPS]:
                return 0, 0.0
            for later in range(count, stop - 1, -1):
                context[PLACE, later + 1], context[DUE, later + 1] = (
                    context[PLACE, later],
                    context[DUE, later],
                )
            context[PLACE, stop], context[DUE, stop] = records[order, DESTINATION], np.inf
            count += 1
        context[DUE, stop] = min(context[DUE, stop], records[order, DEADLINE])
    context[PLACE, 0] = records[members[0], ORIGIN]
    for start in range(count + 1):
        for end in range(count + 1):
            context[LEGS + start, end] = road_km(
                context, int(context[PLACE, start]), int(context[PLACE, end])
            )
    return count, departure


@step
def drive(context: np.ndarray, count: int, departure: float, pace: float) -> tuple[float, float]:
    """The seconds of lateness and the kilometres of the route in TRIAL."""
    here, km, late = 0, 0.0, 0.0
    context[RULES, WORK] += count
    for position in range(count):
        stop = int(context[TRIAL, position])
        km += context[LEGS + here, stop]
        arrival = departure + km * pace + position * context[RULES, STOP_SECONDS]
        late += max(arrival - context[DUE, stop] - _SLACK_SECONDS, 0.0)
        here = stop
    return late, km + context[RULES, RETURNS] * context[LEGS + here, 0]


@step
def rearrange(context: np.ndarray, count: int, low: int, high: int, way: int) -> None:
    """TRIAL becomes ROUTE with the stretch from `low` to `high` reversed (way 0) or turned by one (-1, 1)."""
    for position in range(count):
        source = position
        if low <= position <= high:
            source = position + way if way else low + high - position
            source = low if source > high else high if source < low else source
        context[TRIAL, position] = context[ROUTE, source]


@step
def find_route(context: np.ndarray, count: int, departure: float, pace: float) -> float:
    """Leaves in ROUTE an order of stops that no rearrangement improves, which for three stops is the best
    of all. Returns its kilometres, or infinity if it is late."""
    for position in range(count):
        context[ROUTE, position] = context[TRIAL, position] = position + 1
    late, km = drive(context, count, departure, pace)
    improved = True
    while improved:
        improved = False
        for low in range(count):
            for high in range(low + 1, count):
                for way in range(-1, 2):
                    if way and high == low + 1:
                        continue
                    rearrange(context, count, low, high, way)
                    trial_late, trial_km = drive(context, count, departure, pace)
                    if trial_late < late or (trial_late == late and trial_km < km):
                        late, km, improved = trial_late, trial_km, count > 2
                        for position in range(count):
                            context[ROUTE, position] = context[TRIAL, position]
    return km if late == 0 and km < NO_ROAD else np.inf


@step
def fill(context: np.ndarray, row: int, totals: np.ndarray) -> float:
    """The share of the capacities in this row that the totals take, by the tightest measure."""
    share = 0.0
    for measure in range(SIZES):
        if totals[measure] > 0:
            share = max(share, totals[measure] / max(context[row, measure], 0.5))
    return share


@step
def cheapest_truck(
    records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray
) -> tuple[int, float, float, int]:
    """The truck (-1 if none will do), its cost, its kilometres and its number of stops, which are in BEST."""
    count, departure = list_stops(records, context, members)
    truck, cost, length, pace, km = -1, np.inf, np.inf, -1.0, np.inf
    for row in range(FIRST_TRUCK, FIRST_TRUCK + int(context[RULES, TRUCKS])):
        if count == 0 or fill(context, row, totals) > 1:
            continue
        if context[row, SECONDS_PER_KM] != pace:
            pace = context[row, SECONDS_PER_KM]
            km = find_route(context, count, departure, pace)
        price = context[row, PER_LOAD] + context[row, PER_KM] * km
        if price < cost:
            truck, cost, length = row - FIRST_TRUCK, price, km
            for position in range(count):
                context[BEST, position] = context[ROUTE, position]
    return truck, cost, length, count


@kernel(_nrt=False)
def load_value(records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray) -> float:
    if fill(context, LARGEST, totals) > 1:
        return -np.inf
    return -cheapest_truck(records, context, members, totals)[1]


@kernel(_nrt=False)
def run_load(
    records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray, stops: np.ndarray
) -> tuple[int, float, float, int]:
    """As `cheapest_truck`, and writes each stop's place and the kilometres up to it into a row of `stops`."""
    truck, cost, km, count = cheapest_truck(records, context, members, totals)
    here, driven = 0, 0.0
    for position in range(count if truck >= 0 else 0):
        stop = int(context[BEST, position])
        driven += context[LEGS + here, stop]
        stops[position, 0], stops[position, 1], here = context[PLACE, stop], driven, stop
    return truck, cost, km, count
