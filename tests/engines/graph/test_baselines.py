import numpy as np
import polars as pl
import pytest
from sklearn.tree import DecisionTreeClassifier

from kinfold.engines.graph import baselines
from kinfold.engines.graph.baselines import BOOSTING, SINGLE_TEST, TREE, predict_baselines
from kinfold.engines.graph.calibration import _logistic_curve
from kinfold.engines.graph.candidates import candidate_conditions
from kinfold.engines.graph.distillation import Blend, WeightedRows
from kinfold.engines.graph.feature_matrix import describe_column, read_features
from kinfold.engines.graph.screening import best_columns


def tables(*frames):
    attributes = [describe_column(column) for column in frames[0]]
    return [read_features(frame, attributes) for frame in frames]


def by_model(train, labels, weights, test):
    sizes = np.bincount(labels, minlength=len(weights))
    return {each.model: each for each in predict_baselines(train, labels, weights, sizes, test)}


@pytest.mark.parametrize("seed", range(3))
def test_one_large_tree_gives_the_predictions_of_each_smaller_one(seed):
    rng = np.random.default_rng(seed)
    values, weights = rng.normal(size=(900, 4)), rng.uniform(1, 2, 900)
    labels = 2 * np.digitize(values.sum(1) + rng.normal(size=900), [0, 2])
    values[rng.random(900) < 0.1 * labels, seed] = np.nan
    trees = [DecisionTreeClassifier(max_leaf_nodes=size).fit(values, labels, weights) for size in (2, 5, 20)]
    staged = baselines._staged_predict(trees[-1], values, [2, 5, 20])
    assert staged.tolist() == [tree.predict(values).tolist() for tree in trees]


def test_the_baselines_learn_numbers_and_categories_and_count_their_splits():
    rng = np.random.default_rng(0)
    frame = pl.DataFrame({"dose": rng.integers(0, 10, 900), "ward": rng.choice(list("abcde"), 900)})
    labels = ((frame["dose"] >= 5) & (frame["ward"] != "c")).to_numpy().astype(int)
    train, test = tables(frame[:600], frame[600:])
    made = by_model(train, labels[:600], np.ones(2), test)
    assert made[SINGLE_TEST].labels.tolist() == (frame["dose"][600:] >= 5).to_list()
    assert made[TREE].labels.tolist() == made[BOOSTING].labels.tolist() == labels[600:].tolist()
    assert (made[SINGLE_TEST].conditions, made[TREE].conditions) == (1, 2)
    assert 100 <= made[BOOSTING].conditions <= 100 * 30


def test_a_sample_of_the_rows_keeps_the_weight_of_each_class(monkeypatch):
    monkeypatch.setattr(baselines, "_MOST_CELLS", 200)
    (table,), labels = tables(pl.DataFrame({"same": np.ones(2000)})), np.repeat([0, 1], [1900, 100])
    for weight, heavier in ((15, 0), (25, 1)):
        made = by_model(table, labels, np.array([1, weight]), table)
        assert {label for each in made.values() for label in each.labels} == {heavier}
        assert [each.probabilities[0, 1] for each in made.values()] == pytest.approx([0.05] * 4, abs=0.002)


def test_screening_keeps_the_columns_that_tell_by_a_cut_a_band_a_category_or_a_gap():
    rng = np.random.default_rng(0)
    labels, noise = rng.integers(0, 2, 400), rng.normal(size=(400, 50))
    frame = pl.DataFrame(noise).with_columns(
        cut=labels + rng.normal(size=400),
        band=rng.normal(size=400) * (1 + 5 * labels),
        ward=np.where(labels, "b", rng.choice(list("abc"), 400)),
        gap=np.where(labels & rng.integers(0, 2, 400), np.nan, rng.normal(size=400)),
    )
    assert best_columns(*tables(frame), labels, np.ones(2), np.ones(54), 4).tolist() == [50, 51, 52, 53]


def test_baselines_take_empty_and_infinite_columns_and_an_absent_class():
    frame = pl.DataFrame(
        {"dose": [-np.inf, 1.0, np.inf, np.inf] * 10, "note": None, "same": 1.0, "ward": None},
        schema_overrides={"note": pl.String, "ward": pl.Float64},
    )
    labels, (table,) = np.array([0, 0, 2, 2] * 10), tables(frame)
    predictions = by_model(table, labels, np.ones(3), table).values()
    assert [each.labels.tolist() for each in predictions] == [labels.tolist()] * 4


@pytest.mark.parametrize("concept", [lambda x: x[:, :6].sum(1) > 0, lambda x: x[:, 0] * x[:, 1] > 0])
def test_the_blend_learns_a_sum_or_an_interaction_and_knows_its_error(concept):
    values = np.random.default_rng(0).normal(size=(3600, 6))
    labels = concept(values).astype(int)
    train, test = tables(pl.DataFrame(values[:600]), pl.DataFrame(values[600:]))
    conditions = candidate_conditions(train, labels[:600], np.ones(2))
    blend = Blend(WeightedRows(train, labels[:600], np.ones(600)), conditions, 0)
    error = (blend.probabilities(test).argmax(1) != labels[600:]).mean()
    assert error < 0.2 and blend.error == pytest.approx(error, abs=0.05)


@pytest.mark.parametrize("classes", [1, 2, 5])
def test_the_trend_along_a_score_recovers_a_logistic_curve(classes):
    odds = np.exp(np.arange(7)[:, None] * np.linspace(0, 1, classes) - np.arange(classes))
    shares = odds / odds.sum(1, keepdims=True)
    assert _logistic_curve(shares * np.arange(10, 80, 10)[:, None]) == pytest.approx(shares, abs=1e-3)
