-- operator: equals (value), exactly (low), between (low <= x < high; null is no bound), weekday or month (value),
-- or has (the term `value`, of the kind `column_name`).
CREATE TABLE store.rule_conditions (
    dataset VARCHAR NOT NULL, condition_id BIGINT NOT NULL, text VARCHAR NOT NULL, column_name VARCHAR NOT NULL,
    operator VARCHAR NOT NULL, value VARCHAR, low DOUBLE, high DOUBLE
);

-- What mining found, whatever the preferences. standing: sound, slight, definition or chance.
-- finding: the rule that this one echoes, or itself. topic: the first finding on much the same rows.
-- subjects: a number for the column or term of each condition (-1 pads) and of the consequent.
CREATE TABLE store.rules (
    dataset VARCHAR NOT NULL, rule_id BIGINT NOT NULL, position INTEGER NOT NULL, standing VARCHAR NOT NULL,
    finding BIGINT NOT NULL, topic BIGINT NOT NULL, condition_ids BIGINT[] NOT NULL, consequent_id BIGINT NOT NULL,
    subjects INTEGER[] NOT NULL, antecedent VARCHAR[] NOT NULL, consequent VARCHAR NOT NULL,
    sentence VARCHAR NOT NULL, count BIGINT NOT NULL, covered BIGINT NOT NULL,
    support DOUBLE, confidence DOUBLE, confidence_low DOUBLE, confidence_high DOUBLE, lift DOUBLE, leverage DOUBLE,
    conviction DOUBLE, coverage DOUBLE, base_rate DOUBLE, recall DOUBLE, added_value DOUBLE, certainty DOUBLE,
    jaccard DOUBLE, cosine DOUBLE, kulczynski DOUBLE, all_confidence DOUBLE, zhang DOUBLE, odds_ratio DOUBLE,
    yules_q DOUBLE, phi DOUBLE, j_measure DOUBLE, fisher DOUBLE, p_value DOUBLE
);

-- One row for each length of rule. basis: a hash of all that mining read.
CREATE TABLE store.rule_searches (
    dataset VARCHAR NOT NULL, basis VARCHAR NOT NULL, conditions INTEGER NOT NULL, support DOUBLE NOT NULL,
    min_count BIGINT NOT NULL, searched DOUBLE NOT NULL, cut_short BOOLEAN NOT NULL, witnesses BIGINT NOT NULL
);

-- What sorting made of each rule.
CREATE TABLE store.rule_verdicts (
    dataset VARCHAR NOT NULL, rule_id BIGINT NOT NULL, category VARCHAR NOT NULL, reason VARCHAR NOT NULL,
    rank INTEGER NOT NULL, level INTEGER, net_flow DOUBLE, pareto BOOLEAN, dismissed BOOLEAN NOT NULL
);

-- The preferences that sorting used, defaults included: one row for each weighted measure.
CREATE TABLE store.rule_criteria (
    dataset VARCHAR NOT NULL, measure VARCHAR NOT NULL, weight DOUBLE NOT NULL, indifference DOUBLE,
    preference DOUBLE, veto DOUBLE, profiles DOUBLE[] NOT NULL
);

-- The columns that the rules lead to, and that are filled in for new records.
CREATE TABLE store.rule_outcomes (dataset VARCHAR NOT NULL, position INTEGER NOT NULL, column_name VARCHAR NOT NULL);
