"""When each load of a plan is where."""

import numpy as np
import polars as pl

from .problem import LoadPlan, Problem


def timetable(problem: Problem, plan: LoadPlan) -> pl.DataFrame:
    """One row for each order that has a load, load by load and in order of delivery. No rule is checked.

    Of the order: its `row`, `position` and `stop` (both from 1), the kilometres `driven` up to it, when the
    truck `reaches` it, and when its delivery `starts` and `ends`.
    Of its load: `load`, `truck`, `km`, `cost`, when it `leaves`, when its shift is `over`, and when the truck
    is `back`.
    """
    rows = plan.sequence()
    orders, (load, _, truck, departure) = problem.orders.take(rows), plan.take(rows)
    is_first = np.diff(load, prepend=-1) != 0
    here = np.where(is_first, orders.origin, np.roll(orders.destination, 1))
    km, pace = problem.roads.km(here, orders.destination), problem.fleet.pace[truck]
    moves_on = ~is_first & (here != orders.destination)
    times = {
        "leaves": departure,
        "travel": np.rint(km * pace) + moves_on * problem.stop_time,
        "opens": orders.opens,
        "service": orders.service,
    }
    frame = pl.DataFrame({name: values.astype(np.int64) for name, values in times.items()}).with_columns(
        row=rows,
        load=load,
        truck=truck,
        leg=km,
        pace=pace,
        home=problem.roads.km(orders.destination, orders.origin),
        moves_on=moves_on,
        per_km=problem.fleet.cost_per_km[truck],
        per_load=problem.fleet.cost_per_load[truck],
    )
    col, stop_time = pl.col, int(problem.stop_time)
    # A delivery starts at the latest of the times that the departure and each window so far allow.
    unhindered = (col("travel") + col("service")).cum_sum() - col("service")
    starts = unhindered + pl.max_horizontal("leaves", (col("opens") - unhindered).cum_max())
    frame = frame.with_columns(
        position=pl.int_range(1, pl.len() + 1).over("load"),
        stop=1 + col("moves_on").cum_sum().over("load"),
        driven=col("leg").cum_sum().over("load"),
        starts=starts.over("load"),
        home=col("home").last().over("load"),
        out=col("leg").sum().over("load"),
    ).with_columns(
        ends=col("starts") + col("service"),
        home=pl.when(col("home").is_finite()).then("home").otherwise("out"),
    )
    done = col("ends").last().over("load") + stop_time
    back = done + (col("home") * col("pace")).round().cast(pl.Int64)
    length = col("out") + col("home") * problem.returns
    return frame.select(
        *["row", "position", "stop", "driven", "starts", "ends", "load", "truck", "leaves"],
        reaches=col("ends").shift().over("load").fill_null(col("leaves")) + col("travel"),
        km=length,
        cost=col("per_load") + col("per_km") * length,
        over=back if problem.returns else done,
        back=pl.max_horizontal(back, col("leaves") + 1),
    )
