from pathlib import Path

import pytest
import yaml

from kinfold.services.ask import Facilitator
from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain
from tests.conftest import Analysis
from tests.ontology.reading import terms

BOOKLETS = Path(__file__).with_name("booklets")
NOTED = yaml.safe_load(BOOKLETS.with_suffix(".yaml").read_bytes())


@pytest.fixture(scope="module")
def policies(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("policies"))
    workspace.settings_file.update("sample", {"path": str(BOOKLETS)})
    return Analysis(workspace, run_chain(workspace, "sample", until="describe"))


@pytest.mark.parametrize("name", NOTED)
def test_a_booklet_gives_what_a_reader_notes_and_no_more(policies, name):
    rows = policies.rows("SELECT kind, subject, number FROM policy_terms WHERE name = $name", name=name)
    assert {row for row in rows if row[2] is not None} == set(map(tuple, NOTED[name]["figures"]))
    assert {subject for kind, subject, _ in rows if kind == "exclusion"} == set(NOTED[name]["exclusions"])
    found = dict(policies.rows("SELECT term, value FROM key_terms WHERE name = $name", name=name))
    assert (found["premium"], found["excess"]) == (NOTED[name].get("premium"), NOTED[name].get("excess"))


def test_a_question_finds_the_policies_that_exclude_a_subject(policies):
    answer = Facilitator(policies.workspace).ask("Which policies exclude track days?")
    noted = {name for name, own in NOTED.items() if "racing" in own["exclusions"]}
    assert {row[0] for row in answer.rows} == {one.source for one in answer.passages} == noted


def test_a_limit_keeps_its_plan_and_its_basis(policies):
    assert policies.rows(
        "SELECT plan, number, unit, basis FROM policy_terms "
        "WHERE name = 'tables.html' AND subject LIKE 'onward travel%' ORDER BY number"
    ) == [("Standard", 100, "GBP", "per person"), ("Plus", 250, "GBP", "per person")]


def test_one_part_of_a_formula_is_no_number(policies):
    assert policies.rows("SELECT subject, number FROM policy_terms WHERE text LIKE '%whichever%'") == [
        ("accessories", None)
    ]


def test_a_fee_is_no_premium_and_a_side_excess_is_not_the_main_one():
    found = terms(
        "Your cover:: If you have comprehensive cover, all sections of this policy apply.",
        "Windscreen:: You pay a £15 excess for each repair.",
        "Cancellation:: If you cancel the policy we refund the premium less a £45 administration fee.",
        ontology="motor-insurance",
    )
    assert {found[term] for term in ("premium", "excess", "cover")} == {(None, "not_found")}
