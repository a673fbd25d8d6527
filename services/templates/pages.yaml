item_deviations:
  sql: FROM all_deviations WHERE dataset = $dataset AND item_id = $item AND NOT accepted
  order: risk DESC, position, deviation_id
item_outlying: SELECT field, reason FROM store.outlying_fields WHERE dataset = $dataset AND item_id = $item
typical_record: SELECT field, value, low, high, share FROM store.typical_fields WHERE dataset = $dataset AND cluster_id = $cluster
cluster_outlying:
  sql: SELECT item_id, name, reason, score FROM outlying_records WHERE dataset = $dataset AND cluster_id = $cluster
  order: score DESC, item_id, reason
templates:
  sql: >
    SELECT template_id, name, source, documents, coalesce(form_id, cluster_id) AS group_id, clauses, coalesce(high, 0) AS high
    FROM templates
    LEFT JOIN (SELECT template_id, count(*) AS clauses FROM template_clauses GROUP BY 1) USING (template_id)
    LEFT JOIN (
      SELECT template_id, count(*) AS high FROM all_deviations WHERE severity = 'high' AND NOT accepted GROUP BY 1
    ) USING (template_id)
    WHERE dataset = $dataset
  order: source = 'cluster', documents DESC, template_id
template: >
  SELECT *, coalesce(form_id, cluster_id) AS group_id,
    (SELECT count(*) FROM all_deviations WHERE dataset = $dataset AND template_id = $template AND NOT accepted) AS deviations
  FROM templates WHERE dataset = $dataset AND template_id = $template
template_clauses: {sql: FROM template_clauses WHERE dataset = $dataset AND template_id = $template, order: position}
template_slots:
  sql: >
    SELECT slot, min(position) AS position, arg_min(clause_key, position) AS clause_key, arg_min(type, position) AS type, arg_min(example, position) AS example,
      arg_min(usual, position) AS usual
    FROM template_slots JOIN (SELECT dataset, template_id, position, clause_key FROM store.template_clauses)
      USING (dataset, template_id, position)
    WHERE dataset = $dataset AND template_id = $template GROUP BY slot
  order: position, slot
template_alternatives:
  sql: >
    SELECT clause_key, a.text, a.share FROM template_alternatives a JOIN store.template_clauses USING (dataset, template_id, position)
    WHERE dataset = $dataset AND template_id = $template
  order: share DESC
severities: >
  SELECT count(*) FILTER (severity = 'high' AND NOT accepted) AS high, count(*) FILTER (severity = 'medium' AND NOT accepted) AS medium,
    count(*) FILTER (severity = 'low' AND NOT accepted) AS low, count(*) FILTER (accepted) AS accepted
  FROM (
    SELECT severity, false AS accepted FROM review_findings WHERE dataset = $dataset
    UNION ALL SELECT severity, true FROM all_deviations WHERE dataset = $dataset AND accepted
  )
deviations: {sql: SELECT * EXCLUDE (dataset) FROM review_findings WHERE dataset = $dataset, order: rank}
review_issues:
  sql: SELECT * EXCLUDE (dataset) FROM review_issues WHERE dataset = $dataset
  order: risk DESC, issue
review_documents:
  sql: SELECT * EXCLUDE (dataset) FROM review_queue WHERE dataset = $dataset
  order: risk DESC, name
