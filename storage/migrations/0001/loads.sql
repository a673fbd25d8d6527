CREATE TABLE store.loads (
    dataset VARCHAR NOT NULL, load_id BIGINT NOT NULL, truck VARCHAR NOT NULL, origin VARCHAR NOT NULL,
    route VARCHAR NOT NULL, stops INTEGER NOT NULL, orders INTEGER NOT NULL, departure TIMESTAMP, arrival TIMESTAMP,
    weight_kg DOUBLE, area_m2 DOUBLE, volume_m3 DOUBLE, pallets DOUBLE,
    fill DOUBLE NOT NULL, distance_km DOUBLE NOT NULL, cost DOUBLE NOT NULL
);

CREATE TABLE store.load_stops (
    dataset VARCHAR NOT NULL, load_id BIGINT NOT NULL, stop INTEGER NOT NULL, place VARCHAR NOT NULL,
    orders INTEGER NOT NULL, distance_km DOUBLE NOT NULL, arrival TIMESTAMP, departure TIMESTAMP, deadline TIMESTAMP
);

-- particulars: the order as it was planned, so that a change to another of its columns moves nothing.
CREATE TABLE store.load_orders (
    dataset VARCHAR NOT NULL, load_id BIGINT NOT NULL, item_id BIGINT NOT NULL, stop INTEGER NOT NULL,
    particulars VARCHAR NOT NULL
);

CREATE TABLE store.unplanned_orders (dataset VARCHAR NOT NULL, item_id BIGINT NOT NULL, reason VARCHAR NOT NULL);

-- A hash of the settings and files that the loads follow.
CREATE TABLE store.load_inputs (dataset VARCHAR NOT NULL, fingerprint VARCHAR NOT NULL);
