from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from benchmarks.noise_tables import noise_table
from benchmarks.planted_rules import table_features
from kinfold.core.errors import InputError
from kinfold.core.settings import DatasetSettings
from kinfold.engines.rules.discovery import discover_rules
from kinfold.ontology.outcomes import condition_among
from kinfold.services.dependence import find_dependence
from kinfold.services.graphs.exports import export_graph


def found(table, target="late", **settings):
    return find_dependence(table_features(table, target), DatasetSettings(path="", **settings))


def orders(names, rng):
    """Shuffled lines of orders, each of which is late or not."""
    order = rng.integers(0, len(names), 6 * len(names))
    late = rng.random(len(names)) < 0.4
    return pl.DataFrame(
        {"x": np.array(names)[order], "size": rng.integers(1, 90, len(order)), "late": late[order]}
    )


def days(rows, rng):
    return pl.Series([date(2024, 1, 1) + timedelta(int(day)) for day in np.sort(rng.integers(0, 700, rows))])


@pytest.mark.parametrize("count", [40, 300])
@pytest.mark.parametrize(
    "name", [lambda n: n, lambda n: 100_003 + 977 * n, lambda n: f"SO-{n}", lambda n: chr(0x4E00 + n)]
)
def test_an_entity_is_found_under_any_name(name, count):
    dependence = found(orders([name(n) for n in range(count)], np.random.default_rng(count)))
    assert (dependence.entity.name, dependence.identifiers, dependence.alike) == ("x", ["x"], True)


def test_the_coarsest_entity_counts_and_settings_overrule_it():
    rng = np.random.default_rng(0)
    order = rng.integers(0, 400, 2000)
    late = (rng.random(40) < 0.5)[order // 10]
    table = pl.DataFrame({"a": [f"O{n}" for n in order], "b": [f"C{n // 10}" for n in order], "late": late})
    assert found(table).entity.name == "b"
    assert found(table, ingest={"keep": ["b"]}).entity.name == "a"
    assert found(table, group="other").identifiers == []


def test_a_measurement_that_gives_an_entity_away_forms_groups_but_stays():
    rng = np.random.default_rng(0)
    dependence = found(orders(rng.normal(170, 10, 100).round(2).tolist(), rng))
    assert (dependence.entity.name, dependence.identifiers) == ("x", [])


@pytest.mark.parametrize("seed", range(5))
def test_measurements_and_categories_that_matter_are_no_entities(seed):
    rng = np.random.default_rng(seed)
    age, town = rng.integers(20, 90, 1500), rng.integers(0, 26, 1500)
    columns = {"age": age, "band": age // 20, "town": [chr(97 + each) for each in town], "ward": town % 8}
    for late in (age >= 50, abs(age - 50) < 9, age > 87, rng.random(1500) < 0.2 + 0.4 * (town % 2)):
        assert found(pl.DataFrame(columns | {"late": late})).entity is None


def test_the_time_and_what_runs_with_it_are_no_conditions():
    rng = np.random.default_rng(0)
    booked = days(300, rng)
    table = pl.DataFrame(
        {"born": booked.shuffle(0), "booked": booked, "ticket": np.arange(300) * 7.5, "size": rng.random(300)}
    ).with_columns(late=rng.random(300) < 0.5)
    assert (found(table).time.name, found(table).calendar) == ("booked", ["booked", "ticket"])
    assert found(table, time="size").time.name == "size"
    assert found(table, target=None).time is None
    parts = table.select("late", month=booked.dt.month(), Year=booked.dt.year())
    assert (found(parts).time.is_sorted(), found(parts).calendar) == (True, ["month", "Year"])
    with pytest.raises(InputError, match="no order"):
        found(table.with_columns(town=pl.lit("Ayr")), time="town")


def test_a_rule_must_hold_across_spells():
    rng = np.random.default_rng(0)
    booked, heavy = days(2000, rng), rng.random(2000) < 0.3
    bad_month = (booked.dt.month().is_in([3, 4]) & (booked.dt.year() == 2024)).to_numpy()
    table = pl.DataFrame(
        {"booked": booked, "heavy": heavy, "late": rng.random(2000) < 0.1 + 0.6 * bad_month + 0.25 * heavy}
    )
    features, settings = table_features(table, "late"), DatasetSettings(path="").rules

    def conditions(dependence):
        rules = discover_rules(features, settings, dependence=dependence).rules.filter(standing="sound")
        return {text.split()[0] for text in rules["antecedent"].explode()}

    assert (conditions(None), conditions(found(table))) == ({"booked", "heavy"}, {"heavy"})


@pytest.mark.parametrize(
    ("seed", "validation"), [(2, "5 folds grouped by"), (1, "5 periods forward in time by")]
)
def test_noise_is_not_called_a_model(analyse, workspace, tmp_path, seed, validation):
    (table := noise_table(seed)).write_csv(tmp_path / "noise.csv")
    analysis = analyse(tmp_path / "noise.csv", {"target": "late", "graph.effort": 0.1})
    said = analysis.rows("SELECT DISTINCT validation, better_than_chance FROM models")
    assert said == [(f"{validation} {table.columns[0]}", False)]
    assert analysis.value("SELECT count(*) FROM rules WHERE category = 'relevant'") == 0
    with workspace.results() as store:
        for ending in ("txt", "svg", "sql", "json"):
            export_graph(store, tmp_path / f"graph.{ending}")
            assert "no better than chance" in (tmp_path / f"graph.{ending}").read_text()


@pytest.mark.parametrize(
    ("condition", "other"),
    [
        ("disease", "healthy"), ("disease", "no disease"), ("late", "on time"), ("not on time", "on time"),
        ("tested_positive", "tested_negative"), ("1", "0"), ("true", "false"), ("sick", "negative"),
        ("died within 5 years", "survived 5 years"), ("anaemia", "normal"), ("DIE", "LIVE"),
    ],
)  # fmt: skip
def test_the_positive_class_is_the_condition(condition, other):
    assert (
        condition_among([condition, other], "class")
        == condition_among([other, condition], "class")
        == condition
    )
    assert condition_among(["rock", "mine"], "class") is None
