"""`kinfold.toml`: read with validation, and written without disturbing the user's comments."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, unknown
from .files import replacing
from .migrations import FORMAT, check_format

if TYPE_CHECKING:
    from ..core.settings import DatasetSettings
    from ..core.settings.shared import AskSettings, SearchSettings

_NEW_FILE = f"# Kinfold's datasets, with their settings and schedules.\nformat = {FORMAT}\n"


class SettingsFile:
    def __init__(self, path: Path, lock: Path) -> None:
        self.path = path
        self._lock = lock

    def written(self) -> dict[str, dict[str, Any]]:
        """Each dataset's table as written. One dataset's wrong setting does not stop the others."""
        return self._tables()[0]

    def ask(self) -> "AskSettings":
        """The `[ask]` table, which holds for the whole workspace."""
        from ..core.settings.shared import AskSettings, validate_shared

        return validate_shared(AskSettings, "ask", self._tables()[1]["ask"])

    def search(self) -> "SearchSettings":
        from ..core.settings.shared import SearchSettings, validate_shared

        return validate_shared(SearchSettings, "search", self._tables()[1]["search"])

    def set_shared(self, table: str, key: str, value: str | None) -> None:
        """Sets a key of `[ask]` or `[search]`, or with None takes it out."""
        with self._editing(table) as shared:
            if value is None:
                shared.pop(key, None)
            else:
                shared[key] = value

    def _tables(self) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
        try:
            document = tomllib.loads(self._text())
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise InputError(
                f"{self.path} is not valid TOML: {error}. Save it as UTF-8, with text in quotes "
                "and a Windows path in single quotes."
            ) from None
        format_, datasets = document.pop("format", FORMAT), document.pop("datasets", {})
        if not isinstance(format_, int):
            raise InputError(f"{self.path}: format must be a whole number. Set it back to {FORMAT}.")
        check_format(format_, self.path)
        shared = {table: document.pop(table, {}) for table in ("ask", "search")}
        for key in document:
            raise InputError(
                f"{self.path}: {unknown('top-level setting', key, ['format', 'datasets', *shared])}"
            )
        if not isinstance(datasets, dict) or not all(isinstance(table, dict) for table in datasets.values()):
            raise InputError(f"{self.path}: give each dataset a table of its own, headed [datasets.NAME].")
        _check_names(list(datasets))
        return datasets, shared

    def dataset(self, name: str, overrides: Mapping[str, Any] | None = None) -> "DatasetSettings":
        from ..core.settings import validate_dataset

        written = self.written()
        if name not in written:
            raise unknown("dataset", name, written)
        return validate_dataset(name, written[name], overrides)

    def check(self, name: str, values: Mapping[str, Any]) -> None:
        """Raises if `update` would."""
        from ..core.settings import validate_dataset

        written = self.written()
        _check_names(list({*written, name}))
        validate_dataset(name, written.get(name, {}), values)

    def update(self, name: str, values: Mapping[str, Any]) -> None:
        """Registers a dataset, or changes its settings by dotted key. Wrong settings are not written."""
        from ..core.settings.validation import override

        self.check(name, values)
        with self._editing() as datasets:
            override(datasets.setdefault(name, {}), values)

    def put(self, name: str, table: Mapping[str, Any] | None) -> None:
        """Replaces a dataset's whole table, or with None removes it."""
        with self._editing() as datasets:
            if table is None:
                datasets.pop(name, None)
            else:
                datasets[name] = table

    @contextmanager
    def trying(self, name: str, values: Mapping[str, Any]) -> Iterator[None]:
        """As `update`, but takes the change back if the block finds the input bad."""
        text, table = self._text(), self.written().get(name)
        self.update(name, values)
        updated = self._text()
        try:
            yield
        except InputError:
            if self._text() == updated:
                self._write(text)
            else:
                self.put(name, table)
            raise

    @contextmanager
    def _editing(self, table: str = "datasets") -> Iterator[Any]:
        import tomlkit
        from filelock import FileLock

        self._lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._lock):
            document = tomlkit.parse(self._text())
            yield document.setdefault(table, tomlkit.table(is_super_table=table == "datasets"))
            self._write(tomlkit.dumps(document))

    def _text(self) -> str:
        return self.path.read_text(encoding="utf-8-sig") if self.path.exists() else _NEW_FILE

    def _write(self, text: str) -> None:
        with replacing(self.path) as draft:
            draft.write_text(text, encoding="utf-8")


def _check_names(names: list[str]) -> None:
    for name in names:
        if not re.fullmatch(r"\w[\w .-]{0,99}", name):
            raise InputError(
                f"{name!r} cannot name a dataset. Use up to 100 letters, digits, spaces, _ or -."
            )
        if twins := [other for other in names if other != name and other.lower() == name.lower()]:
            raise InputError(f"SQL cannot tell the datasets {name!r} and {twins[0]!r} apart. Rename one.")
