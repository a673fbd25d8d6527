"""The decision graph, one item's path through it, and its scores."""

from fastapi import APIRouter, Response
from markupsafe import Markup

from ...services.graph_files import graph_svg, graph_text
from ...services.status import stage_summary
from ..page import CurrentPage
from ..tables import Column

router = APIRouter()

_LEAST_SCALE = 0.9
"""In pixels a point. A picture that would have to shrink further scrolls instead."""
_RATES = ("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value")


@router.get("/d/{dataset}/graph")
def graph(page: CurrentPage, item: int | None = None) -> Response:
    if not (found := page.records("graph_score")):
        return page.render("graph", "Decision graph", reasons=stage_summary(page.store, "graph"))
    score, picture = found[0], graph_svg(page.store, item)
    scores = [
        Column("model"),
        Column("conditions"),
        Column(
            "balanced_accuracy",
            "Fidelity" if score["measure"] == "fidelity" else "",
            "percent",
            lambda row: page.rows_at("confusion", model=row["model"]),
        ),
        Column("interval", "95% interval"),
        *(
            Column(name, style="percent", link=lambda row: page.rows_at("model_classes", model=row["model"]))
            for name in _RATES
        ),
    ]
    predictions = [
        Column("name", link=lambda row: page.at("graph", item=row["item_id"])),
        Column("actual", choose=True),
        Column("predicted", choose=True),
        Column("probability", style="percent"),
        Column("path", style="prose"),
    ]
    confusion = [
        Column("actual"),
        Column("predicted"),
        Column(
            "rows",
            link=lambda row: (
                page.at("graph", **{f"predictions.is.{name}": row[name] for name in ("actual", "predicted")})
                + "#predictions"
            ),
        ),
    ]
    drivers = [
        Column("attribute"),
        Column("importance", "Accuracy lost without it", "percent"),
        Column("effect", style="prose"),
    ]
    return page.render(
        "graph",
        "Decision graph",
        score=score,
        lit=page.record("prediction", item=item) if item is not None else None,
        picture=Markup(picture),  # Graphviz escapes the text in it.
        legible=_LEAST_SCALE * float(picture.split('"')[1].removesuffix("pt")),
        words=graph_text(page.store),
        scores=page.table("scores", "models", scores),
        confusion=page.table("confusion", "confusion", confusion),
        drivers=page.table("drivers", "drivers", drivers),
        predictions=page.table("predictions", "predictions", predictions),
    )
