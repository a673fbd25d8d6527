-- understood: the rule as it was read. is_dated: its outcome may change with the day alone.
CREATE TABLE store.playbook_rules (
    dataset VARCHAR NOT NULL, rule_number INTEGER NOT NULL, rule VARCHAR NOT NULL, severity VARCHAR NOT NULL,
    covers VARCHAR, wording VARCHAR, understood VARCHAR NOT NULL, is_dated BOOLEAN NOT NULL
);

-- deviation_id: names an outcome other than a pass, so that it can be accepted.
CREATE TABLE store.playbook_results (
    dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, rule_number INTEGER NOT NULL, outcome VARCHAR NOT NULL,
    reason VARCHAR NOT NULL, citation VARCHAR, text VARCHAR, clause_id BIGINT, deviation_id BIGINT
);
