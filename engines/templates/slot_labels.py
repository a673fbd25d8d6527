"""What to call a slot, from the words around it."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...core.meaning import Meaning

_TERM = (
    r"""\((?:[\w ,]{0,40} )?["“']([^"”()]{2,40}?)[,.]?["”']\)"""
    r"|\((?:[a-z ]{0,30} as )?(?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+)?)\)"
)
_DEFINED_NEXT = re.compile(rf"[.,]? ?(?:{_TERM})")
_DEFINED_LATER = re.compile(rf"(?:[^()]{{0,200}}?)(?:{_TERM})")
_DEFINED_BEFORE = re.compile(
    r"[\"“]([^\"”]{2,40})[\"”] (?:means?|is|shall mean|(?:to|shall) (?:be|remain)) (?:the )?$"
)
_LABEL = re.compile(r"(?:^|[.;|\n] ?)([A-Z][A-Za-z /'’-]{1,38}?) ?[:|] ?$")
_SUBJECT = re.compile(
    r"(?:\b(?:[Tt]he(?! (?:year|month|term) )|[Aa]n?|[Yy]our|his|her)|['’]s) (?:only |sole )?"
    r"((?:(?!(?:the|an?|of|to|and|or|in|for|is|be|shall|will"
    r"|rate|amount|aggregate|sum|period|maximum|minimum) )[A-Za-z-]+ ){1,3})"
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
_DATED = re.compile(
    r"(?P<paper>Amendment No\. \d+|(?:[A-Z][\w-]+ ){0,3}Deed of Trust|(?:financial )?statements?"
    r"|(?:[A-Z][\w-]+ ){0,3}(?i:agreement|amendment|letter|contract|lease|note|plan|prospectus|guaranty))"
    r"(?:(?:,| and| to| with| of| between| [A-Z][\w-]*| you){1,12}(?= dated| on))?"
    r"(?: \([^()]*\))?,? "
    r"(?:(?:is|was|made|and|entered|into|dated|dates|effective|signed|by you|as of|on|or about|the),? )+$"
)
_ON_PAPER = re.compile(r",? (?:an? |the )?(?P<paper>(?:[A-Z][\w-]+ ){0,3}(?i:agreement|letter))\b")
_DEFINED_PAPER = re.compile(
    r"""(?:, as amended)? \((?:the )?["“](?P<paper>[\w ]+ (?:Agreement|Amendment))["”]\)"""
)
_NAMED_PAPER = re.compile(r"""\(the ["“](?P<paper>\w+ Amendment)["”]\),? (?:effective|dated)(?: as of)? $""")
_OWN_DATE = re.compile(
    r"(?i)(?:(?:^|\n)this |^(?-i:[A-Z]{5,}))(?:(?!\b(?:amends|between|certain|dated|entered)\b)"
    r"(?:[^.]|(?<=\bno)\.))*"
    r"\b(?:dated|made|entered into|is effective)"
    r"(?:,? (?:and|entered|into|effective|as of|on|this|the))*,? $"
)
_ARTICLE = re.compile(r"(?i)^(?:(?:between|by|this|the|that|to|of|and) )+| (?:is|are)$")
_COMPOUND = re.compile(r"[ -]((?:[a-z]+ ){1,2}(?:period|notice|bonus|payment|fee))\b")
_DEFINED = re.compile(
    r"(?<=[a-z,] )(?!Sections?\b|Agreement\b)((?:[A-Z][a-z]{2,} ){0,2}[A-Z][a-z]{3,})\b(?![’'])"
)
_THING_NEXT = re.compile(r" ([A-Z][a-z]{3,})\b(?!,? [A-Z])")
_CAPACITY = re.compile(
    r",? (?i:as) (?:the |(?i:joint|sole) )?[\"“]?"
    r"((?:[A-Za-z-]+ )?(?i:agent|arranger|buyer|seller|executive|employee|trustee))"
)
_SUM = re.compile(
    r"(?i)\b(?:amount|sum|fee|price|salary|bonus|payment|premium|rent|compensation|cap|limit)s?$"
)
_CONTACTS = ("Contact", "Telephone number", "Fax number", "Email address", "City and postcode")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
MASKED = "·"
"""Stands for each letter of a neighbouring slot."""
_NOUNS = {"money": "amount", "duration": "period", "percentage": "rate", "text": "wording"}
_LONGEST_NAME = 40
_NEAR = 60


class SlotContext(NamedTuple):
    """One place of a slot: its section's heading, the wording on each side, and what stands there.

    citation: the number of its section. lead: the end of the clauses before its own.
    """

    heading: str
    before: str
    value: str
    after: str
    citation: str = ""
    lead: str = ""


def labels(
    places: Sequence[SlotContext],
    kind: str,
    key_term: str,
    is_blank: bool,
    terms: Collection[str],
    meaning: Meaning,
) -> Iterator[str]:
    """Names for one slot, the best first; some are empty. The later ones tell it from others of its kind.

    kind: a slot's type, or `person` for a party that is one. terms: those that the document defines.
    """
    is_person, kind = kind == "person", kind.replace("person", "party")
    first, noun = places[0], _NOUNS.get(kind, kind)
    cued = next(filter(None, (_by_cue(place, kind, meaning) for place in places)), "")
    stated = (
        _stated(places, kind, is_blank)
        if cued not in ("State", "City", "Amendment number", "Address")
        else ""
    )
    capacities = [found[1] for each in places if kind == "party" and (found := _CAPACITY.match(each.after))]
    yield from capacities[:1]
    if cued in _CONTACTS:
        yield from _by_owner(first, cued, meaning)
        stated = ""
    if is_person and stated and (stated.lower() in first.value.lower() or MASKED in stated):
        stated = ""
    is_thing = kind == "money" and _DEFINED_NEXT.match(first.after) and not _SUM.search(stated)
    yield f"{stated} amount" if stated and is_thing else stated
    yield first.heading * (kind == "date" and first.heading.lower().endswith(" date") and not stated)
    if kind == "date":
        yield "agreement date" * any(_OWN_DATE.search(place.before) for place in places)
        yield cued * (cued == "Date of signing")
        defined = (_DEFINED_PAPER.match(place.after) for place in places)
        papers = chain(
            defined, (_DATED.search(place.before) or _ON_PAPER.match(place.after) for place in places)
        )
        named = (_NAMED_PAPER.search(place.before) for place in places)
        papers = chain(named, papers)
        yield from (f"date of {_paper(paper['paper'])}" for paper in papers if paper)
    yield key_term * (key_term not in ("party", "title"))
    yield cued
    if kind == "number" and (counted := _COUNTED.match(first.after)):
        yield f"number of {counted[1]}"
    if kind in _NOUNS and (compound := _COMPOUND.match(first.after)):
        yield compound[1] * meaning.prepositions.isdisjoint(compound[1].split())
    if kind == "number" and first.before.endswith("the ") and (thing := _THING_NEXT.match(first.after)):
        yield f"{thing[1]} {noun}"
    if kind == "name" and (done := re.search(r"\b[a-z]+ed by $", first.before)):
        yield done[0].strip()
    if is_blank and kind == "text" and (label := _BEFORE_BLANK.search(first.before)):
        yield label[1]
    if kind == "address":
        yield from _by_owner(first, noun, meaning)
        yield noun
    if is_person:
        yield next((role for role in ("Executive", "Employee", "Consultant") if role in terms), "")
        yield "Employee" * (not first.citation and any("mploy" in each for each in (first.before, *terms)))
    if kind == "party" and first.citation and not is_person:
        noun = "company named"
    else:
        yield "other party" * (kind == "party" or key_term == "party")
    noun = stated or cued * (cued.count(" ") < 2) or ("details" if is_blank and kind == "text" else noun)
    subjects = [each for place in places for each in _by_subject(place, noun, kind, terms, meaning)]
    headed = _under_heading(first.heading, noun, kind)
    yield from subjects[:1]
    events = meaning.marks.event.findall(first.before[-_NEAR:].rpartition(". ")[2]) if kind == "date" else []
    yield from (f"date of {event.lower()}" for event in events[-1:])
    yield headed
    best = stated or cued or next(iter(subjects), "") or headed or noun
    yield noun * (not first.citation)
    yield f"{best} in section {first.citation}" * bool(first.citation)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _paper(name: str) -> str:
    name = _ARTICLE.sub("", name)
    return name.title() if name.isupper() else f"earlier {name}" if name.islower() else name


def _stated(places: Sequence[SlotContext], kind: str, is_blank: bool) -> str:
    """What the wording itself calls the value."""
    found = [
        *(_DEFINED_NEXT.match(each.after) for each in places if kind not in ("address", "place")),
        *(_DEFINED_BEFORE.search(each.before) for each in places),
        *(_DEFINED_LATER.match(each.after) for each in places if kind == "party"),
        *(
            _LABEL.search(each.before) or (kind != "party" and _SUBJECT.search(each.before))
            for each in places
        ),
        *(_NUMBERED.search(each.before) for each in places if kind in ("code", "name", "number")),
    ]
    names = [next(filter(None, each.groups())).strip() for each in found if each]
    names = [
        _ARTICLE.sub("", name)
        for name in names
        if MASKED not in name and not (kind in _NOUNS and name.endswith("Agreement"))
    ]
    names = [name for name in names if is_blank or not places[0].value.casefold().startswith(name.casefold())]
    if kind == "date":
        names = [name for name in names if re.search(r"(?i)\b(?:date|day|deadline|start|end)\b", name)]
    papers = (_PAPER.search(each.before) for each in places if kind == "code")
    names += [f"{paper[1]} number" for paper in papers if paper]
    return min(names, key=lambda name: name.lower() == "number", default="")


def _by_cue(place: SlotContext, kind: str, meaning: Meaning) -> str:
    around = f"{place.before}<{kind}:{place.value}>{place.after[:80]}"
    return next((name for name, cue in meaning.slot_cues.items() if re.search(cue, around)), "")


def _under_heading(heading: str, noun: str, kind: str) -> str:
    """A heading says what a clause's figure or date is for, but not whose name or code it has."""
    words = re.sub(r"[^\w '’-]|\d\w*", "", _ARTICLE.sub("", heading).lower()).split()
    if heading.isupper() and kind != "text" and len(words) > 3:
        return ""
    if (
        not words
        or len(heading) > _LONGEST_NAME
        or kind in ("party", "address", "name", "code", "number", "place")
        or heading.lower() in ("witnesseth", "recitals", "background", "agreement")
    ):
        return ""
    return " ".join(words if noun.lower() in words else [*words, noun.lower()])


def _by_owner(place: SlotContext, noun: str, meaning: Meaning) -> Iterator[str]:
    """Such as `Borrower's address`: whose it is, by the last party that the wording has named."""
    defined = _DEFINED_NEXT.match(place.after)
    around = f"{place.lead * (len(place.before) < _NEAR / 2)} {place.before} {defined[0] if defined else ''}"
    words = _WORD.findall(meaning.marks.job_title.sub("", around))
    named = [word for word in words if word[0].isupper() and word.lower() in meaning.roles]
    yield from (f"{role.title()}'s {noun.lower()}" for role in named[-1:])


def _by_subject(
    place: SlotContext, noun: str, kind: str, terms: Collection[str], meaning: Meaning
) -> Iterator[str]:
    """What the sentence is about near the slot, the nearest first: `car allowance`, `Indebtedness amount`."""
    before = re.split(r"(?<!No)[.;]\s|\n", place.before)[-1]
    after = re.split(r"[.;]\s", place.after[:_NEAR])[0]
    found = [(len(before) - each.end(), each[0]) for each in meaning.marks.subject.finditer(before)]
    found += [(3 * each.start(), each[0]) for each in meaning.marks.subject.finditer(after)]
    found += [
        (_NEAR + len(before) - each.end(), each[1])
        for each in _DEFINED.finditer(before)
        if {each[1], each[1].removesuffix("s")} & set(terms) and re.search(r" |s$", each[1])
    ]
    reach = {"date": _NEAR / 2, "party": -1, "address": -1, "name": -1, "place": -1}.get(kind, 4 * _NEAR)
    for subject in (subject for distance, subject in sorted(found) if distance <= reach):
        if subject.lower() not in meaning.roles:
            yield subject if noun.lower() in subject.lower().split() else f"{subject} {noun.lower()}"
