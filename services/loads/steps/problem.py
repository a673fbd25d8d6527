"""Orders, trucks and roads as the arrays that the engine takes."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import numpy as np
import polars as pl

from ....core.errors import InputError
from ....core.settings.loads import MEASURES, LoadsSettings, Truck
from ....engines.loads.problem import NEVER, SECOND, Fleet, Orders, Problem, Roads
from .files import as_key, read_distances, read_fleet, read_places

MOST_TABLE_PLACES = 4000
_ENDS = ("origin", "destination")
_MINUTE = 60 * SECOND
_LONGEST_LEAD = 7 * 1440 * _MINUTE
"""Without a column for `available`, an order may leave this long before its window opens."""


@dataclass(frozen=True)
class Consignment:
    """orders, places: those of `problem`, row for row. flawed: the other orders, with reasons."""

    problem: Problem
    orders: pl.DataFrame
    flawed: pl.DataFrame
    trucks: list[Truck]
    places: pl.DataFrame
    settings: LoadsSettings

    def truck_named(self, name: str) -> int:
        """Its place in the fleet, or -1."""
        return next((place for place, truck in enumerate(self.trucks) if truck.name == name), -1)


def consign(orders: pl.DataFrame, settings: LoadsSettings, resolve: Callable[[str], Path]) -> Consignment:
    trucks = read_fleet(resolve(settings.fleet)) if isinstance(settings.fleet, str) else settings.fleet
    trucks = _named_apart(trucks)
    if settings.places:
        orders = _located(orders, read_places(resolve(settings.places)))
    if not settings.distances:
        orders = orders.with_columns(reason=pl.coalesce("reason", *map(_off_the_globe, _ENDS)))
    flawed, orders = orders.drop_nulls("reason"), orders.filter(pl.col("reason").is_null())
    places, origin, destination = _places(
        orders, ["key"] if settings.distances else ["key", "latitude", "longitude"]
    )
    if settings.distances:
        roads = _road_table(
            places["key"], read_distances(resolve(settings.distances), settings.distance_unit)
        )
    else:
        roads = Roads(coordinates=places.select("latitude", "longitude").to_numpy(), winding=settings.winding)
    pool = pl.DataFrame([pl.Series("origin", origin), orders["apart"]]).to_struct().rank("dense")
    opens = _times(pl.max_horizontal("available", "window_start"), orders, 0)
    arrays = Orders(
        orders.select(MEASURES.values()).fill_null(0).to_numpy(),
        origin,
        destination,
        _times(pl.col("available"), orders, 0)
        if settings.available
        else opens - _LONGEST_LEAD * settings.is_timed,
        opens,
        _times(pl.col("deadline"), orders, NEVER),
        np.rint(orders["service_minutes"].fill_null(0).to_numpy() * _MINUTE),
        pool.to_numpy(),
        *_kind_bits(orders["kind"], settings.never_together),
    )
    rules = settings.max_stops, round(settings.stop_minutes * _MINUTE), settings.returns
    problem = Problem(arrays, _fleet(trucks, settings), roads, *rules, NEVER if settings.is_timed else 0)
    return Consignment(problem, orders, flawed, trucks, places, settings)


def _times(moments: pl.Expr, orders: pl.DataFrame, if_empty: float) -> np.ndarray:
    return orders.select(moments.dt.epoch("us").cast(pl.Float64).fill_null(if_empty)).to_series().to_numpy()


def _named_apart(trucks: list[Truck]) -> list[Truck]:
    """A stored load knows its truck by name, so a second `van` becomes `van (2)`."""
    named: dict[str, Truck] = {}
    for truck in trucks:
        names = chain([truck.name], (f"{truck.name} ({number})" for number in count(2)))
        name = next(name for name in names if name not in named)
        named[name] = truck.model_copy(update={"name": name})
    return list(named.values())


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
    counts = [np.inf if truck.count is None else truck.count for truck in trucks]
    shifts = [
        min(round(truck.max_hours * 60 * _MINUTE), NEVER) if truck.max_hours else NEVER for truck in trucks
    ]
    return Fleet(capacities, *np.column_stack([figures, counts, shifts]).T)


def _located(orders: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    for end in _ENDS:
        orders = orders.drop(f"{end}_latitude", f"{end}_longitude").join(
            places.select(pl.all().name.prefix(f"{end}_")), on=f"{end}_key", how="left", maintain_order="left"
        )
    return orders


def _off_the_globe(end: str) -> pl.Expr:
    sound = (pl.col(f"{end}_latitude").abs() <= 90) & (pl.col(f"{end}_longitude").abs() <= 180)
    return pl.when(~sound.fill_null(False)).then(pl.format("{} has no valid latitude and longitude.", end))


def _places(orders: pl.DataFrame, parts: list[str]) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
    """The places that are distinct in these parts, and each order's two."""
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
