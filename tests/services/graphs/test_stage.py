import json

import duckdb
import numpy as np
import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.graphs.exports import graph_svg
from tests.engines.graph.examples import beats, patients

QUICK = {"graph.effort": 0.2}
TARGET = {"target": "outcome", **QUICK}


@pytest.fixture
def table(tmp_path):
    def write(rows, outcome=None, name="table.csv"):
        (rows if outcome is None else rows.with_columns(outcome=pl.Series(outcome))).write_csv(
            tmp_path / name
        )
        return tmp_path / name

    return write


def told(analysis):
    summary, hints = analysis.rows("SELECT summary, hints FROM store.stages WHERE stage = 'graph'")[0]
    return " ".join(summary + hints)


def exported_predictions(kinfold, workspace, tmp_path):
    assert kinfold("export", "graph", "-o", tmp_path / "graph.sql")[0] == 0
    with duckdb.connect(workspace.results_path, read_only=True) as connection:
        return [
            predicted
            for _, predicted in sorted(connection.sql((tmp_path / "graph.sql").read_text()).fetchall())
        ]


def predicted(kinfold, path):
    code, output, errors = kinfold("predict", path, "--format", "json")
    assert code == 0, errors
    return json.loads(output)


def test_a_target_gets_scores_predictions_and_exports(analyse, table, kinfold, workspace, tmp_path):
    rows, labels, _ = patients(700)
    analysis = analyse(table(rows, [None] * 50 + labels[50:].tolist()), TARGET)
    models = analysis.frame("FROM models")
    assert models["model"].to_list() == [
        "decision graph",
        "best single test",
        "decision tree",
        "gradient boosting",
        "logistic regression",
    ]
    assert models.select("measure", "rows", "positive_class").unique().rows() == [("accuracy", 650, "ill")]
    assert models["balanced_accuracy_low"][0] > 0.6
    counted = "SELECT actual, predicted, count(*) FROM predictions WHERE fold > 0 GROUP BY ALL ORDER BY ALL"
    assert analysis.rows(counted) == analysis.rows(
        "SELECT actual, predicted, rows FROM confusion WHERE model = 'decision graph' ORDER BY ALL"
    )
    assert analysis.rows(counted)[0] == ("ill", "ill", models["true_positives"][0])
    assert analysis.value("SELECT attribute FROM drivers WHERE rank = 1") in ("age", "marker")

    new = predicted(kinfold, table(rows, name="new.csv"))
    unlabelled = analysis.rows(
        "SELECT predicted, probability, path FROM predictions WHERE actual IS NULL ORDER BY item_id"
    )
    assert [(each["predicted"], each["probability"], each["path"]) for each in new[:50]] == unlabelled
    assert all(each["cluster"] for each in new)
    assert exported_predictions(kinfold, workspace, tmp_path) == [each["predicted"] for each in new]
    for ending, part in {"svg": "</svg>", "txt": "balanced accuracy", "json": '"endings"'}.items():
        kinfold("export", "graph", "-o", tmp_path / f"graph.{ending}")
        assert part in (tmp_path / f"graph.{ending}").read_text()
    assert kinfold("export", "graph", "-o", tmp_path / "graph.png")[0] == 2
    assert "which the file leaves empty" in kinfold("predict", table(rows.select("ward"), name="thin.csv"))[2]
    with workspace.results() as store:
        assert "The path of 700<" in graph_svg(store, store.value("SELECT max(item_id) FROM items"))
    published = analysis.rows("SELECT published_class, published_path FROM predictions ORDER BY item_id")
    assert published == [(each["predicted"], each["path"]) for each in new]
    ill = "SELECT published_probability FROM class_probabilities WHERE class = 'ill' ORDER BY item_id"
    assert analysis.frame(ill).to_series().to_list() == [each["probability_ill"] for each in new]

    odd = pl.concat([rows[:3].with_columns(age=pl.Series([50, 400, None]), marker=0.1), rows.clear(1)])
    marked = predicted(kinfold, table(odd.with_row_index(), name="odd.csv"))
    assert [each["doubt"] for each in marked] == [
        None,
        "age is far outside 20 to 89",
        "age is missing",
        "most of the graph's inputs are missing",
    ]
    assert [each["probability"] is None for each in marked] == [False, True, True, True]
    assert marked[3]["predicted"] is None

    other, actual, _ = patients(400, seed=1)
    outside = table(other, actual, "outside.csv")
    found = sum(
        each["predicted"] == real == "ill"
        for each, real in zip(predicted(kinfold, outside), actual, strict=True)
    )
    assert f"({found} of {sum(actual == 'ill')})" in kinfold("predict", outside)[2]
    assert "no fair test" in kinfold("predict", tmp_path / "table.csv")[2]
    tested = analyse(tmp_path / "table.csv", {"graph.test": str(outside)})
    assert tested.rows("SELECT file, tested_rows, true_positives FROM test_scores") == [
        ("outside.csv", 400, found)
    ]


def test_a_leak_is_named_and_its_loss_is_a_change(analyse, table):
    rows, labels, _ = patients(400)
    path = table(rows.with_columns(drug=np.where(labels == "ill", "given", "withheld")), labels)
    leaky = analyse(path, TARGET)
    assert "drug gives outcome away" in leaky.value("SELECT note FROM models")
    assert "--ignore drug" in told(leaky)
    assert analyse(path, TARGET).stages["graph"].outcome == "reused"
    honest = analyse(path, {"ignore": ["drug"]})
    assert "fell from 100.0%" in honest.value("SELECT detail FROM changes WHERE kind = 'model_quality_fell'")


def test_a_partial_leak_is_named_in_a_hint_and_each_class_is_counted(analyse, table):
    rng, kinds = np.random.default_rng(0), np.arange(300) % 3
    rows = pl.DataFrame(
        {"stay": (kinds * 2 + rng.normal(size=300)).round(1), "age": rng.integers(20, 90, 300)}
    )
    said = told(analyse(table(rows, np.array(["a", "b", "c"])[kinds]), TARGET))
    assert "away" not in said and "rests mostly on stay" in said and "of 100 “c”" in said


def test_a_strong_measure_is_no_leak_and_new_rows_are_read_with_care(analyse, table, kinfold):
    rng, ill = np.random.default_rng(0), np.arange(300) % 2
    rows = pl.DataFrame(
        {"ejection": rng.integers(14, 60, 300) + 21 * ill, "anaemia": rng.integers(0, 2, 300)}
    )
    said = told(analyse(table(rows, np.array(["a", "b"])[ill]), {**TARGET, "graph.effort": 0}))
    assert "leans most on ejection" in said and "--ignore" not in said
    new = {"patient": ["007", "008"], "ejection": [0.6, 12], "anaemia": ["Yes", "maybe"], "path": ["x", "y"]}
    _, output, notes = kinfold("predict", table(pl.DataFrame(new), name="new.csv"), "--format", "json")
    first, second = json.loads(output)
    assert first["doubt"] == "ejection is far outside 14 to 80" and "far" not in (second["doubt"] or "")
    assert list(first.items())[-2:] == [("patient", "007"), ("path (file)", "x")]
    assert "anaemia must be a number (0 to 1 in training). Taken as missing: 'maybe'." in notes


def test_without_a_target_the_graph_explains_the_clusters(analyse, table):
    rng, kinds = np.random.default_rng(0), np.arange(300) % 3
    rows = pl.DataFrame(rng.normal(size=(300, 3)) + 12 * np.eye(3)[kinds]).with_columns(
        status=np.array(["a", "b", "c"])[kinds]
    )
    analysis = analyse(table(rows), QUICK)
    assert analysis.rows("SELECT target, measure, balanced_accuracy > 0.95 FROM models")[0] == (
        "cluster",
        "fidelity",
        True,
    )
    agreeing = (
        "SELECT count(*) FROM predictions p JOIN assignments USING (item_id) "
        "JOIN clusters c USING (cluster_id) WHERE p.actual = c.name"
    )
    assert analysis.value(agreeing) == 300
    assert "--target status" in told(analysis)


def test_documents_are_explained_by_their_terms(analyse, kinfold, workspace, tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    for contract in generate_contracts(48, words=300, forms=3):
        (folder / contract.name).write_text(contract.text)
    analysis = analyse(folder, QUICK)
    name, actual = analysis.rows("SELECT name, actual FROM predictions ORDER BY item_id")[0]
    (new,) = predicted(kinfold, folder / name)
    assert analysis.value("SELECT balanced_accuracy FROM models") > 0.9
    assert new["predicted"] == new["cluster"] == actual
    clusters = analysis.frame("SELECT actual FROM predictions ORDER BY item_id")["actual"]
    assert (clusters == pl.Series(exported_predictions(kinfold, workspace, tmp_path))).mean() > 0.95


def test_a_series_is_named_as_a_range(analyse, table, kinfold, workspace, tmp_path):
    rows, labels = beats(100)
    analysis = analyse(table(rows, labels), {**TARGET, "graph.series": "t0:t59"})
    assert analysis.value("SELECT balanced_accuracy FROM models") > 0.9
    assert "the steps from t" in analysis.value("SELECT path FROM predictions")
    assert exported_predictions(kinfold, workspace, tmp_path) == labels.tolist()
    with pytest.raises(InputError, match="no column 't60'"):
        analyse(table(rows, labels), {"graph.series": "t0:t60"})


@pytest.mark.parametrize(
    ("outcome", "said", "predictions"),
    [
        (np.arange(60) * 1.5, "is a measurement, so the classes are bands", 60),
        ([f"case {row}" for row in range(60)], "names them rather than classes them", 0),
        (["same"] * 60, "so the graph has one node", 60),
        (["a", "b"] * 2 + [None] * 56, "and there are 4", 0),
        (["odd"] + ["usual"] * 59, "no better than chance", 60),
    ],
)
@pytest.mark.slow
def test_an_odd_target_has_a_clear_outcome(analyse, table, outcome, said, predictions):
    rows, labels, _ = patients(60)
    analyse(table(rows, labels), TARGET)
    analysis = analyse(table(rows, outcome))
    assert said in told(analysis)
    assert analysis.value("SELECT count(*) FROM predictions") == predictions
