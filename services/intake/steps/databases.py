"""Reading a user's own DuckDB file as a source."""

import re
from contextlib import closing
from pathlib import Path

import duckdb
import polars as pl

from ....core.errors import InputError, KinfoldError, unknown
from ....core.phrases import listed
from ....sources.tables.names import usable_names
from ....storage.store import literal, quote

_CONFIG = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
_ONLY_AS_TEXT = re.compile(
    r"\b(?:INTERVAL|UNION|U?HUGEINT|BIGNUM|BIT|VARIANT|GEOMETRY|TIME WITH TIME ZONE)\b"
)


def read_database(path: Path, table: str | None, query: str | None) -> pl.DataFrame:
    """A table, a query, or the file's only table. The file is not changed, and no other file is opened."""
    if table and query:
        raise InputError("Give --table or --query, not both.")
    with closing(duckdb.connect(config={**_CONFIG})) as connection:
        try:
            connection.execute(f"ATTACH {literal(str(path))} AS source (TYPE duckdb, READ_ONLY); USE source")
        except duckdb.Error as error:
            if "lock" in str(error).lower() or "already" in str(error).lower():
                raise KinfoldError(f"{path.name} is open in another program. Close it there first.") from None
            raise InputError(f"{path.name} is damaged, or is not a DuckDB file.") from None
        connection.execute(
            "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; "
            "SET enable_external_access = false; SET lock_configuration = true"
        )
        try:
            if query:
                return _fetched(connection.sql("FROM query(?)", params=[query.strip().rstrip(";")]))
            return _fetched(connection.sql(f"FROM {_table_named(connection, table, path)}"))
        except duckdb.Error as error:
            raise InputError(f"{path.name}: {str(error).splitlines()[0]}") from None


def _fetched(rows: duckdb.DuckDBPyRelation) -> pl.DataFrame:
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


def _table_named(connection: duckdb.DuckDBPyConnection, wanted: str | None, path: Path) -> str:
    found = connection.execute(
        "SELECT table_schema, table_name FROM information_schema.tables "
        "WHERE table_catalog = 'source' ORDER BY ALL"
    ).fetchall()
    tables = {
        name if schema == "main" else f"{schema}.{name}": f"source.{quote(schema)}.{quote(name)}"
        for schema, name in found
    }
    if wanted is None:
        if len(tables) != 1:
            raise InputError(
                f"{path.name} holds {listed([*tables]) or 'no table'}. Choose with --table or --query."
            )
        return next(iter(tables.values()))
    for name, quoted in tables.items():
        if name.lower() == wanted.lower().removeprefix("main."):
            return quoted
    raise unknown("table", wanted, tables)
