"""What it costs to start a run: from the command line, from Python, by a trigger and by a schedule.

It needs no data: `python -m benchmarks.schedules .`
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import psutil

from benchmarks.harness import main, report, timed_process
from kinfold.services.demo.contracts import generate_contracts
from kinfold.storage import Workspace
from kinfold.storage.password import read_password
from kinfold.tasks.chain import run_chain

CONTRACTS, REPEATS = 200, 3

_KINFOLD = [sys.executable, "-m", "kinfold.cli"]
_NOTICE = timedelta(seconds=12)
_FROM_PYTHON = """
import sys, time
started = time.perf_counter()
from kinfold.flows.running import run
for _ in range(2):
    run(sys.argv[1], "contracts")
    print(-started + (started := time.perf_counter()))
"""


def command_line(_: Path) -> None:
    with _analysed_folder() as (workspace, cases):
        run = [*_KINFOLD, "run", "--workspace", workspace.root]
        report("nothing new, before Prefect has a database, s", timed_process(run)[0])
        for case, prepare in cases.items():
            report(f"{case}, s", _median(prepare, lambda: timed_process(run)[0]))


def python(_: Path) -> None:
    with _analysed_folder() as (workspace, _cases):
        said = subprocess.check_output([sys.executable, "-c", _FROM_PYTHON, workspace.root], text=True)
        cold, warm = map(float, said.split())
        report("nothing new, the first call with its imports, s", cold)
        report("nothing new, the second call, s", warm)


def serve(_: Path) -> None:
    with _analysed_folder() as (workspace, cases):
        with _Served(workspace) as served:
            report("first start, s", served.start_seconds)
        with _Served(workspace) as served:
            report("start, s", served.start_seconds)
            report("share of a core when idle", served.idle_share())
            for case, prepare in cases.items():
                report(f"triggered to published, {case}, s", _median(prepare, served.run))
                report(f"due to published, {case}, s", _median(prepare, lambda: served.run(_NOTICE)))


def _median(prepare: Callable[[], object], timed: Callable[[], float]) -> float:
    return statistics.median((prepare(), timed())[1] for _ in range(REPEATS))


@contextmanager
def _analysed_folder() -> Iterator[tuple[Workspace, dict[str, Callable[[], object]]]]:
    """A workspace that is up to date, and what to do before a run for each case."""
    with tempfile.TemporaryDirectory() as scratch:
        (source := Path(scratch, "contracts")).mkdir()
        contracts = iter(generate_contracts(CONTRACTS + 2 * REPEATS))

        def add_file() -> None:
            contract = next(contracts)
            (source / contract.name).write_text(contract.text, encoding="utf-8")

        for _ in range(CONTRACTS):
            add_file()
        workspace = Workspace(Path(scratch, "workspace"))
        workspace.settings_file.update("contracts", {"path": str(source)})
        run_chain(workspace, "contracts")
        yield workspace, {"nothing new": lambda: None, "one new file": add_file}


class _Served:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, started = workspace, time.perf_counter()
        words = [*_KINFOLD, "serve", "--port=0", "--dashboard-port=0", f"--workspace={workspace.root}"]
        self._process = psutil.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        address = self._process.stdout.readline().split()[-1]
        self.start_seconds = time.perf_counter() - started
        user, _, secret = read_password(workspace).partition(":")
        self._api = httpx.Client(base_url=f"{address}/api", auth=(user, secret), timeout=60, trust_env=False)
        token = self._api.get("/csrf-token", params={"client": "benchmark"}).json()["token"]
        self._api.headers.update({"Prefect-Csrf-Token": token, "Prefect-Csrf-Client": "benchmark"})

    def __enter__(self) -> "_Served":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.wait()

    def idle_share(self) -> float:
        time.sleep(5)
        return self._process.cpu_percent(interval=10) / 100

    def run(self, notice: timedelta = timedelta(0)) -> float:
        """The seconds from when a run is due until its results are published."""
        deployment = self._api.get("/deployments/name/kinfold/contracts").json()["id"]
        before, due = self._workspace.results_path.stat().st_mtime_ns, datetime.now(UTC) + notice
        state = {"type": "SCHEDULED", "state_details": {"scheduled_time": due.isoformat()}}
        self._api.post(f"/deployments/{deployment}/create_flow_run", json={"state": state}).raise_for_status()
        while self._workspace.results_path.stat().st_mtime_ns == before:
            if datetime.now(UTC) - due > timedelta(minutes=5):
                raise SystemExit("The run published nothing.")
            time.sleep(0.02)
        seconds = (datetime.now(UTC) - due).total_seconds()
        time.sleep(3)  # For its process to end.
        return seconds


if __name__ == "__main__":
    main({"command_line": command_line, "python": python, "serve": serve})
