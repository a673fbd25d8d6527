"""Printing how a dataset stands."""

import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable
from datetime import UTC

from ..core.phrases import listed, plural
from ..services.datasets.queries.runs import Change
from ..services.datasets.status import DatasetStatus
from ..storage import Workspace
from ..storage.runs import STAGE_NAMES
from .options import default_workspace
from .printing import say

_MOST_LISTED = 5
_MOST_CHECKS = 10


def print_status(status: DatasetStatus, *, changes_title: str | None, fault: str = "") -> None:
    say(status.title, style="bold")
    _section("source", [status.path])
    _section("settings", filter(None, [fault]))
    _section("last run", [_last_run(status)])
    for severity in ("held", "warning"):
        found = [finding.sentence for finding in status.checks if finding.severity == severity]
        more = [f"... and {len(found) - _MOST_CHECKS:,} more, in the view checks."] * (
            len(found) > _MOST_CHECKS
        )
        _section(severity, [*found[:_MOST_CHECKS], *more])
    _section("alerts", status.alert_faults)
    for stage, lines in status.findings.items():
        _section(stage, lines)
    skipped = [f"{source}: {reason}" for source, reason in status.skipped[:_MOST_LISTED]]
    if more := len(status.skipped[_MOST_LISTED:]):
        skipped.append(f"... and {plural(more, 'other')}, in the view intake.")
    _section("skipped", skipped)
    flagged = [
        f"Edit {edit.edit_id} is {edit.status}: {edit.sentence} {edit.reason}"
        for edit in status.flagged_edits[:_MOST_LISTED]
    ]
    if more := len(status.flagged_edits[_MOST_LISTED:]):
        flagged.append(f"... and {plural(more, 'other')}. See: kinfold edit list")
    _section("edits", [*status.edit_counts, *flagged])
    if changes_title:
        changes = [line for change in status.changes for line in _change_lines(change)]
        _section(changes_title, changes or ["Nothing."])
    say()


def print_next_steps(workspace: Workspace, hints: Iterable[str]) -> None:
    say("Try next", style="bold")
    if workspace.root != Workspace(default_workspace()).root:
        say(f"  export KINFOLD_WORKSPACE={shlex.quote(str(workspace.root))}")
    for hint in dict.fromkeys(hints):
        say(f"  {hint}")


def aimed_at(dataset: str, hint: str) -> str:
    """A stage's hint, as it must read in a workspace with several datasets."""
    if "kinfold sql" in hint:
        return re.sub(r"\bFROM \w+", lambda view: f"{view[0]} WHERE dataset = '{dataset}'", hint)
    option = f"--dataset {shlex.quote(dataset)}"
    if "--dataset" in hint or "kinfold " not in hint:
        return hint.replace("run again with: ", f"run again with: {option} ")
    return f"{hint} {option}"


def how_to_accept(dataset: str) -> str:
    return (
        f"Mend the source, or let it through: kinfold run --dataset {shlex.quote(dataset)} --accept-changes"
    )


def _change_lines(change: Change) -> list[str]:
    return [f"{change.label}:", *(f"  {line}" for line in change.lines)]


def _last_run(status: DatasetStatus) -> str:
    if (run := status.run) is None:
        return f"None yet. Run: kinfold run --dataset {shlex.quote(status.name)}"
    opening = (
        f"Run {run.run_id} {run.status} at {run.started_at.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
    )
    if run.status == "held":
        return f"{opening}. The results are from the last accepted data. {how_to_accept(status.name)}"
    if run.error or run.finished_at is None:
        error = (run.error or "").rstrip(".")
        return f"{opening}: {error}." + (" The results are from before it." if status.findings else "")
    computed = [name for name in STAGE_NAMES if name in run.computed]
    work = "every stage" if len(computed) == len(STAGE_NAMES) else listed(computed) or "nothing anew"
    return f"{opening}, in {(run.finished_at - run.started_at).total_seconds():.1f} s. It computed {work}."


def _section(title: str, lines: Iterable[str]) -> None:
    width = max(40, shutil.get_terminal_size().columns - 14) if sys.stdout.isatty() else sys.maxsize
    for line in lines:
        for part in textwrap.wrap(line, width, subsequent_indent="  ", break_on_hyphens=False):
            say(f"  {title:<11}{part}")
            title = ""
