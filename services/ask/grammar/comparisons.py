"""Conditions on numbers and dates: `over $100`, `between 2010 and 2015`, `5 pallets or more`."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.phrases import figure, listed, plural
from ..queries import records
from ..queries.conditions import DAYS, Condition, Field, Test
from ..wording import shown
from .amounts import Amount, measure_of
from .english import english
from .language import name_words
from .pieces import Piece
from .reading import QuestionReading

_BEFORE: dict[str, Test] = {"more": ">", "at_least": ">=", "less": "<", "at_most": "<=", "is": "is"}
COMPARING = ("more", "at_least", "less", "at_most", "between")
_AFTER: dict[str, Test] = {"or_more": ">=", "or_less": "<="}


class Found(NamedTuple):
    """A condition, and the pieces of the question that state it."""

    condition: Condition
    pieces: list[Piece]


def comparisons(reading: QuestionReading) -> Iterator[Found]:
    last: Field | None = None
    for piece in reading.pieces:
        if piece in reading.used or not piece.amount or _is_rather_a_value(reading, piece):
            continue
        test, amounts, pieces = extent(reading, piece, piece.amount)
        field, named = _subject(reading, pieces, amounts[-1], last)
        if field is None:
            continue
        last = field
        # In "3 or 6 pallets", the pallets are left for the 6.
        shared = named and named.start > piece.start and reading.unused_beside(pieces[-1], 1, "or")
        pieces += [named] if named and named not in reading.used and not shared else []
        reading.use(*pieces)
        reading.doubts += [amount.doubt for amount in amounts if amount.doubt]
        on_dates = field.type == "date"
        test = "is" if on_dates and piece.lead[-1:] == ("within",) else test
        yield Found(
            _dates(field, test, amounts) if on_dates else _numbers(reading, field, test, amounts), pieces
        )
        for other in _listed_before(reading, named) if named and named.start < piece.start else ():
            if not on_dates and (fitting := [one for one in _measures(other) if _fits(one, amounts[-1])]):
                reading.use(other)
                reading.doubts.append(f"I took the comparison to hold for “{other.text}” too.")
                yield Found(_numbers(reading, choose(reading, other, fitting), test, amounts), [other])


def _listed_before(reading: QuestionReading, named: Piece) -> list[Piece]:
    """The height of `height or width over 2`."""
    joining = reading.unused_beside(named, -1, "and", "or")
    other = reading.beside(joining, -1) if joining and not named.lead else None
    if not other or other in reading.used or reading.unused_beside(other, -1, "not", "missing"):
        return []
    return [other]


def against_averages(reading: QuestionReading) -> Iterator[Found]:
    """`tenure above the median`, `above average age`. The figure is that of all items."""
    for cue in reading.left():
        statistic: records.Statistic = "median" if "median" in cue.cues else "average"
        comparing = reading.unused_beside(cue, -1, "more", "at_least", "less", "at_most")
        if statistic not in cue.cues or not comparing:
            continue
        around = (reading.beside(comparing, -1, ["not", "is"]), reading.beside(cue, 1))
        named = [piece for piece in around if piece and piece not in reading.used and _measures(piece)]
        if not named or (len(named) > 1 and _measures(named[0]) != _measures(named[1])):
            continue
        field = choose(reading, named[0], _measures(named[0]))
        value = records.summary(reading.query, (), (), "item", records.Figures([(statistic, field)])).rows[0][
            0
        ]
        if value is not None:
            test: Test = next(test for name, test in _BEFORE.items() if name in comparing.cues)
            words = f"the overall {statistic} of {shown(value)}{' days' * (field.type == 'duration')}"
            reading.use(cue, comparing, *named)
            yield Found(Condition(field, test, (value,), (words,)), [cue, comparing, *named])


def _measures(piece: Piece) -> list[Field]:
    """Sums of money are left out, as they may be in several currencies."""
    return [field for field in piece.fields if field.type in ("number", "duration") and not field.yes]


def _is_rather_a_value(reading: QuestionReading, piece: Piece) -> bool:
    """`two year` is a kind of contract, unless something is compared with it."""
    before = reading.beside(piece, -1)
    compared = before and before.cues & set(COMPARING)
    stated = piece.lead in ((), ("of",), ("is",))
    measured = (
        before and stated and before not in reading.used and any(field.is_numeric for field in before.fields)
    )
    return any(not value.field.is_numeric for value in piece.values) and not (compared or measured)


def extent(reading: QuestionReading, piece: Piece, amount: Amount) -> tuple[Test, list[Amount], list[Piece]]:
    """The test, its one or two amounts, and the pieces that say so."""
    between, joining = (
        reading.unused_beside(piece, -1, "between"),
        reading.unused_beside(piece, 1, "and", "at_most"),
    )
    second = reading.beside(joining or piece, 1)
    if second and second.amount:
        gap = reading.question.text[piece.end : second.start].strip().lower()
        if (between and joining) or gap in ("to", "-", "–", "until", "up to"):
            high = second.amount
            if amount.number and amount.scale == 1 and amount.number * high.scale <= (high.number or 0):
                amount = amount._replace(number=amount.number * high.scale)
            amounts = [
                amount._replace(unit=amount.unit or high.unit),
                high._replace(unit=high.unit or amount.unit),
            ]
            return "between", amounts, [part for part in (between, piece, joining, second) if part]
    if before := reading.unused_beside(piece, -1, *_BEFORE):
        return next(test for cue, test in _BEFORE.items() if cue in before.cues), [amount], [before, piece]
    unit = reading.beside(piece, 1)
    for last in (piece, unit if unit and unit.fields else piece):
        after = reading.unused_beside(last, 1, *_AFTER)
        if after:
            return next(test for cue, test in _AFTER.items() if cue in after.cues), [amount], [piece, after]
    if piece.lead[-1:] in (("by",), ("within",)) or ("within" in piece.lead and not amount.period):
        return "<=", [amount], [piece]
    return "is", [amount], [piece]


def _subject(
    reading: QuestionReading, pieces: list[Piece], amount: Amount, last: Field | None
) -> tuple[Field | None, Piece | None]:
    """The field named just before or after, the one compared last, or the only one that fits."""
    before, after = reading.beside(pieces[0], -1, ["not", "is", "item"]), reading.beside(pieces[-1], 1)
    inside = reading.beside(pieces[-1], -1) if len(pieces) > 1 else None
    counted = after if after and not after.lead and after not in reading.used else None
    while counted and "or" in counted.cues and (other := reading.beside(counted, 1)) and other.amount:
        counted = reading.beside(other, 1)
    free = before if before not in reading.used else None
    for named in (inside, free, counted, after if after and after.lead in (("in",), ("of",)) else None):
        if named and (fitting := [field for field in named.fields if _fits(field, amount)]):
            return choose(reading, named, fitting), named
    if last and _fits(last, amount) and before and (before.cues & {"and", "or"} or before.amount):
        return last, None
    if before and before not in reading.used and not before.is_known:
        return None, None
    fitting = [field for field in reading.vocabulary.fields if _fits(field, amount) and not field.yes]
    if amount.period and not amount.unit:
        dates = [field for field in fitting if field.type == "date"]
        dates = dates or [field for field in fitting if "year" in name_words(field.name)]
        for named in reading.left():
            if mentioned := [field for field in named.fields if field in dates]:
                return choose(reading, named, mentioned), named
        default = reading.vocabulary.key_term(english().default_date)
        fitting = [default] if default else dates
    elif amount.unit:
        fitting = [field for field in fitting if _is_in(field, amount.unit)]
    else:
        fitting = [field for field in fitting if name_words(field.name) == ["age"] and len(pieces) > 1]
    if len(fitting) != 1:
        return None, None
    # A length of time may be a stay or a wait as well as an age.
    is_age = "age" in name_words(fitting[0].name)
    if is_age and after and after.text.lower() == "old":
        return fitting[0], after
    if is_age and amount.unit and not amount.unit.startswith("year"):
        return None, None
    if is_age or fitting[0].source == "key_term" or not (amount.unit or amount.period):
        reading.doubts.append(f"I took “{pieces[-1].text}” to be about the {fitting[0].label}.")
    return fitting[0], None


def choose(reading: QuestionReading, piece: Piece, fields: list[Field]) -> Field:
    """The first of the fields that a piece could mean, with a doubt if there are others."""
    fields = [field for field in fields if field.name.lower() == piece.text.lower()] or fields
    if len(fields) > 1 and fields[0].source == "column":
        labels = listed([field.label for field in fields])
        reading.doubts.append(f"“{piece.text}” fits {labels}. I took {fields[0].label}.")
    return fields[0]


def _fits(field: Field, amount: Amount) -> bool:
    if field.type == "date":
        return amount.period is not None
    if amount.number is None or not field.is_numeric:
        return False
    if field.yes:
        return amount.number in (0, 1)
    if field.type == "duration":
        return (amount.unit or "").removesuffix("s") in DAYS
    return field.type != "money" or not amount.unit or amount.unit.isupper()


def _is_in(field: Field, unit: str) -> bool:
    """Whether the field's type or name shows that it is measured in something like this unit."""
    if unit.isupper():
        return field.type == "money" or unit.lower() in name_words(field.name)
    own, given = _measure(field), measure_of(unit)
    return field.type == "duration" or bool(own and given and own[0] == given[0])


def _measure(field: Field) -> tuple[str, float] | None:
    return next(filter(None, map(measure_of, reversed(name_words(field.name)))), None)


def _dates(field: Field, test: Test, amounts: list[Amount]) -> Condition:
    periods = sorted(amount.period for amount in amounts if amount.period)
    first, last = periods[0][0], periods[-1][1]
    if test in ("is", "between"):
        days = (first,) if first == last else (first, last)
        return Condition(field, "is" if first == last else "between", days, tuple(map(str, days)))
    day = last if test in (">", "<=") else first
    return Condition(field, test, (day,), (str(day),))


def _numbers(reading: QuestionReading, field: Field, test: Test, amounts: list[Amount]) -> Condition:
    stated = sorted(_in_unit_of(reading, field, amount) for amount in amounts if amount.number is not None)
    if test == "between" and len(stated) == 1:
        stated *= 2
    values, words = zip(*stated, strict=True)
    return Condition(field, test, values, words, unit=amounts[0].unit if field.type == "money" else None)


def _in_unit_of(reading: QuestionReading, field: Field, amount: Amount) -> tuple[float, str]:
    number, unit = amount.number or 0, amount.unit or ""
    if field.type == "duration":
        unit = unit.removesuffix("s")
        days = 360 * number / 365 if unit == "day" and number % 365 == 0 else number * DAYS[unit]
        return days, f"{figure(number)} {plural(1 if number == 1 else 2, unit).split()[-1]}"
    own, given = _measure(field), measure_of(unit) if unit else None
    if own and given and own[0] == given[0]:
        number *= given[1] / own[1]
    elif given or unit == "%":
        reading.doubts.append(
            f"I do not know the unit of {field.label}, so I compared it with {figure(number)}."
        )
    return number, f"{figure(number)} {unit if field.type == 'money' else ''}".strip()
