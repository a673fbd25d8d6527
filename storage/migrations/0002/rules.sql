-- DuckDB 1.0.0 cannot read a list column that has no element, and rules that are ranked have no profiles.
ALTER TABLE store.rule_criteria ALTER profiles TYPE VARCHAR;
