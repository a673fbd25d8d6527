"""What earlier runs published."""

from collections import Counter
from random import Random

import polars as pl
import pytest

from kinfold.services.datasets.actions import remove_dataset
from kinfold.services.history import steps, tables
from kinfold.storage import erasure
from kinfold.storage.views import View
from tests.services.corrections.desk import Desk, policies, shipments, write_policies


def snapshot(desk, run=None):
    """The rows of each kept view: those of now, or those that the history has of a run."""
    found = {}
    for name, kept in tables.kept_views().items():
        left_out = f"EXCLUDE ({', '.join(kept.without)})" if kept.without else ""
        now = f"SELECT * {left_out} FROM {name} WHERE {kept.where}"
        then = f"SELECT * EXCLUDE (run_id) FROM history.{name} WHERE run_id = {run}"
        found[name] = Counter(map(str, desk.rows(then if run else now)))
    return found


def stored(desk):
    return sum(desk.value(f"SELECT count(*) FROM past.{name}") for name in tables.kept_views())


@pytest.fixture
def contracts(workspace, tmp_path):
    return Desk(workspace, write_policies(tmp_path / "contracts", policies())).run("graph")


def test_each_run_is_kept_as_it_was_published_and_only_changes_are_stored(contracts, workspace):
    published = [snapshot(contracts)]
    assert all(published[0][name] for name in ("key_terms", "deviations", "assignments", "models", "graphs"))
    first = stored(contracts)
    published.append(snapshot(contracts.run("graph")))
    assert stored(contracts) == first

    contracts.edit("set_key_term", item_id=contracts.item("0.txt"), term="governing_law", value="Ohio")
    assert snapshot(contracts, 2) == published[1]
    published.append(snapshot(contracts.run("graph")))
    assert contracts.value("SELECT count(*) FROM past.key_terms WHERE until_run IS NOT NULL") == 1

    (contracts.path / "1.txt").write_text(policies(seed=2)[0])
    published.append(snapshot(contracts.run("graph")))
    assert published[3] != published[2]
    assert [snapshot(contracts, run) for run in (1, 2, 3, 4)] == published

    workspace.settings_file.update("other", {"path": "unused"})
    remove_dataset(workspace, "sample")
    with workspace.open_results() as results:
        assert results.execute("FROM past.key_terms").fetchall() == []


@pytest.mark.slow
def test_a_deleted_document_takes_its_own_history_and_leaves_that_of_the_others(contracts):
    contracts.edit("set_key_term", item_id=contracts.item("0.txt"), term="governing_law", value="Ohio")
    law = (
        "SELECT value FROM history.key_terms WHERE name = '0.txt' AND term = 'governing_law' ORDER BY run_id"
    )
    before = contracts.run("graph").rows(law)
    assert before[0] != before[1] == ("Ohio",)
    (contracts.path / "1.txt").unlink()
    assert contracts.run("graph").rows(law) == [*before, ("Ohio",)]
    assert contracts.rows("FROM history.key_terms WHERE name = '1.txt'") == []
    assert contracts.value("SELECT count(balanced_accuracy) FROM history.models WHERE run_id = 1") > 0


def test_runs_past_the_retention_go_and_failed_ones_never_show(workspace, tmp_path):
    desk = Desk(workspace, tmp_path / "shipments.csv", id="ref")
    for count in (60, 66, 72):
        shipments(count).write_csv(desk.path)
        desk.run("cluster")
    desk.path.write_text("")
    with pytest.raises(ValueError, match="empty"):
        desk.run("cluster")
    with workspace.writing("sample") as store:
        store.execute("UPDATE log.runs SET started_at = started_at - INTERVAL 401 DAYS WHERE run_id = 1")
    shipments(72).write_csv(desk.path)
    sizes = "SELECT run_id, count(*) FROM history.assignments GROUP BY 1 ORDER BY 1"
    assert desk.run("cluster").rows(sizes) == [(2, 66), (3, 72), (5, 72)]
    desk.set(history__days=0)
    assert desk.run("cluster").rows(sizes) == [(6, 72)]
    assert desk.value("SELECT count(*) FROM past.assignments") == 72


def test_any_rows_come_back_whatever_becomes_of_the_views_columns(workspace, monkeypatch):
    """Equal rows, empty cells, and columns that come, go and change their type between releases."""
    random, published = Random(0), {}
    monkeypatch.setattr(tables, "_KEPT", {"made": tables.Kept("Made")})
    monkeypatch.setattr(tables, "views", lambda: {"made": View("", "", {})})
    shapes = ["a, b", "a, b, a + 1 AS c", "a, c: a + 1", "a: 'n' || a, b", "a, b: b / 2", "a, b"]
    with workspace.writing("sample") as store:
        for run, columns in enumerate((shape for shape in shapes for _ in range(3)), 1):
            rows = pl.DataFrame({name: random.choices([None, 1, 2], k=12) for name in "ab"})
            store.execute(
                f"CREATE OR REPLACE TABLE made AS SELECT $dataset AS dataset, {columns} FROM t", t=rows
            )
            store.execute(
                f"INSERT INTO log.runs BY NAME SELECT dataset: $dataset, run_id: {run}, "
                "status: 'completed', started_at: now()"
            )
            store.execute(f"DELETE FROM log.views; INSERT INTO log.views VALUES ({run})")
            steps.record(store, run)
            published[run] = store.frame("FROM made")
        for run, rows in published.items():
            cells = "a::VARCHAR" + "".join(f", {name}::DOUBLE" for name in rows.columns[2:])
            kept = store.rows(f"SELECT {cells} FROM history.made WHERE run_id = {run}")
            assert Counter(kept) == Counter(store.rows(f"SELECT {cells} FROM t", t=rows))


def test_the_workspace_stays_small_and_keeps_its_comments_when_it_is_written_anew(
    workspace, tmp_path, monkeypatch
):
    monkeypatch.setattr(steps, "SMALL_DATASET", 100)
    monkeypatch.setattr(erasure, "_MOST_GROWTH", 1.1)
    desk, sizes = Desk(workspace, tmp_path / "shipments.csv", id="ref"), []
    for count in range(400, 424, 4):
        shipments(count).write_csv(desk.path)
        desk.run("cluster")
        sizes.append(workspace.results_path.stat().st_size)
    assert max(sizes) <= 1.1 * sizes[1] < 1.5 * sizes[0]  # The second run is the first with any history.
    assert desk.value("SELECT count(*) FROM past.assignments") < 2 * 420
    public = (
        "SELECT count(*) - count(comment) FROM duckdb_columns() "
        "WHERE NOT internal AND schema_name IN ('main', 'history')"
    )
    assert desk.value(public) == 0
