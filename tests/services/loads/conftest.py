import math
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

from kinfold.core.parallel import map_processes
from kinfold.services.corrections.steps import Decisions
from kinfold.services.job import Job
from kinfold.services.loads.steps.update import update_loads
from tests.services.loads.checker import Order, Rules, check_loads

MONDAY = datetime(2030, 1, 7, 6)
TRUCKS = [
    {"name": "van", "weight_kg": 1500, "pallets": 4, "cost_per_km": 0.9, "speed_kmh": 80},
    {
        "name": "box",
        "weight_kg": 5000,
        "pallets": 18,
        "cost_per_km": 1.2,
        "cost_per_load": 40,
        "speed_kmh": 60,
    },
    {
        "name": "tipper",
        "weight_kg": 9000,
        "pallets": 10,
        "cost_per_km": 1.4,
        "cost_per_load": 60,
        "speed_kmh": 50,
    },
]
COLUMNS = {
    "origin": "from",
    "destination": "to",
    "weight": "kg",
    "pallets": "pallets",
    "available": "ready",
    "deadline": "due",
    "kind": "goods",
    "window_start": "opens",
    "service": "minutes",
}


class Depot:
    """Random orders on a random map, whose roads are one-sided in length and sometimes missing."""

    def __init__(self, folder, workspace, analyse):
        self.folder, self.workspace, self.analyse = folder, workspace, analyse
        self.trucks, self.rules = TRUCKS, {"never_together": [["acid", "food", "fuel"]]}

    def draw(self, count, seed=0, windows=False):
        random = np.random.default_rng(seed)
        towns = {f"Town {letter}": random.random(2) * 400 for letter in "ABCDEFGHIJKL"}
        self.roads = {}
        for a, b in ((a, b) for a in towns for b in towns if a < b and random.random() < 0.9):
            for pair in (a, b), (b, a):
                self.roads[pair] = round(math.dist(towns[a], towns[b]) * random.uniform(1, 1.5), 2)
        self.orders = {}
        for number in range(count):
            ready = MONDAY + timedelta(hours=int(random.integers(30)))
            self.orders[f"order-{number}"] = Order(
                str(random.choice(["Town A", "Town B"])),
                str(random.choice(list(towns))),
                {"weight_kg": round(random.lognormal(6.5, 1.2), 1), "pallets": int(random.integers(1, 6))},
                ready,
                ready + timedelta(hours=int(random.integers(3, 40))),
                str(random.choice(["acid", "food", "fuel", "toys", "toys"])),
            )
        for name, order in self.orders.items() if windows else ():
            opens = order.deadline - timedelta(hours=int(random.integers(0, 6)))
            self.orders[name] = replace(order, opens=opens, service_minutes=int(random.integers(40)))

    def run(self, **more):
        """Writes the files, plans, checks every load, and returns the loads."""
        self.plan(*self.files(**more), id="ref")
        with self.workspace.writing("sample") as store:
            return self.check(store)

    def check(self, store):
        return check_loads(store, self.orders, Rules(self.trucks, self.km, **self.rules))

    def files(self, **more):
        """Writes the orders and the roads. Returns the orders' path and the settings."""
        rows = [
            (
                name,
                o.origin,
                o.destination,
                *o.sizes.values(),
                o.available,
                o.deadline,
                o.kind,
                o.opens,
                o.service_minutes,
            )
            for name, o in self.orders.items()
        ]
        table = pl.DataFrame(rows, schema=["ref", *COLUMNS.values()], orient="row").with_columns(**more)
        table.write_csv(self.folder / "orders.csv", datetime_format="%Y-%m-%d %H:%M:%S")
        roads = pl.DataFrame(
            [(*pair, km) for pair, km in self.roads.items()], ["from", "to", "km"], orient="row"
        )
        roads.write_csv(self.folder / "roads.csv")
        files = {"fleet": self.trucks, "distances": str(self.folder / "roads.csv")}
        return self.folder / "orders.csv", COLUMNS | files | self.rules | {"effort": 0.2}

    def plan(self, path, loads, **settings):
        """Forms the loads without the stages between."""
        self.analyse(path, settings | ({"loads": loads} if loads else {}), until="ingest")
        with self.workspace.writing("sample") as store:
            own, edits = self.workspace.settings("sample"), Decisions(self.workspace, store)
            self.summary = update_loads(
                Job(self.workspace, store, own, edits, False, map_processes, None, None)
            )

    def rows(self, sql):
        with self.workspace.writing("sample") as store:
            return store.rows(sql)

    def km(self, start, end):
        return 0 if start == end else self.roads.get((start, end), math.inf)

    def placement(self):
        return dict(self.rows("SELECT name, load_id FROM load_orders"))

    def write(self, name, *lines):
        (self.folder / name).write_text("\n".join(lines) + "\n")
        return str(self.folder / name)


def write_two_vans(depot):
    """Four orders that need three trips, for two vans."""
    roads = {
        "Hub,North": 60,
        "Hub,South": 60,
        "Hub,East": 60,
        "Hub,Farm": 65,
        "East,Farm": 5,
        "North,East": 85,
    }
    depot.write("distances.csv", "from,to,km", *(f"{pair},{km}" for pair, km in roads.items()))
    depot.write("fleet.csv", "name,capacity_kg,cost_per_km,vehicles_available,max_hours", "van,1000,1,2,9")
    orders = [
        ("A", "North", 900, 14, 16),
        ("B", "South", 900, 8, 10),
        ("C", "East", 100, 8, 9),
        ("D", "Farm", 900, 15, 17),
    ]
    return depot.write(
        "orders.csv",
        "order_id,origin,destination,weight_kg,ready,delivery_window_start,delivery_window_end,service_minutes,note",
        *(
            f"{name},Hub,{place},{kg},2030-01-07 06:00,2030-01-07 {opens:02}:00,2030-01-07 {due:02}:00,"
            f"45,for {name}"
            for name, place, kg, opens, due in orders
        ),
    )


@pytest.fixture
def depot(tmp_path, workspace, analyse):
    return Depot(tmp_path, workspace, analyse)
