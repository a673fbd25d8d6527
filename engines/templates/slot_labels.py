"""What to call a slot, from the words around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...core.meaning import Meaning

_TERM = (
    r"""\((?:[\w ,]{0,40} )?["“']([^"”()]{2,40}?)[,.]?["”']\)"""
    r"|\((?:[a-z ]{0,30} as )?(?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+)?)\)"
)
_DEFINED_NEXT = re.compile(rf"[.,]? ?(?:{_TERM})")
_DEFINED_LATER = re.compile(rf"(?:[^()]{{0,200}}?)(?:{_TERM})")
_DEFINED_BEFORE = re.compile(r"[\"“]([^\"”]{2,40})[\"”] (?:means|is|shall mean) (?:the )?$")
_LABEL = re.compile(r"(?:^|[.;|\n] ?)([A-Z][A-Za-z /'’-]{1,38}?) ?[:|] ?$")
_SUBJECT = re.compile(
    r"(?:\b(?:[Tt]he|[Aa]n?|[Yy]our|his|her)|['’]s) (?:only |sole )?"
    r"((?:(?!(?:the|an?|of|to|and|or|in|for|is|be|shall|will"
    r"|rate|amount|sum|period|maximum|minimum) )[A-Za-z-]+ ){1,3})"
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
    r"(?P<paper>(?:[A-Z][\w-]+ ){0,3}(?i:agreement|amendment|letter|contract|lease|note|plan))"
    r"(?: \([^()]*\))?,? "
    r"(?:(?:is|was|made|and|entered|into|dated|dates|effective|signed|by you|as of|on|or about|the),? )+$"
)
_ON_PAPER = re.compile(r",? (?:an? |the )?(?P<paper>(?:[A-Z][\w-]+ ){0,3}(?i:agreement|letter))\b")
_DEFINED_PAPER = re.compile(
    r"""(?:, as amended)? \((?:the )?["“](?P<paper>[\w ]+ (?:Agreement|Amendment))["”]\)"""
)
_OWN_DATE = re.compile(
    r"(?i)(?:(?:^|\n)this |^(?-i:[A-Z]{5,}))(?:(?!\b(?:amends|between|certain|dated|entered)\b)"
    r"(?:[^.]|(?<=\bno)\.))*"
    r"\b(?:dated|made|entered into)"
    r"(?:,? (?:and|entered|into|effective|as of|on|this|the))*,? $"
)
_ARTICLE = re.compile(r"(?i)^(?:(?:between|by|this|the|that|to|of) )+| (?:is|are)$")
_COMPOUND = re.compile(r"[ -]((?:[a-z]+ ){1,2}(?:period|notice|bonus|payment|fee))\b")
_THING_OF = re.compile(r"\b((?:[a-z]+ly )?[A-Za-z]{3,}s|[A-Z][a-z]{3,}) of $")
_THING_NEXT = re.compile(r" ([A-Z][a-z]{3,})\b(?!,? [A-Z])")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
MASKED = "·"
"""Stands for each letter of a neighbouring slot."""
_NOUNS = {"money": "amount", "duration": "period", "percentage": "rate", "text": "wording"}
_LONGEST_NAME = 40
_CONTEXT = 3


class SlotContext(NamedTuple):
    """One place of a slot: its section's heading, the wording on each side, and what stands there."""

    heading: str
    before: str
    value: str
    after: str


def labels(
    places: Sequence[SlotContext], kind: str, key_term: str, is_blank: bool, meaning: Meaning
) -> Iterator[str]:
    """Names for one slot, the best first; some are empty. The later ones tell it from others of its kind."""
    first, noun = places[0], _NOUNS.get(kind, kind)
    cued = next(filter(None, (_by_cue(place, kind, meaning) for place in places)), "")
    stated = _stated(places, kind, is_blank) if cued not in ("State", "City") else ""
    yield stated
    if kind == "date":
        yield "agreement date" * any(_OWN_DATE.search(place.before) for place in places)
        yield cued * (cued == "Date of signing")
        defined = (_DEFINED_PAPER.match(place.after) for place in places)
        papers = chain(
            defined, (_DATED.search(place.before) or _ON_PAPER.match(place.after) for place in places)
        )
        yield from (f"date of {_ARTICLE.sub('', paper['paper'])}" for paper in papers if paper)
    yield key_term * (key_term not in ("party", "title"))
    yield cued
    if kind == "number" and (counted := _COUNTED.match(first.after)):
        yield f"number of {counted[1]}"
    if kind in _NOUNS and (compound := _COMPOUND.match(first.after)):
        yield compound[1] * meaning.prepositions.isdisjoint(compound[1].split())
    if is_blank and kind == "text" and (label := _BEFORE_BLANK.search(first.before)):
        yield label[1]
    yield "other party" * (kind == "party" or key_term == "party")
    yield _under_heading(first.heading, stated or cued or noun, kind)
    yield "address" * (kind == "address")
    noun = stated or cued or ("blank" if is_blank and kind == "text" else noun)
    for place in places:
        yield from _by_neighbours(place, noun, kind, meaning)
    heading = _ARTICLE.sub("", first.heading).lower()
    yield f"{noun} in {heading}" * (2 < len(heading) <= _LONGEST_NAME)
    yield noun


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
    names = [_ARTICLE.sub("", name) for name in names if MASKED not in name]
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
    if not words or len(heading) > _LONGEST_NAME or kind in ("party", "address", "name", "code", "number"):
        return ""
    return " ".join(words if noun.lower() in words else [*words, noun.lower()])


def _by_neighbours(place: SlotContext, noun: str, kind: str, meaning: Meaning) -> Iterator[str]:
    """Such as `period following the termination` or `district number`, or else `name after “checked by”`."""
    before = _WORD.findall(re.split(r"[.;:]\s|\n", place.before)[-1])
    after = _WORD.findall(re.split(r"[.,;:()\n\d]", place.after)[0])[: _CONTEXT + 1]
    while after and (len(after[-1]) <= 3 or after[-1].lower() in meaning.fillers):
        after.pop()
    if after and kind in ("money", "duration", "percentage") and after[0] in meaning.prepositions:
        yield " ".join([noun, *after])
    if kind in ("money", "name") and (thing := _THING_OF.search(place.before)):
        yield f"{thing[1]} {noun}" * (kind == "money" or thing[1].istitle())
    if kind == "number" and place.before.endswith("the ") and (thing := _THING_NEXT.match(place.after)):
        yield f"{thing[1]} {noun}"
    slight = meaning.fillers | meaning.prepositions | meaning.joiners
    for words in (before[-_CONTEXT:], before[-2 * _CONTEXT :]):
        if any(len(word) > 2 and word.lower() not in slight for word in words):
            yield f"{noun} after “{' '.join(words)}”"
    if after:
        yield f"{noun} before “{' '.join(after)}”"
