ALTER TABLE store.ontologies RENAME basis TO fingerprint;
ALTER TABLE store.templates RENAME basis TO fingerprint;
ALTER TABLE store.rule_searches RENAME basis TO fingerprint;
