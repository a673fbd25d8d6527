loads:
  about: One row for each truck's trip, where orders are consolidated.
  sql: FROM store.loads
  columns:
    load_id: Stays with the load that keeps most of its orders, and is never used again.
    truck: The cheapest type of truck that has room, is in time and is free.
    origin: Where it is loaded.
    route: Its stops, in order.
    stops: How many stops it makes.
    orders: How many orders it carries.
    departure: Once its last order is available, a truck is free and it need not wait; empty when orders have no times.
    arrival: When it reaches its last stop.
    weight_kg: The orders' weight, if they have one.
    area_m2: The floor that the orders take, if they state it.
    volume_m3: The orders' volume, if they have one.
    pallets: The orders' pallets, if they are counted.
    fill: The share of the truck that is taken, by the tightest measure, from 0 to 1.
    distance_km: The length of the trip, with the way back if loads.returns is set.
    cost: The truck's cost for a load, plus its cost for the distance.
    status: Either planned, or as a dispatcher marked it, locked or gone.
    back_at: When its truck can be back at the origin, and so free for another load.
    trip_hours: From its departure to the end of its last stop, or with loads.returns to its return.

load_stops:
  about: One row for each delivery stop of each load.
  sql: FROM store.load_stops
  columns:
    load_id: The load.
    stop: Counts from 1 along the route.
    place: Where the truck stops.
    orders: How many orders it leaves there.
    distance_km: How far it has driven since the origin.
    arrival: When it arrives, which may be before it may deliver.
    departure: When it can drive on.
    deadline: The earliest deadline of the orders for this stop.
    delivery_start: When its first delivery here begins.
    waiting_minutes: How long it waits here for windows to open.

load_orders:
  about: One row for each order that is on a load. The others are in unplanned_orders.
  sql: >
    SELECT dataset, load_id, item_id, name, stop, place, own.arrival, position
    FROM store.load_orders own JOIN store.items USING (dataset, item_id)
    JOIN store.load_stops USING (dataset, load_id, stop)
    ORDER BY dataset, load_id, position
  columns:
    load_id: The load.
    item_id: The order; join it to the dataset's own table for its columns.
    name: The order's id, or else its row number.
    stop: The stop at which it is delivered.
    place: Its destination.
    arrival: When its delivery begins, after any waiting.
    position: Counts the load's orders from 1, as they are delivered.

manifest:
  about: One row for each order that is on a load, by load and stop. Its export adds the order's own columns.
  sql: >
    SELECT dataset, load_id, truck, status, origin, loads.departure, stop, place, name, own.arrival, delivered,
      window_start, own.deadline, own.weight_kg, own.area_m2, own.volume_m3, own.pallets, position, item_id
    FROM store.load_orders own JOIN store.items USING (dataset, item_id) JOIN store.loads loads USING (dataset, load_id)
    JOIN store.load_stops USING (dataset, load_id, stop)
    ORDER BY dataset, load_id, position
  columns:
    load_id: The load.
    truck: Its type of truck.
    status: Whether the load is planned, locked or gone.
    origin: Where it is loaded.
    departure: When it leaves there.
    stop: The stop at which the order is delivered.
    place: Its destination.
    name: The order's id, or else its row number.
    arrival: When its delivery begins, after any waiting.
    delivered: When its delivery is done.
    window_start: The time before which it may not be delivered.
    deadline: The time by which its delivery must begin.
    weight_kg: Its weight.
    area_m2: The floor that it takes.
    volume_m3: Its volume.
    pallets: Its pallets.
    position: Counts the load's orders from 1, as they are delivered.
    item_id: The order; join it to the dataset's own table for its columns.

unplanned_orders:
  about: One row for each order that is on no load.
  sql: FROM store.unplanned_orders JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The order.
    name: The order's id, or else its row number.
    reason: Why, such as its size, its window, the shift, a lack of trucks, a missing distance or an empty cell.
