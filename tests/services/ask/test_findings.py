"""The specialists over the later stages' results, after the whole chain."""

import polars as pl
import pytest

from kinfold.services.ask import Facilitator
from kinfold.services.demo.contracts import generate_contracts
from kinfold.storage.query import user_query
from kinfold.tasks.chain import run_chain
from tests.services.ask.samples import analysed, shipments

CONTRACTS = list(generate_contracts(30, words=400, forms=2, odd_share=0.2))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    shipments().write_csv(folder / "shipments.csv")
    return Facilitator(analysed(folder, folder / "shipments.csv", {"id": "ref", "target": "outcome"}))


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    (source := folder / "contracts").mkdir()
    for contract in CONTRACTS:
        (source / contract.name).write_text(contract.text, encoding="utf-8")
    return Facilitator(analysed(folder, source))


def value(asker, sql):
    with asker.workspace.results() as store:
        return store.value(sql)


@pytest.mark.parametrize("dataset", ["table", "documents"])
def test_each_offered_question_goes_to_its_specialist_and_its_sql_runs(request, dataset):
    asker = request.getfixturevalue(dataset)
    for specialist in asker.specialists():
        last = None
        for example in specialist.examples[:: 1 + len(specialist.examples) // 8]:
            answer = asker.ask(example)
            assert answer.specialist == specialist.name or answer.text.startswith("Not decided"), example
            last = answer if answer.specialist else last
        with user_query(asker.workspace, last.sql) as again:
            assert len(again.fetchall()) == last.total


def test_models(table):
    assert table.ask("What drives outcome?").rows[0][1] == "weight_kg"
    assert "grade" in table.ask("What drives grade?").unread
    right = shipments()["outcome"][16]
    other = {"late": "punctual", "punctual": "late"}[right]
    why = table.ask(f"Why was S-17 classed as {other}?").text
    assert f"classed as {right}, and not as {other}" in why and "weight_kg" in why
    tested = value(table, "SELECT min(name) FROM predictions WHERE fold > 0")
    assert "by a graph trained without it" in table.ask(f"Why was {tested} classed that way?").text


def test_a_class_is_the_real_one_unless_it_is_said_to_be_predicted(table):
    both = table.ask("Which shipments are predicted to be punctual but late?")
    assert "prediction is punctual and outcome is late" in both.understood
    assert "outcome is late" in table.ask("Which late shipments were misclassified?").understood
    for name in ("late", "punctual"):
        scores = table.ask(f"What is the sensitivity of the model for {name}?")
        found = dict(zip(scores.columns, scores.rows[0], strict=True))
        held_out = value(table, f"SELECT count(*) FROM predictions WHERE fold > 0 AND actual = '{name}'")
        assert found["true_positives"] + found["false_negatives"] == held_out


def test_the_opposite_question_is_not_answered(table):
    assert table.ask("Which shipments are least likely to be late?").specialist is None


def test_loads(tmp_path):
    orders = {"ref": ["A1", "A2", "A3", "A4"], "city": ["York", "York", "Hull", "Hull"], "kg": [4, 5, 8, 30]}
    orders |= {
        "lat": [54.0, 54.0, 53.7, 53.7],
        "lon": [-1.1, -1.1, -0.3, -0.3],
        "x": [53.8] * 4,
        "y": [-1.5] * 4,
    }
    pl.DataFrame(orders).with_columns(base=pl.lit("Leeds")).write_csv(source := tmp_path / "orders.csv")
    loads = {
        "origin": "base",
        "origin_coordinates": ["x", "y"],
        "destination_coordinates": ["lat", "lon"],
        "destination": "city",
        "weight": "kg",
        "fleet": [{"name": "van", "weight_kg": 10}],
    }
    asker = Facilitator(analysed(tmp_path, source, {"id": "ref", "loads": loads}, "loads"))
    assert asker.ask("How many loads are there?").text.startswith("There are 2 loads.")
    assert [row[0] for row in asker.ask("Which orders are unplanned?").rows] == ["A4"]
    assert asker.ask("How many loads have more than 1 order?").text.startswith(
        "There is 1 load where the number of orders is above 1."
    )
    distance = asker.ask("What is the total distance of the loads?").rows[0][2]
    assert distance == value(asker, "SELECT sum(distance_km) FROM loads")
    assert asker.ask("What is the total cost of the loads?").specialist == "loads"
    assert asker.ask("Which loads are over 100% full?").text.startswith("None found")
    [(load, *_)] = asker.ask("Which load is A2 on?").rows
    assert [row[0] for row in asker.ask(f"Which orders are on load {load}?").rows] == ["A1", "A2"]
    assert asker.ask("Which load is the emptiest?").rows[0][0] != load


@pytest.mark.parametrize(
    "dataset, question, sql",
    [
        ("table", "Top 2 rules by lift", "SELECT least(2, count(*)) FROM rules WHERE category = 'relevant'"),
        (
            "table",
            "What are the 3 largest clusters?",
            "SELECT least(3, count(DISTINCT cluster_id)) FROM assignments",
        ),
        (
            "table",
            "Which shipments were misclassified?",
            "SELECT count_if(actual <> predicted) FROM predictions",
        ),
        ("table", "Which factors matter most?", "SELECT count(*) FROM drivers"),
        ("table", "Which stage was the slowest?", "SELECT count(*) FROM stage_runs"),
        (
            "table",
            "Which are similar to S-3?",
            "SELECT count(*) - 1 FROM assignments WHERE cluster_id = "
            "(SELECT cluster_id FROM assignments WHERE name = 'S-3')",
        ),
        (
            "documents",
            "Which deviations are high or medium?",
            "SELECT count_if(severity <> 'low') FROM deviations",
        ),
        (
            "documents",
            "Which contracts have added clauses?",
            "SELECT count_if(kind = 'added') FROM deviations",
        ),
        ("documents", "How many forms are there?", "SELECT count(DISTINCT form_id) FROM assignments"),
    ],
)
def test_findings_are_counted(request, dataset, question, sql):
    asker = request.getfixturevalue(dataset)
    answer = asker.ask(question)
    assert answer.specialist and answer.total == value(asker, sql), answer.doubts


@pytest.mark.parametrize(
    "question",
    [
        "Which rules have the lowest lift?",
        "Which rows are least unusual?",
        "Which rules are not about grade?",
    ],
)
def test_findings_are_not_given_for_their_opposite(table, question):
    assert table.ask(question).specialist is None


def test_rules(table):
    answer = table.ask("Which rules involve weight and late?")
    assert answer.rows and all("weight_kg" in row[0] and "late" in row[0] for row in answer.rows)


def test_clusters(table):
    cluster = value(table, "SELECT cluster_id FROM assignments WHERE name = 'S-3'")
    size = value(table, f"SELECT count(*) FROM assignments WHERE cluster_id = {cluster}")
    assert table.ask("Which cluster is S-3 in?").rows[0][1] == cluster
    assert table.ask(f"How many rows are in cluster {cluster}?").rows == ((size,),)
    assert table.ask("Describe cluster 9999").doubts == ("There is no cluster 9999.",)


def test_deviations_and_templates(documents):
    odd = value(documents, "SELECT name FROM review_queue")
    assert odd in {contract.name for contract in CONTRACTS if contract.oddity}
    assert documents.ask("Which contracts are the riskiest?").rows[0][0] == odd
    assert {row[0] for row in documents.ask(f"What is unusual in {odd}?").rows} == {odd}
    assert "may terminate" in documents.ask("What is our standard termination wording?").passages[0].text


def test_new_results_are_picked_up(tmp_path):
    shipments(20).write_csv(source := tmp_path / "shipments.csv")
    asker = Facilitator(analysed(tmp_path, source, {"id": "ref"}, "describe"))
    assert asker.ask("How many rows are there?").rows == ((20,),)
    shipments(21).write_csv(source)
    run_chain(asker.workspace, "sample", until="describe")
    assert asker.ask("How many rows are there?").rows == ((21,),)
    assert [row[:2] for row in asker.ask("What changed since the last run?").rows] == [(2, "item_added")]
