"""The decision graph, one item's path through it, and its scores."""

from collections.abc import Callable

from fastapi import APIRouter, Response
from markupsafe import Markup

from ...services.datasets.status import stage_summary
from ...services.graphs.exports import graph_svg, graph_text
from ..page import CurrentPage, Page
from ..tables import Row, Table, TableColumn

router = APIRouter()

_LEAST_SCALE = 0.9
"""In pixels a point. A picture that would have to shrink further scrolls instead."""
_RATES = ("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value")


@router.get("/d/{dataset}/graph")
def graph(page: CurrentPage, item: int | None = None) -> Response:
    if not (found := page.records("graph_score")):
        return page.render("graph", "Decision graph", reasons=stage_summary(page.store, "graph"))
    score, picture = found[0], graph_svg(page.store, item)
    drivers = [
        TableColumn("attribute"),
        TableColumn("importance", "Accuracy lost without it", "percent"),
        TableColumn("effect", style="prose"),
    ]
    return page.render(
        "graph",
        "Decision graph",
        score=score,
        lit=page.record("prediction", item=item) if item is not None else None,
        picture=Markup(picture),  # Graphviz escapes the text in it.
        legible=_LEAST_SCALE * float(picture.split('"')[1].removesuffix("pt")),
        words=graph_text(page.store),
        scores=_scores(page, "Fidelity" if score["measure"] == "fidelity" else ""),
        confusion=_confusion(page),
        drivers=page.table("drivers", "drivers", drivers),
        predictions=_predictions(page),
    )


def _scores(page: Page, measure: str) -> Table:
    def to_rows(view: str) -> Callable[[Row], str]:
        return lambda row: page.rows_at(view, model=row["model"])

    columns = [
        TableColumn("model"),
        TableColumn("conditions"),
        TableColumn("balanced_accuracy", measure, "percent", to_rows("confusion")),
        TableColumn("interval", "95% interval"),
        *(TableColumn(name, style="percent", link=to_rows("model_classes")) for name in _RATES),
    ]
    return page.table("scores", "models", columns)


def _confusion(page: Page) -> Table:
    def to_predictions(row: Row) -> str:
        equal = {f"predictions.is.{name}": row[name] for name in ("actual", "predicted")}
        return f"{page.at('graph', **equal)}#predictions"

    columns = [TableColumn("actual"), TableColumn("predicted"), TableColumn("rows", link=to_predictions)]
    return page.table("confusion", "confusion", columns)


def _predictions(page: Page) -> Table:
    classes = [row["class"] for row in page.records("classes")]
    columns = [
        TableColumn("name", link=lambda row: page.at("graph", item=row["item_id"])),
        TableColumn("actual", choose=classes),
        TableColumn("predicted", choose=classes),
        TableColumn("probability", style="percent"),
        TableColumn("path", style="prose"),
    ]
    return page.table("predictions", "predictions", columns)
