"""The order of the review queue, which is stored because it takes a pass over every finding."""

from ....storage.store import Store

_RANKED = """
    WITH findings AS (
        SELECT DISTINCT ON (deviation_id) deviation_id, item_id, name, position,
            CASE WHEN coalesce(text, template_text) <> '' AND item_id > min(item_id) OVER alike
            THEN risk // 2 ELSE risk END AS urgency
        FROM review_findings WHERE dataset = $dataset
        WINDOW alike AS (PARTITION BY template_id, hash(kind, issue, text, template_text))
        ORDER BY deviation_id, risk DESC
    ), placed AS (
        SELECT *, row_number() OVER gravest AS place
        FROM findings WINDOW gravest AS (PARTITION BY item_id ORDER BY urgency DESC, position, deviation_id)
    ), weighed AS (
        SELECT *, place <= 5 AND urgency >= least(450, 0.85 * max(urgency) OVER own) AS leads,
            round(sum(urgency * 0.1 ** (least(place, 9) - 1)) OVER own)::BIGINT AS document_risk
        FROM placed WINDOW own AS (PARTITION BY item_id)
    )
    SELECT deviation_id, row_number() OVER (ORDER BY leads DESC, document_risk DESC, name, place) AS rank,
        leads, document_risk
    FROM weighed ORDER BY rank
"""


def order_queue(store: Store) -> None:
    """Each document's gravest findings lead, riskiest document first. A change that an earlier copy
    also makes counts half.
    """
    store.replace("queue_order", store.frame(_RANKED))
