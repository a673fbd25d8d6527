"""How the names of companies and people look, and how a contract defines what it will call them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core.dates import MONTH_NAMES
from .language import either, english


def _any_form(forms: list[str]) -> str:
    return either({*forms, *map(str.upper, forms)}) + r"(?![\w'’-])\.?"


_CLOSING_FORM = _any_form(english().legal_forms)
_FORM = _any_form(english().legal_forms + english().company_words)
_NOT_A_WORD = "|".join(english().not_in_names)
_WORD = (
    rf"(?!(?i:{_NOT_A_WORD})\b(?![-./&])|For\b|{either(MONTH_NAMES)} [0-9])"
    r"(?:(?:[A-Z]\.)+(?!\w)|(?i:mrs?|ms|dr|st|jr|bros|co|pty|pte|no)\.(?<![a-z]{3}\.)"  # initials and titles
    r"|(?:[A-ZÀ-ÖØ-Þ]|[0-9]+-?[A-Za-z]|[a-z]{1,3}-?[A-Z]|[a-z][0-9]\b"
    r"|[0-9]{6,}(?= [A-Z])|[a-z]+(?=\.(?:com|org|net)\b))\w*"
    r"(?:[-&.'’+/!]\w+)*(?:!|(?<=[sSN])['’](?= [A-Z]))?)"
)
_LINK = (
    r"(?: (?:of|of the|de|del|du|la|for|van|von|der|[&+/]"
    r"|(?<=Savings )and|(?i:(?<=Gas )and(?= Electric))|(?<=Securities )and(?= Exchange)"
    r"|and(?= (?:Trust|Annuity|Sons)\b)"
    r"|\([A-Z]\w+(?: [A-Z]\w+)?\)(?=,? [A-Z])"  # Acme (UK) Ltd
    rf"|[0-9]+(?=,? {_FORM})|[0-9](?= [A-Z])))? "
)
NAME = (
    rf"(?<![\w.'’-]){_WORD}(?:{_LINK}{_WORD}){{0,14}}"
    rf"(?:\.?(?: ?,| &)?(?: \([A-Z]\w+\),?)? ?\b{_FORM}(?! [0-9]{{5}}\b)){{0,3}}"  # but not Denver, CO 80206
)
_NAME = re.compile(NAME)
_UP_TO_FORM = re.compile(rf".+?[ ,]{_CLOSING_FORM}(?: (?i:liability))?(?:(?: ?,| &)? ?{_FORM})*")
_TITLE_BEFORE = re.compile(rf".*\b(?i:{either(english().before_names)}) (?!of\b|{_FORM})")
_ENDS_IN_FORM = re.compile(rf"[ ,.]{_FORM}$|\b(?i:bank|university|company|corporation) [oA-Z]")
_DESCRIBED = re.compile(
    r"\.?,? \(?(?i:an?) (?:[\w.'’-]+ ){0,5}?"
    r"(?i:corporation|company|partnership|individual|trust|entity|bank|association)\b"
)
_CAPITALISED = r"[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,3}"
_DEFINITION = re.compile(
    r"\([^()\"“”]{0,90}[\"“‘']{1,2} ?(?:[Tt]he )?([^\"“”()]{1,45}?)[,.]? ?(?:[\"”]"
    r"|['’]{1,2}(?!\w))"  # (the "Buyer")
    r"|(?i:referred to|called|hereinafter|hereafter)(?i: herein| called| referred to| in this agreement)*"
    rf"(?: as)?:? \(?(?:the )?[\"“]?(?:the )?({_CAPITALISED})"  # hereinafter called Buyer
    rf"|\((?:the )?({_CAPITALISED})\)(?! [A-Z])"  # (the Buyer)
)
_NOT_A_PARTY = re.compile(rf"\b(?i:agreement|date|part(?:y|ies)|contract|amendment|act|term)$|^{_FORM}$")
_NOT_A_ROLE = re.compile(r"\b(?i:agreement|date|part(?:y|ies)|contract|amendment|act|term)$")


class Name(NamedTuple):
    text: str
    start: int
    end: int
    is_company: bool
    """It ends in a legal form, or is followed by words such as `a Delaware corporation`."""


class Definition(NamedTuple):
    role: str
    start: int
    end: int


def names_in(text: str, start: int = 0) -> Iterator[Name]:
    """A name ends at its legal form, even if an address runs on in capitals."""
    while found := _NAME.search(text, start):
        title = _TITLE_BEFORE.match(text, *found.span())
        first = title.end() if title else found.start()
        start = (_UP_TO_FORM.match(text, first, found.end()) or found).end()
        name = re.sub(r"(?<=[a-zA-Z]{5})\.$", "", text[first:start])
        if not _NOT_A_PARTY.search(name):
            yield Name(name, first, start, bool(_ENDS_IN_FORM.search(name) or _DESCRIBED.match(text, start)))


def is_defined_at(text: str, at: int) -> bool:
    """Whether a definition starts here, or after a mark and a space."""
    return any(_DEFINITION.match(text, start) for start in range(at, at + 3))


def definition_in(text: str, start: int, end: int) -> Definition | None:
    """The first role that is defined between two places."""
    for found in _DEFINITION.finditer(text, start, end):
        if not _NOT_A_ROLE.search(role := found[found.lastindex or 0]):
            return Definition(role, *found.span())
    return None
