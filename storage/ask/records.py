"""Queries that list, count and sum up items, and that fetch their clauses."""

from collections.abc import Sequence
from typing import Literal

from ..store import quote
from .conditions import Field, Filter, items_where, mentioning, of_clause_types, passes, value_of
from .query import Query, Table

Statistic = Literal["average", "median", "standard deviation", "sum", "highest", "lowest"]

_FUNCTIONS = {"average": "avg", "standard deviation": "stddev", "highest": "max", "lowest": "min"}


def listing(query: Query, where: Filter, shown: Sequence[Field]) -> Table:
    return query.table(f"SELECT {_cells(shown)}\n{items_where(query, where, shown)}\nORDER BY i.item_id")


def ranking(
    query: Query, where: Filter, shown: Sequence[Field], by: Field, descending: bool, limit: int | None
) -> Table:
    """The first items by a field, with any that tie with the last of them."""
    order = f"{value_of(by, number=True)} {'DESC' if descending else 'ASC'}"
    first = f"\nQUALIFY rank() OVER (ORDER BY {order}) <= {query.bind(limit)}" if limit else ""
    source = f"{items_where(query, where, shown)}\n  AND {value_of(by, number=True)} IS NOT NULL"
    return query.table(f"SELECT {_cells(shown)}\n{source}{first}\nORDER BY {order}, i.item_id")


def count(query: Query, where: Filter) -> int:
    return query.rows(f"SELECT count(*) {items_where(query, where)}")[0][0]


def summary(
    query: Query,
    where: Filter,
    groups: Sequence[Field],
    noun: str,
    *,
    statistics: Sequence[tuple[Statistic, Field]] = (),
    share: Filter = (),
    order: Literal["", "ASC", "DESC"] = "",
    limit: int | None = None,
) -> Table:
    """For each group: its values, the statistics or the share that passes `share`, and its size."""
    measured = list(dict.fromkeys(field for _, field in statistics))
    cells = [f"{_grouped(field)} AS group{place}" for place, field in enumerate(groups)]
    cells += [f"{value_of(field, number=True)} AS figure{place}" for place, field in enumerate(measured)]
    cells += [f"{passes(query, share)} AS passes"] if share else []
    results = [f"group{place} AS {quote(_heading(field))}" for place, field in enumerate(groups)]
    for statistic, field in statistics:
        name = statistic.replace("sum", "total").replace("deviation", "deviation of")
        heading = f"{name} {field.label}{' (days)' * (field.type == 'duration')}"
        function = _FUNCTIONS.get(statistic, statistic)
        results.append(f"{function}(figure{measured.index(field)}) AS {quote(heading)}")
    if share:
        results += ["100 * avg(passes::INTEGER) AS percent", "count(*) FILTER (passes) AS matching"]
    counted = "passes" if share else "figure0" if measured else "*"
    results.append(f"count({counted}) AS {quote(noun + 's')}")
    read = [*groups, *measured, *(condition.field for group in share for condition in group)]
    source = items_where(query, where, read)
    if not cells:
        return query.table(f"SELECT {results[0]}\n{source}")
    inner = f"SELECT {', '.join(cells)}\n{source}".replace("\n", "\n  ")
    places = ", ".join(str(place + 1) for place in range(len(groups)))
    ranked = f"{len(groups) + 1} {order}, " if order else ""
    tail = (
        f"\nGROUP BY {places}\nORDER BY {'group0 IS NULL, ' * bool(order)}{ranked}{places}" if groups else ""
    )
    return query.table(f"SELECT {', '.join(results)}\nFROM (\n  {inner}\n){tail}", limit)


def clauses(query: Query, where: Filter, types: Sequence[str], phrases: Sequence[str]) -> Table:
    """The clauses of these types, or with these phrases, in the documents that pass."""
    tests = [of_clause_types(query, types)] if types else []
    tests += [mentioning(query, phrases)] if phrases else []
    return query.table(
        "SELECT name, number, heading, text, page\nFROM clauses\n"
        f"WHERE text <> '' AND {' AND '.join(tests)}\n"
        f"  AND item_id IN (SELECT item_id {items_where(query, where)})\nORDER BY name, position"
    )


def key_terms(query: Query, names: Sequence[str], terms: Sequence[str]) -> Table:
    """The key terms of these documents, all of them if none is given, each with the clause that says so."""
    only = f" AND {query.among('term', terms)}" if terms else ""
    return query.table(
        "SELECT k.name, term, value, status, c.number, c.heading, c.text, c.page\n"
        "FROM key_terms k LEFT JOIN clauses c USING (item_id, clause_id)\n"
        f"WHERE k.dataset = $dataset AND {query.among('k.name', names)}{only}\nORDER BY k.name, term, value"
    )


def units(query: Query, where: Filter, term: str) -> list[str]:
    """The currencies of a key term in the documents that pass, the commonest first."""
    rows = query.rows(
        f"SELECT unit FROM key_terms WHERE term = {query.bind(term)} AND unit IS NOT NULL "
        f"AND item_id IN (SELECT item_id {items_where(query, where)}) GROUP BY unit ORDER BY "
        "count(*) DESC, unit"
    )
    return [unit for (unit,) in rows]


def term_gaps(query: Query, where: Filter, term: str) -> tuple[list[str], int]:
    """Among the documents that pass: those in which a key term is redacted, and how many lack it."""
    return query.rows(
        "SELECT coalesce(list(DISTINCT name ORDER BY name) FILTER (status = 'redacted'), []), "
        f"count(*) FILTER (status = 'not_found') FROM key_terms WHERE term = {query.bind(term)} "
        f"AND item_id IN (SELECT item_id {items_where(query, where)})"
    )[0]


def term_starting(query: Query, where: Filter, term: str, opening: str) -> int:
    """How many of the documents that pass have a value of the key term that starts so."""
    return query.rows(
        f"SELECT count(DISTINCT item_id) FROM key_terms WHERE term = {query.bind(term)} "
        f"AND starts_with(value, {query.bind(opening)}) "
        f"AND item_id IN (SELECT item_id {items_where(query, where)})"
    )[0][0]


def names(query: Query, where: Filter) -> list[str]:
    return [name for (name,) in query.rows(f"SELECT i.name {items_where(query, where)} ORDER BY 1")]


def clause_types(query: Query, where: Filter, rarest_first: bool, limit: int | None) -> Table:
    return query.table(
        "SELECT clause_type, count(DISTINCT item_id) AS documents\nFROM clauses\n"
        f"WHERE clause_type IS NOT NULL AND item_id IN (SELECT item_id {items_where(query, where)})\n"
        f"GROUP BY 1\nORDER BY 2 {'ASC' if rarest_first else 'DESC'}, 1",
        limit,
    )


def unread_files(query: Query) -> list[str]:
    rows = query.rows("SELECT source FROM intake WHERE dataset = $dataset AND outcome = 'skipped' ORDER BY 1")
    return [source for (source,) in rows]


def columns(query: Query) -> Table:
    return query.table(
        "SELECT name, type, role\nFROM store.columns\nWHERE dataset = $dataset\nORDER BY position"
    )


def _cells(shown: Sequence[Field]) -> str:
    taken = {field.label.lower() for field in shown}
    name = "i.name AS item" if "name" in taken else "i.name"
    own = (value_of(field) + f" AS {quote(field.label)}" * (field.source != "column") for field in shown)
    cells = [name, *own]
    return (",\n  " if any("SELECT" in cell for cell in cells) else ", ").join(cells)


def _heading(field: Field) -> str:
    return f"year of {field.label}" if field.type == "date" else field.label


def _grouped(field: Field) -> str:
    if field.type == "date":
        return f"year({value_of(field, number=True)})"
    return f"unnest({value_of(field)})" if field.is_plural else value_of(field)
