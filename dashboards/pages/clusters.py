"""The hierarchy, the map and the sizes of the clusters, and the page of each."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response

from ...services.datasets.status import stage_summary
from .. import charts, formats
from ..page import CurrentPage, Page, redirect
from ..tables import Row, TableColumn

router = APIRouter()

_TRAITS_OF_DOCUMENTS = {
    "title": "“{}” in the title",
    "word": "the word “{}”",
    "concept": "mentions {}",
    "clause": "a clause on {}",
}


@router.get("/d/{dataset}/clusters")
def clusters(page: CurrentPage, level: int = 0, outcome: str | None = None) -> Response:
    to_cluster, children = page.to("clusters", "cluster_id"), defaultdict(list)
    for each in page.records("hierarchy"):
        children[each["parent_id"]].append(each)
    levels, outcomes = page.records("cluster_levels"), page.records("outcomes")
    shown = max(levels, key=lambda each: (each["level"] == level, each["is_default"]), default={"level": 0})
    rated = next((each for each in outcomes if each["outcome"] == outcome), outcomes[0] if outcomes else {})
    style = "percent" if rated.get("outcome") else "plain"
    rates = {"rate": _outcome(rated), "low": "95% from", "high": "to"} if rated else {}
    columns = [
        TableColumn("name", "Cluster", link=to_cluster),
        TableColumn("size", link=to_cluster),
        *(TableColumn(name, label, style) for name, label in rates.items()),
        TableColumn("description", style="prose"),
    ]
    return page.render(
        "clusters",
        "Clusters",
        charts=True,
        reasons=stage_summary(page.store, "cluster"),
        children=children,
        levels=levels,
        shown=shown,
        outcomes=[each["outcome"] for each in outcomes],
        rated=rated.get("outcome"),
        is_fixed=page.workspace.settings(page.dataset).cluster.count is not None,
        map=_map(page, shown["level"]),
        sizes=_sizes(page),
        table=page.table(
            "clusters", "level_clusters", columns, level=shown["level"], outcome=rated.get("outcome")
        ),
    )


@router.post("/d/{dataset}/clusters")
def keep_count(page: CurrentPage, count: Annotated[int | None, Form()] = None) -> Response:
    """Without a count, the data decide again."""
    page.workspace.settings_file.update(page.dataset, {"cluster.count": count})
    page.site.launcher.start(page.dataset)
    return redirect(page.at("clusters"))


@router.get("/d/{dataset}/clusters/{cluster_id}")
def cluster(page: CurrentPage, cluster_id: int) -> Response:
    found, to_part = page.record("cluster", cluster=cluster_id), page.to("clusters", "cluster_id")
    members = "default_members" if found["is_default"] else "other_members"
    parts = [
        TableColumn("name", link=to_part),
        TableColumn("kind", style="badge"),
        TableColumn("size", link=to_part),
        TableColumn("description", style="prose"),
    ]
    typical = [
        TableColumn("field"),
        TableColumn("value"),
        TableColumn("low", "A tenth below"),
        TableColumn("high", "A tenth above"),
        TableColumn("share", style="percent"),
    ]
    outlying = [
        TableColumn("name", "Record", link=page.to("items", "item_id")),
        TableColumn("reason", style="prose"),
    ]
    return page.render(
        "cluster",
        found["name"],
        cluster=found,
        clusters=page.records("own_clusters"),
        profile=[
            (_trait(page, row), *_shown(row)) for row in page.records("cluster_profile", cluster=cluster_id)
        ],
        outcomes=_outcomes(page, cluster_id),
        members=page.items_table("members", members, cluster=cluster_id),
        parts=page.table("parts", "cluster_parts", parts, cluster=cluster_id),
        typical=page.table("typical", "typical_record", typical, cluster=cluster_id),
        outlying=page.table("outlying", "cluster_outlying", outlying, cluster=cluster_id),
    )


def _map(page: Page, level: int) -> charts.Figure:
    points = [
        row | {"label": f"{row['name']}: {row['cluster']}"}
        for row in page.records("cluster_map", level=level)
    ]
    base = page.at("items")
    return charts.figure(
        charts.series(
            points, by="cluster", x="x", y="y", label="label", link=lambda row: f"{base}/{row['item_id']}"
        )
    )


def _sizes(page: Page) -> charts.Figure | None:
    """None until there are two runs to compare."""
    sizes = page.records("cluster_sizes")
    if len({row["started_at"] for row in sizes}) < 2:
        return None
    traces = charts.series(
        sizes,
        by="name",
        x="started_at",
        y="size",
        label="label",
        link=lambda row: page.at("clusters", row["cluster_id"]),
        mode="lines+markers",
    )
    return charts.figure(
        traces, x=charts.titled("Run started (UTC)"), y=charts.titled("Items", rangemode="tozero")
    )


def _trait(page: Page, trait: Row) -> str:
    """One word can be a document's trait in several ways."""
    wording = _TRAITS_OF_DOCUMENTS.get(trait["attribute"]) if page.contents["documents"] else None
    return (wording or "{}").format(trait["trait"])


def _shown(trait: Row) -> list[str]:
    show = {
        "share": formats.percent,
        "median": lambda value: f"median {formats.exact(value)}",
        "mean": lambda value: f"mean {formats.exact(float(f'{value:.6g}'))}",
        "median_day": lambda days: f"median {date(1970, 1, 1) + timedelta(days=days)}",
    }[trait["measure"]]
    return [show(trait["inside"]), show(trait["overall"])]


def _outcome(row: Row) -> str:
    return f"Mean {row['target']}" if row["outcome"] is None else f"{row['target']}: {row['outcome']}"


def _outcomes(page: Page, cluster_id: int) -> list[list[str]]:
    """Each outcome with its rate here, the ends of its interval, and its rate overall."""
    overall, rows = {each["outcome"]: each for each in page.records("outcomes")}, []
    for row in page.records("cluster_outcomes", cluster=cluster_id):
        show, usual = formats.plain if row["outcome"] is None else formats.percent, overall[row["outcome"]]
        rows.append([_outcome(usual), *map(show, (row["rate"], row["low"], row["high"], usual["rate"]))])
    return rows
