edits:
  about: Each correction in force, and whether the results hold it.
  sql: FROM store.edits ORDER BY edit_id
  columns:
    edit_id: The number by which it is undone.
    kind: What it does, such as set_key_term or merge_clusters.
    subject: What it is about, as that is called now.
    status: >-
      applied; waiting for a run; lapsed while its subject is gone; or doubtful, when something may be its subject but
      is not surely so. A lapsed or doubtful one has no effect.
    reason: Why it is lapsed or doubtful.
    sentence: The correction in words.
    made_at: When it was made, in UTC.
