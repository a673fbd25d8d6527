import numpy as np
import polars as pl
import pytest

from benchmarks.planted_rules import table_features
from kinfold.core.edits import DismissRule
from kinfold.core.errors import InputError
from kinfold.core.settings.rules import RulePreferences
from kinfold.engines.rules import discovery
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.rules.actions import fill_chosen, preview_sorting, rule_items
from kinfold.tasks.chain import RunOptions, open_run, stage_named
from tests.conftest import Analysis

RELEVANT = "SELECT rule_id FROM rules WHERE category = 'relevant' ORDER BY rank"
LOGISTICS = {"rules.given": ["to", "pallets"], "rules.chosen": ['the "carrier"', "vehicle"]}


@pytest.fixture
def analyse(workspace):
    """Runs only the stages that rules need."""

    def run(path, settings=None):
        workspace.settings_file.update("sample", {"path": str(path), **(settings or {})})
        with open_run(workspace, "sample", RunOptions(accept_changes=True)) as chain:
            stages = {name: chain.perform(stage_named(name)) for name in ("ingest", "describe", "rules")}
            chain.publish()
        return Analysis(workspace, stages)

    return run


@pytest.fixture
def orders(tmp_path):
    rng = np.random.default_rng(0)
    to, pallets = rng.choice(["Oslo", "Bern", "Riga", "Lyon"], 900), rng.integers(1, 34, 900)
    usual = rng.random((2, 900)) < 0.9
    columns = {
        "to": to,
        "pallets": pallets,
        'the "carrier"': np.where(
            (to == "Oslo") & usual[0], "Fjord", rng.choice(["Fjord", "Alp", "Via"], 900)
        ),
        "vehicle": np.where((pallets >= 10) == usual[1], "truck", "van"),
    }
    pl.DataFrame(columns).write_csv(path := tmp_path / "orders.csv")
    return path


def test_the_view_agrees_with_the_data(analyse, orders):
    run = analyse(orders, LOGISTICS)
    [(count, confidence, sentence, reason)] = run.rows(
        "SELECT count, confidence, sentence, reason FROM rules "
        "WHERE antecedent = ['pallets < 10'] AND consequent = ['vehicle = van'] AND category != 'irrelevant'"
    )
    vans = pl.read_csv(orders).filter(pl.col("pallets") < 10)["vehicle"] == "van"
    assert (count, confidence) == (vans.sum(), pytest.approx(vans.mean()))
    assert sentence.startswith(f"If pallets < 10, then vehicle = van: {count} of {len(vans)} records")
    assert reason
    assert run.value("SELECT high FROM rule_conditions WHERE text = 'pallets < 10'") == 10


def test_preferences_and_dismissals_sort_again_without_mining(analyse, orders, workspace, monkeypatch):
    first, *others = analyse(orders).rows(RELEVANT)
    monkeypatch.delattr(discovery, "discover_rules")
    edit = workspace.edits.add("sample", DismissRule(rule_id=first[0]))
    workspace.edits.add("sample", DismissRule(rule_id=1))
    assert set(analyse(orders).rows(RELEVANT)) == set(others)
    workspace.edits.undo("sample", edit)
    assert analyse(orders, {"rules.most_relevant": 1}).rows(RELEVANT) == [first]
    with pytest.raises(ImportError):
        analyse(orders, {"rules.max_conditions": 1})


def test_a_dismissal_outlives_new_rows_and_too_few_rows_clear_the_rules(analyse, orders, workspace):
    find = (
        "SELECT rule_id, category FROM rules WHERE antecedent = ['to = Oslo'] AND consequent[1] LIKE '%Fjord'"
    )
    [(rule_id, category)] = analyse(orders).rows(find)
    assert category == "relevant"
    workspace.edits.add("sample", DismissRule(rule_id=rule_id))
    lines = orders.read_text().splitlines(keepends=True)
    orders.write_text("".join(lines[:700]))
    assert analyse(orders).rows(find) == [(rule_id, "irrelevant")]
    orders.write_text("".join(lines[:4]))
    run = analyse(orders)
    assert run.rows("FROM rules") == []
    assert "too few" in run.value("SELECT summary[1] FROM store.stages WHERE stage = 'rules'")


def test_a_preview_equals_the_run_and_gives_preferences_that_reproduce_it(analyse, orders, workspace):
    stored = analyse(orders).rows("SELECT rule_id, category, reason FROM rules")
    with workspace.results("sample") as store:
        preview = preview_sorting(store, RulePreferences())
        again = preview_sorting(store, RulePreferences(**preview.preferences.model_dump()))
    assert preview.rules.select("rule_id", "category", "reason").rows() == stored
    assert again.rules.equals(preview.rules)


def test_the_items_of_a_rule_are_those_that_it_counted(analyse, orders, workspace):
    rules = analyse(orders).rows("SELECT rule_id, count, covered FROM rules LIMIT 8")
    with workspace.results("sample") as store:
        for rule_id, count, covered in rules:
            items = rule_items(store, rule_id)
            assert (items["holds"].sum(), items.height) == (count, covered)
        with pytest.raises(InputError, match="no rule 1"):
            rule_items(store, 1)


def test_chosen_columns_are_filled_with_the_rule_cited(analyse, orders, workspace):
    analyse(orders, LOGISTICS)
    new = pl.DataFrame(
        {"to": ["Oslo", "Rome", None], "pallets": [3, 40, None], "vehicle": [None, None, "barge"]}
    )
    with workspace.results("sample") as store:
        filled = fill_chosen(store, table_features(new))
    assert filled["vehicle"].to_list() == ["van", "truck", "barge"]
    assert filled['the "carrier"'].to_list() == ["Fjord", None, None]
    assert filled['the "carrier"_rule'][0].startswith("If to = Oslo, then")
    assert filled["vehicle_rule_id"].is_null().to_list() == [False, False, True]


def test_baskets_give_rules_in_their_own_words(analyse, workspace, tmp_path):
    rng = np.random.default_rng(0)
    goods = np.array(["gin", "tonic", "lime", *(f"thing {n}" for n in range(30))])
    held = rng.random((2000, len(goods))) < 0.2
    held[:, 2] |= held[:, 0] & held[:, 1] & (rng.random(2000) < 0.9)
    (path := tmp_path / "till.txt").write_text("\n".join(",".join(goods[row]) for row in held if row.any()))
    [(rule_id, count, sentence)] = analyse(path).rows(
        "SELECT rule_id, count, sentence FROM rules WHERE category = 'relevant'"
    )
    with workspace.results("sample") as store:
        assert rule_items(store, rule_id)["holds"].sum() == count
    assert sentence.startswith("Baskets with gin and tonic also have lime")


def test_the_copies_of_a_form_are_one_piece_of_evidence(analyse, tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    for contract in generate_contracts(60, forms=3):
        (folder / contract.name).write_text(contract.text, encoding="utf-8")
    run = analyse(folder)
    assert run.rows("FROM rules WHERE standing = 'sound'") == []
    summary = run.value("SELECT summary FROM store.stages WHERE stage = 'rules'")
    assert summary[0].startswith("No rules: the 60 documents are near copies of 3 texts.")


def test_a_misspelt_column_is_refused(analyse, orders):
    with pytest.raises(InputError, match="Did you mean 'vehicle'"):
        analyse(orders, {"rules.chosen": ["vehical"]})
