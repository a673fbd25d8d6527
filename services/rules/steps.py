"""Keeping a dataset's rules current, and saying what was found."""

from dataclasses import replace
from functools import partial

import polars as pl

from ...core.edits import DismissRule
from ...core.hashing import fingerprint
from ...core.phrases import listed, plural
from ...core.settings.rules import RuleSearch
from ...engines.rules.sorting import sort_rules
from ...storage.runs import stored_stages
from ..job import Job
from . import queries as stored

_SHOWN = 3
_FEW_OBSERVATIONS = 30


def update_rules(job: Job) -> pl.DataFrame:
    """Mines if the data or the search has changed, then sorts. Returns all stored rules."""
    store, settings = job.store, job.settings.rules
    before = stored.relevant_sentences(store)
    inputs = [stored_stages(store)[name].digest for name in ("ingest", "describe")]
    mined_with = fingerprint(
        inputs, settings.model_dump(include=set(RuleSearch.model_fields)), job.settings.time
    )
    if job.fresh or stored.mined_with(store) != mined_with:
        _mine(job, mined_with)

    rules = sort_stored_rules(job)
    now = stored.relevant_sentences(store)
    store.record_changes("rule_relevant", (now[rule] for rule in now if rule not in before))
    store.record_changes("rule_dropped", (before[rule] for rule in before if rule not in now))
    return rules


def sort_stored_rules(job: Job) -> pl.DataFrame:
    rules, dismissed = stored.load_rules(job.store), [edit.rule_id for edit in job.edits.match(DismissRule)]
    stored.save_verdicts(job.store, *sort_rules(rules, job.settings.rules, dismissed))
    return rules


def _mine(job: Job, mined_with: str) -> None:
    from ...engines.rules.discovery import discover_rules
    from ..dependence import find_dependence, without_barred
    from ..describe.steps.ontologies import ontology_in_use
    from ..provisions.steps.rules import for_rules

    settings = job.settings.rules
    dependence = find_dependence(job.features(), job.settings, [*settings.given, *settings.chosen])
    # A date's month and weekday are no position in the calendar, and stand if they recur.
    dates = [name for name in dependence.calendar if job.features().columns[name].dtype.is_temporal()]
    barred = replace(dependence, calendar=[name for name in dependence.calendar if name not in dates])
    features = without_barred(job.features(), barred)
    if features.kind == "documents":
        features = for_rules(features, ontology_in_use(job.store), [*settings.given, *settings.chosen])
    found = discover_rules(features, settings, partial(job.progress, "searches"), dependence)
    if found is None:
        stored.clear_mined(job.store)
        return
    searches = pl.DataFrame(found.levels).with_columns(
        fingerprint=pl.lit(mined_with), witnesses=found.observations
    )
    conditions = pl.DataFrame(
        [(condition.id, *condition) for condition in found.conditions],
        ["condition_id", "text", "column_name", "operator", "value", "low", "high"],
        orient="row",
        infer_schema_length=None,
    )
    columns = [*features.columns.columns, job.settings.target]
    outcomes = [name for name in dict.fromkeys(settings.chosen) if name in columns]
    stored.save_mined(job.store, found.rules, conditions, searches, outcomes)


def summarise(job: Job, rules: pl.DataFrame) -> list[str]:
    searches, relevant = stored.load_searches(job.store), list(stored.relevant_sentences(job.store).values())
    if searches.is_empty():
        return ["No rules: there are too few items, or too little that they share."]
    sound, definitions = (int((rules["standing"] == name).sum()) for name in ("sound", "definition"))
    observations, documents = searches["witnesses"][0], stored.count_documents(job.store)
    has_copies = observations < documents and not job.settings.group
    if not (sound or definitions) and observations < _FEW_OBSERVATIONS:
        return [_too_few(observations, documents if has_copies else 0)]
    found = f"{plural(len(relevant), 'relevant rule')}, of {sound:,} that are sound"
    if not sound:
        found = "No rule stands out from chance"
    if definitions:
        found += f"; {plural(definitions, 'definition')} set apart"
    copies = [f"Near copies count once, so the {documents:,} documents count as {observations:,}."]
    return [f"{found}.", *relevant[:_SHOWN], *(copies if has_copies else ()), _depth(job, searches)]


def _too_few(observations: int, copies: int) -> str:
    if not copies:
        return f"No rules: with {plural(observations, 'separate case')}, no pattern can be told from chance."
    return (
        f"No rules: the {copies:,} documents are near copies of {plural(observations, 'text')}. It takes "
        "dozens of different ones to tell a pattern from chance. The templates show what the copies share."
    )


def _depth(job: Job, searches: pl.DataFrame) -> str:
    """The support that was searched, which may be higher for longer rules."""
    settings, reached = job.settings.rules, searches.unique("min_count", keep="first", maintain_order=True)
    supports = [
        f"{support * 100:.2g}% ({plural(count, 'case')})".replace("1e+02", "100")
        + (f" from {conditions} conditions" if conditions > 1 else "")
        for conditions, support, count in reached.select("conditions", "support", "min_count").rows()
    ]
    within = " within the largest class" if settings.chosen or job.settings.target else ""
    cut = " Only the most promising were kept." if searches["cut_short"].any() else ""
    return f"Searched down to a support{within} of {listed(supports)}.{cut}"
