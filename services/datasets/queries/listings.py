"""Sorting, filtering and paging the rows of a query."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ....storage.query import portable_columns
from ....storage.store import Store, quote
from .pages import Query

if TYPE_CHECKING:
    import polars as pl

PAGE_ROWS = 25
_MOST_CHOICES = 60
_FIGURE = re.compile(r"[-.:\d]*\d[-.:\d]*")


@dataclass(frozen=True)
class Selection:
    """words: each must occur in some text, number or date of the row. equal: a value, as text, by column."""

    sort: str = ""
    descending: bool = False
    words: str = ""
    equal: Mapping[str, str] = field(default_factory=dict)
    page: int = 1


class FirstRows(NamedTuple):
    """The start of a query's result, and its whole size, for a query that has been run already."""

    rows: Sequence[Mapping[str, Any]]
    total: int


class Listing:
    """A query under a selection. Names that are not its columns are passed over; values stay parameters."""

    def __init__(
        self,
        store: Store,
        query: Query,
        given: Mapping[str, Any],
        selection: Selection,
        known: FirstRows | None = None,
    ) -> None:
        sql = query.sql
        if query.once:
            store.execute(f"CREATE OR REPLACE TEMP TABLE listed AS {sql}", **given)
            sql, given = "FROM listed", {}
        self._store, self._sql, self._given = store, sql, dict(given)
        self.types = {name: type_ for name, type_, *_ in store.rows(f"DESCRIBE {sql}", **given)}
        self._selection, self._order = selection, query.order
        self._known = None if selection.sort or selection.words or selection.equal else known

    def count(self) -> int:
        rows, given = self._chosen()
        return self._store.value(f"SELECT count(*) {rows}", **given)

    def page(self) -> tuple[Sequence[Mapping[str, Any]], int, int]:
        """The rows of the selection's page, or of the last if it has none; its number; and the total."""
        number = max(1, self._selection.page)
        rows = self._rows(number)
        if len(rows) < PAGE_ROWS and (rows or number == 1):
            return rows, number, PAGE_ROWS * (number - 1) + len(rows)
        total = self._known.total if self._known else self.count()
        last = max(1, math.ceil(total / PAGE_ROWS))
        return (rows, number, total) if rows else (self._rows(last), last, total)

    def frame(self) -> "pl.DataFrame":
        rows, given = self._chosen()
        return self._store.frame(f"SELECT {portable_columns(self.types)} {rows} {self._ordering()}", **given)

    def choices(self, column: str) -> list[str]:
        """The column's commonest values, in order."""
        rows = self._store.rows(
            f"SELECT {quote(column)}::VARCHAR AS choice FROM ({self._sql}) WHERE choice IS NOT NULL "
            f"GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_MOST_CHOICES}",
            **self._given,
        )
        return sorted(choice for (choice,) in rows)

    def _rows(self, page: int) -> Sequence[Mapping[str, Any]]:
        start, end = PAGE_ROWS * (page - 1), PAGE_ROWS * page
        if self._known and min(end, self._known.total) <= len(self._known.rows):
            return self._known.rows[start:end]
        rows, given = self._chosen()
        return self._store.records(f"{rows} {self._ordering()} LIMIT {PAGE_ROWS} OFFSET {start}", **given)

    def _chosen(self) -> tuple[str, dict[str, Any]]:
        conditions, given = ["true"], dict(self._given)
        for index, (name, value) in enumerate(self._selection.equal.items()):
            if name in self.types:
                conditions.append(f"{quote(name)} = TRY_CAST($equal{index} AS {self.types[name]})")
                given[f"equal{index}"] = value
        for index, word in enumerate(self._selection.words.lower().split()[:10]):
            numeric = _FIGURE.fullmatch(word)
            searched = [name for name, type_ in self.types.items() if numeric or type_.startswith("VARCHAR")]
            found = [f"contains(lower({quote(name)}::VARCHAR), $word{index})" for name in searched]
            conditions.append(f"({' OR '.join(found) or 'false'})")
            given |= {f"word{index}": word} if found else {}
        return f"FROM ({self._sql}) WHERE {' AND '.join(conditions)}", given

    def _ordering(self) -> str:
        keys = [self._order] if self._order else []
        if self._selection.sort in self.types:
            keys.insert(0, f"{quote(self._selection.sort)} {'DESC' if self._selection.descending else 'ASC'}")
        return f"ORDER BY {', '.join(keys)}" if keys else ""
