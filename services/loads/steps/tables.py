"""A plan as the rows that analysts read: loads, their stops, and their orders."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.settings.loads import MEASURES
from ....engines.loads.planning import LoadPlan
from .problem import Consignment


class PlanTables(NamedTuple):
    """Each has a `load` column, the index of the load's run."""

    loads: pl.DataFrame
    stops: pl.DataFrame
    orders: pl.DataFrame


def plan_tables(consignment: Consignment, plan: LoadPlan) -> PlanTables:
    """The plan must have at least one load."""
    problem = consignment.problem
    orders = consignment.orders.with_columns(load=plan.loads, place=problem.orders.destination)
    orders = orders.filter(pl.col("load") >= 0)
    trucks = np.array([trip.truck for trip in plan.trips])
    sizes = [
        pl.when(pl.col(name).count() > 0).then(pl.col(name).sum().round(6)) for name in MEASURES.values()
    ]
    loads = orders.group_by("load").agg(
        *sizes, origin=pl.min("origin"), orders=pl.len(), departure=pl.max("available")
    )
    loads = loads.sort("load")
    capacities = problem.fleet.capacities[trucks]
    shares = loads.select(MEASURES.values()).fill_null(0).to_numpy() / np.where(capacities > 0, capacities, 1)
    loads = loads.with_columns(
        truck=pl.Series([consignment.trucks[truck].name for truck in trucks]),
        fill=shares.max(axis=1).round(6),
        distance_km=np.round([trip.km for trip in plan.trips], 6),
        cost=np.round([trip.cost for trip in plan.trips], 6),
    )
    stops = (
        _stops(consignment, plan, loads["departure"])
        .join(
            orders.group_by("load", "place").agg(orders=pl.len(), deadline=pl.min("deadline")),
            on=["load", "place"],
        )
        .sort("load", "stop")
    )
    routes = stops.group_by("load").agg(
        stops=pl.len(), route=pl.col("name").str.join(" > "), arrival=pl.max("arrival")
    )
    return PlanTables(
        loads.join(routes, on="load").sort("load"),
        stops.drop("place").rename({"name": "place"}),
        orders.join(stops, on=["load", "place"]).select("item_id", "load", "stop"),
    )


def _stops(consignment: Consignment, plan: LoadPlan, departures: pl.Series) -> pl.DataFrame:
    problem, trips = consignment.problem, plan.trips
    load = np.repeat(np.arange(len(trips)), [len(trip.places) for trip in trips])
    earlier = np.arange(len(load)) - np.searchsorted(load, load)
    place = np.concatenate([trip.places for trip in trips])
    driven = np.concatenate([trip.driven for trip in trips])
    speed = problem.fleet.speed_kmh[[trip.truck for trip in trips]][load]
    seconds = driven / speed * 3600 + earlier * problem.stop_seconds

    def after(seconds: np.ndarray) -> pl.Series:
        whole = np.floor(seconds + 1e-6).astype(np.int64)
        return departures.gather(load) + pl.Series(whole * 1_000_000).cast(pl.Duration("us"))

    return pl.DataFrame(
        {
            "load": load,
            "stop": earlier + 1,
            "place": place,
            "name": consignment.places.gather(place),
            "distance_km": driven.round(6),
            "arrival": after(seconds),
            "departure": after(seconds + problem.stop_seconds),
        }
    )
