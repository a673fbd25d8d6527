"""Order consolidation: against first-fit-decreasing on real orders, and against PyVRP on generated ones."""

import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import polars as pl

from kinfold.core.settings import DatasetSettings
from kinfold.engines.loads.planning import plan_loads
from kinfold.engines.loads.problem import Fleet, Orders, Problem, Roads
from kinfold.services.loads.actions import propose_loads
from tests.services.loads.checker import Order, Rules, check_loads

from .harness import analysed, main, report, seconds

HOUR = 3600


def real_orders(folder: Path) -> tuple[dict[str, Order], Rules]:
    """The orders by row number, and the rules, read without Kinfold."""
    table = pl.read_csv(folder / "order_large.csv", try_parse_dates=True, infer_schema_length=None)
    orders = {
        str(number): Order(start, end, {"weight_kg": kg, "area_m2": area}, available, deadline, kind)
        for number, (*_, start, end, available, deadline, kind, area, kg) in enumerate(table.rows(), 1)
    }
    roads = {
        (start, end): metres / 1000 for start, end, metres in pl.read_csv(folder / "distance.csv").rows()
    }
    trucks = [
        {
            "name": str(name),
            "weight_kg": kg,
            "area_m2": length * width,
            "cost_per_km": cost,
            "speed_kmh": speed,
        }
        for name, length, width, kg, cost, speed in pl.read_csv(folder / "truck_types.csv").rows()
    ]
    return orders, Rules(trucks, lambda start, end: roads[start, end], (("type_1", "type_2"),))


def first_fit_km(orders: dict[str, Order], rules: Rules) -> float:
    """First-fit-decreasing into the largest truck, for each destination, available time and danger type."""
    lanes: dict[tuple, list[list[Order]]] = defaultdict(list)
    for order in sorted(orders.values(), key=lambda order: -order.sizes["weight_kg"]):
        loads = lanes[order.origin, order.destination, order.available, order.kind]
        fitting = (load for load in loads if rules.trip(rules.trucks[0], [*load, order], [order.destination]))
        if load := next(fitting, None):
            load.append(order)
        else:
            loads.append([order])
    return sum(rules.km(start, end) * len(loads) for (start, end, *_), loads in lanes.items())


def quality(data: Path) -> None:
    folder = data / "tables/logistics/truck_orders"
    path, (orders, rules) = folder / "order_large.csv", real_orders(folder)
    baseline = first_fit_km(orders, rules)
    report("first-fit-decreasing (km)", baseline)
    proposed = propose_loads(path, DatasetSettings(path=str(path)), {}, Path).settings
    for what, fleet in [("the whole fleet", proposed["fleet"]), ("the largest truck only", rules.trucks[:1])]:
        trucks = rules.trucks if isinstance(fleet, str) else fleet
        with (
            analysed(path, {"loads": proposed | {"fleet": fleet}}, until="loads") as workspace,
            workspace.results() as store,
        ):
            loads = check_loads(store, orders, Rules(trucks, rules.km, rules.never_together))
        assert loads["orders"].sum() == len(orders)
        km = float(loads["distance_km"].sum())
        report(
            f"{what}: {loads.height} checked loads, {km:,.0f} km, saving (%)",
            100 * (1 - km / baseline),
            at_least=12,
        )


def generated(count: int, seed: int = 0, *, kilos: float = 1500, max_stops: int = 20) -> Problem:
    """Orders from one depot to up to 300 towns, at 200 a day."""
    random = np.random.default_rng(seed)
    towns = np.vstack([[0, 0], random.normal(0, 200, (min(count // 2, 300), 2))])
    table = np.linalg.norm(towns[:, None] - towns, axis=2).round()
    destination, none = random.integers(1, len(towns), count), np.zeros(count)
    available = random.integers(max(count // 200, 2) * 24, size=count) * HOUR
    deadline = available + table[0, destination] * 60 + random.integers(6, 40, count) * HOUR
    weight = np.minimum(random.lognormal(np.log(kilos), 0.8, count).round() + 1, 12_000)
    sizes = np.column_stack([weight, none, none, none])
    orders = Orders(sizes, none.astype(int), destination, available, deadline, none, none, none)
    capacities = np.array([[12_000.0, 0, 0, 0], [4000, 0, 0, 0]])
    fleet = Fleet(capacities, np.array([3.0, 2]), np.array([100.0, 50]), np.full(2, 60.0))
    return Problem(orders, fleet, Roads(table), max_stops, stop_seconds=0)


def pyvrp_cost(problem: Problem, limit: float) -> float:
    """PyVRP's best cost after `limit` seconds of search. It has no stop limit, so none binds here."""
    from pyvrp import Model
    from pyvrp.stop import MaxRuntime

    model, orders, table = Model(), problem.orders, problem.roads.table
    assert table is not None
    places = [model.add_location(0, 0) for _ in table]
    model.add_depot(places[0])
    for (start, end), km in np.ndenumerate(table * (np.arange(len(table)) > 0)):
        model.add_edge(places[start], places[end], int(km), int(km))
    for size, end, available, deadline in zip(orders.sizes, *orders[2:5], strict=True):
        minutes = {"release_time": int(available // 60), "tw_late": int(deadline // 60)}
        model.add_client(places[end], delivery=int(size[0]), **minutes)
    for capacity, per_km, per_load, _ in zip(*problem.fleet, strict=True):
        costs = {"fixed_cost": int(per_load), "unit_distance_cost": int(per_km)}
        model.add_vehicle_type(len(orders.sizes) // 2, int(capacity[0]), **costs)
    return model.solve(MaxRuntime(limit), seed=0, display=False).cost()


def speed(_: Path) -> None:
    plan_loads(generated(20))
    for count in (200, 2000):
        problem, started = generated(count), time.perf_counter()
        cost = sum(trip.cost for trip in plan_loads(problem).trips)
        took = time.perf_counter() - started
        report(f"{count:,} orders (s)", took)
        for times in (1, 2, 5):
            report(
                f"  PyVRP's cost over ours, given {times} times as long",
                pyvrp_cost(problem, times * took) / cost,
            )
    many, parcels = generated(50_000, max_stops=3), generated(10_000, kilos=10)
    report("50,000 orders (s)", seconds(lambda: plan_loads(many), 1))
    report("10,000 parcels, up to 20 stops (s)", seconds(lambda: plan_loads(parcels), 1))


if __name__ == "__main__":
    main({"quality": quality, "speed": speed})
