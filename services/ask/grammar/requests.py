"""What a question wants of the items that it selects: a list, a count, a share, figures or a ranking."""

from collections import defaultdict
from dataclasses import dataclass, replace

from ..queries.conditions import CLUSTER, PARTY, Condition, Field, Filter, conditions_of
from ..queries.records import Figures
from .comparisons import compared, the_date
from .english import english
from .language import key, phrase_words
from .reading import Found, QuestionReading
from .selection import find_conditions, joined
from .shapes import Part, parts_in_roles

_EXTREMES = ("highest", "lowest")
_STATISTICS = ("average", "median", "standard deviation", "variance", "sum", "correlation", *_EXTREMES)
_SEVERAL = 10
"""How many items a ranking gives when the question speaks of several and names no number."""
Roles = defaultdict[str, list[Part]]


@dataclass
class Request:
    """subject: the items that are named, of which `where` is then asked rather than used to select.

    descending: the order of a ranking, or of the groups by their first figure.
    is_closed: the question asks for a yes or a no.
    """

    where: Filter
    subject: Filter
    shown: list[Field]
    figures: Figures
    sums_up: bool
    ranked_by: Field | None
    descending: bool | None
    limit: int | None
    is_closed: bool

    @property
    def conditions(self) -> list[Condition]:
        return conditions_of([*self.where, *self.figures.share, self.figures.sides])


def read_request(reading: QuestionReading) -> Request:
    opening, *parts = parts_in_roles(reading, find_conditions(reading))
    roles: Roles = defaultdict(list)
    for part in parts:
        is_shown = "named" in opening.tags and "field" in part.tags and not {"asks"} & opening.tags
        is_shown = is_shown or ("field" in part.tags and not part.found)
        roles[part.role or "shown" * is_shown].append(part)
        is_joint = part.tags & {"and", "or"} and part.role in ("", "part") and not roles["shown"]
        reading.use(*(() if is_joint else part.pieces[: 1 if part.found else None]))
    for part in roles.pop("either", ()):
        roles[("part", "")[reading.choose(part.pieces[0], ["by share", "by number"])]].append(part)
    shown, figures = _shown(reading, roles), _figures(reading, roles)
    if shown and shown[0].is_numeric and not (roles["subject"] or roles["rank"] or reading.opening == "list"):
        signs = [roles["shown"][0].pieces[0].text.lower().startswith("total")]
        signs.append("which" in opening.tags or reading.opening == "total")
        if all(signs) or (any(signs) and reading.choose("a number of many items", ["each", "the total"])):
            figures = figures._replace(statistics=[("sum", one) for one in shown if one.is_numeric])
    before = reading.beside(roles["group"][0].pieces[0], -1) if roles["group"][1:] else None
    if before and before.cues & {"count", "distinct"} and not roles["group"][0].pieces[0].lead:
        figures = figures._replace(groups=figures.groups[1:], distinct=figures.groups[0])
    sums_up = bool(roles["counts"] or any(figures))
    order = next((part.pieces[0] for part in [*roles["rank"], *roles["order"]]), None)
    limit = next((part.pieces[0].amount for part in roles["limit"]), None)
    by = roles["by"][0].field if roles["by"] else the_date(reading) if roles["rank"] else None
    several = _SEVERAL if any({"item", "plural"} <= part.tags for part in parts) else 1
    nonzero = [[~Condition(one, "is", (0,), ("0",))] for _, one in figures.statistics if roles["nonzero"]]
    if roles["nonzero"] and not nonzero:
        reading.refuse(*roles["nonzero"][0].pieces)
    figures = _by_id(reading, figures, sums_up, bool(by), _founds(roles[""]))
    sums_up = sums_up or (any(figures) and not shown and "asks" not in opening.tags)
    request = Request(
        [*joined(reading, _founds(roles[""])), *nonzero],
        joined(reading, _founds(roles["subject"])),
        shown,
        figures,
        sums_up,
        by,
        order and bool(order.cues & {"highest", "commonest", "rising"}),
        limit.whole if limit else several if by else None,
        bool(roles["verdict"]) or ("asks" in opening.tags and not sums_up),
    )
    if not (figures.statistics or shown or by or roles["counts"]) and _asks_worth(reading):
        reading.refuse(reason="Say which column's figure is wanted, and whether its total or its average.")
    asks_party = "who" in opening.tags and (reading.vocabulary.contracts or figures.statistics)
    if (limit and not order) or (asks_party and PARTY not in [*shown, *figures.groups] and not figures.sides):
        reading.refuse(*(part.pieces[0] for part in [*roles["limit"], *roles["stat"]]))
    return request


def _asks_worth(reading: QuestionReading) -> bool:
    leads = (one.lead for one in reading.pieces if (one.field or one.condition) and "," not in one.lead)
    placed = set().union(*leads, *(phrase_words(one.text) for one in reading.pieces))
    return not reading.vocabulary.contracts and reading.has_word(*set(english().of_worth) - placed)


def _founds(parts: list[Part]) -> list[Found]:
    return [part.found for part in parts if part.found]


def _fields(parts: list[Part]) -> list[Field]:
    return list(dict.fromkeys(part.field for part in parts if part.field))


def _shown(reading: QuestionReading, roles: Roles) -> list[Field]:
    """`when` asks for a date and `how long` for a length, which of a document is its term."""
    shown, cues = _fields(roles["shown"]), {tag for part in roles[""] for tag in part.tags}
    cues -= {"when"} if roles["rank"] and not roles["by"] else set()
    shown = [one for one in shown if one.type == "date" and "when" in cues] or shown
    has_passages = roles["subject"] and any(piece.topic for piece in reading.pieces)
    if "how_long" in cues and not shown and not _founds(roles[""]):
        shown = [term for term in [reading.vocabulary.key_term("term")] if term]
    for cue, types in (("when", {"date"}), ("how_long", {"duration", "number"})):
        if cue in cues and not has_passages and not types & {field.type for field in shown}:
            reading.refuse(*(piece for piece in reading.pieces if cue in piece.cues))
    if roles["subject"] and cues & {"count", "how_much", "must"} and not (shown or has_passages):
        reading.refuse()
    return shown


def _figures(reading: QuestionReading, roles: Roles) -> Figures:
    cues = [cue for part in roles["stat"] for cue in (*_STATISTICS, "range") if cue in part.pieces[0].cues]
    cues += [cue for part in roles["stat"] for cue in part.pieces[0].cues if cue.endswith(" percentile")]
    kinds = [kind for cue in cues for kind in (_EXTREMES if cue == "range" else [cue])]
    groups = [_group(reading, part) for part in roles["group"]]
    many = [one for one in groups if one.is_numeric and not (one.grain or reading.vocabulary.values.get(one))]
    if groups[1:] and not kinds and set(many) - set(reading.vocabulary.ids.values()):
        reading.refuse(reason=f"Say which figure of {many[0].label} is wanted, such as its total or average.")
    is_added = any(part.pieces[0].text.lower().startswith("total") for part in roles["unsaid"])
    is_added = is_added or any("adding" in part.tags for part in roles["order"])
    overall = "average" if roles["mean"] else "count" * bool(roles["having"] and reading.opening == "how")
    is_plain = kinds == ["average"] and not (roles["having"] or roles["order"] or groups[1:])
    if is_plain and set(groups) & reading.vocabulary.shared_ids:
        is_added, overall = True, "average"  # The average weight per order is that of the orders' totals.
    if roles["total"] or (is_added and (roles["unsaid"] or overall)):
        kinds = ["sum"]
    elif roles["unsaid"] and reading.has_word(*english().on_average) and _ends_in_plural(reading):
        kinds = ["average"]
    elif roles["unsaid"]:
        extremes = [cue for part in roles["order"] for cue in part.pieces[0].cues & {*_STATISTICS}]
        kinds = ["average", "sum", *extremes]
        kinds = [kinds[reading.choose("a group's figure", kinds)]]
    measured = _fields([*roles["measure"], *roles["total"], *roles["unsaid"]])
    if any(one.type == "date" for one in measured) and set(kinds or ["average"]) - {*_EXTREMES}:
        reading.refuse(*roles["measure"][0].pieces)
    sides = [found.condition for found in _founds(roles["side"])]
    share, having = joined(reading, _founds(roles["part"])), None
    for extent in (part.extent for part in roles["having"] if part.extent):
        having = compared(reading, measured[0] if measured else Field("size", "number"), extent)
    for found in _founds(roles["none"]):
        share, having = [[~found.condition]], Condition(Field("share", "number"), "is", (0,), ("0",))
    sides += [~side for side in sides if len(sides) == 1]
    statistics = [(kind, field) for field in measured for kind in kinds or ["average"]]
    weight = next(iter(_fields(roles["weight"])), None)
    return Figures(groups, sides, statistics, share, weight, having, bool(roles["of_all"]), overall=overall)


def _ends_in_plural(reading: QuestionReading) -> bool:
    return reading.question.wording.endswith("s") and not reading.question.wording.endswith("ss")


def _group(reading: QuestionReading, part: Part) -> Field:
    piece = part.pieces[0]
    after = reading.beside(piece, 1)
    if piece.field and piece.field.is_numeric and after and "band" in after.cues:
        return replace(piece.field, grain="decade") if piece.field.unit == "year" else reading.refuse(after)
    if "period" not in piece.cues:
        lists = [one for one in reading.vocabulary.fields if one.is_plural and one.source == "column"]
        field = piece.field or (CLUSTER if "cluster" in piece.cues else next(iter(lists), None))
        return field or reading.refuse(piece)
    grain = next(one for one in ("day", "week", "month", "quarter", "year") if one in piece.text.lower())
    return replace(the_date(reading), grain=grain)


def _by_id(
    reading: QuestionReading, figures: Figures, sums_up: bool, is_ranked: bool, founds: list[Found]
) -> Figures:
    """An order may fill several rows. Orders are then counted by their id, and added up, but no more."""
    for piece in reading.pieces:
        column = reading.vocabulary.ids.get(key([piece.text.lower()]), piece.field)
        if not column or column not in reading.vocabulary.shared_ids or column in figures.groups:
            continue
        if any(other.tests(column) for other in reading.pieces):
            continue
        is_measured = any(one.condition.field.is_numeric for one in founds)
        is_added = all(one == "sum" for one, _ in figures.statistics)
        if is_ranked or is_measured or figures.share or figures.of_all or not is_added:
            noun = piece.text.removesuffix("s")
            reading.refuse(reason=f"One {noun} can fill several rows. Ask about rows, or about its total.")
        if not sums_up:
            return figures._replace(groups=[column])
        figures = figures._replace(distinct=None if figures.statistics else figures.distinct or column)
    return figures
