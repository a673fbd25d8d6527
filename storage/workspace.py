"""The folder that holds everything: settings, results, private state and people's decisions."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from ..core.addresses import is_address
from ..core.errors import InputError, KinfoldError, unknown
from ..core.phrases import listed
from .database import Connection, open_state
from .previews import lay_over, previews
from .results import open_current, restore_state
from .settings_file import SettingsFile
from .store import Store
from .swapping import catch_up, reclaim

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from ..core.settings import DatasetSettings
    from .edits import Edits


class Workspace:
    """Making one touches no file; the folder appears when something is first written to it."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).expanduser().resolve()
        if self.root.is_file():
            raise InputError(f"The workspace {self.root} is a file. Give --workspace a folder.")
        if "?" in self.root.as_posix().removeprefix("//?/"):
            raise InputError(
                f"DuckDB cannot write below a path with a ?, as in {self.root}. Choose another --workspace."
            )
        self.private = self.root / "private"
        self.results_path = self.root / "results.duckdb"
        self.state_path = self.private / "state.duckdb"
        self.reference_path = self.private / "reference.npz"
        self.decisions_path = self.root / "decisions.sqlite"
        self.settings_file = SettingsFile(self.root / "kinfold.toml", self.private / "settings.lock")

    def resolve(self, path: str | Path) -> Path:
        """Where a path from `kinfold.toml` leads."""
        return self.root / Path(path).expanduser()

    def locate(self, source: str) -> Path | str:
        """As `resolve`, for a source, which may be a server's address."""
        return source if is_address(source) else self.resolve(source)

    def portable(self, path: str | Path) -> str:
        """A given path as `kinfold.toml` keeps it: relative if it moves with the workspace.

        A link stays one, so that `latest.csv` is followed afresh by each run.
        """
        if is_address(path):
            return str(path)
        path = Path(path).expanduser()
        path = path.parent.resolve() / path.name if path.is_symlink() else path.resolve()
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def datasets(self) -> list[str]:
        return list(self.settings_file.written())

    def choose_dataset(self, name: str | None = None) -> str:
        """The dataset that a command means: the one named, or the only one."""
        names = self.datasets()
        if not names:
            raise InputError(
                f"{self.root} has no datasets yet. Start with: kinfold run PATH, or: kinfold demo"
            )
        if name is None and len(names) > 1:
            raise InputError(f"There are several datasets: {listed(names)}. Choose one with --dataset.")
        if name is not None and name not in names:
            raise unknown("dataset", name, names)
        return name or names[0]

    def settings(self, dataset: str, overrides: Mapping[str, Any] | None = None) -> "DatasetSettings":
        return self.settings_file.dataset(dataset, overrides)

    @cached_property
    def edits(self) -> "Edits":
        from .edits import Edits

        return Edits(self.decisions_path)

    def open_results(self) -> Connection:
        """A read-only connection to the published results, with waiting edits showing. It blocks no run."""
        self.settings_file.written()
        if not self.results_path.exists():
            raise InputError(
                f"{self.root} has no results yet. Start with: kinfold run PATH, or: kinfold demo"
            )
        try:
            connection = open_current(self.results_path, self.private)
        except duckdb.IOException as error:
            cause = str(error).removeprefix("IO Error: ").partition("\n")[0].rstrip(".!")
            raise KinfoldError(f"{cause}. To write the results anew: kinfold run") from None
        lay_over(self.private, connection)
        return connection

    def results_stamp(self) -> list[tuple[int, int, int]]:
        """Changes whenever `open_results` would give something else."""
        stamps = []
        for path in (self.results_path, *previews(self.private)):
            with suppress(FileNotFoundError):
                stat = path.stat()
                stamps.append((stat.st_ino, stat.st_size, stat.st_mtime_ns))
        return stamps

    @contextmanager
    def results(self, dataset: str | None = None) -> Iterator[Store]:
        """One dataset's published results."""
        name = self.choose_dataset(dataset)
        with closing(self.open_results()) as connection:
            store = Store(connection, name)
            if not store.value("SELECT count(*) FROM store.stages WHERE dataset = $dataset"):
                raise InputError(f"Dataset {name} has no results yet. Run: kinfold run --dataset {name}")
            yield store

    @contextmanager
    def locked(self, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Waits its turn as the one writer. A killed process leaves no lock; a thread may nest this."""
        from filelock import Timeout

        try:
            self._writer_lock.acquire(timeout=0.3)  # `is_busy` holds it for a moment.
        except Timeout:
            on_wait()
            self._writer_lock.acquire()
        try:
            yield
        finally:
            self._writer_lock.release()

    def is_busy(self) -> bool:
        """Whether a run is writing now."""
        from filelock import Timeout

        try:
            with self._writer_lock.acquire(blocking=False):
                return False
        except Timeout:
            return True
        except OSError:  # Whoever may only read the workspace cannot tell.
            return False

    @contextmanager
    def writing(self, dataset: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[Store]:
        """One dataset's private state, for the one writer."""
        with self.locked(on_wait):
            reclaim(self.state_path)
            if not self.state_path.exists():
                restore_state(self.results_path, self.state_path)
            with closing(open_state(self.state_path)) as connection:
                catch_up(connection, self.state_path, self.results_path)
                yield Store(connection, dataset)

    def editing(self) -> "BaseFileLock":
        """The lock of whoever changes the edits or their preview. It waits for no run, and may be nested."""
        from filelock import FileLock

        self.private.mkdir(parents=True, exist_ok=True)
        return FileLock(self.private / "edits.lock", is_singleton=True)

    @cached_property
    def _writer_lock(self) -> "BaseFileLock":
        from filelock import FileLock

        self.private.mkdir(parents=True, exist_ok=True)
        return FileLock(self.private / "writer.lock", is_singleton=True)
