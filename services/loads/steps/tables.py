"""A plan as the rows that analysts read: loads, their stops, and their orders."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.settings.loads import MEASURES
from ....engines.loads.problem import SECOND, LoadPlan
from ....engines.loads.timetable import timetable
from .problem import Consignment

_MINUTE = 60 * SECOND


class PlanTables(NamedTuple):
    """Each has a `load` column, the load's number in the plan."""

    loads: pl.DataFrame
    stops: pl.DataFrame
    orders: pl.DataFrame


def plan_tables(consignment: Consignment, plan: LoadPlan, marks: pl.DataFrame) -> PlanTables:
    """The plan must have a load. marks: those of `Dispatch`, and each order's `particulars`."""
    times = timetable(consignment.problem, plan)
    rows, col = times["row"], pl.col
    place = consignment.places["name"].gather(consignment.problem.orders.destination[rows])
    orders = pl.concat([consignment.orders[rows], marks[rows], times], how="horizontal").with_columns(
        place=place
    )

    def moment(time: pl.Expr) -> pl.Expr:
        """To the second, and empty where the orders have no times."""
        return pl.when(consignment.settings.is_timed).then(time.cast(pl.Datetime("us")).dt.truncate("1s"))

    stops = orders.group_by("load", "stop", maintain_order=True).agg(
        pl.first("place"),
        orders=pl.len(),
        distance_km=pl.first("driven").round(6),
        arrival=moment(pl.first("reaches")),
        delivery_start=moment(pl.first("starts")),
        departure=moment(pl.last("ends") + int(consignment.problem.stop_time)),
        waiting_minutes=((col("starts") - col("reaches")).sum() / _MINUTE).round(2),
        opens=pl.max("window_start"),
        deadline=pl.min("deadline"),
        latitude=pl.first("destination_latitude"),
        longitude=pl.first("destination_longitude"),
    )
    sizes = [pl.when(col(name).count() > 0).then(col(name).sum().round(6)) for name in MEASURES.values()]
    loads = orders.group_by("load", maintain_order=True).agg(
        *sizes,
        col("truck", "status", "edit_id", "leaves", "back", "origin_latitude", "origin_longitude").first(),
        origin=pl.min("origin"),
        orders=pl.len(),
        departure=moment(pl.first("leaves")),
        back_at=moment(pl.first("back")),
        trip_hours=((pl.first("over") - pl.first("leaves")) / _MINUTE / 60).round(6),
        distance_km=pl.first("km").round(6),
        cost=pl.first("cost").round(6),
    )
    routes = stops.group_by("load").agg(
        stops=pl.len(), route=col("place").str.join(" > "), arrival=pl.max("arrival")
    )
    return PlanTables(
        _with_trucks(consignment, loads).join(routes, on="load"),
        stops,
        orders.select(
            *["item_id", "load", "stop", "position", "particulars", "moved", "came_last"],
            *["window_start", "deadline"],
            *MEASURES.values(),
            arrival=moment(col("starts")),
            delivered=moment(col("ends")),
        ),
    )


def _with_trucks(consignment: Consignment, loads: pl.DataFrame) -> pl.DataFrame:
    trucks = loads["truck"].to_numpy()
    capacities = consignment.problem.fleet.capacities[trucks]
    shares = loads.select(MEASURES.values()).fill_null(0).to_numpy() / np.where(capacities > 0, capacities, 1)
    return loads.with_columns(
        *(pl.Series(f"most_{name}", capacities[:, place]) for place, name in enumerate(MEASURES.values())),
        most_hours=pl.Series([truck.max_hours for truck in consignment.trucks], dtype=pl.Float64).gather(
            trucks
        ),
        truck=pl.Series([truck.name for truck in consignment.trucks]).gather(trucks),
        fill=shares.max(axis=1).round(6),
    )
