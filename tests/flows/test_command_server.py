"""The Prefect server that a command-line run starts for itself."""

import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import httpx
import psutil
import pytest

from kinfold.core.errors import KinfoldError
from kinfold.flows.api import naming_server_faults
from kinfold.storage.runs import STAGE_NAMES
from tests.processes import background, command, environment, eventually, kinfold

STUCK_IN_RULES = """
import dataclasses, os, time
from kinfold.cli.main import main
from kinfold.tasks import rules

compute = rules.STAGE.compute

def stick(job):
    print("stuck", flush=True)
    time.sleep(int(os.environ.get("STUCK_SECONDS", 200)))
    return compute(job)

rules.STAGE = dataclasses.replace(rules.STAGE, compute=stick)
main()
"""


@pytest.fixture
def database(workspace, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams\napple,180\npear,170\nplum,60\n")
    workspace.settings_file.update("fruit", {"path": str(table)})
    return workspace.private / "prefect" / "prefect.db"


def read(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.slow
def test_a_new_workspace_starts_from_a_cached_database_that_holds_no_run(workspace, database, tmp_path):
    def run_anew():
        shutil.rmtree(database.parent, ignore_errors=True)
        words = command(workspace, "run")
        subprocess.run(words, env=environment(XDG_CACHE_HOME=str(tmp_path / "cache")), check=True)
        assert read(database, "SELECT state_type FROM flow_run") == [("COMPLETED",)]

    (blank := tmp_path / "cache" / "kinfold" / f"prefect-{version('prefect')}.db").parent.mkdir(parents=True)
    blank.write_text("damaged " * 1000)
    run_anew()
    assert read(blank, "SELECT 1 FROM flow_run") == []
    with closing(sqlite3.connect(blank)) as connection:
        connection.execute("CREATE TABLE from_the_cache (mark)")
    run_anew()
    assert read(database, "SELECT * FROM from_the_cache") == []


@pytest.mark.slow
def test_a_run_leaves_all_its_records_and_another_prefects_database_is_migrated(workspace, database):
    database.parent.mkdir(parents=True)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    assert kinfold(workspace, "run").returncode == 0
    assert read(database, "SELECT name, state_type FROM flow_run") == [("fruit", "COMPLETED")]
    assert read(database, "SELECT state_type FROM task_run") == [("COMPLETED",)] * (len(STAGE_NAMES) + 1)
    assert read(database, "SELECT type FROM artifact ORDER BY 1") == [("markdown",), ("progress",)]
    assert read(database, "SELECT 1 FROM log WHERE message LIKE 'publish: computed%'")
    assert read(database, "SELECT 1 FROM events WHERE event = 'prefect.flow-run.Completed'")


def test_ctrl_c_reaches_both_processes_and_the_run_is_still_recorded(workspace, database):
    words = [sys.executable, "-c", STUCK_IN_RULES, "run", "--workspace", workspace.root]
    with background(words) as run:
        run.wait_for("stuck")
        [server] = run.descendants()
        for pid in (server.pid, run.process.pid):
            os.kill(pid, signal.SIGINT)
        assert run.process.wait(60) == 130
        assert not server.is_running()
    assert read(database, "SELECT state_type FROM flow_run") == [("CRASHED",)]
    assert read(database, "SELECT 1 FROM task_run WHERE name = 'templates' AND state_type = 'COMPLETED'")


@pytest.mark.parametrize("in_a_stage", [False, True])
@pytest.mark.slow
def test_a_killed_run_takes_its_server_along(workspace, database, in_a_stage):
    with background([sys.executable, "-c", STUCK_IN_RULES, "run", "--workspace", workspace.root]) as run:
        [server] = eventually(run.descendants)
        if in_a_stage:
            run.wait_for("stuck")
        run.process.kill()
        eventually(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE, seconds=30)
    if in_a_stage:
        subprocess.run(command(workspace, "run"), env=environment(), check=True, capture_output=True)
        assert read(database, "SELECT state_type FROM flow_run ORDER BY 1") == [("COMPLETED",), ("CRASHED",)]


@pytest.mark.slow
def test_a_run_outlives_the_loss_of_its_server(workspace, database):
    words = [sys.executable, "-c", STUCK_IN_RULES, "run", "--workspace", workspace.root]
    with background(words, environment(STUCK_SECONDS="2")) as run:
        run.wait_for("stuck")
        [server] = run.descendants()
        server.kill()
        assert run.process.wait(120) == 0, "".join(run.lines)
    assert read(database, "SELECT state_type FROM flow_run") == [("COMPLETED",)]


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the file size of another process.")
@pytest.mark.slow
def test_a_disk_that_refuses_prefects_writes_is_named_though_it_has_room(workspace, database):
    words = [sys.executable, "-c", STUCK_IN_RULES, "run", "--workspace", workspace.root]
    with background(words, environment(STUCK_SECONDS="3")) as run:
        run.wait_for("stuck")
        [server] = run.descendants()
        server.rlimit(psutil.RLIMIT_FSIZE, (1, 1))
        run.wait_for(f"Error: The disk of {workspace.root} is full")
        assert run.process.wait(120) == 1
    assert "went away" not in "".join(run.lines)


def test_a_stages_full_disk_is_named_when_recording_it_fails_too(workspace):
    workspace.root.mkdir(exist_ok=True)
    lost = httpx.ConnectError("refused")
    with pytest.raises(KinfoldError, match="went away"), naming_server_faults(workspace):
        raise lost
    with pytest.raises(KinfoldError, match="is full"), naming_server_faults(workspace):
        raise lost from OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


FROM_PYTHON = """
import os, sys
from prefect.settings import get_current_settings
from kinfold.flows.running import run

before = dict(os.environ), os.getcwd(), get_current_settings().home
run(sys.argv[1], "fruit")
run(sys.argv[1], force=["rules"])
assert (dict(os.environ), os.getcwd(), get_current_settings().home) == before
"""


@pytest.mark.slow
def test_runs_from_python_are_recorded_and_leave_the_callers_prefect_alone(workspace, database, tmp_path):
    own = environment(PREFECT_HOME=str(tmp_path / "own"))
    subprocess.run([sys.executable, "-c", FROM_PYTHON, workspace.root], env=own, check=True)
    assert read(database, "SELECT state_type FROM flow_run") == [("COMPLETED",)] * 3
    assert (
        read(database, "SELECT 1 FROM task_run WHERE name = 'rules' AND state_type = 'COMPLETED'")
        == [(1,)] * 2
    )
    assert not list((tmp_path / "own").glob("*.db"))


def test_a_damaged_database_is_named(workspace, database):
    database.parent.mkdir(parents=True)
    database.write_text("not a database" * 100)
    refused = kinfold(workspace, "run")
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert line.startswith(f"Error: Prefect cannot use {database} (file is not a database).")
