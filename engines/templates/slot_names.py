"""Gives a template's slots their types and names, and joins those that take the same value."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

from ...core.dates import date_readings
from ...core.edits import EditTemplateClause, party_mark
from ...core.templates import DraftChange, Slot, TemplateClause, split_wording
from .copies import Copy
from .patterns import Pattern, PatternField
from .slot_labels import MASKED, SlotContext, labels, ordinal
from .value_spans import FIGURE_TYPES, find_value_spans, read_figure
from .word_encoding import EncodedText

_MARKS = set("[{<«_")
_ENDING = re.compile(r"\b(?:the|inc|co|company|corp|corporation|ltd|limited|n\.?a|national association)\b|\W")
_LETTER = re.compile(r"[^\W\d]")
_DEFINITION = re.compile(r"""["“]+([\w -]{2,40})["”]""")
_DESCRIBED = re.compile(r",? an? [\w \[\]]{0,40}(?:corporation|company|partnership)\b")
_TELLING = ("number", "percentage")
_BEFORE = 160
_OPENING = 12


@dataclass(eq=False, repr=False)
class _Place:
    """One slot of one clause. fills: by the index of a copy, its words there."""

    usual: EncodedText
    field: PatternField
    fills: dict[int, tuple[EncodedText, int, int]]
    codes: dict[int, str]
    type: str = "text"
    name: str = ""
    section: str = ""
    citation: str = ""
    lead: str = ""
    is_addressee: bool = False
    beside: Sequence["_Place"] = ()

    @property
    def value(self) -> str:
        return self.usual.code[self.field.start : self.field.end]

    @property
    def span(self) -> tuple[int, int]:
        start, end, _, marked = self.field
        return (marked.start, marked.end) if marked else self.usual.span(start, end)

    @property
    def context(self) -> SlotContext:
        """Without the words in its clause's other slots, which are one copy's and must name nothing."""
        wording, (start, end) = self.usual.wording, self.span
        for first, last in (other.span for other in self.beside if not other.field.slot):
            wording = wording[:first] + _LETTER.sub(MASKED, wording[first:last]) + wording[last:]
        defined = _DEFINITION.match(wording, len(wording) - len(self.usual.text))
        before, value = wording[max(0, start - _BEFORE) : start], self.usual.wording[start:end]
        return SlotContext(
            defined[1] if defined else self.section, before, value, wording[end:], self.citation, self.lead
        )


def name_slots(
    clauses: Sequence[tuple[TemplateClause, EncodedText, list[PatternField], Mapping[int, EncodedText]]],
    copies: Sequence[Copy],
    is_one_copy: bool = False,
) -> list[tuple[str, str, list[Slot]]]:
    """Each clause's heading and text with `[names]` in its slots, and the slots.

    A clause comes with its usual wording, its slots, and its wording in some of `copies`, by their index.
    is_one_copy: the usual wordings are all the first copy's, so that one name is one slot throughout.
    """
    places = [_places(*clause[1:]) for clause in clauses]
    section = lead = ""
    numbers: dict[int, str] = {}
    for (clause, usual, _, _), of_clause in zip(clauses, places, strict=True):
        if usual.heading:
            section = "" if any(place.field.start < usual.lead for place in of_clause) else usual.heading
        elif clause.number[-1:].isdigit() and "." not in clause.number:
            section = ""
        if defined := _DEFINITION.match(usual.text):
            section = defined[1].strip()
        if clause.number:
            numbers = {depth: n for depth, n in numbers.items() if depth < clause.depth} | {
                clause.depth: clause.number
            }
        for place in of_clause:
            place.section, place.citation, place.lead = section, _citation(list(numbers.values())), lead
            place.is_addressee = clause.part == "addressee"
        lead = f"{lead} {usual.wording[-_BEFORE:]}"[-_BEFORE:]
    every = [place for of_clause in places for place in of_clause]
    for place in every:
        if is_one_copy and place.field.slot and _DESCRIBED.match(place.usual.wording, place.span[1]):
            place.type = "party"
            continue
        is_own = is_one_copy and place.field.kind != "text"
        place.type = (
            _type_of_fill(place.usual, *place.field[:2], copies[0]) if is_own else _type_of(place, copies)
        )
    taken = {place.field.slot.name.casefold() for place in every if place.field.slot}
    terms = (
        frozenset(term for _, usual, _, _ in clauses for term in _DEFINITION.findall(usual.text))
        if every
        else frozenset()
    )
    wholes: list[_Place] = []
    for group in sorted(
        _same_values(every, is_one_copy),
        key=lambda group: len(group[0].value) == 1 and group[0].field.kind == "name",
    ):
        kind = "party" if any(place.type == "party" for place in group) else group[0].type
        if not (name := group[0].field.slot and group[0].field.slot.name):
            names = [
                _capitalised(each)
                for each in _names_for(group, kind, copies, terms, wholes)
                if each and MASKED not in each
            ]
            further = (f"{names[0]}, {ordinal(number)}" for number in count(2))
            name = next(each for each in chain(names, further) if each.casefold() not in taken)
            taken.add(name.casefold())
        for place in group:
            place.name, place.type = name, kind
        wholes += group[:1] * (
            is_one_copy
            and not name.endswith("short name")
            and not group[0].usual.encoder.meaning.marks.job_title.match(group[0].context.value)
            and kind in ("party", "name")
            and group[0].field.kind == "name"
        )
    return [_marked(clause[1], of_clause) for clause, of_clause in zip(clauses, places, strict=True)]


def _citation(numbers: Sequence[str]) -> str:
    """`4.2(b)`, from the numbers of a clause and of those that it stands under."""
    own = [number.split()[-1].strip("().") for number in numbers]
    first = max(
        (n for n, number in enumerate(own) if number[:1].isdigit() and "(" not in numbers[n]), default=0
    )
    return "".join([*own[first : first + 1], *(f"({number})" for number in own[first + 1 :])])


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
    for place in places.values():
        place.beside = list(places.values())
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
    marks, value = encoder.meaning.marks, passage.quote(start, end)
    if set(shape) & set("NIXn") and (
        marks.address.search(value) or not encoder.meaning.address_words.isdisjoint(encoder.spell(code))
    ):
        return "address"
    if passage.wording.endswith("residing in ", 0, passage.places[start][0]):
        return "place"
    if marks.company.fullmatch(value) or (
        len(code) > 1
        and set(shape) <= set("CUL")
        and not passage.wording.endswith((" of ", " at ", ", "), 0, passage.places[start][0])
        and not marks.job_title.search(value)
        and marks.party_term.match(passage.wording, passage.span(start, end)[1])
    ):
        return "party"
    parties = [encoder.code(party) for party in copy.values("party")]
    if shape.endswith("s") or any(code == own or (len(own) > 1 and own in code) for own in parties):
        return "party"
    if any(law and (law in code or code in law) for law in map(encoder.code, copy.values("governing_law"))):
        return "place"
    return "text" if 2 * shape.count("w") > len(shape) else "name"


def _same_values(places: list[_Place], is_one_copy: bool) -> list[list[_Place]]:
    """Slots that nearly every copy fills alike are one. Figures must vary enough to rule out chance."""
    groups: list[list[_Place]] = []
    holding: dict[tuple[int, str], list[int]] = {}
    alike: dict[tuple[str, str], list[_Place]] = {}
    serial = ""
    for place in places:
        value, wording, start = place.value, place.usual.wording, place.span[0]
        if is_one_copy and place.usual.encoder.meaning.marks.serial.match(wording, start):
            serial = serial or value  # `This First Amendment` in a second one is a misprint.
            value = serial if wording.endswith(("this ", "This "), 0, start) else value
        is_figure = place.type == "money" or (is_one_copy and (place.type in _TELLING or len(value) > 2))
        is_named = not place.field.slot and (place.field.kind in ("name", "date") or is_figure)
        is_name = place.field.kind == "name" and place.type != "address"
        key = (value[:1], value[-1:]) if is_name else ("".join(sorted(value)), "")
        if (
            is_one_copy
            and is_name
            and place.usual.encoder.meaning.marks.company.search(written := place.context.value)
        ):
            key = _ENDING.sub("", written.casefold()), ""
        twins = alike.get(key) if is_named else None
        if twins and ((is_one_copy and place.field.kind == "name") or _agree(twins[0], place)):
            twins.append(place)
            continue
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
            if is_named:
                alike.setdefault(key, groups[-1])
    return groups


def _agree(one: _Place, other: _Place) -> bool:
    """Whether most copies fill two places with values that start or end alike, as a name's spellings do."""
    pairs = [(code, other.codes[index]) for index, code in one.codes.items() if index in other.codes]
    is_name = one.field.kind == "name"
    return sum(
        sorted(a) == sorted(b) or (is_name and (a[0] == b[0] or a[-1] == b[-1])) for a, b in pairs
    ) >= 0.75 * len(pairs)


def _names_for(
    group: list[_Place], kind: str, copies: Sequence[Copy], terms: Collection[str], wholes: Sequence[_Place]
) -> Iterator[str]:
    """terms: those that the document defines. wholes: the names so far, of which this may be a part."""
    first = group[0]
    meaning, places = first.usual.encoder.meaning, [each.context for each in group[:_OPENING]]
    for whole in wholes if first.field.kind == "name" and kind in ("name", "party") else ():
        if first.value in whole.value != first.value:
            is_firm = meaning.marks.organisation.search(whole.context.value)
            part = "short name" if is_firm else "first name" if whole.value[0] == first.value else "surname"
            yield part if whole.name == "Addressee" else f"{whole.name}'s {part}"
    if kind == "party" and not meaning.marks.organisation.search(places[0].value):
        if any(each.is_addressee for each in group):
            yield "Addressee"
        kind = "person"
    yield from labels(places, kind, _key_term(first, copies), bool(first.field.slot), terms, meaning)


def _capitalised(name: str) -> str:
    is_lettered = re.search(r" [A-Z]$", name)
    name = (
        name.capitalize()
        if (name.istitle() and not is_lettered) or (name.isupper() and len(name) > 4)
        else name
    )
    return name[0].upper() + name[1:]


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


def rename_slots(
    clauses: Sequence[TemplateClause], edits: Sequence[DraftChange | EditTemplateClause]
) -> None:
    """Each edit in turn. To give a slot the name of another makes the two one."""
    for edit in edits:
        for clause in clauses if edit.slot_name else ():
            wording, shift = clause.wording, 0
            for slot in clause.slots:
                slot.start, slot.end = slot.start + shift, slot.end + shift
                if edit.slot_name and party_mark(slot.name) == edit.slot:
                    mark = f"[{edit.slot_name}]"
                    wording = wording[: slot.start] + mark + wording[slot.end :]
                    shift += len(mark) - (slot.end - slot.start)
                    slot.name, slot.end = edit.slot_name, slot.start + len(mark)
            clause.heading, clause.text = split_wording(wording)
