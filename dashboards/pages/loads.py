"""Consolidated orders."""

from fastapi import APIRouter, Response

from ...services.datasets.status import stage_summary
from ..page import CurrentPage
from ..tables import TableColumn

router = APIRouter()


@router.get("/d/{dataset}/loads")
def loads(page: CurrentPage) -> Response:
    totals = page.record("load_totals")
    figures = [
        (totals["loads"], "loads", "#loads"),
        (totals["orders"], "orders on them", page.rows_at("load_orders")),
        (totals["distance_km"], "km in all", "?loads.sort=distance_km&loads.order=down#loads"),
        (totals["cost"], "cost in all", "?loads.sort=cost&loads.order=down#loads"),
    ]
    to_load = page.to("loads", "load_id")
    columns = [
        TableColumn("load_id", "Load", "exact", to_load),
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
        savings=[line for line in stage_summary(page.store, "loads") if line.startswith("Saving")],
        loads=page.table("loads", "loads", columns),
        unplanned=page.table("unplanned", "unplanned_orders", unplanned),
    )


@router.get("/d/{dataset}/loads/{load_id}")
def load(page: CurrentPage, load_id: int) -> Response:
    stops = [TableColumn(name) for name in ("stop", "place", "orders", "arrival", "deadline")] + [
        TableColumn("distance_km", "Driven (km)")
    ]
    orders = [
        TableColumn("name", "Order", link=page.to("items", "item_id")),
        TableColumn("stop"),
        TableColumn("place"),
        TableColumn("arrival"),
    ]
    return page.render(
        "load",
        f"Load {load_id}",
        load=page.record("load", load=load_id),
        stops=page.table("stops", "load_stops", stops, load=load_id),
        orders=page.table("orders", "load_orders", orders, load=load_id),
        goods=page.items_table("goods", "load_members", load=load_id),
    )
