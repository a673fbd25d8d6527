"""What a dataset calls things: its columns, values, key terms, clause types, items and clusters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ....storage.store import Store, quote

MOST_VALUES = 5000
"""Of one column. A value of a column with more is understood only beside the column's name."""
_MOST_VALUES_IN_ALL = 50_000
_COLUMNS_A_SCAN = 20
"""With many more, setting up the aggregates costs more than the scans."""
_OWN = "dataset = $dataset"
_NAMES = f"SELECT name FROM store.items WHERE {_OWN}"
_LISTED = ("category", "flag", "number", "items")


class KnownColumn(NamedTuple):
    name: str
    type: str
    role: str


class OntologyEntry(NamedTuple):
    kind: str
    name: str
    label: str
    parent: str | None
    phrases: list[str]


def columns(store: Store) -> list[KnownColumn]:
    rows = store.rows("SELECT name, type, role FROM store.columns WHERE dataset = $dataset ORDER BY position")
    return [KnownColumn(*row) for row in rows]


def column_values(store: Store, wanted: Sequence[KnownColumn]) -> dict[str, list[Any]]:
    """The values of each column that has few, and of each column of numbers that holds only 0 and 1."""
    by_type = {type_: [c.name for c in wanted if c.type == type_ and c.role != "id"] for type_ in _LISTED}
    named = by_type["category"] + by_type["flag"]
    sizes = _of_each(store, "approx_count_distinct({0})", named)
    few = [name for name in named if sizes[name] <= 2 * MOST_VALUES]
    lists = _of_each(store, "list(DISTINCT {0})", few)
    lists = {name: values for name, values in lists.items() if values and len(values) <= MOST_VALUES}
    bits = _of_each(store, "bool_and({0} IN (0, 1)) AND min({0}) < max({0})", by_type["number"])
    lists |= {name: [0, 1] for name, is_bit in bits.items() if is_bit}
    for name in by_type["items"]:
        items = f"SELECT unnest({quote(name)}) AS item FROM {store.data_table}"
        lists[name] = store.value(f"SELECT list(DISTINCT item) FROM ({items})") or []
    found, room = {}, _MOST_VALUES_IN_ALL
    for name, values in sorted(lists.items(), key=lambda pair: len(pair[1])):
        if len(values) <= room:
            found[name], room = sorted(value for value in values if value is not None), room - len(values)
    return found


def _of_each(store: Store, aggregate: str, names: Sequence[str]) -> dict[str, Any]:
    """An aggregate of each column."""
    results: list[Any] = []
    for start in range(0, len(names), _COLUMNS_A_SCAN):
        cells = ", ".join(aggregate.format(quote(name)) for name in names[start : start + _COLUMNS_A_SCAN])
        results += store.rows(f"SELECT {cells} FROM {store.data_table}")[0]
    return dict(zip(names, results, strict=True))


def _column(store: Store, sql: str, **values: Any) -> list[str]:
    return [value for (value,) in store.rows(sql, **values)]


def repeats(store: Store, column: str) -> bool:
    own = quote(column)
    return store.value(f"SELECT count(DISTINCT {own}) < count({own}) FROM {store.data_table}")


def has_empty(store: Store, column: str) -> bool:
    return store.value(f"SELECT count({quote(column)}) < count(*) FROM {store.data_table}")


def ontology_entries(store: Store) -> list[OntologyEntry]:
    rows = store.rows(f"SELECT {', '.join(OntologyEntry._fields)} FROM store.ontology_entries WHERE {_OWN}")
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


def has_loads(store: Store) -> bool:
    """Whether orders were put on trucks, or were found to fit none."""
    either = (f"EXISTS (FROM store.{table} WHERE {_OWN})" for table in ("loads", "unplanned_orders"))
    return store.value(f"SELECT {' OR '.join(either)}")


def graph_target(store: Store) -> tuple[str, str | None, str | None] | None:
    """What the graph predicts, and what to know when reading its scores."""
    doubt = "if(better_than_chance, NULL, 'It may be no better than chance.')"
    sql = f"SELECT target, {doubt}, note FROM models WHERE dataset = $dataset AND model = 'decision graph'"
    return next(iter(store.rows(sql)), None)


def documents_named_in(store: Store, text: str) -> list[str]:
    """The documents whose file name, without its ending, is somewhere in the text."""
    test = "contains($text, lower(parse_filename(name, true, 'forward_slash')))"
    return _column(store, f"{_NAMES} AND {test} ORDER BY name", text=text.lower())


def records_named(store: Store, words: Sequence[str]) -> list[str]:
    words = [word.lower() for word in words]
    return _column(store, f"{_NAMES} AND lower(name) IN (SELECT unnest($words))", words=words)


def item_at(store: Store, position: int) -> str | None:
    """The name of the item that was first seen in this place, counted from 1."""
    return store.value(f"{_NAMES} ORDER BY item_id LIMIT 1 OFFSET $skip", skip=position - 1)


def values_among(store: Store, column: str, words: Sequence[str]) -> list[str]:
    own = f"{quote(column)}::VARCHAR"
    sql = f"SELECT DISTINCT {own} FROM {store.data_table} WHERE lower({own}) IN (SELECT unnest($words))"
    return _column(store, sql, words=[word.lower() for word in words])


def spans(store: Store, names: Sequence[str]) -> dict[str, tuple[float, float]]:
    found = _of_each(store, "[min({0}), max({0})]::DOUBLE[]", names)
    return {name: (low, high) for name, (low, high) in found.items() if low is not None}


def statistic(store: Store, name: str, column: str) -> float:
    function = {"average": "avg", "median": "median"}[name]
    return store.value(f"SELECT {function}({quote(column)}) FROM {store.data_table}") or 0.0


def all_values(store: Store, term: str) -> list[str]:
    sql = f"SELECT value FROM key_terms WHERE {_OWN} AND term = $term AND value IS NOT NULL"
    return _column(store, sql, term=term)


def documents_with(store: Store, phrase: str, other: str = "") -> list[str]:
    """Up to two documents that have both phrases."""
    texts = "store.clauses USING (dataset, content_id) JOIN store.wordings USING (dataset, wording_id)"
    tests = "bool_or(contains(lower(text), $phrase)) AND bool_or(contains(lower(text), $other))"
    sql = f"SELECT name FROM store.items JOIN {texts} WHERE {_OWN} GROUP BY name HAVING {tests} LIMIT 2"
    return _column(store, sql, phrase=phrase.lower(), other=other.lower())


def is_ordinary(store: Store, phrase: str) -> bool:
    """Whether the documents often write it in lower case, as they would no name."""
    having = "SELECT 1 FROM store.wordings WHERE dataset = $dataset AND contains(text, $phrase) LIMIT 3"
    return len(store.rows(having, phrase=f" {phrase} ")) == 3


def currencies(store: Store, term: str) -> list[str]:
    """Those of a key term, the commonest first."""
    sql = f"SELECT unit FROM key_terms WHERE {_OWN} AND term = $term AND unit IS NOT NULL"
    return _column(store, f"{sql} GROUP BY unit ORDER BY count(*) DESC, unit", term=term)
