"""What the run in progress is doing, for other processes to show."""

import json
from contextlib import suppress
from typing import NamedTuple

from .workspace import Workspace


class Activity(NamedTuple):
    label: str
    share: float


def note_activity(workspace: Workspace, activity: Activity) -> None:
    with suppress(OSError):  # No run fails for want of a progress bar.
        (workspace.private / "activity.json").write_text(json.dumps(activity), encoding="utf-8")


def current_activity(workspace: Workspace) -> Activity | None:
    if not workspace.is_busy():
        return None
    with suppress(OSError, ValueError):
        activity = Activity(*json.loads((workspace.private / "activity.json").read_bytes()))
        if activity.share < 1:
            return activity
    return Activity("Working", 0.0)
