"""Reading a user's own DuckDB file as a source."""

import re
from contextlib import closing

import duckdb
import polars as pl

from ...core.errors import InputError, KinfoldError
from ...core.quoting import literal
from ..tables.names import usable_names
from .disk import DatabaseFile

_CONFIG = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
_ONLY_AS_TEXT = re.compile(
    r"\b(?:INTERVAL|UNION|U?HUGEINT|BIGNUM|BIT|VARIANT|GEOMETRY|TIME WITH TIME ZONE)\b"
)


class DuckDBFile(DatabaseFile):
    def _read(self) -> pl.DataFrame:
        """No other file is opened."""
        with closing(offline_connection()) as connection:
            self._attach(connection)
            seal(connection)
            tables = connection.execute(
                "SELECT table_schema, table_name FROM information_schema.tables "
                "WHERE table_catalog = 'source'"
            ).fetchall()
            try:
                return fetched(connection.sql("FROM query(?)", params=[self._select(tables, "main")]))
            except duckdb.Error as error:
                raise InputError(f"{self.name}: {str(error).splitlines()[0]}") from None

    def _attach(self, connection: duckdb.DuckDBPyConnection) -> None:
        try:
            connection.execute(
                f"ATTACH {literal(self.address)} AS source (TYPE duckdb, READ_ONLY); USE source"
            )
        except duckdb.Error as error:
            if "lock" in str(error).lower() or "already" in str(error).lower():
                raise KinfoldError(f"{self.name} is open in another program. Close it there first.") from None
            raise InputError(f"{self.name} is damaged, or is not a DuckDB file or a SQLite file.") from None


def offline_connection() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={**_CONFIG})


def seal(connection: duckdb.DuckDBPyConnection) -> None:
    """From now on a user's SQL reaches no file, and gives the same on every machine."""
    connection.execute(
        "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET python_enable_replacements = false; "
        "SET enable_external_access = false; SET lock_configuration = true"
    )


def fetched(rows: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """DuckDB has types and values that Polars lacks."""
    kinds = [*map(str, rows.types)]
    frame = rows.project(
        ", ".join(f"{_portable(f'#{n}', kind)} AS c{n}" for n, kind in enumerate(kinds, 1))
    ).pl()
    spans = [name for name, kind in zip(frame.columns, kinds, strict=True) if kind == "INTERVAL"]
    frame = frame.cast(dict.fromkeys(spans, pl.Duration("us")))
    frame.columns = usable_names(rows.columns)
    return frame


def _portable(column: str, kind: str) -> str:
    if kind == "INTERVAL":
        return f"round(epoch({column}) * 1e6)::BIGINT"
    if kind.startswith(("DATE", "TIMESTAMP")) and not kind.endswith("]"):
        return f"CASE WHEN isfinite({column}) THEN {column} END"
    return f"{column}::VARCHAR" if _ONLY_AS_TEXT.search(kind) else column
