-- One row for each distinct document. sketch: 512 little-endian 16-bit marks.
CREATE TABLE store.form_sketches (dataset VARCHAR NOT NULL, content_id BIGINT NOT NULL, sketch BLOB NOT NULL);

-- Every document as of the last run; a one-off has no form.
CREATE TABLE store.form_members (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, content_id BIGINT NOT NULL, form_id BIGINT
);
