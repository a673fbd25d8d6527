intake:
  about: What became of each file of the source, and each guess made in reading it.
  sql: FROM store.intake
  columns:
    source: The file, by its path within the source.
    outcome: read, skipped, or note for a guess or a finding.
    detail: What was read, why the file was skipped, or the guess and the setting that overrides it.

items:
  about: One row for each document, record or basket.
  sql: FROM store.items
  columns:
    item_id: Lasts through changes, renames and re-sorting, and is never used again.
    name: A document's path within the source; a record's id, or else its row number from 1.
