"""Queries that list, count and sum up items, and that fetch their clauses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ....storage.store import quote
from .conditions import (
    Condition,
    Field,
    Filter,
    holds_for,
    items_where,
    of_clause_types,
    passes,
    value_of,
    wordings_with,
)
from .query import BoundQuery, ResultRows

Statistic = Literal["average", "median", "standard deviation", "sum", "highest", "lowest"]

_FUNCTIONS = {"average": "avg", "standard deviation": "stddev", "highest": "max", "lowest": "min"}
_PERIODS = {
    "day": "{0}::DATE",
    "week": "date_trunc('week', {0})::DATE",
    "month": "strftime({0}, '%Y-%m')",
    "quarter": "year({0}) || ' Q' || quarter({0})",
    "year": "year({0})",
}


class Figures(NamedTuple):
    """What is given for each group beside its size: statistics, or the share that passes `share`.

    weight: the field whose total is shared out, in place of the items.
    having: what the first figure must meet, or without one the size.
    of_all: each group's share of all the items.
    """

    statistics: Sequence[tuple[Statistic, Field]] = ()
    share: Filter = ()
    weight: Field | None = None
    having: Condition | None = None
    of_all: bool = False


def listing(query: BoundQuery, where: Filter, shown: Sequence[Field]) -> ResultRows:
    return query.table(f"SELECT {_cells(shown)}\n{items_where(query, where, shown)}\nORDER BY i.item_id")


def ranking(
    query: BoundQuery, where: Filter, shown: Sequence[Field], by: Field, descending: bool, limit: int | None
) -> ResultRows:
    """The first items by a field, with any that tie with the last of them."""
    order = f"{value_of(by, number=True)} {'DESC' if descending else 'ASC'}"
    first = f"\nQUALIFY rank() OVER (ORDER BY {order}) <= {query.bind(limit)}" if limit else ""
    source = f"{items_where(query, where, shown)}\n  AND {value_of(by, number=True)} IS NOT NULL"
    return query.table(f"SELECT {_cells(shown)}\n{source}{first}\nORDER BY {order}, i.item_id")


def count(query: BoundQuery, where: Filter) -> int:
    return query.rows(f"SELECT count(*) {items_where(query, where)}")[0][0]


def summary(
    query: BoundQuery,
    where: Filter,
    groups: Sequence[Field],
    noun: str,
    figures: Figures,
    order: Literal["", "ASC", "DESC"] = "",
    limit: int | None = None,
) -> ResultRows:
    """For each group: its values, its figures and its size."""
    measured = list(
        dict.fromkeys(filter(None, [figures.weight, *(field for _, field in figures.statistics)]))
    )
    cells = [f"{_grouped(field)} AS group{place}" for place, field in enumerate(groups)]
    cells += [f"{value_of(field, number=True)} AS figure{place}" for place, field in enumerate(measured)]
    cells += [f"{passes(query, figures.share)} AS passes"] if figures.share else []
    aggregates = _aggregates(figures, measured, noun)
    results = [*((f"group{place}", _heading(field)) for place, field in enumerate(groups)), *aggregates]
    select = "SELECT " + ", ".join(f"{value} AS {quote(name)}" for value, name in results)
    read = [*groups, *measured, *(condition.field for group in figures.share for condition in group)]
    source = items_where(query, where, read)
    if not cells:
        return query.table(f"{select}\n{source}")
    inner = f"SELECT {', '.join(cells)}\n{source}".replace("\n", "\n  ")
    sql = f"{select}\nFROM (\n  {inner}\n)"
    if groups:
        places = ", ".join(str(place + 1) for place in range(len(groups)))
        sql += f"\nGROUP BY {places}"
        if figures.having:
            sql += f"\nHAVING group0 IS NOT NULL AND {holds_for(query, figures.having, aggregates[0][0])}"
        sql += f"\nORDER BY {f'group0 IS NULL, {len(groups) + 1} {order}, ' * bool(order)}{places}"
    return query.table(sql, limit)


def _aggregates(figures: Figures, measured: Sequence[Field], noun: str) -> list[tuple[str, str]]:
    """Each with its heading."""
    if figures.weight:
        part, whole = "coalesce(sum(figure0) FILTER (passes), 0)", "sum(figure0)"
        return [
            (f"100 * {part} / {whole}", "percent"),
            (part, "matching"),
            (whole, f"total {figures.weight.label}"),
        ]
    found = []
    for statistic, field in figures.statistics:
        name = statistic.replace("sum", "total").replace("deviation", "deviation of")
        heading = f"{name} {field.label}{' (days)' * (field.type == 'duration')}"
        found.append((f"{_FUNCTIONS.get(statistic, statistic)}(figure{measured.index(field)})", heading))
    if figures.of_all:
        found.append(("100 * count(*) / sum(count(*)) OVER ()", "percent"))
    if figures.share:
        found += [("100 * avg(passes::INTEGER)", "percent"), ("count(*) FILTER (passes)", "matching")]
    return [*found, (f"count({'passes' if figures.share else 'figure0' if measured else '*'})", f"{noun}s")]


def clauses(query: BoundQuery, where: Filter, types: Sequence[str], phrases: Sequence[str]) -> ResultRows:
    """The clauses of these types, or with these phrases, in the documents that pass."""
    chosen = "store.items JOIN store.clauses USING (dataset, content_id)"
    tests = f"item_id IN (SELECT item_id {items_where(query, where)})"
    if types:
        chosen += " JOIN store.clause_types USING (dataset, content_id, position)"
        tests += f" AND {of_clause_types(query, types)}"
    if phrases:
        tests += f" AND wording_id IN (SELECT wording_id {wordings_with(query, phrases)})"
    return query.table(
        f"WITH chosen AS MATERIALIZED (\n  FROM {chosen}\n  WHERE {tests}\n)\n"
        "SELECT name, number, heading, text, page\n"
        "FROM chosen JOIN store.wordings USING (dataset, wording_id)\n"
        "WHERE text <> ''\nORDER BY name, position"
    )


def key_terms(query: BoundQuery, names: Sequence[str], terms: Sequence[str]) -> ResultRows:
    """The key terms of these documents, all of them if none is given, each with the clause that says so."""
    only = f" AND {query.among('term', terms)}" if terms else ""
    return query.table(
        "WITH chosen AS MATERIALIZED (\n"
        "  SELECT k.dataset, k.name, term, value, status, c.number, wording_id, page\n"
        "  FROM key_terms k JOIN store.items i USING (item_id)\n"
        "  LEFT JOIN store.clauses c ON c.dataset = k.dataset AND c.content_id = i.content_id "
        "AND c.position = k.clause_id % 1000000\n"
        f"  WHERE k.dataset = $dataset AND {query.among('k.name', names)}{only}\n)\n"
        "SELECT name, term, value, status, number, heading, text, page\n"
        "FROM chosen LEFT JOIN store.wordings USING (dataset, wording_id)\nORDER BY name, term, value"
    )


def units(query: BoundQuery, where: Filter, term: str) -> list[str]:
    """The currencies of a key term in the documents that pass, the commonest first."""
    rows = query.rows(
        f"SELECT unit FROM key_terms WHERE term = {query.bind(term)} AND unit IS NOT NULL "
        f"AND item_id IN (SELECT item_id {items_where(query, where)}) GROUP BY unit ORDER BY "
        "count(*) DESC, unit"
    )
    return [unit for (unit,) in rows]


def term_gaps(query: BoundQuery, where: Filter, term: str) -> tuple[list[str], int]:
    """Among the documents that pass: those in which a key term is redacted, and how many lack it."""
    return query.rows(
        "SELECT coalesce(list(DISTINCT name ORDER BY name) FILTER (status = 'redacted'), []), "
        f"count(*) FILTER (status = 'not_found') FROM key_terms WHERE term = {query.bind(term)} "
        f"AND item_id IN (SELECT item_id {items_where(query, where)})"
    )[0]


def term_starting(query: BoundQuery, where: Filter, term: str, opening: str) -> int:
    """How many of the documents that pass have a value of the key term that starts so."""
    return query.rows(
        f"SELECT count(DISTINCT item_id) FROM key_terms WHERE term = {query.bind(term)} "
        f"AND starts_with(value, {query.bind(opening)}) "
        f"AND item_id IN (SELECT item_id {items_where(query, where)})"
    )[0][0]


def names(query: BoundQuery, where: Filter) -> list[str]:
    return [name for (name,) in query.rows(f"SELECT i.name {items_where(query, where)} ORDER BY 1")]


def clause_types(query: BoundQuery, where: Filter, rarest_first: bool, limit: int | None) -> ResultRows:
    return query.table(
        "SELECT clause_type, count(DISTINCT item_id) AS documents\n"
        "FROM store.items JOIN store.clause_types USING (dataset, content_id)\n"
        f"WHERE item_id IN (SELECT item_id {items_where(query, where)})\n"
        f"GROUP BY 1\nORDER BY 2 {'ASC' if rarest_first else 'DESC'}, 1",
        limit,
    )


def unread_files(query: BoundQuery) -> list[str]:
    rows = query.rows("SELECT source FROM intake WHERE dataset = $dataset AND outcome = 'skipped' ORDER BY 1")
    return [source for (source,) in rows]


def not_in_english(query: BoundQuery) -> list[str]:
    rows = query.rows("SELECT name FROM items WHERE dataset = $dataset AND language <> 'en' ORDER BY 1")
    return [name for (name,) in rows]


def columns(query: BoundQuery) -> ResultRows:
    return query.table(
        "SELECT name, type, role\nFROM store.columns\nWHERE dataset = $dataset\nORDER BY position"
    )


def _cells(shown: Sequence[Field]) -> str:
    taken = {field.label.lower() for field in shown}
    name = "i.name AS item" if "name" in taken else "i.name"
    own = (value_of(field) + f" AS {quote(field.label)}" * (field.source != "column") for field in shown)
    cells = [name, *own]
    return (",\n  " if any("SELECT" in cell for cell in cells) else ", ").join(cells)


def _grain(field: Field) -> str:
    return field.grain or ("day" if field.source == "column" else "year")


def _heading(field: Field) -> str:
    return f"{_grain(field)} of {field.label}" if field.type == "date" else field.label


def _grouped(field: Field) -> str:
    if field.type == "date":
        return _PERIODS[_grain(field)].format(value_of(field, number=True))
    return f"unnest({value_of(field)})" if field.is_plural else value_of(field)
