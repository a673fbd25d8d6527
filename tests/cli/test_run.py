"""`kinfold run` and `kinfold demo` as processes, with the Prefect API that they start for themselves."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import polars as pl
import pytest

from kinfold.storage import Workspace
from tests.processes import (
    background,
    command,
    query,
    watch_network,
    write_contracts,
)
from tests.processes import kinfold as process


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    variables, outside = watch_network(folder / "watch")
    workspace = Workspace(folder / "workspace")
    return workspace, process(workspace, "demo", HOME=str(folder / "home"), **variables), outside


@pytest.fixture
def moved(demo, tmp_path):
    return Workspace(shutil.copytree(demo[0].root, tmp_path / "moved elsewhere"))


def computed(workspace):
    sql = "SELECT stage, rows FROM stage_runs WHERE outcome = 'computed' AND run_id = (SELECT max(run_id) FROM runs)"
    return dict(query(workspace, sql))


def in_prefect(workspace, sql):
    with closing(sqlite3.connect(workspace.private / "prefect" / "prefect.db")) as records:
        return records.execute(sql).fetchall()


def test_the_demo_runs_offline_and_finds_what_was_planted(demo):
    workspace, done, outside = demo
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("(synthetic data)") == 2
    assert "kinfold dashboard" in done.stdout
    assert outside.read_text() == ""
    assert not (workspace.root.parent / "home" / ".prefect").exists()
    planted = pl.read_csv(workspace.resolve("demo/planted_oddities.csv")).select("name", "kind", "heading")
    found = query(workspace, "SELECT name, kind, heading FROM deviations WHERE severity <> 'low'")
    assert sorted(found) == sorted(planted.rows())


def test_prefect_has_every_task_of_every_run(demo):
    tasks = in_prefect(
        demo[0], "SELECT replace(flow_run_id, '-', ''), name FROM task_run WHERE state_type = 'COMPLETED'"
    )
    ours = query(
        demo[0], "SELECT replace(flow_run_id, '-', ''), stage FROM runs JOIN stage_runs USING (run_id)"
    )
    assert sorted(tasks) == sorted(ours)
    assert len(ours) == 3 * 7


def test_only_what_changed_is_recomputed_even_after_a_move(moved):
    run = ("run", "--dataset", "demo_contracts")
    assert process(moved, "run", "--dataset", "demo_orders").returncode == 0
    assert computed(moved) == {}
    process(moved, *run)
    process(moved, *run, "--set", "rules.most_relevant=5")
    assert set(computed(moved)) == {"rules", "publish"}
    write_contracts(moved.resolve("demo/contracts"), 121)
    assert "policy-00121.txt" in process(moved, *run).stdout
    assert (computed(moved)["ingest"], computed(moved)["describe"]) == (1, 1)


def test_an_unknown_column_gets_one_line_and_changes_nothing(moved):
    before = moved.settings_file.path.read_text(), query(moved, "FROM predictions ORDER BY ALL")
    refused = process(moved, "run", "--dataset", "demo_breast_cancer", "--target", "diagnoses")
    assert refused.returncode == 2
    assert refused.stderr.splitlines()[-1].endswith("Did you mean 'diagnosis'?")
    assert "Traceback" not in refused.stderr
    assert (moved.settings_file.path.read_text(), query(moved, "FROM predictions ORDER BY ALL")) == before


def test_after_a_kill_the_next_run_settles_the_records_and_goes_on(moved):
    write_contracts(moved.resolve("demo/contracts"), 130)
    before = moved.results_path.read_bytes()
    with background(command(moved, "run", "--dataset", "demo_contracts")) as run:
        run.wait_for("cluster ...")
    assert moved.results_path.read_bytes() == before
    assert process(moved, "run", "--dataset", "demo_contracts").returncode == 0
    assert query(moved, "SELECT status FROM runs WHERE run_id > 3 ORDER BY run_id") == [
        ("crashed",),
        ("completed",),
    ]
    assert not {"ingest", "describe"} & set(computed(moved))
    assert in_prefect(moved, "SELECT state_type FROM flow_run WHERE state_type <> 'COMPLETED'") == [
        ("CRASHED",)
    ]


def test_sql_prints_json_and_csv(demo, kinfold, workspace):
    shutil.copytree(demo[0].root, workspace.root)
    sql = "SELECT dataset, count(*) AS items FROM items GROUP BY 1 ORDER BY 1 LIMIT 1"
    assert json.loads(kinfold("sql", sql, "--format", "json")[1]) == [
        {"dataset": "demo_breast_cancer", "items": 569}
    ]
    assert kinfold("sql", sql, "--format", "csv")[1] == "dataset,items\ndemo_breast_cancer,569\n"


def test_export_status_and_remove(demo, kinfold, workspace, tmp_path):
    shutil.copytree(demo[0].root, workspace.root)
    assert (
        kinfold("export", "predictions", "-o", tmp_path / "out.xlsx", "--dataset", "demo_breast_cancer")[0]
        == 0
    )
    assert pl.read_excel(tmp_path / "out.xlsx").height == 569
    assert "high and" in kinfold("status")[1]
    assert kinfold("remove", "demo_orders", "--yes")[0] == 0
    assert "demo_orders" not in kinfold("status")[1]
    assert query(workspace, "SELECT count(DISTINCT dataset) FROM items") == [(2,)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "nowhere"], "nowhere does not exist"),
        (["run"], "no datasets yet"),
        (["run", ".", "--set", "rules.min_suport=0.1"], "Did you mean 'rules.min_support'?"),
        (["run", ".", "--force", "rule"], "Did you mean 'rules'?"),
        (["run", ".", "--dataset", "a/b"], "cannot name a dataset"),
        (["sql", "SELECT 1"], "no results yet"),
    ],
)
def test_plainly_bad_input_is_refused_before_anything_is_written(kinfold, workspace, words, message):
    code, output, error = kinfold(*words)
    assert (code, output, error.count("\n")) == (2, "", 1)
    assert message in error
    assert not workspace.root.exists()


@pytest.mark.parametrize(
    "content", ["fruit,grams\napple,180\npear,170\nplum,60\n", "fruit,grams\napple,180\n", None]
)
def test_very_little_input_is_no_error(analyse, tmp_path, content):
    if content:
        (source := tmp_path / "few.csv").write_text(content)
    else:
        write_contracts(source := tmp_path / "one", 1)
    done = analyse(source)
    assert done.value("SELECT count(*) FROM assignments") == done.value("SELECT count(*) FROM items") > 0
    assert all(summary for (summary,) in done.rows("SELECT summary FROM store.stages"))


def test_help_loads_nothing_heavy():
    script = "import sys; from kinfold.cli.main import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"prefect", "polars", "duckdb", "numpy", "pydantic", "spacy", "numba"} & set(loaded)
