-- kind: amendment, restatement or version. A doubtful link is not `applied`.
CREATE TABLE store.amendments (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, amends_id BIGINT NOT NULL, kind VARCHAR NOT NULL,
    applied BOOLEAN NOT NULL, corrected BOOLEAN NOT NULL, reason VARCHAR NOT NULL
);

-- The agreements that have applied amendments or restatements. `fingerprint` covers all that their terms in force come
-- from. One that `is_changed` has all its provisions in amended_provisions.
CREATE TABLE store.amended_items (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, fingerprint VARCHAR NOT NULL, is_changed BOOLEAN NOT NULL
);

-- These rows are shown in place of those of key_terms. `position` is in the document `source_id`.
CREATE TABLE store.amended_terms (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, term VARCHAR NOT NULL, value VARCHAR,
    status VARCHAR NOT NULL, position INTEGER, role VARCHAR, number DOUBLE, unit VARCHAR, corrected BOOLEAN,
    renews_on DATE, renewal_months INTEGER, renewal_days INTEGER, notice_months INTEGER, notice_days INTEGER,
    source_id BIGINT NOT NULL, original_value VARCHAR, amending_text VARCHAR NOT NULL
);

-- `position` is in the document `source_id`, if there is one. An `unsure` passage has a change that was not made.
CREATE TABLE store.amended_provisions (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, position INTEGER NOT NULL, sentence INTEGER NOT NULL,
    provision VARCHAR NOT NULL, answer VARCHAR NOT NULL, probability FLOAT NOT NULL, answer_probability FLOAT NOT NULL,
    stands BOOLEAN NOT NULL, deciding INTEGER[], citation VARCHAR NOT NULL, text VARCHAR NOT NULL, unsure BOOLEAN NOT NULL,
    source_id BIGINT, original_answer VARCHAR, amending_text VARCHAR
);
