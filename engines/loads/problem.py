"""The input of load planning: orders, fleet, roads and rules."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Orders(NamedTuple):
    """One entry an order.

    sizes: a column for each of `MEASURES`, 0 where it is not used.
    origin, destination: places. available, deadline: in seconds.
    pool: only orders with the same number may share a load; those of one pool have one origin.
    kind: a bit for goods that a may-not-mix rule names, else 0. excludes: the bits that may not ride with it.
    """

    sizes: np.ndarray
    origin: np.ndarray
    destination: np.ndarray
    available: np.ndarray
    deadline: np.ndarray
    pool: np.ndarray
    kind: np.ndarray
    excludes: np.ndarray

    def take(self, rows: np.ndarray) -> "Orders":
        return Orders(*(column[rows] for column in self))


class Fleet(NamedTuple):
    """One entry a type of truck; there are as many of each as needed."""

    capacities: np.ndarray
    cost_per_km: np.ndarray
    cost_per_load: np.ndarray
    speed_kmh: np.ndarray


class Roads(NamedTuple):
    """Either `table`, the kilometres between each two places (infinite where unknown), or `coordinates`,
    each place's latitude and longitude, with roads `winding` times as long as the great circle.
    """

    table: np.ndarray | None = None
    coordinates: np.ndarray | None = None
    winding: float = 1.0

    def on_globe(self) -> np.ndarray:
        """The coordinates as unit vectors."""
        assert self.coordinates is not None
        latitude, longitude = np.radians(self.coordinates).T
        ring = np.cos(latitude)
        return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)], axis=1)


@dataclass(frozen=True)
class Problem:
    """A load leaves its one origin when its last order is available, and must reach each order's
    destination by that order's deadline. It waits `stop_seconds` at each stop.
    """

    orders: Orders
    fleet: Fleet
    roads: Roads
    max_stops: int = 3
    stop_seconds: float = 0.0
    returns: bool = False
