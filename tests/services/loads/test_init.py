from kinfold.services.demo.orders import generate_orders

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
