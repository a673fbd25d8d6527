import re
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from benchmarks.planted_rules import noise_table, planted_table, table_features
from kinfold.core.errors import InputError
from kinfold.core.settings.rules import RulesSettings
from kinfold.engines.rules import candidates
from kinfold.engines.rules.discovery import discover_rules
from kinfold.engines.rules.miner import Budget
from kinfold.engines.rules.sorting import sort_rules


def rules_of(table, target=None, group=None, **settings):
    settings = RulesSettings(**settings)
    rules = discover_rules(table_features(pl.DataFrame(table), target, group), settings).rules
    return sort_rules(rules, settings).verdicts.join(rules, on="rule_id", maintain_order="left")


def sides(rules, **having):
    chosen = rules.filter(**having) if having else rules
    return {(frozenset(left), right) for left, right in chosen.select("antecedent", "consequent").rows()}


def rule(*items):
    return frozenset(items[:-1]), items[-1]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("seed", range(100, 104))
def test_planted_rules_are_relevant_with_little_else(seed):
    table, planted = planted_table(seed)
    relevant = sides(rules_of(table), category="relevant")
    assert set(planted) <= relevant
    assert len(relevant) <= len(planted) + 4


@pytest.mark.parametrize("target", [None, "c0", "x"])
def test_noise_gives_no_sound_rule(target, rng):
    assert rules_of(noise_table(1500, 8, rng), target)["standing"].unique().to_list() == ["chance"]


def test_stored_counts_are_those_of_the_conditions_and_longer_rules_are_more_confident(rng):
    table, _ = planted_table(1, rows=1500, count=3)
    table = table.with_columns(
        pl.when(pl.Series(rng.random(1500) > 0.2)).then(pl.col(name)) for name in ("then0", "if1_0", "x")
    ).with_columns(z=pl.col("x") + rng.normal(size=1500))
    features = table_features(table)
    found = discover_rules(features, RulesSettings())
    conditions = {condition.id: condition for condition in found.conditions}
    holds = {key: condition.holds(features) for key, condition in conditions.items()}
    assert found.rules.height > 50
    for row in found.rules.iter_rows(named=True):
        left, right = row["condition_ids"], row["consequent_id"]

        def outcomes(keys, right=right):
            return holds[right][
                np.all([conditions[right].known(features), *(holds[k] for k in keys)], axis=0)
            ]

        assert (row["count"], row["covered"]) == (outcomes(left).sum(), len(outcomes(left)))
        for size in range(len(left)):
            assert all(outcomes(keys).mean() < row["confidence"] for keys in combinations(left, size))


def test_the_order_of_rows_changes_no_id():
    table, _ = planted_table(2, rows=1500, count=3)
    mixed = table.sample(fraction=1, shuffle=True, seed=0)
    first, second = (set(rules_of(each).filter(category="relevant")["rule_id"]) for each in (table, mixed))
    assert first == second
    assert len(first) >= 3
    assert max(first) < 2**53


def test_a_rare_class_gets_its_rule_with_a_round_fitted_cut(rng):
    table = noise_table(6000, 4, rng) | {"level": rng.uniform(0, 50, 6000).round(2)}
    table["ill"] = (table["level"] < 2) & (table["c0"] == "a")
    assert rule("c0 = a", "level < 2", "ill = yes") in sides(
        rules_of(table, "ill", min_support=0.3), category="relevant"
    )


def test_repeated_rows_of_one_order_are_not_separate_evidence(rng):
    orders = pl.DataFrame(noise_table(150, 5, rng)).with_row_index("order")
    rows = orders[np.repeat(np.arange(150), rng.integers(1, 30, 150))]
    assert sides(rules_of(rows.drop("order")), category="relevant")
    assert not sides(rules_of(rows, group="order"), standing="sound")


def test_a_rule_that_only_one_groups_rows_support_is_not_sound():
    table = {"group": [0] * 40 + [1] * 40, "a": list("xy") * 40, "b": list("pq") * 40}
    rules = rules_of(table, group="group", min_support=0.1)
    assert set(rules["standing"]) == {"chance"}
    assert rules["confidence_low"].max() < 0.5


def test_definitions_are_set_apart(rng):
    city, age = rng.integers(0, 12, 3000), rng.integers(18, 90, 3000)
    test = np.where(rng.random(3000) < 0.7, rng.normal(size=3000), np.nan)
    table = {
        "city": [f"city {c}" for c in city],
        "country": [f"country {c // 3}" for c in city],
        "age": age,
        "band": np.where(age < 37, "young", np.where(age < 61, "middle", "old")),
        "test": pl.Series(test).fill_nan(None),
        "tested": ~np.isnan(test),
        "late": rng.random(3000) < np.where(city == 4, 0.9, 0.1),
    }
    rules = rules_of(table)
    assert rule("city = city 4", "country = country 1") in sides(rules, standing="definition")
    assert rules.filter(category="relevant")["sentence"].str.contains("late").all()
    assert rule("city = city 4", "late = yes") in sides(rules, category="relevant")


def test_no_is_an_item_and_unknown_is_not_no(rng):
    kind = rng.choice(["a", "b", "c", "d"], 2000)
    insured = pl.Series(rng.random(2000) < np.where(kind == "a", 0.05, 0.6))
    rules = rules_of({"kind": kind, "insured": insured.scatter(np.flatnonzero(kind == "b"), None)})
    assert rule("kind = a", "insured = no") in sides(rules, category="relevant")
    assert not rules["sentence"].str.contains("kind = b").any()


def test_dates_give_weekdays_and_months(rng):
    days = [date(2024, 1, 1) + timedelta(int(day)) for day in rng.integers(0, 366, 3000)]
    late = [rng.random() < (0.9 if day.weekday() == 4 else 0.2) for day in days]
    dear = [rng.random() < (0.9 if day.month == 12 else 0.2) for day in days]
    assert sides(rules_of({"sent": days, "late": late, "dear": dear}), category="relevant") == {
        rule("sent weekday = Friday", "late = yes"),
        rule("sent month = December", "dear = yes"),
    }


@pytest.mark.parametrize("chosen", [[], ["then0"]])
def test_each_side_keeps_to_its_columns(chosen):
    table, planted = planted_table(5, count=2)
    given = [name for name in table.columns if name.startswith(("if0", "c1"))]
    rules = rules_of(table, given=given, chosen=chosen)
    assert planted[0] in sides(rules, category="relevant")
    for left, right in sides(rules):
        assert {item.split()[0] for item in left} <= set(given)
        assert right.split()[0] in (chosen or set(table.columns) - set(given))


@pytest.mark.parametrize("algorithm", ["dense", "sparse"])
def test_either_layout_gives_the_same_rules(algorithm):
    table = planted_table(6, rows=600, count=2)[0].drop("c0", "c1", "c2", "c3", "x", "y")
    expected = rules_of(table, max_conditions=2, min_support=0.02)
    assert rules_of(table, max_conditions=2, min_support=0.02, algorithm=algorithm).equals(expected)
    assert expected["support"].min() >= 0.02


@pytest.mark.parametrize("target", [None, "c0"])
def test_a_support_too_low_for_memory_is_refused_with_one_that_works(target, rng, monkeypatch):
    monkeypatch.setattr(candidates, "_MAXIMUM", Budget(3000))
    monkeypatch.setattr(candidates, "_AUTOMATIC", Budget(1000))
    table = noise_table(500, 12, rng)
    with pytest.raises(InputError, match="which works") as refusal:
        rules_of(table, target, min_support=0.002)
    rules_of(table, target, min_support=float(re.findall(r"Use ([\d.]+),", str(refusal.value))[0]))


def test_a_sample_of_a_large_table_finds_rules_that_are_then_counted_on_all_of_it(monkeypatch):
    monkeypatch.setattr(candidates, "_SAMPLE_CELLS", 0)
    monkeypatch.setattr(candidates, "_SAMPLE_ROWS", 1000)
    table, planted = planted_table(7, rows=8000, count=1)
    for target in (None, "then0"):
        best = rules_of(table, target).row(0, named=True)
        assert (frozenset(best["antecedent"]), best["consequent"]) == planted[0]
        assert best["covered"] == table.filter(**{item.split()[0]: "a" for item in planted[0][0]}).height


@pytest.mark.parametrize("target", [None, "a"])
@pytest.mark.parametrize("rows", [1, 3, 12, 64])
def test_tiny_and_odd_tables_do_not_fail(rows, target, rng):
    table = pl.DataFrame(
        {
            "a": rng.choice(["p", "q"], rows),
            "^b$": rng.choice([np.inf, 1, 2], rows),
            "*": [1.5] * rows,
            "value": pl.Series([None] * rows, dtype=pl.Float64),
            "count": [np.inf] * rows,
        }
    )
    features = table_features(table, target)
    found = discover_rules(features, RulesSettings())
    assert found is None or "relevant" not in sort_rules(found.rules, RulesSettings()).verdicts["category"]


class TestSorting:
    @pytest.fixture(scope="class")
    @classmethod
    def rules(cls):
        return discover_rules(table_features(planted_table(8, count=8)[0]), RulesSettings()).rules

    def sorted(self, rules, dismissed=(), **preferences):
        return sort_rules(rules, RulesSettings(**preferences), dismissed).verdicts.join(rules, on="rule_id")

    def test_profiles_of_any_number_give_levels_and_reasons(self, rules):
        profiles = [{"confidence": bound} for bound in (0.3, 0.6, 0.9)]
        flat = {"confidence": 0}
        sound = self.sorted(
            rules, weights={"confidence": 1}, profiles=profiles, indifference=flat, preference=flat
        ).filter(standing="sound")
        assert sound["level"].to_list() == np.digitize(sound["confidence"], [0.3, 0.6, 0.9]).tolist()
        assert sound.filter(category="relevant")["confidence"].min() >= 0.9
        assert sound.filter(level=0)["reason"].str.contains("lowest profile on confidence").all()

    def test_a_veto_outweighs_the_other_measures(self, rules):
        preferences = {"weights": {"lift": 9, "support": 1}, "profiles": [{"lift": 1, "support": 0.9}]}
        assert "relevant" in self.sorted(rules, **preferences)["category"]
        vetoed = self.sorted(rules, **preferences, veto={"support": 0.3}).filter(standing="sound")
        assert vetoed["reason"].str.contains("a veto").all()

    def test_a_ranking_and_a_best_set(self, rules):
        ranked = self.sorted(rules, method="rank", most_relevant=3, weights={"lift": 1})
        representatives = rules.filter(pl.col("rule_id") == pl.col("finding"), standing="sound")
        assert sides(ranked, category="relevant") == sides(representatives.top_k(3, by="lift"))
        best = self.sorted(rules, method="pareto", weights={"lift": 1})
        assert sides(best, category="relevant") == sides(representatives.top_k(1, by="lift"))

    def test_a_dismissed_rule_takes_its_repeats_with_it_and_frees_its_place(self, rules):
        before = set(self.sorted(rules, most_relevant=4).filter(category="relevant")["rule_id"])
        after = self.sorted(rules, [gone := min(before)], most_relevant=4)
        assert set(after.filter(finding=gone)["category"]) == {"irrelevant"}
        assert after.filter(category="relevant").height == 4

    def test_a_rare_class_is_listed_among_many_stronger_findings(self, rules):
        representatives = rules.filter(pl.col("rule_id") == pl.col("finding"), standing="sound")
        weakest = pl.col("position") == representatives["position"].max()
        weights = RulesSettings().weights
        classes = representatives.with_columns(
            *(pl.when(weakest).then(0.001).otherwise(name).alias(name) for name in weights),
            consequent_id=weakest.cast(pl.Int64),
        )
        listed = self.sorted(classes, most_relevant=2).filter(category="relevant")
        assert sorted(listed["consequent_id"]) == [0, 1]

    def test_an_unknown_measure_is_named(self, rules):
        with pytest.raises(InputError, match="Did you mean 'lift'"):
            self.sorted(rules, weights={"lifts": 1})


def test_the_rarer_class_keeps_its_rule_beside_a_stronger_one_on_the_same_column(rng):
    account = rng.choice(["none", "low", "overdrawn"], 600, p=[0.4, 0.3, 0.3])
    risk = np.select([account == "none", account == "low"], [0.05, 0.42], 0.5)
    table = {"account": account, "loan": np.where(rng.random(600) < risk, "bad", "good")}
    relevant = rules_of(table, "loan").filter(category="relevant")
    assert set(relevant["consequent"]) == {"loan = good", "loan = bad"}
