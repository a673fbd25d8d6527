-- Loads are a stage of their own. With a stored result, its first run keeps the standing plan.
INSERT INTO store.stages
SELECT dataset, 'loads', 2, '', '', 0, list_filter(summary, lambda line: line LIKE 'Saving: %'), []
FROM store.stages WHERE stage = 'cluster';

UPDATE store.stages SET summary = list_filter(summary, lambda line: line NOT LIKE 'Saving: %') WHERE stage = 'cluster';

-- That run checks each standing load against the rules, whatever settings it was planned with.
DELETE FROM store.load_inputs;

-- leaves, back: as the search has them, in microseconds. edit_id: the correction that keeps the load.
-- most_...: its truck's limits.
ALTER TABLE store.loads ADD status VARCHAR DEFAULT 'planned';
ALTER TABLE store.loads ADD edit_id BIGINT;
ALTER TABLE store.loads ADD leaves BIGINT;
ALTER TABLE store.loads ADD back BIGINT;
ALTER TABLE store.loads ADD back_at TIMESTAMP;
ALTER TABLE store.loads ADD trip_hours DOUBLE;
ALTER TABLE store.loads ADD origin_latitude DOUBLE;
ALTER TABLE store.loads ADD origin_longitude DOUBLE;
ALTER TABLE store.loads ADD most_weight_kg DOUBLE;
ALTER TABLE store.loads ADD most_area_m2 DOUBLE;
ALTER TABLE store.loads ADD most_volume_m3 DOUBLE;
ALTER TABLE store.loads ADD most_pallets DOUBLE;
ALTER TABLE store.loads ADD most_hours DOUBLE;

ALTER TABLE store.load_stops ADD delivery_start TIMESTAMP;
ALTER TABLE store.load_stops ADD waiting_minutes DOUBLE DEFAULT 0;
ALTER TABLE store.load_stops ADD opens TIMESTAMP;
ALTER TABLE store.load_stops ADD latitude DOUBLE;
ALTER TABLE store.load_stops ADD longitude DOUBLE;

ALTER TABLE store.load_orders ADD position INTEGER;
ALTER TABLE store.load_orders ADD moved BOOLEAN DEFAULT false;
ALTER TABLE store.load_orders ADD arrival TIMESTAMP;
ALTER TABLE store.load_orders ADD delivered TIMESTAMP;
ALTER TABLE store.load_orders ADD window_start TIMESTAMP;
ALTER TABLE store.load_orders ADD deadline TIMESTAMP;
ALTER TABLE store.load_orders ADD weight_kg DOUBLE;
ALTER TABLE store.load_orders ADD area_m2 DOUBLE;
ALTER TABLE store.load_orders ADD volume_m3 DOUBLE;
ALTER TABLE store.load_orders ADD pallets DOUBLE;

-- particulars: of an order that the search left out, so that it is not new at every run.
ALTER TABLE store.unplanned_orders ADD particulars VARCHAR;

UPDATE store.load_stops SET delivery_start = arrival;
UPDATE store.load_orders own SET position = stops.position, arrival = stops.arrival
FROM (
    SELECT item_id, load_stops.arrival, row_number() OVER (PARTITION BY load_id ORDER BY stop, item_id) AS position
    FROM store.load_orders JOIN store.load_stops USING (dataset, load_id, stop)
) stops
WHERE stops.item_id = own.item_id;
