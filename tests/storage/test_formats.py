"""A workspace of every format, built from committed text, must open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from kinfold.core.errors import KinfoldError
from kinfold.services.ask import Facilitator
from kinfold.services.corrections.actions import list_edits
from kinfold.storage.migrations import FORMAT
from kinfold.storage.views import create_views
from kinfold.tasks.chain import run_chain
from tests.processes import query

FORMATS = Path(__file__).with_name("formats")
TABLES = """
    SELECT schema_name, table_name, column_name, data_type FROM duckdb_columns()
    WHERE schema_name IN ('store', 'log') ORDER BY ALL
"""


@pytest.fixture(params=sorted(path.name for path in FORMATS.glob("[0-9]*")))
def folder(request, workspace):
    folder = FORMATS / str(request.param)
    shutil.copytree(folder, workspace.root)
    workspace.private.mkdir()
    with duckdb.connect(workspace.state_path, config={"storage_compatibility_version": "v1.0.0"}) as state:
        state.execute((folder / "state.sql").read_text(encoding="utf-8"))
        if folder.name == str(FORMAT):  # An earlier format gets its views as it is migrated.
            create_views(state)
    with closing(sqlite3.connect(workspace.decisions_path)) as decisions:
        decisions.executescript((folder / "decisions.sql").read_text(encoding="utf-8"))
    shutil.copy(workspace.state_path, workspace.results_path)
    return folder


def test_it_has_the_tables_of_a_new_workspace_and_all_its_rows(folder, workspace, tmp_path):
    with type(workspace)(tmp_path / "new").writing("any") as new:
        assert query(workspace, TABLES) == new.rows(TABLES)
    expected = json.loads((folder / "rows.json").read_text())
    assert {view: query(workspace, f"SELECT count(*) FROM {view}")[0][0] for view in expected} == expected


def test_its_ids_edits_and_learned_answers_outlive_the_next_run(folder, workspace):
    places = "SELECT item_id, name, cluster_id, form_id FROM assignments ORDER BY 1"
    before = query(workspace, places)
    first = workspace.resolve("sources/contracts/policy-00001.txt")
    first.write_text(first.read_text(encoding="utf-8") + "\nWitnessed.\n", encoding="utf-8")
    for name in workspace.datasets():
        run_chain(workspace, name)
    assert query(workspace, places) == before
    assert query(workspace, "SELECT size FROM clusters WHERE name = 'Cars'") == [(4,)]
    assert query(workspace, "SELECT count(*) FROM all_deviations WHERE accepted") == [(1,)]
    with closing(Facilitator(workspace)) as facilitator:
        assert [row[0] for row in facilitator.ask("Island paperwork?", "contracts").rows] == [
            "policy-00001.txt"
        ]


def test_a_first_run_that_fails_keeps_the_results(folder, workspace):
    workspace.resolve("sources/orders.csv").unlink()
    with pytest.raises(KinfoldError):
        run_chain(workspace, "orders")
    assert query(workspace, "SELECT count(*) FROM data.orders") == [(60,)]


def test_its_edits_outlive_their_ids_and_the_backup_goes(folder, workspace):
    assert [each.status for each in list_edits(workspace, "contracts")] == ["applied"] * 3
    assert b"5,000,000" not in workspace.decisions_path.read_bytes()
    run_chain(workspace, "contracts")
    assert not list(workspace.private.glob("state.format-*"))
    workspace.state_path.unlink()
    workspace.results_path.unlink()
    for name in ("orders", "contracts"):
        run_chain(workspace, name)
    assert query(workspace, "SELECT name FROM key_terms WHERE value = 'Jersey'") == [("policy-00001.txt",)]
    assert query(workspace, "SELECT status FROM edits") == [("applied",)] * 3


@pytest.mark.parametrize("folder", ["1"], indirect=True)
def test_the_other_kinds_of_edit_of_format_1_take_effect(folder, workspace):
    clause = {"template_id": 1, "clause_key": 89592663657080, "position": None, "drop": False}
    edits = [
        ("contracts", {"kind": "set_descriptor_term", "item_id": 1, "term": "yacht", "present": True}),
        ("contracts", {"kind": "edit_template_clause", **clause, "text": "No premium is due."}),
        ("orders", {"kind": "dismiss_rule", "rule_id": 3882077573373883}),
        ("orders", {"kind": "move_item", "item_id": 56, "cluster_id": 7}),
        ("orders", {"kind": "merge_clusters", "cluster_id": 8, "into": 7}),
    ]
    with closing(sqlite3.connect(workspace.decisions_path)) as decisions, decisions:
        decisions.executemany(
            "INSERT INTO edits (dataset, body, sentence) VALUES (?, ?, 'An edit.')",
            [(dataset, json.dumps(body)) for dataset, body in edits],
        )
    for name in workspace.datasets():
        run_chain(workspace, name)
    assert query(workspace, "SELECT status FROM edits") == [("applied",)] * 8
    assert query(workspace, "SELECT item_id FROM descriptors WHERE term = 'yacht'") == [(1,)]
    assert query(workspace, "SELECT text FROM template_clauses WHERE heading = 'Premium'") == [
        ("No premium is due.",)
    ]
    dismissed = "SELECT reason LIKE 'Dismissed%' FROM rules WHERE rule_id = 3882077573373883"
    assert query(workspace, dismissed) == [(True,)]
    sizes = "SELECT cluster_id, size FROM clusters WHERE dataset = 'orders' AND level = 2 ORDER BY 1"
    assert query(workspace, sizes) == [(6, 25 - 1), (7, 23 + 12 + 1)]
