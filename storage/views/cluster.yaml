clusters:
  about: One row for each cluster on each level, and for each form.
  sql: >-
    SELECT clusters.*, typical FROM store.clusters LEFT JOIN (
      SELECT dataset, cluster_id, list(name ORDER BY list_position(typical_ids, item_id)) AS typical
      FROM (SELECT dataset, cluster_id, typical_ids, unnest(typical_ids) AS item_id FROM store.clusters)
      JOIN store.items USING (dataset, item_id) GROUP BY dataset, cluster_id
    ) USING (dataset, cluster_id)
  columns:
    cluster_id: Lasts as long as the cluster does, and is never used again.
    parent_id: The cluster one level up that holds this one; empty on level 1.
    level: 1 is the coarsest. Each level of clusters holds every item once; forms come last.
    name: Kept until it no longer fits, the cluster takes in another, or a person renames it.
    size: How many items it holds, second memberships apart.
    description: An if-then rule for its members, with its precision and coverage.
    kind: cluster, or form for documents that descend from one wording.
    is_default: Whether it is on the level that `assignments` and the later stages use.
    precision: The share of the items that meet the description which are in the cluster.
    coverage: The share of the cluster's items that meet the description.
    typical: The names of up to three items nearest to its centre, the nearest first.
    typical_ids: The ids of those items.

assignments:
  about: One row for each item, with its cluster on the default level.
  sql: FROM store.assignments JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The item.
    name: The item's name.
    cluster_id: Its cluster on the default level.
    form_id: A document's form; empty for a one-off, and for records.
    strength: Its cluster's share of the offers that it got, up to 1, and less if most of its values are missing; 1 where its form or an edit placed it.
    outlier_score: 0 if it is as close to others as is usual in its cluster, 0.5 if twice as far, and towards 1 beyond.
    placed_by: offer, form when it follows the other documents of its form, or edit.

memberships:
  about: Each item's cluster on every level, its form, and any second cluster that it nearly joined.
  sql: FROM store.memberships
  columns:
    item_id: The item.
    cluster_id: A cluster or form that it belongs to.
    strength: How firmly it belongs, up to 1.
    is_second: Whether this is a second membership, on the default level, which sizes do not count.

cluster_profiles:
  about: What sets each cluster apart. The figures are those of all items; beyond 3,000, a sample chooses the traits.
  sql: FROM store.cluster_profiles
  columns:
    cluster_id: The cluster.
    rank: 1 for its most distinctive trait.
    trait: The trait in words, such as `high weight` or `carrier Northline`.
    attribute: The column, or the kind of descriptor term.
    measure: median for a number (mean if the medians are alike), median_day for a date as days from 1970, and share for a category or term.
    inside: That measure within the cluster.
    overall: That measure over all items.
    distinction: From 0 to 1; how much the trait tells the cluster from the other items.

cluster_outcomes:
  about: The target's rate in each cluster, for each of its 12 commonest classes. The target plays no part in forming clusters.
  sql: FROM store.cluster_outcomes JOIN store.clusters USING (dataset, cluster_id)
  columns:
    cluster_id: The cluster, on any level.
    name: Its name.
    outcome: The class; empty for a number with many values.
    count: The members of that class.
    known: The members whose target is known.
    rate: The share of those that are of the class; for a number with many values, its mean.
    low: The lower end of the 95% interval (Wilson's, or Student's for a mean). The rows of one group count as one observation.
    high: The upper end.

cluster_sizes:
  about: The size of each cluster of the default level, at each run that computed the clusters.
  sql: >-
    SELECT cluster_sizes.*, started_at FROM store.cluster_sizes LEFT JOIN log.runs USING (dataset, run_id)
  columns:
    run_id: The run.
    started_at: When the run began, in UTC.
    cluster_id: The cluster.
    name: Its name at the time.
    size: How many items it held.

cluster_map:
  about: A place on a flat map for up to about 3,000 items, drawn from every cluster.
  sql: FROM store.cluster_map JOIN store.assignments USING (dataset, item_id) JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The item.
    name: The item's name.
    cluster_id: Its cluster on the default level.
    x: From -1 to 1. Similar items lie near each other; the axes have no meaning of their own.
    y: From -1 to 1.
