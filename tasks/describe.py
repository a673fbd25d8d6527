"""The describe stage: each item's descriptor."""

from .stage import Job, Stage, StageResult

_WORDS = """
    INSERT INTO store.descriptors
    SELECT $dataset, item_id, kind, term, 1 + ln(count(*)) FROM (
        SELECT item_id, if(role = 'title', 'title', 'word') AS kind,
            unnest(regexp_extract_all(lower(heading || ' ' || text), '[a-z]{5,}')) AS term
        FROM store.items JOIN store.clauses USING (dataset, content_id)
        JOIN store.wordings USING (dataset, wording_id) WHERE dataset = $dataset
    ) GROUP BY item_id, kind, term
    QUALIFY row_number() OVER (PARTITION BY item_id, kind ORDER BY count(*) DESC, term) <= 100
"""


def compute(job: Job) -> StageResult:
    store = job.store
    store.clear("descriptors")
    store.execute(_WORDS)
    if store.value("SELECT kind FROM store.sources WHERE dataset = $dataset") == "baskets":
        store.execute(
            "INSERT INTO store.descriptors SELECT DISTINCT $dataset, item_id, 'item', unnest(items), 1 "
            f"FROM {store.data_table}"
        )
    return StageResult(store.value("SELECT count(*) FROM store.items WHERE dataset = $dataset"), [])


STAGE = Stage("describe", 1, ("ingest",), lambda job: job.settings.describe.model_dump(), compute)
