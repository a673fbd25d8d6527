"""Where a dataset is read from. Light to import, since a run with nothing new asks only for this."""

import re
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ....core.addresses import is_address
from ....core.errors import InputError
from ....core.hashing import fingerprint
from ....core.settings import DatasetSettings
from ....sources.connectors import Source, open_source
from ....sources.formats import installed_programs
from ....storage import Workspace

_CLOCK = re.compile(r"(?i)\b(?:current_(?:date|\w*time\w*)|localtime\w*|(?:now|today|age)\s*\()")
"""An expression that asks for the time is computed again each day."""


class Feed(NamedTuple):
    """A dataset's source and, for documents, their labels."""

    source: Source
    labels: Source | None

    @property
    def state(self) -> str:
        return fingerprint([each.state for each in self if each])


def open_feed(workspace: Workspace, settings: DatasetSettings) -> Feed:
    """A folder is read without the labels and Kinfold's own files."""
    own = [workspace.root, workspace.private, workspace.results_path, workspace.decisions_path]
    leave_out, labels = [*own, workspace.settings_file.path], None
    if settings.ingest.labels:
        if isinstance(place := workspace.locate(settings.ingest.labels), Path):
            if not place.exists():
                raise InputError(f"The labels file {place} is missing.")
            leave_out.append(place)
        # `credentials` are the source's, and must never be sent to a server of another kind.
        is_alike = not is_address(settings.path) or str(place)[:3] == settings.path[:3]
        labels = open_source(
            place, settings.ingest.model_copy(update={} if is_alike else {"credentials": None})
        )
    return Feed(open_source(workspace.locate(settings.path), settings.ingest, leave_out), labels)


def source_inputs(feed: Feed, settings: DatasetSettings) -> Any:
    """The settings and the state of the source that the items depend on."""
    reading = settings.model_dump(include={"id", "target", "group", "ignore", "derived", "ingest"})
    today = date.today() if any(map(_CLOCK.search, settings.derived.values())) else None
    return reading, feed.state, installed_programs(), today
