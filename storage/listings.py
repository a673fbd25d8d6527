"""Sorting, filtering and paging the rows of a query."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .store import Store, quote

if TYPE_CHECKING:
    import polars as pl

PAGE_ROWS = 25
_MOST_CHOICES = 60
_FOREIGN = ("interval", "union", "bit", "bignum", "time with time zone", "variant", "uuid", "geometry")


@dataclass(frozen=True)
class Selection:
    """words: each must occur in some text or whole number of the row. equal: a value, as text, by column."""

    sort: str = ""
    descending: bool = False
    words: str = ""
    equal: Mapping[str, str] = field(default_factory=dict)
    page: int = 1


class Listing:
    """A query under a selection. Names that are not its columns are passed over; values stay parameters."""

    def __init__(
        self, store: Store, sql: str, given: Mapping[str, Any], selection: Selection, order: str = ""
    ) -> None:
        self._store, self._sql, self._given = store, sql, dict(given)
        self.types = {name: type_ for name, type_, *_ in store.rows(f"DESCRIBE {sql}", **given)}
        self._selection, self._order = selection, order

    def count(self) -> int:
        rows, given = self._chosen()
        return self._store.value(f"SELECT count(*) {rows}", **given)

    def page(self, number: int) -> list[dict[str, Any]]:
        rows, given = self._chosen()
        window = f"LIMIT {PAGE_ROWS} OFFSET {PAGE_ROWS * (number - 1)}"
        return self._store.records(f"{rows} {self._ordering()} {window}", **given)

    def frame(self, most: int | None = None) -> "pl.DataFrame":
        rows, given = self._chosen()
        limit = f"LIMIT {most}" if most else ""
        return self._store.frame(
            f"SELECT {portable_columns(self.types)} {rows} {self._ordering()} {limit}", **given
        )

    def choices(self, column: str) -> list[str]:
        """The column's commonest values, in order."""
        rows = self._store.rows(
            f"SELECT {quote(column)}::VARCHAR AS choice FROM ({self._sql}) WHERE choice IS NOT NULL "
            f"GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_MOST_CHOICES}",
            **self._given,
        )
        return sorted(choice for (choice,) in rows)

    def _chosen(self) -> tuple[str, dict[str, Any]]:
        conditions, given = ["true"], dict(self._given)
        for index, (name, value) in enumerate(self._selection.equal.items()):
            if name in self.types:
                conditions.append(f"{quote(name)} = TRY_CAST($equal{index} AS {self.types[name]})")
                given[f"equal{index}"] = value
        for index, word in enumerate(self._selection.words.lower().split()[:10]):
            numeric = any(character.isdigit() for character in word)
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


def portable_columns(types: Mapping[str, str]) -> str:
    """A select list in which the types that Polars lacks come as text."""
    return ", ".join(
        f"{quote(name)}::VARCHAR AS {quote(name)}" if type_.lower().startswith(_FOREIGN) else quote(name)
        for name, type_ in types.items()
    )
