-- A JSON array of the records in core/templates.py.
ALTER TABLE store.templates ADD COLUMN changes VARCHAR DEFAULT '[]';
