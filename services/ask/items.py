"""Answering a request about items: the list, the count or the figures."""

from ...core.phrases import listed, plural
from ...storage.ask import records
from ...storage.ask.conditions import NAME, Condition, Field
from ...storage.ask.query import Table
from .answers import Answer
from .gaps import note_gaps
from .reading import Reading
from .requests import Request
from .wording import describe, shown

_MOST_COLUMNS = 8


def answer_request(reading: Reading, request: Request) -> Answer:
    note_gaps(reading, [*request.where, *request.share])
    _keep_to_one_currency(reading, request)
    if request.statistics or request.share or request.groups or request.counts:
        return _summed_up(reading, request)
    return _listed(reading, request)


def _keep_to_one_currency(reading: Reading, request: Request) -> None:
    for field in dict.fromkeys([request.ranked_by, *(field for _, field in request.statistics)]):
        if (
            field
            and field.type == "money"
            and (units := records.units(reading.query, request.where, field.name))
        ):
            if not any(condition.field == field and condition.unit for condition in request.conditions):
                only = Condition(field, ">=", (0,), (f"0 {units[0]}",), unit=units[0])
                request.where = [*request.where, [only]]
                reading.doubts += [f"Sums in {listed(units[1:])} are left out."] if units[1:] else []


def _listed(reading: Reading, request: Request) -> Answer:
    noun, where = reading.vocabulary.noun, describe(request.where)
    fields = _fields_to_show(reading, request)
    if by := request.ranked_by:
        table = records.ranking(
            reading.query, request.where, fields, by, bool(request.descending), request.limit
        )
        extreme = (("lowest", "highest"), ("earliest", "latest"))[by.type == "date"][bool(request.descending)]
        text = f"{plural(table.total, noun)}{where}, the {extreme} {by.label} first."
        return reading.answer(
            f"Rank the {noun}s{where} by {by.label}", _or_none(table, text, noun, where), table
        )
    table = records.listing(reading.query, request.where, fields)
    if request.limit:
        reading.doubts.append(
            f"The question gives no order by which to choose {request.limit}, so all are listed."
        )
    if len(request.names) == 1 and request.shown and table.total == 1:
        cells = dict(zip(fields, table.rows[0][1:], strict=True))
        text = f"{request.names[0]}: {listed([f'{field.label} is {shown(cells[field])}' for field in request.shown])}."
    else:
        text = _or_none(table, f"{plural(table.total, noun)}{where}.", noun, where)
    return reading.answer(f"List the {noun}s{where}", text, table)


def _or_none(table: Table, text: str, noun: str, where: str) -> str:
    return text if table.total else f"None found: no {noun}{where}."


def _fields_to_show(reading: Reading, request: Request) -> list[Field]:
    tested = [
        condition.field
        for condition in request.conditions
        if condition.field.source not in ("name", "clause", "wording")
        and not (condition.test == "present" and condition.negated)
    ]
    fields = [*filter(None, [request.ranked_by]), *request.shown, *tested]
    if title := reading.vocabulary.key_term("title"):
        fields.append(title)
    elif not request.shown:
        every = request.names and len(reading.vocabulary.fields) <= 100
        fields += reading.vocabulary.fields[: None if every else max(0, _MOST_COLUMNS - len(set(fields)))]
    return [field for field in dict.fromkeys(fields) if field != NAME]


def _summed_up(reading: Reading, request: Request) -> Answer:
    noun, where = reading.vocabulary.noun, describe(request.where)
    in_order = all(field.is_numeric or field.type == "date" for field in request.groups)
    order = "ASC" if request.descending is False else "" if in_order and not request.descending else "DESC"
    table = records.summary(
        reading.query, request.where, request.groups, noun,
        statistics=request.statistics, share=request.share, order=order, limit=request.limit,
    )  # fmt: skip
    if request.statistics:
        measure = f"The {listed(table.columns[len(request.groups) : -1])} of the {noun}s{where}"
    elif request.share:
        measure = f"Of the {noun}s{where}, the share{describe(request.share)}"
    else:
        measure = f"The number of {noun}s{where}"
    if request.groups:
        understood = f"{measure}, by {listed(table.columns[: len(request.groups)])}"
        text = _of_groups(table, request, noun) if table.total else f"None found: no {noun}{where}."
        return reading.answer(understood, text, table)
    return reading.answer(measure, _of_all(table, request, noun), table)


def _of_all(table: Table, request: Request, noun: str) -> str:
    *figures, count = table.rows[0]
    where = describe(request.where)
    if not count:
        return f"None found: no {noun}{where}{' has a value for that' * bool(figures)}."
    if request.statistics:
        stated = listed(
            [f"{name} is {shown(value)}" for name, value in zip(table.columns, figures, strict=False)]
        )
        return f"The {stated}, over {plural(count, noun)}{where}."
    if request.share:
        return f"{shown(figures[0])}%: {figures[1]:,} of the {plural(count, noun)}{where}."
    return f"{plural(count, noun)}{where}."


def _of_groups(table: Table, request: Request, noun: str) -> str:
    size, first = len(request.groups), table.rows[0]
    values = table.total - sum(row[0] is None for row in table.rows)
    counted = f"{plural(values, 'value' if size == 1 else 'combination')} of {listed(table.columns[:size])}."
    if request.descending is None:
        return counted
    tied = [", ".join(map(shown, row[:size])) for row in table.rows if row[size] == first[size]]
    measure = (
        "share" if request.share else table.columns[size] if request.statistics else f"number of {noun}s"
    )
    figure = shown(first[size]) + "%" * bool(request.share)
    return f"{listed(tied)}: the {'highest' if request.descending else 'lowest'} {measure}, {figure}."
