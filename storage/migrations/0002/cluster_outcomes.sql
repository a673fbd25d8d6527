-- outcome and count are empty where rate is the mean of a number.
CREATE TABLE store.cluster_outcomes (
    dataset VARCHAR NOT NULL, cluster_id BIGINT NOT NULL, outcome VARCHAR, count BIGINT, known BIGINT NOT NULL,
    rate DOUBLE NOT NULL, low DOUBLE, high DOUBLE
);
