-- Each item's descriptor, as readable terms.
-- kind: title (a word of it), concept, clause (a clause type), fact, key_term, word (the corpus's own), item (of a basket).
CREATE TABLE store.descriptors (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, kind VARCHAR NOT NULL, term VARCHAR NOT NULL, weight FLOAT NOT NULL
);

-- The numbers of a descriptor, such as `notice period (days)`.
CREATE TABLE store.figures (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, name VARCHAR NOT NULL, value DOUBLE NOT NULL);

CREATE TABLE store.clause_types (
    dataset VARCHAR NOT NULL, content_id BIGINT NOT NULL, position INTEGER NOT NULL, clause_type VARCHAR NOT NULL
);

-- Offsets count characters of the wording's text, from 0.
CREATE TABLE store.mentions (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, concept VARCHAR NOT NULL, text VARCHAR NOT NULL,
    value VARCHAR, unit VARCHAR, start_char INTEGER NOT NULL, end_char INTEGER NOT NULL
);

CREATE TABLE store.facts (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, subject VARCHAR, relation VARCHAR NOT NULL,
    object VARCHAR, modality VARCHAR, negated BOOLEAN NOT NULL
);

CREATE TABLE store.key_terms (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, term VARCHAR NOT NULL, value VARCHAR,
    status VARCHAR NOT NULL, position INTEGER
);
