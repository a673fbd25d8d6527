"""Checks published loads against the orders and the rules, sharing no code with the product."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations, groupby, pairwise, permutations
from typing import NamedTuple

SECOND = timedelta(seconds=1)
ROUNDING = SECOND / 1000


@dataclass(frozen=True)
class Order:
    """sizes: by the name of the truck's capacity."""

    origin: str
    destination: str
    sizes: dict
    available: datetime
    deadline: datetime
    kind: str = ""
    opens: datetime | None = None
    service_minutes: float = 0


class Trip(NamedTuple):
    cost: float
    km: float
    deliveries: list
    back: datetime


@dataclass(frozen=True)
class Rules:
    """trucks: dicts as in the settings. km: the distance between two places, infinite without a road."""

    trucks: list
    km: object
    never_together: tuple = ()
    max_stops: int = 3
    stop_minutes: float = 0
    returns: bool = False

    def trip(self, truck, orders, departure=None, slack=ROUNDING):
        """Drives this truck from order to order, by the clock. None if it breaks a rule."""
        kinds, origin = {order.kind for order in orders}, orders[0].origin
        route, ready = stops_of(orders), max(order.available for order in orders)
        legs = [self.km(a, b) for a, b in pairwise([origin, *route])]
        home = self.km(route[-1], origin)
        distance, departure = sum(legs) + (home if self.returns else 0), departure or ready
        if (
            any(order.origin != origin for order in orders)
            or len(route) > self.max_stops
            or any(set(pair) <= kinds for rule in self.never_together for pair in combinations(rule, 2))
            or any(
                sum(order.sizes[size] for order in orders) > truck[size] + 1e-6 for size in orders[0].sizes
            )
            or math.isinf(distance)
            or departure < ready
        ):
            return None
        clock, deliveries = departure, []
        for leg, (_, here) in zip(legs, groupby(orders, lambda order: order.destination), strict=True):
            clock += timedelta(hours=leg / truck["speed_kmh"])
            for order in here:
                deliveries.append(clock := max(clock, order.opens or clock))
                if clock > order.deadline + ROUNDING:
                    return None
                clock += timedelta(minutes=order.service_minutes)
            clock += timedelta(minutes=self.stop_minutes)
        back = clock + timedelta(hours=(sum(legs) if math.isinf(home) else home) / truck["speed_kmh"])
        if (back if self.returns else clock) - departure > timedelta(
            hours=truck.get("max_hours", 1e6)
        ) + slack:
            return None
        return Trip(
            truck.get("cost_per_load", 0) + truck["cost_per_km"] * distance, distance, deliveries, back
        )

    def least_cost(self, orders):
        """Of all trucks and all orders of stops, for orders that may be delivered at once."""
        routes = permutations({order.destination for order in orders})
        sequences = [sorted(orders, key=lambda order: route.index(order.destination)) for route in routes]
        trips = [self.trip(truck, sequence) for truck in self.trucks for sequence in sequences]
        return min((trip.cost for trip in trips if trip), default=math.inf)

    def fits_alone(self, order):
        for truck in self.trucks:
            if not math.isinf(km := self.km(order.origin, order.destination)):
                in_time = (order.opens or order.available) - timedelta(hours=km / truck["speed_kmh"])
                if self.trip(truck, [order], max(order.available, in_time)):
                    return True
        return False


def stops_of(orders):
    return [place for place, _ in groupby(order.destination for order in orders)]


def check_loads(store, orders, rules):
    """Asserts that every load is sound and all `orders` (by name) are accounted for. Returns the loads."""
    carried, stops, away = defaultdict(list), defaultdict(list), defaultdict(list)
    placed = store.rows("SELECT load_id, name, place, arrival FROM load_orders ORDER BY position")
    unplanned = store.rows("SELECT name, reason FROM unplanned_orders")
    assert sorted([row[1] for row in placed] + [name for name, _ in unplanned]) == sorted(orders)
    for name, reason in unplanned:
        assert rules.fits_alone(orders[name]) == reason.startswith("No truck is free"), (name, reason)
        assert any("count" in truck for truck in rules.trucks) or not rules.fits_alone(orders[name])
    for load_id, name, place, arrival in placed:
        assert place == orders[name].destination
        assert (orders[name].opens or arrival) <= arrival <= orders[name].deadline
        carried[load_id].append((orders[name], arrival))
    for load_id, place in store.rows("SELECT load_id, place FROM load_stops ORDER BY stop"):
        stops[load_id].append(place)
    loads = store.frame("FROM loads")
    assert sorted(loads["load_id"]) == sorted(carried)
    for load in loads.iter_rows(named=True):
        _check_load(load, *zip(*carried[load["load_id"]], strict=True), stops[load["load_id"]], rules)
        away[load["truck"]].append((load["departure"], load["back_at"]))
    for truck in rules.trucks:
        for moment, _ in away[truck["name"]] if "count" in truck else ():
            assert sum(left <= moment < back for left, back in away[truck["name"]]) <= truck["count"]
    return loads


def _check_load(load, orders, arrivals, stops, rules):
    """Times are published to the second."""
    truck = next(truck for truck in rules.trucks if truck["name"] == load["truck"])
    trip = rules.trip(truck, orders, load["departure"], SECOND)
    assert trip, f"load {load['load_id']} breaks a rule"
    assert stops == stops_of(orders)
    for stated, true in zip([*arrivals, load["back_at"]], [*trip.deliveries, trip.back], strict=True):
        assert abs(stated - true) <= SECOND + ROUNDING
    fill = max(sum(order.sizes[size] for order in orders) / truck[size] for size in orders[0].sizes)
    figures = [(load["cost"], trip.cost), (load["distance_km"], trip.km), (load["fill"], fill)]
    is_simple = not any(order.opens for order in orders) and load["status"] == "planned"
    if is_simple and not any({"count", "max_hours"} & truck.keys() for truck in rules.trucks):
        assert load["departure"] == max(order.available for order in orders)
        others = [rules.trip(other, orders) for other in rules.trucks]
        figures.append((trip.cost, min(other.cost for other in others if other)))
    for stated, true in figures:
        assert math.isclose(stated, true, rel_tol=1e-6, abs_tol=1e-5)
