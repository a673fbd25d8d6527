"""Storing a cross-validated decision graph, and summarising it."""

import shlex

import polars as pl

from ....core.phrases import listed, plural
from ....core.records import Features
from ....engines.graph.baselines import MOST_BOOSTED_CLASSES
from ....engines.graph.cross_validation import FINAL, ValidationResults
from ....engines.graph.targets import UNLABELLED, leaking_columns, likely_targets
from ....storage import Store
from ..queries import Score, load_score
from .plan import Plan

_LEAST_FALL = 0.01
_MOST_CLASSES_TOLD = 6


def store_results(
    store: Store, features: Features, plan: Plan, results: ValidationResults
) -> tuple[list[str], list[str]]:
    """Replaces the stage's tables and records a fall in quality. Returns the summary and the hints."""
    before, leaks = load_score(store), _leaks(plan)
    warnings = [
        *filter(None, [plan.classes.note]),
        *(f"{name} gives {plan.target} away: it alone tells the class." for name in leaks[:5]),
    ]
    labels = pl.Series(plan.classes.labels).replace(UNLABELLED, None)
    actual = pl.Series(plan.classes.names, dtype=pl.Enum(plan.classes.names)).gather(labels)
    graphs = [
        {"fold": fold, "target": plan.target, "graph": graph.to_json()}
        for fold, graph in results.graphs.items()
    ]
    store.replace("graphs", pl.DataFrame(graphs))
    store.replace("paths", results.paths)
    store.replace("predictions", features.items.select("item_id", actual=actual, path_id=results.path_ids))
    store.replace("models", _models(plan, results, warnings + _method_notes(features, plan)))
    store.replace("model_classes", results.classes)
    store.replace("confusion", results.confusion)
    store.replace("drivers", results.drivers)
    options = plan.validation.options
    traded = options.costs is not None or options.min_sensitivity is not None
    cause = " It is aimed at your costs or minimum sensitivity, and not at this score." * traded
    store.record_changes("model_quality_fell", (fall + cause for fall in _fall(before, load_score(store))))
    return _summary(plan, results) + warnings, _hints(
        features, plan, leaks or _dominant_attribute(plan, results)
    )


def _leaks(plan: Plan) -> list[str]:
    if plan.target is None:
        return []
    rows = plan.validation.independent_rows()
    inputs, labels = plan.validation.inputs.take(rows), plan.classes.labels[rows]
    return leaking_columns(inputs.frame(inputs.informative_terms(labels)), labels)


def _dominant_attribute(plan: Plan, results: ValidationResults) -> list[str]:
    """The attribute, if any, whose shuffling takes away most of the graph's lead over chance.

    Counts cannot tell a partial leak from a strong predictor, but this is where either would be.
    """
    graph, chance = results.models.row(0, named=True), 1 / len(plan.classes.names)
    if plan.target is None or graph["balanced_accuracy_low"] <= chance:
        return []
    leading = results.drivers.head(1).filter(pl.col("importance") > (graph["balanced_accuracy"] - chance) / 2)
    return leading["attribute"].to_list()


def _models(plan: Plan, results: ValidationResults, notes: list[str]) -> pl.DataFrame:
    return results.models.with_columns(
        target=pl.lit(plan.target or "cluster"),
        measure=pl.lit("accuracy" if plan.target else "fidelity"),
        rows=len(plan.validation.labelled),
        classes=len(plan.classes.names),
        folds=len(plan.validation.numbers),
        note=pl.lit(" ".join(notes) or None, pl.String),
    )


def _method_notes(features: Features, plan: Plan) -> list[str]:
    validation, notes = plan.validation, []
    if len(validation.searched) < len(validation.labelled):
        notes.append(
            f"Each model was trained on a stratified sample of at most {validation.most_rows:,} rows."
        )
    if (tested := sum(map(len, validation.tested.values()))) < len(validation.labelled):
        notes.append(f"The graph was scored on all rows, and the baselines on {tested:,} of them, scaled up.")
    if features.groups is not None:
        notes.append(f"The rows of one {features.groups.name} were kept in one fold.")
    if len(validation.names) > MOST_BOOSTED_CLASSES:
        notes.append(f"Gradient boosting is left out above {MOST_BOOSTED_CLASSES} classes, for its time.")
    if rare := [name for name, size in zip(validation.names, validation.sizes, strict=True) if size < 5]:
        notes.append(
            f"Classes with under 5 rows count fully in the score, but are hard to learn: {listed(rare, 3)}."
        )
    return notes


def _fall(before: Score | None, now: Score | None) -> list[str]:
    """A fall counts once it is out of the earlier interval, which chance alone seldom explains."""
    if not before or not now or (before.target, before.measure) != (now.target, now.measure):
        return []
    if now.balanced_accuracy >= min(before.low, before.balanced_accuracy - _LEAST_FALL):
        return []
    measure = (
        "fidelity to the clusters" if now.measure == "fidelity" else f"balanced accuracy for {now.target}"
    )
    return [f"The graph's {measure} fell from {before.balanced_accuracy:.1%} to {now.balanced_accuracy:.1%}."]


def _summary(plan: Plan, results: ValidationResults) -> list[str]:
    names, (own, *others) = plan.classes.names, results.models.to_dicts()
    if len(names) == 1:
        alike = (
            f"Every labelled item has {plan.target} {names[0]}"
            if plan.target
            else "All items are in one cluster"
        )
        return [f"{alike}, so the graph has one node."]
    aim = (
        f"predicts {plan.target} with a balanced accuracy"
        if plan.target
        else f"explains the {len(names)} clusters with a fidelity"
    )
    rivals = ", ".join(f"{each['model']} {each['balanced_accuracy']:.0%}" for each in others)
    score = "{balanced_accuracy:.0%} ({balanced_accuracy_low:.0%} to {balanced_accuracy_high:.0%})".format(
        **own
    )
    lines = [
        f"A graph of {plural(results.graphs[FINAL].size, 'condition')} {aim} of {score} "
        f"in cross-validation; {rivals}."
    ]
    if own["balanced_accuracy_low"] <= 1 / len(names):
        return [*lines, "That may be no better than chance."]
    if plan.target and own["positive_class"] is not None and own["positive_predictive_value"] is not None:
        lines.append(
            f"It finds {own['sensitivity']:.0%} of “{own['positive_class']}”, and is right about "
            f"{own['positive_predictive_value']:.0%} of those that it calls so."
        )
    elif plan.target and len(names) <= _MOST_CLASSES_TOLD:
        found = results.classes.filter(model=own["model"]).select("class", "true_positives").rows()
        shares = (
            f"{hits:,} of {size:,} “{name}”"
            for (name, hits), size in zip(found, plan.validation.sizes, strict=True)
        )
        lines.append(f"It finds {listed(list(shares))}.")
    if (asked := plan.validation.options.min_sensitivity) and own["sensitivity"] < asked:
        lines.append(
            f"At {own['sensitivity']:.1%}, that is short of the {asked:.1%} asked for. Ask for a little more."
        )
    if leading := results.drivers.filter(pl.col("importance") > 0)["attribute"].head(3).to_list():
        lines.append(f"It leans most on {listed(leading)}.")
    return lines


def _hints(features: Features, plan: Plan, suspects: list[str]) -> list[str]:
    if columns := [name for name in suspects if name in features.columns.columns][:5]:
        options = " ".join(f"--ignore {shlex.quote(name)}" for name in columns)
        return [
            f"The score rests mostly on {listed(columns)}. If that cannot be known before {plan.target} is, "
            f"run again with: {options}"
        ]
    if plan.target is None and features.kind == "table" and (likely := likely_targets(features.columns)):
        others = f" (or {' or '.join(map(shlex.quote, likely[1:]))})" if likely[1:] else ""
        return [f"To predict a column, run again with: --target {shlex.quote(likely[0])}{others}"]
    return []
