item_load: SELECT load_id FROM store.load_orders WHERE dataset = $dataset AND item_id = $item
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
