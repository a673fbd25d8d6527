"""The decision graph, one item's path through it, and its scores."""

import io
from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Response
from markupsafe import Markup

from ...core.phrases import plural
from ...engines.graph.risks import risk_tables
from ...services.datasets.status import stage_summary
from ...services.graphs import sentences
from ...services.graphs.exports import graph_svg, graph_text, stored_graph
from ...services.graphs.report import build_report
from ...services.writers.report import REPORT_WRITERS
from .. import charts
from ..page import CurrentPage, Page
from ..tables import Row, Table, TableColumn, attachment

router = APIRouter()

_LEAST_SCALE = 0.9
"""In pixels a point. A picture that would have to shrink further scrolls instead."""
_RATES = ("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value")


@router.get("/d/{dataset}/graph")
def graph(page: CurrentPage, item: int | None = None) -> Response:
    if not (found := page.records("graph_score")):
        return page.render("graph", "Decision graph", reasons=stage_summary(page.store, "graph"))
    score, picture = found[0], graph_svg(page.store, item, captioned=False)
    drivers = [
        TableColumn("attribute"),
        TableColumn("importance", "Accuracy lost without it", "percent"),
        TableColumn("effect", style="prose"),
    ]
    return page.render(
        "graph",
        "Decision graph",
        score=score,
        findings=[
            f"On held-out items ({score['validation']}) it has {sentences.accuracy(score)}.",
            *sentences.findings(score),
            *(line for row in page.records("test_score") for line in sentences.outside(row, row["file"])),
        ],
        lit=explained(page.record("prediction", item=item)) if item is not None else None,
        risks=risk_tables(stored_graph(page.store)),
        calibration=_calibration(page),
        charts=True,
        thresholds=_thresholds(page) if score["positive_class"] is not None else None,
        picture=Markup(picture),  # Graphviz escapes the text in it.
        legible=_LEAST_SCALE * float(picture.split('"')[1].removesuffix("pt")),
        words=graph_text(page.store),
        scores=_scores(page, "Fidelity" if score["measure"] == "fidelity" else ""),
        confusion=_confusion(page),
        drivers=page.table("drivers", "drivers", drivers),
        predictions=_predictions(page),
    )


@router.get("/d/{dataset}/findings{ending}")
def findings(page: CurrentPage, ending: str) -> Response:
    if ending not in REPORT_WRITERS or page.contents["documents"]:
        raise HTTPException(404, "A table's report is written as .html or .docx.")
    REPORT_WRITERS[ending](build_report(page.workspace, page.store), file := io.BytesIO())
    return attachment(file.getvalue(), f"findings{ending}")


def explained(prediction: Row) -> Row:
    """A row of `predictions`, with the published graph's answer and why that may be an unlikely class."""
    published = prediction["published_class"], prediction["published_probability"]
    why = sentences.why_unlikely(*published, prediction["base_rate"] or 0) if published[0] is not None else ""
    return {**prediction, "why": why}


def _calibration(page: Page) -> charts.Figure | None:
    if not (bands := page.records("calibration")):
        return None
    rows = [{**band, "about": plural(band["items"], "item")} for band in bands]
    link = page.rows_at("calibration")
    traces = charts.series(
        rows,
        by="class",
        x="predicted",
        y="observed",
        label="about",
        link=lambda _: link,
        mode="lines+markers",
    )
    if len(traces) == 1:
        traces[0]["error_y"] = {
            "array": [band["observed_high"] - band["observed"] for band in bands],
            "arrayminus": [band["observed"] - band["observed_low"] for band in bands],
            "thickness": 1,
        }
    ideal = {"x": [0, 1], "y": [0, 1], "mode": "lines", "name": "perfect", "hoverinfo": "skip"}
    share = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    return charts.figure(
        [ideal | {"line": {"color": charts.MUTED, "dash": "dot"}}, *traces],
        x=charts.titled("Stated probability", **share),
        y=charts.titled("Observed share", **share),
    )


def _thresholds(page: Page) -> Table:
    columns = [TableColumn(name, style="percent") for name in ("threshold", *_RATES)]
    return page.table("thresholds", "thresholds", columns)


def _scores(page: Page, measure: str) -> Table:
    def to_rows(view: str) -> Callable[[Row], str]:
        return lambda row: page.rows_at(view, model=row["model"])

    columns = [
        TableColumn("model"),
        TableColumn("conditions"),
        TableColumn("balanced_accuracy", measure, "percent", to_rows("confusion")),
        TableColumn("interval", "95% interval"),
        TableColumn("area", "AUC", "exact"),
        TableColumn("error", "Brier score", "exact"),
        TableColumn("p", "McNemar's p"),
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
        TableColumn("predicted", "Held out", choose=classes),
        TableColumn("published_class", "Published graph"),
        TableColumn("published_probability", "Probability", "percent"),
        TableColumn("published_path", "Path", "prose"),
    ]
    return page.table("predictions", "predictions", columns)
