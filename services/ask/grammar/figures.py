"""The figures that a question asks for: `average weight`, `how many pallets`, `what share of the cost`."""

from typing import get_args

from ..queries.conditions import Field
from ..queries.records import Statistic
from .comparisons import COMPARING, choose
from .pieces import Piece
from .reading import QuestionReading

_STATISTICS: tuple[Statistic, ...] = get_args(Statistic)


def take_statistics(reading: QuestionReading) -> list[tuple[Statistic, Field]]:
    return _named(reading) or _how_much(reading)


def take_weight(reading: QuestionReading) -> Field | None:
    """The weight of `what share of the total weight`."""
    share = reading.find("share")
    total = share and reading.unused_beside(share, 1, "sum")
    piece = share and reading.beside(total or share, 1)
    if piece and "of" in (total or piece).lead and (field := _take_amount(reading, piece)):
        reading.use(total)
        return field
    return None


def ordered_fields(fields: list[Field]) -> list[Field]:
    return [field for field in fields if field.is_ordered]


def is_compared(reading: QuestionReading, piece: Piece) -> bool:
    after = reading.beside(piece, 1, ["more", "less", "at_least", "at_most", "between", "is", "not"])
    if not (after and after.amount) or after.values:
        return False
    return after.amount.period is None or any(field.type == "date" for field in piece.fields)


def _named(reading: QuestionReading) -> list[tuple[Statistic, Field]]:
    """`average and median tenure`, `total weight and area`. The item with `the highest` is a ranking."""
    found: list[tuple[Statistic, Field]] = []
    ranks = reading.has_word("which", "who", "top", "bottom") or _has_items_first(reading)
    ranks = ranks or reading.find("average", "median", "share")
    for cue in [piece for piece in reading.left() if not piece.fields or _leads_to_number(reading, piece)]:
        if reading.unused_beside(cue, -1, "more", "at_least", "less", "at_most"):
            continue
        measured = _measured(reading, cue)
        for name in _STATISTICS:
            extreme = name in ("highest", "lowest")
            asked = (name in cue.cues and not (extreme and ranks)) or (extreme and "range" in cue.cues)
            for piece in measured if asked else ():
                fitting = [one for one in piece.fields if one.is_numeric or (extreme and one.type == "date")]
                if fitting:
                    found.append((name, choose(reading, piece, fitting)))
                    reading.use(cue, piece)
    return found


def _how_much(reading: QuestionReading) -> list[tuple[Statistic, Field]]:
    """`How many pallets go to York?` and `How much weight ...` ask for a total."""
    for piece in reading.left()[:2]:
        asks = piece.lead == ("how", "much") if piece.lead else reading.unused_beside(piece, -1, "count")
        if asks and (field := _take_amount(reading, piece)):
            reading.doubts += [f"I added up {field.label}, and did not count its values."] * reading.has_word(
                "there"
            )
            return [("sum", field)]
    return []


def _take_amount(reading: QuestionReading, piece: Piece) -> Field | None:
    """The column of numbers that a piece names, if it could be added up."""
    fields = [field for field in piece.fields if field.type == "number" and not field.yes]
    after = reading.beside(piece, 1)
    if (
        not fields
        or "item" in piece.cues
        or (after and after.cues & set(COMPARING))
        or is_compared(reading, piece)
    ):
        return None
    reading.use(piece)
    return choose(reading, piece, fields)


def _leads_to_number(reading: QuestionReading, piece: Piece) -> bool:
    """In `the total of monthly charges`, total is no short name for a column TotalCharges."""
    after = reading.beside(piece, 1)
    return bool(after and after.lead in ((), ("of",), ("of", "the")) and ordered_fields(after.fields))


def _has_items_first(reading: QuestionReading) -> bool:
    if not (extreme := reading.find("highest", "lowest")):
        return False
    before, after = list(reading.pieces[: reading.pieces.index(extreme)]), reading.beside(extreme, 1)
    if after and after.start == extreme.start:  # One word, as in "the heaviest order", stands for both.
        before += filter(None, [reading.beside(after, 1)])
    is_bare = bool(after and not after.fields and not after.cues & {"and"})
    return is_bare or any("item" in piece.cues or piece.amount for piece in before)


def _measured(reading: QuestionReading, cue: Piece) -> list[Piece]:
    """The fields that follow the cue, or else the first number named anywhere: `tenure on average`."""
    pieces, passing = [], [*_STATISTICS, "and", "count"]
    piece = reading.beside(cue, 1, passing)
    while piece and piece.fields and not is_compared(reading, piece):
        pieces.append(piece)
        piece = reading.beside(joining, 1) if (joining := reading.unused_beside(piece, 1, "and")) else None
    if any(field.is_numeric or field.type == "date" for piece in pieces for field in piece.fields):
        return pieces
    numbers = [piece for piece in reading.left() if piece is not cue and ordered_fields(piece.fields)]
    return [piece for piece in numbers if not is_compared(reading, piece)][:1]
