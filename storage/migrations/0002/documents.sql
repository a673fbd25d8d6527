-- A document's language, as an ISO 639 code. Null until it has been read again, and if it was skipped.
ALTER TABLE store.files ADD COLUMN language VARCHAR;
