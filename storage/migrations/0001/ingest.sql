-- kind: documents, table or baskets. The decimal mark and date order found, and the settings as JSON, serve to read new files.
CREATE TABLE store.sources (dataset VARCHAR NOT NULL, kind VARCHAR NOT NULL, conventions VARCHAR[], settings VARCHAR);

CREATE TABLE store.intake (dataset VARCHAR NOT NULL, source VARCHAR NOT NULL, outcome VARCHAR NOT NULL, detail VARCHAR);

-- An item keeps its id through changes and renames. Its content id changes whenever what was read of it does.
CREATE TABLE store.items (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, name VARCHAR NOT NULL, content_id BIGINT NOT NULL);

-- Documents that are still in the source but cannot be read just now. They get their ids back when they can.
CREATE TABLE store.resting_items (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, name VARCHAR NOT NULL);

-- Identical files share their clauses, and identical clauses their wording.
-- The public clause_id is item_id * 1000000 + position.
CREATE TABLE store.clauses (
    dataset VARCHAR NOT NULL, content_id BIGINT NOT NULL, position INTEGER NOT NULL, parent INTEGER,
    depth INTEGER NOT NULL, role VARCHAR NOT NULL, number VARCHAR NOT NULL, wording_id BIGINT NOT NULL,
    start_char INTEGER NOT NULL, end_char INTEGER NOT NULL, page INTEGER
);

CREATE TABLE store.wordings (dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, heading VARCHAR NOT NULL, text VARCHAR NOT NULL);

-- The columns of data.<dataset>: a table's own, a basket's `items`, or the labels of documents.
-- type: number, category, flag, date, text (free text) or items.
-- role: feature, id, target, group, identifier, ignored, constant or empty.
-- low and high bound the values that may set a scale, where some are extreme.
CREATE TABLE store.columns (
    dataset VARCHAR NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, type VARCHAR NOT NULL,
    role VARCHAR NOT NULL, low DOUBLE, high DOUBLE
);

-- What was read of each document, so that it is read once. `file` is the file on disk: the document itself, or
-- the archive or e-mail around it. `stamp` tells whether that file changed; `bytes_id` whether the document did.
-- A document that was skipped has no content id.
CREATE TABLE store.files (
    dataset VARCHAR NOT NULL, file VARCHAR NOT NULL, stamp VARCHAR NOT NULL, name VARCHAR NOT NULL,
    bytes_id BIGINT, content_id BIGINT, detail VARCHAR NOT NULL
);
