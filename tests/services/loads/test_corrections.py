from pathlib import Path
from random import Random

import pytest

from kinfold.core.errors import InputError
from kinfold.services.corrections.actions import corrected_results, list_edits, undo_edit
from kinfold.tasks.chain import RunOptions, run_chain
from tests.cases import first_always
from tests.services.corrections.desk import Desk
from tests.services.loads.conftest import TRUCKS, write_two_vans

PLAN = (
    "SELECT list(name ORDER BY position), truck, departure, status FROM manifest "
    "GROUP BY load_id, truck, departure, status ORDER BY ALL"
)


def load_of(desk, name):
    return desk.value("SELECT load_id FROM load_orders WHERE name = $name", name=name)


def groups(desk):
    return sorted("".join(names) for names, *_ in desk.rows(PLAN))


def rewrite(desk, old, new):
    desk.path.write_text(desk.path.read_text().replace(old, new))
    return desk.run("loads")


def drop(desk, *names):
    lines = desk.path.read_text().splitlines(keepends=True)
    return rewrite(desk, "".join(lines), "".join(line for line in lines if line[0] not in names))


@pytest.fixture
def vans(depot, kinfold, workspace):
    path = Path(write_two_vans(depot))
    assert kinfold("loads", "init", path, "--dataset", "sample")[0] == 0
    return Desk(workspace, path, id="order_id").run("loads")


def move(kinfold, desk, name, to):
    return kinfold("edit", "move-order", name, to if to == "new" else load_of(desk, to), "--later")


def test_a_move_shows_at_once_lasts_and_can_be_undone(vans, kinfold):
    vans.set(loads__fleet=[{"name": "van", "weight_kg": 1000}])
    assert "Run the dataset first" in move(kinfold, vans, "C", "A")[2]
    vans.run("loads")
    target = load_of(vans, "A")
    assert f"Moved C to load {target}." in move(kinfold, vans, "C", "A")[1]
    assert "North" in kinfold("sql", "SELECT route FROM loads WHERE orders = 2")[1]
    shown = vans.rows(PLAN)
    assert groups(vans) == ["B", "CA", "D"] and vans.run("loads").rows(PLAN) == shown
    vans.lose_state(results_too=True)
    assert vans.run("loads").rows(PLAN) == shown and vans.statuses() == {1: "applied"}
    undo_edit(vans.workspace, "sample", 1)
    assert groups(vans) == ["A", "B", "CD"]
    assert move(kinfold, vans, "C", "new")[0] == 0
    run_chain(vans.workspace, "sample", RunOptions(force=["loads"]), until="loads")
    assert groups(vans) == ["A", "B", "C", "D"]


@pytest.mark.parametrize(
    ("settings", "change", "order", "to", "rule"),
    [
        ({}, ("", ""), "A", "D", "The load would be 1900 kg, and the largest truck takes 1000."),
        ({}, ("", ""), "C", "B", "no route through East and South"),
        ({}, ("", ""), "C", "D", "already"),
        ({}, ("14:00,2030-01-07 16:00", "15:30,2030-01-07 16:00"), "C", "A", "longest shift (van: 9 h)"),
        ({}, ("14:00,2030-01-07 16:00", "08:00,2030-01-07 09:00"), "C", "A", "within its window"),
        ({}, ("A,Hub,North", "A,East,North"), "C", "A", "one origin"),
        ({"loads__max_stops": 1}, ("", ""), "C", "A", "more than 1 stop"),
        ({"loads__separate_by": ["note"]}, ("", ""), "C", "A", "must agree in note"),
        ({"loads__kind": "note", "loads__never_together": [["for A", "for C"]]}, ("", ""), "C", "A", "kinds"),
        ({}, ("15:00,2030-01-07 17:00", "09:00,2030-01-07 09:30"), "C", "new", "2 × van"),
    ],
)
def test_a_move_that_breaks_a_rule_is_refused_with_it(vans, kinfold, settings, change, order, to, rule):
    vans.set(**settings)
    if to == "new":
        rewrite(vans, "900,2030-01-07 06:00,2030-01-07 08:00", "900,2030-01-07 07:30,2030-01-07 08:00")
    if rule == "within its window":
        drop(vans, "B")
    code, _, errors = move(kinfold, rewrite(vans, *change), order, to)
    assert code == 2 and rule in " ".join(errors.split()) and vans.statuses() == {}


def test_a_locked_load_takes_no_order_and_lapses_rather_than_break_a_rule(vans, kinfold):
    drop(vans, "B")
    assert f"Locked load {load_of(vans, 'A')}." in kinfold("edit", "lock", load_of(vans, "A"), "--later")[1]
    assert "is locked" in move(kinfold, vans, "C", "A")[2] and "no load 99" in kinfold("edit", "lock", 99)[2]
    text = vans.path.read_text()
    rewrite(vans, text, text + text.splitlines()[1].replace("A", "E").replace("900", "50") + "\n")
    assert "A" in groups(vans)
    rewrite(vans, "North,900", "North,1900")
    [edit] = list_edits(vans.workspace, "sample")
    assert edit.status == "lapsed" and "would be 1900 kg" in edit.reason
    assert rewrite(vans, "North,1900", "North,900").statuses() == {1: "applied"} and "A" in groups(vans)


def test_a_gone_load_stays_as_it_left_and_keeps_its_truck_away(vans, kinfold):
    assert kinfold("edit", "gone", load_of(vans, "C"), "--later")[0] == 0
    [left] = [load for load in vans.rows(PLAN) if load[-1] == "gone"]
    vans.set(loads__fleet=[{"name": "van", "weight_kg": 950, "count": 1}])
    assert vans.run("loads").rows(PLAN) == [left]
    assert drop(vans, "C", "D").rows(PLAN) == [] and vans.statuses() == {1: "applied"}
    undo_edit(vans.workspace, "sample", 1)
    assert groups(vans) == ["A", "B"]


def test_an_old_name_on_a_later_day_has_not_gone(vans, kinfold):
    kinfold("edit", "gone", load_of(vans, "C"), "--later")
    assert [load[-1] for load in rewrite(vans, "-01-07", "-01-08").rows(PLAN)] == ["planned"] * 3


def test_undoing_the_first_of_two_moves_to_one_load_frees_its_order(vans, kinfold):
    vans.set(loads__fleet=[{"name": "van", "weight_kg": 5000}])
    rewrite(vans, "B,Hub,South,900", "B,Hub,East,900")
    assert move(kinfold, vans, "A", "new")[0] == 0
    assert move(kinfold, vans, "C", "A")[0] == move(kinfold, vans, "B", "A")[0] == 0
    assert len(groups(vans.run("loads"))) == 2
    undo_edit(vans.workspace, "sample", 2)
    assert load_of(vans, "C") == load_of(vans, "D") != load_of(vans, "A") == load_of(vans, "B")


@pytest.mark.parametrize("seed", first_always(range(1, 3)))
@pytest.mark.slow
def test_any_history_of_corrections_and_changes_keeps_every_rule(depot, workspace, seed):
    depot.draw(40, seed, windows=True)
    depot.trucks = [truck | {"count": 3, "max_hours": 20} for truck in TRUCKS]
    depot.rules |= {"max_stops": 5}
    late, random = [depot.orders.popitem() for _ in range(6)], Random(seed)
    path, loads = depot.files()
    desk, fixed, made = Desk(workspace, path, id="ref", loads=loads).run("loads"), [], 0
    for _ in range(6):
        before, name = dict(desk.rows("SELECT name, load_id FROM load_orders")), None
        free = desk.rows("SELECT name, load_id, origin FROM manifest WHERE status = 'planned'")
        pairs = [(a[0], b[1]) for a in free for b in free if a[1] != b[1] and a[2] == b[2]]
        if random.random() < 0.4:
            desk.edit("lock_load", load_id=random.choice(free)[1], gone=random.random() < 0.5)
        for order, load in random.sample(pairs, min(len(pairs), 5)):
            try:
                desk.edit("move_order", item_id=desk.item(order), load_id=load)
            except InputError:
                continue
            name, made, before[order] = order, made + 1, load
            break
        assert before.items() <= dict(desk.rows("SELECT name, load_id FROM load_orders")).items()
        fixed = [load for load in desk.rows(PLAN) if load[-1] != "planned"]
        with corrected_results(workspace, "sample") as (store, _):
            depot.check(store)
        mates = {other for other in before if name and before[other] == before[name]}
        depot.orders |= [late.pop()]
        depot.files()
        run_chain(workspace, "sample", RunOptions(force=["loads"] * (random.random() < 0.4)), until="loads")
        with corrected_results(workspace, "sample") as (store, _):
            depot.check(store)
        assert [load for load in desk.rows(PLAN) if load[-1] != "planned"] == fixed
        assert any(mates <= set(load[0]) for load in desk.rows(PLAN))
    assert made and set(desk.statuses().values()) == {"applied"}
