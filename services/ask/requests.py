"""What a question wants of the items that it selects: a list, a count, a share or a statistic."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import get_args

from ...storage.ask.conditions import CLUSTER, NAME, Condition, Field, Filter
from ...storage.ask.records import Statistic
from .comparisons import Found, choose
from .english import english
from .pieces import Piece
from .reading import Reading
from .selection import find_conditions, joined, named_items

_STATISTICS: tuple[Statistic, ...] = get_args(Statistic)
_ORDERS = ("highest", "lowest", "commonest", "rarest", "sorted")


@dataclass
class Request:
    """share: what is counted as a share of the items that pass `where`. shown: the fields asked for.
    descending: None unless the question asks for the most or the least.
    throughout: the question is whether all of the items pass `share`.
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

    @property
    def conditions(self) -> list[Condition]:
        return [condition for group in (*self.where, *self.share) for condition in group]

    @property
    def names(self) -> list[str]:
        return named_items(self.where)


def read_request(reading: Reading) -> Request:
    request = Request(limit=reading.take_limit())
    request.groups = [*_with_and_without(reading), *_groups(reading)]
    request.statistics = _statistics(reading)
    if any(piece.values_of(NAME) for piece in reading.pieces):
        request.shown = _asked_of_item(reading)
    found = find_conditions(reading)
    request.throughout = bool(found) and _asks_of_all(reading)
    if found and ((share := reading.find("share")) or request.throughout):
        base = _base_of_share(reading, share, found) if share else _all_but_last(reading, found)
        reading.take("share", "among")
        request.share = joined(reading, [one for one in found if one not in base])
        found = base
    request.where = joined(reading, found)
    request.counts = reading.take("count")
    _read_order(reading, request)
    _read_other_fields(reading, request)
    _read_comparison(reading, request)
    _extreme_of_groups(reading, request)
    _doubt_nesting(reading, request)
    reading.skip("when", "among", "distinct" if request.groups else "")
    reading.use(
        *(piece for piece in reading.left() if "type" in piece.cues and _is_beside_field(reading, piece))
    )
    return request


def _asks_of_all(reading: Reading) -> bool:
    """`Do all smokers have anaemia?`"""
    words, lists = [token.word for token in reading.question.tokens[:2]], english()
    return words[0] in lists.verbs and words[-1] in lists.universals


def _with_and_without(reading: Reading) -> list[Field]:
    """`with and without diabetes` asks for both sides."""
    for piece in reading.left():
        negation = reading.unused_beside(piece, -1, "not")
        joining = negation and reading.unused_beside(negation, -1, "and", "or")
        if joining and joining.lead[-1:] in (("with",), ("do",)):
            if flags := [field for field in piece.fields if field.yes and field.source == "column"]:
                reading.use(piece, negation, joining)
                return [choose(reading, piece, flags)]
            reading.doubts.append(f"I answered only for those without “{piece.text}”.")
    return []


def _extreme_of_groups(reading: Reading, request: Request) -> None:
    """`Who has the lowest dose in each ward?` gets each ward's figure."""
    if request.ranked_by and request.groups:
        request.statistics = [("highest" if request.descending else "lowest", request.ranked_by)]
        request.ranked_by = request.descending = request.limit = None
        reading.doubts.append("I give the figure for each group, and not the items that have it.")


def _doubt_nesting(reading: Reading, request: Request) -> None:
    """`How many of the 10 oldest died?` takes two queries, so its order is handed back as not understood."""
    sums_up = request.statistics or request.share or request.counts
    of_groups = request.groups and not any(map(_is_ordered, request.groups))
    if sums_up and (request.ranked_by or (request.limit and not of_groups)):
        reading.used -= {piece for piece in reading.pieces if piece.cues & set(_ORDERS) or piece.amount}


def _is_beside_field(reading: Reading, piece: Piece) -> bool:
    return any(other and other.fields for other in (reading.beside(piece, -1), reading.beside(piece, 1)))


def _read_comparison(reading: Reading, request: Request) -> None:
    """`average age of men and women` is a figure for each, and not one for both."""
    apart = reading.has_word("compare", "compared", "versus", "vs") or (
        request.statistics and reading.has_word("and")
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


def _groups(reading: Reading) -> list[Field]:
    """The fields after `by`, `per` or `each`. After `top 5`, a number after `by` is an order and no group."""
    groups: list[Field] = []
    ranking = reading.find("highest", "lowest", "sorted")
    for piece in reading.left():
        per, joining = reading.unused_beside(piece, -1, "per"), reading.unused_beside(piece, -1, "and")
        follows = joining and groups and (last := reading.beside(joining, -1)) and groups[-1] in last.fields
        after = reading.beside(piece, 1, ["is"])
        if not (per or follows or {"by", "each", "across"} & set(piece.lead)):
            continue
        if after and (after.cues & {"more", "less"} or any(v.field in piece.fields for v in after.values)):
            continue
        fields = piece.fields or [CLUSTER] * ("cluster" in piece.cues)
        if not fields and piece.text.lower() in ("year", "years"):
            fields = _dates_in_question(reading)
        elif fields and ranking and not per and _is_ordered(fields[0]):
            continue
        if per and not fields and "item" in piece.cues and reading.find("average"):
            reading.use(per)
        if fields:
            groups.append(choose(reading, piece, fields))
            reading.use(piece, per)
    return groups


def _dates_in_question(reading: Reading) -> list[Field]:
    for piece in reading.left():
        if dates := [field for field in piece.fields if field.type == "date"]:
            reading.use(piece)
            return dates
    default = reading.vocabulary.key_term(english().default_date)
    return [default] if default else [field for field in reading.vocabulary.fields if field.type == "date"]


def _is_ordered(field: Field) -> bool:
    return (field.is_numeric or field.type == "date") and not field.yes


def _statistics(reading: Reading) -> list[tuple[Statistic, Field]]:
    """`average and median tenure`, `total weight and area`. The item with `the highest` is a ranking."""
    found: list[tuple[Statistic, Field]] = []
    ranks = reading.has_word("which", "who", "top", "bottom") or _has_items_first(reading)
    ranks = ranks or reading.find("average", "median", "share")
    for cue in [piece for piece in reading.left() if not piece.fields or _leads_to_number(reading, piece)]:
        if reading.unused_beside(cue, -1, "more", "at_least", "less", "at_most"):
            continue
        for name in _STATISTICS:
            extreme = name in ("highest", "lowest")
            asked = (name in cue.cues and not (extreme and ranks)) or (extreme and "range" in cue.cues)
            for piece in _measured(reading, cue) if asked else ():
                fitting = [one for one in piece.fields if one.is_numeric or (extreme and one.type == "date")]
                if fitting:
                    found.append((name, choose(reading, piece, fitting)))
                    reading.use(cue, piece)
    return found


def _leads_to_number(reading: Reading, piece: Piece) -> bool:
    """In `the total of monthly charges`, total is no short name for a column TotalCharges."""
    after = reading.beside(piece, 1)
    return bool(after and after.lead in ((), ("of",), ("of", "the")) and any(map(_is_ordered, after.fields)))


def _has_items_first(reading: Reading) -> bool:
    extreme = reading.find("highest", "lowest")
    before = reading.pieces[: reading.pieces.index(extreme)] if extreme else []
    after = extreme and reading.beside(extreme, 1)
    return any("item" in piece.cues or piece.amount for piece in before) or bool(
        after and not after.fields and not after.cues & {"and"}
    )


def _measured(reading: Reading, cue: Piece) -> list[Piece]:
    """The fields that follow the cue, or else the first number named anywhere: `tenure on average`."""
    pieces, passing = [], [*_STATISTICS, "and", "count"]
    piece = reading.beside(cue, 1, passing)
    while piece and piece.fields and not _is_compared(reading, piece):
        pieces.append(piece)
        piece = reading.beside(joining, 1) if (joining := reading.unused_beside(piece, 1, "and")) else None
    if any(field.is_numeric or field.type == "date" for piece in pieces for field in piece.fields):
        return pieces
    numbers = [piece for piece in reading.left() if piece is not cue and any(map(_is_ordered, piece.fields))]
    return [piece for piece in numbers if not _is_compared(reading, piece)][:1]


def _is_compared(reading: Reading, piece: Piece) -> bool:
    after = reading.beside(piece, 1, ["more", "less", "at_least", "at_most", "between", "is", "not"])
    if not (after and after.amount) or after.values:
        return False
    return after.amount.period is None or any(field.type == "date" for field in piece.fields)


def _asked_of_item(reading: Reading) -> list[Field]:
    """Of a named item, a field that is given no value is asked for."""
    shown = []
    given = {value.field for piece in reading.pieces for value in piece.values if not piece.fields}
    for piece in reading.left():
        is_clause = piece.values and reading.find("clause")
        if piece.fields and not (is_clause or given & set(piece.fields) or _is_compared(reading, piece)):
            shown += piece.fields
            reading.use(piece)
    return shown


def _base_of_share(reading: Reading, share: Piece, found: list[Found]) -> list[Found]:
    """The conditions that say of what the share is taken."""
    if among := reading.find("among"):
        later = [one for one in found if one.pieces[0].start > among.start]
        later = [one for one in later if among.start > share.start or one.pieces[0].start < share.start]
        if len(later) < len(found):
            return later
    if (before := reading.beside(share, -1)) and any(before in one.pieces for one in found):
        return [one for one in found if before not in one.pieces]
    tokens, lists = reading.question.tokens, english()
    for previous, token in pairwise(tokens):
        is_verb = (
            token.start > share.start and token.word in lists.verbs and previous.word not in lists.relatives
        )
        if is_verb and len(base := [one for one in found if one.pieces[0].start < token.start]) < len(found):
            return base
    return _all_but_last(reading, found)


def _all_but_last(reading: Reading, found: list[Found]) -> list[Found]:
    """Without a verb to part them, the share is of the last condition, with any that are joined to it."""
    start = len(found) - 1
    while start and reading.unused_beside(_opening(reading, found[start]), -1, "and", "or"):
        start -= 1
    if start and "with" in found[start].pieces[0].lead:
        reading.doubts.append("The share can be read in two ways. Check how it was understood.")
    return found[:start]


def _opening(reading: Reading, found: Found) -> Piece:
    return reading.unused_beside(found.pieces[0], -1, "not") or found.pieces[0]


def _read_order(reading: Reading, request: Request) -> None:
    cue = reading.find(*_ORDERS)
    if cue is None:
        return
    ordered = [piece for piece in reading.left() if any(map(_is_ordered, piece.fields))]
    # In "the age of the one with the highest dose", it is the field after the cue that ranks.
    ordered.sort(key=lambda piece: piece.start < cue.start)
    others = [piece for piece in ordered[1:] if reading.unused_beside(piece, -1, *_ORDERS)]
    reading.doubts += [f"I ranked by one thing only, and not by “{piece.text}”." for piece in others]
    if not (request.statistics or request.share or cue.cues & {"commonest", "rarest"}):
        if ordered:
            request.ranked_by = choose(reading, ordered[0], list(filter(_is_ordered, ordered[0].fields)))
            reading.use(ordered[0])
        elif cue.text.lower() in english().by_date and len(dates := _dates_in_question(reading)) == 1:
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


def _basket(reading: Reading) -> Field | None:
    return next(
        (field for field in reading.vocabulary.fields if field.is_plural and field.source == "column"), None
    )


def _read_other_fields(reading: Reading, request: Request) -> None:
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
