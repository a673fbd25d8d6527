"""Consolidated orders."""

from typing import Any

from fastapi import APIRouter, Response

from ...core.settings.loads import MEASURES
from ...services.datasets.queries.pages import Query
from ...services.datasets.status import stage_summary
from ...services.loads.exports import manifest_query
from ..load_charts import route_map, timeline
from ..page import CurrentPage, Page
from ..tables import TableColumn

router = APIRouter()

_LABELS = {"weight_kg": ("Weight", "kg"), "area_m2": ("Floor", "m²"), "volume_m3": ("Volume", "m³")}
_LABELS |= {"pallets": ("Pallets", "")}


@router.get("/d/{dataset}/loads")
def loads(page: CurrentPage) -> Response:
    totals = page.record("load_totals")
    figures = [
        (totals["loads"], "loads", "#loads"),
        (totals["orders"], "orders on them", page.at("loads", "manifest")),
        (page.contents["unplanned"], "unplanned", "#unplanned"),
        (totals["distance_km"], "km in all", "?loads.sort=distance_km&loads.order=down#loads"),
        (totals["cost"], "cost in all", "?loads.sort=cost&loads.order=down#loads"),
    ]
    to_load = page.to("loads", "load_id")
    columns = [
        TableColumn("load_id", "Load", "exact", to_load),
        TableColumn("status", style="badge", choose=True),
        TableColumn("truck", choose=True),
        TableColumn("origin", choose=True),
        TableColumn("route", style="prose"),
        TableColumn("orders", link=to_load),
        TableColumn("departure"),
        TableColumn("fill", style="percent"),
        TableColumn("distance_km", "Distance (km)"),
        TableColumn("cost"),
    ]
    unplanned = [
        TableColumn("name", "Order", link=page.to("items", "item_id")),
        TableColumn("reason", style="prose"),
    ]
    return page.render(
        "loads",
        "Loads",
        figures=figures,
        unplanned_count=page.contents["unplanned"],
        savings=[line for line in stage_summary(page.store, "loads") if line.startswith("Saving")],
        loads=page.table("loads", "loads", columns),
        unplanned=page.table("unplanned", "unplanned_orders", unplanned),
    )


@router.get("/d/{dataset}/loads/manifest")
def manifest(page: CurrentPage) -> Response:
    table = page.table("manifest", Query(manifest_query(page.store)))
    return page.render("rows", "Manifest", about="Every planned order, by load and stop.", table=table)


@router.get("/d/{dataset}/loads/{load_id}")
def load(page: CurrentPage, load_id: int) -> Response:
    own = page.record("load", load=load_id)
    course, carried = (page.records(query, load=load_id) for query in ("load_course", "load_orders"))
    times = [TableColumn("arrival"), TableColumn("waiting_minutes", "Waits (min)"), TableColumn("departure")]
    stops = [*map(TableColumn, ("stop", "place", "orders")), *times * bool(own["departure"])]
    orders = [
        TableColumn("stop"),
        TableColumn("name", "Order", link=page.to("items", "item_id")),
        TableColumn("place"),
        TableColumn("window_start", "Window opens"),
        TableColumn("arrival", "Delivery begins"),
        TableColumn("deadline"),
        *(
            TableColumn(name, f"{label} ({unit})" if unit else label, "exact")
            for name, (label, unit) in _LABELS.items()
        ),
    ]
    measures = [
        (_LABELS[name][0], own[name], own[f"most_{name}"], _LABELS[name][1]) for name in MEASURES.values()
    ] + [("Shift", own["trip_hours"], own["most_hours"], "h")]
    has_coordinates = own["origin_latitude"] is not None
    return page.render(
        "load",
        f"Load {load_id}",
        load=own,
        charts=True,
        measures=[measure for measure in measures if measure[2]],
        timeline=timeline(own, course, carried),
        route_map=route_map(own, course, page.records("other_places")) if has_coordinates else None,
        stops=page.table(
            "stops", "load_stops", [*stops, TableColumn("distance_km", "Driven (km)")], load=load_id
        ),
        orders=page.table(
            "orders",
            "load_orders",
            [column for column in orders if any(order[column.name] is not None for order in carried)],
            load=load_id,
        ),
        carried=carried,
        open_loads=page.records("open_loads", load=load_id),
        goods=page.items_table("goods", "load_members", load=load_id),
    )


def order_card(page: Page, item_id: int) -> dict[str, Any]:
    """What a record's page says of its load, or of why it has none."""
    load, unplanned = (
        next(iter(page.records(query, item=item_id)), None) for query in ("item_load", "item_unplanned")
    )
    others = page.records("open_loads", load=load["load_id"] if load else 0) if load or unplanned else []
    return {"load": load, "unplanned": unplanned, "open_loads": others}
