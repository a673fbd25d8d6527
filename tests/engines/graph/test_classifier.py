from itertools import product

import numpy as np
import polars as pl
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import balanced_accuracy_score, recall_score, roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks
from threadpoolctl import threadpool_limits

from kinfold.core.errors import InputError
from kinfold.engines import DecisionGraphClassifier
from tests.engines.graph.examples import beats, patients


def fit(rows, labels, **settings):
    return DecisionGraphClassifier(random_state=0, **settings).fit(rows, labels)


@parametrize_with_checks(
    [DecisionGraphClassifier(effort=0.05)],
    expected_failed_checks=lambda _: {"check_sample_weight_equivalence_on_dense_data": "a weight is no copy"},
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_a_counter_says_exactly_three_of_seven():
    rows = np.array(list(product([0, 1], repeat=9)))
    labels = rows[:, :7].sum(1) == 3
    train = np.random.default_rng(0).random(len(rows)) < 0.8
    model = fit(rows[train], labels[train])
    assert (model.predict(rows) == labels).all()
    assert model.n_tests_ == 7 + 2


@pytest.mark.parametrize(
    ("rare", "answer"), [(lambda count: count >= 5, True), (lambda count: count <= 2, False)]
)
def test_points_go_to_the_rarer_class(rare, answer):
    rows = np.array(list(product([0, 1], repeat=9)))
    labels = rare(rows[:, :7].sum(1))
    for named in (labels, ~labels):
        model = fit(rows, named)
        assert model.score(rows, named) == 1
        assert {sign.answer for sign in model.graph_.counters[0]} == {answer}


def test_shared_nodes_say_what_a_tree_must_repeat():
    rows = np.random.default_rng(0).integers(0, 2, (3000, 10))
    labels = (rows[:, 0:8:2] & rows[:, 1:8:2]).any(1)
    model = fit(rows, labels)
    assert (model.predict(rows) == labels).all()
    assert model.n_tests_ == 8


def test_a_sharp_threshold_is_found_and_is_round():
    rows = np.random.default_rng(0).uniform(0, 100, (4000, 3))
    (condition,) = fit(rows, rows[:, 1] >= 37).graph_.conditions
    assert condition.at_least == 37


def test_infinite_values_get_a_plain_cut():
    rows = np.array([[1.0], [2.0], [np.inf], [np.inf]] * 10)
    assert fit(rows, [0, 0, 1, 1] * 10).explain(rows[1:3]) == ["x0 < 3", "x0 ≥ 3"]


def test_one_real_column_among_many_is_not_buried_in_noise():
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(2200, 500)), np.arange(2200) % 2
    rows[:, 7] += 3 * labels
    assert fit(rows[:200], labels[:200]).score(rows[200:], labels[200:]) > 0.89


@pytest.mark.parametrize("seed", range(4))
def test_a_gradual_effect_is_monotone_and_its_risks_are_fine(seed):
    rows, labels, _ = patients(1200, seed)
    model, (new, actual, risk) = fit(rows, labels), patients(5000, seed=9)
    by_age = [model.predict_proba(new[:200].with_columns(age=age))[:, 0] for age in range(20, 90)]
    assert (np.diff(by_age, axis=0) >= -1e-9).all()
    stated = model.predict_proba(new)[:, 0]
    assert roc_auc_score(actual == "ill", stated) > roc_auc_score(actual == "ill", risk) - 0.06


def test_a_clear_band_may_count_both_ways():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(2600, 3))
    labels = rng.random(2600) < np.where(np.abs(rows[:, 0]) > 1, 0.85, 0.1)
    assert fit(rows[:600], labels[:600]).score(rows[600:], labels[600:]) > 0.85


def test_the_agents_put_a_score_inside_a_branch():
    rows = np.random.default_rng(0).integers(0, 2, (5000, 12))
    labels = np.where(rows[:, 0], rows[:, 1:6].sum(1) >= 3, rows[:, 6:11].sum(1) >= 3)
    seeds, evolved = fit(rows, labels, effort=0), fit(rows, labels)
    assert evolved.score(rows, labels) == 1 and evolved.n_tests_ <= 13
    assert seeds.score(rows, labels) < 0.95 or seeds.n_tests_ > 20


def test_weights_say_which_rows_matter():
    rows = np.random.default_rng(0).integers(0, 2, (600, 2))
    first = np.arange(600) < 300
    labels = np.where(first, rows[:, 0], rows[:, 1])
    for weights, column in ((np.where(first, 50, 1), 0), (1.0 * ~first, 1)):
        model = DecisionGraphClassifier(random_state=0).fit(rows, labels, sample_weight=weights)
        assert (model.predict(rows) == rows[:, column]).all()
        assert model.predict_proba(rows).max(1).min() > 0.9


def test_groups_keep_copies_from_passing_for_evidence():
    rng, patient = np.random.default_rng(0), np.repeat(np.arange(60), 40)
    rows, labels = rng.normal(size=(60, 4))[patient], (rng.random(60) < 0.5)[patient]
    grouped = DecisionGraphClassifier(random_state=0).fit(rows, labels, groups=patient)
    assert grouped.score(rows, labels) < 0.85 < 0.95 < fit(rows, labels).score(rows, labels)


def test_a_fitted_graph_draws_itself_in_a_notebook():
    assert "image/svg+xml" not in DecisionGraphClassifier()._repr_mimebundle_()
    assert "x0 ≥ 2" in fit([[1], [2]] * 20, [0, 1] * 20)._repr_mimebundle_()["image/svg+xml"]


def test_iris():
    scores = cross_val_score(DecisionGraphClassifier(random_state=0), *load_iris(return_X_y=True))
    assert scores.mean() > 0.93


def test_noise_gives_a_small_graph():
    rng = np.random.default_rng(0)
    assert fit(rng.normal(size=(5000, 10)), rng.random(5000) < 0.3).n_tests_ <= 6


@pytest.mark.parametrize("rows", [1200, 30_000])
def test_a_rare_class_is_found_and_probabilities_keep_its_real_rate(rows):
    train, labels, _ = patients(rows)
    test, actual, risk = patients(20_000, seed=1)
    model = fit(train, labels)
    ill = model.predict_proba(test)[:, 0]
    best = balanced_accuracy_score(actual, np.where(risk > risk.mean(), "ill", "well"))
    assert balanced_accuracy_score(actual, model.predict(test)) > best - 0.05
    assert ill.mean() == pytest.approx(risk.mean(), abs=0.015)
    for band in (ill < 0.1, ill >= 0.1):
        assert ill[band].mean() == pytest.approx(risk[band].mean(), rel=0.3)


@pytest.mark.parametrize("costs", [None, {"ill": 3}, [[0, 30], [1, 0]], {}])
def test_predictions_minimise_the_expected_cost(costs):
    rows, labels, _ = patients(1500)
    model = fit(rows, labels, costs=costs)
    expected = model.predict_proba(rows) @ model.costs_
    assert (model.classes_[expected.argmin(1)] == model.predict(rows)).all()


def test_a_dearer_miss_is_made_less_often():
    rows, labels, _ = patients(2500)
    found = [
        recall_score(labels, fit(rows, labels, costs={"ill": cost}).predict(rows), pos_label="ill")
        for cost in (1, 8, 60)
    ]
    assert found[0] + 0.1 < found[1] < found[2] - 0.05


@pytest.mark.parametrize("least", [0.9, 0.97])
def test_a_minimum_sensitivity_holds_on_new_rows(least):
    test, actual, _ = patients(20_000, seed=1)
    predicted = fit(*patients(2500)[:2], min_sensitivity=least).predict(test)
    assert recall_score(actual, predicted, pos_label="ill") >= least - 0.02
    assert recall_score(actual, predicted, pos_label="well") > 0.15


def test_two_stray_rows_do_not_take_over():
    rows, labels, _ = patients(3000)
    labels = labels.astype(object)
    labels[:2] = "stray"
    assert (fit(rows, labels).predict(rows) == "stray").mean() < 0.1


def test_a_cycle_finds_a_shape_wherever_it_is():
    model = fit(*beats(60), series="t0:t59")
    assert any(attribute.walk for attribute in model.graph_.attributes)
    assert model.score(*beats(400, seed=1)) > 0.95 > 0.85 > fit(*beats(60)).score(*beats(400, seed=1))


@pytest.mark.parametrize("breeding", ["success", "alpha", "fixed"])
def test_a_seed_gives_one_graph_on_any_number_of_threads(breeding):
    rows, labels, _ = patients(400)
    with threadpool_limits(1):
        alone = fit(rows, labels, breeding=breeding).graph_
    with threadpool_limits(4):
        assert fit(rows, labels, breeding=breeding).graph_ == alone


def test_every_kind_of_table_gives_the_same_predictions():
    rows, labels, _ = patients(600)
    expected = fit(rows, labels).predict(rows)
    for table in (
        rows.to_pandas(),
        np.array(rows.rows(), object),
        rows.rows(),
        rows.cast({"ward": pl.Categorical}),
    ):
        assert (fit(table, labels).predict(table) == expected).all()


def test_a_matrix_is_read_in_any_layout():
    rows, labels, _ = patients(600)
    matrix = rows.select("age", "marker").to_numpy()
    model = fit(matrix, labels)
    expected = model.predict(matrix.tolist())
    for layout in (np.ascontiguousarray(matrix), np.asfortranarray(matrix), np.repeat(matrix, 2, 0)[::2]):
        assert (model.predict(layout) == expected).all()


@pytest.mark.parametrize("rows", [[[1.0], [2.0], [3.0]], [[None], [None], [None]], [["a"], ["a"], ["a"]]])
def test_one_class_gives_one_node(rows):
    model = fit(rows, ["only"] * 3)
    assert (model.n_tests_, model.predict(rows).tolist(), model.explain(rows[:1])) == (
        0,
        ["only"] * 3,
        ["every record"],
    )
    assert model.predict_proba(rows).tolist() == [[1.0]] * 3


def test_unseen_and_missing_values_are_named_in_the_path():
    model = fit(pl.DataFrame({"ward": ["east", "north", "south"] * 30}), [1, 0, 0] * 30)
    new = pl.DataFrame({"ward": ["east", "west", None]})
    assert model.predict(new).tolist() == [1, 0, 0]
    assert model.explain(new) == [
        "ward is east",
        "ward has a value not seen in training, taken as: ward is not east",
        "ward is missing, taken as: ward is not east",
    ]


def test_that_a_value_is_missing_can_decide():
    rows = pl.DataFrame({"test": [1.5, 2.5, None, None] * 20})
    assert fit(rows, [0, 0, 1, 1] * 20).explain(rows[1:3]) == ["test is known", "test is missing"]


def test_a_category_of_many_values_is_tested_as_a_set():
    towns = np.random.default_rng(0).integers(0, 60, 3000)
    rows = pl.DataFrame({"town": [f"town {town}" for town in towns]})
    model = fit(rows, towns % 3 == 0)
    assert (model.score(rows, towns % 3 == 0), model.n_tests_) == (1, 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"costs": {"il": 2}}, "Did you mean 'ill'"),
        ({"costs": [[0, 1]]}, "a row and a column"),
        ({"costs": {"ill": -1}}, "above 0"),
        ({"min_sensitivity": 90}, "such as 0.9"),
        ({"series": "age"}, "FIRST:LAST"),
        ({"series": "age:mark"}, "Did you mean 'marker'"),
        ({"series": "age:ward"}, "'ward' holds String"),
        ({"breeding": "luck"}, "success, alpha, fixed"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        fit(*patients(100)[:2], **settings)


def test_a_very_wide_table_is_not_fitted_to_its_noise():
    values = np.random.default_rng(0).normal(size=(1200, 400)).round(2)
    ill = values[:, 7] + values[:, 300] > 0.5
    model = DecisionGraphClassifier(random_state=0).fit(values[:200], ill[:200])
    assert len(model.graph_.attributes) <= 4
    assert model.score(values[200:], ill[200:]) > 0.87


@pytest.mark.parametrize("seed", range(3))
def test_an_interaction_behind_a_plain_effect_is_found_without_evolution(seed):
    values = np.random.default_rng(seed).normal(size=(4000, 12))
    labels = (values[:, 3] > 0.3) | ((values[:, 0] > 0) ^ (values[:, 1] > 0))
    assert DecisionGraphClassifier(effort=0, random_state=0).fit(values, labels).score(values, labels) > 0.93
