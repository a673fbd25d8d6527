-- against_id: the one document that a deviation's own was compared with, if not with a template or its peers.
ALTER TABLE store.deviations ADD COLUMN issue VARCHAR DEFAULT 'Other wording';
ALTER TABLE store.deviations ADD COLUMN stake DOUBLE DEFAULT 0;
ALTER TABLE store.deviations ADD COLUMN against_id BIGINT;

-- The documents of a form that are not held against its template. The first of a form with no standard has no against_id.
CREATE TABLE store.baselines (dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, item_id BIGINT NOT NULL, against_id BIGINT);

-- The place of each finding in the review queue. Until the next run, earlier findings go by their risk alone.
CREATE TABLE store.queue_order (
    dataset VARCHAR NOT NULL, deviation_id BIGINT NOT NULL, rank BIGINT NOT NULL, leads BOOLEAN NOT NULL, document_risk BIGINT NOT NULL
);
INSERT INTO store.queue_order
SELECT dataset, deviation_id, row_number() OVER (PARTITION BY dataset ORDER BY risk DESC, item_id, position, deviation_id),
    risk = max(risk) OVER own, max(risk) OVER own
FROM store.deviations ANTI JOIN store.accepted_deviations USING (dataset, deviation_id)
WINDOW own AS (PARTITION BY dataset, item_id);
