"""The parties that a document's opening names, each with the role that it defines for them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .language import english
from .model import Ontology

_FORMS = "|".join(map(re.escape, sorted(english().legal_forms, key=len, reverse=True)))
_FORM = rf"(?i:{_FORMS})(?![\w'’-])\.?"
_NOT_A_NAME = r"(?!(?i:and|an?|with|having|whose|which|hereinafter|whereas|this|dated|located|each|is|as|address|between)\b(?![-./&]))"
_WORD = (
    rf"{_NOT_A_NAME}(?:(?:[A-Z]\.)+(?!\w)|(?:Mrs?|Ms|Dr|St|Jr|Bros|Co|CO|Pty|PTY|Pte|PTE|No)\."
    r"|(?:[A-ZÀ-ÖØ-Þ]|[0-9]+-?[A-Za-z]|[a-z]{1,3}-?[A-Z])\w*(?:[-&.'’+/!]\w+)*!?)"
)
_LINK = r"(?: (?:of|of the|de|del|du|la|for|van|von|der|&|\+|and(?= (?:Company|Co\b|Sons|Trust|Annuity))|\([A-Z]\w+(?: [A-Z]\w+)?\)(?= [A-Z])|[0-9]+(?= [A-Z]|, {_FORM})))? "
_NAME = re.compile(
    rf"(?<![\w.'’-]){_WORD}(?:{_LINK.replace('{_FORM}', _FORM)}{_WORD}){{0,9}}(?:\.?(?: ?,| &)? ?\b{_FORM}){{0,3}}"
)
_HAS_FORM = re.compile(rf"[ ,.]{_FORM}$|^(?i:bank|university) of")
_DEFINITION = re.compile(
    r"\([^()\"“”]{0,90}[\"“‘']{1,2} ?(?:[Tt]he )?([^\"“”()]{1,45}?)[,.]? ?(?:[\"”]|['’]{1,2}(?!\w))"
    r"|(?i:referred to|called|hereinafter|hereafter|known)(?i: herein| called| referred to| in this agreement)*(?: as)?:? \(?(?:the )?[\"“]?(?:the )?([A-Z][\w&-]*(?: [A-Z][\w&-]*){0,3})"
    r"|\((?:the )?([A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})\)(?! [A-Z])"
)
_BETWEEN = re.compile(
    r"\b(?:between|among|amongst)\b(?: the following parties| the undersigned)?|^parties\b", re.I | re.M
)
_PARTIES_END = re.compile(
    r"\b(?i:whereas|recitals?|witnesseth|background|now,? therefore|table of contents)\b"
)
_INTRODUCED = re.compile(
    r"(?:(?P<and>\b(?i:and)|&)[,:]?|[;\n]|[)\"”][.,]?|(?P<comma>,))\s*(?:\(?\w{1,3}[.)] )?(?:the )?$"
)
_FIRST = re.compile(r"[\s:,]*(?:\(?\w{1,3}[.)] )?(?:on the one hand,? )?(?:the )?")
_DESCRIBED = re.compile(
    r"\.?,? \(?(?i:an?) (?:[\w.'’-]+ ){0,5}?(?i:corporation|company|partnership|individual|trust|entity|bank|association)\b"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_NOT_A_ROLE = re.compile(r"\b(?:agreement|date|part(?:y|ies)|contract|amendment|act|term)$", re.I)
_LONGEST_INTRODUCTION = 2_000


class Party(NamedTuple):
    name: str
    role: str | None
    start: int


class PartyReader:
    def __init__(self, ontology: Ontology) -> None:
        self._roles = {
            phrase.lower() for name in ontology.kinds_of("party") for phrase in ontology.phrases_of(name)
        }
        self._places = {phrase.lower() for name, more in ontology.places.items() for phrase in (name, *more)}

    def read(self, opening: str) -> list[Party]:
        """The fullest of: each list after `between`, labelled names, and names that are given a role."""
        best: list[Party] = []
        for parties in self._readings(opening):
            parties = list({party.name.lower().rstrip("."): party for party in reversed(parties)}.values())[
                ::-1
            ]
            best = max(best, parties, key=_fullness)
            if _fullness(best) == (2, 2):
                break
        return best

    def _readings(self, opening: str) -> Iterator[list[Party]]:
        for between in list(_BETWEEN.finditer(opening))[:4]:
            yield self._listed(opening, between.end())
        yield [
            Party(found["name"], found["role"], found.start()) for found in self._labelled.finditer(opening)
        ]
        yield self._defined(opening[: 2 * _LONGEST_INTRODUCTION])

    @cached_property
    def _labelled(self) -> re.Pattern[str]:
        """`Policyholder: Ann Lee`."""
        roles = "|".join(
            map(re.escape, sorted(self._roles | {"insured"}, key=lambda role: (-len(role), role)))
        )
        return re.compile(rf"\b(?P<role>(?i:{roles}))(?i: name)? ?[:|] (?P<name>{_NAME.pattern})(?![\w:])")

    def _listed(self, text: str, start: int) -> list[Party]:
        end = _PARTIES_END.search(text, start, start + _LONGEST_INTRODUCTION)
        text = text[: end.start() if end else start + _LONGEST_INTRODUCTION]
        first = _FIRST.match(text, start)
        brackets = [found.span() for found in _BRACKETS.finditer(text, start)]
        names: list[re.Match[str]] = []
        for name in _NAME.finditer(text, start):
            if any(low < name.start() < high for low, high in brackets) or not self._could_be_party(name[0]):
                continue
            before = text[names[-1].end() if names else start : name.start()]
            if (
                len(names) > 1
                and re.search(r"[)\"”]\.\s+(?!and\b|\(?\w{1,3}[.)] )\S|[a-z]{3}\. [A-Z]", before + name[0][0])
                and "\n" not in before
            ):
                break
            if (first and name.start() <= first.end()) or self._opens_party(text, name, before, len(names)):
                names.append(name)
        return _with_roles(text, names)

    def _opens_party(self, text: str, name: re.Match[str], before: str, count: int) -> bool:
        if not (joint := _INTRODUCED.search(before[-30:])):
            return False
        if _HAS_FORM.search(name[0]) or _DESCRIBED.match(text, name.end()):
            return True
        if not joint["and"]:
            return False
        defined = _DEFINITION.search(text, name.end(), name.end() + 300)
        after_role = bool(_DEFINITION.search(before))
        return (count < 2 and (after_role or before.strip().lower() == "and")) or bool(
            defined and (defined.start() <= name.end() + 2 or (after_role and count < 2))
        )

    def _defined(self, text: str) -> list[Party]:
        names = []
        for name in _NAME.finditer(text):
            company = _HAS_FORM.search(name[0]) or _DESCRIBED.match(text, name.end())
            defined = _DEFINITION.search(text, name.end(), name.end() + (300 if company else 60))
            if not defined or not self._could_be_party(name[0]) or (names and name.start() < names[-1][1]):
                continue
            role = defined[defined.lastindex or 0].lower()
            if company or (defined.start() <= name.end() + 2 and role in self._roles | {"we", "us", "you"}):
                names.append((name, defined.end()))
        return [party for party in _with_roles(text, [name for name, _ in names]) if party.role][:4]

    def _could_be_party(self, name: str) -> bool:
        folded = name.lower().removeprefix("the ")
        return (
            folded not in self._places
            and folded not in self._roles
            and not _NOT_A_ROLE.search(name)
            and not re.fullmatch(_FORM, folded)
        )


def _with_roles(text: str, names: list[re.Match[str]]) -> list[Party]:
    parties = []
    for name, end in zip(names, [*(name.start() for name in names[1:]), len(text)], strict=False):
        definitions = _DEFINITION.finditer(text, name.end(), min(end, name.end() + 500))
        roles = (found[found.lastindex or 0] for found in definitions)
        role = next((role for role in roles if not _NOT_A_ROLE.search(role)), None)
        parties.append(Party(re.sub(r"(?<=[a-zA-Z]{5})\.$", "", name[0]), role, name.start()))
    return parties


def _fullness(parties: list[Party]) -> tuple[int, int]:
    return min(len(parties), 2), min(sum(party.role is not None for party in parties), 2)
