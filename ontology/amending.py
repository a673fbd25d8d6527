"""Whether a document changes another, and what is then its own title and date."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from ..core.amounts import ORDINALS
from ..core.edits import LinkKind
from .key_terms import Term
from .language import expression

AMENDS, RESTATES, CITED = "amends_another", "restates_another", "cited_date"
"""Hidden key terms."""
LAST_OPENING_CLAUSE = 30
"""A later clause that amends something is a part of some other contract."""
TOUCHED = (
    "expiry_date", "term", "renewal", "renews_automatically", "notice_period", "termination_notice",
    "termination_right", "governing_law", "liability_cap", "assignment_consent", "confidentiality_period",
)  # fmt: skip
"""The key terms that a change can name in words. Each has a `touches_` entry in `amendment_english.yaml`."""
_TITLE_CHARACTERS = 700

worded = partial(expression, "amendment_english")


def kind_of(title: str, said: Collection[str]) -> LinkKind | None:
    """`said` has the hidden key terms that were found."""
    if worded("restatement_title").search(title):
        return "restatement"
    if worded("amendment_title").search(title):
        return "amendment"
    return "restatement" if RESTATES in said else "amendment" if AMENDS in said else None


def amendment_title(lines: Sequence[str]) -> tuple[int, str] | None:
    """The fullest such title, which may run over several lines, with the index of the first.

    It opens a line or follows `This`. A bare `Amendment` may be a clause's heading, so it needs the `This`.
    """
    found = []
    for index in range(len(lines)):
        if sum(map(len, lines[:index])) > _TITLE_CHARACTERS:
            break
        text = " ".join(lines[index : index + 4])[:_TITLE_CHARACTERS]
        for start in re.finditer(r"^(?:EXECUTION )?|\b(?P<this>This|THIS) ", text[: len(lines[index])]):
            title = worded("title").match(text, start.end())
            if title and not title[0].islower() and (start["this"] or " " in title[0]):
                found.append((index, title[0]))
    return max(found, key=lambda pair: len(pair[1]), default=None)


def serial_number(title: str) -> int:
    """2 for `Second Amendment` or `Amendment No. 2`, and 0 if it has none."""
    found = worded("serial_number").search(title)
    word = (found[1] or found[2]).lower() if found else "0"
    return ORDINALS.get(word) or int(re.sub(r"\D", "", word))


def own_dates(terms: Mapping[str, Term], cited: Collection[str | None]) -> dict[str, Term]:
    """For an amendment, whose most prominent date is often that of the agreement."""
    amends = terms.get(AMENDS)
    said = [AMENDS] if amends and (amends.position or 0) < LAST_OPENING_CLAUSE else []
    if kind_of(terms["title"].value or "", said) != "amendment":
        return {}
    others = [terms[name] for name in ("agreement_date", "signature_date") if name in terms]
    own = terms.get("amendment_date") or next((term for term in others if term.value not in cited), None)
    dates = {"agreement_date": (own or Term(""))._replace(term="agreement_date")}
    effective = terms.get("effective_date")
    if effective and effective.value in cited and effective.value != dates["agreement_date"].value:
        dates["effective_date"] = Term("effective_date")
    return dates
