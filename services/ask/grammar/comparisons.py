"""Conditions on numbers and dates: `over 2 tonnes`, `3 to 6 pallets`, `signed before 2020`."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ....core.phrases import figure
from ..queries import names
from ..queries.conditions import DAYS, Condition, Field, Test, in_days
from .amounts import Amount, measure_of
from .english import contract_words, english
from .language import key, name_words
from .reading import Found, Piece, QuestionReading

COMPARING = (">", ">=", "<", "<=")


class Extent(NamedTuple):
    """A comparison without its field. One with no amounts compares with the average or median, `last`."""

    test: Test
    amounts: list[Amount]
    first: Piece
    last: Piece


def comparisons(reading: QuestionReading) -> Iterator[Found]:
    earlier: Found | None = None
    for piece in reading.left():
        extent = piece not in reading.used and extent_at(reading, piece)
        if found := extent and _attached(reading, extent, earlier):
            reading.use(*reading.between(found.first, found.last), found.first, found.last)
            yield (earlier := found)


def extent_at(reading: QuestionReading, piece: Piece) -> Extent | None:
    """The comparison that has this piece as its first amount."""
    before = reading.free(piece, -1, *COMPARING, "between")
    test = cast("Test", next((cue for cue in COMPARING if before and cue in before.cues), "is"))
    if not (amount := piece.amount):
        is_relative = before and test != "is" and piece.cues & {"average", "median"}
        return Extent(test, [], before, piece) if before and is_relative else None
    other = reading.beside(piece, 1, "and", "or")
    gap = reading.question.text[piece.word.end : other.word.start].strip() if other else ""
    is_range = test == "is" and gap in ("to", "-", "–", "through", "and" if before else "or")
    if other and other.amount and is_range:
        scaled = (amount.number or 0) * other.amount.scale  # "between 1 and 2 million"
        number = scaled if amount.scale == 1 and 0 < scaled <= (other.amount.number or 0) else amount.number
        amounts = [amount._replace(number=number, unit=amount.unit or other.amount.unit), other.amount]
        return Extent("is" if gap == "or" else "between", amounts, before or piece, other)
    if test == "is" and not before and piece.lead[-1:] == ("by",) and amount.period:
        test, before = "<=", piece
    is_vague = set(piece.lead[-1:]) & {"about", "by", "to", "" if amount.period else "from"}
    return None if test == "is" and (before or is_vague) else Extent(test, [amount], before or piece, piece)


def the_date(reading: QuestionReading) -> Field:
    """The date that the question names anywhere, or else the dataset's own."""
    fields = [piece.field for piece in reading.pieces if piece.field and piece.field.type == "date"][:1]
    reading.use(*(piece for piece in reading.pieces if piece.field in fields))
    if not fields and reading.vocabulary.contracts:
        fields = [one for one in reading.vocabulary.fields if one.name == contract_words().default_date]
    fields = fields or [one for one in reading.vocabulary.fields if one.type == "date"]
    return fields[reading.choose("the date", [one.label for one in fields])] if fields else reading.refuse()


def _attached(reading: QuestionReading, extent: Extent, earlier: Found | None) -> Found | None:
    """The field stands before the comparison or right after, or is that of the one before, or is implied."""
    negation = reading.free(extent.first, -1, "not")
    equals = reading.free(negation or extent.first, -1, "is", "must", "clause")
    postfix = reading.free(extent.last, 1, "or_more", "or_less")
    before = reading.free(equals or negation or extent.first, -1)
    after = reading.free(postfix or extent.last, 1)
    first, last = extent.first, postfix or extent.last
    if before and before.cues & {"highest", "lowest", "load"}:
        return None
    is_of_group = extent.amounts and reading.pieces[bool(reading.pieces[0].cues)].field
    if is_of_group and after and after.cues & {"sum", "average"} and not after.lead:
        return None  # "over 5 tonnes in total" is said of a group.
    ahead = _suited(reading, before, extent) if before and not _is_measured(reading, before) else None
    behind = _suited(reading, after, extent) if after and set(after.lead) <= {"of", "in", "s"} else None
    has_own = after and reading.free(after, 1, *COMPARING) and not ahead
    behind = None if has_own else behind
    field = ahead or behind
    if after and behind == field and behind:
        postfix = postfix or reading.free(after, 1, "or_more", "or_less")
        last = max(after, postfix or after, key=reading.pieces.index)
    joint = reading.beside(negation or first, -1, "and", "or", "versus")
    if not field and earlier and joint is earlier.last and set(first.lead) <= {","}:
        field = earlier.condition.field if _suits(earlier.condition.field, extent) else None
    if not (field := field or _implied(reading, extent)) or (postfix and extent.test != "is"):
        return None
    test = (">=" if "or_more" in postfix.cues else "<=") if postfix else extent.test
    condition = compared(reading, field, extent._replace(test=test))
    return Found(~condition if ahead and negation else condition, before if ahead and before else first, last)


def _is_measured(reading: QuestionReading, piece: Piece) -> bool:
    return not piece.lead and bool(reading.free(piece, -1, "average", "median", "sum", "highest", "lowest"))


def _suited(reading: QuestionReading, piece: Piece, extent: Extent) -> Field | None:
    """The piece's field, if it can be compared so. One of categories must have the number as a value."""
    if not piece.field or piece.field.is_ordered:
        return piece.field if piece.field and _suits(piece.field, extent) else None
    values = {"".join(key([str(one)])) for one in reading.vocabulary.values.get(piece.field, ())}
    has_all = extent.amounts and all(str(amount.whole) in values for amount in extent.amounts)
    return piece.field if has_all and extent.test == "is" else None


def _suits(field: Field, extent: Extent) -> bool:
    if field.type == "date" or not extent.amounts:
        is_dated = extent.amounts and all(amount.period for amount in extent.amounts)
        return bool(is_dated) if field.type == "date" else field.is_numeric and field.source == "column"
    unit = extent.amounts[0].unit
    kind, own = ((measure_of(one or "") or [None])[0] for one in (unit, field.unit))
    if not field.is_numeric or any(amount.number is None for amount in extent.amounts):
        return False
    if field.source == "key_term":
        return (field.type == "duration") == (kind == "time")
    return field.unit == "year" if unit == "age" else not own or not unit or kind == own


def _implied(reading: QuestionReading, extent: Extent) -> Field | None:
    """The one field that could be meant: by its unit, as a person's age, or as the date."""
    vocabulary, amount = reading.vocabulary, extent.amounts[0] if extent.amounts else Amount()
    before, after = reading.beside(extent.first, -1, "not", "and", "or"), reading.beside(extent.last, 1)
    is_of_items = [bool(piece and "item" in piece.cues) for piece in (before, after)]
    is_named = any(piece.field and piece.field.type == "date" for piece in reading.left())
    has_dates = any(field.type == "date" for field in vocabulary.fields)
    if amount.period and (is_named or (has_dates and (any(is_of_items) or not vocabulary.contracts))):
        return the_date(reading)
    fields = [field for field in vocabulary.fields if field.source == "column" and _suits(field, extent)]
    if amount.unit:
        is_age = amount.unit.startswith(("age", "year")) and "for" not in extent.first.lead
        is_age = is_age and not extent.first.text.lower().startswith(("within", "longer", "shorter"))
        fields = [field for field in fields if field.unit and (is_age or not _is_age(field))]
        if before and before.text.lower() in english().lasting and extent.test in (">", ">="):
            reading.use(before)
    else:
        is_counted = is_of_items[1] and after and not after.lead
        is_had = is_counted or {"with", "have", "has"} & set(extent.first.lead)
        is_age = 1 <= (amount.number or 0) <= 120 and not (
            is_had or (before and _is_measured(reading, before))
        )
        is_age = is_age and (extent.test != "is" or reading.free(extent.last, 1, "or_more", "or_less"))
        is_year = {one: one.name.lower() == "year" for one in fields}
        fields = [one for one in fields if (is_year[one] if amount.period else is_age and _is_age(one))]
    labels = [field.label for field in fields]
    return fields[reading.choose(f"a figure in {amount.unit}", labels)] if fields else None


def _is_age(field: Field) -> bool:
    return "age" in name_words(field.name)


def compared(reading: QuestionReading, field: Field, extent: Extent) -> Condition:
    test, amounts = extent.test, extent.amounts
    if not amounts:
        statistic = "median" if "median" in extent.last.cues else "average"
        value = names.statistic(reading.store, statistic, field.name)
        return Condition(field, test, (value,), (f"the {statistic} of all, {figure(round(value, 2))}",))
    if field.type == "date":
        return _dated(reading, field, extent)
    if not field.is_numeric:
        words = tuple(str(amount.whole) for amount in amounts)
        own = tuple(one for one in reading.vocabulary.values[field] if "".join(key([str(one)])) in words)
        return Condition(field, "is", own, tuple(map(str, own)))
    if test == "is" and amounts[0].up_to:
        test, amounts = "between", [amounts[0], amounts[0]._replace(number=amounts[0].up_to)]
    values, words = zip(*sorted(_in_own_unit(reading, field, one) for one in amounts), strict=True)
    currency = amounts[0].unit if field.type == "money" else None
    if field.type == "money" and not (currency and currency.isupper()):
        reading.refuse(reason="Say in which currency.")
    return Condition(field, test, values, words, unit=currency)


def _in_own_unit(reading: QuestionReading, field: Field, amount: Amount) -> tuple[float, str]:
    number, unit = amount.number or 0, (amount.unit or "").removesuffix("s")
    measure = measure_of(unit)
    if field.source == "key_term":
        words = f"{figure(number)} {unit}{'s' * bool(measure and number != 1)}".strip()
        return in_days(number, unit) if unit in DAYS else number, words
    if measure:
        sizes = english().measures[measure[0]]
        units = [field.unit] if field.unit else list(dict.fromkeys([unit, *sizes]))
        own = units[reading.choose(f"the unit of {field.name}", units, lasting=True)]
        value = round(number * measure[1] / sizes[own], 9)
        return value, f"{figure(round(value, 2))} {own}{'s' * (measure[0] == 'time' and value != 1)}"
    low, high = reading.vocabulary.spans.get(field.name, (0, 100))
    if unit == "plain" and not low / 2 <= number <= 2 * high:
        reading.refuse(
            reason=f"{field.name} runs from {figure(low)} to {figure(high)}, so its unit may differ."
        )
    number /= 100 if unit == "%" and high <= 1 else 1
    return number, figure(int(number) if amount.up_to else number)


def _dated(reading: QuestionReading, field: Field, extent: Extent) -> Condition:
    is_unclear = any(amount.month_first for amount in extent.amounts)
    is_turned = is_unclear and reading.choose("a date in figures", ["day first", "month first"], lasting=True)
    periods = [
        (one.month_first,) * 2 if is_turned and one.month_first else one.period for one in extent.amounts
    ]
    days = sorted(day for period in periods for day in period or ())
    if extent.test == "is" and periods[1:] and (days[2] - days[1]).days > 1:
        reading.refuse(extent.first, extent.last)
    bounds = {">": days[-1:], "<=": days[-1:], "<": days[:1], ">=": days[:1]}.get(extent.test)
    test = extent.test if bounds else "is" if days[0] == days[-1] else "between"
    bounds = bounds or sorted({days[0], days[-1]})
    return Condition(field, test, tuple(bounds), tuple(map(str, bounds)))
