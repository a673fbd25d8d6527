"""A team's own Prefect server, with `prefect.yaml` and a process worker."""

import subprocess
from pathlib import Path

import pytest

from kinfold.flows.deployments import prefect_yaml
from kinfold.storage import Workspace
from tests.processes import (
    BIN,
    PrefectApi,
    background,
    command,
    environment,
    eventually,
    free_port,
    kinfold,
    query,
)

PREFECT_YAML = Path(__file__).parents[2] / "prefect.yaml"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    home, port = tmp_path_factory.mktemp("team"), free_port()
    variables = {
        "PREFECT_HOME": str(home),
        "PREFECT_API_URL": f"http://127.0.0.1:{port}/api",
        "PREFECT_SERVER_UI_ENABLED": "false",
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "DO_NOT_TRACK": "1",
    }
    with background([BIN / "prefect", "server", "start", "--port", str(port)], environment(**variables)):
        api = PrefectApi(f"http://127.0.0.1:{port}")
        eventually(lambda: api.client.get("/health").is_success)
        yield api, variables


@pytest.fixture
def fruit(workspace, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams\napple,180\npear,170\nplum,60\n")
    workspace.settings_file.update("fruit", {"path": str(table), "schedule.cron": "0 6 1 1 *"})


def test_the_committed_file_is_what_the_one_definition_gives():
    assert PREFECT_YAML.read_text() == prefect_yaml(None)


@pytest.mark.slow
def test_deploying_the_file_lets_a_process_worker_run_the_chain(team, workspace, fruit, tmp_path):
    api, variables = team
    env = environment(**variables, KINFOLD_WORKSPACE=str(workspace.root))
    api.post("/work_pools/", {"name": "kinfold", "type": "process"})
    for text in (kinfold(workspace, "deployments").stdout, PREFECT_YAML.read_text()):
        (tmp_path / "prefect.yaml").write_text(text)
        subprocess.run([BIN / "prefect", "--no-prompt", "deploy", "--all"], env=env, cwd=tmp_path, check=True)
    [scheduled] = [found for name, found in api.deployments().items() if name.startswith("fruit in ")]
    assert scheduled["schedules"][0]["schedule"]["cron"] == "0 6 1 1 *"

    run = api.start("(all datasets)")
    with background([BIN / "prefect", "worker", "start", "--pool", "kinfold"], env):
        assert api.outcome(run) == "COMPLETED"
    assert query(workspace, "SELECT count(*) FROM items") == [(3,)]


@pytest.mark.slow
def test_workspaces_of_one_name_keep_their_own_deployments(team, tmp_path):
    api, variables = team
    folders = [str(tmp_path / owner / "R&D 100%") for owner in ("legal", "sales")]
    for workspace in map(Workspace, folders):
        workspace.settings_file.update("orders", {"path": "orders.csv"})
        serve = command(workspace, "serve", "--dashboard-port", 0)
        with background(serve, environment(**variables)) as served:
            served.wait_for("Serving")
    kept = [found["parameters"].get("workspace") for found in api.deployments().values()]
    assert [kept.count(folder) for folder in folders] == [2, 2]


@pytest.mark.slow
def test_a_command_line_run_goes_to_the_users_own_server(team, workspace, fruit):
    api, variables = team
    assert kinfold(workspace, "run", **variables).returncode == 0
    [(flow_run_id,)] = query(workspace, "SELECT flow_run_id FROM runs")
    assert api.state(flow_run_id) == "COMPLETED"
    assert not (workspace.private / "prefect").exists()


def test_a_server_that_is_down_is_named(workspace, fruit):
    refused = kinfold(
        workspace,
        "run",
        PREFECT_API_URL=f"http://127.0.0.1:{free_port()}/api",
        PREFECT_CLIENT_MAX_RETRIES="0",
    )
    assert refused.returncode == 1
    assert refused.stderr.endswith("Start it, or unset PREFECT_API_URL.\n")
