-- The sentences of each wording of a document, as core/sentences.py describes them.
CREATE TABLE store.sentences (
    dataset VARCHAR NOT NULL, wording_id BIGINT NOT NULL, sentence INTEGER NOT NULL, start_char INTEGER NOT NULL,
    end_char INTEGER NOT NULL, is_open BOOLEAN NOT NULL, words UINTEGER[] NOT NULL, marks UINTEGER[] NOT NULL
);

-- A passage is a stretch of a wording, after the end of its lead-in's wording if it has one.
-- A provision that has been taught has rows that are `taught`, which are shown in place of the shipped weights' rows.
-- `deciding` has the places of the words that weighed most, from 1.
CREATE TABLE store.provision_candidates (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, position INTEGER NOT NULL, sentence INTEGER NOT NULL,
    provision VARCHAR NOT NULL, answer VARCHAR NOT NULL, probability FLOAT NOT NULL, answer_probability FLOAT NOT NULL,
    stands BOOLEAN NOT NULL, taught BOOLEAN NOT NULL, deciding INTEGER[], citation VARCHAR NOT NULL,
    wording_id BIGINT NOT NULL, start_char INTEGER NOT NULL, end_char INTEGER NOT NULL,
    lead_in_id BIGINT, lead_in_start INTEGER
);

-- `fingerprint` covers the examples, and the sample of documents that they were learned against.
CREATE TABLE store.taught_provisions (
    dataset VARCHAR NOT NULL, provision VARCHAR NOT NULL, examples INTEGER NOT NULL, fingerprint VARCHAR NOT NULL
);
