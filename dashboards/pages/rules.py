"""Rules: the list under any preferences, and the rows behind each."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from fastapi import APIRouter, Response

from ...services.datasets.status import stage_summary
from ...services.rules.actions import preview_sorting, rule_items
from ...storage.views import views
from .. import charts
from ..page import CurrentPage, Page, redirect
from ..tables import TableColumn

router = APIRouter()

_SHOWN = (
    "rule_id",
    "sentence",
    "category",
    "reason",
    "rank",
    "count",
    "support",
    "confidence",
    "lift",
    "p_value",
)
_CATEGORIES = ("relevant", "medium", "irrelevant")
_MOST_POINTS = 1500


@router.get("/d/{dataset}/rules")
def rules(page: CurrentPage, category: str = "relevant") -> Response:
    changes = _asked_preferences(page)
    asked = page.workspace.settings(page.dataset, changes).rules
    preview = preview_sorting(page.store, asked)
    found, to_rule = preview.rules.select(_SHOWN), page.to("rules", "rule_id")
    columns = [
        TableColumn("sentence", "Rule", "prose", to_rule),
        TableColumn("count", "Rows", link=to_rule),
        TableColumn("confidence", style="percent"),
        TableColumn("lift"),
    ]
    counts = dict(found["category"].value_counts().iter_rows())
    return page.render(
        "rules",
        "Rules",
        charts=True,
        category=category,
        counts={name: counts.get(name, 0) for name in _CATEGORIES},
        reasons=stage_summary(page.store, "rules"),
        preferences=preview.preferences,
        own_profiles=bool(asked.profiles),
        meanings=views()["rules"].columns,
        changed=bool(changes),
        scatter=_scatter(page, found),
        table=page.table(
            "rules", "sorted_rules", columns, given_rows=found.filter(pl.col("category") == category)
        ),
    )


@router.post("/d/{dataset}/rules")
def keep_preferences(page: CurrentPage) -> Response:
    page.workspace.settings_file.update(page.dataset, _asked_preferences(page))
    page.site.launcher.start(page.dataset)
    return redirect(page.at("rules"))


@router.get("/d/{dataset}/rules/{rule_id}")
def rule(page: CurrentPage, rule_id: int) -> Response:
    found = page.record("rule", rule=rule_id)
    items = rule_items(page.store, rule_id)
    return page.render(
        "rule",
        "Rule",
        rule=found,
        supporting=page.items_table("supporting", "given_items", given_rows=items.filter("holds")),
        breaking=page.items_table("breaking", "given_items", given_rows=items.filter(~pl.col("holds"))),
    )


def _asked_preferences(page: Page) -> dict[str, Any]:
    """The form's fields as settings. Validating those turns the text into numbers."""
    asked = page.request.query_params
    changes: dict[str, Any] = {
        name: asked[name] for name in ("method", "assignment", "cutting_level") if name in asked
    }
    if weights := _under(asked, "weight."):
        changes["weights"] = weights
    if asked.get("profiles") == "own":
        changes["profiles"] = [
            profile for level in range(9) if (profile := _under(asked, f"profile{level}."))
        ]
    elif changes:
        changes["profiles"] = []
    settings = page.workspace.settings(
        page.dataset, {f"rules.{name}": value for name, value in changes.items()}
    )
    return {f"rules.{name}": getattr(settings.rules, name) for name in changes}


def _under(fields: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in fields.items() if name.startswith(prefix)}


def _scatter(page: Page, found: pl.DataFrame) -> charts.Figure:
    points = found.sort(pl.col("category").cast(pl.Enum(_CATEGORIES)), "rank").head(_MOST_POINTS).to_dicts()
    traces = charts.series(
        points,
        by="category",
        x="support",
        y="confidence",
        label="sentence",
        link=lambda row: page.at("rules", row["rule_id"]),
    )
    looks = {
        "relevant": (charts.PALETTE[0], 11),
        "medium": (charts.PALETTE[1], 6),
        "irrelevant": (charts.MUTED, 5),
    }
    for trace in traces:
        trace["marker"]["color"], trace["marker"]["size"] = looks[trace["name"]]
    share = {"tickformat": ".1~%"}
    return charts.figure(
        traces[::-1], x=charts.titled("Support", **share), y=charts.titled("Confidence", **share)
    )
