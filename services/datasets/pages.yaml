contents: >
  SELECT kind = 'documents' AS documents, (SELECT count(*) FROM loads WHERE dataset = $dataset) AS loads,
    (SELECT count(*) FROM store.unplanned_orders WHERE dataset = $dataset) AS unplanned
  FROM store.sources WHERE dataset = $dataset
counts: >
  SELECT (SELECT count(*) FROM items WHERE dataset = $dataset) AS items,
    (SELECT count(*) FROM clusters WHERE dataset = $dataset AND is_default) AS clusters,
    (SELECT count(*) FROM store.templates WHERE dataset = $dataset) AS templates,
    (SELECT count(*) FROM rules WHERE dataset = $dataset AND category = 'relevant') AS relevant,
    (SELECT count(DISTINCT item_id) FROM store.outlying_fields WHERE dataset = $dataset) AS outlying,
    (SELECT count(*) FROM key_terms WHERE dataset = $dataset AND term = 'notice_deadline'
      AND date BETWEEN current_date AND current_date + 90) AS deadlines,
    count(*) AS high, count(DISTINCT item_id) AS risky
  FROM review_findings WHERE dataset = $dataset AND severity = 'high'
runs:
  sql: >
    SELECT run_id, status, started_at, round(epoch(finished_at - started_at), 1) AS seconds,
      coalesce(error, computed, 'nothing anew') AS computed, coalesce(changes, 0) AS changes
    FROM runs
    LEFT JOIN (
      SELECT run_id, string_agg(stage, ', ' ORDER BY rowid) AS computed FROM log.stage_runs
      WHERE outcome = 'computed' AND stage <> 'publish' GROUP BY 1
    ) USING (run_id)
    LEFT JOIN (SELECT run_id, count(*) AS changes FROM changes GROUP BY 1) USING (run_id)
    WHERE dataset = $dataset
  order: run_id DESC
run: FROM runs WHERE dataset = $dataset AND run_id = $run
run_stages: >
  SELECT stage, outcome, seconds, rows FROM stage_runs WHERE dataset = $dataset AND run_id = $run
run_changes: SELECT kind, detail FROM changes WHERE dataset = $dataset AND run_id = $run
last_completed: SELECT max(finished_at) AS finished_at FROM runs WHERE dataset = $dataset AND status IN ('completed', 'held')
