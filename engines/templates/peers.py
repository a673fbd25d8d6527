"""Compares a cluster's documents that share no wording, by their clause types, provisions and key terms."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import median
from textwrap import shorten
from typing import NamedTuple

import polars as pl

from ...core.meaning import Burden, Meaning
from ...core.templates import Deviation, DeviationKind, Severity, TemplateClause, lasting_id
from .copies import defined_term, is_amendment
from .stakes import issue_of
from .usual_range import usual_range

FEWEST_PEERS = 4
_CONVINCING = 8
_UNLIKELY = 0.3
"""Under this probability a provision counts as absent, if no word of the document points to it."""
_SURE = 0.75
_COMMONPLACE = 20
"""A burden that so many peers bear has half as much at stake, however many do not."""
_PEERS_TRUST = 0.72
"""Peers are a weaker measure than a document's own form or earlier version."""
_GRAVE = 0.33
_LONGEST_PASSAGE = 1500
_MILD = 0.55
"""What is left of a burden's stake if its passage shows none of what makes it grave."""
_GRAVE_ABSENCE = {True: 0.28, False: 0.45}
"""The stake from which an absence is of high severity, by whether many peers have the clause."""
_UNLIKE = 0.75
"""What is left of a stake if titles do not show the document to be of its peers' kind."""
_SHORT, _FULL = 0.4, 40
"""With under this share of its peers' clauses, and this number, it is a letter or a part of a contract."""
_STEM = 6
_WORD = re.compile(r"[^\W\d]{3,}")
_ANCILLARY = 4
"""A document that lacks more usual types than this is of another kind than its peers, or is a part of one."""
_ODD_FIGURE, _ODD_WORDS = 0.6, 0.15
_USUAL_TYPE = 0.3
_USUAL_VALUE = 0.7
_FEWEST_FIGURES = 6
_LONGEST_VALUE = 80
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


class PeerPassage(NamedTuple):
    """probability: that a lawyer would mark it for its provision."""

    probability: float
    position: int
    text: str


class PeerProvision(NamedTuple):
    """probability: that the document has it. passages: those that Kinfold stands by, the likeliest first."""

    probability: float
    stands: bool
    passages: Sequence[PeerPassage] = ()


class PeerProfile(NamedTuple):
    """types: the position of the first clause of each type. length: the number of clauses."""

    item_id: int
    types: Mapping[str, int]
    length: int
    terms: Sequence[PeerKeyTerm]
    provisions: Mapping[str, PeerProvision] = {}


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
        self.bearers = Counter(name for p in profiles for name, own in p.provisions.items() if own.stands)
        titles = list(filter(None, map(_title, profiles)))
        self.titled = len(titles)
        self.title_words = Counter(stem for t in titles for stem in set(map(_stem, _WORD.findall(t))))
        self.usual_length = median(p.length for p in profiles) if profiles else 0
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        self.figures: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
        for profile in profiles:
            for term in _comparable(profile):
                if term.number is None:
                    self.values[term.term][_gist(term)] += 1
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

    def _shared_kind(self, profile: PeerProfile) -> str:
        """The words of its title that name a kind of contract, if most of its titled peers have them too."""
        itself, title = profile.item_id in self.members, _title(profile).partition("(")[0]
        fewest = (self.titled - itself) / 2 + itself
        words = [word for word in _WORD.finditer(title) if word[0] not in self.meaning.fillers]
        for is_shared, group in groupby(words, lambda word: self.title_words[_stem(word[0])] >= fewest):
            run = list(group)
            kind = title[run[0].start() : run[-1].end()]
            is_telling = any(word[0] not in self.meaning.untelling for word in run)
            if is_shared and is_telling and (len(words) == 1 or self.meaning.marks.document.search(kind)):
                return kind
        return ""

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

    def lacking(self, profile: PeerProfile) -> set[str]:
        """The important types that most peers have, and that no clause or provision shows here."""
        peers, own = self._peers(profile), self._with_ancestors(profile)
        if peers < FEWEST_PEERS or amends(profile):
            return set()
        likely = {name for name, each in profile.provisions.items() if each.probability >= _UNLIKELY}
        stated = own | {term.term for term in profile.terms}
        return {
            kind
            for kind, count in self.holders.items()
            if 2 * count > peers
            and self.types[kind].important
            and kind not in stated
            and likely.isdisjoint(absence.provisions if (absence := self.meaning.absences.get(kind)) else ())
        }

    def untraced(self, lacking: Mapping[int, set[str]], texts: pl.DataFrame) -> dict[int, set[str]]:
        """Of the types that each document lacks, those to which no word of its `texts` points.
        A press release or a filed report is no contract, and lacks nothing.
        """
        absent = {item_id: set(kinds) for item_id, kinds in lacking.items()}
        texts = texts.with_columns(pl.col("text").str.to_lowercase())
        marks = self.meaning.marks
        reports, contracts = (
            set(texts.filter(pl.col("text").str.contains(mark.pattern))["item_id"])
            for mark in (marks.report, marks.contract)
        )
        absent |= {item_id: set() for item_id in (reports - contracts) & absent.keys()}
        for kind in set().union(*lacking.values()):
            absence, label = self.meaning.absences.get(kind), self.types[kind].label.lower()
            traces = absence.traces if absence else pl.escape_regex(label.removesuffix("s"))
            sought = texts.filter(
                pl.col("item_id").is_in([i for i, kinds in lacking.items() if kind in kinds])
            )
            for item_id in sought.filter(pl.col("text").str.contains(traces))["item_id"].unique():
                absent[item_id].discard(kind)
        return absent

    def deviations(self, profile: PeerProfile, absent: Collection[str] = ()) -> list[Deviation]:
        """`absent` are the types that it surely lacks. The caller fills any `text` left empty."""
        if self._peers(profile) < FEWEST_PEERS or amends(profile):
            return []
        burdens = self._burdens(profile)
        rare = self._rare(profile, {each.position for each in burdens})
        found = [*self._missing(profile, absent), *burdens, *rare, *self._of_terms(profile)]
        kind = self._shared_kind(profile)
        for each in found:
            if kind:
                each.reason += f" Most peers are of its kind, “{kind}”."
            elif 2 * self.titled >= len(self.profiles):
                each.stake *= _UNLIKE
                each.severity = "medium" if each.severity == "high" else each.severity
        return found

    def _peers(self, profile: PeerProfile) -> int:
        return len(self.profiles) - (profile.item_id in self.members)

    def _missing(self, profile: PeerProfile, absent: Collection[str]) -> Iterator[Deviation]:
        peers, is_short = self._peers(profile), profile.length < min(_FULL, _SHORT * self.usual_length)
        for kind in sorted(absent):
            (label, parent, _), holders = self.types[kind], self.holders[kind]
            reason = f"Has no clause on {label}; {holders:,} of {peers:,} peers have one."
            absence = self.meaning.absences.get(kind)
            stake = _PEERS_TRUST * (absence.weight if absence else 0.5) * holders / (peers + 1)
            stake *= 0.3 if len(absent) > _ANCILLARY else 1
            is_needless = absence and absence.no_need and re.search(absence.no_need, _title(profile))
            is_key = holders >= self.key_share * peers and not (parent in absent or is_short or is_needless)
            is_grave = stake >= _GRAVE_ABSENCE[holders >= _CONVINCING]
            severity = "low" if not is_key else "high" if is_grave else "medium"
            yield self._deviation(profile, "missing", severity, reason, kind, label, None, stake)

    def _burdens(self, profile: PeerProfile) -> list[Deviation]:
        """A passage is quoted once, for the gravest burden that it bears out."""
        found = (self._burden(profile, name, burden) for name, burden in self.meaning.burdens.items())
        return list({each.text: each for each in sorted(filter(None, found), key=lambda d: d.stake)}.values())

    def _burden(self, profile: PeerProfile, name: str, burden: Burden) -> Deviation | None:
        peers, own = self._peers(profile), profile.provisions.get(name)
        if not own or own.probability < _SURE:
            return None
        others = self.bearers[name] - (profile.item_id in self.members)
        if 2 * others >= peers or (burden.purpose and re.search(burden.purpose, _title(profile))):
            return None
        force, passage = max(((self._force(p, burden), p) for p in own.passages), default=(0, None))
        if not force or not passage:
            return None
        reason = f"{burden.says.capitalize()}; {_few(others, peers, 'does', 'do')}."
        rarity = (1 - (others + 0.5) / (peers + 1)) / (1 + others / _COMMONPLACE)
        stake = _PEERS_TRUST * burden.weight * own.probability * force * rarity**0.7
        severity = "high" if stake >= _GRAVE else "medium"
        found = self._deviation(profile, "added", severity, reason, name, "", passage.position, stake)
        found.text, found.heading = passage.text, found.issue
        return found

    def _force(self, passage: PeerPassage, burden: Burden) -> float:
        """From 0 to 1: how well it shows the burden. A recital, a definition or an item of a schedule
        binds nobody.
        """
        text = passage.text[:_LONGEST_PASSAGE].lower()
        if defined_term(text) or (burden.unless and re.search(burden.unless, text)):
            return 0
        if not (re.search(burden.cue, text) and re.search(self.meaning.binding, text)):
            return 0
        return passage.probability**0.25 * (1 if re.search(burden.grave, text) else _MILD)

    def _rare(self, profile: PeerProfile, told: Collection[int | None]) -> Iterator[Deviation]:
        """Where provisions are found they say more, so a rare type is then of low severity."""
        peers, itself = self._peers(profile), profile.item_id in self.members
        rare = {
            kind: position
            for kind, position in profile.types.items()
            if kind in self.types
            and self.types[kind].important
            and self.holders[kind] - itself <= self.rare_share * peers
        }
        for kind, position in rare.items():
            if position not in told and not any(self.types[other].parent == kind for other in rare):
                label, others = self.types[kind].label, self.holders[kind] - itself
                reason = f"Has a clause on {label}; {_few(others, peers, 'has one', 'have one')}."
                severity = "low" if self.bearers else "medium"
                yield self._deviation(
                    profile, "added", severity, reason, f"{kind} clause", label, position, 0.3
                )

    def _of_terms(self, profile: PeerProfile) -> Iterator[Deviation]:
        itself = profile.item_id in self.members
        for term in _comparable(profile):
            label, odd = (
                term.term.replace("_", " "),
                self._odd_value if term.number is None else self._odd_figure,
            )
            if reason := odd(term, itself):
                called = f"key term “{label}”" if term.value[:1].islower() else label
                reason = f"Its {called} is {_quoted(term.value)}; {reason}."
                subject = f"{term.term} {term.value}"
                stake = _ODD_WORDS if term.number is None else _ODD_FIGURE
                yield self._deviation(
                    profile, "changed", "medium", reason, subject, label, term.position, stake
                )

    def _deviation(
        self, profile: PeerProfile, kind: DeviationKind, severity: Severity, reason: str,
        subject: str, label: str, position: int | None, stake: float,
    ) -> Deviation:  # fmt: skip
        key = lasting_id(subject) if kind == "missing" else None
        identity, heading = lasting_id(profile.item_id, kind, subject), label.capitalize()
        found = Deviation(
            identity, profile.item_id, kind, severity, reason, heading, None, None, position, key
        )
        found.stake, found.issue = stake, issue_of(subject.split()[:1], self.meaning) or heading
        return found

    def _odd_value(self, term: PeerKeyTerm, itself: bool) -> str:
        values = self.values[term.term]
        peers = values.total() - itself
        for usual, count in values.most_common(1):
            if usual != _gist(term) and peers >= FEWEST_PEERS and count >= _USUAL_VALUE * peers:
                return f"{count:,} of {peers:,} peers that state one have {_quoted(usual)}"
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


def amends(profile: PeerProfile) -> bool:
    """An amendment leaves the usual clauses to the contract that it amends, so it is nobody's peer."""
    return any(term.term == "title" and is_amendment(term.value) for term in profile.terms)


def _title(profile: PeerProfile) -> str:
    return " ".join(term.value for term in profile.terms if term.term == "title").lower()


def _stem(word: str) -> str:
    return word.replace("contract", "agreement")[:_STEM]


def _gist(term: PeerKeyTerm) -> str:
    """`one-way` of `one-way: Seller`, and `required` of `required, with exceptions`."""
    return re.split(r"[:,] ", term.value)[0]


def _quoted(value: str) -> str:
    value = shorten(value, _LONGEST_VALUE, placeholder=" …")
    return f"“{value}”" if value[:1].islower() else value


def _comparable(profile: PeerProfile) -> list[PeerKeyTerm]:
    return [term for term in profile.terms if not _PARTICULAR_TERMS.fullmatch(term.term)]


def peer_provisions(
    candidates: pl.DataFrame, texts: Mapping[int, str]
) -> dict[int, dict[str, PeerProvision]]:
    """By item and provision, from candidates as they are stored. Those in the wordings `texts` are quoted."""
    said = candidates.filter(answer="yes").sort(-pl.col("probability"), "position", "sentence")
    quotes = defaultdict(list)
    for row in said.filter("stands", pl.col("wording_id").is_in(list(texts))).iter_rows(named=True):
        lead_in = texts.get(row["lead_in_id"], "")[row["lead_in_start"] :]
        text = f"{lead_in} {texts[row['wording_id']][row['start_char'] : row['end_char']]}".strip()
        quotes[row["item_id"], row["provision"]].append(
            PeerPassage(row["probability"], row["position"], text)
        )
    answers = said.group_by("item_id", "provision").agg(pl.max("answer_probability"), pl.any("stands"))
    found: dict[int, dict[str, PeerProvision]] = defaultdict(dict)
    for item_id, name, probability, stands in answers.rows():
        found[item_id][name] = PeerProvision(probability, stands, quotes[item_id, name])
    return found


def _few(others: int, peers: int, one: str, many: str) -> str:
    if others:
        return f"only {others:,} of {peers:,} peers {one if others == 1 else many}"
    return f"none of {peers:,} peers {one}"
