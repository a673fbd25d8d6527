"""The two questions that a run asks of a source: has it changed, and what does it hold?"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...core.errors import InputError, unknown
from ...core.phrases import listed
from ...core.quoting import quote
from ...core.settings.ingest import IngestSettings
from ..files import SourceFile

if TYPE_CHECKING:
    import polars as pl


@dataclass
class _Place(ABC):
    """Each answer is fetched once, so open a source anew to see it as it is now.

    name: its last part, as in `intake`. address: all of it, for messages.
    """

    name: str
    address: str

    @cached_property
    def state(self) -> str:
        """Changes whenever what the source holds does."""
        return self._state()

    @abstractmethod
    def _state(self) -> str: ...


class FileSource(_Place):
    """One file, or a folder of them."""

    @cached_property
    def files(self) -> list[SourceFile]:
        """All of them by name, or an error: never a part."""
        return self._list()

    @property
    @abstractmethod
    def is_one_file(self) -> bool: ...

    @abstractmethod
    def _list(self) -> list[SourceFile]: ...


@dataclass
class Database(_Place):
    """A table of a database, or a query's answer. Nothing in the database is changed."""

    settings: IngestSettings

    @cached_property
    def frame(self) -> "pl.DataFrame":
        """All of the rows, or an error: never a part."""
        if self.settings.table and self.settings.query:
            raise InputError("Give --table or --query, not both.")
        return self._read()

    @abstractmethod
    def _read(self) -> "pl.DataFrame": ...

    def _select(self, found: Iterable[tuple[str, str]], usual_schema: str) -> str:
        """The query, or that of the table named, or of the only one. found: each table's schema and name."""
        if query := self.settings.query:
            return query.strip().rstrip(";")
        tables = {
            name if schema == usual_schema else f"{schema}.{name}": f"{quote(schema)}.{quote(name)}"
            for schema, name in sorted(found)
        }
        if (wanted := self.settings.table) is None:
            if len(tables) != 1:
                raise InputError(
                    f"{self.name} holds {listed([*tables]) or 'no table'}. Choose with --table or --query."
                )
            [wanted] = tables
        folded = {name.lower(): table for name, table in tables.items()}
        if table := tables.get(wanted) or folded.get(wanted.lower().removeprefix(f"{usual_schema}.")):
            return f"SELECT * FROM {table}"
        raise unknown("table", wanted, tables)


Source = FileSource | Database
