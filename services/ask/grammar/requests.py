"""What a question wants of the items that it selects: a list, a count, a share or a statistic."""

from dataclasses import dataclass, field, replace

from ..queries.conditions import CLUSTER, NAME, Condition, Field, Filter
from ..queries.records import Figures, Statistic
from .comparisons import Found, choose
from .english import english
from .figures import is_compared, ordered_fields, take_statistics, take_weight
from .grouping import (
    COUNT,
    dates_in_question,
    is_denied_of,
    subject_of,
    take_figure_test,
    take_groups,
    take_size_test,
)
from .logic import joined
from .pieces import Piece
from .reading import QuestionReading
from .selection import find_conditions, named_items
from .shares import asks_of_all, take_base

_ORDERS = ("highest", "lowest", "commonest", "rarest", "sorted")


@dataclass
class ItemRequest:
    """share: what is counted as a share of the items that pass `where`. shown: the fields asked for.
    descending: None unless the question asks for the most or the least.
    throughout: the question is whether all of the items pass `share`.
    weight, having and of_all: as in `Figures`.
    """

    where: Filter = ()
    share: Filter = ()
    statistics: list[tuple[Statistic, Field]] = field(default_factory=list)
    groups: list[Field] = field(default_factory=list)
    shown: list[Field] = field(default_factory=list)
    ranked_by: Field | None = None
    descending: bool | None = None
    limit: int | None = None
    counts: bool = False
    throughout: bool = False
    weight: Field | None = None
    having: Condition | None = None
    of_all: bool = False

    @property
    def conditions(self) -> list[Condition]:
        return [condition for group in (*self.where, *self.share) for condition in group]

    @property
    def figures(self) -> Figures:
        return Figures(self.statistics, self.share, self.weight, self.having, self.of_all)

    @property
    def names(self) -> list[str]:
        return named_items(self.where)


def read_request(reading: QuestionReading) -> ItemRequest:
    request = ItemRequest(limit=reading.take_limit())
    subject = subject_of(reading)
    request.groups = take_groups(reading)
    of_groups = bool(subject or request.groups)
    request.having = take_size_test(reading) if of_groups else None
    request.weight = take_weight(reading)
    request.statistics = take_statistics(reading)
    if any(piece.values_of(NAME) for piece in reading.pieces):
        request.shown = _asked_of_item(reading)
    found = find_conditions(reading)
    is_open = of_groups and not (request.having or request.statistics)
    if is_open and (test := take_figure_test(reading, found)):
        statistic, tested = test
        request.statistics, request.having = [(statistic, tested.condition.field)], tested.condition
        found.remove(tested)
    _read_conditions(reading, request, found)
    request.counts = reading.take("count")
    _read_order(reading, request)
    _read_other_fields(reading, request)
    _read_comparison(reading, request)
    _extreme_of_groups(reading, request)
    if subject:
        _rank_subject(reading, request, subject)
        _deny_of_subject(reading, request, subject)
    if request.groups and not (request.share or request.statistics or request.having):
        request.of_all = reading.take("share")
    _doubt_nesting(reading, request)
    reading.skip("when", "among", "distinct" if request.groups else "")
    reading.use(
        *(piece for piece in reading.left() if "type" in piece.cues and _is_beside_field(reading, piece))
    )
    return request


def _read_conditions(reading: QuestionReading, request: ItemRequest, found: list[Found]) -> None:
    request.throughout = bool(found) and asks_of_all(reading)
    if found and (reading.find("share") or request.throughout):
        base = take_base(reading, found)
        request.share = joined(reading, [one for one in found if one not in base])
        found = base
    request.where = joined(reading, found)


def _rank_subject(reading: QuestionReading, request: ItemRequest, subject: Piece) -> None:
    """`Which carrier has the most pallets?` adds them up, and `has the order with the most` does not."""
    by, own = request.ranked_by, [field for field in request.shown if field in subject.fields]
    cue = next((piece for piece in reading.pieces if piece.cues & {"highest", "lowest"}), None)
    if not (by and own and cue):
        return
    near = [reading.beside(cue, -1), reading.beside(cue, 1, ["highest", "lowest"])]
    if any(piece and "item" in piece.cues for piece in near) or cue.text.lower() in english().rewrites:
        return
    statistic: Statistic = "highest" if request.descending else "lowest"
    if by.type == "number" and cue.text.lower() in english().adding_up:
        statistic = "sum"
    elif by.type != "date":
        reading.doubts.append(
            f"I went by the single {statistic} {by.label}. Else ask for its total or average."
        )
    request.groups, request.statistics, request.ranked_by = own, [(statistic, by)], None
    request.limit = None if request.limit == 1 else request.limit


def _deny_of_subject(reading: QuestionReading, request: ItemRequest, subject: Piece) -> None:
    """`Which carriers take no chemicals?` asks for those of whose items none passes."""
    if request.where and any("all" in piece.lead[1:] for piece in reading.pieces[1:]):
        reading.doubts.append("I list those with any such item, and not only those with nothing else.")
    if not (request.groups and request.where and is_denied_of(reading, subject)):
        return
    denied, *others = request.where
    is_plain = all(one.negated for one in denied) and not any(one.negated for each in others for one in each)
    if request.statistics or request.share or request.having or not is_plain:
        reading.doubts.append(
            f"I tested each {reading.vocabulary.noun}, and not each {request.groups[0].label}."
        )
        return
    request.where, request.share = (), [[replace(one, negated=False) for one in denied], *others]
    request.having = Condition(COUNT, "is", (0,), ("0",))


def _extreme_of_groups(reading: QuestionReading, request: ItemRequest) -> None:
    """`Who has the lowest dose in each ward?` gets each ward's figure."""
    if request.ranked_by and request.groups:
        request.statistics = [("highest" if request.descending else "lowest", request.ranked_by)]
        request.ranked_by = request.descending = request.limit = None
        reading.doubts.append("I give the figure for each group, and not the items that have it.")


def _doubt_nesting(reading: QuestionReading, request: ItemRequest) -> None:
    """`How many of the 10 oldest died?` takes two queries, so its order is handed back as not understood.

    Where that would leave a different question, the whole is handed back.
    """
    sums_up = request.statistics or request.share or request.counts
    of_groups = request.groups and not ordered_fields(request.groups)
    of_extreme = any(field.is_ordered and _follows_extreme(reading, field) for field in request.groups)
    if request.statistics and request.share:
        reading.doubts.append("I give the figure and the share side by side, and not one of the other.")
    is_astray = (request.weight and not request.share) or (request.having and not request.groups)
    if request.groups:  # A figure for each group has no place for a field that is only named.
        unshown = set(request.shown) - set(request.groups)
        reading.used -= {piece for piece in reading.pieces if unshown & set(piece.fields)}
    if is_astray or (sums_up and of_extreme):
        reading.used.clear()
    if sums_up and (request.ranked_by or (request.limit and not of_groups)):
        reading.used -= {piece for piece in reading.pieces if piece.cues & set(_ORDERS) or piece.amount}


def _follows_extreme(reading: QuestionReading, field: Field) -> bool:
    before = (reading.beside(piece, -1) for piece in reading.pieces if field in piece.fields)
    return any(piece and piece.cues & {"highest", "lowest"} for piece in before)


def _is_beside_field(reading: QuestionReading, piece: Piece) -> bool:
    return any(other and other.fields for other in (reading.beside(piece, -1), reading.beside(piece, 1)))


def _read_comparison(reading: QuestionReading, request: ItemRequest) -> None:
    """`average age of men and women` is a figure for each, and not one for both."""
    apart = reading.has_word("compare", "compared", "versus", "vs") or (
        (request.statistics or request.share) and reading.has_word("and")
    )
    for group in request.where if apart else ():
        field = group[0].field
        several = len(group) > 1 or (group[0].test == "is" and len(group[0].words) > 1)
        if (
            several
            and (field.type == "category" or field.yes)
            and all(other.field == field for other in group)
        ):
            request.groups += [field] * (field not in request.groups)
    reading.skip("compare" if request.groups else "")


def _asked_of_item(reading: QuestionReading) -> list[Field]:
    """Of a named item, a field that is given no value is asked for."""
    shown = []
    given = {value.field for piece in reading.pieces for value in piece.values if not piece.fields}
    for piece in reading.left():
        is_clause = piece.values and reading.find("clause")
        if piece.fields and not (is_clause or given & set(piece.fields) or is_compared(reading, piece)):
            shown += piece.fields
            reading.use(piece)
    return shown


def _read_order(reading: QuestionReading, request: ItemRequest) -> None:
    cue = reading.find(*_ORDERS)
    if cue is None:
        return
    ordered = [piece for piece in reading.left() if ordered_fields(piece.fields)]
    # In "the age of the one with the highest dose", it is the field after the cue that ranks.
    ordered.sort(key=lambda piece: piece.start < cue.start)
    others = [piece for piece in ordered[1:] if reading.unused_beside(piece, -1, *_ORDERS)]
    reading.doubts += [f"I ranked by one thing only, and not by “{piece.text}”." for piece in others]
    if not (request.statistics or request.share or cue.cues & {"commonest", "rarest"}):
        if ordered:
            request.ranked_by = choose(reading, ordered[0], ordered_fields(ordered[0].fields))
            reading.use(ordered[0])
        elif cue.text.lower() in english().by_date and len(dates := dates_in_question(reading)) == 1:
            request.ranked_by = dates[0]
    if (
        request.ranked_by
        or request.groups
        or any(piece.fields for piece in reading.left())
        or _basket(reading)
        or reading.find("cluster")
    ):
        request.descending = not reading.find("lowest", "rarest") and bool(
            reading.find("highest", "commonest")
        )
        if request.ranked_by and not request.limit and cue.cues.isdisjoint({"sorted"}):
            after = reading.beside(cue, 1)
            several = cue.text.lower() in ("top", "bottom") or (
                after and "item" in after.cues and after.text[-1] == "s"
            )
            request.limit = 10 if several else 1
        reading.take(*_ORDERS)


def _basket(reading: QuestionReading) -> Field | None:
    return next(
        (field for field in reading.vocabulary.fields if field.is_plural and field.source == "column"), None
    )


def _read_other_fields(reading: QuestionReading, request: ItemRequest) -> None:
    """A field that is only named is grouped by if the question opens with it, and else shown."""
    sums_up = request.statistics or request.share or request.counts
    ranks_groups = request.descending is not None and not request.ranked_by
    for piece in reading.left():
        if not piece.fields or piece.fields[0] in (condition.field for condition in request.conditions):
            reading.use(piece if piece.fields else None)
            continue
        chosen = choose(reading, piece, piece.fields)
        earlier = reading.pieces[: reading.pieces.index(piece)]
        opens = not any("item" in other.cues for other in earlier) and not reading.find("when")
        # Beside a column of patients, "the share of patients" still asks for one figure.
        if "item" in piece.cues and earlier and (request.groups or request.share or request.statistics):
            reading.notes.append(f"Every row counts, also where several have one {chosen.label}.")
        elif (
            ranks_groups
            or reading.unused_beside(piece, -1, "distinct")
            or (opens and chosen.type in ("category", "list") and not request.ranked_by)
            or (sums_up and chosen.type == "text" and opens)
        ):
            request.groups.append(chosen)
        elif sums_up:
            continue
        else:
            request.shown.append(chosen)
        reading.use(piece)
    if (request.statistics or request.share) and reading.take("cluster"):
        request.groups.append(CLUSTER)
    if ranks_groups and not request.groups and (basket := _basket(reading)):
        request.groups.append(basket)
