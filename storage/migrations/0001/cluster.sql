-- kind: cluster or form. Both draw their ids from one counter.
-- own_name is the name that the cluster was born with; name is that or the one a person gave.
CREATE TABLE store.clusters (
    dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, kind VARCHAR NOT NULL, parent_id BIGINT,
    level INTEGER NOT NULL, name VARCHAR NOT NULL, size BIGINT NOT NULL, description VARCHAR,
    is_default BOOLEAN, own_name VARCHAR, precision DOUBLE, coverage DOUBLE, typical_ids BIGINT[]
);

-- The name of each cluster that an edit has hidden, for the day that the edit is undone.
CREATE TABLE store.hidden_clusters (dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, own_name VARCHAR NOT NULL);

-- placed_by: offer, form (it follows its form) or edit.
CREATE TABLE store.assignments (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, cluster_id BIGINT NOT NULL, form_id BIGINT,
    strength DOUBLE NOT NULL, outlier_score DOUBLE NOT NULL, placed_by VARCHAR
);

CREATE TABLE store.memberships (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, cluster_id BIGINT NOT NULL, strength DOUBLE NOT NULL, is_second BOOLEAN
);

CREATE TABLE store.cluster_profiles (
    dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, rank INTEGER NOT NULL, trait VARCHAR NOT NULL, attribute VARCHAR NOT NULL,
    measure VARCHAR NOT NULL, inside DOUBLE NOT NULL, overall DOUBLE NOT NULL, distinction DOUBLE NOT NULL
);

CREATE TABLE store.cluster_sizes (
    dataset VARCHAR NOT NULL, run_id BIGINT NOT NULL, cluster_id BIGINT NOT NULL, name VARCHAR NOT NULL, size BIGINT NOT NULL
);

CREATE TABLE store.cluster_map (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, x FLOAT NOT NULL, y FLOAT NOT NULL);
