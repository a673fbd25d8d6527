"""One run of order consolidation: read the orders, plan from the standing loads, store the plan."""

import numpy as np
import polars as pl

from ....core.hashing import fingerprint
from ....core.phrases import listed, plural
from ....core.settings.loads import LoadsSettings
from ....engines.cluster_matching import match_clusters, overlaps
from ....engines.loads.planning import LoadPlan, plan_loads
from ....storage import Store
from .. import queries as stored
from .files import as_key
from .inputs import Resolve, load_inputs
from .orders import read_orders
from .problem import consign, why_unfit
from .tables import PlanTables, plan_tables


def update_loads(store: Store, settings: LoadsSettings, resolve: Resolve, fresh: bool = False) -> list[str]:
    """Stores the plan and returns its summary.

    Standing loads change only near new, changed and cancelled orders. With other inputs, or when `fresh`,
    all are planned again.
    """
    inputs = fingerprint(load_inputs(settings, resolve))
    anew = fresh or inputs != stored.planned_with(store)
    all_orders, before = read_orders(store, settings), stored.placed_orders(store)
    consignment = consign(all_orders, settings, resolve)
    particulars = pl.struct(pl.exclude("item_id", "reason")).struct.json_encode()
    orders = consignment.orders.select("item_id", particulars=particulars)
    standing, awake = _standing(orders, before.clear() if anew else before)
    plan = plan_loads(consignment.problem, standing, awake, settings.effort)

    stored.clear_loads(store)
    stored.save_inputs(store, inputs)
    unfit = np.flatnonzero(plan.loads < 0)
    reasons = pl.Series(why_unfit(consignment, unfit) if len(unfit) else [], dtype=pl.String)
    unplanned = pl.concat(
        [consignment.flawed.select("item_id", "reason"), orders[unfit].select("item_id", reason=reasons)]
    )
    store.append("unplanned_orders", unplanned.sort("item_id"))
    summary = []
    if plan.trips:
        tables = plan_tables(consignment, plan)
        _store_plan(store, tables._replace(orders=tables.orders.join(orders, on="item_id")), before)
        summary += _saving(plan, tables.loads)
    _record_changes(store, before, stored.placed_orders(store))
    if unplanned.height:
        summary.append(
            f"{plural(unplanned.height, 'order')} cannot go on any truck; unplanned_orders says why."
        )
    return summary + _unmatched_kinds(all_orders["kind"], settings)


def _standing(orders: pl.DataFrame, before: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each unchanged order's load, else -1, and whether that load has lost an order."""
    key = ["item_id", "particulars"]
    loads = orders.join(before, on=key, how="left", maintain_order="left")["load_id"].fill_null(-1)
    bereft = before.join(orders, on=key, how="anti")["load_id"]
    return loads.to_numpy(), loads.is_in(bereft.implode()).to_numpy()


def _store_plan(store: Store, tables: PlanTables, before: pl.DataFrame) -> None:
    """A load keeps the id of the one that it has most orders from. New ones are numbered as they leave."""
    moves = tables.orders.join(before, on="item_id")
    ids = match_clusters(overlaps(moves["load_id"].to_numpy(), moves["load"].to_numpy())).ids
    new = tables.loads.filter(~pl.col("load").is_in(list(ids))).sort("departure", "origin", "route", "load")
    ids.update(zip(new["load"], store.new_ids("load", new.height), strict=True))
    load_id = pl.col("load").replace_strict(ids, return_dtype=pl.Int64)
    for table, rows, order in [
        ("loads", tables.loads, []),
        ("load_stops", tables.stops, ["stop"]),
        ("load_orders", tables.orders, ["stop", "item_id"]),
    ]:
        store.append(table, rows.with_columns(load_id=load_id).drop("load").sort("load_id", *order))


def _record_changes(store: Store, before: pl.DataFrame, after: pl.DataFrame) -> None:
    old, new = set(before["load_id"]), set(after["load_id"])
    differing = pl.concat([before, after]).filter(pl.struct(pl.all()).is_unique())["load_id"]
    for verb, ids in [("formed", new - old), ("changed", set(differing) & old & new), ("dropped", old - new)]:
        if ids:
            numbers = listed([str(load) for load in sorted(ids)], 20)
            store.record_changes(f"load_{verb}", [f"{plural(len(ids), 'load')} {verb}: {numbers}."])


def _saving(plan: LoadPlan, loads: pl.DataFrame) -> list[str]:
    orders, fill, km, cost = loads.select(
        pl.sum("orders"), pl.mean("fill"), pl.sum("distance_km", "cost")
    ).row(0)
    direct_km, direct_cost = sum(trip.km for trip in plan.direct), sum(trip.cost for trip in plan.direct)

    def against(ours: float, theirs: float) -> str:
        saved = round(1 - ours / theirs, 3) if theirs else 0
        return f"{abs(saved):.1%} {'less' if saved >= 0 else 'more'}"

    return [
        f"{plural(orders, 'order')} in {plural(loads.height, 'load')}, {fill:.0%} full on average: "
        f"{km:,.0f} km at a cost of {cost:,.0f}.",
        f"Saving: {against(cost, direct_cost)} cost and {against(km, direct_km)} distance than "
        f"{plural(len(plan.direct), 'direct truck')} filled for each destination and day.",
    ]


def _unmatched_kinds(kinds: pl.Series, settings: LoadsSettings) -> list[str]:
    """A misspelt kind would switch its rule off unseen."""
    named = pl.Series(sorted({kind for rule in settings.never_together for kind in rule}), dtype=pl.String)
    absent = named.filter(~as_key(named).is_in(kinds.unique().implode())).to_list()
    return [f"No order's {settings.kind} is {listed(absent)}, which never_together names."] if absent else []
