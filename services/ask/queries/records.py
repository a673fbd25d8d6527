"""Queries that list, count and sum up items."""

from collections.abc import Sequence
from typing import NamedTuple

from ....storage.store import quote
from .conditions import (
    Condition,
    Field,
    Filter,
    chosen,
    conditions_of,
    holds_for,
    is_open,
    items_where,
    passes,
    value_of,
)
from .query import BoundQuery, ResultRows

_FUNCTIONS = {"average": "avg", "standard deviation": "stddev", "highest": "max", "lowest": "min"}
_PERIODS = {
    "day": "{0}::DATE",
    "week": "date_trunc('week', {0})::DATE",
    "month": "strftime({0}, '%Y-%m')",
    "quarter": "year({0}) || ' Q' || quarter({0})",
    "year": "year({0})",
}


class Figures(NamedTuple):
    """The groups, and what is given for each beside its size: statistics, or the share that passes `share`.

    sides: conditions that each make a group. weight: the field whose total is shared out.
    having: what the first figure must meet, or else the size. of_all: each group's share of all the items.
    distinct: the column whose different values are counted, in place of the rows.
    overall: `count` or `average`, of the groups and their first figure, in place of the groups themselves.
    """

    groups: Sequence[Field] = ()
    sides: Sequence[Condition] = ()
    statistics: Sequence[tuple[str, Field]] = ()
    share: Filter = ()
    weight: Field | None = None
    having: Condition | None = None
    of_all: bool = False
    distinct: Field | None = None
    overall: str = ""


def listing(query: BoundQuery, where: Filter, shown: Sequence[Field]) -> ResultRows:
    """The items that `tally` counts: a key term that is only shown folds no amendment away."""
    source = items_where(query, where, [field for field in shown if field.source == "column"])
    return query.table(f"SELECT {_cells(shown)}\n{source}\nORDER BY i.item_id")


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


def tally(query: BoundQuery, where: Filter, read: Sequence[Field]) -> tuple[int, list[str], list[str], int]:
    """How many items there are, those that pass, those left open, and how many more lack what is tested.

    An item that passes is open if it may have a value that was missed for one of the fields `read`.
    """
    tested = conditions_of(where)
    source = items_where(query, [], [*read, *(condition.field for condition in tested)])
    unknown = " OR ".join(is_open(query, one) for one in tested) or "false"
    missed = " OR ".join(is_open(query, Condition(field, "valued")) for field in read) or "false"
    met = passes(query, where)
    return query.rows(
        "SELECT count(*), coalesce(list(name ORDER BY name) FILTER (met), []), "
        "coalesce(list(name ORDER BY name) FILTER (open), []), count(*) FILTER (met IS NULL AND NOT open) "
        f"FROM (SELECT i.name, {met} AS met, CASE {met} WHEN false THEN false "
        f"WHEN true THEN {missed} ELSE {unknown} END AS open {source})"
    )[0]


def verdicts(query: BoundQuery, subject: Filter, asked: Filter, shown: Sequence[Field]) -> ResultRows:
    """The items that pass `subject`, with whether each meets `asked`, if anything is."""
    answer = f"CASE {passes(query, asked)} WHEN true THEN 'yes' WHEN false THEN 'no' ELSE 'unknown' END"
    source = items_where(query, subject, [*shown, *(one.field for one in conditions_of(asked))])
    cells = _cells(shown) + f", {answer} AS answer" * bool(asked)
    return query.table(f"SELECT {cells}\n{source}\nORDER BY i.item_id")


def summary(
    query: BoundQuery,
    where: Filter,
    figures: Figures,
    noun: str,
    labels: Sequence[str] = (),
    order: str = "",
    limit: int | None = None,
) -> ResultRows:
    """For each group: its values, figures and size. `labels` name the sides; `order` is ASC or DESC."""
    measured = [figures.weight, figures.distinct, *(field for _, field in figures.statistics)]
    measured = list(dict.fromkeys(filter(None, measured)))
    groups = [(_grouped(field), _heading(field)) for field in figures.groups]
    if figures.sides:
        tests = [passes(query, [[side]]) for side in figures.sides]
        ways = map("CASE WHEN {} THEN {} END".format, tests, map(query.bind, labels))
        groups.insert(0, (f"unnest([{', '.join(ways)}])", "group"))
    cells = [f"{value} AS group{place}" for place, (value, _) in enumerate(groups)]
    cells += [f"{value_of(field, number=True)} AS figure{place}" for place, field in enumerate(measured)]
    cells += [f"{passes(query, figures.share)} AS passes"] if figures.share else []
    aggregates = _aggregates(figures, measured, noun)
    results = [*((f"group{place}", heading) for place, (_, heading) in enumerate(groups)), *aggregates]
    select = "SELECT " + ", ".join(f"{value} AS {quote(name)}" for value, name in results)
    tested = conditions_of([*figures.share, figures.sides])
    source = items_where(query, where, [*figures.groups, *measured, *(one.field for one in tested)])
    if not cells:
        return query.table(f"{select}\n{source}")
    inner = f"SELECT {', '.join(cells)}\n{source}".replace("\n", "\n  ")
    sql = f"{select}\nFROM (\n  {inner}\n)" + "\nWHERE group0 IS NOT NULL" * bool(figures.sides)
    if groups:
        places = ", ".join(str(place + 1) for place in range(len(groups)))
        sql += f"\nGROUP BY {places}"
        if figures.having:
            sql += f"\nHAVING group0 IS NOT NULL AND {holds_for(query, figures.having, aggregates[0][0])}"
        if figures.overall:
            figure = f"{_FUNCTIONS.get(figures.overall, 'count')}({quote(aggregates[0][1])})"
            return query.table(f"SELECT {figure} AS {figures.overall} FROM (\n{sql}\n)")
        sql += f"\nORDER BY {f'group0 IS NULL, {len(groups) + 1} {order}, ' * bool(order)}{places}"
    return query.table(sql, limit)


def sum_word(field: Field) -> str:
    return "sum of" if field.label.lower().startswith("total") else "total"


def _aggregates(figures: Figures, measured: Sequence[Field], noun: str) -> list[tuple[str, str]]:
    """Each with its heading. A share of rows leaves out empty cells; one of documents is of them all."""
    if figures.weight:
        part, whole = "coalesce(sum(figure0) FILTER (passes), 0)", "sum(figure0)"
        heading = f"{sum_word(figures.weight)} {figures.weight.label}"
        return [(f"100 * {part} / {whole}", "percent"), (part, "matching"), (whole, heading)]
    if figures.distinct:
        return [("count(DISTINCT figure0)", f"{noun}s")]
    if figures.statistics and figures.statistics[0][0] == "correlation":
        heading = f"correlation of {measured[0].label} and {measured[-1].label}"
        return [("corr(figure0, figure1)", heading), ("count(figure0 + figure1)", f"{noun}s")]
    found = []
    for statistic, field in figures.statistics:
        name = statistic.replace("sum", sum_word(field)).replace("deviation", "deviation of")
        heading = f"{name} {field.label}{' in days' * (field.type == 'duration')}"
        cut = f", {statistic[:-13]} / 100" * statistic.endswith("percentile")
        function = "quantile_cont" if cut else _FUNCTIONS.get(statistic, statistic)
        found.append((f"{function}(figure{measured.index(field)}{cut})", heading))
    of_cells = figures.share and all(one.field.source == "column" for one in conditions_of(figures.share))
    size = f"count({'passes' if of_cells else 'figure0' if measured else '*'})"
    if figures.of_all:
        found.append(("100 * count(*) / sum(count(*)) OVER ()", "percent"))
    if figures.share:
        matching = "count(*) FILTER (passes)"
        found += [(f"100 * {matching} / {size}", "percent"), (matching, "matching")]
    return [*found, (size, f"{noun}s")]


def key_terms(query: BoundQuery, where: Filter, terms: Sequence[str]) -> ResultRows:
    """The key terms of the documents that pass, all of them if none is given."""
    only = f" AND {query.among('term', terms)}" if terms else ""
    return query.table(
        "SELECT name, term, value, status FROM key_terms\n"
        f"WHERE {chosen(query, where)}{only}\nORDER BY name, term <> 'title', term <> 'party', term, value"
    )


def empty_cells(query: BoundQuery) -> ResultRows:
    counts = f"SELECT count(*) - count(COLUMNS(*)) FROM {query.store.data_table}"
    each = f'UNPIVOT ({counts}) ON COLUMNS(*) INTO NAME "column" VALUE empty'
    return query.table(f"FROM ({each})\nWHERE empty > 0 ORDER BY empty DESC, 1")


def unread_files(query: BoundQuery) -> list[str]:
    rows = query.rows("SELECT source FROM intake WHERE dataset = $dataset AND outcome = 'skipped' ORDER BY 1")
    return [source for (source,) in rows]


def columns(query: BoundQuery) -> ResultRows:
    return query.table(
        "SELECT name, type, role FROM store.columns WHERE dataset = $dataset ORDER BY position"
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
    return f"{_grain(field)} of {field.label}" if field.type == "date" or field.grain else field.label


def _grouped(field: Field) -> str:
    if field.grain == "decade":
        return f"10 * floor({value_of(field)} / 10)::INTEGER"
    if field.type == "date":
        return _PERIODS[_grain(field)].format(value_of(field, number=True))
    return f"unnest({value_of(field)})" if field.is_plural else value_of(field)
