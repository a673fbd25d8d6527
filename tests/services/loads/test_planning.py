from dataclasses import replace
from datetime import timedelta
from functools import cache

import polars as pl
import pytest

from tests.services.loads.checker import Rules
from tests.services.loads.conftest import TRUCKS

ROAD_TRAIN = {"name": "road train", "weight_kg": 3e4, "pallets": 60, "cost_per_km": 1.3, "speed_kmh": 70}


@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        (0, {}),
        (1, {"max_stops": 1}),
        (2, {"stop_minutes": 90, "returns": True}),
        (3, {"max_stops": 8, "stop_minutes": 10, "never_together": []}),
    ],
)
def test_no_load_breaks_a_rule_and_each_has_its_cheapest_truck(depot, seed, rules):
    depot.draw(200, seed)
    depot.rules |= rules
    if rules.get("max_stops", 3) > 3:
        depot.trucks = [*depot.trucks, ROAD_TRAIN]
    loads = depot.run()
    assert loads["orders"].sum() > 1.5 * loads.height
    assert loads["stops"].max() >= min(rules.get("max_stops", 3), 4)
    assert depot.rows("FROM unplanned_orders")


@pytest.mark.parametrize("seed", [0, 2, 3, 5])
def test_windows_services_shifts_and_counts_are_kept_from_run_to_run(depot, seed):
    depot.draw(90, seed, windows=True)
    depot.trucks = [
        truck | {"count": 1 + seed, "max_hours": 9 + 3 * place} for place, truck in enumerate(TRUCKS)
    ]
    depot.rules |= {"max_stops": 2 + 4 * (seed % 2), "stop_minutes": 5 * seed, "returns": seed % 3 == 0}
    late = dict(depot.orders.popitem() for _ in range(4))
    first, before = depot.run(), depot.placement()
    assert first["orders"].sum() > first.height
    assert seed or depot.rows("FROM unplanned_orders WHERE reason LIKE 'No truck is free%'")
    depot.orders |= late
    depot.run()
    assert before.keys() <= depot.placement().keys()


@pytest.mark.parametrize(
    "spoil", ["kind", "deadline", "sizes", "opens", "service_minutes", "count", "max_hours"]
)
def test_the_checker_notices_a_broken_rule(depot, spoil):
    depot.draw(20)
    depot.run()
    [(first, second, *_)], *_ = depot.rows(
        "SELECT list(name) FROM load_orders GROUP BY load_id ORDER BY -count(*)"
    )
    order = depot.orders[first]
    spoilt = {
        "kind": "food",
        "deadline": order.available - timedelta(1),
        "sizes": {"weight_kg": 1e5, "pallets": 1},
        "opens": order.deadline + timedelta(1),
        "service_minutes": 5,
    }
    if spoil in spoilt:
        depot.orders[first] = replace(order, **{spoil: spoilt[spoil]})
        depot.orders[second] = replace(depot.orders[second], **{"kind": "acid"} if spoil == "kind" else {})
    else:
        depot.trucks = [truck | {spoil: 1} for truck in depot.trucks]
    with depot.workspace.writing("sample") as store, pytest.raises(AssertionError):
        depot.check(store)


@pytest.mark.parametrize("seed", range(3))
def test_a_small_plan_is_the_cheapest_of_all(depot, seed):
    depot.draw(9, seed)
    depot.orders = {name: replace(order, origin="Town A") for name, order in depot.orders.items()}
    cost = depot.run()["cost"].sum()
    orders, rules = (
        [depot.orders[name] for name in depot.placement()],
        Rules(depot.trucks, depot.km, **depot.rules),
    )

    @cache
    def alone(subset):
        chosen = [order for bit, order in enumerate(orders) if subset >> bit & 1]
        return rules.least_cost(chosen) if len({order.destination for order in chosen}) <= 3 else float("inf")

    @cache
    def least(left):
        loads = (part for part in range(1, left + 1) if part & left == part and part & left & -left)
        return min((alone(part) + least(left ^ part) for part in loads), default=0)

    assert cost == pytest.approx(least(2 ** len(orders) - 1))


def test_the_order_of_rows_does_not_matter(depot):
    depot.draw(80)
    first = depot.run()
    depot.orders = {f"re-{name}": order for name, order in reversed(depot.orders.items())}
    assert depot.run().drop("load_id").equals(first.drop("load_id"))


def test_standing_loads_move_only_for_changes_that_bear_on_them(depot):
    depot.draw(300)
    late = dict(depot.orders.popitem() for _ in range(3))
    first = depot.run()
    before = depot.placement()
    assert depot.run(remark=pl.lit("checked")).equals(first)

    depot.orders |= late
    cancelled, grown = list(before)[:2]
    del depot.orders[cancelled]
    depot.orders[grown] = replace(depot.orders[grown], sizes={"weight_kg": 8900, "pallets": 1})
    depot.run()
    after = depot.placement()
    assert sum(after.get(name) == load for name, load in before.items()) > 0.8 * len(before)
    assert depot.rows("FROM log.changes WHERE kind = 'load_changed'")


def test_another_fleet_or_other_roads_are_planned_anew(depot):
    depot.draw(100)
    first = depot.run()
    depot.trucks = [*depot.trucks, ROAD_TRAIN]
    assert depot.run().height < first.height
    depot.roads = {pair: 3 * km for pair, km in depot.roads.items()}
    depot.run()
