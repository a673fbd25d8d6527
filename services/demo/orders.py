"""Synthetic transport orders, in which the goods, the size and the destination settle vehicle and carrier."""

from datetime import datetime

import numpy as np
import polars as pl

PLACES = {
    "Leeds": (53.80, -1.55),
    "Coventry": (52.41, -1.51),
    "Glasgow": (55.86, -4.25),
    "Edinburgh": (55.95, -3.19),
    "Newcastle": (54.98, -1.62),
    "Manchester": (53.48, -2.24),
    "Liverpool": (53.41, -2.98),
    "Bristol": (51.45, -2.59),
    "Cardiff": (51.48, -3.18),
    "London": (51.51, -0.13),
    "Southampton": (50.90, -1.40),
    "Norwich": (52.63, 1.30),
}
_DEPOTS = 2
_KILOS_A_PALLET = {"groceries": 420, "chilled food": 520, "furniture": 180, "chemicals": 760}
_EXCEPTIONS = 0.05


def generate_orders(count: int, *, seed: int = 0) -> pl.DataFrame:
    random = np.random.default_rng(seed)
    places, kinds = np.array(list(PLACES)), np.array(list(_KILOS_A_PALLET))
    coordinates = np.array(list(PLACES.values()))
    kind = random.choice(len(kinds), count, p=[0.4, 0.25, 0.2, 0.15])
    goods = kinds[kind]
    origin = (np.isin(goods, ["furniture", "chemicals"]) ^ (random.random(count) < 0.1)).astype(int)
    destination = random.integers(_DEPOTS, len(places), count)
    pallets = np.where(goods == "furniture", random.integers(8, 20, count), random.integers(1, 9, count))
    kilos = pallets * np.array(list(_KILOS_A_PALLET.values()))[kind] * random.uniform(0.85, 1.15, count)
    hours = random.integers(0, max(5, count // 120), count) * 24 + random.integers(6, 15, count)
    ready = np.datetime64(datetime(2026, 9, 7), "us") + hours.astype("timedelta64[h]")

    def mostly(usual: np.ndarray) -> np.ndarray:
        return np.where(random.random(count) < _EXCEPTIONS, random.permutation(usual), usual)

    vehicle = np.select([goods == "chilled food", pallets >= 8], ["refrigerated", "articulated"], "rigid")
    carrier = np.select(
        [goods == "chemicals", coordinates[destination, 0] > 54.5],
        ["Safeguard Freight", "Northway"],
        "Own fleet",
    )
    return pl.DataFrame(
        {
            "order_id": [f"SYN-{number:06}" for number in range(1, count + 1)],
            "origin": places[origin],
            "origin_lat": coordinates[origin, 0],
            "origin_lon": coordinates[origin, 1],
            "destination": places[destination],
            "destination_lat": coordinates[destination, 0],
            "destination_lon": coordinates[destination, 1],
            "goods": goods,
            "pallets": pallets,
            "weight_kg": kilos.round().astype(int),
            "ready_at": ready,
            "due_at": ready + random.choice([24, 36, 48], count).astype("timedelta64[h]"),
            "vehicle": mostly(vehicle),
            "carrier": mostly(carrier),
        }
    )
