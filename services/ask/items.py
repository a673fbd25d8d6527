"""Answering a request about items: the list, the count or the figures."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from ...core.phrases import listed, plural
from .answers import Answer
from .gaps import note_gaps
from .grammar.language import key
from .grammar.reading import QuestionReading
from .grammar.requests import ItemRequest
from .queries import records
from .queries.conditions import NAME, Condition, Field
from .queries.query import ResultRows
from .wording import describe, shown

_MOST_COLUMNS = 8


def answer_request(reading: QuestionReading, request: ItemRequest) -> Answer:
    if hopeless := reading.given_up():
        return hopeless
    note_gaps(reading, [*request.where, *request.share])
    _keep_to_one_currency(reading, request)
    _note_shared_ids(reading, request)
    if request.statistics or request.share or request.groups or request.counts:
        return _summed_up(reading, request)
    if request.ranked_by:
        return _ranked(reading, request, request.ranked_by)
    alone = any(len(group) == 1 and group[0].field == NAME for group in request.where)
    plain = not any(condition.negated for condition in request.conditions if condition.field == NAME)
    return (_of_one if len(request.names) == 1 and alone and plain else _listed)(reading, request)


def _note_shared_ids(reading: QuestionReading, request: ItemRequest) -> None:
    """An order may fill several rows."""
    for piece in reading.pieces:
        field = reading.vocabulary.shared_ids.get(key([piece.text.lower()]))
        if field and field not in request.groups and (request.counts or request.groups or request.statistics):
            reading.doubts.append(f"I went by rows, of which several can have one {field.label}.")


def _keep_to_one_currency(reading: QuestionReading, request: ItemRequest) -> None:
    measured = dict.fromkeys([request.ranked_by, *(field for _, field in request.statistics)])
    for field in (field for field in measured if field and field.type == "money"):
        asked = [
            condition.unit for condition in request.conditions if condition.field == field and condition.unit
        ]
        units = asked[:1] or records.units(reading.query, request.where, field.name)
        reading.notes += [f"The {field.label} is in {unit}." for unit in units[:1]]
        if len(units) > 1:
            request.where = [
                *request.where,
                [Condition(field, ">=", (0,), (f"0 {units[0]}",), unit=units[0])],
            ]
            reading.doubts.append(f"Sums in {listed(units[1:])} are left out.")


def _ranked(reading: QuestionReading, request: ItemRequest, by: Field) -> Answer:
    noun, where = reading.vocabulary.noun, describe(request.where)
    fields, descending = _fields_to_show(reading, request), bool(request.descending)
    table = records.ranking(reading.query, request.where, fields, by, descending, request.limit)
    extreme = (("lowest", "highest"), ("earliest", "latest"))[by.type == "date"][descending]
    text = f"{plural(table.total, noun)}{where}, the {extreme} {by.label} first."
    if request.limit and table.total > request.limit:
        text += " Ties are included."
    if request.limit == 1 and table.total:
        text = (
            f"{listed([row[0] for row in table.rows])}: the {extreme} {by.label}, {shown(table.rows[0][1])}."
        )
    if request.shown and table.total == 1:
        text += (
            f" {_stated(table.rows[0][0], dict(zip(fields, table.rows[0][1:], strict=True)), request.shown)}"
        )
    return reading.answer(f"Rank the {noun}s{where} by {by.label}", _or_none(table, text, noun, where), table)


def _listed(reading: QuestionReading, request: ItemRequest) -> Answer:
    noun, where = reading.vocabulary.noun, describe(request.where)
    fields = _fields_to_show(reading, request)
    table = records.listing(reading.query, request.where, fields)
    if request.limit:
        reading.doubts.append(
            f"The question gives no order by which to choose {request.limit}, so all are listed."
        )
    text = _or_none(table, f"{plural(table.total, noun)}{where}.", noun, where)
    if request.shown and table.total == 1:
        cells = dict(zip(fields, table.rows[0][1:], strict=True))
        text += f" {_stated(table.rows[0][0], cells, request.shown)}"
    return reading.answer(f"List the {noun}s{where}", text, table)


def _stated(name: str, cells: Mapping[Field, Any], asked: Collection[Field]) -> str:
    return (
        f"{name}: {listed([f'{field.label} is {shown(cells[field])}' for field in asked])}." if asked else ""
    )


def _of_one(reading: QuestionReading, request: ItemRequest) -> Answer:
    """What one named item has, and whether it meets the question's other conditions."""
    (name,), fields = request.names, _fields_to_show(reading, request)
    own = [group for group in request.where if group[0].field == NAME]
    others = [group for group in request.where if group not in own]
    table = records.listing(reading.query, own, fields)
    cells = dict(zip(fields, table.rows[0][1:], strict=True))
    asked = dict.fromkeys([*request.shown, *(one.field for one in request.conditions if one.field in cells)])
    text = _stated(name, cells, asked)
    if not others:
        return reading.answer(
            f"The {listed([field.label for field in asked]) or 'values'} of {name}", text or f"{name}.", table
        )
    verdict = "Yes" if records.count(reading.query, request.where) else "No"
    understood = f"Whether {name} is a {reading.vocabulary.noun}{describe(others)}"
    return reading.answer(understood, f"{verdict}. {text}".strip(), table)


def _or_none(table: ResultRows, text: str, noun: str, where: str) -> str:
    return text if table.total else f"None found: no {noun}{where}."


def _fields_to_show(reading: QuestionReading, request: ItemRequest) -> list[Field]:
    tested = [
        condition.field
        for condition in request.conditions
        if condition.field.source in ("column", "key_term", "cluster")
        and not (condition.test == "present" and condition.negated)
    ]
    fields = [*filter(None, [request.ranked_by]), *request.shown, *tested]
    if title := reading.vocabulary.key_term("title"):
        fields.append(title)
    elif not request.shown:
        every = request.names and len(reading.vocabulary.fields) <= 100
        fields += reading.vocabulary.fields[: None if every else max(0, _MOST_COLUMNS - len(set(fields)))]
    return [field for field in dict.fromkeys(fields) if field != NAME]


def _summed_up(reading: QuestionReading, request: ItemRequest) -> Answer:
    noun, where = reading.vocabulary.noun, describe(request.where)
    in_order = all(field.is_numeric or field.type == "date" for field in request.groups)
    order = "ASC" if request.descending is False else "" if in_order and not request.descending else "DESC"
    table = records.summary(
        reading.query, request.where, request.groups, noun, request.figures, order, request.limit
    )
    if request.statistics:
        measure = f"The {listed(table.columns[len(request.groups) : -1])} of the {noun}s{where}"
    elif request.share:
        whole = f"the total {request.weight.label} of " if request.weight else ""
        measure = f"Of {whole}the {noun}s{where}, the share{describe(request.share)}"
    else:
        measure = f"The number of {noun}s{where}"
    if request.having:
        kept = _kept_groups(table, request, request.having, noun)
        text = f"{plural(table.total, 'value')} of {kept}." if table.total else f"None found: no {kept}."
        return reading.answer(f"Each {kept}", text, table)
    if request.groups:
        understood = f"{measure}, by {listed(table.columns[: len(request.groups)])}"
        text = _of_groups(table, request, noun) if table.total else f"None found: no {noun}{where}."
        return reading.answer(understood, text, table)
    return reading.answer(measure, _of_all(table, request, noun), table)


def _measure(table: ResultRows, request: ItemRequest, noun: str) -> str:
    """What the first figure of each group is."""
    if request.statistics:
        return table.columns[len(request.groups)]
    return "share" if request.share or request.of_all else f"number of {noun}s"


def _kept_groups(table: ResultRows, request: ItemRequest, having: Condition, noun: str) -> str:
    groups = listed(table.columns[: len(request.groups)])
    if request.share and not request.statistics and having.values == (0,):
        return f"{groups} with no {noun}{describe(request.share)}"
    test = describe([[replace(having, field=Field(f"the {_measure(table, request, noun)}", "number"))]])
    return f"{groups}{test}{f', over the {noun}s{describe(request.where)}' * bool(request.where)}"


def _of_all(table: ResultRows, request: ItemRequest, noun: str) -> str:
    *figures, count = table.rows[0]
    where = describe(request.where)
    if not count:
        return f"None found: no {noun}{where}{' has a value for that' * bool(figures)}."
    if request.statistics:
        stated = listed(
            [f"{name} is {shown(value)}" for name, value in zip(table.columns, figures, strict=False)]
        )
        return f"The {stated}, over {plural(count, noun)}{where}."
    if request.weight:
        return f"{shown(figures[0])}%: {shown(figures[1])} of the {table.columns[-1]}, {shown(count)}{where}."
    if request.share:
        verdict = ("Yes. " if figures[1] == count else "No. ") * request.throughout
        return f"{verdict}{shown(figures[0])}%: {figures[1]:,} of the {plural(count, noun)}{where}."
    return f"{plural(count, noun)}{where}."


def _of_groups(table: ResultRows, request: ItemRequest, noun: str) -> str:
    size, first = len(request.groups), table.rows[0]
    values = table.total - sum(row[0] is None for row in table.rows)
    if request.descending is None and size == 1 and not (request.statistics or request.share):
        return f"{plural(values, 'value')} of {table.columns[0]} in the {noun}s{describe(request.where)}."
    if request.descending is None or (request.limit or 0) > 1:
        return f"{plural(values, 'group')} by {listed(table.columns[:size])}."
    tied = [", ".join(map(shown, row[:size])) for row in table.rows if row[size] == first[size]]
    measure = _measure(table, request, noun).removeprefix("highest " if request.descending else "lowest ")
    figure = shown(first[size]) + "%" * (measure == "share")
    return f"{listed(tied)}: the {'highest' if request.descending else 'lowest'} {measure}, {figure}."
