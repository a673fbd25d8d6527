"""Printing how a dataset stands."""

import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable
from datetime import UTC

from ..core.phrases import listed, plural
from ..services.status import DatasetStatus
from ..storage import Workspace
from ..storage.runs import STAGE_NAMES
from .options import default_workspace
from .printing import say

_MOST_SKIPPED = 5


def print_status(status: DatasetStatus, *, changes_title: str | None) -> None:
    say(status.title, style="bold")
    _section("source", [status.path])
    _section("last run", [_last_run(status)])
    for stage, lines in status.findings.items():
        _section(stage, lines)
    skipped = [f"{source}: {reason}" for source, reason in status.skipped[:_MOST_SKIPPED]]
    if more := len(status.skipped[_MOST_SKIPPED:]):
        skipped.append(f"... and {plural(more, 'other')}, in the view intake.")
    _section("skipped", skipped)
    if changes_title:
        changes = [f"{change.label} ({change.total:,}): {change.examples[0]}" for change in status.changes]
        _section(changes_title, changes or ["Nothing."])
    say()


def print_next_steps(workspace: Workspace, hints: Iterable[str]) -> None:
    say("Try next", style="bold")
    if workspace.root != Workspace(default_workspace()).root:
        say(f"  export KINFOLD_WORKSPACE={shlex.quote(str(workspace.root))}")
    for hint in dict.fromkeys(hints):
        say(f"  {hint}")


def _last_run(status: DatasetStatus) -> str:
    if (run := status.run) is None:
        return f"None yet. Run: kinfold run --dataset {shlex.quote(status.name)}"
    opening = (
        f"Run {run.run_id} {run.status} at {run.started_at.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
    )
    if run.error or run.finished_at is None:
        return f"{opening}: {run.error}" + (" The results are from before it." if status.findings else "")
    computed = [name for name in STAGE_NAMES if name in run.computed]
    work = "every stage" if len(computed) == len(STAGE_NAMES) else listed(computed) or "nothing anew"
    return f"{opening}, in {(run.finished_at - run.started_at).total_seconds():.1f} s. It computed {work}."


def _section(title: str, lines: Iterable[str]) -> None:
    width = max(40, shutil.get_terminal_size().columns - 14) if sys.stdout.isatty() else sys.maxsize
    for line in lines:
        for part in textwrap.wrap(line, width, subsequent_indent="  ", break_on_hyphens=False):
            say(f"  {title:<11}{part}")
            title = ""
