"""Queries whose values are bound, and that a user can read and run again."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from ....storage.store import Store, literal

MOST_ROWS = 1000

_PARAMETER = re.compile(r"\"[^\"]*\"|'[^']*'|\$(\w+)")


class ResultRows(NamedTuple):
    """`rows` holds the first `MOST_ROWS` of `total`."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
    total: int
    sql: str


class BoundQuery:
    """No word of a question becomes SQL: names come from the results, and values pass through `bind`."""

    def __init__(self, store: Store, is_strict: bool = False, folds_amendments: bool = False) -> None:
        """is_strict: a condition on a document needs evidence that a bare answer can rest on.
        folds_amendments: what an applied amendment says counts only in the document that it changes.
        """
        self.store, self.is_strict, self.folds_amendments = store, is_strict, folds_amendments
        self.reads_text = False
        """Searching texts costs more than fetching every row found, so such a query is run only once."""
        self._values: dict[str, Any] = {"dataset": store.dataset}

    def bind(self, value: Any) -> str:
        name = f"value{len(self._values)}"
        self._values[name] = value
        return f"${name}"

    def among(self, expression: str, values: Iterable[Any]) -> str:
        bound = list(map(self.bind, values))
        return f"{expression} = {bound[0]}" if len(bound) == 1 else f"{expression} IN ({', '.join(bound)})"

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        used = {name: self._values[name] for name in _PARAMETER.findall(sql) if name}
        return self.store.rows(sql, **used)

    def table(self, sql: str, limit: int | None = None) -> ResultRows:
        sql += "" if limit is None else f"\nLIMIT {limit}"
        is_whole = self.reads_text or limit is not None
        rows = self.rows(sql if is_whole else f"{sql}\nLIMIT {MOST_ROWS + 1}")
        columns = tuple(column[0] for column in self.store.connection.description)
        is_whole = is_whole or len(rows) <= MOST_ROWS
        total = len(rows) if is_whole else self.rows(f"SELECT count(*) FROM ({sql})")[0][0]
        shown = _PARAMETER.sub(lambda found: _constant(self._values[found[1]]) if found[1] else found[0], sql)
        return ResultRows(columns, tuple(rows[:MOST_ROWS]), total, shown)


def _constant(value: Any) -> str:
    if isinstance(value, date):
        return f"DATE '{value}'"
    return literal(value) if isinstance(value, str) else str(value).removesuffix(".0")
