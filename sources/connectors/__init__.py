"""Where data lives. Every kind of place answers the two questions of `Source`."""

from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path

from ...core.errors import InputError
from ...core.secrets import check_address
from ...core.settings.ingest import IngestSettings
from .base import Database, FileSource, Source
from .disk import DiskSource, database_file

__all__ = ["Database", "FileSource", "Source", "open_source"]


def open_source(
    location: Path | str, settings: IngestSettings | None = None, leave_out: Collection[Path] = ()
) -> Source:
    """A path, or as text a server's address. Reads nothing yet.

    leave_out: files and folders that are no part of a folder's data.
    """
    settings = settings or IngestSettings()
    if isinstance(location, Path):
        return database_file(location, settings) or DiskSource(location, leave_out)
    scheme = check_address(location).partition("://")[0]
    if scheme == "s3":
        _require("s3fs", "s3")
        from .bucket import Bucket

        return Bucket(location, settings)
    if scheme in ("postgresql", "postgres"):
        _require("adbc_driver_postgresql", "postgres")
        from .postgres import Postgres

        return Postgres(location, settings)
    raise InputError(
        f"Kinfold reads s3:// and postgresql://, but not {scheme}://. "
        "Give a SQLite or DuckDB file by its path."
    )


def _require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(f'This source needs an extra. In Kinfold\'s folder, run: pip install ".[{extra}]"')
