"""The preview: a private file with the tables that waiting edits change, laid over the published results."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from ..core.hashing import fingerprint
from .database import Connection, attach
from .files import replacing
from .results import open_current
from .store import Store

if TYPE_CHECKING:
    from .workspace import Workspace

_PREVIEW_FIRST = (
    "SET search_path = 'preview.main,preview.store,preview.log,"
    "results.store,results.log,results.data,results.past,results.history'"
)
_WRITTEN = re.compile(r"\b(?:INSERT INTO|DELETE FROM|UPDATE) ((?:store|log)\.\w+)")


class PreviewStore(Store):
    """Copies a published table into the preview when it is first written to."""

    def _given(self, sql: str, given: dict[str, Any]) -> AbstractContextManager[dict[str, Any] | None]:  # pyright: ignore[reportIncompatibleMethodOverride]
        for table in _WRITTEN.findall(sql):
            self.connection.execute(f"CREATE TABLE IF NOT EXISTS preview.{table} AS FROM results.{table}")
        return super()._given(sql, given)


def previews(private: Path) -> list[Path]:
    return sorted(private.glob("preview-*.duckdb"))


def lay_over(private: Path, results: Connection) -> None:
    """From now on the connection reads the preview that was made for these very results, if there is one."""
    if previews(private):
        with suppress(duckdb.IOException):
            attach(results, _path(private, results), "preview")
            results.execute(_PREVIEW_FIRST)


def drop_previews(private: Path, results: Connection) -> None:
    """Those of results that have been replaced."""
    for path in previews(private):
        if path != _path(private, results):
            with suppress(OSError):  # Windows keeps a file that is open. The next run tries again.
                path.unlink()


@contextmanager
def writing_preview(workspace: "Workspace") -> Iterator[Callable[[str], Store]]:
    """Yields the way to each dataset's store. A preview in which nothing is written is none."""
    from .views import view_statements

    with closing(open_current(workspace.results_path, workspace.private)) as connection:
        with replacing(path := _path(workspace.private, connection)) as draft:
            draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)
            attach(connection, draft, "preview", write=True)
            connection.execute(f"CREATE SCHEMA preview.store; CREATE SCHEMA preview.log; {_PREVIEW_FIRST}")
            # A published view reads the tables of its own file, so the preview needs views of its own.
            connection.execute(f"BEGIN; {view_statements()}; COMMIT")
            yield partial(PreviewStore, connection)
            tables = connection.execute("FROM duckdb_tables() WHERE database_name = 'preview'").fetchall()
            connection.execute("USE results; DETACH preview")
        if not tables:
            path.unlink()


def _path(private: Path, results: Connection) -> Path:
    runs = results.execute("SELECT count(*), max(run_id), max(started_at) FROM results.log.runs").fetchall()
    return private / f"preview-{fingerprint(runs)[:16]}.duckdb"
