"""One dataset's rows in a DuckDB file: the private state while a run writes, or the published results."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import duckdb

from ..core.quoting import literal as literal
from ..core.quoting import quote as quote

if TYPE_CHECKING:
    import numpy as np
    import polars as pl


class Store:
    """Runs SQL with `$dataset` bound. A keyword argument is a `$parameter` or, if a frame, a table."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, dataset: str) -> None:
        self.connection = connection
        self.dataset = dataset

    @property
    def data_table(self) -> str:
        """The name of the table that holds the dataset's own columns."""
        return f"data.{quote(self.dataset)}"

    def frame(self, sql: str, /, **given: Any) -> "pl.DataFrame":
        with self._given(sql, given) as parameters:
            return self.connection.sql(sql, params=parameters).pl()

    def rows(self, sql: str, /, **given: Any) -> list[tuple[Any, ...]]:
        with self._given(sql, given) as parameters:
            return self.connection.execute(sql, parameters).fetchall()

    def records(self, sql: str, /, **given: Any) -> list[dict[str, Any]]:
        with self._given(sql, given) as parameters:
            result = self.connection.execute(sql, parameters)
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def value(self, sql: str, /, **given: Any) -> Any:
        """The first cell of the result, or None when there is no row."""
        rows = self.rows(sql, **given)
        return rows[0][0] if rows else None

    def execute(self, sql: str, /, **given: Any) -> None:
        self.rows(sql, **given)

    def append(self, table: str, rows: "pl.DataFrame") -> None:
        """Adds rows to `store.<table>`, matching columns by name."""
        if rows.height:
            self.execute(
                f"INSERT INTO store.{table} BY NAME SELECT $dataset AS dataset, * FROM incoming",
                incoming=rows,
            )

    def clear(self, *tables: str) -> None:
        for table in tables:
            self.execute(f"DELETE FROM store.{table} WHERE dataset = $dataset")

    def replace(self, table: str, rows: "pl.DataFrame") -> None:
        self.clear(table)
        self.append(table, rows)

    def new_ids(self, counter: str, count: int) -> range:
        """Ids that no dataset of this workspace has had from this counter (`item`, `cluster`, `run`)."""
        last = self.value("DELETE FROM log.counters WHERE name = $name RETURNING last", name=counter) or 0
        self.execute("INSERT INTO log.counters VALUES ($name, $last)", name=counter, last=last + count)
        return range(last + 1, last + count + 1)

    def record_changes(self, kind: str, details: Iterable[str]) -> None:
        """Adds rows to `changes`, under the run that publishes them."""
        if details := list(details):
            self.execute(
                "INSERT INTO log.changes SELECT $dataset, NULL, $kind, unnest($details)",
                kind=kind,
                details=details,
            )

    def save_arrays(self, state: str, arrays: "Mapping[str, np.ndarray]") -> None:
        """Replaces an engine's state. Arrays of Python objects are refused: nothing is pickled."""
        import numpy as np

        self.execute("DELETE FROM store.arrays WHERE dataset = $dataset AND state = $state", state=state)
        for name, array in arrays.items():
            np.save(npy := io.BytesIO(), array, allow_pickle=False)
            self.execute(
                "INSERT INTO store.arrays VALUES ($dataset, $state, $name, $npy)",
                state=state,
                name=name,
                npy=npy.getvalue(),
            )

    def load_arrays(self, state: str) -> "dict[str, np.ndarray]":
        """An engine's state; empty when none was saved."""
        import numpy as np

        rows = self.rows(
            "SELECT name, npy FROM store.arrays WHERE dataset = $dataset AND state = $state", state=state
        )
        return {name: np.load(io.BytesIO(npy), allow_pickle=False) for name, npy in rows}

    @contextmanager
    def _given(self, sql: str, given: dict[str, Any]) -> Iterator[dict[str, Any] | None]:
        frames = {name: given.pop(name) for name in list(given) if hasattr(given[name], "get_columns")}
        if re.search(r"\$dataset\b", _QUOTED.sub("", sql)):
            given["dataset"] = self.dataset
        # What `register` is given stays in memory until the transaction ends. A relation lets go of it.
        relations = {name: self.connection.from_arrow(frame) for name, frame in frames.items()}
        for name, relation in relations.items():
            self.connection.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {relation.sql_query()}")
        yield given or None
        for name in frames:
            self.connection.execute(f"DROP VIEW temp.{name}")


_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
