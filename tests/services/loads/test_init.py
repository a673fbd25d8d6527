import polars as pl
import pytest

from kinfold.services.demo.orders import generate_orders
from tests.services.loads.conftest import write_two_vans

ORDERS = [
    "No,Ship From,Ship To,Order Date,Pickup Date,Delivery Date,Unit Weight,Gross Weight (lbs),CBM,Hazmat",
    "A1,Hub,Near,2030-01-01,2030-01-07,2030-01-08,3,900,2.5,none",
    "A2,Hub,Far,2030-01-02,2030-01-07,2030-01-09,4,700,1.5,flammable",
    "A3,Hub,Far,2030-01-02,2030-01-08,2030-01-09,5,800,1.5,oxidiser",
]


def init(kinfold, path, *words):
    return kinfold("loads", "init", path, "--dataset", "sample", *words)


def test_init_finds_roles_units_and_the_files_beside_the_orders(depot, kinfold, workspace):
    depot.write("Trucks.csv", "type,capacity_t,cost_per_km,speed_kmh", "lorry,2,1.5,60")
    depot.write("distances.csv", "a,b,distance", "Hub,Near,100000", "Hub,Far,150000", "Near,Far,50000")
    code, output, _ = init(kinfold, depot.write("orders.csv", *ORDERS))
    loads = workspace.settings("sample").loads
    assert code == 0
    assert (loads.origin, loads.destination) == ("Ship From", "Ship To")
    assert (loads.available, loads.deadline) == ("Pickup Date", "Delivery Date")
    assert (loads.weight, loads.weight_unit, loads.volume) == ("Gross Weight (lbs)", "lb", None)
    assert (loads.never_together, loads.distance_unit) == ([["flammable", "oxidiser"]], "m")
    assert "CBM limits no load" in output and "m is a guess" in output


def test_init_keeps_settings_that_are_there_and_takes_what_it_is_told(depot, kinfold, workspace):
    path = depot.write("orders.csv", "where,kg", "Near,5", "Far,6")
    roads = depot.write("roads.csv", "from,to,km", "Hub,Near,100")
    told = ["--set", "destination=where", "--set", "depot=Hub", "--distances", roads]
    for count, advice in [(0, "--set destination=COLUMN"), (2, "--set depot=PLACE"), (4, "--distances FILE")]:
        code, _, errors = init(kinfold, path, *told[:count])
        assert (code, workspace.datasets()) == (2, []) and advice in errors
    assert "only an example" in init(kinfold, path, *told)[1]
    assert "--replace" in init(kinfold, path, *told)[2]
    assert init(kinfold, path, *told, "--set", "max_stops=5", "--replace")[0] == 0
    assert workspace.settings("sample").loads.max_stops == 5


def test_orders_go_by_their_own_names_and_coordinates_are_only_for_roads(depot, kinfold, analyse):
    (orders := generate_orders(60)).write_csv(path := depot.folder / "orders.csv")
    assert init(kinfold, path)[0] == 0
    result = analyse(path, until="loads")
    assert set(result.frame("FROM load_orders")["name"]) == set(orders["order_id"])
    assert not result.rows("FROM cluster_profiles WHERE regexp_matches(attribute, '_(lat|lon)$')")


def test_a_changed_fleet_plans_anew_and_reruns_nothing_else(depot, kinfold, analyse):
    path = depot.folder / "orders.csv"
    generate_orders(60).write_csv(path)
    depot.write("fleet.csv", "name,weight_kg,pallets", "small,8000,20")
    assert init(kinfold, path)[0] == 0
    assert analyse(path).rows("SELECT truck, sum(orders) FROM loads GROUP BY 1") == [("small", 60)]
    depot.write("fleet.csv", "name,weight_kg,pallets", "large,9000,30")
    result = analyse(path)
    assert result.rows("SELECT DISTINCT truck FROM loads") == [("large",)]
    assert [name for name, run in result.stages.items() if run.outcome == "computed"] == ["loads", "publish"]
    assert analyse(path, {"loads": None}, until="loads").rows("FROM loads") == []


def test_two_vans_serve_four_windows_and_the_manifest_says_how(depot, kinfold, analyse):
    path, file = write_two_vans(depot), depot.folder / "out.csv"
    assert "Not used" not in init(kinfold, path)[1]
    result = analyse(path, until="loads")
    assert result.rows(
        "SELECT route, strftime(departure, '%H:%M'), strftime(back_at, '%H:%M'), cost FROM loads "
        "ORDER BY load_id"
    ) == [
        ("South", "07:00", "09:45", 120),
        ("East > Farm", "08:00", "16:50", 130),
        ("North", "13:00", "15:45", 120),
    ]
    assert result.value("SELECT waiting_minutes FROM load_stops WHERE place = 'Farm'") == 310
    for view, first in [
        ("manifest", "load_id,truck,status"),
        ("load_orders", "dataset,load_id,item_id,name,stop"),
    ]:
        assert kinfold("export", view, "-o", file)[0] == 0
        manifest = pl.read_csv(file)
        assert ",".join(manifest.columns).startswith(first) and "pallets" not in manifest.columns
        assert manifest.select("name", "truck", "weight_kg", "weight_kg (order)", "note").rows() == [
            (name, "van", kg, kg, f"for {name}")
            for name, kg in zip("BCDA", (900, 100, 900, 900), strict=True)
        ]


@pytest.mark.parametrize(
    ("headers", "roles"),
    [
        ("Ready,Earliest Delivery,Latest Delivery", "available window_start deadline"),
        ("tw_end,tw_start,release", "deadline window_start available"),
        ("Deliver from,Deliver until,Pickup until", "window_start deadline -"),
        ("ready_at,earliest,latest", "available window_start deadline"),
        ("earliest,latest", "available deadline"),
        ("PickupWindowStart,PickupWindowEnd,Delivery Date", "available - deadline"),
        ("Delivery Date,Opens,Closes,Order Date", "- window_start deadline available"),
    ],
)
def test_each_time_gets_its_role_or_is_named_as_unused(depot, kinfold, workspace, headers, roles):
    write_two_vans(depot)
    names = dict(zip(headers.split(","), roles.split(), strict=True))
    rows = [f"Hub,North,{kg},{kg},{',2030-01-07 06:00' * len(names)}".replace(",,", ",") for kg in (5, 7)]
    output = init(kinfold, depot.write("orders.csv", f"from,to,kg,Unloading (hours),{headers}", *rows))[1]
    loads = workspace.settings("sample").loads
    assert (loads.service, loads.service_unit, loads.origin) == ("Unloading (hours)", "h", "from")
    found = {getattr(loads, role): role for role in ("available", "window_start", "deadline")}
    assert {name: found.get(name, "-") for name in names} == names
    assert all(f"of the orders: {name}." in output for name, role in names.items() if role == "-")


def test_constraints_that_are_not_kept_are_named(depot, kinfold, analyse):
    write_two_vans(depot)
    header = (
        "Type,Truck number,Payload kg,Available volume,Quantity,Shift length (min),Axles,Tail lift,Colour"
    )
    depot.write("fleet.csv", header, "van,4711,1000,9,1,90,2,rear,red", "old,4712,5000,30,0,,3,side,blue")
    rows = ["Hub,North,5,high,08:00,ring", "Hub,North,2000,low,09:00,knock"]
    output = init(
        kinfold, path := depot.write("orders.csv", "from,to,kg,Priority,Opening hours,Note", *rows)
    )[1]
    assert "of the orders: Priority and Opening hours." in output
    assert (
        "of the fleet: Truck number, Axles and Tail lift." in output and "volume_m3 limits no load" in output
    )
    assert analyse(path, until="loads").rows("SELECT reason FROM unplanned_orders ORDER BY name") == [
        ("Even alone, its trip takes 2 h, and the longest shift of a van is 1 h 30 min.",),
        ("It is 2000 kg, and the largest truck takes 1000.",),
    ]
