"""Templates, deviations and redlines, as they pass between the engine, the store and the writers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .hashing import content_id

Severity = Literal["high", "medium", "low"]
DeviationKind = Literal["missing", "added", "changed"]
SpanChange = Literal["same", "removed", "added"]
TemplateRole = Literal["key", "optional", "anomalous", "dropped"]
TemplateSource = Literal["form", "standard", "cluster"]

RISK: dict[Severity, int] = {"high": 100, "medium": 10, "low": 1}
"""The least risk of a finding of each severity. What is at stake makes it up to nine times that."""

SIGNATURES = "Signatures"
"""The slot that stands for a signature block. A draft has blank lines for its parties there."""


def lasting_id(*parts: object) -> int:
    """A hash of what something is, small enough for a browser or a spreadsheet to keep whole."""
    return content_id("\x1f".join(map(str, parts))) >> 14


def join_wording(heading: str, text: str) -> str:
    """A clause's heading and text as one string, in which slots and redlines have their places."""
    return f"{heading}\n{text}" if heading else text


def split_wording(wording: str) -> tuple[str, str]:
    heading, _, text = wording.rpartition("\n")
    return heading, text


@dataclass
class Slot:
    """A place where copies differ. `start` and `end` enclose its `[name]` in the clause's wording.

    type: party, place, address, name, date, code, money, duration, percentage, number or text.
    low, high: the figures beyond which a copy is an outlier. usual: the range of the others, in words.
    """

    name: str
    type: str
    start: int
    end: int
    example: str = ""
    low: float | None = None
    high: float | None = None
    usual: str = ""


@dataclass
class Alternative:
    text: str
    share: float


@dataclass
class SharedChange:
    """A departure from the usual wording that several copies make."""

    change: str
    copies: int


@dataclass
class TemplateClause:
    """part: title, preamble, body or signature. copies: how many of the template's documents have it.
    prescribed: a person chose this wording, so that no number of copies makes a departure from it usual.
    """

    clause_key: int
    role: TemplateRole
    heading: str
    text: str
    copies: int = 0
    share: float = 0.0
    part: str = "body"
    depth: int = 0
    number: str = ""
    clause_type: str | None = None
    prescribed: bool = False
    slots: list[Slot] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    shared_changes: list[SharedChange] = field(default_factory=list)

    @property
    def wording(self) -> str:
        return join_wording(self.heading, self.text)


class DraftChange(NamedTuple):
    """What a draft needs to know of an edit: that it moved a clause, or gave a slot (by its mark) a name."""

    clause_key: int
    is_moved: bool
    slot: int | None
    slot_name: str | None


@dataclass
class Template:
    """template_id: the id of its form or cluster, or a hash of the file's name for a standard without a form.
    rare, unusual: up to so many copies make a wording an anomaly, or still a departure from the standard.
    places: the governing laws of its documents.
    """

    template_id: int
    name: str
    source: TemplateSource
    documents: int
    clauses: list[TemplateClause]
    cluster_id: int | None = None
    form_id: int | None = None
    rare: int = 1
    unusual: int = 1
    places: list[str] = field(default_factory=list)
    changes: list[DraftChange] = field(default_factory=list)


class Span(NamedTuple):
    """A stretch of a redline. Without the added spans it is the old text; without the removed, the new."""

    change: SpanChange
    text: str


@dataclass
class Deviation:
    """position: the clause's place in its document; for a missing one,
    that of the clause that it would follow.
    """

    deviation_id: int
    item_id: int
    kind: DeviationKind
    severity: Severity
    reason: str
    heading: str
    text: str | None
    template_text: str | None
    position: int | None
    clause_key: int | None
    redline: list[Span] = field(default_factory=list)
    accepted: bool = False
    stake: float = 0.0
    """From 0 to 1: how much the change matters, how much its clause does, and how sure the finding is."""
    issue: str = ""
    against_id: int | None = None
    """The one document that it was compared with, if not with a template or its peers."""

    @property
    def risk(self) -> int:
        return round(RISK[self.severity] * (1 + 8 * self.stake))


class BuiltTemplate(NamedTuple):
    """against: for each document that is not held against the template, the one that it is compared with."""

    template: Template
    deviations: list[Deviation]
    against: Mapping[int, int | None] = {}


@dataclass
class RedlineClause:
    number: str
    heading: list[Span]
    text: list[Span]
    part: str = "body"
    depth: int = 0
    deviation: Deviation | None = None


class Particular(NamedTuple):
    """A value that differs between two documents. kind: Party, Place, Date, Figure or Name."""

    kind: str
    old: str
    new: str
    heading: str

    def __str__(self) -> str:
        return f"{self.kind}: “{self.new}” for “{self.old}”{f', under {self.heading}' * bool(self.heading)}."


class RuleOutcome(NamedTuple):
    """A document against a playbook's rule. outcome: pass, fail or unknown. wording: the preferred one."""

    rule: str
    outcome: str
    severity: str
    reason: str
    citation: str | None
    text: str | None
    clause_id: int | None
    wording: str | None

    def __str__(self) -> str:
        verdict = f"Fail ({self.severity})" if self.outcome == "fail" else self.outcome.capitalize()
        preferred = f" Preferred: {self.wording}" if self.wording and self.outcome != "pass" else ""
        cited = f" See {self.citation}." if self.citation else ""
        return f"{verdict}: {self.rule}. {self.reason}{cited}{preferred}"


@dataclass
class Redline:
    """A whole document against a template or another document: what the terminal, HTML and DOCX all show.

    against: what it was compared with; None when no template fits. verdict: the outcome in a sentence or two.
    deviations: the most severe first. Those found by clause type have no clause of the redline.
    notes: what was not read of either document, or was left out. scope: what was and was not compared.
    particulars: the values that are not as in the document `particulars_from`.
    """

    name: str
    against: str | None
    verdict: str
    clauses: list[RedlineClause]
    deviations: list[Deviation]
    notes: tuple[str, ...] = ()
    scope: tuple[str, ...] = ()
    particulars: Sequence[Particular] = ()
    particulars_from: str = ""
    playbook: Sequence[RuleOutcome] = ()


def change_of(spans: list[Span]) -> SpanChange:
    """What happened to some text as a whole: it was added or removed only if all of it was."""
    return spans[0].change if spans and all(span.change == spans[0].change for span in spans) else "same"


def spans_of(clause: RedlineClause) -> list[tuple[Span, bool]]:
    """A clause's heading and text as they run on one line, each span with whether it is of the heading."""
    stop = Span(change_of(clause.heading), ". ")
    heading = [*clause.heading, stop] if clause.heading and clause.text else clause.heading
    return [*((span, True) for span in heading), *((span, False) for span in clause.text)]
