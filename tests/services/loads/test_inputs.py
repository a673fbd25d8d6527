from datetime import datetime

import pytest

from kinfold.core.errors import InputError
from kinfold.services.datasets.queries.lookups import Lookup
from kinfold.services.loads.exports import left_out, manifest_query

TRUCK = {"name": "lorry", "weight_kg": 1000, "speed_kmh": 50}
HEADER = "to,kg,ready,due"
DAY = "2030-01-07 06:00,2030-01-07 20:00"


@pytest.fixture
def loads(depot):
    return {
        "depot": "Hub",
        "destination": "to",
        "weight": "kg",
        "available": "ready",
        "deadline": "due",
        "fleet": [TRUCK],
        "distances": depot.write("roads.csv", "from,to,km", "Hub,Near,100", "Far,Hub,150", "Near,Far,50"),
    }


def test_each_order_that_fits_no_truck_has_its_reason(depot, loads):
    rows = [f"Near,1200,{DAY}", f"Nowhere,5,{DAY}", "Far,5,2030-01-07 06:00,2030-01-07 08:00"]
    rows += [f"Near,,{DAY}", f"Near,-4,{DAY}", f",5,{DAY}"]
    depot.plan(depot.write("orders.csv", HEADER, *rows), loads)
    assert [reason for (reason,) in depot.rows("SELECT reason FROM unplanned_orders ORDER BY name")] == [
        "It is 1200 kg, and the largest truck takes 1000.",
        "The distances have no road from Hub to Nowhere.",
        "It is due at 2030-01-07 08:00 and cannot arrive before 2030-01-07 09:00 (150 km).",
        "Its kg is empty.",
        "Its kg is negative.",
        "Its to is empty.",
    ]
    assert depot.summary == ["6 orders cannot go on any truck; unplanned_orders says why."]


def test_windows_and_services_that_make_no_sense_have_their_reasons(depot, loads):
    rows = [
        f"Near,5,{DAY},2030-01-08 06:00,5",
        f"Near,6,{DAY},,-1",
        f"Near,7,{DAY},,600000",
        f"Near,8,{DAY},,",
    ]
    loads |= {"window_start": "opens", "service": "takes"}
    depot.plan(depot.write("orders.csv", f"{HEADER},opens,takes", *rows), loads)
    assert [reason for (reason,) in depot.rows("SELECT reason FROM unplanned_orders ORDER BY name")] == [
        "Its opens is after its due.",
        "Its takes is negative.",
        "Its takes is more than a year.",
    ]


def test_without_times_a_counted_truck_makes_one_trip(depot, loads):
    del loads["available"], loads["deadline"]
    loads["fleet"] = [TRUCK | {"count": 2}]
    depot.plan(depot.write("orders.csv", "to,kg", "Near,900", "Far,901", "Near,902"), loads)
    assert depot.rows("SELECT route, departure FROM loads") == [("Near", None)] * 2
    assert "2 × lorry" in depot.rows("SELECT reason FROM unplanned_orders")[0][0]


def test_a_window_alone_says_when_to_leave(depot, loads):
    loads["window_start"] = loads.pop("available")
    depot.plan(depot.write("orders.csv", HEADER, f"Near,5,{DAY}", f"Far,6,{DAY}"), loads)
    assert depot.rows("SELECT route, departure FROM loads") == [("Near > Far", datetime(2030, 1, 7, 4))]


def test_no_order_is_complete(depot, loads):
    depot.plan(depot.write("orders.csv", HEADER, f"Near,,{DAY}", f"Far,,{DAY}"), loads)
    assert len(depot.rows("FROM unplanned_orders")) == 2


def test_a_load_may_be_exactly_full_and_exactly_on_time(depot, loads):
    rows = [f"Near,333.3,{DAY}", f"NEAR,333.3,{DAY}", "Far,333.4,2030-01-07 05:00,2030-01-07 09:00"]
    depot.plan(depot.write("orders.csv", HEADER, *rows), loads)
    assert depot.rows("SELECT lower(route), fill, distance_km, arrival FROM loads") == [
        ("near > far", 1, 150, datetime(2030, 1, 7, 9))
    ]
    assert "40.0% less distance than 2 direct trucks" in depot.summary[1]


def test_a_date_alone_is_the_whole_day_and_an_empty_deadline_is_none(depot, loads):
    depot.plan(depot.write("orders.csv", HEADER, "Near,5,2030-01-07,2030-01-07", "Far,6,2030-01-06,"), loads)
    assert depot.rows("SELECT orders, departure FROM loads") == [(2, datetime(2030, 1, 7))]


def test_units_a_matrix_and_a_fleet_file_are_read_as_named(depot):
    settings = {
        "depot": "007",
        "destination": "^t.*$",
        "weight": 'Mass "t"',
        "fleet": depot.write("fleet.csv", "Vehicle;Payload (lbs);Cost per mile;Fixed cost", "A;4410;2;10"),
        "distances": depot.write("roads.csv", "miles,7,8,9", "7,0,10,30", "8,10,0,", "9,30,,0"),
    }
    depot.plan(depot.write("orders.csv", '^t.*$,"Mass ""t"""', "8,1.5", "8,0.5", "9,0.1"), settings)
    assert depot.rows("SELECT route, weight_kg, cost, departure FROM loads ORDER BY route") == [
        ("8", 2000, pytest.approx(30), None),
        ("9", 100, pytest.approx(70), None),
    ]


def test_coordinates_give_great_circles_also_across_the_date_line(depot, loads):
    del loads["distances"]
    loads["places"] = depot.write("places.csv", "place,lat,lon", "Hub,0,179.5", "Near,0,-179.5", "Far,95,0")
    depot.plan(depot.write("orders.csv", HEADER, f"Near,5,{DAY}", f"Far,6,{DAY}"), loads)
    assert depot.rows("SELECT distance_km FROM loads") == [(pytest.approx(111.195 * 1.25, rel=1e-5),)]
    assert depot.rows("SELECT reason FROM unplanned_orders") == [
        ("Far has no valid latitude and longitude.",)
    ]


def test_separated_orders_never_share_and_a_misspelt_kind_is_named(depot, loads):
    rows = [f"Near,{kg},{DAY},{cold},3" for kg, cold in enumerate(["yes", "no", "yes", ""], 1)]
    loads |= {"separate_by": ["cold"], "kind": "class", "never_together": [[3, 8]]}
    depot.plan(depot.write("orders.csv", f"{HEADER},cold,class", *rows), loads)
    assert depot.rows("SELECT weight_kg, orders FROM loads ORDER BY ALL") == [(2, 1), (4, 1), (4, 2)]
    assert depot.summary[-1] == "No order's class is 8, which never_together names."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weight": "kgs"}, "Did you mean 'kg'"),
        ({"weight": "to"}, "does not hold numbers"),
        ({"deadline": "kg"}, "does not hold dates"),
        ({"pallets": "kg"}, "Truck lorry has no pallets"),
        ({"origin": "to"}, "either origin"),
        ({"fleet": "nowhere.csv"}, "Correct loads.fleet"),
        ({"fleet": [TRUCK | {"speed_kmh": 0}]}, "truck lorry, speed_kmh"),
        ({"fleet": [TRUCK | {"wheels": 4}]}, "truck lorry, wheels"),
        ({"max_stops": 201}, "max_stops"),
    ],
)
def test_wrong_settings_are_named(depot, loads, change, message):
    with pytest.raises(InputError, match=message):
        depot.plan(depot.write("orders.csv", HEADER, f"Near,5,{DAY}", f"Far,6,{DAY}"), loads | change)


def test_two_distances_for_one_road_are_refused(depot, loads):
    depot.write("roads.csv", "from,to,km", "Hub,Near,100", "hub,Near,120")
    with pytest.raises(InputError, match="one distance from hub to near"):
        depot.plan(depot.write("orders.csv", HEADER, f"Near,5,{DAY}", f"Far,6,{DAY}"), loads)


@pytest.mark.parametrize(
    ("typed", "loads_formed", "said"),
    [
        ("Type 2", 2, "Saving"),
        ("TYPE-02", 2, "Saving"),
        ("tpye_2", 2, "takes “tpye_2” as type_2"),
        ("type 2 (drums)", 2, "takes “type 2 (drums)” as type_2"),
        ("type", 1, "1 order cannot go"),
        ("type_3", 1, "free to share any truck: type_3"),
        ("non type_2", 1, "2 orders in 1 load"),
    ],
)
def test_a_mistyped_kind_never_shares_unseen(depot, loads, typed, loads_formed, said):
    loads |= {"kind": "class", "never_together": [["type_1", "type_2"]]}
    depot.plan(
        depot.write("orders.csv", f"{HEADER},class", f"Near,1,{DAY},type_1", f"Near,2,{DAY},{typed}"), loads
    )
    assert depot.rows("SELECT count(*) FROM loads") == [(loads_formed,)]
    assert said in " ".join(depot.summary)


def test_rows_that_are_parts_of_orders_are_called_items(depot, loads):
    rows = [f"Near,{kg},{DAY},A1,P{kg}" for kg in (1, 2, 999_999)]
    depot.plan(depot.write("orders.csv", f"{HEADER},Order_ID,Item_ID", *rows), loads, id="Item_ID")
    assert depot.summary[0].startswith("2 items of 1 order (Order_ID) in 1 load")
    with depot.workspace.writing("sample") as store:
        assert list(store.frame(manifest_query(store)).columns)[-1] == "Item_ID"
        assert list(store.frame(manifest_query(store, "load_orders")).columns)[-1] == "Item_ID (order)"
        assert "leaves out 1 unplanned row" in left_out(store)
        with pytest.raises(InputError, match=r"is the Order_ID of 3 items.* Item_ID: P1, P2 and P999999"):
            Lookup(store).item("a1")
