"""Storing a cross-validated decision graph, and summarising it."""

import json
import shlex

import polars as pl

from ....core.errors import InputError
from ....core.phrases import listed, plural
from ....core.records import Features
from ....engines.graph.baselines import MOST_BOOSTED_CLASSES
from ....engines.graph.cross_validation import FINAL, ValidationResults
from ....engines.graph.targets import UNLABELLED, leaking_columns, likely_targets
from ....sources.tables.names import names_a_sequel
from ....storage import Store
from ...describe.actions.new_items import features_of_new
from ...job import Job
from .. import sentences
from ..outside import score_outside
from ..queries import Row, load_score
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
        *_barred(plan),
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
    ids = {"path_id": results.path_ids, "final_path_id": results.final_path_ids}
    store.replace("predictions", features.items.select("item_id", actual=actual, **ids))
    store.replace("classes", pl.DataFrame({"class": plan.classes.names}).with_row_index("position", 1))
    store.replace("models", _models(plan, results, warnings + _method_notes(plan)))
    store.replace("model_classes", results.classes)
    store.replace("confusion", results.confusion)
    store.replace("calibration", results.calibration)
    store.replace("thresholds", results.thresholds)
    store.replace("drivers", results.drivers)
    options = plan.validation.options
    traded = options.costs is not None or options.min_sensitivity is not None
    cause = " It is aimed at your costs or minimum sensitivity, and not at this score." * traded
    store.record_changes("model_quality_fell", (fall + cause for fall in _fall(before, load_score(store))))
    hints = _hints(features, plan, leaks or _dominant_attribute(plan, results))
    if found := [name for name in plan.validation.dependence.identifiers if name in features.columns.columns]:
        setting = shlex.quote(f"ingest.keep={json.dumps(found, ensure_ascii=False)}")
        hints.append(
            f"If new rows will have the same values of {listed(found)}, run again with: --set {setting}"
        )
    return _summary(plan, results) + warnings, hints


def store_test_scores(job: Job, plan: Plan, results: ValidationResults) -> list[str]:
    """Scores the final graph on the file that the settings name, if any. Returns the summary."""
    job.store.clear("test_scores")
    if not (named := job.settings.graph.test):
        return []
    path, graph, score = job.workspace.resolve(named), results.graphs[FINAL], load_score(job.store)
    if plan.target is None or job.features().kind != "table" or score is None:
        raise InputError(
            "--test scores a table's graph against its target. Give --target, or --set graph.test="
        )
    new = features_of_new(job.workspace, job.store, path)
    if not (found := score_outside(graph, plan.classes, score["positive_class"], job.features(), new)):
        raise InputError(
            f"No record of {path.name} has one of the classes of {plan.target}. Give a labelled file."
        )
    about = {name: score[name] for name in ("model", "target", "measure", "conditions")}
    job.store.append("test_scores", pl.DataFrame([found | about | {"validation": path.name}]))
    return sentences.outside(found, path.name)


def _barred(plan: Plan) -> list[str]:
    dependence = plan.validation.dependence
    reasons = {"name the rows' entities": dependence.identifiers, "tell the time": dependence.calendar}
    return [
        f"Columns that only {reason} are not conditions: {listed(names)}."
        for reason, names in reasons.items()
        if names
    ]


def _leaks(plan: Plan) -> list[str]:
    if plan.target is None:
        return []
    rows = plan.validation.independent_rows()
    inputs, labels = plan.validation.inputs.take(rows), plan.classes.labels[rows]
    return leaking_columns(inputs.frame(inputs.informative_terms(labels)), labels)


def _dominant_attribute(plan: Plan, results: ValidationResults) -> list[str]:
    """The attribute, if any, whose shuffling takes away most of the graph's lead over chance, and whose
    name suggests that it follows the outcome. Counts cannot tell a partial leak from a strong predictor.
    """
    graph, chance = results.models.row(0, named=True), 1 / len(plan.classes.names)
    if plan.target is None or not graph["better_than_chance"]:
        return []
    leading = results.drivers.head(1).filter(pl.col("importance") > (graph["balanced_accuracy"] - chance) / 2)
    return [name for name in leading["attribute"] if names_a_sequel(name)]


def _models(plan: Plan, results: ValidationResults, notes: list[str]) -> pl.DataFrame:
    return results.models.with_columns(
        target=pl.lit(plan.target or "cluster"),
        measure=pl.lit("accuracy" if plan.target else "fidelity"),
        rows=len(plan.validation.labelled),
        classes=len(plan.classes.names),
        folds=len(plan.validation.splits),
        validation=pl.lit(plan.validation.method),
        note=pl.lit(" ".join(notes) or None, pl.String),
    )


def _method_notes(plan: Plan) -> list[str]:
    validation, notes = plan.validation, []
    if len(validation.searched) < len(validation.labelled):
        notes.append(
            f"Each model was trained on a stratified sample of at most {validation.most_rows:,} rows."
        )
    held_out = sum(len(split.test) for split in validation.splits.values())
    if (tested := sum(map(len, validation.tested.values()))) < held_out:
        notes.append(
            f"The graph was scored on {held_out:,} rows, and the baselines on {tested:,}, scaled up."
        )
    if (entity := validation.dependence.entity) is not None:
        notes.append(f"No model was tested on a {entity.name} that it was trained on.")
    if validation.dependence.time is not None:
        notes.append(f"Each model was trained on the past, and {held_out:,} later rows were tested.")
    if len(validation.names) > MOST_BOOSTED_CLASSES:
        notes.append(f"Boosting and logistic regression are left out above {MOST_BOOSTED_CLASSES} classes.")
    if rare := [name for name, size in zip(validation.names, validation.sizes, strict=True) if size < 5]:
        notes.append(
            f"Classes with under 5 rows count fully in the score, but are hard to learn: {listed(rare, 3)}."
        )
    return notes


def _fall(before: Row | None, now: Row | None) -> list[str]:
    """A fall counts once it is out of the earlier interval, which chance alone seldom explains."""
    if not before or not now or (before["target"], before["measure"]) != (now["target"], now["measure"]):
        return []
    was, is_now = before["balanced_accuracy"], now["balanced_accuracy"]
    if is_now >= min(before["balanced_accuracy_low"], was - _LEAST_FALL):
        return []
    measure = (
        "fidelity to the clusters"
        if now["measure"] == "fidelity"
        else f"balanced accuracy for {now['target']}"
    )
    return [f"The graph's {measure} fell from {was:.1%} to {is_now:.1%}."]


def _summary(plan: Plan, results: ValidationResults) -> list[str]:
    names, (own, *others) = plan.classes.names, results.models.to_dicts()
    if len(names) == 1:
        alike = (
            f"Every labelled item has {plan.target} {names[0]}"
            if plan.target
            else "All items are in one cluster"
        )
        return [f"{alike}, so the graph has one node."]
    own["measure"] = "accuracy" if plan.target else "fidelity"
    aim = f"predicts {plan.target}" if plan.target else f"explains the {len(names)} clusters"
    rivals = ", ".join(f"{each['model']} {each['balanced_accuracy']:.0%}" for each in others)
    lines = [
        f"A graph of {plural(results.graphs[FINAL].size, 'condition')} {aim} with {sentences.accuracy(own)} "
        f"in {plan.validation.method}; {rivals}."
    ]
    if not own["better_than_chance"]:
        return [*lines, sentences.NO_BETTER]
    lines += sentences.findings(own)
    if plan.target and own["positive_class"] is None and len(names) <= _MOST_CLASSES_TOLD:
        found = results.classes.filter(model=own["model"]).select(
            "class", "true_positives", "false_negatives"
        )
        shares = [f"{hits:,} of {hits + missed:,} “{name}”" for name, hits, missed in found.rows()]
        lines.append(f"It finds {listed(shares)}.")
    if (asked := plan.validation.options.min_sensitivity) and (reached := own["sensitivity"] or 0) < asked:
        lines.append(f"At {reached:.1%}, that is short of the {asked:.1%} asked for. Ask for a little more.")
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
