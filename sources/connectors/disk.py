"""Files and folders on this machine."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ...core.errors import KinfoldError
from ...core.settings.ingest import IngestSettings
from ..endings import DATABASE_ENDINGS
from ..files import SourceFile, list_files, state_of, suffix
from .base import Database, FileSource


class DiskSource(FileSource):
    def __init__(self, path: Path, leave_out: Collection[Path] = ()) -> None:
        super().__init__(path.name, str(path))
        self._path, self._leave_out = path, leave_out

    @property
    def is_one_file(self) -> bool:
        return self._path.is_file()

    def _list(self) -> list[SourceFile]:
        if not (files := list_files(self._path, self._leave_out)):
            raise KinfoldError(
                f"The source {self._path} is empty. Is its drive mounted? The last results are kept."
            )
        return files

    def _state(self) -> str:
        return state_of(self.files)


class DatabaseFile(Database):
    def __init__(self, path: Path, settings: IngestSettings) -> None:
        super().__init__(path.name, str(path), settings)
        self._path = path

    def _state(self) -> str:
        """A database's latest changes may be only in its log."""
        logs = [self._path.with_name(self.name + ending) for ending in (".wal", "-wal")]
        paths = [self._path, *(log for log in logs if log.exists() and log.stat().st_size)]
        return state_of([file for path in paths for file in list_files(path)])


def database_file(path: Path, settings: IngestSettings) -> DatabaseFile | None:
    """SQLite goes by its first bytes, since its files have all sorts of endings."""
    if not path.is_file():
        return None
    with suppress(OSError), path.open("rb") as file:
        if file.read(16) == b"SQLite format 3\0":
            from .sqlite_file import SQLiteFile

            return SQLiteFile(path, settings)
    if suffix(path.name) not in DATABASE_ENDINGS:
        return None
    from .duckdb_file import DuckDBFile

    return DuckDBFile(path, settings)
