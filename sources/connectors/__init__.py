"""Where data lives. Every kind of place answers the two questions of `Source`."""

from collections.abc import Collection
from pathlib import Path

from ...core.settings.ingest import IngestSettings
from .base import Database, FileSource, Source
from .disk import DiskSource, database_file

__all__ = ["Database", "FileSource", "Source", "open_source"]


def open_source(
    location: Path, settings: IngestSettings | None = None, leave_out: Collection[Path] = ()
) -> Source:
    """Reads nothing yet. leave_out: files and folders that are no part of a folder's data."""
    settings = settings or IngestSettings()
    return database_file(location, settings) or DiskSource(location, leave_out)
