-- What became of each edit of decisions.sqlite. found: JSON with the id that each of its subjects has now.
-- seen: JSON with each subject's id and anchor when it was last found, so that gradual change is followed.
CREATE TABLE store.edits (
    dataset VARCHAR NOT NULL, edit_id BIGINT NOT NULL, kind VARCHAR, status VARCHAR NOT NULL, reason VARCHAR,
    subject VARCHAR, sentence VARCHAR, made_at TIMESTAMP, found VARCHAR, seen VARCHAR
);
INSERT INTO store.edits (dataset, edit_id, status) SELECT dataset, edit_id, 'applied' FROM store.applied_edits;
DROP TABLE store.applied_edits;

-- The datasets that have lost items whose words may still lie in the file. Format 1 kept such words.
CREATE TABLE log.erasures (dataset VARCHAR NOT NULL, kind VARCHAR NOT NULL);
INSERT INTO log.erasures SELECT dataset, kind FROM store.sources;

ALTER TABLE log.runs ADD COLUMN overrides VARCHAR;

-- Edits change this one array, so it is saved apart.
UPDATE store.arrays SET state = 'market_shown' WHERE state = 'market_ids' AND name = 'shown';
