-- kind: amendment, restatement or version. A doubtful link is not `applied`.
CREATE TABLE store.amendments (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, amends_id BIGINT NOT NULL, kind VARCHAR NOT NULL,
    applied BOOLEAN NOT NULL, corrected BOOLEAN NOT NULL, reason VARCHAR NOT NULL
);
