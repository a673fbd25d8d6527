"""The specialist in the plan of loads: the trucks, what each carries, and the orders that fit none."""

from collections.abc import Iterator

from ....core.phrases import plural
from ..answers import Answer
from ..grammar.comparisons import extent_at
from ..grammar.reading import QuestionReading
from ..grammar.selection import select
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..queries.conditions import Condition, Field
from ..specialist import Specialist, over_results
from ..wording import describe, shown

_EXTREMES = {
    "cheapest": "cost ASC",
    "most expensive": "cost DESC",
    "longest": "distance_km DESC",
    "shortest": "distance_km ASC",
    "fullest": "fill DESC",
    "emptiest": "fill ASC",
    "most orders": "orders DESC",
    "fewest orders": "orders ASC",
}


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if vocabulary.has_loads:
        examples = ["How many loads are there?", "Which orders are unplanned?", "Which loads are emptiest?"]
        examples += [f"Which load is order {name} on?" for name in vocabulary.some_names]
        yield over_results("loads", "the trucks' loads, and the orders that fit none", examples, _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    if reading.take("unplanned"):
        return _unplanned(reading)
    if not (word := reading.find("load")):
        return None
    reading.use(word)
    number = reading.beside(word, 1)
    if number and number.amount and number.amount.whole is not None and not number.lead:
        reading.use(number)
        return _one(reading, number.amount.whole)
    # "How many orders are on loads" and "the weight of a load" are not answered by a list of loads.
    if any("item" in piece.cues for piece in reading.pieces[: reading.pieces.index(word)]):
        return None
    return _several(reading)


def _unplanned(reading: QuestionReading) -> Answer:
    where = select(reading)
    reading.take("count", "why")
    table, details = findings.unplanned_orders(reading.query, where), describe(where)
    text = f"{plural(table.total, 'unplanned order')}{details}."
    text = text if table.total else f"None found: no unplanned order{details}."
    return reading.answer(f"List the orders{details} that fit no truck", text, table)


def _one(reading: QuestionReading, load: int) -> Answer:
    reading.take("count", "details")
    table = findings.load_orders(reading.query, load)
    text = f"Load {load} has {plural(table.total, 'order')}." if table.total else f"There is no load {load}."
    return reading.answer(f"List the orders on load {load}", text, table)


def _several(reading: QuestionReading) -> Answer:
    limit, own = reading.take_limit(), _own_conditions(reading)
    word = _take_extreme(reading)
    where = select(reading)
    reading.take("count", "sum")
    if any(condition.field.is_numeric or condition.negated for group in where for condition in group):
        reading.refuse(reason="That could be asked of each order, or of the load as a whole.")
    details = describe([[one] for one in own]) + f" with an order{describe(where)}" * bool(where)
    table = findings.loads(reading.query, where, own, _EXTREMES.get(word, ""), limit)
    text = f"The plan has {plural(table.total, 'load')}{details}{f', the {word} first' * bool(word)}."
    if table.total and not limit:
        orders, cost, fill = findings.load_totals(reading.query, where, own)
        text += f" In all: {plural(orders, 'order')}, a cost of {shown(cost)} and a mean fill of {fill:.0%}."
    return reading.answer(
        f"List the loads{details}", text if table.total else f"None found: no load{details}.", table
    )


def _take_extreme(reading: QuestionReading) -> str:
    for piece in reading.left():
        word = piece.text.lower()
        if reading.free(piece, 1, "item"):
            word = word if word in _EXTREMES else f"{word} orders"
        if word in _EXTREMES:
            reading.use(piece)
            return word
    return ""


def _own_conditions(reading: QuestionReading) -> list[Condition]:
    """`more than 5 orders`, `under 50% full`."""
    own = []
    for piece in reading.left():
        is_fill = piece.amount and piece.amount.unit == "%" and reading.find("fill")
        if (
            piece.amount
            and (is_fill or reading.free(piece, 1, "item"))
            and (extent := extent_at(reading, piece))
        ):
            reading.use(extent.first, *reading.between(extent.first, extent.last), extent.last)
            numbers = [amount.number or 0 for amount in extent.amounts]
            field, whole, sign = ("fill", 100, "%") if is_fill and reading.take("fill") else ("orders", 1, "")
            values, words = tuple(one / whole for one in numbers), tuple(shown(one) + sign for one in numbers)
            own.append(Condition(Field(field, "number"), extent.test, values, words))
    return own
