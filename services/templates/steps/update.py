"""Keeping the templates and deviations of a dataset current, and saying what was found."""

from collections import Counter

import polars as pl

from ....core.edits import AcceptDeviation, EditTemplateClause
from ....core.phrases import listed, plural
from ....core.templates import TemplateSource
from ....storage import Store
from ...describe.queries.features import dataset_kind
from ...job import Job, StageResult
from ..queries import inputs, templates
from ..queries.queue import order_queue
from .records import update_typical_records

_SOURCES = {
    "form": "from shared wording",
    "standard": "from your standard forms",
    "cluster": "of usual clause types",
}


def update_templates(job: Job) -> StageResult:
    if dataset_kind(job.store) != "documents":
        return update_typical_records(job)
    from .building import TemplateKeeper, plan_templates
    from .standards import read_standards

    job.store.clear(*templates.RECORD_TABLES)
    store, settings = job.store, job.settings.templates
    documents = inputs.documents(store)
    names = dict(documents.select("item_id", "name").iter_rows())
    known = templates.high_deviations(store) if templates.fingerprints(store) else None
    plans = plan_templates(
        store, documents, read_standards(job.workspace, settings.standards, job.settings.ingest)
    )
    edits = job.edits.match(EditTemplateClause)
    built = TemplateKeeper(store, settings, edits, job.map, job.progress, names).update(plans, job.fresh)
    # An edit's clause may be in a template only now that it has been built.
    if (found_now := job.edits.match(EditTemplateClause)) != edits:
        TemplateKeeper(store, settings, found_now, job.map, job.progress, names).update(plans, fresh=False)
    update_queue(job)
    if known is not None:
        news = [found for key, found in templates.high_deviations(store).items() if key not in known]
        store.record_changes("deviation_found", [f"{names[item_id]}: {reason}" for item_id, reason in news])
    return _summarised(store, Counter(plan.source for plan in plans), names, len(built))


def update_queue(job: Job) -> None:
    """Takes out the accepted findings, and puts the rest in order."""
    accepted = sorted({edit.deviation_id for edit in job.edits.match(AcceptDeviation)})
    job.store.replace("accepted_deviations", pl.DataFrame({"deviation_id": accepted}))
    order_queue(job.store)


def _summarised(
    store: Store, sources: Counter[TemplateSource], names: dict[int, str], built: int
) -> StageResult:
    if not sources:
        return StageResult(0, ["There are no templates: no two documents are alike."])
    kinds = listed([f"{count:,} {_SOURCES[source]}" for source, count in sources.items()])
    made = f"{plural(sources.total(), 'template')}: {kinds}."
    high, medium, deviating, riskiest = templates.totals(store)
    if riskiest is None:
        return StageResult(built, [made, "No document has a deviation of high or medium severity."])
    found = f"{high:,} high and {medium:,} medium deviations in {plural(deviating, 'document')}"
    hint = 'kinfold sql "SELECT name, risk, reason FROM review_queue LIMIT 20"'
    return StageResult(built, [made, f"{found}; the riskiest is {names[riskiest]}."], [hint])
