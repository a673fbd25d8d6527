-- The search index, in segments that each hold whole documents or records. A segment is never changed, only replaced.
-- `segment` is a hash of its contents and of `fingerprint`, which covers all else that it depends on.
-- The last four columns are arrays, which `Layout` in services/search/queries.py describes.
CREATE TABLE store.search_segments (
    dataset VARCHAR NOT NULL, segment BIGINT NOT NULL, fingerprint VARCHAR NOT NULL, size INTEGER NOT NULL,
    contents BLOB NOT NULL, counts BLOB NOT NULL, places BLOB NOT NULL, passages BLOB NOT NULL
);

-- engines/search/index.py describes the postings.
CREATE TABLE store.search_terms (
    dataset VARCHAR NOT NULL, segment BIGINT NOT NULL, term VARCHAR NOT NULL, holders INTEGER NOT NULL, postings BLOB NOT NULL
);
