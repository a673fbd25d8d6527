checks:
  about: What each run found wrong or odd in new data, beside the last accepted data. No row when all is well.
  sql: SELECT * REPLACE (concat_ws(' ', detail, examples) AS detail) FROM log.checks
  columns:
    run_id: The run.
    column_name: The column; empty for what concerns the whole source.
    kind: cut_off, items_gone, column_gone, retyped, rescaled, emptied, recoded, column_added or drift.
    severity: held if it kept the data back. warning for drift, and for a break that was accepted.
    detail: The finding and its evidence.
