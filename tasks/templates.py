"""The templates stage: templates and deviations for documents, typical and outlying records for tables."""

from collections import Counter
from typing import Any

import polars as pl

from ..core.edits import AcceptDeviation, EditTemplateClause
from ..core.phrases import listed, plural
from ..core.templates import TemplateSource
from ..storage import Store, templates
from ..storage import template_inputs as inputs
from ..storage.features import dataset_kind
from .stage import Job, Stage, StageResult

_DOCUMENT_TABLES = (*templates.TEMPLATE_TABLES, "template_members", "accepted_deviations")
_RECORD_TABLES = ("typical_fields", "outlying_fields")
_SOURCES = {
    "form": "from shared wording",
    "standard": "from your standard forms",
    "cluster": "of usual clause types",
}


def _reads(job: Job) -> Any:
    settings = job.settings.templates
    if not settings.standards:
        return settings.model_dump()
    from ..services.standards import standards_state

    reading = job.settings.ingest.model_dump()
    return settings.model_dump(), reading, standards_state(job.workspace, settings.standards)


def _compute(job: Job) -> StageResult:
    if dataset_kind(job.store) == "documents":
        job.store.clear(*_RECORD_TABLES)
        return _of_documents(job)
    job.store.clear(*_DOCUMENT_TABLES)
    return _of_records(job)


def _of_documents(job: Job) -> StageResult:
    from ..services.standards import read_standards
    from ..services.templating import TemplateKeeper, plan_templates

    store, settings = job.store, job.settings.templates
    documents = inputs.documents(store)
    names = dict(documents.select("item_id", "name").iter_rows())
    known = templates.high_deviations(store) if templates.bases(store) else None
    plans = plan_templates(
        store, documents, read_standards(job.workspace, settings.standards, job.settings.ingest)
    )
    edits = [edit for edit in job.edits if isinstance(edit, EditTemplateClause)]
    built = TemplateKeeper(store, settings, edits, job.map, job.progress).update(plans, job.fresh)
    accepted = sorted({edit.deviation_id for edit in job.edits if isinstance(edit, AcceptDeviation)})
    store.replace("accepted_deviations", pl.DataFrame({"deviation_id": accepted}))
    if known is not None:
        news = [found for key, found in templates.high_deviations(store).items() if key not in known]
        store.record_changes("deviation_found", [f"{names[item_id]}: {reason}" for item_id, reason in news])
    return _summarised(store, Counter(plan.source for plan in plans), names, len(built))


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


def _of_records(job: Job) -> StageResult:
    from ..engines.templates.records import basket_columns, profile_records

    features, clusters = job.features(), inputs.cluster_ids(job.store)
    are_baskets = features.kind == "baskets" and len(clusters) > 0
    columns = (
        basket_columns(features.terms.cast({"term": str}), clusters) if are_baskets else features.columns
    )
    if columns.is_empty() or clusters.is_empty():
        job.store.clear(*_RECORD_TABLES)
        return StageResult(0, ["There are no typical records: no field can be compared."])
    typical, outlying = profile_records(columns, clusters)
    if are_baskets:
        typical = typical.filter(pl.col("value") != "no")
    for table, rows in zip(_RECORD_TABLES, (typical, outlying), strict=True):
        job.store.replace(
            table, rows.with_columns(item_id=features.items["item_id"].gather(rows["row"])).drop("row")
        )
    odd = outlying["row"].n_unique()
    summary = (
        f"{plural(typical['cluster_id'].n_unique(), 'typical record')} and {plural(odd, 'outlying record')}."
    )
    hints = ['kinfold sql "SELECT name, reason FROM outlying_records LIMIT 20"'] if odd else []
    return StageResult(len(clusters), [summary], hints)


STAGE = Stage("templates", 1, ("ingest", "describe", "cluster"), _reads, _compute)
