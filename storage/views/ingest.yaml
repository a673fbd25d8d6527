intake:
  about: What became of each file of the source, and each guess made in reading it.
  sql: FROM store.intake
  columns:
    source: The file, by its path within the source.
    outcome: read, skipped, or note for a guess or a finding.
    detail: What was read, why the file was skipped, or the guess and the setting that overrides it.

items:
  about: One row for each document, record or basket.
  sql: >
    FROM store.items LEFT JOIN (SELECT DISTINCT dataset, content_id, language FROM store.files) USING (dataset, content_id)
  columns:
    item_id: Lasts through changes, renames and re-sorting, and is never used again.
    name: A document's path within the source; a record's id, or else its row number from 1.
    language: A document's language, as an ISO 639 code such as en or de. Key terms and clause types are found only in English.
