"""Names a form for whose it is and what it is: `Alder Tools Retention Agreement form`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ...core.meaning import Marks
from ..templates.blanks import companies
from .names import readable_title, title_phrases

_LEGAL_FORM = re.compile(
    r"(?i)(?:,? (?:inc|incorporated|ltd|limited|llc|l\.?p|plc|corp|corporation|co|gmbh|n\.a)\b\.?)+$"
)
_NUMBERING = re.compile(r"(?i)\s*(?:\b(?:no\.?|number) ?\d+|#\s?\d+|\(\w\))\s*")
_PAPER = re.compile(r"\b(?!(?i:this|the) )(?:[A-Z][A-Za-z]+ ){0,2}[A-Z][A-Za-z]+")
_ORDINAL = re.compile(r"(?:first|second|third|[a-z]{3,9}th|ex|exhibit|re|form)\b")


def form_names(
    titles: Sequence[str | None],
    parties: Sequence[Sequence[str] | None],
    opening: Callable[[], str],
    marks: Marks,
) -> Iterator[str]:
    """Ever more specific names, from each document's title and parties.

    opening: gives a typical document's first words, for what its title and parties do not tell.
    """
    names = [
        [_LEGAL_FORM.sub("", name) for name in own or () if marks.organisation.search(name)]
        for own in parties
    ]
    holders = Counter(name for own in names for name in dict.fromkeys(map(str.casefold, own)))
    spelt = {name.casefold(): _readable(name) for own in names for name in own}
    owners = [spelt[name] for name, count in holders.most_common(2) if count > max(1, len(names) / 2)]
    persons = {
        word
        for own in parties
        for name in own or ()
        for word in name.casefold().split()
        if not marks.organisation.search(name)
    }
    kind = _kind([_NUMBERING.sub(" ", title) for title in titles if title], persons, marks)
    if not (owners and kind):
        text = opening()
        firms = [text[start:end] for start, end in companies(text, marks)]
        owners = owners or [_readable(_LEGAL_FORM.sub("", name)) for name in firms[:1] * (not any(names))]
        kind = kind or _kind_from(text, marks)
    name = " ".join(
        [*(owner for owner in owners[:1] if owner.casefold() not in kind.casefold()), kind, "form"]
    )
    yield name
    yield from (f"{name} (with {other})" for other in owners[1:])


def _kind_from(opening: str, marks: Marks) -> str:
    """For documents without a title: what they call themselves, or else what sort they are."""
    if marks.report.search(opening.lower().replace(";", "")):
        return "Report"
    papers = [readable_title(found[0]) for found in _PAPER.finditer(opening)]
    if letter := next((each for each in papers if each.endswith(" Letter") and opening.startswith(each)), ""):
        return letter
    if "Dear " in opening:
        return "Offer Letter" if " offer " in opening else "Letter Agreement"
    return next((each for each in papers if marks.document.fullmatch(each.split()[-1])), "Untitled")


def _kind(titles: Sequence[str], persons: set[str], marks: Marks) -> str:
    """The longest phrase that most titles have and that ends in a word for a document."""
    counts = Counter(phrase for title in titles for phrase in title_phrases(title))
    fit = [phrase for phrase in counts if not _ORDINAL.match(phrase) and persons.isdisjoint(phrase.split())]
    named = [phrase for phrase in fit if marks.document.fullmatch(phrase.split()[-1])]
    common = [phrase for phrase in named if 2 * counts[phrase] > len(titles)]
    best = max(
        common or named, key=lambda phrase: (bool(common) or counts[phrase], len(phrase), phrase), default=""
    )
    written = (re.search(re.escape(best), title, re.IGNORECASE) for title in titles)
    return readable_title(next((found[0] for found in written if found), best.upper()))


def _readable(company: str) -> str:
    """A short word in capitals is taken for initials."""
    words = re.sub(r"(?i)^the ", "", company).split()
    return " ".join(
        word if len(word.replace(".", "")) <= 3 and word not in ("AND", "OF") else readable_title(word)
        for word in words
    )
