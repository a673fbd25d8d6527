"""The report's sections on the records themselves: the cohort, the outcome by cluster, and the rules."""

from collections.abc import Iterator, Sequence

import polars as pl

from ....core.phrases import figure, plural
from ....storage import Store
from ...datasets.status import stage_summary
from ...intake.queries.items import stored_columns
from ...writers.report import Block, Heading, ReportTable, Text
from ..queries import load_score

_MOST_COLUMNS, _MOST_VALUES, _MOST_CLASSES, _MOST_CLUSTERS = 60, 6, 5, 40


def cohort(store: Store) -> Iterator[Block]:
    yield Heading("The cohort")
    yield Text(" ".join(stage_summary(store, "ingest")))
    score = load_score(store)
    if score and not score["better_than_chance"] and score["measure"] != "fidelity":
        yield Text(f"No model of {score['target']} was shown to be better than chance.", warns=True)
    columns = [each for each in stored_columns(store, "feature") if each.type not in ("text", "items")]
    if not columns:
        return
    outcome, classes = _outcome(store)
    parts = {"All": pl.repeat(True, len(columns[0].values), eager=True)}
    parts |= {f"“{name}”": outcome.eq_missing(name) for name in classes}
    rows = [
        row for each in columns[:_MOST_COLUMNS] for row in _summary(each.name, each.values, [*parts.values()])
    ]
    head = ["Column", *(f"{name} ({part.sum():,})" for name, part in parts.items())]
    yield ReportTable(
        "Numbers as their median and quartiles, dates as their range, and categories as counts", head, rows
    )
    if len(columns) > _MOST_COLUMNS:
        yield Text(f"The table leaves out {plural(len(columns) - _MOST_COLUMNS, 'more column')}.")


def clusters(store: Store) -> Iterator[Block]:
    outcome, classes = _outcome(store)
    members = store.frame(
        "SELECT cluster_id, clusters.name FROM items LEFT JOIN assignments USING (dataset, item_id) "
        "LEFT JOIN clusters USING (dataset, cluster_id) WHERE dataset = $dataset ORDER BY item_id"
    )
    sizes = (
        members.drop_nulls().group_by("cluster_id", "name").len().sort(-pl.col("len").cast(int), "cluster_id")
    )
    rows = []
    for cluster_id, name, size in sizes.head(_MOST_CLUSTERS).rows():
        own = outcome.filter(members["cluster_id"].eq_missing(cluster_id)) if classes else outcome
        rows.append([name, f"{size:,}", *(_share(own.drop_nulls() == each) for each in classes)])
    yield Heading("The outcome by cluster" if classes else "The clusters")
    about = "The clusters were formed without the outcome" if classes else "The clusters, largest first"
    yield ReportTable(about, ["Cluster", "Records", *(f"“{name}”" for name in classes)], rows)
    if sizes.height > _MOST_CLUSTERS:
        yield Text(f"The table leaves out {plural(sizes.height - _MOST_CLUSTERS, 'smaller cluster')}.")


def rules(store: Store) -> Iterator[Block]:
    found = store.rows(
        "SELECT sentence, confidence_low, confidence_high, lift, p_value FROM rules "
        "WHERE dataset = $dataset AND category = 'relevant' ORDER BY rank LIMIT 100"
    )
    yield Heading("The rules")
    if not found:
        yield Text(" ".join(stage_summary(store, "rules")[:1]))
        return
    rows = [
        (text, f"{low:.0%} to {high:.0%}", f"{lift:.2f}", p_value(p)) for text, low, high, lift, p in found
    ]
    about = "The relevant rules. They describe these records, and do not show a cause"
    yield ReportTable(about, ["Rule", "95% interval", "Lift", "Corrected p"], rows)


def p_value(value: float | None) -> str:
    return "" if value is None else "< 0.001" if value < 0.001 else f"{value:.3f}"


def _outcome(store: Store) -> tuple[pl.Series, list[str]]:
    """Each item's class, and the commonest classes."""
    if not (score := load_score(store)) or score["measure"] == "fidelity":
        return pl.Series(dtype=pl.String), []
    outcome = store.frame(
        "SELECT actual FROM store.predictions WHERE dataset = $dataset ORDER BY item_id"
    ).to_series()
    return outcome, _commonest(outcome)[:_MOST_CLASSES]


def _summary(name: str, values: pl.Series, parts: Sequence[pl.Series]) -> Iterator[list[str]]:
    known = [values.filter(part).drop_nulls() for part in parts]
    if values.dtype.is_temporal():
        yield [name, *(f"{own.min()} to {own.max()}" if len(own) else "" for own in known)]
    elif values.dtype.is_numeric() and known[0].n_unique() > 2:
        yield [name, *map(_quartiles, known)]
    else:
        worded = [_worded(own) for own in known]
        common = _commonest(worded[0])
        shown = common if len(common) <= _MOST_VALUES else common[: _MOST_VALUES - 1]
        yield from ([f"{name}: {value}", *(_share(own == value) for own in worded)] for value in shown)
        if len(shown) < len(common):
            others = plural(len(common) - len(shown), "other value")
            yield [f"{name}: {others}", *(_share(~own.is_in(shown)) for own in worded)]
    if values.has_nulls():
        yield [f"{name}: missing", *(_share(values.filter(part).is_null()) for part in parts)]


def _worded(values: pl.Series) -> pl.Series:
    words = values.cast(pl.String)
    return words.replace({"true": "yes", "false": "no"}) if values.dtype == pl.Boolean else words


def _commonest(words: pl.Series) -> list[str]:
    counts = words.alias("value").drop_nulls().value_counts()
    return counts.sort("count", "value", descending=[True, False])["value"].to_list()


def _share(holds: pl.Series) -> str:
    return f"{holds.sum():,} ({holds.sum() / len(holds):.0%})" if len(holds) else ""


def _quartiles(values: pl.Series) -> str:
    if values.is_empty():
        return ""
    middle, low, high = (
        figure(float(f"{values.quantile(each, 'linear'):.4g}")) for each in (0.5, 0.25, 0.75)
    )
    return f"{middle} ({low} to {high})"
