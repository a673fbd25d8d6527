"""What a run shows while it works and when it ends: progress, logs and a summary."""

import re
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import cast
from uuid import UUID

from prefect import get_run_logger
from prefect.artifacts import create_markdown_artifact, create_progress_artifact, update_progress_artifact

from ..services.datasets.status import DatasetStatus, dataset_status, result_figures
from ..storage import Workspace
from ..storage.activity import Activity, note_activity
from ..storage.runs import STAGE_NAMES

watcher: ContextVar[Callable[[str, float], None]] = ContextVar("watcher", default=lambda label, share: None)
"""Told what a run in this process is doing, and the share of it that is done."""

_STEPS = (*STAGE_NAMES, "publish")
_SECONDS_BETWEEN_UPDATES = 2


class RunProgress:
    def __init__(self, workspace: Workspace, dataset: str) -> None:
        self._workspace = workspace
        self._dataset, self._stage = dataset, _STEPS[0]
        self._watcher = watcher.get()
        self._artifact = cast(UUID, create_progress_artifact(0.0, description="Starting"))
        self._updated = time.monotonic()

    def begin(self, stage: str) -> None:
        self._stage = stage
        self._show(stage, 0)

    def count(self, what: str, done: int, total: int) -> None:
        self._show(f"{self._stage}: {what} {done:,} of {total:,}", min(1, done / max(1, total)))

    def finish(self) -> None:
        note_activity(self._workspace, Activity("Done", 1.0))
        update_progress_artifact(self._artifact, 100.0, description="Done")

    def _show(self, label: str, share_of_stage: float) -> None:
        share = (_STEPS.index(self._stage) + share_of_stage) / len(_STEPS)
        self._watcher(*(activity := Activity(f"{self._dataset}, {label}", share)))
        note_activity(self._workspace, activity)
        if time.monotonic() - self._updated >= _SECONDS_BETWEEN_UPDATES:
            update_progress_artifact(self._artifact, round(100 * share, 1), description=label)
            self._updated = time.monotonic()


def report_summary(workspace: Workspace, dataset: str) -> None:
    """Prefect keeps its records for good, so they get figures, and no word of a document or a record."""
    status = dataset_status(workspace, dataset, days=0)
    with workspace.results(dataset) as store:
        found = [*result_figures(store), *status.edit_counts]
    get_run_logger().info("%s", "\n".join(found))
    for finding in status.checks:
        get_run_logger().warning("Check, %s: %s", finding.severity, finding.detail)
    for fault in status.alert_faults:
        get_run_logger().warning("%s", fault)
    key = "-".join(["summary", *re.findall(r"[a-z0-9]+", dataset.lower())])
    create_markdown_artifact(_markdown(status, found), key=key, description="What the run changed and found")


def _markdown(status: DatasetStatus, found: list[str]) -> str:
    changes = [f"- {change.label}: {change.total:,}" for change in status.changes] or ["Nothing."]
    checks = [f"- {finding.severity.capitalize()}: {_plain(finding.detail)}" for finding in status.checks]
    lines = [f"# {_plain(status.title)}", "", *(["## Checks", "", *checks, ""] if checks else [])]
    lines += ["## What changed", "", *changes, "", "## What was found", ""]
    lines += [f"- {line}" for line in found]
    return "\n".join([*lines, "", "The dashboard and `kinfold status` have the details."])


def _plain(text: str) -> str:
    """Text that Markdown shows as it is: no link, picture or tag."""
    return re.sub(r"([\\`*_\[\]<>#|~&!:@])", r"\\\1", " ".join(text.split()))
