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
