loads:
  about: One row for each truck's trip, where orders are consolidated.
  sql: FROM store.loads
  columns:
    load_id: Stays with the load that keeps most of its orders, and is never used again.
    truck: The cheapest type of truck that has room and is in time.
    origin: Where it is loaded.
    route: Its stops, in order.
    stops: How many places it delivers to.
    orders: How many orders it carries.
    departure: When its last order is available; empty when orders have no times.
    arrival: When it reaches its last stop.
    weight_kg: The orders' weight, if they have one.
    area_m2: The floor that the orders take, if they state it.
    volume_m3: The orders' volume, if they have one.
    pallets: The orders' pallets, if they are counted.
    fill: The share of the truck that is taken, by the tightest measure, from 0 to 1.
    distance_km: The length of the trip, with the way back if loads.returns is set.
    cost: The truck's cost for a load, plus its cost for the distance.

load_stops:
  about: One row for each delivery stop of each load.
  sql: FROM store.load_stops
  columns:
    load_id: The load.
    stop: Counts from 1 along the route.
    place: Where the truck stops.
    orders: How many orders it leaves there.
    distance_km: How far it has driven since the origin.
    arrival: When it arrives.
    departure: When it can drive on.
    deadline: The earliest deadline of the orders for this stop.

load_orders:
  about: One row for each order that is on a load. The others are in unplanned_orders.
  sql: >
    SELECT dataset, load_id, item_id, name, stop, place, arrival
    FROM store.load_orders JOIN store.items USING (dataset, item_id) JOIN store.load_stops USING (dataset, load_id, stop)
  columns:
    load_id: The load.
    item_id: The order; join it to the dataset's own table for its columns.
    name: The order's id, or else its row number.
    stop: The stop at which it is delivered.
    place: Its destination.
    arrival: When it gets there.

unplanned_orders:
  about: One row for each order that fits no truck.
  sql: FROM store.unplanned_orders JOIN store.items USING (dataset, item_id)
  columns:
    item_id: The order.
    name: The order's id, or else its row number.
    reason: Why, such as its size, its deadline, a missing distance or an empty cell.
