"""One run of order consolidation: read the orders, plan from the standing loads, store the plan."""

from dataclasses import replace

import numpy as np
import polars as pl

from ....core.edits import LockLoad, MoveOrder
from ....core.hashing import fingerprint
from ....core.parallel import map_processes, map_threads
from ....core.phrases import listed, plural
from ....core.settings.loads import LoadsSettings
from ....engines.cluster_matching import match_clusters, overlaps
from ....engines.loads.planning import direct_trucks, plan_loads
from ....engines.loads.problem import NEVER, LoadPlan, Problem, Standing
from ....storage import Store
from ...job import Job
from .. import queries as stored
from .dispatching import Dispatch
from .inputs import load_inputs
from .kinds import match_kinds
from .orders import count_orders, read_orders
from .problem import Consignment, consign
from .reasons import why_unplanned
from .tables import PlanTables, plan_tables

_KEY = ["item_id", "particulars"]
_STRANDED = "It has gone, on a load whose truck or roads are no longer in the fleet or the distances."


def update_loads(job: Job) -> list[str]:
    """Stores the plan and returns its summary.

    Standing loads change only near new, changed and cancelled orders. With other inputs, or when the job is
    `fresh`, all are planned again but those that a correction keeps.
    """
    store, settings, resolve = job.store, job.settings.loads, job.workspace.resolve
    assert settings
    inputs = fingerprint(load_inputs(settings, resolve))
    anew = job.fresh or stored.planned_with(store) not in (inputs, None)
    all_orders, kind_notes = match_kinds(read_orders(store, settings), settings)
    before = stored.placed_orders(store)
    consignment = consign(all_orders, settings, resolve)
    orders = consignment.orders.select("item_id", particulars=_particulars(settings))
    standing = Standing.none(orders.height)
    if not anew:
        standing = _standing(consignment, orders, before, stored.waiting_orders(store))
    dispatch = Dispatch(consignment, job.edits.match_numbered(LockLoad, MoveOrder), job.edits.set_aside)
    dispatch.find_trucks(standing.plan)
    was_moved = orders["item_id"].is_in(before.filter("moved")["item_id"].implode()).to_numpy()
    plan = _plan(job, consignment.problem, standing, dispatch, was_moved)

    stored.clear_loads(store)
    stored.save_inputs(store, inputs)
    left_out = np.setdiff1d(np.flatnonzero(plan.load < 0), dispatch.stranded)
    unplanned = [
        consignment.flawed.select("item_id", "reason"),
        orders[left_out].with_columns(
            reason=pl.Series(why_unplanned(consignment, left_out), dtype=pl.String)
        ),
        orders[dispatch.stranded].select("item_id", reason=pl.lit(_STRANDED)),
    ]
    store.append("unplanned_orders", unplanned := pl.concat(unplanned, how="diagonal").sort("item_id"))
    summary = []
    if len(planned := np.flatnonzero(plan.load >= 0)):
        tables = plan_tables(consignment, plan, dispatch.marks().with_columns(orders["particulars"]))
        _store_plan(store, tables, before)
        summary += _saving(
            count_orders(store, tables.orders["item_id"]), consignment.problem.take(planned), tables.loads
        )
    _record_changes(store, before, stored.placed_orders(store))
    if unplanned.height:
        summary.append(
            f"{count_orders(store, unplanned['item_id'])} cannot go on any truck; unplanned_orders says why."
        )
    return summary + kind_notes


def _particulars(settings: LoadsSettings) -> pl.Expr:
    """All of an order that its plan depends on, so that a change to another of its columns moves nothing."""
    unused = ["window_start"] * (not settings.window_start) + ["service_minutes"] * (not settings.service)
    return pl.struct(pl.exclude("item_id", "reason", *unused)).struct.json_encode()


def _standing(
    consignment: Consignment, orders: pl.DataFrame, before: pl.DataFrame, waiting: pl.DataFrame
) -> Standing:
    """Each unchanged order is where it was. A load that has lost one wakes, and chooses its truck anew."""
    own = orders.join(before, on=_KEY, how="left", maintain_order="left")
    lost = before.join(orders, on=_KEY, how="anti")["load_id"]
    is_bereft = own["load_id"].is_in(lost.implode()).fill_null(False).to_numpy()
    waits = orders["item_id"].is_in(waiting.join(orders, on=_KEY)["item_id"].implode()).to_numpy()
    trucks = {truck.name: consignment.truck_named(truck.name) for truck in consignment.trucks}
    plan = LoadPlan(
        own["load_id"].fill_null(-1).to_numpy(writable=True),
        own["position"].fill_null(0).to_numpy(writable=True),
        own["truck"].replace_strict(trucks, default=-1, return_dtype=pl.Int64).to_numpy(writable=True),
        own["leaves"].cast(pl.Float64).fill_null(-NEVER).to_numpy(writable=True),
    )
    plan.truck[is_bereft], plan.departure[is_bereft] = -1, -NEVER
    new = (plan.load < 0) & ~waits
    return Standing(plan, new, new | is_bereft | (waits & bool(len(lost))), np.zeros(len(new), bool))


def _plan(
    job: Job, problem: Problem, standing: Standing, dispatch: Dispatch, was_moved: np.ndarray
) -> LoadPlan:
    """The kept loads go into the plan as they are. The search leaves out the locked and gone ones."""
    plan, is_free, pool = standing.plan, np.ones(len(was_moved), bool), problem.orders.pool.astype(np.int64)
    is_free[dispatch.stranded], earlier = False, plan.load.copy()
    for number, load in enumerate(dispatch.kept, earlier.max(initial=0) + 1):
        rows = np.array(load.rows)
        plan.load[rows], plan.position[rows] = number, np.arange(len(rows))
        plan.truck[rows], plan.departure[rows] = load.truck, load.departure
        is_free[rows], standing.held[rows], standing.new[rows] = load.status == "planned", True, False
        if load.moved == set(load.rows):  # A load of its own stays so.
            pool[rows] = pool.max() + 1
    is_bereft = np.isin(plan.load, earlier[plan.load != earlier])
    plan.truck[is_bereft], plan.departure[is_bereft] = -1, -NEVER
    standing.awake[was_moved & ~standing.held] = True
    plan.load[dispatch.stranded] = -1
    if len(rows := np.flatnonzero(is_free)):
        problem = replace(problem, orders=problem.orders._replace(pool=pool), bookings=dispatch.bookings)
        # The kernels let go of the GIL, so on this machine threads spare the start of processes.
        spread = map_threads if job.map is map_processes else job.map
        assert job.settings.loads
        plan.put(rows, plan_loads(problem.take(rows), standing.take(rows), job.settings.loads.effort, spread))
    return plan


def _store_plan(store: Store, tables: PlanTables, before: pl.DataFrame) -> None:
    """A load keeps the id of the one that it has most orders from, and those that were moved count last.
    New ones are numbered as they leave."""
    moves = tables.orders.join(before, on="item_id", suffix="_before").with_columns(
        claim=(pl.col("moved") | pl.col("moved_before")).cast(pl.Int8) + pl.col("came_last")
    )
    ids = match_clusters(
        pair
        for own in moves.sort("claim").partition_by("claim")
        for pair in overlaps(own["load_id"].to_numpy(), own["load"].to_numpy())
    ).ids
    new = tables.loads.filter(~pl.col("load").is_in(list(ids))).sort("departure", "origin", "route", "load")
    ids.update(zip(new["load"], store.new_ids("load", new.height), strict=True))
    load_id = pl.col("load").replace_strict(ids, return_dtype=pl.Int64)
    for table, rows, order in [
        ("loads", tables.loads, []),
        ("load_stops", tables.stops, ["stop"]),
        ("load_orders", tables.orders.drop("came_last"), ["position"]),
    ]:
        store.append(table, rows.with_columns(load_id=load_id).drop("load").sort("load_id", *order))


def _record_changes(store: Store, before: pl.DataFrame, after: pl.DataFrame) -> None:
    old, new = set(before["load_id"]), set(after["load_id"])
    differing = pl.concat([before, after]).select("load_id", "truck", "position", *_KEY)
    differing = differing.filter(pl.struct(pl.all()).is_unique())["load_id"]
    for verb, ids in [("formed", new - old), ("changed", set(differing) & old & new), ("dropped", old - new)]:
        if ids:
            numbers = listed([str(load) for load in sorted(ids)], 20)
            store.record_changes(f"load_{verb}", [f"{plural(len(ids), 'load')} {verb}: {numbers}."])


def _saving(orders: str, problem: Problem, loads: pl.DataFrame) -> list[str]:
    fill, km, cost = loads.select(pl.mean("fill"), pl.sum("distance_km", "cost")).row(0)
    direct, direct_km, direct_cost = direct_trucks(problem)

    def against(ours: float, theirs: float) -> str:
        saved = round(1 - ours / theirs, 3) if theirs else 0
        return f"{abs(saved):.1%} {'less' if saved >= 0 else 'more'}"

    return [
        f"{orders} in {plural(loads.height, 'load')}, {fill:.0%} full on average: "
        f"{km:,.0f} km at a cost of {cost:,.0f}.",
        f"Saving: {against(cost, direct_cost)} cost and {against(km, direct_km)} distance than "
        f"{plural(direct, 'direct truck')} filled for each destination and day.",
    ]
