"""Redlines one whole document against a template, or against another document."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...core.meaning import Meaning
from ...core.phrases import listed, plural
from ...core.records import Clause
from ...core.templates import (
    RISK,
    Deviation,
    Particular,
    Redline,
    RedlineClause,
    Template,
    TemplateClause,
    split_wording,
)
from .comparer import TemplateComparer
from .copies import Copy
from .deviation_marks import unmarked
from .deviations import DeviationFinder
from .furniture import without_furniture
from .matching import Matcher
from .pairs import as_template
from .redline import redline
from .stakes import discount
from .word_encoding import WordEncoder


def review(template: Template, name: str, clauses: Sequence[Clause], copy: Copy, meaning: Meaning) -> Redline:
    """Marks the clauses that deviate. Those that differ only harmlessly stand as the document has them."""
    return _Review(
        template, clauses, without_furniture(copy, meaning.marks), meaning, every_change=False
    ).redline(name)


def compare_documents(
    old_name: str,
    old: Sequence[Clause],
    name: str,
    new: Sequence[Clause],
    meaning: Meaning,
    terms: tuple[Sequence[tuple[str, str]], Sequence[tuple[str, str]]] = ((), ()),
) -> Redline:
    """Marks every difference, names and punctuation included, and lists those that bear on the meaning.

    `terms` are the key terms of each, where they are known.
    """
    template = as_template(Copy.of(old, terms=terms[0]), old_name)
    return _Review(template, new, Copy.of(new, terms=terms[1]), meaning, every_change=True).redline(name)


def by_severity(deviations: Sequence[Deviation]) -> list[Deviation]:
    return sorted(deviations, key=lambda each: (each.accepted, -each.risk, each.position or 0))


def tally(deviations: Sequence[Deviation], particulars: Sequence[Particular] = ()) -> str:
    """`3 deviations: 1 high and 2 low.`"""
    counts = Counter(deviation.severity for deviation in deviations if not deviation.accepted)
    parts = [f"{counts[severity]:,} {severity}" for severity in RISK if counts[severity]]
    found = f"{plural(counts.total(), 'deviation')}: {listed(parts)}." if parts else ""
    kinds = Counter(each.kind.lower() for each in particulars)
    changed = listed(
        [plural(n, kind, "parties" if kind == "party" else f"{kind}s") for kind, n in kinds.items()]
    )
    if not kinds:
        return found or "No deviations."
    return (
        f"{found} Also changed: {changed}."
        if found
        else f"Changed: {changed}. The other wording does not deviate."
    )


def _with_examples(clause: TemplateClause) -> tuple[str, str]:
    """A filled clause is more like its copies than one with the names of its slots."""
    wording = clause.wording
    for slot in reversed(clause.slots):
        wording = (
            wording[: slot.start] + (slot.example or wording[slot.start : slot.end]) + wording[slot.end :]
        )
    return split_wording(wording)


def later_deviations(template: Template, copies: Sequence[Copy], meaning: Meaning) -> list[Deviation]:
    """Those of copies that have joined a form since its template was built."""
    found = []
    for finder in _finders(template, [without_furniture(copy, meaning.marks) for copy in copies], meaning):
        discount(own := [deviation for _, deviation in finder.deviations()], is_version=False)
        found += own
    return found


def _finders(template: Template, copies: Sequence[Copy], meaning: Meaning) -> Iterator[DeviationFinder]:
    encoder = WordEncoder(meaning)
    anomalies = [entry for entry, clause in enumerate(template.clauses) if clause.role == "anomalous"]
    matcher = Matcher(encoder.passages(map(_with_examples, template.clauses)), anomalies)
    comparer = TemplateComparer(template, range(len(template.clauses)), encoder)
    for copy in copies:
        yield DeviationFinder(comparer, copy, matcher.match(encoder.passages(copy.wordings)))


class _Review:
    def __init__(
        self, template: Template, clauses: Sequence[Clause], copy: Copy, meaning: Meaning, every_change: bool
    ) -> None:
        self.template = template
        self.clauses = clauses
        self.every_change = every_change
        finder = next(_finders(template, [copy], meaning))
        self.match, found = finder.match, finder.deviations()
        discount([deviation for _, deviation in found], is_version=every_change)
        self.deviations = {entries[0]: deviation for entries, deviation in found}
        self.kinds = {entry: deviation.kind for entries, deviation in found for entry in entries}

    def redline(self, name: str) -> Redline:
        rows = {position: [unmarked(clause)] for position, clause in enumerate(self.clauses)}
        for entries, positions in self.match.units():
            if any(map(self._is_marked, entries)):
                rows |= {position: [] for position in positions}
                rows[positions[0]] = [self._marked(entry, not index) for index, entry in enumerate(entries)]
        position = -1
        for entry, clause in enumerate(self.template.clauses):
            if entry in self.match.positions:
                position = self.match.positions[entry][-1]
            elif entry in self.kinds or self.every_change:
                heading, text = redline(clause.heading, ""), redline(clause.text, "")
                gone = RedlineClause("", heading, text, clause.part, clause.depth, self.deviations.get(entry))
                rows.setdefault(position, []).append(gone)
        deviations = by_severity(list(self.deviations.values()))
        clauses = [row for position in sorted(rows) for row in rows[position]]
        return Redline(name, self.template.name, tally(deviations), clauses, deviations)

    def _known(self, entry: int) -> tuple[str, str]:
        clause = self.template.clauses[entry] if entry < len(self.template.clauses) else None
        return (clause.heading, clause.text) if clause else ("", "")

    def _is_marked(self, entry: int) -> bool:
        passage = self.match.passages[entry]
        return entry in self.kinds or (
            self.every_change and self._known(entry) != (passage.heading, passage.text)
        )

    def _marked(self, entry: int, numbered: bool) -> RedlineClause:
        passage, deviation = self.match.passages[entry], self.deviations.get(entry)
        clause = self.clauses[self.match.positions[entry][0]]
        heading, text = self._known(entry) if self.every_change else (passage.heading, passage.text)
        if self.kinds.get(entry) == "added":
            heading = text = ""
        is_changed = deviation and deviation.kind == "changed"
        spans = deviation.redline if deviation and is_changed else redline(text, passage.text)
        number = clause.number if numbered else ""
        return RedlineClause(
            number, redline(heading, passage.heading), spans, clause.role, clause.depth, deviation
        )
