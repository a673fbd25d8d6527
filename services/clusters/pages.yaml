documents:
  sql: >
    SELECT a.item_id, a.name, title, a.cluster_id, c.name AS cluster, a.form_id, f.name AS form, coalesce(high, 0) AS high
    FROM assignments a JOIN clusters c USING (cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id
    LEFT JOIN (SELECT item_id, min(value) AS title FROM key_terms WHERE term = 'title' GROUP BY 1) t USING (item_id)
    LEFT JOIN (
      SELECT item_id, count(*) AS high FROM review_findings WHERE severity = 'high' GROUP BY 1
    ) USING (item_id)
    WHERE a.dataset = $dataset
  order: name
  once: true
item: >
  SELECT a.*, c.name AS cluster, f.name AS form
  FROM assignments a JOIN clusters c USING (cluster_id) LEFT JOIN clusters f ON f.cluster_id = a.form_id
  WHERE a.dataset = $dataset AND item_id = $item
own_clusters:
  sql: SELECT cluster_id, name FROM clusters WHERE dataset = $dataset AND is_default
  order: name, cluster_id
hierarchy:
  sql: SELECT cluster_id, parent_id, level, name, size, kind, is_default FROM clusters WHERE dataset = $dataset
  order: level, size DESC, cluster_id
cluster_levels:
  sql: >
    SELECT level, count(*) AS count, bool_or(is_default) AS is_default FROM clusters
    WHERE dataset = $dataset AND kind = 'cluster' GROUP BY level
  order: level
level_clusters:
  sql: >
    SELECT cluster_id, name, size, description, rate, low, high FROM clusters
    LEFT JOIN (SELECT cluster_id, rate, low, high FROM cluster_outcomes WHERE outcome IS NOT DISTINCT FROM $outcome) USING (cluster_id)
    WHERE dataset = $dataset AND level = $level
  order: size DESC, cluster_id
outcomes:
  sql: >
    SELECT outcome, sum(rate * known) / sum(known) AS rate,
      (SELECT min(name) FROM store.columns WHERE dataset = $dataset AND role = 'target') AS target
    FROM cluster_outcomes JOIN clusters USING (dataset, cluster_id) WHERE dataset = $dataset AND is_default GROUP BY outcome
  order: rate, outcome
cluster_outcomes:
  sql: FROM cluster_outcomes WHERE dataset = $dataset AND cluster_id = $cluster
  order: rate DESC, outcome
cluster_map:
  sql: >
    SELECT item_id, items.name, x, y, c.name AS cluster, size, cluster_id
    FROM store.cluster_map JOIN items USING (dataset, item_id) JOIN memberships USING (dataset, item_id)
    JOIN clusters c USING (dataset, cluster_id) WHERE dataset = $dataset AND level = $level AND is_second IS NOT TRUE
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
