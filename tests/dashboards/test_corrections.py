"""What a correction shows at once is what the next run publishes."""

import shutil

import pytest

from kinfold.core.errors import InputError
from kinfold.services.corrections.actions import corrected_results, record_edit
from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain

OWN = "dataset = $dataset"
CLUSTERS = f"SELECT DISTINCT cluster_id FROM assignments WHERE {OWN} ORDER BY 1"
CLAUSE = f"SELECT template_id, clause_key FROM template_clauses WHERE {OWN} AND position = 6 ORDER BY 1"
TEMPLATE = f"SELECT clause_key, text FROM template_clauses WHERE {OWN} ORDER BY template_id, position"
ITEM = f"SELECT item_id FROM items WHERE {OWN} ORDER BY 1"

CASES = {
    "rename": (
        "rename_cluster",
        CLUSTERS,
        {"name": "Mine"},
        f"SELECT cluster_id, name FROM clusters WHERE {OWN} AND is_default ORDER BY 1",
    ),
    "merge": (
        "merge_clusters",
        f'SELECT min(cluster_id) AS cluster_id, max(cluster_id) AS "into" FROM assignments WHERE {OWN}',
        {},
        f"SELECT cluster_id, size FROM clusters WHERE {OWN} AND is_default ORDER BY 1",
    ),
    "move": (
        "move_item",
        f"SELECT arg_min(item_id, cluster_id) item_id, max(cluster_id) cluster_id "
        f"FROM assignments WHERE {OWN}",
        {},
        f"SELECT item_id, cluster_id FROM assignments WHERE {OWN} ORDER BY 1",
    ),
    "key term": (
        "set_key_term",
        ITEM,
        {"term": "party", "value": "Solo"},
        f"SELECT item_id, value FROM key_terms WHERE {OWN} AND term = 'party' ORDER BY ALL",
    ),
    "descriptor": (
        "set_descriptor_term",
        ITEM,
        {"term": "mine", "present": True},
        "SELECT item_id FROM descriptors WHERE term = 'mine'",
    ),
    "reword": ("edit_template_clause", CLAUSE, {"text": "Nothing\r\nis owed."}, TEMPLATE),
    "move up": ("edit_template_clause", CLAUSE, {"position": 4}, TEMPLATE),
    "move down": ("edit_template_clause", CLAUSE, {"position": 7}, TEMPLATE),
    "drop": ("edit_template_clause", CLAUSE, {"drop": True}, TEMPLATE),
    "accept": (
        "accept_deviation",
        f"SELECT deviation_id FROM deviations WHERE {OWN}",
        {},
        f"SELECT name, risk FROM review_queue WHERE {OWN}",
    ),
    "dismiss": (
        "dismiss_rule",
        "SELECT rule_id FROM rules WHERE dataset = $dataset AND category = 'relevant'",
        {},
        "SELECT DISTINCT category FROM rules WHERE dataset = $dataset AND reason ILIKE '%dismissed%'",
    ),
}


@pytest.fixture
def workspace(analysed, tmp_path):
    return Workspace(shutil.copytree(analysed.root, tmp_path / "copy"))


@pytest.mark.parametrize("case", CASES)
def test_a_correction_shows_at_once_is_published_and_can_be_undone(workspace, case):
    kind, subject, fields, view = CASES[case]
    dataset = "demo_breast_cancer" if case == "dismiss" else "demo_contracts"

    def shown():
        with corrected_results(workspace, dataset) as (store, pending):
            return store.rows(view), pending

    before, _ = shown()
    with workspace.results(dataset) as store:
        record_edit(workspace, store, {"kind": kind, **store.records(subject)[0], **fields})
    at_once, pending = shown()
    assert pending
    assert at_once != before
    run_chain(workspace, dataset)
    assert shown() == (at_once, False)
    workspace.edits.undo_all(dataset)
    assert shown()[1]
    run_chain(workspace, dataset)
    assert shown() == (before, False)


def test_an_edit_of_another_datasets_item_is_refused(workspace):
    with (
        workspace.results("demo_orders") as store,
        pytest.raises(InputError, match="no item 1 in demo_orders"),
    ):
        record_edit(workspace, store, {"kind": "move_item", "item_id": 1, "cluster_id": 1})
    assert workspace.edits.in_force("demo_orders") == []


def test_edits_from_the_command_line_are_listed_and_undone(kinfold):
    own = ("--dataset", "demo_contracts")
    assert kinfold("edit", "key-term", "policy-00001.txt", "governing_law", "Jersey", "--later", *own)[0] == 0
    assert "governing law of policy-00001.txt to “Jersey”" in kinfold("edit", "list", *own)[1]
    code, _, error = kinfold("edit", "key-term", "policy-00001.txt", "governing_lore", "x", *own)
    assert (code, error) == (
        2,
        "Error: There is no key term 'governing_lore'. Did you mean 'governing_law'?\n",
    )
    assert kinfold("edit", "undo", 1, "--later", *own)[0] == 0
    assert kinfold("edit", "list", *own)[1] == "No edit is in force.\n"
