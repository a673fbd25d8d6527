"""Orders, trucks and roads as the arrays that the engine takes, and why an order fits no truck."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import numpy as np
import polars as pl

from ....core.errors import InputError
from ....core.phrases import figure
from ....core.settings.loads import MEASURES, LoadsSettings, Truck
from ....engines.loads.planning import TripPlanner
from ....engines.loads.problem import Fleet, Orders, Problem, Roads
from .files import as_key, read_distances, read_fleet, read_places

MOST_TABLE_PLACES = 4000
_ENDS = ("origin", "destination")
_UNITS = ("kg", "m2", "m3", "pallets")


@dataclass(frozen=True)
class Consignment:
    """orders: those of `problem`, row for row. flawed: the others, with reasons. places: their names."""

    problem: Problem
    orders: pl.DataFrame
    flawed: pl.DataFrame
    trucks: list[Truck]
    places: pl.Series


def consign(orders: pl.DataFrame, settings: LoadsSettings, resolve: Callable[[str], Path]) -> Consignment:
    trucks = read_fleet(resolve(settings.fleet)) if isinstance(settings.fleet, str) else settings.fleet
    if settings.places:
        orders = _located(orders, read_places(resolve(settings.places)))
    if not settings.distances:
        orders = orders.with_columns(reason=pl.coalesce("reason", *map(_off_the_globe, _ENDS)))
    flawed, orders = orders.drop_nulls("reason"), orders.filter(pl.col("reason").is_null())
    places, origin, destination = _places(orders)
    if settings.distances:
        roads = _road_table(
            places["key"], read_distances(resolve(settings.distances), settings.distance_unit)
        )
    else:
        roads = Roads(coordinates=places.select("latitude", "longitude").to_numpy(), winding=settings.winding)
    pool = pl.DataFrame([pl.Series("origin", origin), orders["apart"]]).to_struct().rank("dense")
    arrays = Orders(
        orders.select(MEASURES.values()).fill_null(0).to_numpy(),
        origin,
        destination,
        (orders["available"].dt.epoch("ms") / 1000).fill_null(0).to_numpy(),
        (orders["deadline"].dt.epoch("ms") / 1000).fill_null(np.inf).to_numpy(),
        pool.to_numpy(),
        *_kind_bits(orders["kind"], settings.never_together),
    )
    rules = settings.max_stops, settings.stop_minutes * 60, settings.returns
    problem = Problem(arrays, _fleet(trucks, settings), roads, *rules)
    return Consignment(problem, orders, flawed, trucks, places["name"])


def why_unfit(consignment: Consignment, rows: np.ndarray) -> list[str]:
    """For orders that no truck can take even alone, the reason."""
    problem = consignment.problem
    orders, fleet = problem.orders, problem.fleet
    unbound = orders._replace(sizes=orders.sizes * 0, deadline=np.full(len(orders.deadline), np.inf))
    roads = TripPlanner(replace(problem, orders=unbound))
    largest, reasons = fleet.capacities.max(axis=0), []
    for row, order in zip(rows, consignment.orders[rows].iter_rows(named=True), strict=True):
        sizes, trip = orders.sizes[row].round(6), roads.trip(np.array([row]))
        able = (sizes <= fleet.capacities.round(6)).all(axis=1)
        if not able.any():
            over = [
                f"{figure(size)} {unit}, and the largest truck takes {figure(most)}"
                for size, most, unit in zip(sizes, largest, _UNITS, strict=True)
                if size > most
            ]
            reasons.append(f"It is {over[0]}." if over else "No one truck has room for it by every measure.")
        elif trip is None:
            reasons.append(f"The distances have no road from {order['origin']} to {order['destination']}.")
        else:
            arrival = order["available"] + timedelta(hours=trip.driven[0] / fleet.speed_kmh[able].max())
            reasons.append(
                f"It is due at {order['deadline']:%Y-%m-%d %H:%M} and cannot arrive before "
                f"{arrival:%Y-%m-%d %H:%M} ({trip.driven[0]:,.0f} km)."
            )
    return reasons


def _fleet(trucks: list[Truck], settings: LoadsSettings) -> Fleet:
    if not trucks:
        raise InputError("The fleet has no truck. Give it one row for each type.")
    capacities = np.zeros((len(trucks), len(MEASURES)))
    for column, (measure, field) in enumerate(MEASURES.items()):
        for row, truck in enumerate(trucks if getattr(settings, measure) else ()):
            if getattr(truck, field) is None:
                raise InputError(
                    f"Truck {truck.name} has no {field}. Give it one, or take out loads.{measure}."
                )
            capacities[row, column] = getattr(truck, field)
    figures = np.array([(truck.cost_per_km, truck.cost_per_load, truck.speed_kmh) for truck in trucks], float)
    return Fleet(capacities, *figures.T)


def _located(orders: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    for end in _ENDS:
        orders = orders.drop(f"{end}_latitude", f"{end}_longitude").join(
            places.select(pl.all().name.prefix(f"{end}_")), on=f"{end}_key", how="left", maintain_order="left"
        )
    return orders


def _off_the_globe(end: str) -> pl.Expr:
    sound = (pl.col(f"{end}_latitude").abs() <= 90) & (pl.col(f"{end}_longitude").abs() <= 180)
    return pl.when(~sound.fill_null(False)).then(pl.format("{} has no valid latitude and longitude.", end))


def _places(orders: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
    """The distinct places, and each order's two. One name in two positions is two places."""
    parts = ["key", "latitude", "longitude"]
    ends = pl.concat(orders.select(name=end, **{part: f"{end}_{part}" for part in parts}) for end in _ENDS)
    places = ends.group_by(parts).agg(pl.col("name").min()).sort(parts).with_row_index("place")
    place = ends.join(places, on=parts, nulls_equal=True, maintain_order="left")["place"].cast(pl.Int64)
    return places, place[: orders.height].to_numpy(), place[orders.height :].to_numpy()


def _road_table(keys: pl.Series, distances: pl.DataFrame) -> Roads:
    if len(keys) > MOST_TABLE_PLACES:
        raise InputError(f"A distance table serves at most {MOST_TABLE_PLACES:,} places. Use coordinates.")
    table = np.full((len(keys), len(keys)), np.inf)
    np.fill_diagonal(table, 0)
    index = pl.col("start", "end").replace_strict(keys, range(len(keys)), default=None, return_dtype=pl.Int64)
    start, end, km = distances.with_columns(index).drop_nulls()
    table[start.to_numpy(), end.to_numpy()] = km.to_numpy()
    return Roads(table=table)


def _kind_bits(kinds: pl.Series, never_together: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    rules = [as_key(pl.Series(rule)).to_list() for rule in never_together]
    bits = {kind: 1 << place for place, kind in enumerate(sorted({kind for rule in rules for kind in rule}))}
    excludes = {
        kind: sum({bits[other] for rule in rules if kind in rule for other in rule if other != kind})
        for kind in bits
    }
    own = kinds.to_list()
    return np.array([bits.get(kind, 0) for kind in own]), np.array([excludes.get(kind, 0) for kind in own])
