-- source: form, standard (the user's own file, which `name` names) or cluster.
-- basis: a hash of all that the template was built from. It is built again only when that changes.
CREATE TABLE store.templates (
    dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, source VARCHAR NOT NULL, name VARCHAR NOT NULL,
    documents BIGINT NOT NULL, rare BIGINT NOT NULL, unusual BIGINT NOT NULL, places VARCHAR NOT NULL, basis VARCHAR NOT NULL
);

-- The template that each document is held against.
CREATE TABLE store.template_members (dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, item_id BIGINT NOT NULL);

-- slots, alternatives, shared_changes and redline are JSON arrays of the records in core/templates.py.
CREATE TABLE store.template_clauses (
    dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, position INTEGER NOT NULL, clause_key BIGINT NOT NULL,
    role VARCHAR NOT NULL, heading VARCHAR NOT NULL, text VARCHAR NOT NULL, copies BIGINT NOT NULL, share DOUBLE NOT NULL,
    part VARCHAR NOT NULL, depth INTEGER NOT NULL, number VARCHAR NOT NULL, clause_type VARCHAR,
    prescribed BOOLEAN NOT NULL,
    slots VARCHAR NOT NULL, alternatives VARCHAR NOT NULL, shared_changes VARCHAR NOT NULL
);

CREATE TABLE store.deviations (
    dataset VARCHAR NOT NULL, template_id BIGINT NOT NULL, deviation_id BIGINT NOT NULL, item_id BIGINT NOT NULL,
    kind VARCHAR NOT NULL, severity VARCHAR NOT NULL, reason VARCHAR NOT NULL, heading VARCHAR NOT NULL, text VARCHAR,
    template_text VARCHAR, position INTEGER, clause_key BIGINT, redline VARCHAR NOT NULL, risk INTEGER NOT NULL
);

CREATE TABLE store.accepted_deviations (dataset VARCHAR NOT NULL, deviation_id BIGINT NOT NULL);

-- item_id: the record that is nearest to the typical one.
CREATE TABLE store.typical_fields (
    dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, item_id BIGINT NOT NULL, field VARCHAR NOT NULL,
    value VARCHAR, low VARCHAR, high VARCHAR, share DOUBLE
);

CREATE TABLE store.outlying_fields (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, field VARCHAR NOT NULL, value VARCHAR NOT NULL,
    usual VARCHAR NOT NULL, score DOUBLE NOT NULL, reason VARCHAR NOT NULL
);
