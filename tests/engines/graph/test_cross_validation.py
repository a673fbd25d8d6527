import pickle
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest
from sklearn.metrics import brier_score_loss, recall_score, roc_auc_score

from kinfold.core.records import Features
from kinfold.engines.dependence import Dependence, group_numbers
from kinfold.engines.graph import cross_validation
from kinfold.engines.graph.inputs import Inputs
from kinfold.engines.graph.metrics import class_scores, design_effect
from kinfold.engines.graph.objective import GraphOptions
from kinfold.engines.graph.scoring import HeldOut, Scorer
from kinfold.engines.graph.splits import assign_folds, split_rows
from kinfold.engines.graph.targets import MOST_CLASSES, leaking_columns, likely_targets, read_classes
from tests.engines.graph.examples import patients

NO_TERMS = pl.DataFrame(schema={"row": pl.UInt32, "kind": pl.String, "term": pl.String})


def run(columns, labels, groups=None, terms=NO_TERMS, spread=map):
    features = Features("table", pl.DataFrame({"item_id": range(len(labels))}), columns, terms)
    classes = read_classes(pl.Series("target", labels))
    return cross_validation.CrossValidation(
        Inputs.of(features), classes, Dependence(groups), GraphOptions(effort=0.2)
    ).run(spread)


def test_many_random_terms_teach_nothing():
    """Choosing terms on all rows, rather than in each fold, would score far above chance here."""
    rng = np.random.default_rng(0)
    rows, words = np.nonzero(rng.random((160, 6000)) < 0.1)
    terms = pl.DataFrame({"row": rows, "kind": "word", "term": words.astype(str)})
    assert run(pl.DataFrame(), np.arange(160) % 2, terms=terms).models["balanced_accuracy"].max() < 0.62


def test_terms_get_names_that_sql_can_tell_apart():
    terms = pl.DataFrame({"row": [0, 1], "kind": "item", "term": ["Milk", "milk"]})
    features = Features(
        "table", pl.DataFrame({"item_id": [1, 2]}), pl.DataFrame({"ITEM: milk": [1, 2]}), terms
    )
    assert list(Inputs.of(features).informative_terms(np.arange(2))) == ["item: Milk'", "item: milk''"]


def test_groups_keep_a_patient_from_being_recognised():
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(40), 10)
    rows, labels = pl.DataFrame(rng.normal(size=(40, 4))[patient]), patient % 2
    assert run(rows, labels).models["balanced_accuracy"][0] > 0.9
    grouped = run(rows, labels, pl.Series(patient)).models.row(0, named=True)
    assert grouped["balanced_accuracy"] < 0.7
    assert grouped["balanced_accuracy_high"] - grouped["balanced_accuracy_low"] > 0.2


def test_folds_are_stratified_and_keep_groups_whole():
    labels = np.repeat([0, 1, 2], [100, 10, 5])
    assert (
        np.unique(assign_folds(labels, None) * 3 + labels, return_counts=True)[1].tolist() == [20, 2, 1] * 5
    )
    groups = group_numbers(pl.Series([None if row % 10 == 0 else f"p{row % 17}" for row in range(115)]))
    assert len(set(zip(groups, assign_folds(labels, groups), strict=True))) == len(set(groups)) == 17 + 12


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sizes", [[2] * 5, [9, 1], [1, 1], [20, 2]])
def test_tiny_classes_are_spread_over_the_folds(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    folds = assign_folds(labels, None)
    assert len(set(folds)) == min(5, len(labels))
    assert [len(set(folds[labels == label])) for label in range(len(sizes))] == [min(5, n) for n in sizes]


def test_another_machine_gives_the_same_results():
    def shipped(work, batches):
        for batch in batches:
            far_work, far_batch = pickle.loads(pickle.dumps((work, batch)))
            yield pickle.loads(pickle.dumps(far_work(far_batch)))

    rows, labels, _ = patients(300)
    here, there = run(rows, labels), run(rows, labels, spread=shipped)
    assert here.graphs == there.graphs
    assert here.models.equals(there.models)


def test_a_sample_is_scaled_up_to_all_rows(monkeypatch):
    monkeypatch.setattr(cross_validation, "MOST_SEARCH_ROWS", 500)
    rows, labels, risk = patients(8000)
    results = run(rows, labels)
    ill = int((labels == "ill").sum())
    assert (results.models["true_positives"] + results.models["false_negatives"] == ill).all()
    assert results.models["positive_predictive_value"].is_between(0.15, 0.4).all()
    assert np.sum([ending.counts for ending in results.graphs[0].endings], 0).tolist() == [ill, 8000 - ill]
    made = results.paths[results.path_ids]
    stated = np.where(made["predicted"] == "ill", made["probability"], 1 - made["probability"])
    assert stated.mean() == pytest.approx(risk.mean(), abs=0.02)


def test_scores_and_their_wilson_intervals():
    scores = class_scores(np.array([[80, 20], [3, 17]]), np.ones(2), chosen=1)
    shares = {
        "sensitivity": (17, 20),
        "specificity": (80, 100),
        "positive_predictive_value": (17, 37),
        "negative_predictive_value": (80, 83),
    }
    for name, (part, whole) in shares.items():
        expected = (part / whole, *binomtest(part, whole).proportion_ci(method="wilson"))
        assert [scores[name + end] for end in ("", "_low", "_high")] == pytest.approx(expected)


def test_the_interval_of_balanced_accuracy_covers_the_truth():
    rng, covered = np.random.default_rng(0), []
    for first, second in rng.binomial([200, 25], [0.9, 0.7], (600, 2)):
        scores = class_scores(np.array([[first, 200 - first], [25 - second, second]]), np.ones(2), None)
        covered.append(scores["balanced_accuracy_low"] <= 0.8 <= scores["balanced_accuracy_high"])
    assert 0.92 < np.mean(covered) < 0.98


@pytest.mark.parametrize("lasting", [False, True])
def test_the_past_is_trained_on_and_no_group_is_on_both_sides(lasting):
    rng = np.random.default_rng(0)
    time = rng.integers(0, 300, 900)
    groups = rng.integers(0, 40, 900) if lasting else (time + rng.integers(0, 9, 900)) // 3
    splits = split_rows(rng.integers(0, 2, 900), groups, pl.Series(time))
    tested = np.concatenate([test for _, test in splits])
    assert len(splits) == 5 and len(set(tested)) == len(tested) > (150 if lasting else 500)
    for train, test in splits:
        assert time[train].max() < time[test].min() and len(train) > 150
        assert not set(groups[train]) & set(groups[test])


def test_copies_of_a_row_are_no_more_evidence():
    values = np.random.default_rng(0).integers(0, 2, 400).astype(float)
    assert design_effect(np.repeat(values, 5), [np.arange(2000) // 5]) == pytest.approx(5, rel=0.02)
    assert design_effect(values, [np.arange(400) // 2]) < 1.2


def test_the_figures_of_a_paper_are_those_of_the_usual_formulas():
    rng, rows = np.random.default_rng(0), np.arange(500)
    risk = rng.choice([0.05, 0.2, 0.5, 0.8], 500)
    labels = (rng.random(500) < risk).astype(int)
    held, rival = (
        HeldOut(rows, (risk > cut).astype(int), rows, np.column_stack([1 - risk, risk])) for cut in (0.3, 0.1)
    )
    scorer = Scorer(["well", "ill"], labels, rows, 1)
    scores = scorer.model(held)
    assert scores["auc_low"] < scores["auc"] == pytest.approx(roc_auc_score(labels, risk))
    assert scores["brier"] == pytest.approx(brier_score_loss(labels, risk))
    own, other = (each.predicted == labels for each in (held, rival))
    exact = binomtest(int((own & ~other).sum()), int((own != other).sum())).pvalue
    assert scorer.mcnemar(held, rival) == pytest.approx(exact)
    bands = scorer.calibration(held)
    assert bands["observed"].to_list() == pytest.approx(
        [labels[risk == each].mean() for each in np.unique(risk)]
    )
    at_half = scorer.thresholds(held).filter(threshold=0.5)
    assert at_half["sensitivity"][0] == pytest.approx(recall_score(labels, risk >= 0.5))


def test_what_a_target_becomes():
    assert read_classes(pl.Series([2, 10, None, 2])).names == ["2", "10"]
    assert read_classes(pl.Series([True, None, False])).labels.tolist() == [1, -1, 0]
    assert read_classes(pl.Series(np.arange(300) % 12)).note == ""
    bands = read_classes(pl.Series("price", np.arange(300) / 10))
    assert bands.names == ["under 10", "10 to under 20", "20 or more"]
    assert np.bincount(bands.labels).tolist() == [100] * 3
    days = pl.Series([date(2024, 1, 1) + timedelta(day) for day in range(30)])
    assert read_classes(days).names[::2] == ["before 2024-01-11", "2024-01-21 or later"]
    assert read_classes(pl.Series([f"id{row}" for row in range(50)])) is None
    assert len(read_classes(pl.Series([f"town {row % 300}" for row in range(900)])).names) == MOST_CLASSES


def test_only_a_column_that_tells_the_class_is_a_leak():
    rows, labels, _ = patients(1000)
    ill, rng = labels == "ill", np.random.default_rng(0)
    leaky = rows.with_columns(
        code=np.where(ill, rng.choice(["A1", "C3"], 1000), rng.choice(["B2", "D4"], 1000)),
        dose=pl.Series(np.where(ill, rng.random(1000), np.nan)).fill_nan(None),
        constant=1,
    )
    order = np.argsort(ill)
    assert leaking_columns(leaky[order], ill[order].astype(int)) == ["code", "dose"]
    repeated = np.tile(np.arange(300), 60)
    assert leaking_columns(pl.DataFrame(rng.normal(size=(300, 2)))[repeated], repeated % 2) == []


def test_columns_named_like_an_outcome_are_suggested_first():
    columns = pl.DataFrame({"is_late": [0, 1] * 20, "weight": range(40), "colour": ["red", "blue"] * 20})
    assert likely_targets(columns) == ["is_late", "colour"]


def test_a_wide_table_is_narrowed_to_the_columns_that_tell():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(400, 600))
    labels = (values[:, 7] > 0) & (values[:, 555] > -0.5)
    results = run(pl.DataFrame(values), labels)
    assert sorted(results.graphs[0].columns) == ["column_555", "column_7"]
    assert results.models["balanced_accuracy"][[0, 2, 3]].min() > 0.9


def test_terms_are_read_alike_in_any_order_and_as_codes():
    lines = [
        (2, "word", "pear"),
        (0, "item", "pear"),
        (2, "item", "fig"),
        (0, "word", "pear"),
        (1, "item", "fig"),
    ]
    terms = pl.DataFrame(lines, NO_TERMS.schema, orient="row")
    coded = terms.cast({"kind": pl.Enum(["word", "fact", "item"]), "term": pl.Enum(["pear", "plum", "fig"])})
    for each in (terms, coded.sort("row")):
        inputs = Inputs.of(Features("table", pl.DataFrame({"item_id": range(4)}), pl.DataFrame(), each), 2)
        assert inputs.vocabulary == [("item", "fig"), ("word", "pear")]
        assert inputs.presence.toarray().tolist() == [[0, 1], [1, 0], [1, 1], [0, 0]]
