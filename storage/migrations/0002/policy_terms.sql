-- A finding's sentence within its wording, and the words around a figure that is not a plain number.
ALTER TABLE store.findings ADD COLUMN sentence INTEGER;
ALTER TABLE store.findings ADD COLUMN qualifier VARCHAR;

-- kind: benefit, limit, excess, exclusion or fee.
CREATE TABLE store.policy_terms (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, position INTEGER NOT NULL, kind VARCHAR NOT NULL, subject VARCHAR,
    section VARCHAR, plan VARCHAR, text VARCHAR NOT NULL, number DOUBLE, unit VARCHAR, basis VARCHAR
);
