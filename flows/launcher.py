"""Starting runs for the dashboard. Each is a recorded Prefect run, in a process of its own."""

import subprocess
import sys
import threading
from datetime import UTC, datetime
from typing import NamedTuple

from ..core.errors import HeldError
from ..storage import Workspace
from ..storage.activity import Activity, current_activity


class LaunchFailure(NamedTuple):
    """`at` is in UTC, as the times of runs are."""

    message: str
    at: datetime


class Launcher:
    """Runs one dataset at a time. Asking again for one that is still waiting adds nothing."""

    def __init__(self, workspace: Workspace, scheduler: str = "") -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._waiting: dict[str, bool] = {}
        self._working = False
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self.failures: dict[str, LaunchFailure] = {}

    def start(self, dataset: str, *, accept_changes: bool = False) -> None:
        with self._lock:
            self._waiting[dataset] = accept_changes or self._waiting.get(dataset, False)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()

    def activity(self) -> Activity | None:
        """Of any run in the workspace, whoever started it."""
        return current_activity(self._workspace) or (
            Activity("Starting a run", 0.0) if self._working else None
        )

    def stop(self) -> None:
        with self._lock:
            self._waiting.clear()
            if self._process:
                self._process.kill()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._working = False
                    return
                dataset = next(iter(self._waiting))
                self.failures.pop(dataset, None)
                self._process = process = self._spawn(dataset, self._waiting.pop(dataset))
            lines = process.communicate()[1].strip().splitlines()
            if process.returncode not in (0, HeldError.exit_code):
                message = lines[-1].removeprefix("Error: ") if lines else "The run was stopped."
                self.failures[dataset] = LaunchFailure(message, datetime.now(UTC).replace(tzinfo=None))

    def _spawn(self, dataset: str, accept_changes: bool) -> "subprocess.Popen[str]":
        options = [
            f"--dataset={dataset}",
            f"--workspace={self._workspace.root}",
            f"--scheduler={self._scheduler}",
            *(["--accept-changes"] if accept_changes else []),
        ]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "kinfold.cli", "run", *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
