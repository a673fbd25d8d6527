"""Answering a request about a set of items: the list, the count, the figures or the ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...core.phrases import listed, plural
from .answers import Answer, Passage
from .grammar.english import contract_words
from .grammar.language import name_words
from .grammar.reading import QuestionReading
from .grammar.requests import Request
from .queries import names, records
from .queries.certainty import certainty
from .queries.conditions import (
    COVER,
    NAME,
    PROVISION,
    SURE,
    TITLE,
    WORDING,
    Condition,
    Field,
    Filter,
    conditions_of,
)
from .queries.evidence import evidence
from .queries.query import ResultRows
from .wording import describe, percent, sentence, shown, stated

_MOST_COLUMNS = 8
_MOST_SPOKEN = 6
_MOST_PASSAGES = 50
_OF_TEXT = ("provision", "clause", "wording", "cover")


def answer_request(reading: QuestionReading, request: Request) -> Answer:
    if reading.actor:
        reading.refuse(reading.actor)
    _keep_to_one_currency(reading, request)
    figures, where = request.figures, [*request.where, *request.figures.share]
    read = [request.ranked_by, *figures.groups, *(field for _, field in figures.statistics)]
    terms = [field for field in read if field and field.source == "key_term"]
    total, passing, undecided, lacking = records.tally(reading.query, where, terms)
    note_meanings(reading, request.conditions)
    if request.sums_up:
        understood, text, table = _summed_up(reading, request, total)
    elif request.ranked_by:
        understood, text, table = _ranked(reading, request, request.ranked_by)
    else:
        table = records.listing(reading.query, request.where, fields_to_show(reading, request))
        asked = f"{listed([field.label for field in request.shown])} of the " * bool(request.shown)
        understood = f"List the {asked}{noun(reading)}s{describe(request.where)}"
        text = ("Yes. " if passing else "No. ") * request.is_closed
        text += _counted(len(passing), total, noun(reading), request.where)
    if not reading.vocabulary.contracts:
        reading.notes += [f"An empty cell leaves out {plural(len(undecided), 'row')}."] * bool(undecided)
        return reading.answer(understood, text, table, undecided=tuple(undecided))
    if folded := records.count(reading.query, []) - total:
        amendments = plural(folded, "applied amendment counts", "applied amendments count")
        reading.notes.append(
            f"Of {total + folded:,} documents, {amendments} as part of the contract amended."
        )
    if any(side.field.source in _OF_TEXT for side in figures.sides):
        reading.refuse(reason="Ask about each of the two by itself.")
    if request.descending and len(table.columns) == 2 and not figures.statistics and len(table.rows) > 1:
        first, second, *_ = table.rows  # The leader is known if the open documents could not change it.
        if not (where or request.limit) and first[-1] > second[-1] + len(undecided) > second[-1]:
            return reading.answer(understood, f"The most common {table.columns[0]} is {first[0]}.")
    chance, least_sure = (0, []) if undecided else certainty(reading.query, where)
    if chance <= SURE:
        doubt = f"The chance that every document is placed rightly is {chance:.0%}. Least sure: "
        reading.notes[:0] = [f"{doubt}{listed(least_sure[:_MOST_SPOKEN])}."] * bool(least_sure)
        return _leads(reading, request, understood, passing * bool(where), undecided)
    text += f" In {plural(lacking, 'other')}, that term is missing or hidden." * bool(lacking)
    cited = [one for one in request.conditions if one.field.source in _OF_TEXT and not one.negated]
    passages = passages_for(reading, where, cited * (not request.sums_up), best_only=True)
    return reading.answer(understood, text, table, passages=passages)


def _leads(
    reading: QuestionReading, request: Request, understood: str, found: list[str], undecided: list[str]
) -> Answer:
    """The evidence does not settle the whole list or count, so this gives the documents to start with."""
    where = [*request.where, *request.figures.share]
    cited = [one for one in request.conditions if not one.negated]
    cited = [one for one in cited if one.field.source != "key_term"] or cited
    in_doubt = [[Condition(NAME, "is", tuple(undecided[:_MOST_PASSAGES]))]]
    passages = passages_for(reading, in_doubt if undecided and not found else where, cited, best_only=True)
    if undecided and not passages:  # Where no finding settles a policy's cover, its words on the subject may.
        covers = (one for one in request.conditions if one.field == COVER)
        said = [Condition(WORDING, "contains", one.values[1:]) for one in covers]
        passages = passages_for(reading, in_doubt, said, best_only=True)
    reading.notes[:0] = [f"To be read, as the answer is in doubt: {listed(undecided, 20)}."] * bool(undecided)
    if undecided and any(one.field == TITLE for one in request.conditions):
        reading.notes.append(
            "A document's kind goes by its title, so one with no clear title may be of any kind."
        )
    parts: dict[str, Any] = {"passages": passages, "found": tuple(found), "undecided": tuple(undecided)}
    if found and request.is_closed and not request.sums_up:
        return reading.answer(understood, f"Yes. In {found[0]}, for one, {stated(where)}.", **parts)
    why = "Kinfold cannot vouch for a complete list or an exact figure."
    if found:
        why += f" Start with the documents{describe(where)}: {listed(found, 20)}."
        parts["sql"] = records.listing(reading.query, where, fields_to_show(reading, request)).sql
    return reading.not_decided(understood, why, **parts)


def passages_for(
    reading: QuestionReading, where: Filter, conditions: list[Condition], best_only: bool = False
) -> tuple[Passage, ...]:
    found = (
        it for one in conditions for it in evidence(reading.query, where, one, _MOST_PASSAGES, best_only)
    )
    return tuple(dict.fromkeys(Passage(one.name, one.citation, "", one.text) for one in found))


def noun(reading: QuestionReading) -> str:
    """The user's word for an item, if it has a plain plural and stands for one row."""
    spoken = (piece.text for piece in reading.pieces if "item" in piece.cues)
    word = next(spoken, reading.vocabulary.noun)
    word = "NDA" if word.lower().startswith("nda") else word.lower().removesuffix("s")
    is_plain = not word.endswith(("ie", "y", "people", "person", "men")) and not reading.vocabulary.shared_ids
    is_plain = is_plain and " " not in word and reading.vocabulary.kind != "baskets"
    return word if is_plain else reading.vocabulary.noun


def note_meanings(reading: QuestionReading, conditions: Sequence[Condition]) -> None:
    if not (contracts := reading.vocabulary.contracts):
        return
    provisions = [name for one in conditions if one.field == PROVISION for name in one.values[:1]]
    reading.notes += [contracts.abouts[name] for name in provisions if not name.startswith("nda_")]
    reading.notes += filter(None, (contract_words().remarks.get(one.field.name) for one in conditions))
    if unread := records.unread_files(reading.query):
        reading.notes.append(f"Not read, and so not searched ({len(unread):,}): {listed(unread)}.")


def fields_to_show(reading: QuestionReading, request: Request) -> list[Field]:
    vocabulary = reading.vocabulary
    tested = [
        one.field for one in request.conditions if one.field.source in ("column", "key_term", "cluster")
    ]
    fields = [*filter(None, [request.ranked_by]), *request.shown, *tested]
    if vocabulary.contracts:
        renews = any(field.name == "expiry_date" for field in fields)
        fields += filter(None, map(vocabulary.key_term, ["renews_automatically"] * renews + ["title"]))
    elif not request.shown:
        every = request.subject and len(vocabulary.fields) <= 100
        fields += vocabulary.fields[: None if every else max(0, _MOST_COLUMNS - len(set(fields)))]
    return [field for field in dict.fromkeys(fields) if field != NAME]


def cells_in_words(cells: Mapping[Field, Any], asked: Sequence[Field]) -> str:
    return listed([f"{field.label} is {shown(cells[field])}" for field in dict.fromkeys(asked)], 30)


def _counted(count: int, total: int, noun: str, where: Filter) -> str:
    if not count:
        return f"None found: there is no {noun}{describe(where)}."
    share = f", which is {percent(100 * count / total)} of all {total:,}" if where and total else ""
    return f"There {'is' if count == 1 else 'are'} {plural(count, noun)}{describe(where)}{share}."


def _keep_to_one_currency(reading: QuestionReading, request: Request) -> None:
    measured = dict.fromkeys([request.ranked_by, *(field for _, field in request.figures.statistics)])
    for field in (field for field in measured if field and field.type == "money"):
        asked = [one.unit for one in request.conditions if one.field == field and one.unit]
        if not asked and (units := names.currencies(reading.store, field.name)):
            unit = units[reading.choose("the currency", units)]
            request.where = [*request.where, [Condition(field, ">=", (0,), (f"0 {unit}",), unit=unit)]]


def _ranked(reading: QuestionReading, request: Request, by: Field) -> tuple[str, str, ResultRows]:
    among = f"the {noun(reading)}s{describe(request.where)}"
    fields, descending = fields_to_show(reading, request), bool(request.descending)
    table = records.ranking(reading.query, request.where, fields, by, descending, request.limit)
    extreme = (("lowest", "highest"), ("earliest", "latest"))[by.type == "date"][descending]
    understood = f"The {request.limit} of {among} with the {extreme} {by.label}"
    if not table.total:
        return understood, f"None found: none of {among} has a value for {by.label}.", table
    first = [called(reading, row[0]) for row in table.rows if row[1] == table.rows[0][1]]
    text = f"Among {among}, the {extreme} {by.label} is {shown(table.rows[0][1])}, that of {listed(first)}."
    for name, *cells in table.rows[: min(len(first), _MOST_SPOKEN) * bool(set(request.shown) - {by})]:
        values = cells_in_words(dict(zip(fields, cells, strict=True)), request.shown)
        text += f" For {called(reading, name)}, {values}."
    if table.total > len(first):
        text += f" The first {table.total:,} follow{', with ties' * (table.total > (request.limit or 0))}."
    return understood, text, table


def called(reading: QuestionReading, name: str) -> str:
    return f"{'row' if reading.vocabulary.ids else noun(reading)} {name}" if name.isdigit() else name


def _summed_up(reading: QuestionReading, request: Request, total: int) -> tuple[str, str, ResultRows]:
    figures, where = request.figures, describe(request.where)
    item = name_words(figures.distinct.name)[0] if figures.distinct else noun(reading)
    in_order = all(field.is_ordered for field in figures.groups) and not figures.sides
    order = "ASC" if request.descending is False else "" if in_order and not request.descending else "DESC"
    labels = [stated([[side]]) for side in figures.sides]
    table = records.summary(reading.query, request.where, figures, item, labels, order, request.limit)
    size = len(figures.groups) + bool(figures.sides)
    if figures.overall:
        each = "".join(f"{kind.replace('sum', 'total')} {one.label}" for kind, one in figures.statistics)
        each, group = each or f"number of {item}s", figures.groups[0].label
        asked = f"average {each} for each {group}"
        if figures.having:
            test = replace(figures.having, field=Field(f"the {each}", "number"))
            asked = f"number of values of {group}{describe([[test]])}"
        asked = f"Among the {item}s{where}, the {asked}"
        return asked, f"{asked} is {shown(table.rows[0][0])}.", table
    if figures.statistics:
        measure = f"the {listed(table.columns[size:-1])} of the {item}s{where}"
    elif figures.share:
        whole = f"the {table.columns[-1]} of " if figures.weight else ""
        measure = f"the share{describe(figures.share)}, of {whole}the {item}s{where}"
    else:
        measure = f"the {'share' if figures.of_all else 'number'} of {item}s{where}"
    if not size:
        return sentence(measure)[:-1], _of_all(reading, table, request, item, total), table
    by = listed([*(f"whether {label}" for label in labels), *table.columns[bool(labels) : size]])
    if having := figures.having:
        test = describe([[replace(having, field=Field("that", "number"))]])
        kept = listed([", ".join(map(shown, row[:size])) for row in table.rows])
        text = f"Going by {measure}, the {by}{test} is {kept}." if kept else f"None found: no {by}{test}."
        return sentence(f"{measure}, for each {by}{test}")[:-1], text, table
    text = _of_groups(table, request, item, size)
    text += f" The table also gives the {listed(table.columns[size + 1 : -1])}." * (
        len(figures.statistics) > 1
    )
    is_gap = reading.has_word("ratio", "difference", "gap", "much") or "many more" in reading.question.wording
    pair = [row[size] for row in table.rows if row[0] is not None]
    if len(pair) == 2 and size == 1 and all(pair) and is_gap:
        points = " percentage points" * (table.columns[size] == "percent")
        text += f" The difference is {shown(abs(pair[0] - pair[1]))}{points},"
        text += f" and the first is {shown(pair[0] / pair[1])} times the second."
    return sentence(f"{measure}, by {by}")[:-1], text, table


def _of_all(reading: QuestionReading, table: ResultRows, request: Request, item: str, total: int) -> str:
    (*values, count), figures, where = table.rows[0], request.figures, describe(request.where)
    if not values:
        return _counted(count, 0 if figures.distinct else total, item, request.where)
    if not count:
        return f"None found: no {item}{where} has a value for that."
    selected = count if figures.weight else records.count(reading.query, request.where)
    if selected > count:  # The figure leaves out the empty cells, and so must the words for its rows.
        fields = [one for _, one in figures.statistics] + [one.field for one in conditions_of(figures.share)]
        given = [[Condition(one, "present")] for one in dict.fromkeys(fields)]
        where = f"{where}, leaving out empty cells" if given[1:] else describe([*request.where, *given])
    if figures.statistics:
        parts = [f"the {name} is {shown(value)}" for name, value in zip(table.columns, values, strict=False)]
        return f"Over {plural(count, item)}{where}, {listed(parts)}."
    verdict = ("Yes. " if values[1] == count else "No. ") * request.is_closed
    whole = f"the {table.columns[-1]} of {shown(count)}" if figures.weight else f"the {plural(count, item)}"
    part = shown(values[1]) if figures.weight else f"{values[1]:,}"
    text = f"{verdict}Of {whole}{where}, {stated(figures.share)} for {part}, or {percent(values[0])}."
    of_all = (
        f" Counting those with an empty cell, that is {percent(100 * values[1] / selected)} of {selected:,}."
    )
    return text + of_all * (selected > count)


def _of_groups(table: ResultRows, request: Request, item: str, size: int) -> str:
    """Says the leading group, or each group if there are few."""
    figures, rows = request.figures, [row for row in table.rows if row[0] is not None]
    if not rows:
        return f"None found: there is no {item}{describe(request.where)} with a value for that."
    among = f"among the {item}s{describe(request.where)}, " * bool(request.where)
    measure = f"the {table.columns[size]}" if figures.statistics else f"the number of {item}s"
    if is_share := table.columns[size] == "percent":
        measure = f"the share of {item}s{' for which ' * bool(figures.share)}{stated(figures.share)}"

    def spoken(row: Sequence[Any]) -> str:
        named = zip(table.columns[:size], row, strict=False)
        group = " and ".join(own if name == "group" else f"{name} is {shown(own)}" for name, own in named)
        value = (percent if is_share else shown if figures.statistics else "{:,}".format)(row[size])
        return f"{value} where {group}"

    if request.descending is not None and (request.limit or 1) == 1:
        first = [spoken(row) for row in rows if row[size] == rows[0][size]]
        extreme = "highest" if request.descending else "lowest"
        return sentence(f"{among}{measure} is at its {extreme}, {listed(first)}")
    values = plural(table.total - len(table.rows) + len(rows), "value" if size == 1 else "combination")
    opening = f"There are {values} of {listed(table.columns[:size])}. " * (
        not (figures.sides or request.limit)
    )
    if len(rows) > _MOST_SPOKEN and not request.limit:
        return opening + sentence(f"{among}the table gives {measure}, for each")
    is_bare = not (figures.statistics or is_share or request.where)
    return opening * is_bare + sentence(f"{among}{measure} comes to {listed([spoken(row) for row in rows])}")
