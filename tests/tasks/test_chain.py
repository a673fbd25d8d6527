"""The runner's own rules, on small stages that store a line of intake each."""

import random
import shutil
import sys
from contextlib import closing, suppress

import duckdb
import polars as pl
import pytest

from kinfold.core.edits import DismissRule
from kinfold.core.errors import InputError
from kinfold.services.job import StageResult
from kinfold.storage import runs
from kinfold.tasks.chain import RunOptions, open_run
from kinfold.tasks.stage import Stage

NEEDS = {"ingest": (), "cluster": ("ingest",), "rules": ("ingest",), "graph": ("cluster",)}


def stage(name, value, version=1, fails=False):
    def compute(job):
        job.store.execute("DELETE FROM store.intake WHERE dataset = $dataset AND source = $name", name=name)
        job.store.append("intake", pl.DataFrame({"source": name, "outcome": "note", "detail": str(value)}))
        job.store.execute(
            f"CREATE OR REPLACE TABLE {job.store.data_table} AS SELECT $value AS v", value=str(value)
        )
        job.store.record_changes("computed", [f"{name} {value}"])
        if fails:
            raise RuntimeError("broken")
        return StageResult(1, [])

    return Stage(name, version, NEEDS[name], lambda job: value, compute)


def run(workspace, dataset="a", *, values=None, versions=None, failing=None, force=()):
    workspace.settings_file.update(dataset, {"path": "unused"})
    with open_run(workspace, dataset, RunOptions(force=force)) as chain:
        done = [
            chain.perform(
                stage(name, (values or {}).get(name, 0), (versions or {}).get(name, 1), name == failing)
            )
            for name in NEEDS
        ]
        done.append(chain.publish())
    return [record.stage for record in done if record.outcome == "computed"]


def query(workspace, sql):
    with closing(workspace.open_results()) as results:
        return results.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("change", "computed"),
    [
        ({}, []),
        ({"values": {"rules": 1}}, ["rules", "publish"]),
        ({"versions": {"cluster": 2}}, ["cluster", "graph", "publish"]),
        ({"values": {"ingest": 1}}, [*NEEDS, "publish"]),
        ({"force": ["rules"]}, ["rules", "publish"]),
    ],
)
def test_a_change_recomputes_what_depends_on_it_and_nothing_else(workspace, change, computed):
    run(workspace)
    assert run(workspace, **change) == computed


def test_an_edit_and_its_undoing_each_recompute_their_stage(workspace):
    run(workspace)
    edit_id = workspace.edits.add("a", DismissRule(rule_id=1))
    assert run(workspace) == ["rules", "publish"]
    workspace.edits.undo("a", edit_id)
    assert run(workspace) == ["rules", "publish"]


def test_a_failed_run_is_on_record_and_the_next_goes_on_from_its_last_stage(workspace):
    run(workspace)
    with pytest.raises(RuntimeError):
        run(workspace, values={"ingest": 1}, failing="rules")
    assert query(workspace, "SELECT status, error FROM runs WHERE run_id = 2") == [("failed", "broken")]
    assert query(workspace, "SELECT stage FROM stage_runs WHERE outcome = 'failed'") == [("rules",)]
    assert query(workspace, "FROM changes WHERE run_id = 2") == []

    assert run(workspace, values={"ingest": 1}) == ["rules", "graph", "publish"]
    assert ("ingest 1",) in query(workspace, "SELECT detail FROM changes WHERE run_id = 3")


def test_a_wrong_setting_is_on_record_as_a_failed_run(workspace):
    run(workspace)
    with pytest.raises(InputError), open_run(workspace, "a", RunOptions(overrides={"targt": "x"})) as chain:
        chain.perform(stage("ingest", 0))
    assert query(workspace, "SELECT status FROM runs WHERE error LIKE '%targt%'") == [("failed",)]


def test_an_error_in_cleaning_up_after_ctrl_c_still_stops_the_run(workspace):
    run(workspace)
    with pytest.raises(KeyboardInterrupt), open_run(workspace, "a", RunOptions()):
        try:
            raise KeyboardInterrupt
        finally:
            raise ValueError("Task run is not set")
    assert query(workspace, "SELECT error FROM runs WHERE status = 'failed'") == [("It was stopped.",)]


def test_whatever_fails_each_dataset_shows_its_last_completed_run(workspace):
    chance, expected = random.Random(0), {}
    for value in range(16):
        dataset, failing = chance.choice("abc"), chance.choice([None, None, *NEEDS])
        with suppress(RuntimeError):
            run(workspace, dataset, values=dict.fromkeys(NEEDS, value), failing=failing)
            expected[dataset] = str(value)
        found = query(
            workspace, "SELECT dataset, detail, count(*) FROM store.intake GROUP BY ALL ORDER BY ALL"
        )
        assert found == [(name, detail, len(NEEDS)) for name, detail in sorted(expected.items())]
        assert all(query(workspace, f"FROM data.{name}") == [(detail,)] for name, detail in expected.items())


def test_a_full_disk_at_publishing_leaves_the_results_whole(workspace, monkeypatch):
    def fill_up(source, copy):
        copy.write_bytes(b"half a file")
        raise OSError(28, "No space left on device")

    run(workspace)
    before = workspace.results_path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(shutil, "copyfile", fill_up)
        run(workspace, values={"ingest": 1})
    assert workspace.results_path.read_bytes() == before
    assert not list(workspace.root.glob(".*"))
    assert run(workspace, values={"ingest": 1}) == ["publish"]
    assert query(workspace, "SELECT status FROM runs ORDER BY run_id") == [
        ("completed",),
        ("failed",),
        ("completed",),
    ]


def test_an_open_client_blocks_no_run_and_keeps_its_view(workspace):
    run(workspace)
    with closing(workspace.open_results()) as client:
        run(workspace, values={"ingest": 1})
        assert client.execute("SELECT count(*) FROM runs").fetchall() == [(1,)]
        assert query(workspace, "SELECT count(*) FROM runs") == [(2,)]


def test_a_lost_or_damaged_results_file_is_published_again(workspace):
    run(workspace)
    workspace.results_path.unlink()
    assert run(workspace) == ["publish"]
    workspace.results_path.unlink()
    workspace.results_path.write_bytes(b"damaged")
    assert run(workspace) == ["publish"]


@pytest.mark.slow
def test_old_runs_are_pruned_and_the_file_stops_growing(workspace, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 3)
    sizes = []
    for value in range(24):
        run(workspace, values={"ingest": value})
        sizes.append(workspace.results_path.stat().st_size)
    assert query(workspace, "SELECT DISTINCT run_id FROM stage_runs ORDER BY 1") == [(22,), (23,), (24,)]
    assert max(sizes[12:]) <= 1.1 * max(sizes[:12])


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere every run copies.")
def test_a_run_with_nothing_new_copies_nothing_and_is_in_the_file(workspace, monkeypatch):
    run(workspace)
    run(workspace, "b")
    workspace.results_path.chmod(0o440)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", None)
        for number, dataset in enumerate("aaba", 3):
            assert run(workspace, dataset) == []
            with duckdb.connect(workspace.results_path, read_only=True) as client:
                found = client.execute("SELECT run_id, status FROM runs ORDER BY 1").fetchall()
            assert found == [(run_id, "completed") for run_id in range(1, number + 1)]
            assert workspace.results_path.stat().st_mode & 0o777 == 0o440
    assert run(workspace, values={"rules": 1}) == ["rules", "publish"]
    assert query(workspace, "SELECT count(DISTINCT run_id), count(*) FROM stage_runs") == [(7, 35)]


def test_runs_with_nothing_new_never_write_to_a_file_that_someone_has_open_or_linked(workspace, tmp_path):
    run(workspace)
    with workspace.results_path.open("rb") as backup:
        before = backup.read()
        run(workspace)
        (link := tmp_path / "link").hardlink_to(workspace.results_path)
        linked = link.read_bytes()
        for value in (0, 0, 1):
            run(workspace, values={"rules": value})
        backup.seek(0)
        assert (backup.read() == before, link.read_bytes() == linked) == (True, True)
    assert query(workspace, "SELECT count(*) FROM runs WHERE status = 'completed'") == [(5,)]


@pytest.mark.parametrize("lost", ["results_path", "state_path"])
def test_either_file_can_be_lost_after_a_run_with_nothing_new(workspace, lost):
    run(workspace)
    run(workspace)
    getattr(workspace, lost).unlink()
    assert set(run(workspace)) <= {"publish"}
    assert query(workspace, "SELECT DISTINCT status FROM runs") == [("completed",)]
