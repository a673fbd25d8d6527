"""A user's own SQL, which can read the results and touch nothing else."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import duckdb

from ..core.errors import InputError
from .store import Store, literal, quote
from .workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

REPEATABLE_ORDER = "SET threads = 1; SET disabled_optimizers = 'top_n'"
"""With these, rows that a query leaves unordered come in the same order for every page."""
PAGE_SECONDS, PAGE_MEMORY = 15, "1GB"
"""The limits of a query from the SQL page or an assistant."""
_FRAME_ROWS = 50_000
_TOKEN = re.compile(rb"\w+|;")
_FOREIGN = ("interval", "union", "bit", "bignum", "time with time zone", "variant", "uuid", "geometry")


@contextmanager
def sealed_results(
    workspace: Workspace, *, seconds: int | None = None, memory: str | None = None
) -> Iterator[Store]:
    """The results with no way to any file. A page gives `seconds` and `memory`, past which it is stopped."""
    with closing(workspace.open_results()) as connection:
        if seconds:
            connection.execute(REPEATABLE_ORDER)
            connection.execute(f"SET max_execution_time = {seconds * 1000}")
        if memory:
            connection.execute("SET memory_limit = ?", [memory])
        connection.execute(
            "SET python_enable_replacements = false; "
            "SET enable_external_access = false; SET lock_configuration = true"
        )
        try:
            yield Store(connection, "")
        except duckdb.InterruptException:
            raise InputError(
                f"The query took longer than {seconds} s. Narrow it, or use: kinfold sql"
            ) from None
        except duckdb.Error as error:
            raise InputError(_explained(error)) from None


def single_query(results: Store, sql: str) -> str:
    """query() takes one SELECT, and unlike the statement's type it sees a COPY inside WITH.

    A PIVOT is several statements to DuckDB, so it is run into a table, if it can be nothing but a query.
    """
    data, kinds = sql.rstrip("; \t\r\n").encode(), duckdb.token_type
    starts = [
        start for start, kind in duckdb.tokenize(data.decode()) if kind in (kinds.keyword, kinds.operator)
    ]
    tokens = {found[0].upper() for start in starts if (found := _TOKEN.match(data, start))}
    if tokens.isdisjoint({b"PIVOT", b"PIVOT_WIDER"}) or b";" in tokens or re.search(r"(?i)\bcopy\b", sql):
        return f"FROM query({literal(sql)})"
    results.connection.execute(f"CREATE TEMP TABLE pivoted AS FROM ({data.decode()}\n)")
    return "FROM pivoted"


@contextmanager
def user_query(
    workspace: Workspace, sql: str, *, seconds: int | None = None
) -> Iterator[duckdb.DuckDBPyRelation]:
    with sealed_results(workspace, seconds=seconds) as results:
        yield results.connection.sql(single_query(results, sql))


def in_frames(result: duckdb.DuckDBPyRelation, rows: int = _FRAME_ROWS) -> "Iterator[pl.DataFrame]":
    """A result of any size, a part at a time. The first frame has only the columns."""
    import polars as pl

    columns = portable_columns(dict(zip(result.columns, map(str, result.types), strict=True)))
    reader = result.project(columns).to_arrow_reader(rows)
    yield pl.DataFrame(reader.schema.empty_table())
    yield from map(pl.DataFrame, reader)


def portable_columns(types: Mapping[str, str]) -> str:
    """A select list in which the types that Polars lacks come as text."""
    return ", ".join(
        f"{quote(name)}::VARCHAR AS {quote(name)}" if type_.lower().startswith(_FOREIGN) else quote(name)
        for name, type_ in types.items()
    )


def view_query(store: Store, view: str) -> str:
    """The dataset's rows of a public view, or with `data` its own table."""
    if view != "data":
        return f"FROM {quote(view)} WHERE dataset = {literal(store.dataset)}"
    if not store.value("SELECT count(*) FROM store.columns WHERE dataset = $dataset"):
        raise InputError(f"Dataset {store.dataset} has no table of its own. Try the view key_terms.")
    return f"FROM {store.data_table}"


def _explained(error: duckdb.Error) -> str:
    message = " ".join(re.split(r"\n\s*LINE \d+:", str(error))[0].split())
    if "single SELECT" in message:
        return "The results are read-only. Give a single query, such as: SELECT * FROM clusters"
    if isinstance(error, duckdb.PermissionException):
        return "A query here reads only the results, and no file. To list them: SHOW TABLES"
    return f"The query failed. {message}"
