-- Each item's path in the final graph too, and every class's probability, in the order of the graph's classes.
ALTER TABLE store.predictions ADD COLUMN final_path_id BIGINT;
ALTER TABLE store.paths ADD COLUMN probabilities DOUBLE[];

CREATE TABLE store.classes (dataset VARCHAR NOT NULL, position INTEGER NOT NULL, class VARCHAR NOT NULL);

ALTER TABLE store.models ADD COLUMN validation VARCHAR;
ALTER TABLE store.models ADD COLUMN tested_rows BIGINT;
ALTER TABLE store.models ADD COLUMN better_than_chance BOOLEAN;
ALTER TABLE store.models ADD COLUMN auc DOUBLE;
ALTER TABLE store.models ADD COLUMN auc_low DOUBLE;
ALTER TABLE store.models ADD COLUMN auc_high DOUBLE;
ALTER TABLE store.models ADD COLUMN brier DOUBLE;
ALTER TABLE store.models ADD COLUMN mcnemar_p_value DOUBLE;

-- The final graph's scores on the file that graph.test names.
CREATE TABLE store.test_scores AS FROM store.models LIMIT 0;

UPDATE store.models
SET validation = folds || ' folds', tested_rows = rows, better_than_chance = balanced_accuracy_low > 1 / classes;

CREATE TABLE store.calibration (
    dataset VARCHAR NOT NULL, class VARCHAR NOT NULL, band INTEGER NOT NULL, items BIGINT NOT NULL,
    predicted DOUBLE NOT NULL, observed DOUBLE, observed_low DOUBLE, observed_high DOUBLE
);

CREATE TABLE store.thresholds (
    dataset VARCHAR NOT NULL, class VARCHAR NOT NULL, threshold DOUBLE NOT NULL,
    sensitivity DOUBLE, specificity DOUBLE, positive_predictive_value DOUBLE, negative_predictive_value DOUBLE,
    true_positives BIGINT, false_positives BIGINT, false_negatives BIGINT, true_negatives BIGINT
);
