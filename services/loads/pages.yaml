item_load: >
  SELECT load_id, status, stop, place, arrival, origin, departure FROM manifest
  WHERE dataset = $dataset AND item_id = $item
item_unplanned: SELECT reason FROM unplanned_orders WHERE dataset = $dataset AND item_id = $item
load_totals: >
  SELECT count(*) AS loads, coalesce(sum(orders), 0) AS orders, coalesce(sum(distance_km), 0) AS distance_km,
    coalesce(sum(cost), 0) AS cost
  FROM loads WHERE dataset = $dataset
loads: {sql: SELECT * EXCLUDE (dataset) FROM loads WHERE dataset = $dataset, order: "departure, load_id"}
load: FROM store.loads WHERE dataset = $dataset AND load_id = $load
open_loads: >
  SELECT load_id, truck, route, fill FROM store.loads,
    (SELECT any_value(origin) AS own_origin, any_value(leaves) AS own_time FROM store.loads WHERE load_id = $load)
  WHERE dataset = $dataset AND status = 'planned' AND load_id <> $load
  ORDER BY origin <> own_origin, abs(leaves - own_time), load_id LIMIT 50
load_stops: {sql: FROM load_stops WHERE dataset = $dataset AND load_id = $load, order: stop}
load_course: {sql: FROM store.load_stops WHERE dataset = $dataset AND load_id = $load, order: stop}
other_places: >
  SELECT DISTINCT place, latitude, longitude FROM store.load_stops
  WHERE dataset = $dataset AND latitude IS NOT NULL ORDER BY hash(place), latitude, longitude LIMIT 1000
load_orders: {sql: FROM manifest WHERE dataset = $dataset AND load_id = $load, order: position}
load_members: {sql: FROM load_orders WHERE dataset = $dataset AND load_id = $load, order: item_id}
unplanned_orders: {sql: FROM unplanned_orders WHERE dataset = $dataset, order: item_id}
