"""The knowledge specialists: one for each subfolder of the reference folder."""

import re
from collections import Counter
from functools import partial

import numpy as np

from ....core.phrases import listed
from ..answers import Answer
from ..grammar.english import english
from ..grammar.language import key, phrase_words
from ..specialist import Enquiry, Specialist
from ..wording import quoted
from .library import Library

_PASSAGES = 3
_CANDIDATES = 30
_MOST_TOPICS = 200
_REPEAT = 0.8
"""What a passage's score is multiplied by for each one above it from the same document."""
_LEAST_COVERAGE, _SURE_COVERAGE = 0.42, 0.65
_UNSURE = 0.6
_NOT_CALLED = 0.8
"""For a question that has the name of another subfolder in it."""
_ASIDE = 0.2
"""For a question about the dataset: so low that only feedback or a name sends it here."""
_BEST_FIT = 0.8
"""Below that of a question which a specialist over the results reads in full."""


def knowledge_specialists(library: Library) -> list[Specialist]:
    shelves = list(dict.fromkeys(library.shelves.tolist()))
    names = [_name(shelf) for shelf in shelves]
    specialists = []
    for shelf, name in zip(shelves, names, strict=True):
        own = np.flatnonzero(library.shelves == shelf)
        titles = list(dict.fromkeys(_subject(library.passages[index].title) for index in own))
        titles = titles[:: 1 + len(titles) // _MOST_TOPICS]
        examples = [f"{title}?" for title in titles if 2 <= len(title.split()) <= 8]
        name = name if names.count(name) == 1 else shelf
        about = f"the reference documents in {shelf}"
        answer = partial(_answer, library, own, name, names)
        specialists.append(Specialist(name, about, examples, answer, [name, *titles], shared=True))
    return specialists


def _name(shelf: str) -> str:
    """`part_16_contract_types` is `contract types`."""
    words = re.sub(r"[_\s-]+", " ", shelf).strip()
    return re.sub(r"(?i)^(?:(?:part|chapter|section|volume) )?\d+\.? (?=\D)", "", words).lower() or shelf


def _subject(title: str) -> str:
    return re.sub(r"^[\d.\s-]+|\s*\(.*\)|\.$", "", title.rpartition(" > ")[2]).rstrip(". ")


def _answer(
    library: Library, own: np.ndarray, name: str, names: list[str], enquiry: Enquiry
) -> Answer | None:
    scores, coverage, absent = library.rank(enquiry.question.text)
    best = _varied(library, own[np.argsort(-scores[own], kind="stable")[:_CANDIDATES]], scores)
    covered = max(coverage[best], default=0.0)
    if covered < _LEAST_COVERAGE:
        return None
    doubts = []
    if absent := [word for word in absent if not re.fullmatch(r"[\d.,]+", word)]:
        doubts.append(f"No reference document has {quoted(absent)}.")
    if covered < _SURE_COVERAGE:
        doubts.append("These passages match only part of the question, and may not answer it.")
    standing = float(scores[best[0]] / scores.max()) ** 0.5 * (_ASIDE if _is_about_items(enquiry) else 1)
    standing *= _UNSURE if coverage.max() < _SURE_COVERAGE else 1
    asked = set(key([token.word for token in enquiry.question.tokens]))
    called = [other for other in names if asked.issuperset(key(phrase_words(other)))]
    standing *= _NOT_CALLED if called and name not in called else 1
    return Answer(
        f"The nearest passage is in {library.passages[best[0]].citation}.",
        f"Find the passages nearest to “{enquiry.question.text}”",
        passages=tuple(library.passages[index] for index in best),
        doubts=tuple(doubts),
        notes=(f"Not read, and so not searched: {listed(library.skipped)}.",) * bool(library.skipped),
        unread=tuple(absent),
        fit=_BEST_FIT * standing * float(coverage[scores.argmax()] + 1) / 2,
    )


def _is_about_items(enquiry: Enquiry) -> bool:
    """Whether the question asks which or how many of the dataset's items, which no reference can tell."""
    reading = enquiry.read()
    if reading is None or reading.has_word(*english().advice):
        return False
    plurals = [one for one in reading.pieces[:4] if "item" in one.cues and one.text.endswith(("s", "people"))]
    opens = reading.opening in ("which", "list", "show", "any") or reading.find("count", "share")
    return bool(plurals and opens) or reading.has_word("our")


def _varied(library: Library, ranked: np.ndarray, scores: np.ndarray) -> list[int]:
    seen: Counter[str] = Counter()
    damped = {}
    for index in ranked[scores[ranked] > 0].tolist():
        damped[index] = scores[index] * _REPEAT ** seen[source := library.passages[index].source]
        seen[source] += 1
    return sorted(damped, key=lambda index: -damped[index])[:_PASSAGES]
