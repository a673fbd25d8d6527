"""Gives a template's slots their types and names, and joins those that take the same value."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.dates import date_readings
from ...core.templates import Slot, split_wording
from .copies import Copy
from .patterns import Pattern, PatternField
from .value_spans import FIGURE_TYPES, find_value_spans, read_figure
from .word_encoding import EncodedText

_TERM = (
    r"""\((?:[\w ,]{0,40} )?["“']([^"”()]{2,40}?)[,.]?["”']\)|\((?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+)?)\)"""
)
_DEFINED_NEXT = re.compile(rf"[.,]? ?(?:{_TERM})")
_DEFINED_LATER = re.compile(rf"(?:[^()]{{0,200}}?)(?:{_TERM})")
_DEFINED_BEFORE = re.compile(r"[\"“]([^\"”]{2,40})[\"”] (?:means|is|shall mean) (?:the )?$")
_LABEL = re.compile(r"(?:^|[.;|\n] ?)([A-Z][A-Za-z /'’-]{1,38}?) ?[:|] ?$")
_SUBJECT = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|[Yy]our) (?:only |sole )?"
    r"((?:(?!(?:the|an?|of|to|and|or|in|for|is|be|shall|will) )[A-Za-z-]+ ){1,3})"
    r"(?:is|are|of|shall be|will be) (?:limited to |up to )?$"
)
_NUMBERED = re.compile(
    r"\b((?!(?:the|an?|and|with|its|under|has|bears) )(?:[a-z]+ )?"
    r"(?:number|reference|registration|id))\W{1,2}$",
    re.IGNORECASE,
)
_PAPER = re.compile(r"\b(policy|contract|order|invoice|account|claim) (?:no\.? |#)?$", re.IGNORECASE)
_COUNTED = re.compile(r" ((?:(?!(?:or|and|of|to|in|per) )[a-z]+ )?[a-z]{2,}[a-hj-rtv-z]s)\b")
_BEFORE_BLANK = re.compile(r"(?:^|[.;\n] ?)([A-Z][a-z]+(?: [a-z]+){0,3}),? $")
_MARKS = set("[{<«_")
_NOUNS = {"money": "amount", "duration": "period", "percentage": "rate", "text": "wording"}
_LONGEST_NAME = 40


@dataclass
class _Place:
    """One slot of one clause. fills: by the index of a copy, its words there."""

    usual: EncodedText
    field: PatternField
    fills: dict[int, tuple[EncodedText, int, int]]
    codes: dict[int, str]
    type: str = "text"
    name: str = ""

    @property
    def span(self) -> tuple[int, int]:
        start, end, _, marked = self.field
        return (marked.start, marked.end) if marked else self.usual.span(start, end)


def name_slots(
    clauses: Sequence[tuple[EncodedText, list[PatternField], Mapping[int, EncodedText]]],
    copies: Sequence[Copy],
) -> list[tuple[str, str, list[Slot]]]:
    """Each clause's heading and text with `[names]` in its slots, and the slots.

    A clause comes as its usual wording, its slots, and its wording in some of `copies`, by their index.
    """
    places = [_places(*clause) for clause in clauses]
    every = [place for of_clause in places for place in of_clause]
    for place in every:
        place.type = _type_of(place, copies)
    taken = Counter(place.field.slot.name.casefold() for place in every if place.field.slot)
    for group in _same_values(every):
        kind = "party" if any(place.type == "party" for place in group) else group[0].type
        if not (name := group[0].field.slot and group[0].field.slot.name):
            name = stem = _name_of(group, kind, copies)
            while taken[name.casefold()]:
                taken[stem.casefold()] += 1
                name = f"{stem} {taken[stem.casefold()]}"
            taken[name.casefold()] += 1
        for place in group:
            place.name, place.type = name, kind
    return [_marked(clause[0], of_clause) for clause, of_clause in zip(clauses, places, strict=True)]


def _places(
    usual: EncodedText, slots: list[PatternField], wordings: Mapping[int, EncodedText]
) -> list[_Place]:
    if not slots:
        return []
    pattern = Pattern(usual, slots)
    places = {slot.start: _Place(usual, slot, {}, {}) for slot in slots}
    for index, copy in wordings.items():
        for filled, start, end in pattern.read(copy).fills:
            place = places.get(pattern.fields[filled].start)
            if place and not (place.field.slot and _MARKS & set(copy.gap_before(start) + copy.shape[start])):
                place.fills[index] = copy, start, end
                place.codes[index] = copy.code[start:end]
    return list(places.values())


def _type_of(place: _Place, copies: Sequence[Copy]) -> str:
    types = Counter(_type_of_fill(*fill, copies[index]) for index, fill in place.fills.items())
    if not types:
        named = place.field.slot.name.lower().split() if place.field.slot else []
        return (
            "date" if "date" in named or place.field.kind == "date" else "name" if "name" in named else "text"
        )
    for kind in ("party", "address", "place"):
        if 3 * types[kind] >= types.total():
            return kind
    return "text" if place.field.kind == "text" and not place.field.slot else types.most_common(1)[0][0]


def _type_of_fill(passage: EncodedText, start: int, end: int, copy: Copy) -> str:
    encoder, code, shape = passage.encoder, passage.code[start:end], passage.shape[start:end]
    values = find_value_spans(shape)
    if values and values[0][:2] == (0, len(shape)) and (kind := values[0].kind) != "reference":
        is_year = shape == "I" and 1900 <= float(encoder.spell(code)[0]) <= 2100
        return read_figure(passage, start, end).type if kind == "figure" else "date" if is_year else kind
    if set(shape) & set("NIX") and not encoder.meaning.address_words.isdisjoint(encoder.spell(code)):
        return "address"
    if shape.endswith("s") or any(code == encoder.code(party) for party in copy.values("party")):
        return "party"
    if any(encoder.code(law) in code or code in encoder.code(law) for law in copy.values("governing_law")):
        return "place"
    return "text" if 2 * shape.count("w") > len(shape) else "name"


def _same_values(places: list[_Place]) -> list[list[_Place]]:
    """Slots that nearly every copy fills alike are one. Figures must vary enough to rule out chance."""
    groups: list[list[_Place]] = []
    holding: dict[tuple[int, str], list[int]] = {}
    for place in places:
        votes = Counter(group for fill in place.codes.items() for group in holding.get(fill, ()))
        is_telling = len(set(place.codes.values())) >= (4 if place.type in FIGURE_TYPES else 2)
        for group, agreeing in votes.most_common(1) if is_telling and not place.field.slot else ():
            if agreeing >= max(2, 0.75 * len(place.codes.keys() & groups[group][0].codes.keys())):
                groups[group].append(place)
                break
        else:
            for fill in place.codes.items():
                holding.setdefault(fill, []).append(len(groups))
            groups.append([place])
    return groups


def _name_of(group: list[_Place], kind: str, copies: Sequence[Copy]) -> str:
    """What the wording calls the value, or else the key term that it is, or else its clause and type."""
    sides = [
        (p.usual.wording[max(0, p.span[0] - 80) : p.span[0]], p.usual.wording[p.span[1] :]) for p in group
    ]
    found = [
        *(_DEFINED_NEXT.match(after) for _, after in sides if kind not in ("address", "place")),
        *(_DEFINED_BEFORE.search(before) for before, _ in sides),
        *(_DEFINED_LATER.match(after) for _, after in sides if kind == "party"),
        *(_LABEL.search(before) or (kind != "party" and _SUBJECT.search(before)) for before, _ in sides),
        *(_NUMBERED.search(before) for before, _ in sides if kind in ("code", "name", "number")),
    ]
    names = [next(filter(None, each.groups())).strip() for each in found if each]
    value = "" if group[0].field.slot else group[0].usual.wording[slice(*group[0].span)].casefold()
    names = [name for name in names if not value.startswith(name.casefold())]
    names += [
        f"{paper[1]} number" for before, _ in sides if kind == "code" and (paper := _PAPER.search(before))
    ]
    name = (
        min(names, key=lambda name: name.lower() == "number", default="")
        or _key_term(group[0], copies)
        or _by_cue(group[0], kind, *sides[0])
        or _by_heading(group[0].usual.heading, kind)
    )
    return name.capitalize() if name[1:2].islower() or len(name) > 4 else name


def _key_term(place: _Place, copies: Sequence[Copy]) -> str:
    votes: Counter[str] = Counter()
    for index, (passage, start, end) in place.fills.items():
        dates = date_readings(passage.quote(start, end)) if place.type == "date" else ()
        iso = {day.isoformat() for day in dates if day}
        code = place.codes[index]
        terms = copies[index].terms
        votes.update({term for term, value in terms if value in iso or passage.encoder.code(value) == code})
    term = min(votes, key=lambda term: (-votes[term], term), default="")
    return term.replace("_", " ") if 2 * votes[term] > len(place.fills) else ""


def _by_cue(place: _Place, kind: str, before: str, after: str) -> str:
    around = f"{before}<{kind}:{place.usual.wording[slice(*place.span)]}>{after[:80]}"
    cues = place.usual.encoder.meaning.slot_cues
    if name := next((name for name, cue in cues.items() if re.search(cue, around)), ""):
        return name
    if kind == "number" and (counted := _COUNTED.match(after)):
        return f"number of {counted[1]}"
    if place.field.slot and kind == "text":
        return label[1] if (label := _BEFORE_BLANK.search(before)) else "blank"
    return ""


def _by_heading(heading: str, kind: str) -> str:
    """A heading says what a clause's figure or date is for, but not whose name or code it has."""
    noun = _NOUNS.get(kind, kind)
    words = re.sub(r"[^\w '’-]|\d\w*", "", heading.lower()).split()
    if not words or len(heading) > _LONGEST_NAME or kind in ("party", "address", "name", "code", "number"):
        return noun
    return " ".join(words if noun in words else [*words, noun])


def _marked(usual: EncodedText, places: list[_Place]) -> tuple[str, str, list[Slot]]:
    wording, done, slots = "", 0, []
    for place in places:
        start, end = place.span
        wording += usual.wording[done:start]
        mark = f"[{place.name}]"
        fill = next(iter(place.fills.values()), None)
        example = fill[0].quote(*fill[1:]) if fill else "" if place.field.slot else usual.wording[start:end]
        slots.append(Slot(place.name, place.type, len(wording), len(wording) + len(mark), example))
        wording += mark
        done = end
    return *split_wording(wording + usual.wording[done:]), slots
