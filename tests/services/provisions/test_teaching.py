import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.services.datasets.actions import remove_dataset
from kinfold.services.describe.actions.new_items import features_of_new
from kinfold.services.describe.steps import update
from kinfold.services.provisions import actions
from kinfold.services.provisions.queries.answers import most_doubtful
from kinfold.services.provisions.queries.examples import examples_of
from tests.storage.test_erasure import traces

RESTRAINT = "The Provider shall not market any service that competes with the Services."
ROWS = "SELECT * EXCLUDE (item_id, clause_id) FROM provision_candidates ORDER BY ALL"


def holders(results, provision):
    rows = results.rows(
        "SELECT DISTINCT name FROM provisions WHERE provision = $p AND answer = 'yes'", p=provision
    )
    return sorted(name.removesuffix(".txt") for (name,) in rows)


def teach(workspace, provision, texts, answer="yes"):
    return actions.teach(workspace, "sample", provision, [(text, answer) for text in texts])


@pytest.mark.parametrize("ontology", ["general", "contracts"])
def test_five_examples_find_the_rest_without_reading_again(floods, run, workspace, monkeypatch, ontology):
    run(ontology)
    teach(workspace, "Force Majeure", floods[:5])
    monkeypatch.setattr(update, "analyse", None)
    results = run(ontology)
    assert results.stages["ingest"].outcome == "reused"
    assert holders(results, "force_majeure") == [f"flood{index}" for index in range(7)]
    assert (
        results.value("SELECT count(*) FROM descriptors WHERE kind = 'provision' AND term = 'force majeure'")
        == 7
    )
    assert "control" in results.value(
        "SELECT flatten(list(words)) FROM provisions WHERE provision = 'force_majeure'"
    )
    assert run(ontology).stages["describe"].outcome == "reused"


def test_a_lesson_reaches_new_documents_and_equals_a_fresh_run(floods, run, write, workspace, folder):
    run()
    teach(workspace, "force_majeure", floods[:5])
    run()
    write("later", "Any delay caused by flood, strike or war beyond the control of a party is excused.")
    with workspace.results() as store:
        assert "force majeure" in features_of_new(workspace, store, folder / "later.txt").terms["term"]
    (folder / "flood0.txt").unlink()
    stepwise = run()
    assert "later" in holders(stepwise, "force_majeure")
    assert stepwise.rows(ROWS) == run(force=["describe"]).rows(ROWS)


def test_one_example_finds_its_own_wording_and_no_stranger(floods, run, workspace):
    run()
    teach(workspace, "flood", floods[:1])
    found = holders(run(), "flood")
    assert "flood0" in found
    assert all(name.startswith("flood") for name in found)


def test_a_rejected_hit_goes_and_comes_back_when_that_is_undone(write, run, workspace):
    write("a", RESTRAINT)
    write(
        "b", "For two years the Client shall not directly or indirectly compete with the Provider in Wales."
    )
    before = run().rows(ROWS)
    teach(workspace, "non-compete", [RESTRAINT], "unrelated")
    results = run()
    assert holders(results, "non_compete") == ["b"]
    assert results.rows("SELECT name FROM descriptors WHERE kind = 'provision' AND term = 'non-compete'") == [
        ("b.txt",)
    ]
    actions.take_back(workspace, "sample", "non_compete")
    assert run().rows(ROWS) == before
    assert RESTRAINT.encode() not in workspace.decisions_path.read_bytes()


def test_an_example_adds_to_a_shipped_provision_but_not_its_negation(write, run, workspace):
    odd = "The {} keeps clear of the Client's patch and its trade in pies."
    write("a", odd.format("Provider"))
    write("b", odd.format("Caterer"))
    write("c", "The Provider never keeps clear of the Client's patch and its trade in pies.")
    write("d", RESTRAINT)
    assert holders(run(), "non_compete") == ["d"]
    teach(workspace, "non_compete", [odd.format("Provider")])
    assert holders(run(), "non_compete") == ["a", "b", "d"]


def test_an_nda_answer_can_be_turned_round(write, run, workspace):
    said = "These obligations survive termination of this Agreement."
    write("a", said, title="NON-DISCLOSURE AGREEMENT")
    run()
    teach(workspace, "nda_survival", [said], "no")
    assert run().rows("SELECT answer FROM provisions WHERE provision = 'nda_survival'") == [("no",)]


def test_the_doubtful_passages_leave_out_those_that_are_decided(write, run, workspace):
    for name in ("a", "copy"):
        write(
            name,
            RESTRAINT,
            "The Provider shall not sell similar pies.",
            "The Client shall not aid a competitor.",
        )
    run()
    with workspace.results() as store:
        first, second, *_ = most_doubtful(store, "non_compete", [], 5)
        assert first["text"] != second["text"]
        assert abs(first["probability"] - 0.5) <= abs(second["probability"] - 0.5)
        assert most_doubtful(store, "non_compete", [first["text"]], 1) == [second]


def test_teaching_moves_no_document_between_clusters(floods, run, workspace):
    places = "SELECT name, cluster_id, strength FROM assignments ORDER BY name"
    before = run(until="cluster").rows(places)
    teach(workspace, "flood", floods[:5])
    assert run(until="cluster").rows(places) == before


@pytest.mark.parametrize(
    ("provision", "examples", "message"),
    [
        ("flood", [], "no example"),
        ("flood", [("Rain excuses delay.", "yes"), ("1.2", "yes")], "has no word"),
        ("flood", [("Rain excuses delay.", "perhaps")], "yes, no or unrelated"),
        ("flood", [("rain " * 5000, "yes")], "one clause"),
        ("flood", [(f"Rain {number}", "") for number in range(1001)], "at most 1,000"),
        ("non_compte", [("Rain excuses delay.", "no")], "Did you mean 'non_compete'"),
        ("?!", [("Rain excuses delay.", "yes")], "a name"),
    ],
)
def test_bad_examples_are_refused_whole(workspace, folder, provision, examples, message):
    workspace.settings_file.update("sample", {"path": str(folder)})
    with pytest.raises(InputError, match=message):
        actions.teach(workspace, "sample", provision, examples)
    assert examples_of(workspace, "sample") == []


def test_a_table_has_no_provisions_to_teach_or_report(analyse, workspace, tmp_path, kinfold):
    pl.DataFrame({"size": range(20), "kind": ["a", "b"] * 10}).write_csv(path := tmp_path / "rows.csv")
    analyse(path, until="describe")
    with pytest.raises(InputError, match="not documents"):
        teach(workspace, "flood", ["Rain excuses delay."])
    assert kinfold("report", "-o", tmp_path / "a.xlsx")[0] == 2


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("with_answers", [False, True])
def test_examples_are_read_from_any_table(floods, tmp_path, ending, with_answers):
    texts = [*floods[:3], 'Fire; flood; "war",\nor riot excuses delay.']
    answers = ["yes", "", "No", "yes"] if with_answers else [""] * 4
    rows = pl.DataFrame({"Text": texts} | ({"answer": answers} if with_answers else {}))
    getattr(rows, f"write_{ending.replace('xlsx', 'excel')}")(path := tmp_path / f"examples.{ending}")
    read = [(text.split(), answer) for text, answer in actions.read_examples(path)]
    assert read == [(text.split(), answer) for text, answer in zip(texts, answers, strict=True)]


def test_the_command_keeps_lists_and_takes_back_examples(floods, run, kinfold, workspace, tmp_path):
    run()
    pl.DataFrame({"text": floods[:3]}).write_csv(path := tmp_path / "examples.csv")
    for _ in range(2):
        code, said, _ = kinfold("teach", "flood", "--examples", path, "--later")
        assert (code, said.strip()) == (0, "Kept 3 examples of the taught provision flood, which now has 3.")
    run()
    assert "Found flood in 7 documents." in kinfold("teach", "flood")[1]
    assert "flood" in kinfold("teach")[1]
    first, *rest = examples_of(workspace, "sample")
    assert kinfold("teach", "flood", "--undo", first.example_id, "--later")[0] == 0
    assert examples_of(workspace, "sample") == rest
    assert kinfold("teach", "flood", "--undo", first.example_id, "--later")[0] == 2
    remove_dataset(workspace, "sample")
    assert examples_of(workspace, "sample") == []


def test_a_deleted_document_leaves_only_the_words_that_were_taught(floods, run, write, folder, workspace):
    taught = "Delay caused by a flood at Quokkaville is excused."
    write("secret", taught, "The Client may audit the zanzibarite books and records of the Provider.")
    run()
    actions.teach(workspace, "sample", "excuse", [(text, "yes") for text in (taught, *floods[:4])])
    run()
    assert "store.wordings" in traces(workspace)
    (folder / "secret.txt").unlink()
    run()
    assert traces(workspace) == {"decisions.sqlite"}
    assert b"zanzibarite" not in workspace.decisions_path.read_bytes()
    actions.take_back(workspace, "sample", "excuse")
    assert traces(workspace) == set()
