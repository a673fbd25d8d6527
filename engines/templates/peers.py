"""Compares documents of one cluster that share no wording, by their clause types and key terms."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from textwrap import shorten
from typing import NamedTuple

from ...core.meaning import Meaning
from ...core.templates import Deviation, DeviationKind, Severity, TemplateClause, lasting_id
from .usual_range import usual_range

FEWEST_PEERS = 4
_CONVINCING = 8
_USUAL_TYPE = 0.3
_USUAL_VALUE = 0.7
_FEWEST_FIGURES = 6
_LONGEST_VALUE = 80
_AMENDMENT = re.compile(r"\b(?:amendment|addendum|amending)\b(?! and restate)", re.IGNORECASE)
_PARTICULAR_TERMS = re.compile(r"title|party|.*_date|next_renewal|notice_deadline")


class PeerClauseType(NamedTuple):
    label: str
    parent: str | None
    important: bool


class PeerKeyTerm(NamedTuple):
    term: str
    value: str
    number: float | None
    unit: str | None
    position: int | None


class PeerProfile(NamedTuple):
    """types: the position of the first clause of each type. length: the number of clauses."""

    item_id: int
    types: Mapping[str, int]
    length: int
    terms: Sequence[PeerKeyTerm]


class _Norm(NamedTuple):
    """The limits of a figure, how many documents keep `within` them, and the `span` of those in words."""

    low: float
    high: float
    within: int
    span: str


class Peers:
    """The documents of one cluster. A document is always compared with the others, never with itself."""

    def __init__(
        self,
        profiles: Sequence[PeerProfile],
        types: Mapping[str, PeerClauseType],
        meaning: Meaning,
        shares: tuple[float, float],
    ) -> None:
        self.profiles = profiles
        self.types = types
        self.meaning = meaning
        self.rare_share, self.key_share = shares
        self.members = {profile.item_id for profile in profiles}
        self.holders = Counter(kind for profile in profiles for kind in self._with_ancestors(profile))
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        self.figures: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
        for profile in profiles:
            for term in _comparable(profile):
                if term.number is None:
                    self.values[term.term][term.value] += 1
                else:
                    measure, amount = self._amount(term)
                    self.figures[term.term, measure].append((amount, term.value))
        self.norms = {
            key: _norm(found, self.rare_share)
            for key, found in self.figures.items()
            if len(found) >= _FEWEST_FIGURES
        }

    def _with_ancestors(self, profile: PeerProfile) -> set[str]:
        kinds = set()
        for kind in profile.types:
            while kind in self.types and kind not in kinds:
                kinds.add(kind)
                kind = self.types[kind].parent or ""
        return kinds

    def _amount(self, term: PeerKeyTerm) -> tuple[str, float]:
        unit = term.unit or ""
        measure, size = self.meaning.units.get(unit.rpartition(" ")[2], (unit, 1.0))
        return measure, (term.number or 0) * size

    def usual_types(self) -> list[TemplateClause]:
        """A clause for each usual type, in the usual order. Their text is still to be chosen."""
        places = defaultdict(list)
        for profile in self.profiles:
            for kind, position in profile.types.items():
                places[kind].append(position / max(1, profile.length))
        total = len(self.profiles)
        return [
            TemplateClause(
                lasting_id(kind),
                "key" if self.holders[kind] >= self.key_share * total else "optional",
                self.types[kind].label.capitalize(),
                "",
                self.holders[kind],
                self.holders[kind] / total,
                clause_type=kind,
            )
            for kind in sorted(places, key=lambda kind: (median(places[kind]), kind))
            if kind in self.types and self.holders[kind] >= max(2, _USUAL_TYPE * total)
        ]

    def deviations(self, profile: PeerProfile, waived: frozenset[str] = frozenset()) -> list[Deviation]:
        """Their `text` is left for the caller to fill from `position`. `waived` types are not missed."""
        itself = profile.item_id in self.members
        if len(self.profiles) - itself < FEWEST_PEERS:
            return []
        return [*self._of_types(profile, itself, waived), *self._of_terms(profile, itself)]

    def _of_types(self, profile: PeerProfile, itself: bool, waived: frozenset[str]) -> Iterator[Deviation]:
        peers, own = len(self.profiles) - itself, self._with_ancestors(profile)
        lacking = (
            {kind for kind, count in self.holders.items() if count >= self.key_share * peers} - own - waived
        )
        for kind in () if _amends(profile) else sorted(lacking):
            label, parent, important = self.types[kind]
            if parent not in lacking:
                reason = f"Has no clause on {label}; {self.holders[kind]:,} of {peers:,} peers have one."
                is_convincing = self.holders[kind] >= _CONVINCING
                severity = "low" if not important else "high" if is_convincing else "medium"
                yield _deviation(profile, "missing", severity, reason, kind, label, None)
        rare = {
            kind: position
            for kind, position in profile.types.items()
            if kind in self.types
            and self.types[kind].important
            and self.holders[kind] - itself <= self.rare_share * peers
        }
        for kind, position in rare.items():
            if not any(self.types[other].parent == kind for other in rare):
                label, others = self.types[kind].label, self.holders[kind] - itself
                few = f"only {others:,} of {peers:,} peers {'has' if others == 1 else 'have'} one"
                reason = f"Has a clause on {label}; {few if others else f'none of {peers:,} peers has one'}."
                yield _deviation(profile, "added", "medium", reason, kind, label, position)

    def _of_terms(self, profile: PeerProfile, itself: bool) -> Iterator[Deviation]:
        for term in _comparable(profile):
            label = term.term.replace("_", " ")
            if (
                reason := self._odd_value(term, itself)
                if term.number is None
                else self._odd_figure(term, itself)
            ):
                reason = f"Its {label} is {shorten(term.value, _LONGEST_VALUE, placeholder=' …')}; {reason}."
                yield _deviation(
                    profile, "changed", "medium", reason, f"{term.term} {term.value}", label, term.position
                )

    def _odd_value(self, term: PeerKeyTerm, itself: bool) -> str:
        values = self.values[term.term]
        peers = values.total() - itself
        for usual, count in values.most_common(1):
            if usual != term.value and peers >= FEWEST_PEERS and count >= _USUAL_VALUE * peers:
                return f"{count:,} of {peers:,} peers that state one have {usual}"
        return ""

    def _odd_figure(self, term: PeerKeyTerm, itself: bool) -> str:
        measure, amount = self._amount(term)
        norm = self.norms.get((term.term, measure))
        if not norm or norm.low <= amount <= norm.high:
            return ""
        peers = len(self.figures[term.term, measure]) - itself
        return f"{norm.within:,} of {peers:,} peers that state one have {norm.span}"


def _norm(figures: list[tuple[float, str]], rare_share: float) -> _Norm:
    low, high = usual_range([amount for amount, _ in figures], math.ceil(rare_share * len(figures)))
    usual = sorted(figure for figure in figures if low <= figure[0] <= high)
    return _Norm(low, high, len(usual), " to ".join(dict.fromkeys([usual[0][1], usual[-1][1]])))


def _amends(profile: PeerProfile) -> bool:
    """An amendment leaves the usual clauses to the contract that it amends."""
    return any(term.term == "title" and _AMENDMENT.search(term.value) for term in profile.terms)


def _comparable(profile: PeerProfile) -> list[PeerKeyTerm]:
    return [term for term in profile.terms if not _PARTICULAR_TERMS.fullmatch(term.term)]


def _deviation(
    profile: PeerProfile,
    kind: DeviationKind,
    severity: Severity,
    reason: str,
    subject: str,
    label: str,
    position: int | None,
) -> Deviation:
    key = lasting_id(subject) if kind == "missing" else None
    identity = lasting_id(profile.item_id, kind, subject)
    return Deviation(
        identity, profile.item_id, kind, severity, reason, label.capitalize(), None, None, position, key
    )
