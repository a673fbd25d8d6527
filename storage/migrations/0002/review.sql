-- against_id: the one document that a deviation's own was compared with, if not with a template or its peers.
ALTER TABLE store.deviations ADD COLUMN issue VARCHAR DEFAULT 'Other wording';
ALTER TABLE store.deviations ADD COLUMN stake DOUBLE DEFAULT 0;
ALTER TABLE store.deviations ADD COLUMN against_id BIGINT;

-- The documents of a form that are not held against its template. The first of a form with no standard has no against_id.
CREATE TABLE store.baselines (dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, item_id BIGINT NOT NULL, against_id BIGINT);
