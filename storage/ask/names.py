"""What a dataset calls things: its columns, values, key terms, clause types, items and clusters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..store import Store, quote

MOST_VALUES = 5000
"""Of one column. A value of a column with more is understood only beside the column's name."""
_MOST_VALUES_IN_ALL = 50_000


class Column(NamedTuple):
    name: str
    type: str
    role: str


class OntologyEntry(NamedTuple):
    kind: str
    name: str
    label: str
    parent: str | None
    phrases: list[str]


def dataset_kind(store: Store) -> str:
    return store.value("SELECT kind FROM store.sources WHERE dataset = $dataset")


def columns(store: Store) -> list[Column]:
    rows = store.rows("SELECT name, type, role FROM store.columns WHERE dataset = $dataset ORDER BY position")
    return [Column(*row) for row in rows]


def column_values(store: Store, wanted: Sequence[Column]) -> dict[str, list[Any]]:
    """The values of each column that has few, and of each column of numbers that holds only 0 and 1."""
    wanted = [column for column in wanted if column.type != "date" and column.role != "id"]
    lists = [_values_sql(column, store.data_table) for column in wanted if column.type != "text"]
    names = [column.name for column in wanted if column.type != "text"]
    row = store.rows(f"SELECT {', '.join(lists)}")[0] if lists else ()
    found, room = {}, _MOST_VALUES_IN_ALL
    for name, values in sorted(zip(names, row, strict=True), key=lambda pair: len(pair[1] or ())):
        if values and len(values) <= room:
            found[name], room = sorted(values), room - len(values)
    return found


def _values_sql(column: Column, table: str) -> str:
    name = quote(column.name)
    if column.type == "number":
        return f"(SELECT [0, 1] FROM {table} HAVING bool_and({name} IN (0, 1)) AND min({name}) < max({name}))"
    cell, most = (f"unnest({name})", _MOST_VALUES_IN_ALL) if column.type == "items" else (name, MOST_VALUES)
    distinct = f"SELECT DISTINCT {cell} AS value FROM {table} WHERE {name} IS NOT NULL"
    return f"(SELECT list(value) FROM ({distinct}) HAVING count(*) <= {most})"


def ontology_entries(store: Store) -> list[OntologyEntry]:
    rows = store.rows(
        "SELECT kind, name, label, parent, phrases FROM store.ontology_entries WHERE dataset = $dataset"
    )
    return [OntologyEntry(*row) for row in rows]


def key_term_values(store: Store) -> dict[str, list[str]]:
    """Each key term with its commonest values."""
    rows = store.rows(
        """SELECT term, coalesce((list(value ORDER BY n DESC, value) FILTER (value IS NOT NULL))[:500], [])
        FROM (SELECT term, value, count(*) AS n FROM key_terms WHERE dataset = $dataset GROUP BY ALL)
        GROUP BY term ORDER BY term"""
    )
    return dict(rows)


def cluster_names(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT cluster_id, name FROM store.clusters WHERE dataset = $dataset ORDER BY 1"))


def documents_named_in(store: Store, text: str) -> list[str]:
    """The documents whose file name, without its ending, is somewhere in the text."""
    rows = store.rows(
        "SELECT name FROM store.items WHERE dataset = $dataset "
        "AND contains($text, lower(parse_filename(name, true, 'forward_slash'))) ORDER BY name",
        text=text.lower(),
    )
    return [name for (name,) in rows]


def records_named(store: Store, words: Sequence[str]) -> list[str]:
    rows = store.rows(
        "SELECT name FROM store.items WHERE dataset = $dataset AND lower(name) IN (SELECT unnest($words))",
        words=[word.lower() for word in words],
    )
    return [name for (name,) in rows]


def item_at(store: Store, position: int) -> str | None:
    """The name of the item that was first seen in this place, counted from 1."""
    return store.value(
        "SELECT name FROM store.items WHERE dataset = $dataset ORDER BY item_id LIMIT 1 OFFSET $skip",
        skip=position - 1,
    )


def key_term_has(store: Store, term: str, pattern: str) -> bool:
    return store.value(
        "SELECT count(*) > 0 FROM store.key_terms "
        "WHERE dataset = $dataset AND term = $term AND regexp_matches(value, $pattern)",
        term=term,
        pattern=pattern,
    )
