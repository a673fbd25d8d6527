"""Checks published loads against the orders and the rules, sharing no code with the product."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations, pairwise, permutations

SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class Order:
    """sizes: by the name of the truck's capacity."""

    origin: str
    destination: str
    sizes: dict
    available: datetime
    deadline: datetime
    kind: str = ""


@dataclass(frozen=True)
class Rules:
    """trucks: dicts as in the settings. km: the distance between two places, infinite without a road."""

    trucks: list
    km: object
    never_together: tuple = ()
    max_stops: int = 3
    stop_minutes: float = 0
    returns: bool = False

    def trip(self, truck, orders, route):
        """The cost, the distance and the arrivals of this truck on this route; None if it breaks a rule."""
        kinds = {order.kind for order in orders}
        if (
            len({order.origin for order in orders}) > 1
            or len(route) > self.max_stops
            or any(set(pair) <= kinds for rule in self.never_together for pair in combinations(rule, 2))
            or any(
                sum(order.sizes[size] for order in orders) > truck[size] + 1e-6 for size in orders[0].sizes
            )
        ):
            return None
        legs = [self.km(a, b) for a, b in pairwise([orders[0].origin, *route])]
        distance = sum(legs) + (self.km(route[-1], orders[0].origin) if self.returns else 0)
        if math.isinf(distance):
            return None
        clock, arrivals = max(order.available for order in orders), {}
        for place, leg in zip(route, legs, strict=True):
            arrivals[place] = clock + timedelta(hours=leg / truck["speed_kmh"])
            clock = arrivals[place] + timedelta(minutes=self.stop_minutes)
        if any(arrivals[order.destination] > order.deadline + SECOND / 1000 for order in orders):
            return None
        return truck.get("cost_per_load", 0) + truck["cost_per_km"] * distance, distance, arrivals

    def least_cost(self, orders, routes=None):
        routes = routes or list(permutations({order.destination for order in orders}))
        trips = [self.trip(truck, orders, route) for truck in self.trucks for route in routes]
        return min((trip[0] for trip in trips if trip), default=math.inf)


def check_loads(store, orders, rules):
    """Asserts that every load is sound and all `orders` (by name) are accounted for. Returns the loads."""
    carried, stops = defaultdict(list), defaultdict(list)
    placed = store.rows("SELECT load_id, name, place, arrival FROM load_orders")
    unplanned = [name for (name,) in store.rows("SELECT name FROM unplanned_orders")]
    assert sorted([name for _, name, _, _ in placed] + unplanned) == sorted(orders)
    assert all(math.isinf(rules.least_cost([orders[name]])) for name in unplanned)
    for load_id, name, place, arrival in placed:
        assert place == orders[name].destination and arrival <= orders[name].deadline
        carried[load_id].append(orders[name])
    for load_id, place, arrival in store.rows("SELECT load_id, place, arrival FROM load_stops ORDER BY stop"):
        stops[load_id].append((place, arrival))
    loads = store.frame("FROM loads")
    assert sorted(loads["load_id"]) == sorted(carried)
    for load in loads.iter_rows(named=True):
        _check_load(load, carried[load["load_id"]], stops[load["load_id"]], rules)
    return loads


def _check_load(load, orders, stops, rules):
    truck = next(truck for truck in rules.trucks if truck["name"] == load["truck"])
    route = [place for place, _ in stops]
    assert sorted(route) == sorted({order.destination for order in orders})
    trip = rules.trip(truck, orders, route)
    assert trip, f"load {load['load_id']} breaks a rule"
    cost, distance, arrivals = trip
    assert all(abs(arrivals[place] - arrival) <= SECOND for place, arrival in stops)
    assert load["departure"] == max(order.available for order in orders)
    fill = max(sum(order.sizes[size] for order in orders) / truck[size] for size in orders[0].sizes)
    least = rules.least_cost(orders, None if len(route) <= 3 else [route])
    for stated, true in [
        (load["cost"], cost),
        (cost, least),
        (load["distance_km"], distance),
        (load["fill"], fill),
    ]:
        assert math.isclose(stated, true, rel_tol=1e-6, abs_tol=1e-5)
