import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.tree import DecisionTreeClassifier

from kinfold.engines.graph import trees
from kinfold.engines.graph.baselines import BOOSTING, SINGLE_TEST, baseline_guesses
from kinfold.engines.graph.bins import bin_table, learn_cuts
from kinfold.engines.graph.finish import _logistic_curve
from kinfold.engines.graph.ridge import RidgePath
from kinfold.engines.graph.table import describe_column, read_table
from kinfold.engines.graph.trees import Targets, grow_tree


def tables(*frames):
    attributes = [describe_column(column) for column in frames[0]]
    return [read_table(frame, attributes) for frame in frames]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("tests", [1, 4, 10])
def test_a_tree_of_each_size_is_scikit_learns(seed, tests, monkeypatch):
    monkeypatch.setattr(trees, "_MOST_COUNTS", seed % 2 * 10**7)
    rng = np.random.default_rng(seed)
    numbers, weights = rng.normal(size=(900, 4)).round(1), rng.uniform(1, 2, 900)
    ward, flag = rng.integers(0, 5, 900), rng.random(900) < 0.9
    labels = np.digitize(numbers.sum(1) + 2 * (ward == 3) + flag + rng.normal(size=900), [0, 2])
    numbers[(rng.random(900) < 0.2 * labels), seed] = np.nan
    (table,) = tables(pl.DataFrame(numbers).with_columns(ward=ward.astype(str), flag=flag))
    binned = bin_table(table, learn_cuts(table, weights))
    tree = grow_tree(binned, Targets.of_classes(labels, weights), 30)
    flat = np.column_stack([numbers, np.eye(5)[ward], flag])
    plain = DecisionTreeClassifier(max_leaf_nodes=tests + 1).fit(flat, labels, weights)
    assert tree.predict(binned.bins, tests) == pytest.approx(plain.predict_proba(flat))


@pytest.mark.parametrize("classes", [2, 4])
def test_boosting_does_as_well_as_scikit_learns(classes):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(8000, 6))
    truth = values[:, 0] * values[:, 1] + np.sin(2 * values[:, 2]) + values[:, 3] + rng.normal(0, 0.5, 8000)
    labels = np.argsort(np.argsort(truth)) * classes // 8000
    train, test = tables(pl.DataFrame(values[:3000]), pl.DataFrame(values[3000:]))
    guesses = {each.model: each for each in baseline_guesses(train, labels[:3000], np.ones(classes), test)}
    plain = HistGradientBoostingClassifier(
        learning_rate=classes / 20, max_iter=100 // classes, max_leaf_nodes=16, l2_regularization=1
    )
    expected = plain.fit(values[:3000], labels[:3000]).score(values[3000:], labels[3000:])
    assert np.mean(guesses[BOOSTING].labels == labels[3000:]) == pytest.approx(expected, abs=0.02)
    assert np.mean(guesses[SINGLE_TEST].labels == labels[3000:]) < expected - 0.05


def test_baselines_take_empty_and_infinite_columns_and_an_absent_class():
    frame = pl.DataFrame(
        {"dose": [-np.inf, 1.0, np.inf, np.inf] * 10, "note": None, "same": 1.0, "ward": None},
        schema_overrides={"note": pl.String, "ward": pl.Float64},
    )
    labels, (table,) = np.array([0, 0, 2, 2] * 10), tables(frame)
    guesses = list(baseline_guesses(table, labels, np.ones(3), table))
    assert [each.labels.tolist() for each in guesses] == [labels.tolist()] * 3


@pytest.mark.parametrize("columns", [5, 60])
def test_ridge_is_scikit_learns_with_each_row_left_out(columns):
    rng = np.random.default_rng(0)
    values, targets, weights = rng.normal(size=(20, columns)), rng.random((20, 3)), rng.uniform(0.2, 3, 20)
    path, whole = RidgePath(values, targets, weights), Ridge(0.7).fit(values, targets, weights)
    slopes, intercepts = path.fit(0.7)
    assert slopes == pytest.approx(whole.coef_.T) and intercepts == pytest.approx(whole.intercept_)
    for row, others in enumerate(~np.eye(20, dtype=bool)):
        without = Ridge(0.7).fit(values[others], targets[others], weights[others])
        assert path.left_out(0.7)[row] == pytest.approx(without.predict(values[[row]])[0])


@pytest.mark.parametrize("classes", [2, 5])
def test_the_trend_along_a_score_is_a_logistic_regression(classes):
    counts = np.random.default_rng(0).random((7, classes)) * 9
    counts[:, 0] *= np.geomspace(0.001, 300, 7)
    points, labels = np.indices(counts.shape).reshape(2, -1)
    plain = LogisticRegression(C=1e9, tol=1e-10).fit(points[:, None], labels, counts.ravel())
    assert _logistic_curve(counts) == pytest.approx(plain.predict_proba(np.arange(7)[:, None]), abs=1e-4)
