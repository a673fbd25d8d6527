"""A question's parts with their tags, and the roles that the patterns of `shapes.yaml` give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from ..queries.conditions import CLAUSE, CLUSTER, NAME, PARTY, TITLE, Field
from .comparisons import Extent, extent_at
from .english import english
from .meanings import MODES
from .reading import Found, Piece, QuestionReading
from .selection import are_rivals

_KINDS = {NAME: "name", PARTY: "party", TITLE: "title", CLAUSE: "clause_type", CLUSTER: "in_cluster"}
_BRACKETS = {"(": "(?:", "(?=": "(?=", "(?!": "(?!", "(?>": "(?>"}


@dataclass(eq=False)
class Part:
    tags: set[str]
    pieces: Sequence[Piece] = ()
    found: Found | None = None
    extent: Extent | None = None
    role: str = ""

    @property
    def field(self) -> Field | None:
        return self.found.condition.field if self.found else self.pieces[0].field if self.pieces else None


def parts_of(reading: QuestionReading, founds: Sequence[Found]) -> list[Part]:
    return [Part(_opening_tags(reading)), *_parts(reading, founds)]


def match_shape(shape: str, parts: Sequence[Part]) -> bool:
    """Whether the parts have this shape from end to end. If so, they are given its roles."""
    if matched := _compiled(shape).fullmatch(_spelt(parts)):
        _give_roles(matched, parts)
    return bool(matched)


def parts_in_roles(reading: QuestionReading, founds: Sequence[Found]) -> list[Part]:
    """Of a question about items. Raises Unreadable if it has no known shape."""
    parts = parts_of(reading, founds)
    for phrase in map(_compiled, _grammar()["phrases"]):
        while (matched := phrase.search(_spelt(parts))) and (given := _give_roles(matched, parts)):
            for part in given:
                part.tags = {part.role, *(tag for tag in part.tags if tag[0] == "@" or tag == "adding")}
    roles = {part.role for part in parts}
    states = {"named": "subject" in roles, "sided": "side" in roles, "grouped": roles & {"side", "group"}}
    parts[0].tags |= _holding(states)
    if not any(match_shape(shape, parts) for shape in _grammar()["shapes"]):
        odd = [part for part in parts[1:] if not part.role and part.tags.isdisjoint(english().usual_parts)]
        reading.refuse(*(piece for part in odd for piece in part.pieces))
    return parts


def _opening_tags(reading: QuestionReading) -> set[str]:
    opening, lists = reading.opening, english()
    asks = opening in lists.asking and "polite" not in reading.pieces[0].cues
    asks = asks or (opening in ("tell", "check", "can") and reading.has_word("if", "whether"))
    is_any = asks and reading.has_word("any", "there", "we", "anyone", "anything")
    selects = opening != "who" or not reading.vocabulary.contracts
    tags = {"open": True, "asks": asks, "lists": is_any or (selects and not asks), "who": opening == "who"}
    return _holding({opening: opening in ("what", "where")} | tags | {"which": opening in ("which", "what")})


def _holding(tags: Mapping[str, object]) -> set[str]:
    return {tag for tag, holds in tags.items() if holds}


def _parts(reading: QuestionReading, founds: Sequence[Found]) -> Iterator[Part]:
    starts = {found.first: found for found in founds}
    extents = {one.first: one for piece in reading.left() if (one := extent_at(reading, piece))}
    place = 0
    while place < len(reading.pieces):
        piece = reading.pieces[place]
        found, extent = starts.get(piece), extents.get(piece)
        last = found.last if found else extent.last if extent else piece
        pieces = reading.pieces[place : reading.pieces.index(last) + 1]
        tags = _lead_tags(piece) | (_condition_tags(reading, found, founds) if found else set())
        tags -= {"@they"} if found and found.condition.test == "present" else set()
        if extent:
            tags |= {"limit" if extent.test == "is" and piece.amount and piece.amount.whole else "extent"}
        elif not found or (len(pieces) == 1 and piece.field and piece.field.yes):
            tags |= _piece_tags(reading, piece)
        if found or not (piece in reading.used or piece.cues & {"polite", "is"}):
            yield Part(tags, pieces, found, extent)
        place += 1 if found and found.condition.field.source == "provision" else len(pieces)


def _lead_tags(piece: Piece) -> set[str]:
    lists, lead = english(), piece.lead
    verbs = [place for place, word in enumerate(lead) if word in lists.verbs]
    is_main = verbs and not set(lead[: verbs[-1]][-2:]) & set(lists.relatives)
    tags = {"verb": is_main, "who": set(lead) & set(lists.relatives), "bare": not lead, "comma": "," in lead}
    tags |= {"by": lead[-1:] in (("by",), ("across",)), "have": set(lead) & {"have", "has", "with"}}
    tags |= {"they": {"they", "their"} & set(lead) and not piece.amount and "who" not in lead}
    tags |= {"do": lead[:1] == ("what",) and set(lead) & {"do", "does"}}
    words = set(lead) & {"of", "for", "to", "with", "any", "both", "s"}
    return {f"@{tag}" for tag in words | _holding(tags)}


def _piece_tags(reading: QuestionReading, piece: Piece) -> set[str]:
    text, field, lists = piece.text.lower(), piece.field, english()
    is_whole = sum(other.text == piece.text for other in reading.pieces) == 1
    tags: dict[str, object] = {"adding": text in lists.adding_up, "dated": text in lists.by_date and is_whole}
    tags |= {"plural": text.endswith("s"), "rate": text in lists.rates, "adverb": text.startswith("how")}
    if field:
        is_named = field.type in ("category", "list") or (field.type == "text" and field != TITLE)
        is_named = is_named or field.name.lower() == "year"
        tags |= {"field": True, "ordered": field.is_ordered, "number": field.is_numeric, "flag": field.yes}
        tags |= {"category": is_named and not field.yes, "kinds": field.yes[1:], "date": field.type == "date"}
        tags |= {"target": field == reading.vocabulary.target}
        tags |= {"continuous": field.is_numeric and not reading.vocabulary.values.get(field)}
        is_tested = any(one.amount for one in reading.left()) or reading.free(piece, -1, "per")
        is_counted = reading.opening == "how" and not ("by" in piece.lead or is_tested)
        if is_counted and field in reading.vocabulary.shared_ids:
            return {"item", "plural"}
    return {cue.replace(" ", "_") for cue in piece.cues if cue[0].isalpha()} | _holding(tags)


def _condition_tags(reading: QuestionReading, found: Found, founds: Sequence[Found]) -> set[str]:
    condition, first, _ = found
    field, before = condition.field, reading.beside(first, -1)
    alike = [one.condition for one in founds if one is not found and one.condition.field == field]
    is_outcome = field == reading.vocabulary.target
    is_verb = first.text.endswith("ed") or is_outcome or first.topic or first.cues & set(MODES)
    tags = {"cond": True, "outcome": is_outcome, "negated": condition.negated, "date": field.type == "date"}
    tags["alike"] = bool(alike) and not field.is_plural and field != NAME
    tags |= {"joined": before and before.cues & {"and", "or"}}
    tags["rival"] = tags["alike"] and any(are_rivals(condition, one) or one == ~condition for one in alike)
    tags |= {"verbal": is_verb and set(first.lead) <= {"also"}, "none": first.text.lower() in ("no", "never")}
    tags |= {"abstract": first.text.lower() in english().abstract}
    tags |= {"target": is_outcome, "measured": field.is_ordered, "aged": field.unit == "year"}
    for own, tag in _KINDS.items():
        tags[tag] = field == own and not condition.negated and condition.test != "present"
    is_id = field in set(reading.vocabulary.ids.values()) - reading.vocabulary.shared_ids
    tags["name"] = tags["name"] or (is_id and condition.test == "is" and not condition.negated)
    return _holding(tags)


def _spelt(parts: Sequence[Part]) -> str:
    return "".join(f"< any {' '.join(part.tags)} >" for part in parts)


def _give_roles(matched: re.Match[str], parts: Sequence[Part]) -> list[Part]:
    """Returns the parts that had none before."""
    given = []
    for name in matched.re.groupindex:
        first, last = (matched.string.count("<", 0, max(at, 0)) for at in matched.span(name))
        for part in (part for part in parts[first:last] if not part.role):
            part.role = name.rpartition("_")[0]
            given.append(part)
    return given


@cache
def _grammar() -> dict[str, Any]:
    return yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    while name := re.search(r"\b[A-Z_]+\b", pattern):
        # A choice among single parts is never taken back, or a long question could take exponential time.
        own = _grammar()["symbols"][name[0]]
        pattern = f"{pattern[: name.start()]}({'?>' * (' ' not in own)}{own}){pattern[name.end() :]}"
    terms: list[str] = []
    for token in re.findall(r"\w+:|\(\?[=!>]|\.?!?[@\w]+|\S", pattern):
        tag = token.lstrip(".!")
        test = f"(?{'!' if '!' in token else '='}<[^>]* {tag} )"
        if token == ")":
            start = max(place for place, term in enumerate(terms) if term in _BRACKETS.values())
            terms[start:] = [f"{_joined(terms[start:])})"]
        elif token[0] == ".":
            terms[-1] = f"(?:{test}{terms[-1]})"
        else:
            terms.append(
                f"(?:{test}<[^>]*>)" if re.fullmatch(r"@?\w+", tag) else _BRACKETS.get(token) or token
            )
    numbers = count()
    return re.compile(re.sub(r"(?<=\(\?P<)\w+", lambda role: f"{role[0]}_{next(numbers)}", _joined(terms)))


def _joined(terms: list[str]) -> str:
    """With each `role:` made a named group round the term after it, and any `+` that repeats that."""
    return re.sub(r"(?:^|\n)(\w+):\n(.*(?:\n\+)?)", r"(?P<\1>\2)", "\n".join(terms)).replace("\n", "")
