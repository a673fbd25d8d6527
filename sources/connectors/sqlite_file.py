"""A table or a query in a SQLite file. Python's own driver takes columns of mixed types."""

import sqlite3
from contextlib import closing
from typing import Any

import polars as pl

from ...core.errors import InputError, UnreachableError
from ..tables.names import usable_names
from .disk import DatabaseFile

_BATCH_ROWS = 100_000
_TABLES = (
    "SELECT 'main', name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
)


class SQLiteFile(DatabaseFile):
    def _read(self) -> pl.DataFrame:
        try:
            with closing(sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
                select = self._select(connection.execute(_TABLES).fetchall(), "main")
                return _fetched(connection.execute(f"SELECT * FROM ({select}\n)"))
        except sqlite3.Error as error:
            if "locked" in str(error):
                raise UnreachableError(f"{self.name} is locked by a program that is writing to it.") from None
            raise InputError(f"{self.name}: {error}.") from None


def _fetched(cursor: sqlite3.Cursor) -> pl.DataFrame:
    names, batches = usable_names(column[0] for column in cursor.description), []
    while rows := cursor.fetchmany(_BATCH_ROWS):
        batches.append(pl.DataFrame([*map(_column, names, zip(*rows, strict=True))]))
    return pl.concat(batches, how="vertical_relaxed") if batches else pl.DataFrame(schema=names)


def _column(name: str, cells: tuple[Any, ...]) -> pl.Series:
    """A column with any text in it is text, and is then typed as one of a CSV file would be."""
    types = set(map(type, cells)) - {type(None)}
    if types <= {int, float} or types == {str}:
        return pl.Series(name, cells, pl.Float64 if float in types else None)
    return pl.Series(name, [None if cell is None else _text(cell) for cell in cells])


def _text(cell: bytes | float | str) -> str:
    return cell.hex() if isinstance(cell, bytes) else str(cell)
