-- Each item's descriptor, as readable terms.
-- kind: title (a word of it), concept, clause (a clause type), fact, key_term, word (the corpus's own), item (of a basket).
CREATE TABLE store.descriptors (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, kind VARCHAR NOT NULL, term VARCHAR NOT NULL, weight FLOAT NOT NULL
);

-- The numbers of a descriptor, such as `notice period (days)`.
CREATE TABLE store.figures (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, name VARCHAR NOT NULL, value DOUBLE NOT NULL);

-- `other_types` has the weightiest first.
CREATE TABLE store.clause_types (
    dataset VARCHAR NOT NULL, content_id BIGINT NOT NULL, position INTEGER NOT NULL, clause_type VARCHAR NOT NULL, other_types VARCHAR[]
);

-- Offsets count characters of the wording's text, from 0.
-- A date that can be read both ways has its day-first reading in `value` and the other in `month_first`.
-- A sum that does not say which dollar it is in has the unit $.
CREATE TABLE store.mentions (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, concept VARCHAR NOT NULL, text VARCHAR NOT NULL,
    value VARCHAR, unit VARCHAR, start_char INTEGER NOT NULL, end_char INTEGER NOT NULL, month_first VARCHAR, attribute VARCHAR
);

CREATE TABLE store.facts (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, subject VARCHAR, relation VARCHAR NOT NULL,
    object VARCHAR, modality VARCHAR, negated BOOLEAN NOT NULL
);

-- The facts that a sub-clause gains from its lead-in, and those of its wording that the lead-in has withdrawn.
CREATE TABLE store.inherited_facts (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, position INTEGER NOT NULL, subject VARCHAR, relation VARCHAR NOT NULL,
    object VARCHAR, modality VARCHAR, negated BOOLEAN NOT NULL, withdrawn BOOLEAN NOT NULL
);

-- next_renewal and notice_deadline hold their first occurrence; the view moves them on by the last five columns.
CREATE TABLE store.key_terms (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, term VARCHAR NOT NULL, value VARCHAR,
    status VARCHAR NOT NULL, position INTEGER, role VARCHAR, number DOUBLE, unit VARCHAR, corrected BOOLEAN,
    renews_on DATE, renewal_months INTEGER, renewal_days INTEGER, notice_months INTEGER, notice_days INTEGER
);

-- The ontology in use, merged with all that it extends, as JSON. `basis` hashes all that descriptors depend on but the items.
CREATE TABLE store.ontologies (dataset VARCHAR NOT NULL, name VARCHAR NOT NULL, basis VARCHAR NOT NULL, document VARCHAR NOT NULL);

-- The same, an entry a row. kind: concept, place, relation, clause_type or key_term.
CREATE TABLE store.ontology_entries (
    dataset VARCHAR NOT NULL, kind VARCHAR NOT NULL, name VARCHAR NOT NULL, label VARCHAR NOT NULL, parent VARCHAR,
    phrases VARCHAR[] NOT NULL, important BOOLEAN NOT NULL
);

-- What each item was when it was described, with a hash of its corrections, whether it writes the day first,
-- and the currency that it means by a bare $.
CREATE TABLE store.described (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, content_id BIGINT NOT NULL, edits VARCHAR, day_first BOOLEAN,
    dollar VARCHAR
);

-- The wording in each free-text cell of a table.
CREATE TABLE store.text_cells (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, name VARCHAR NOT NULL, wording_id BIGINT NOT NULL);

-- The rest of each wording's analysis; ontology/analysis.py describes the columns. Every analysed wording has a bag.
CREATE TABLE store.cues (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, clause_type VARCHAR NOT NULL, cues INTEGER NOT NULL, heading BOOLEAN NOT NULL
);

CREATE TABLE store.fragments (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, part VARCHAR NOT NULL, subject VARCHAR, relation VARCHAR, object VARCHAR,
    modality VARCHAR, negated BOOLEAN NOT NULL, known BOOLEAN NOT NULL, passive BOOLEAN NOT NULL
);

CREATE TABLE store.findings (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, term VARCHAR NOT NULL, weight INTEGER NOT NULL, value VARCHAR,
    unit VARCHAR, month_first VARCHAR, redacted BOOLEAN NOT NULL
);

CREATE TABLE store.bags (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, day_first INTEGER NOT NULL, has_text BOOLEAN NOT NULL,
    dollars INTEGER NOT NULL, concept VARCHAR, fact VARCHAR, word VARCHAR
);
