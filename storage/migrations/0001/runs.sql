-- Every table of `store` has a `dataset` column; those of `log` hold the history of the whole workspace.
CREATE SCHEMA store;
CREATE SCHEMA data;

CREATE TABLE log.counters (name VARCHAR NOT NULL, last BIGINT NOT NULL);

CREATE TABLE log.views (fingerprint VARCHAR NOT NULL);

-- status: running, publishing, completed, failed or crashed.
CREATE TABLE log.runs (
    dataset VARCHAR NOT NULL, run_id BIGINT NOT NULL, status VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL, finished_at TIMESTAMP, flow_run_id VARCHAR, error VARCHAR
);

CREATE TABLE log.stage_runs (
    dataset VARCHAR NOT NULL, run_id BIGINT NOT NULL, stage VARCHAR NOT NULL, version INTEGER NOT NULL,
    fingerprint VARCHAR, outcome VARCHAR NOT NULL, seconds DOUBLE NOT NULL, rows BIGINT
);

-- A change has no run until it is published.
CREATE TABLE log.changes (dataset VARCHAR NOT NULL, run_id BIGINT, kind VARCHAR NOT NULL, detail VARCHAR NOT NULL);

-- The latest result of each stage; no earlier one is kept.
CREATE TABLE store.stages (
    dataset VARCHAR NOT NULL, stage VARCHAR NOT NULL, version INTEGER NOT NULL, fingerprint VARCHAR NOT NULL,
    digest VARCHAR NOT NULL, rows BIGINT NOT NULL, summary VARCHAR[] NOT NULL, hints VARCHAR[] NOT NULL
);

-- The edits, of those in decisions.sqlite, that the results hold.
CREATE TABLE store.applied_edits (dataset VARCHAR NOT NULL, edit_id BIGINT NOT NULL);

-- What an engine carries from run to run, as named arrays.
CREATE TABLE store.arrays (dataset VARCHAR NOT NULL, state VARCHAR NOT NULL, name VARCHAR NOT NULL, npy BLOB NOT NULL);
