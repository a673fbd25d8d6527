"""Sorting, filtering and paging the rows of a query."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ....storage.query import REPEATABLE_ORDER, portable_columns
from ....storage.store import Store, literal, quote
from .pages import SORT_KEY, Query

if TYPE_CHECKING:
    import polars as pl

PAGE_ROWS = 25
_MOST_CHOICES = 60
_FIGURE = re.compile(r"[-.:\d]*\d[-.:\d]*")
_COMPARISON = re.compile(r"\s*([<>]=?)?\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class Selection:
    """words: each must start a word in one of the columns `shown`, or in any if those are not named.
    equal: by column, its whole value in any letter case; a number or date may follow < or >.
    ranks: for a column of words that have an order, those words.
    """

    sort: str = ""
    descending: bool = False
    words: str = ""
    equal: Mapping[str, str] = field(default_factory=dict)
    page: int = 1
    shown: Sequence[str] = ()
    ranks: Mapping[str, Sequence[str]] = field(default_factory=dict)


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
        if not query.order and store.dataset:  # A sealed store has no dataset, and is set so already.
            store.connection.execute(REPEATABLE_ORDER)
        if query.once:
            store.execute(f"CREATE OR REPLACE TEMP TABLE listed AS {sql}", **given)
            sql, given = "FROM listed", {}
        self._store, self._sql, self._given = store, sql, dict(given)
        self.types = {name: type_ for name, type_, *_ in store.rows(f"DESCRIBE {sql}", **given)}
        self._selection, self._order = selection, query.order
        self._shown = [name for name in selection.shown or self.types if name in self.types]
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
        """The columns that are shown come first."""
        rows, given = self._chosen()
        keys = {SORT_KEY.format(name) for name in self.types}
        types = {name: self.types[name] for name in (*self._shown, *self.types) if name not in keys}
        return self._store.frame(f"SELECT {portable_columns(types)} {rows} {self._ordering()}", **given)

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
            if self.types.get(name) == "VARCHAR":
                conditions.append(f"lower({quote(name)}) = lower($equal{index})")
                given[f"equal{index}"] = value
            elif name in self.types and (asked := _COMPARISON.fullmatch(value)):
                conditions.append(
                    f"{quote(name)} {asked[1] or '='} TRY_CAST($equal{index} AS {self._cast(name)})"
                )
                given[f"equal{index}"] = asked[2]
        for index, word in enumerate(self._selection.words.split()[:10]):
            numeric = _FIGURE.fullmatch(word)
            searched = [name for name in self._shown if numeric or self.types[name].startswith("VARCHAR")]
            found = [f"regexp_matches({quote(name)}::VARCHAR, $word{index}, 'i')" for name in searched]
            conditions.append(f"({' OR '.join(found) or 'false'})")
            start = r"(?:^|[^\pL\pN])" if word[0].isascii() and word[0].isalnum() else ""
            given |= {f"word{index}": start + re.escape(word)} if found else {}
        return f"FROM ({self._sql}) AS listed_row WHERE {' AND '.join(conditions)}", given

    def _cast(self, name: str) -> str:
        """2.5 must not be rounded to meet a column of whole numbers."""
        return "DECIMAL(38, 10)" if self.types[name].endswith(("INT", "INTEGER")) else self.types[name]

    def _ordering(self) -> str:
        """Rows that tie are ordered by their content, so that no page repeats or loses one."""
        keys, name = [self._order] if self._order else [], self._selection.sort
        if name in self.types:
            own = [quote(key) for key in (SORT_KEY.format(name), name) if key in self.types]
            if words := self._selection.ranks.get(name):
                own = [f"list_position([{', '.join(map(literal, words))}], {quote(name)})"]
            keys[:0] = [f"{key} {'DESC' if self._selection.descending else 'ASC'} NULLS LAST" for key in own]
        if keys and self._order != "item_id":
            keys.append("hash(listed_row)")
        return f"ORDER BY {', '.join(keys)}" if keys else ""
