"""`kinfold run` and `kinfold demo` as processes, with the Prefect API that they start for themselves."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import polars as pl
import pytest

from kinfold.storage import Workspace
from kinfold.storage.runs import STAGE_NAMES
from tests.processes import (
    background,
    command,
    environment,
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
    last = "run_id = (SELECT max(run_id) FROM runs)"
    sql = f"SELECT stage, rows FROM stage_runs WHERE outcome = 'computed' AND {last}"
    return dict(query(workspace, sql))


def in_prefect(workspace, sql):
    with closing(sqlite3.connect(workspace.private / "prefect" / "prefect.db")) as records, records:
        return records.execute(sql).fetchall()


def test_the_demo_runs_offline_and_finds_what_was_planted(demo):
    workspace, done, outside = demo
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("(synthetic data)") == 3
    assert "kinfold dashboard" in done.stdout
    assert outside.read_text() == ""
    assert not (workspace.root.parent / "home" / ".prefect").exists()
    planted = pl.read_csv(workspace.resolve("demo/planted_oddities.csv")).select("name", "kind", "heading")
    found = query(
        workspace,
        "SELECT name, kind, heading FROM deviations WHERE severity <> 'low' AND name LIKE 'policy%'",
    )
    assert sorted(found) == sorted(planted.rows())


def test_prefect_has_every_task_of_every_run(demo):
    tasks = in_prefect(
        demo[0], "SELECT replace(flow_run_id, '-', ''), name FROM task_run WHERE state_type = 'COMPLETED'"
    )
    ours = query(
        demo[0], "SELECT replace(flow_run_id, '-', ''), stage FROM runs JOIN stage_runs USING (run_id)"
    )
    assert sorted(tasks) == sorted(ours)
    assert len(ours) == 4 * (len(STAGE_NAMES) + 1)


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_unknown_column_gets_one_line_and_changes_nothing(moved):
    before = moved.settings_file.path.read_text(), query(moved, "FROM predictions ORDER BY ALL")
    refused = process(moved, "run", "--dataset", "demo_breast_cancer", "--target", "diagnoses")
    assert refused.returncode == 2
    [line] = refused.stderr.splitlines()
    assert line.endswith("Did you mean 'diagnosis'?")
    assert (moved.settings_file.path.read_text(), query(moved, "FROM predictions ORDER BY ALL")) == before


@pytest.mark.slow
def test_after_a_kill_the_next_run_settles_the_records_and_goes_on(moved):
    write_contracts(moved.resolve("demo/contracts"), 130)
    before = moved.results_path.read_bytes()
    with background(command(moved, "run", "--dataset", "demo_contracts")) as run:
        run.wait_for("cluster ...")
    assert moved.results_path.read_bytes() == before
    assert process(moved, "run", "--dataset", "demo_contracts").returncode == 0
    assert query(moved, "SELECT status FROM runs WHERE run_id > 4 ORDER BY run_id") == [
        ("crashed",),
        ("completed",),
    ]
    assert not {"ingest", "describe"} & set(computed(moved))
    assert in_prefect(moved, "SELECT state_type FROM flow_run WHERE state_type <> 'COMPLETED'") == [
        ("CRASHED",)
    ]


@pytest.mark.slow
def test_ctrl_c_stops_every_dataset_and_says_nothing_more(moved):
    with background(command(moved, "run", "--force", "ingest")) as run:
        run.wait_for("describe ...")
        run.process.send_signal(signal.SIGINT)
        assert run.process.wait(120) == 130
    assert all(line.endswith(" ...\n") for line in run.lines)
    assert query(moved, "SELECT status, error FROM runs WHERE run_id > 4") == [("failed", "It was stopped.")]


@pytest.mark.slow
def test_a_run_mends_damaged_results_and_prunes_prefects_records(moved):
    moved.results_path.unlink()
    moved.results_path.write_bytes(b"damaged" * 5000)
    in_prefect(moved, "UPDATE flow_run SET start_time = '2001-01-01 00:00:00.000000'")
    assert process(moved, "run", "--dataset", "demo_orders").returncode == 0
    assert query(moved, "SELECT count(DISTINCT dataset) FROM items") == [(4,)]
    for table in ("task_run", "log", "artifact"):
        assert in_prefect(moved, f"SELECT count(DISTINCT flow_run_id) FROM {table}") == [(1,)], table


@pytest.mark.slow
def test_queued_runs_of_like_named_sources_stay_apart_whatever_prefect_settings_are_near(workspace, tmp_path):
    (tmp_path / "prefect.toml").write_text("not TOML")
    env = environment(PREFECT_CLIENT_CSRF_SUPPORT_ENABLED="false")
    with ExitStack() as running:
        runs = []
        with workspace.locked():
            for shop in ("north", "south"):
                (tmp_path / shop).mkdir()
                (tmp_path / shop / "fruit.csv").write_text("fruit,grams\napple,180\npear,170\n")
                words = command(workspace, "run", f"{shop}/fruit.csv")
                runs.append(running.enter_context(background(words, env, cwd=tmp_path)))
                runs[-1].wait_for("Waiting for another run")
        assert [run.process.wait(200) for run in runs] == [0, 0], [run.lines for run in runs]
    assert query(workspace, "SELECT count(DISTINCT dataset), count(*) FROM items") == [(2, 4)]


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
    assert kinfold("remove", "demo_order", "--yes")[0] == 2
    workspace.settings_file.put("demo_orders", None)
    assert kinfold("remove", "demo_orders", "--yes")[0] == 0
    assert "demo_orders" not in kinfold("status")[1]
    assert query(workspace, "SELECT count(DISTINCT dataset) FROM items") == [(3,)]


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


def test_an_empty_folder_is_bad_input_and_is_not_registered(kinfold, workspace, tmp_path):
    (tmp_path / ".DS_Store").touch()
    code, _, error = kinfold("run", tmp_path)
    assert (code, error.count("\n")) == (2, 1)
    assert "has no files" in error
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
    assert all(summary for (summary,) in done.rows("SELECT summary FROM store.stages WHERE stage <> 'loads'"))


def test_help_loads_nothing_heavy():
    script = "import sys; from kinfold.cli.main import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"prefect", "polars", "duckdb", "numpy", "pydantic", "spacy", "numba"} & set(loaded)
