# The dashboard's queries, by name. Item and cluster ids are unique in a workspace, but each query still
# names its dataset, so that one dataset's address never shows another's rows.

# The overview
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
  FROM all_deviations WHERE dataset = $dataset AND severity = 'high' AND NOT accepted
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
  SELECT stage, version, outcome, seconds, rows, fingerprint FROM stage_runs WHERE dataset = $dataset AND run_id = $run
run_changes: SELECT kind, detail FROM changes WHERE dataset = $dataset AND run_id = $run
intake:
  sql: SELECT source, outcome, detail FROM intake WHERE dataset = $dataset
  order: outcome = 'read', outcome = 'note', source, detail
edits: {sql: FROM given_rows, order: edit DESC}

# Items
all_items: {sql: FROM items WHERE dataset = $dataset, order: item_id}
item_names: SELECT item_id, name FROM items WHERE dataset = $dataset AND item_id IN (SELECT unnest($ids::BIGINT[]))
titles: >
  SELECT item_id, name, title FROM items
  LEFT JOIN (SELECT item_id, min(value) AS title FROM store.key_terms WHERE term = 'title' GROUP BY 1) USING (item_id)
  WHERE dataset = $dataset
given_items: {sql: FROM given_rows, order: item_id}
documents:
  sql: >
    SELECT a.item_id, a.name, title, a.cluster_id, c.name AS cluster, a.form_id, f.name AS form, coalesce(high, 0) AS high
    FROM assignments a JOIN clusters c USING (cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id
    LEFT JOIN (SELECT item_id, min(value) AS title FROM key_terms WHERE term = 'title' GROUP BY 1) t USING (item_id)
    LEFT JOIN (
      SELECT item_id, count(*) AS high FROM all_deviations WHERE severity = 'high' AND NOT accepted GROUP BY 1
    ) USING (item_id)
    WHERE a.dataset = $dataset
  order: name
  once: true
item: >
  SELECT a.*, c.name AS cluster, f.name AS form
  FROM assignments a JOIN clusters c USING (cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id
  WHERE a.dataset = $dataset AND item_id = $item
item_descriptor:
  sql: SELECT kind, term, weight FROM descriptors WHERE dataset = $dataset AND item_id = $item
  order: kind, weight DESC, term
item_key_terms: FROM key_terms WHERE dataset = $dataset AND item_id = $item
item_deviations:
  sql: FROM all_deviations WHERE dataset = $dataset AND item_id = $item AND NOT accepted
  order: risk DESC, position, deviation_id
# These two find their row numbers first, which spares DuckDB from unpacking the text of every other row.
item_clauses:
  sql: >
    WITH own AS MATERIALIZED (
      FROM store.items JOIN store.clauses USING (dataset, content_id)
      WHERE dataset = $dataset AND item_id = $item AND position BETWEEN $first AND $last
    ), texts AS MATERIALIZED (
      SELECT wording_id, heading, text FROM store.wordings
      WHERE rowid IN (SELECT rowid FROM store.wordings SEMI JOIN own USING (dataset, wording_id))
    )
    SELECT own.*, item_id * 1000000 + position AS clause_id, heading, text, clause_type FROM own
    JOIN texts USING (wording_id)
    LEFT JOIN store.clause_types USING (dataset, content_id, position)
  order: position
item_mentions:
  sql: >
    WITH own AS MATERIALIZED (
      SELECT dataset, wording_id FROM store.items JOIN store.clauses USING (dataset, content_id)
      WHERE dataset = $dataset AND item_id = $item AND position BETWEEN $first AND $last
    )
    SELECT wording_id, concept, value, unit, start_char, end_char FROM store.mentions
    WHERE rowid IN (SELECT rowid FROM store.mentions SEMI JOIN own USING (dataset, wording_id))
  order: wording_id, value IS NULL, start_char
item_facts: >
  SELECT subject, modality, negated, relation, object, min(clause_id) AS clause_id FROM facts
  WHERE dataset = $dataset AND item_id = $item AND subject IS NOT NULL AND object IS NOT NULL
  GROUP BY subject, modality, negated, relation, object ORDER BY modality IS NULL, count(*) DESC, min(clause_id), relation LIMIT $most
item_outlying: SELECT field, reason FROM store.outlying_fields WHERE dataset = $dataset AND item_id = $item
item_load: SELECT load_id FROM store.load_orders WHERE dataset = $dataset AND item_id = $item

# Clusters
own_clusters:
  sql: SELECT cluster_id, name FROM clusters WHERE dataset = $dataset AND is_default
  order: name, cluster_id
clusters:
  sql: SELECT cluster_id, name, size, description FROM clusters WHERE dataset = $dataset AND is_default
  order: size DESC, cluster_id
hierarchy:
  sql: SELECT cluster_id, parent_id, level, name, size, kind, is_default FROM clusters WHERE dataset = $dataset
  order: level, size DESC, cluster_id
cluster_map:
  sql: >
    SELECT item_id, items.name, x, y, c.name AS cluster, size, cluster_id
    FROM store.cluster_map JOIN assignments items USING (dataset, item_id) JOIN clusters c USING (dataset, cluster_id)
    WHERE dataset = $dataset
  order: size DESC, cluster_id
cluster_sizes:
  sql: >
    SELECT cluster_id, c.name, c.size AS latest, started_at, s.size, c.name || ': ' || s.size AS label
    FROM cluster_sizes s JOIN (
      FROM clusters WHERE dataset = $dataset AND is_default ORDER BY size DESC, cluster_id LIMIT 10
    ) c USING (cluster_id)
    QUALIFY row_number() OVER (PARTITION BY cluster_id ORDER BY run_id DESC) <= 200
  order: latest DESC, cluster_id, started_at
cluster: >
  SELECT c.*, p.name AS parent, c.cluster_id IN (SELECT template_id FROM store.templates) AS has_template
  FROM clusters c LEFT JOIN clusters p ON p.cluster_id = c.parent_id WHERE c.dataset = $dataset AND c.cluster_id = $cluster
cluster_parts:
  sql: SELECT cluster_id, name, kind, size, description FROM clusters WHERE dataset = $dataset AND parent_id = $cluster
  order: size DESC, cluster_id
cluster_profile:
  sql: FROM cluster_profiles WHERE dataset = $dataset AND cluster_id = $cluster
  order: rank
default_members:
  sql: FROM assignments WHERE dataset = $dataset AND cluster_id = $cluster
  order: item_id
other_members:
  sql: >
    FROM memberships JOIN items USING (item_id)
    WHERE memberships.dataset = $dataset AND cluster_id = $cluster AND is_second IS NOT TRUE
  order: item_id
typical_record: SELECT field, value, low, high, share FROM store.typical_fields WHERE dataset = $dataset AND cluster_id = $cluster
cluster_outlying:
  sql: SELECT item_id, name, reason, score FROM outlying_records WHERE dataset = $dataset AND cluster_id = $cluster
  order: score DESC, item_id, reason

# Loads
load_totals: >
  SELECT count(*) AS loads, coalesce(sum(orders), 0) AS orders, coalesce(sum(distance_km), 0) AS distance_km,
    coalesce(sum(cost), 0) AS cost
  FROM loads WHERE dataset = $dataset
loads: {sql: SELECT * EXCLUDE (dataset) FROM loads WHERE dataset = $dataset, order: "departure, load_id"}
load: FROM loads WHERE dataset = $dataset AND load_id = $load
load_stops: {sql: FROM load_stops WHERE dataset = $dataset AND load_id = $load, order: stop}
load_orders: {sql: FROM load_orders WHERE dataset = $dataset AND load_id = $load, order: "stop, item_id"}
load_members: {sql: FROM load_orders WHERE dataset = $dataset AND load_id = $load, order: item_id}
unplanned_orders: {sql: FROM unplanned_orders WHERE dataset = $dataset, order: item_id}

# Templates, deviations and key terms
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
    SELECT slot, min(position) AS position, arg_min(type, position) AS type, arg_min(example, position) AS example,
      arg_min(usual, position) AS usual
    FROM template_slots WHERE dataset = $dataset AND template_id = $template GROUP BY slot
  order: position, slot
template_alternatives:
  sql: >
    SELECT clause_key, a.text, a.share FROM template_alternatives a JOIN store.template_clauses USING (dataset, template_id, position)
    WHERE dataset = $dataset AND template_id = $template
  order: share DESC
severities: >
  SELECT count(*) FILTER (severity = 'high' AND NOT accepted) AS high, count(*) FILTER (severity = 'medium' AND NOT accepted) AS medium,
    count(*) FILTER (severity = 'low' AND NOT accepted) AS low, count(*) FILTER (accepted) AS accepted
  FROM all_deviations WHERE dataset = $dataset
deviations:
  sql: >
    SELECT * EXCLUDE (dataset, accepted) FROM all_deviations JOIN (
      SELECT item_id, sum(risk) AS document_risk FROM all_deviations WHERE dataset = $dataset AND NOT accepted GROUP BY 1
    ) USING (item_id) WHERE dataset = $dataset AND NOT accepted
  order: document_risk DESC, name, risk DESC, position, deviation_id
key_term_names: SELECT term FROM store.key_terms WHERE dataset = $dataset GROUP BY term ORDER BY min(rowid)
renewals:
  sql: >
    SELECT item_id, name, min(date) FILTER (term = 'notice_deadline') AS notice_deadline,
      min(date) FILTER (term = 'next_renewal') AS next_renewal, string_agg(value, '; ') FILTER (term = 'party') AS party
    FROM key_terms WHERE dataset = $dataset AND term IN ('notice_deadline', 'next_renewal', 'party')
    GROUP BY item_id, name HAVING next_renewal >= current_date
  order: coalesce(notice_deadline, next_renewal), name
  once: true

# Rules and the graph
sorted_rules: {sql: FROM given_rows, order: rank}
rule: FROM rules WHERE dataset = $dataset AND rule_id = $rule
graph_score: FROM models WHERE dataset = $dataset AND model = 'decision graph'
models: >
  SELECT *, format('{:.1f}–{:.1f}%', 100 * balanced_accuracy_low, 100 * balanced_accuracy_high) AS interval
  FROM models WHERE dataset = $dataset
confusion:
  sql: SELECT actual, predicted, rows FROM confusion WHERE dataset = $dataset AND model = 'decision graph' AND rows > 0
  order: rows DESC, actual, predicted
classes: SELECT DISTINCT unnest([actual, predicted]) AS class FROM confusion WHERE dataset = $dataset ORDER BY 1
drivers: {sql: FROM drivers WHERE dataset = $dataset, order: rank}
predictions: {sql: SELECT * EXCLUDE (dataset) FROM predictions WHERE dataset = $dataset, order: item_id}
prediction: FROM predictions WHERE dataset = $dataset AND item_id = $item
