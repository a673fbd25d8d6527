-- What the checks keep of the last accepted data, beside the data itself: the source's state, the ingest stage's
-- version, and as JSON how each text file ended.
CREATE TABLE store.accepted (dataset VARCHAR NOT NULL, fingerprint VARCHAR NOT NULL, version INTEGER NOT NULL, endings VARCHAR NOT NULL);

-- `detail` has figures and names of columns and files. Only `examples` quotes the data.
CREATE TABLE log.checks (
    dataset VARCHAR NOT NULL, run_id BIGINT NOT NULL, column_name VARCHAR, kind VARCHAR NOT NULL,
    severity VARCHAR NOT NULL, detail VARCHAR NOT NULL, examples VARCHAR
);
