"""One real `kinfold serve`, used in turn as its users would. The last test stops it."""

import signal
from types import SimpleNamespace

import httpx
import psutil
import pytest

from kinfold.flows.server_discovery import next_scheduled_run
from kinfold.storage import Workspace
from kinfold.storage.password import read_password
from kinfold.storage.runs import STAGE_NAMES
from tests.processes import (
    PrefectApi,
    background,
    browser_page,
    command,
    environment,
    eventually,
    kinfold,
    query,
    watch_network,
    write_contracts,
)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    workspace, source = Workspace(folder / "workspace"), folder / "contracts"
    write_contracts(source, 4)
    workspace.settings_file.update("contracts", {"path": str(source)})
    variables, outside = watch_network(folder / "watch")
    variables["HOME"] = str(folder / "home")
    with background(
        command(workspace, "serve", "--port", 0, "--dashboard-port", 0), environment(**variables)
    ) as serve:
        api = PrefectApi(serve.wait_for("Prefect UI").split()[-1], workspace)
        serve.wait_for("Serving")
        yield SimpleNamespace(**locals())


def test_the_server_wants_its_password_and_trusts_no_other_origin(served):
    url = f"{served.api.address}/api/flows/filter"
    assert served.api.address.startswith("http://127.0.0.1:")
    assert httpx.get(f"{served.api.address}/api/admin/settings", trust_env=False).status_code == 401
    assert served.api.client.post("/flows/filter", json={}).status_code == 403
    asking = {"Origin": "http://foreign.example", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in httpx.options(url, headers=asking, trust_env=False).headers


def test_a_run_through_the_api_shows_its_tasks_logs_progress_and_summary(served):
    run = served.api.start("contracts")
    assert served.api.outcome(run) == "COMPLETED"
    tasks = eventually(lambda: len(found := served.api.of_run("task_runs", run)) > len(STAGE_NAMES) and found)
    assert {task["name"] for task in tasks} == {*STAGE_NAMES, "publish"}
    artifacts = {found["type"]: found["data"] for found in served.api.of_run("artifacts", run)}
    assert artifacts["progress"] == 100
    assert "item added" in artifacts["markdown"]
    assert "policy" not in artifacts["markdown"].lower()
    assert any("ingest: computed" in log["message"] for log in served.api.post("/logs/filter"))
    assert query(served.workspace, "SELECT flow_run_id FROM runs") == [(run,)]


def test_a_command_line_run_shows_there_too_and_overlapping_runs_queue(served):
    with (
        served.workspace.locked(),
        background(command(served.workspace, "run"), environment(**served.variables)) as run,
    ):
        run.wait_for("Waiting for another run")
        served.workspace._writer_lock.release()
        assert run.process.wait(120) == 0
    [(flow_run_id,)] = query(served.workspace, "SELECT flow_run_id FROM runs ORDER BY run_id DESC LIMIT 1")
    assert served.api.state(flow_run_id) == "COMPLETED"


def test_a_killed_command_line_run_is_marked_without_waiting_for_the_next(served):
    forced = command(served.workspace, "run", "--force", "ingest")
    with background(forced, environment(**served.variables)):
        running = {"flow_runs": {"state": {"type": {"any_": ["RUNNING"]}}}}
        [run] = eventually(lambda: served.api.post("/flow_runs/filter", running))
    assert served.api.outcome(run["id"]) == "CRASHED"


def test_a_new_schedule_fires_and_picks_up_a_new_file(served):
    write_contracts(served.source, 5)
    served.workspace.settings_file.update(
        "contracts", {"schedule.interval": 5, "schedule.timezone": "Europe/Berlin"}
    )
    eventually(lambda: query(served.workspace, "FROM items WHERE name = 'policy-00005.txt'"))
    [schedule] = served.api.deployments()["contracts"]["schedules"]
    assert schedule["schedule"]["timezone"] == "Europe/Berlin"
    served.workspace.settings_file.update("contracts", {"schedule": None})
    eventually(lambda: not served.api.deployments()["contracts"]["schedules"])


def test_a_cron_schedule_keeps_its_time_zone(served):
    schedule = {"cron": "15 6 * * *", "timezone": "Asia/Kolkata"}
    served.workspace.settings_file.update("contracts", {"schedule": schedule})

    def next_time():
        due = next_scheduled_run(served.workspace, "contracts")
        return due and f"{due:%H:%M%z}"

    # A run that was overdue under an earlier schedule comes first, until it starts.
    assert eventually(lambda: next_time() == "00:45+0000")


def test_a_schedule_that_prefect_refuses_is_named_and_serving_goes_on(served):
    served.workspace.settings_file.update("contracts", {"schedule.cron": "0 6 LW * *"})
    served.serve.wait_for("schedule.cron = '0 6 LW * *' is wrong")
    eventually(lambda: not served.api.deployments()["contracts"]["schedules"])


def test_a_new_dataset_is_picked_up_and_its_failure_stops_no_other(served):
    served.workspace.settings_file.put("contracts", None)
    served.workspace.settings_file.update("broken", {"path": "nowhere"})
    served.workspace.settings_file.update("contracts", {"path": str(served.source)})
    eventually(lambda: {"broken", "contracts"} <= set(served.api.deployments()))
    assert served.api.outcome(served.api.start("(all datasets)")) == "FAILED"
    last_two = query(
        served.workspace, "SELECT dataset, status, flow_run_id FROM runs ORDER BY run_id DESC LIMIT 2"
    )
    assert [row[:2] for row in last_two] == [("contracts", "completed"), ("broken", "failed")]
    [ingest] = served.api.of_run("task_runs", last_two[1][2])
    assert ingest["run_count"] == 1, "bad input is not retried"
    served.workspace.settings_file.put("broken", None)
    eventually(lambda: "broken" not in served.api.deployments())


@pytest.mark.slow
def test_a_run_starts_from_the_form_in_the_prefect_ui(served):
    [(before,)] = query(served.workspace, "SELECT max(run_id) FROM runs")
    with browser_page(viewport={"width": 1200, "height": 1300}) as page:
        page.goto(served.api.address)
        page.locator("input[type=password]").fill(read_password(served.workspace))
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Deployments").first.click()
        page.get_by_role("link", name="contracts").first.click()
        page.get_by_role("button", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Custom run").click()
        page.get_by_role("button", name="Select force").click()
        page.get_by_role("option", name="graph").click()
        page.keyboard.press("Escape")
        editor, overrides = page.locator(".cm-content").first, '{"rules.most_relevant": 2}'

        def type_overrides():  # The closing list can take the focus back, and leave the old text standing.
            editor.click()
            page.keyboard.press("ControlOrMeta+A")
            page.keyboard.insert_text(overrides)
            page.wait_for_timeout(500)
            return editor.inner_text() == overrides

        eventually(type_overrides)
        page.get_by_role("button", name="Submit").click()
        page.get_by_text("scheduled to start now").wait_for(timeout=30_000)
        assert page.outside == []
    computed = f"SELECT stage FROM stage_runs WHERE run_id > {before} AND outcome = 'computed' ORDER BY 1"
    assert eventually(lambda: query(served.workspace, computed)) == [("graph",), ("publish",), ("rules",)]


def test_a_taken_port_and_a_second_serve_are_named(served, workspace):
    port = served.api.address.rpartition(":")[2]
    taken = kinfold(workspace, "serve", "--port", port)
    assert (taken.returncode, taken.stderr) == (
        2,
        f"Error: Port {port} on 127.0.0.1 is taken. Choose another with --port.\n",
    )
    assert "already being served" in kinfold(served.workspace, "serve", "--port", 0).stderr


def test_stopping_in_mid_run_leaves_no_process_secret_or_outside_call(served):
    run = served.api.start("contracts", force=list(STAGE_NAMES))
    eventually(lambda: served.api.state(run) == "RUNNING")
    processes = [psutil.Process(served.serve.process.pid), *served.serve.descendants()]
    seen = [process.cmdline() for process in processes]
    seen += [served.api.post(f"/{kind}/filter") for kind in ("logs", "artifacts", "deployments", "flow_runs")]

    served.serve.process.send_signal(signal.SIGTERM)
    assert served.serve.process.wait(60) == 0
    assert len(processes) > 1
    assert not any(process.is_running() for process in processes)
    assert read_password(served.workspace).partition(":")[2] not in str([seen, served.serve.lines])
    assert served.outside.read_text() == ""
    assert not (served.folder / "home" / ".prefect").exists()
