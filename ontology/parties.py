"""The parties that a document names, each with the role that it defines for them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .language import either
from .model import Ontology
from .names import NAME, Name, definition_in, is_defined_at, names_in

_BETWEEN = re.compile(
    r"\b(?:between|among|amongst|entered into by(?! and))\b(?: the following parties"
    r"| the undersigned)?|^parties\b",
    re.I | re.M,
)
_LIST_END = re.compile(r"\b(?i:whereas|recitals?|witnesseth|background|now,? therefore|table of contents)\b")
_SENTENCE_END = re.compile(r"(?:[)\"”]|[a-z]{3})\.[\"”]?\s+(?!(?i:and)\b|\(?\w{1,3}[.)] )[A-Z]")
_ITEM = r"(?:\(?\w{1,3}[.)] )?(?:the )?"
_FIRST = re.compile(rf"[\s:,]*(?:on the one hand,? )?{_ITEM}")
_JOINT = re.compile(rf"(?:(?P<and>\b(?i:and)|&)[,:]?|[;,\n]|[)\"”][.,]?)\s*{_ITEM}$")
_ALIAS = re.compile(
    r"(?i:division of|subsidiary of|d/b/a|f/k/a|(?<!for and )on behalf of|formerly|\bby:|(?-i:\ban?)"
    r"|respect to|\b(?:issued|promulgated|recorded|registered|approved)\b.{0,15} by|_,? as) ?(?:the )?$"
)
_NO_NAME = re.compile(
    r"(?i:near|opposite|behind|common stock of|shares of) |[A-Z]\. The |(?i:the) \w+$|\w+, Co$"
    r"|.*\b(?:Department$|Mailcode)|(?i:liability|limited) \w+$|.*\b(?i:exhibit|addendum)\b"
)
_IN_CAPITALS = re.compile(r"(?<=[a-z]{3} )[A-Z&]{3,} [A-Z&]{2,}[^a-z]*(?:Inc\.?|Ltd\.?)?$")
_SIGNED_FOR = re.compile(r"(?i:for and on behalf of):? (?:the )?$")
_IN_PHRASE = re.compile(r"\b(?:at|attached) (?:[A-Z]\w+ )?$")
"""The `and` that follows joins two places or papers: `with offices at Berlin and Munich`."""
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
"""An aside, or a blank of a form: `[FULL COMPANY NAME]`."""
_LONGEST_LIST, _NEAR, _MOST_LISTS = 2_000, 300, 4


class Party(NamedTuple):
    name: str
    role: str | None
    start: int


class PartyReader:
    def __init__(self, ontology: Ontology) -> None:
        self.roles = {
            phrase.lower() for name in ontology.kinds_of("party") for phrase in ontology.phrases_of(name)
        }
        places = {phrase.lower() for name, more in ontology.places.items() for phrase in (name, *more)}
        self._no_names = self.roles | places

    def introduced(self, opening: str) -> list[Party]:
        """The fullest reading of a document's opening; of equally full ones, the first."""
        best: list[Party] = []
        for parties in self._readings(opening):
            best = max(best, _certain(_distinct(parties)), key=_fullness)
            if _fullness(best) == (2, 2):
                break
        return best

    def signing(self, signatures: str) -> list[Party]:
        """The companies in the signature blocks, but for those that sign for another."""
        names = _rejoined(signatures, list(self._names(signatures, 0)))
        return _certain(_distinct([self._signer(name) for name in names if _signs(signatures, name)]))

    def _signer(self, name: Name) -> Party:
        """A block may open with the signer's role (`Buyer ODE FOODS LTD`) or run on from a person's name."""
        capitals = _IN_CAPITALS.search(name.text)
        before = name.text[: capitals.start()].strip() if capitals else ""
        role = before if before.lower() in self.roles else None
        return Party(capitals[0] if capitals and before else name.text, role, name.start)

    def _readings(self, opening: str) -> Iterator[list[Party]]:
        """A `between` that comes after two defined companies is about some other contract."""
        betweens = list(_BETWEEN.finditer(opening))[:_MOST_LISTS]
        if betweens and len(earlier := self._defined(opening[: min(betweens[0].start(), _LONGEST_LIST)])) > 1:
            yield earlier
        for between in betweens:
            yield self._listed(opening, between.end())
        yield [
            Party(found["name"], found["role"], found.start()) for found in self._labelled.finditer(opening)
        ]
        yield self._defined(opening[: 2 * _LONGEST_LIST])

    @cached_property
    def _labelled(self) -> re.Pattern[str]:
        """`Policyholder: Ann Lee`."""
        roles = either(self.roles | {"insured"})
        return re.compile(
            rf"\b(?=[A-Z])(?P<role>(?i:{roles})|Party [A-D])(?i: name)? ?[:|] "
            rf"(?!You|We|The )(?P<name>{NAME})(?![\w:])"
        )

    def _names(self, text: str, start: int) -> Iterator[Name]:
        brackets = [found.span() for found in _BRACKETS.finditer(text, start)]
        for name in names_in(text, start):
            aside = any(low < name.start < high for low, high in brackets)
            aside = aside or _ALIAS.search(text, max(0, name.start - 40), name.start)
            if (
                not aside
                and not _NO_NAME.match(name.text)
                and name.text.lower().removeprefix("the ") not in self._no_names
            ):
                yield name

    def _listed(self, text: str, start: int) -> list[Party]:
        """`between A, of some address (the "Seller"), and B (the "Buyer")`."""
        end = _LIST_END.search(text, start, start + _LONGEST_LIST)
        text = text[: end.start() if end else start + _LONGEST_LIST]
        first = _FIRST.match(text, start)
        names: list[Name] = []
        for name in self._names(text, start):
            after_last = names[-1].end if names else start
            ended = _SENTENCE_END.search(text, after_last - 4, name.start + 1) if names else None
            if ended and (len(names) > 1 or name.start - ended.end() > _NEAR):
                break
            if (first and name.start <= first.end()) or _opens_party(text, after_last, name, len(names)):
                names.append(name)
        return _with_roles(text, _rejoined(text, names))

    def _defined(self, text: str) -> list[Party]:
        """Companies that are given any role, and other names that are given a party's."""
        parties, reached = [], 0
        for name in self._names(text, 0):
            if name.start < reached or not (name.is_company or is_defined_at(text, name.end)):
                continue
            defined = definition_in(text, name.end, name.end + _NEAR)
            if defined and (
                name.is_company or (defined.start <= name.end + 2 and self._is_role(defined.role))
            ):
                parties.append(Party(name.text, defined.role, name.start))
                reached = defined.end
        return parties[:4]

    def _is_role(self, name: str) -> bool:
        return name.lower() in self.roles or name.lower() in ("we", "us", "you")


def _signs(text: str, name: Name) -> bool:
    return name.is_company or bool(_SIGNED_FOR.search(text, max(0, name.start - 30), name.start))


def _opens_party(text: str, after_last: int, name: Name, count: int) -> bool:
    """Whether a name starts the next party, and is not part of the last one's address or description."""
    joint = _JOINT.search(text, max(after_last, name.start - 30), name.start)
    if not joint or name.is_company:
        return bool(joint)
    if not joint["and"] or _IN_PHRASE.search(text, after_last, joint.start()):
        return False
    if count == 1 and (joint.start() <= after_last + 2 or definition_in(text, after_last, name.start)):
        return True
    defined = definition_in(text, name.end, name.end + _NEAR)
    return bool(defined and (defined.start <= name.end + 2 or text[joint.start() - 1] in "\n"))


def _rejoined(text: str, names: list[Name]) -> list[Name]:
    """`Tarn Research and Engineering Company` is one name, if there is another party."""
    joined: list[Name] = []
    for name in names:
        left = joined[-1] if joined and len(names) > 2 else None
        if left and text[left.end : name.start].lower() == " and " and name.is_company > left.is_company:
            name = Name(text[joined.pop().start : name.end], left.start, name.end, True)
        joined.append(name)
    return joined


def _with_roles(text: str, names: list[Name]) -> list[Party]:
    ends = [*(name.start for name in names[1:]), len(text)]
    roles = [
        definition_in(text, name.end, min(end, name.end + 2 * _NEAR))
        for name, end in zip(names, ends, strict=False)
    ]
    return [
        Party(name.text, defined and defined.role, name.start)
        for name, defined in zip(names, roles, strict=True)
    ]


def _distinct(parties: list[Party]) -> list[Party]:
    """Without those named again, or by an earlier party's role."""
    seen: set[str] = set()
    kept = []
    for party in parties:
        if (key := re.sub(r"\W", "", party.name.lower())) not in seen:
            kept.append(party)
        seen |= {key, re.sub(r"\W", "", (party.role or "").lower())}
    return kept


def _certain(parties: list[Party]) -> list[Party]:
    """A single word with no role is a heading or a defined term, and not a name."""
    return [party for party in parties if party.role or re.search(r"[ .]", party.name)]


def _fullness(parties: list[Party]) -> tuple[int, int]:
    return min(len(parties), 2), min(sum(party.role is not None for party in parties), 2)
