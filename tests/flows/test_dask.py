import time

import pytest
from distributed import Client

from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain
from tests.processes import BIN, background, command, free_port, query, write_contracts

VIEWS = (
    "clauses",
    "key_terms",
    "provisions",
    "descriptors",
    "assignments",
    "template_clauses",
    "deviations",
    "rules",
    "predictions",
    "models",
    "store.search_segments",
)


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_in_mid_run_gives_the_local_results(workspace, tmp_path):
    write_contracts(tmp_path / "contracts", 240, words=6000)
    local, address = Workspace(tmp_path / "local"), f"tcp://127.0.0.1:{free_port()}"
    for each in (workspace, local):
        each.settings_file.update("contracts", {"path": str(tmp_path / "contracts")})
    scheduler = [
        BIN / "dask",
        "scheduler",
        "--host",
        address,
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    worker = [
        BIN / "dask",
        "worker",
        address,
        "--host",
        "127.0.0.1",
        "--nthreads",
        "1",
        "--no-nanny",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    with (
        background(scheduler),
        background([*worker, "--name", "doomed"]) as doomed,
        background([*worker, "--name", "lasting"]),
        Client(address, timeout=120) as client,
    ):
        client.wait_for_workers(2, timeout=120)
        [victim] = [at for at, info in client.scheduler_info()["workers"].items() if info["name"] == "doomed"]
        with background(command(workspace, "run", "--scheduler", address)) as run:
            while not client.processing()[victim]:
                assert run.process.poll() is None, "".join(run.lines)
                time.sleep(0.01)
            doomed.process.kill()
            assert run.process.wait(280) == 0, "".join(run.lines)
        assert len(client.scheduler_info()["workers"]) == 1
    run_chain(local, "contracts")
    for view in VIEWS:
        assert query(workspace, f"FROM {view} ORDER BY ALL") == query(local, f"FROM {view} ORDER BY ALL"), (
            view
        )
