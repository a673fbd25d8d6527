-- Graphs as JSON. Fold 0 is trained on all labelled items, and fold n on all but those of fold n.
-- The target is null where the graph explains the clusters.
CREATE TABLE store.graphs (dataset VARCHAR NOT NULL, fold INTEGER NOT NULL, target VARCHAR, graph VARCHAR NOT NULL);

-- trail: the nodes passed and then the ending, as the edges of the fold's graph number them.
CREATE TABLE store.paths (
    dataset VARCHAR NOT NULL, path_id BIGINT NOT NULL, fold INTEGER NOT NULL, predicted VARCHAR NOT NULL,
    probability DOUBLE NOT NULL, path VARCHAR NOT NULL, trail INTEGER[] NOT NULL
);

CREATE TABLE store.predictions (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, actual VARCHAR, path_id BIGINT NOT NULL);

CREATE TABLE store.models (
    dataset VARCHAR NOT NULL, model VARCHAR NOT NULL, target VARCHAR NOT NULL, measure VARCHAR NOT NULL,
    conditions BIGINT, rows BIGINT NOT NULL, classes INTEGER NOT NULL, folds INTEGER NOT NULL,
    positive_class VARCHAR, note VARCHAR,
    balanced_accuracy DOUBLE, balanced_accuracy_low DOUBLE, balanced_accuracy_high DOUBLE,
    sensitivity DOUBLE, sensitivity_low DOUBLE, sensitivity_high DOUBLE,
    specificity DOUBLE, specificity_low DOUBLE, specificity_high DOUBLE,
    positive_predictive_value DOUBLE, positive_predictive_value_low DOUBLE, positive_predictive_value_high DOUBLE,
    negative_predictive_value DOUBLE, negative_predictive_value_low DOUBLE, negative_predictive_value_high DOUBLE,
    true_positives BIGINT, false_positives BIGINT, false_negatives BIGINT, true_negatives BIGINT
);

CREATE TABLE store.model_classes (
    dataset VARCHAR NOT NULL, model VARCHAR NOT NULL, class VARCHAR NOT NULL,
    sensitivity DOUBLE, sensitivity_low DOUBLE, sensitivity_high DOUBLE,
    specificity DOUBLE, specificity_low DOUBLE, specificity_high DOUBLE,
    positive_predictive_value DOUBLE, positive_predictive_value_low DOUBLE, positive_predictive_value_high DOUBLE,
    negative_predictive_value DOUBLE, negative_predictive_value_low DOUBLE, negative_predictive_value_high DOUBLE,
    true_positives BIGINT, false_positives BIGINT, false_negatives BIGINT, true_negatives BIGINT
);

CREATE TABLE store.confusion (
    dataset VARCHAR NOT NULL, model VARCHAR NOT NULL, actual VARCHAR NOT NULL, predicted VARCHAR NOT NULL, rows BIGINT NOT NULL
);

CREATE TABLE store.drivers (
    dataset VARCHAR NOT NULL, rank INTEGER NOT NULL, attribute VARCHAR NOT NULL, importance DOUBLE NOT NULL, effect VARCHAR NOT NULL
);
