-- kind: cluster or form. Both draw their ids from one counter.
CREATE TABLE store.clusters (
    dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, kind VARCHAR NOT NULL, parent_id BIGINT,
    level INTEGER NOT NULL, name VARCHAR NOT NULL, size BIGINT NOT NULL, description VARCHAR
);

CREATE TABLE store.assignments (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, cluster_id BIGINT NOT NULL, form_id BIGINT,
    strength DOUBLE NOT NULL, outlier_score DOUBLE NOT NULL
);

CREATE TABLE store.memberships (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, cluster_id BIGINT NOT NULL, strength DOUBLE NOT NULL
);
