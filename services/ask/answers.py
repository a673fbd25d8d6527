"""What asking gives back: plain records."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .queries.lessons import Choice, Pairing

LEAST_FIT = 0.24
"""Below this, Kinfold would rather say that it does not know."""


class Passage(NamedTuple):
    """source: the document's name. place: the clause or paragraph in it, where it has a number."""

    source: str
    place: str
    title: str
    text: str
    page: int | None = None

    @property
    def citation(self) -> str:
        page = f"page {self.page}" if self.page else ""
        return ", ".join(filter(None, [self.source, self.title, self.place, page]))


class Reading(NamedTuple):
    """A way to understand a question, which a user can choose. `choices` set it apart from the other ways."""

    understood: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Answer:
    """text: the answer in a sentence or two.
    understood: the question as it was read.
    total: how many rows there are; `rows` holds the first thousand.
    sql: gives the rows when passed to `kinfold sql`.
    doubts: why no answer is given, or why reference passages may miss the question.
    notes: what else a reader should know, such as the documents that could not be read.
    unread: the words of the question that were not understood.
    fit: from 0 to 1, how fully the specialist accounts for the question. The facilitator chooses by it.
    specialist: who answered; None when no answer is given. The facilitator fills in this and what follows.
    pairing: the confirmed rewording that was answered in place of the question.
    also: the answers of specialists that came a close second.
    readings: other ways to understand the question. Pass one's number, from 1, to `Facilitator.choose`.
    found: when a question is not decided, the documents that surely meet it. There may be others.
    undecided: the items of which it is unknown whether they meet the conditions. They are not in `rows`.
    barred: the specialists that feedback keeps from this question.
    """

    text: str
    understood: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Any, ...], ...] = ()
    total: int = 0
    sql: str | None = None
    passages: tuple[Passage, ...] = ()
    doubts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    fit: float = 1.0
    specialist: str | None = None
    question: str = ""
    suggestions: tuple[str, ...] = ()
    pairing: Pairing | None = None
    also: tuple["Answer", ...] = ()
    barred: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    found: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()

    @property
    def has_table(self) -> bool:
        """A single figure is in the text already."""
        return len(self.rows) * len(self.columns) > 1
