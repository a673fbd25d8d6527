"""A user's own SQL, which can read the results and touch nothing else."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import duckdb

from ..core.errors import InputError
from .store import Store, literal, quote
from .workspace import Workspace

if TYPE_CHECKING:
    import polars as pl


@contextmanager
def user_query(
    workspace: Workspace, sql: str, *, seconds: int | None = None, memory: str | None = None
) -> Iterator[duckdb.DuckDBPyRelation]:
    """The result of one query, ready to fetch. Past `seconds` or `memory` the query is stopped."""
    with closing(workspace.open_results()) as connection:
        if seconds:
            connection.execute(f"SET max_execution_time = {seconds * 1000}")
        if memory:
            connection.execute("SET memory_limit = ?", [memory])
        connection.execute(
            "SET python_enable_replacements = false; "
            "SET enable_external_access = false; SET lock_configuration = true"
        )
        try:
            # query() takes a single SELECT, and unlike the statement's type it sees a COPY inside WITH.
            yield connection.sql(f"FROM query({literal(sql)})")
        except duckdb.InterruptException:
            raise InputError(
                f"The query took longer than {seconds} s. Narrow it, or use: kinfold sql"
            ) from None
        except duckdb.Error as error:
            raise InputError(_explained(error)) from None


def as_frame(result: duckdb.DuckDBPyRelation) -> "pl.DataFrame":
    """The whole result. The types that Polars lacks come as text."""
    foreign = ("interval", "union", "bit", "bignum", "time with time zone", "variant", "uuid", "geometry")
    columns = [
        f"{quote(name)}::VARCHAR AS {quote(name)}" if type_.id in foreign else quote(name)
        for name, type_ in zip(result.columns, result.types, strict=True)
    ]
    return result.project(", ".join(columns)).pl()


def view_rows(store: Store, view: str) -> "pl.DataFrame":
    """The dataset's rows of a public view, or with `data` its own table."""
    if view != "data":
        return store.frame(f"FROM {quote(view)} WHERE dataset = $dataset")
    if not store.value("SELECT count(*) FROM store.columns WHERE dataset = $dataset"):
        raise InputError(f"Dataset {store.dataset} has no table of its own. Try the view key_terms.")
    return store.frame(f"FROM {store.data_table}")


def _explained(error: duckdb.Error) -> str:
    message = " ".join(re.split(r"\n\s*LINE \d+:", str(error))[0].split())
    if "single SELECT" in message:
        return "The results are read-only. Give a single query, such as: SELECT * FROM clusters"
    if isinstance(error, duckdb.PermissionException):
        return "A query here reads only the results, and no file. To list them: SHOW TABLES"
    return f"The query failed. {message}"
