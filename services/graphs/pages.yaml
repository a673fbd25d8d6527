graph_score: FROM models WHERE dataset = $dataset AND model = 'decision graph'
models: >
  SELECT *, format('{:.1f}–{:.1f}%', 100 * balanced_accuracy_low, 100 * balanced_accuracy_high) AS interval,
  round(auc, 3) AS area, round(brier, 3) AS error,
  CASE WHEN mcnemar_p_value < 0.001 THEN '< 0.001' ELSE format('{:.3f}', mcnemar_p_value) END AS p
  FROM models WHERE dataset = $dataset
confusion:
  sql: SELECT actual, predicted, rows FROM confusion WHERE dataset = $dataset AND model = 'decision graph' AND rows > 0
  order: rows DESC, actual, predicted
classes: SELECT DISTINCT unnest([actual, predicted]) AS class FROM confusion WHERE dataset = $dataset ORDER BY 1
drivers: {sql: FROM drivers WHERE dataset = $dataset, order: rank}
calibration: FROM calibration WHERE dataset = $dataset ORDER BY class, band
thresholds: {sql: FROM thresholds WHERE dataset = $dataset, order: threshold}
test_score: FROM test_scores WHERE dataset = $dataset
predictions: {sql: "SELECT * EXCLUDE (dataset) REPLACE (CASE WHEN fold > 0 THEN predicted END AS predicted) FROM predictions WHERE dataset = $dataset", order: item_id}
prediction: >
  SELECT *, (SELECT avg((other.actual = coalesce(own.published_class, own.predicted))::INTEGER) FROM predictions other
  WHERE other.dataset = $dataset) AS base_rate
  FROM predictions own WHERE dataset = $dataset AND item_id = $item
