"""Order consolidation, through the product and an independent check, against PyVRP and first-fit-decreasing.

Times are CPU seconds, summed over all cores, unless they say otherwise.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from kinfold.core.settings import DatasetSettings
from kinfold.services.demo.orders import generate_orders
from kinfold.services.loads.actions import propose_loads
from kinfold.storage import Workspace
from kinfold.tasks import ingest, loads
from kinfold.tasks.chain import RunOptions, open_run
from tests.services.loads.checker import Order, Rules, check_loads

from .harness import main, report

PEER_SECONDS = 10


class Planned(NamedTuple):
    """The loads, and the CPU and wall-clock seconds of their stage."""

    loads: pl.DataFrame
    cpu: float
    wall: float


@contextmanager
def proposed(path: Path, **given: Any) -> Iterator[Workspace]:
    """A scratch workspace with the settings that `kinfold loads init` proposes."""
    proposal = propose_loads(path, DatasetSettings(path=str(path)), given, Path)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        workspace.settings_file.update("sample", {"path": str(path), "loads": proposal.settings})
        yield workspace


def plan(workspace: Workspace, orders: dict[str, Order] | None = None, rules: Rules | None = None) -> Planned:
    """With the orders and rules, every load is checked, and every order must be on one."""
    with open_run(workspace, "sample", RunOptions()) as run:
        run.perform(ingest.STAGE)
        started = time.process_time()
        wall, cpu = run.perform(loads.STAGE).seconds, time.process_time() - started
        run.publish()
    with workspace.results() as store:
        found = check_loads(store, orders, rules) if orders else store.frame("FROM loads")
    assert not orders or found["orders"].sum() == len(orders)
    return Planned(found, cpu, wall)


def load_kernels() -> None:
    with tempfile.TemporaryDirectory() as folder:
        generate_orders(20).write_csv(path := Path(folder) / "orders.csv")
        with proposed(path) as workspace:
            plan(workspace)


def pyvrp_cost(
    orders: list[Order], rules: Rules, units_a_km: int, start: list[list[int]] | None = None
) -> float:
    """PyVRP's best cost in its time, infinite if it finds no plan. It has no limit on stops and no rule on
    kinds, so none binds it. All trucks have one speed, and a unit of time is that for a unit of distance."""
    import pyvrp

    places = list(dict.fromkeys([orders[0].origin, *(order.destination for order in orders)]))
    table = np.array([[a != b and rules.km(a, b) * units_a_km for b in places] for a in places]).round()
    table[:, 0] *= rules.returns
    unit = 3600 / rules.trucks[0]["speed_kmh"] / units_a_km
    first, sizes = min(order.available for order in orders), list(orders[0].sizes)

    def at(moment: Any) -> int:
        return int((moment - first).total_seconds() // unit)

    scales = [10 ** (4 - int(np.log10(rules.trucks[0][size]))) if start else 1 for size in sizes]
    clients = [
        pyvrp.Client(
            places.index(order.destination),
            [int(order.sizes[size] * scale) for size, scale in zip(sizes, scales, strict=True)],
            service_duration=round(order.service_minutes * 60 / unit),
            tw_early=at(order.opens or order.available),
            tw_late=at(order.deadline),
            release_time=at(order.available),
        )
        for order in orders
    ]
    fleet = [
        pyvrp.VehicleType(
            truck.get("count", len(start or orders)),
            [round(truck[size] * scale) for size, scale in zip(sizes, scales, strict=True)],
            unit_distance_cost=truck["cost_per_km"],
        )
        for truck in rules.trucks
    ]
    matrices = [table.astype(int)]
    locations = [pyvrp.Location(0, 0) for _ in places]
    data = pyvrp.ProblemData(locations, clients, [pyvrp.Depot(0)], fleet, matrices, matrices)
    end = time.process_time() + PEER_SECONDS
    result = pyvrp.solve(
        data,
        lambda _: time.process_time() > end,
        collect_stats=False,
        initial_solution=start and pyvrp.Solution(data, start),
    )
    return result.cost() / units_a_km


def window_orders(folder: Path) -> tuple[dict[str, Order], Rules]:
    """The orders by row number, and the rules, read without Kinfold."""
    rows = pl.read_csv(folder / "orders.csv", try_parse_dates=True).rows()
    orders = {
        str(number): Order(start, end, {"weight_kg": kg}, ready, due, "", opens, minutes)
        for number, (_, start, end, kg, ready, opens, due, minutes) in enumerate(rows, 1)
    }
    roads = pl.read_csv(folder / "distances.csv").rows_by_key("place", named=True, unique=True)
    keys = ("name", "weight_kg", "cost_per_km", "speed_kmh", "count")
    trucks = [dict(zip(keys, row, strict=True)) for row in pl.read_csv(folder / "fleet.csv").rows()]
    return orders, Rules(trucks, lambda start, end: roads[start][end], max_stops=200, returns=True)


def windows(data: Path) -> None:
    load_kernels()
    for folder in sorted((data / "tables/logistics/windows").iterdir()):
        orders, rules = window_orders(folder)
        with proposed(folder / "orders.csv") as workspace:
            ours = plan(workspace, orders, rules)
        km, theirs = float(ours.loads["distance_km"].sum()), pyvrp_cost(list(orders.values()), rules, 10)
        report(
            f"{folder.name}: {km:,.1f} km over PyVRP's {theirs:,.1f} (%)", 100 * (km / theirs - 1), at_most=1
        )
        report("  seconds", ours.cpu, at_most=PEER_SECONDS)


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


def first_fit(orders: list[Order], rules: Rules) -> list[list[int]]:
    """First-fit-decreasing into the largest truck, for each destination, available time and danger type."""
    lanes: dict[tuple, list[list[int]]] = defaultdict(list)
    for row, order in sorted(zip(count(), orders), key=lambda pair: -pair[1].sizes["weight_kg"]):
        own = lanes[order.origin, order.destination, order.available, order.kind]
        fitting = (
            load for load in own if rules.trip(rules.trucks[0], [orders[each] for each in [*load, row]])
        )
        if load := next(fitting, None):
            load.append(row)
        else:
            own.append([row])
    return [load for own in lanes.values() for load in own]


def quality(data: Path) -> None:
    load_kernels()
    folder = data / "tables/logistics/truck_orders"
    orders, rules = real_orders(folder)
    header, *lines = (folder / "order_large.csv").read_text().splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch) / "orders.csv").write_text("\n".join([header, *lines]))
        with proposed(
            path, fleet=str(folder / "truck_types.csv"), distances=str(folder / "distance.csv")
        ) as home:
            full = plan(home, orders, rules)
            again = range(0, len(lines), len(lines) // 10 + 1)
            path.write_text(
                "\n".join([header, *lines, *(lines[row].replace("P01-", "P99-") for row in again)])
            )
            more = {str(number): orders[str(row + 1)] for number, row in enumerate(again, len(lines) + 1)}
            added = plan(home, orders | more, rules)
    cost, km, rows = full.loads["cost"].sum(), float(full.loads["distance_km"].sum()), list(orders.values())
    report(f"cost of {full.loads.height} checked loads", cost)
    report("seconds", full.cpu)
    report("ten new orders, over the full time", added.cpu / full.cpu, at_most=0.1)
    report("  by the clock", added.wall / full.wall, at_most=0.1)
    direct = first_fit(rows, rules)
    baseline = sum(rules.km(rows[load[0]].origin, rows[load[0]].destination) for load in direct)
    report(
        f"distance saved on first-fit-decreasing's {baseline:,.0f} km (%)",
        100 * (1 - km / baseline),
        at_least=12,
    )
    report(
        "PyVRP's cost over ours, started from first-fit-decreasing", pyvrp_cost(rows, rules, 1, direct) / cost
    )


def speed(_: Path) -> None:
    load_kernels()
    with tempfile.TemporaryDirectory() as folder:
        generate_orders(20_000).write_csv(path := Path(folder) / "orders.csv")
        with proposed(path) as workspace:
            found = plan(workspace)
    report(f"20,000 orders at a cost of {found.loads['cost'].sum():,.0f}: seconds", found.cpu)
    report("  by the clock", found.wall)


if __name__ == "__main__":
    main({"windows": windows, "quality": quality, "speed": speed})
