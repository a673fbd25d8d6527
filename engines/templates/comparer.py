"""Compares wordings with a template's clauses, and caches the result for each distinct wording."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...core.templates import Slot, Template
from .changes import Comparison, WordingChange, compare, counts, figure_subject, lead_in
from .patterns import Pattern
from .word_encoding import EncodedText, WordEncoder, Words
from .wording_changes import ChangeRater, ChangeRating, ChangeSubject

_NOWHERE = -100


class NamedParty(NamedTuple):
    slot: str
    code: str
    written: str


class TemplateComparer:
    """`entries` gives the `ClauseIndex` entry of each template clause.

    Each distinct wording is compared once, so a document costs only its own wordings and a look at the rest.
    """

    def __init__(self, template: Template, entries: Sequence[int], encoder: WordEncoder) -> None:
        self.template = template
        self.encoder = encoder
        self.clauses = dict(zip(entries, template.clauses, strict=True))
        self.patterns = {e: Pattern.of(c, encoder) for e, c in self.clauses.items() if c.role != "anomalous"}
        self.keys = [entry for entry, clause in self.clauses.items() if clause.role == "key"]
        self._comparisons: dict[tuple[int, EncodedText], Comparison] = {}
        self._findings: dict[tuple[int, EncodedText], tuple[list[WordingChange], list[NamedParty]]] = {}

    @cached_property
    def rater(self) -> ChangeRater:
        """Reading its word lists costs more than a small form does, and many forms need no rating."""
        vocabulary = frozenset("".join(pattern.passage.code for pattern in self.patterns.values()))
        return ChangeRater(self.encoder, vocabulary, self.encoder.codes(self.template.places))

    def comparison(self, entry: int, passage: EncodedText) -> Comparison:
        if (found := self._comparisons.get((entry, passage))) is None:
            found = self._comparisons[entry, passage] = compare(
                self.patterns[entry], passage, lambda: self.rater
            )
        return found

    def findings(self, entry: int, passage: EncodedText) -> tuple[list[WordingChange], list[NamedParty]]:
        """The changes, outlying figures included, and the party that fills each party's slot."""
        if (found := self._findings.get((entry, passage))) is None:
            changes, fills = self.comparison(entry, passage)
            outliers, parties = [], []
            for slot, start, end, amounts in fills:
                if slot.type in ("party", "name"):
                    parties.append(NamedParty(slot.name, passage.code[start:end], passage.quote(start, end)))
                elif amounts and (side := _side_of(amounts, slot)):
                    if slot.type == "number" and not counts(passage, start, end):
                        continue
                    subject = figure_subject(passage, start, end, slot.type)
                    what = f"says “{passage.quote(start, end)}”{lead_in(passage, start)}"
                    outliers.append(
                        severe_change(slot.name, f"far {side} the usual {slot.usual}", what, subject)
                    )
            found = self._findings[entry, passage] = outliers + changes, parties
        return found

    def expects(self, entry: int) -> bool:
        """Whether the entry is part of the standard, so that its wording is compared."""
        role = clause.role if (clause := self.clauses.get(entry)) else "anomalous"
        return role == "key" or (role == "optional" and self.template.source != "standard")

    @cached_property
    def expected(self) -> frozenset[int]:
        return frozenset(filter(self.expects, self.clauses))

    @cached_property
    def sections(self) -> dict[int, str]:
        """For each key clause, the heading that it stands under."""
        sections, heading = {}, ""
        for entry in self.keys:
            heading = sections[entry] = self.clauses[entry].heading or heading
        return sections

    def filled(self, entry: int, passage: EncodedText) -> str:
        """The template clause's text, with the copy's own values in its slots."""
        clause, (changes, _) = self.clauses[entry], self.findings(entry, passage)
        wording, lead = clause.wording, len(clause.wording) - len(clause.text)
        outliers = {change.key for change in changes}
        for slot, start, end, _ in reversed(self.comparison(entry, passage).fills):
            if slot.start >= lead and slot.name not in outliers:
                wording = wording[: slot.start] + passage.quote(start, end) + wording[slot.end :]
        return wording[lead:]


def _side_of(amounts: frozenset[float], slot: Slot) -> str:
    """On which side a figure lies outside its slot's limits, if it does."""
    if slot.low is None or slot.high is None:
        return ""
    return "above" if max(amounts) > slot.high else "below" if min(amounts) < slot.low else ""


def severe_change(slot: str, effect: str, what: str, subject: ChangeSubject) -> WordingChange:
    rating = ChangeRating("high", effect, subject=subject)
    return WordingChange(rating, slot, what, Words("", ""), Words("", ""), _NOWHERE)
