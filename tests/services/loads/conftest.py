import math
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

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
}


class Depot:
    """Random orders on a random map, whose roads are one-sided in length and sometimes missing."""

    def __init__(self, folder, workspace, analyse):
        self.folder, self.workspace, self.analyse = folder, workspace, analyse
        self.trucks, self.rules = TRUCKS, {"never_together": [["acid", "food", "fuel"]]}

    def draw(self, count, seed=0):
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

    def run(self, **more):
        """Writes the files, plans, checks every load, and returns the loads."""
        rows = [
            (name, o.origin, o.destination, *o.sizes.values(), o.available, o.deadline, o.kind)
            for name, o in self.orders.items()
        ]
        table = pl.DataFrame(rows, schema=["ref", *COLUMNS.values()], orient="row").with_columns(**more)
        table.write_csv(self.folder / "orders.csv", datetime_format="%Y-%m-%d %H:%M:%S")
        roads = pl.DataFrame(
            [(*pair, km) for pair, km in self.roads.items()], ["from", "to", "km"], orient="row"
        )
        roads.write_csv(self.folder / "roads.csv")
        files = {"fleet": self.trucks, "distances": str(self.folder / "roads.csv")}
        self.plan(self.folder / "orders.csv", COLUMNS | files | self.rules, id="ref")
        rules = Rules(self.trucks, self.km, **self.rules)
        with self.workspace.writing("sample") as store:
            return check_loads(store, self.orders, rules)

    def plan(self, path, loads, **settings):
        """Forms the loads without the stages between."""
        self.analyse(path, settings | ({"loads": loads} if loads else {}), until="ingest")
        with self.workspace.writing("sample") as store:
            self.summary = update_loads(
                store, self.workspace.settings("sample").loads, self.workspace.resolve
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


@pytest.fixture
def depot(tmp_path, workspace, analyse):
    return Depot(tmp_path, workspace, analyse)
