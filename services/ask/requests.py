"""What a question wants of the items that it selects: a list, a count, a share or a statistic."""

from dataclasses import dataclass, field
from itertools import pairwise

from ...storage.ask.conditions import CLUSTER, NAME, Condition, Field, Filter
from ...storage.ask.records import Statistic
from .comparisons import Found, choose
from .english import english
from .pieces import Piece
from .reading import Reading
from .selection import find_conditions, joined, named_items

_STATISTICS: tuple[Statistic, ...] = ("average", "median", "sum", "highest", "lowest")


@dataclass
class Request:
    """share: what is counted as a share of the items that pass `where`. shown: the fields asked for.
    descending: None unless the question asks for the most or the least.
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

    @property
    def conditions(self) -> list[Condition]:
        return [condition for group in (*self.where, *self.share) for condition in group]

    @property
    def names(self) -> list[str]:
        return named_items(self.where)


def read_request(reading: Reading) -> Request:
    request = Request(limit=reading.take_limit())
    request.groups = _groups(reading)
    request.statistics = _statistics(reading)
    if any(piece.values_of(NAME) for piece in reading.pieces):
        request.shown = _asked_of_item(reading)
    found = find_conditions(reading)
    if (share := reading.find("share")) and found:
        base = _base_of_share(reading, share, found)
        reading.take("share", "among")
        request.share = joined(reading, [one for one in found if one not in base])
        found = base
    request.where = joined(reading, found)
    request.counts = reading.take("count")
    _read_order(reading, request)
    _read_other_fields(reading, request)
    _read_comparison(reading, request)
    reading.skip("when", "among", "distinct" if request.groups else "")
    reading.use(
        *(piece for piece in reading.left() if "type" in piece.cues and _is_beside_field(reading, piece))
    )
    return request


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
        if several and field.type == "category" and all(other.field == field for other in group):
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
    for cue in [piece for piece in reading.left() if not piece.fields]:
        for name in _STATISTICS:
            extreme = name in ("highest", "lowest")
            asked = (name in cue.cues and not (extreme and ranks)) or (extreme and "range" in cue.cues)
            for piece in _measured(reading, cue) if asked else ():
                fitting = [one for one in piece.fields if one.is_numeric or (extreme and one.type == "date")]
                if fitting:
                    found.append((name, choose(reading, piece, fitting)))
                    reading.use(cue, piece)
    return found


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
    numbers = [piece for piece in reading.left() if any(map(_is_ordered, piece.fields))]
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
    return found[:-1]


def _read_order(reading: Reading, request: Request) -> None:
    cue = reading.find("highest", "lowest", "commonest", "rarest", "sorted")
    if cue is None:
        return
    ordered = [piece for piece in reading.left() if any(map(_is_ordered, piece.fields))]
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
        reading.take("highest", "lowest", "commonest", "rarest", "sorted")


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
        if (
            ranks_groups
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
