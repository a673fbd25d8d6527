"""Keeping the typical and the outlying records of a table's clusters current."""

import polars as pl

from ....core.phrases import plural
from ....engines.templates.record_profiles import basket_columns, profile_records
from ...job import Job, StageResult
from ..queries import inputs
from ..queries.templates import DOCUMENT_TABLES, RECORD_TABLES


def update_typical_records(job: Job) -> StageResult:
    job.store.clear(*DOCUMENT_TABLES)
    features, clusters = job.features(), inputs.cluster_ids(job.store)
    are_baskets = features.kind == "baskets" and len(clusters) > 0
    columns = (
        basket_columns(features.terms.cast({"term": str}), clusters) if are_baskets else features.columns
    )
    if columns.is_empty() or clusters.is_empty():
        job.store.clear(*RECORD_TABLES)
        return StageResult(0, ["There are no typical records: no field can be compared."])
    typical, outlying = profile_records(columns, clusters)
    if are_baskets:
        typical = typical.filter(pl.col("value") != "no")
    for table, rows in zip(RECORD_TABLES, (typical, outlying), strict=True):
        job.store.replace(
            table, rows.with_columns(item_id=features.items["item_id"].gather(rows["row"])).drop("row")
        )
    odd = outlying["row"].n_unique()
    summary = (
        f"{plural(typical['cluster_id'].n_unique(), 'typical record')} and {plural(odd, 'outlying record')}."
    )
    hints = ['kinfold sql "SELECT name, reason FROM outlying_records LIMIT 20"'] if odd else []
    return StageResult(len(clusters), [summary], hints)
