-- `past` has a table for each view whose history is kept, and `history` a view of it. Runs make both, and add columns
-- as the views gain them. A row is stored once, and stood from `since_run` until before `until_run`.
CREATE SCHEMA past;
CREATE SCHEMA history;

-- first_run: the earliest run whose results are kept whole. fingerprint: of the results that were last recorded.
CREATE TABLE log.history (dataset VARCHAR NOT NULL, first_run BIGINT NOT NULL, fingerprint VARCHAR NOT NULL);

-- The size of the state's file when it was last written anew.
CREATE TABLE log.compact_size (bytes BIGINT NOT NULL);
