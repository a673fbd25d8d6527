"""The report's sections on the decision graph: the graph, its validation, and the methods."""

from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from io import BytesIO
from itertools import groupby

from ....core.phrases import plural
from ....engines.graph.picture import draw
from ....engines.graph.risks import risk_tables
from ....engines.graph.text import to_text
from ....storage import Store
from ...datasets.status import stage_summary
from ...writers.report import Block, Heading, Picture, ReportTable, Text, Verbatim
from .. import sentences
from ..exports import stored_graph
from ..queries import Row, load_score
from .findings import p_value

_RATES = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "positive_predictive_value": "Positive predictive value",
    "negative_predictive_value": "Negative predictive value",
}


def graph(store: Store) -> Iterator[Block]:
    yield Heading("The decision graph")
    if not (score := load_score(store)):
        yield Text(" ".join(stage_summary(store, "graph")))
        return
    model = stored_graph(store)
    aim = "explains the clusters" if score["measure"] == "fidelity" else f"predicts {score['target']}"
    yield Text(
        f"This graph of {plural(model.size, 'condition')} {aim}. It was trained on all {score['rows']:,} "
        "labelled records, so the rates at its endings are usually higher than those of new records."
    )
    if not score["better_than_chance"]:
        yield Text("It may be no better than chance. Do not act on it.", warns=True)
    yield Picture("The decision graph", partial(draw, model))
    yield Verbatim(to_text(model).rstrip())
    for title, risks in risk_tables(model):
        rows = [(points, f"{risk:.1%}", called) for points, risk, called in risks]
        yield ReportTable(title, ["Points", "Risk", "Classed as"], rows)
    if score["measure"] != "fidelity":
        yield Text(
            "A rarer or costlier class is given before it is the most probable, so that fewer are missed."
        )


def validation(store: Store) -> Iterator[Block]:
    if not (score := load_score(store)):
        return
    yield Heading("Validation")
    held_out = f"On {score['tested_rows']:,} held-out records ({score['validation']})"
    opening = f"{held_out}, the graph has {sentences.accuracy(score)}."
    yield Text(" ".join(filter(None, [opening, *sentences.findings(score), score["note"]])))
    models = store.records("FROM models WHERE dataset = $dataset")
    head = ["Model", "Conditions", "Balanced accuracy", "AUC", "Brier score", "McNemar's p"]
    yield ReportTable("The graph beside the baselines, with 95% intervals", head, [*map(_model_row, models)])
    classes = store.records("FROM model_classes WHERE dataset = $dataset AND model = 'decision graph'")
    rows = [
        [each["class"], *(_with_interval(each, name, ".0%") for name in _RATES)]
        for each in classes
        if score["positive_class"] in (None, each["class"])
    ]
    yield ReportTable("The graph's rates for a class against the rest", ["Class", *_RATES.values()], rows)
    if bands := store.records("FROM calibration WHERE dataset = $dataset ORDER BY class, band"):
        yield Picture(
            "Calibration: the observed share against the stated probability", partial(_calibration, bands)
        )
    if thresholds := store.records("FROM thresholds WHERE dataset = $dataset ORDER BY threshold"):
        rows = [[_shown(each[name], ".0%") for name in ("threshold", *_RATES)] for each in thresholds]
        about = f"If “{score['positive_class']}” were given from each probability up"
        yield ReportTable(about, ["Threshold", *_RATES.values()], rows)
    for outside in store.records("FROM test_scores WHERE dataset = $dataset"):
        yield Text(" ".join(sentences.outside(outside, outside["file"])))


def methods(store: Store) -> Iterator[Block]:
    yield Heading("Methods")
    yield Text(
        f"The records were analysed with Kinfold {version('kinfold')}. They were clustered on their columns, "
        "without any outcome. Association rules were tested with Fisher's exact test, corrected for the "
        "number of rules searched. Any repeated entity, such as an order or a patient, was allowed for, and "
        "where the outcome came in spells, a rule had to hold across them. Rules that passed were sorted by "
        "ELECTRE."
    )
    if not (score := load_score(store)):
        return
    yield Text(
        "The decision graph was found by an evolutionary search over tests and points scores, with a price "
        "on each condition. Missing values were not imputed: each test learned which way they go. It was "
        f"validated in {score['validation']}. Cut points and probabilities were learned within each training "
        "part, and the graph shown was then trained on all records."
    )
    yield Text(
        "The baselines are scikit-learn's, on the same parts; the size of the tree and the penalty of the "
        "logistic regression were tuned within each training part, and boosting was not tuned. Intervals are "
        "Wilson's for rates and Newcombe's for the AUC, widened by the design effect of related records. The "
        "graph was compared with each baseline by McNemar's exact test, with no correction for their number."
    )


def _model_row(model: Row) -> list[str]:
    return [
        model["model"],
        _shown(model["conditions"], ","),
        _with_interval(model, "balanced_accuracy", ".1%"),
        _with_interval(model, "auc", ".3f"),
        _shown(model["brier"], ".3f"),
        p_value(model["mcnemar_p_value"]),
    ]


def _shown(value: float | None, style: str) -> str:
    return "" if value is None else format(value, style)


def _with_interval(row: Row, name: str, style: str) -> str:
    value, low, high = (_shown(row[name + end], style) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})" if low else value


def _calibration(bands: list[Row], format_: str) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure((4.6, 4.2), 200, layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
    for name, own in groupby(bands, lambda band: band["class"]):
        names = ("predicted", "observed", "observed_low", "observed_high")
        stated, observed, lows, highs = zip(*([band[each] for each in names] for band in own), strict=True)
        (line,) = axes.plot(stated, observed, "o-", label=f"“{name[:40]}”".replace("$", r"\$"))
        axes.vlines(stated, lows, highs, line.get_color(), linewidth=1)
    axes.set(title="Calibration, held out", xlabel="Stated probability", ylabel="Observed share")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(fontsize="small")
    figure.savefig(file := BytesIO(), format=format_)
    return file.getvalue()
