"""How a document departs from its template, how much that matters, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...core.phrases import plural
from ...core.templates import (
    RISK,
    Deviation,
    DeviationKind,
    Severity,
    Span,
    Template,
    TemplateClause,
    lasting_id,
)
from .changes import Change, Comparison, compare, figure_at
from .copies import Copy
from .matching import Match
from .patterns import Pattern
from .redline import redline
from .values import NAME
from .wording_changes import Judge, Verdict
from .words import Lexicon, Passage, Words

_REWRITTEN = 0.4
_SHORTEST_MOVE = 5
_FRAGMENT = 5
_MOST_REASONS = 3


class Examiner:
    """Finds the deviations of matched documents. `entries` gives the library entry of each template clause.

    Each distinct wording is compared once, so a document costs only its own wordings and a look at the rest.
    """

    def __init__(self, template: Template, entries: Sequence[int], lexicon: Lexicon) -> None:
        self.template = template
        self.lexicon = lexicon
        self.clauses = dict(zip(entries, template.clauses, strict=True))
        self.patterns = {e: Pattern.of(c, lexicon) for e, c in self.clauses.items() if c.role != "anomalous"}
        self.keys = [entry for entry, clause in self.clauses.items() if clause.role == "key"]
        vocabulary = frozenset("".join(pattern.passage.code for pattern in self.patterns.values()))
        self.judge = Judge(lexicon, vocabulary, lexicon.codes(template.places))
        self._comparisons: dict[tuple[int, Passage], Comparison] = {}
        self._findings: dict[tuple[int, Passage], tuple[list[Change], list[tuple[str, str]]]] = {}

    def comparison(self, entry: int, passage: Passage) -> Comparison:
        if (found := self._comparisons.get((entry, passage))) is None:
            found = self._comparisons[entry, passage] = compare(self.patterns[entry], passage, self.judge)
        return found

    def findings(self, entry: int, passage: Passage) -> tuple[list[Change], list[tuple[str, str]]]:
        """The changes, outlying figures included, and the party that fills each party's slot."""
        if (found := self._findings.get((entry, passage))) is None:
            changes, fills = self.comparison(entry, passage)
            outliers, parties = [], []
            for (*_, slot), start, end in fills:
                assert slot
                if slot.type == "party":
                    parties.append((slot.name, passage.code[start:end]))
                elif slot.low is not None and slot.high is not None:
                    amounts = figure_at(passage, start, end).amounts
                    if amounts and not slot.low <= min(amounts) <= max(amounts) <= slot.high:
                        effect = (
                            f"far {'above' if max(amounts) > slot.high else 'below'} the usual {slot.usual}"
                        )
                        outliers.append(
                            _finding(slot.name, effect, f"{slot.name} is {passage.quote(start, end)}")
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

    def deviations(self, copy: Copy, match: Match) -> dict[int, Deviation]:
        """By library entry."""
        return _Examination(self, copy, match).deviations()

    def filled(self, entry: int, passage: Passage) -> str:
        """The template clause's text, with the copy's own values in its slots."""
        clause, (changes, _) = self.clauses[entry], self.findings(entry, passage)
        wording, lead = clause.wording, len(clause.wording) - len(clause.text)
        outliers = {change.key for change in changes}
        for (*_, slot), start, end in reversed(self.comparison(entry, passage).fills):
            if slot and slot.start >= lead and slot.name not in outliers:
                wording = wording[: slot.start] + passage.quote(start, end) + wording[slot.end :]
        return wording[lead:]


def _finding(slot: str, effect: str, what: str) -> Change:
    return Change(Verdict("high", effect), slot, what, Words("", ""), Words("", ""))


class _Examination:
    """One document. Some changes are harmless only in the light of the rest: a renamed party, a moved sentence."""

    def __init__(self, examiner: Examiner, copy: Copy, match: Match) -> None:
        self.examiner = examiner
        self.template = examiner.template
        self.copy = copy
        self.match = match
        self._seen: Counter[int] = Counter()

    def deviations(self) -> dict[int, Deviation]:
        examiner, passages = self.examiner, self.match.passages
        expected, findings = examiner.expected, examiner.findings
        read = {entry: findings(entry, passage) for entry, passage in passages.items() if entry in expected}
        changed = {entry: changes for entry, (changes, _) in read.items() if changes}
        for entry, swap in _swapped_parties(
            {entry: parties for entry, (_, parties) in read.items() if parties}
        ):
            changed[entry] = [swap, *changed.get(entry, ())]
        swaps = Counter((c.old.code, c.new.code) for changes in changed.values() for c in changes)
        found = {entry: self._changed(entry, changes, swaps) for entry, changes in changed.items()}
        found |= {entry: self._added(entry) for entry in passages if entry not in expected}
        position = -1
        for entry in examiner.keys:
            if entry in passages:
                position = self.match.positions[entry][-1]
            else:
                found[entry] = self._missing(entry, position)
        return {entry: deviation for entry, deviation in found.items() if deviation}

    @cached_property
    def _own_words(self) -> str:
        return "".join(passage.code for passage in self.match.passages.values())

    @cached_property
    def _standard_words(self) -> str:
        examiner = self.examiner
        due = [e for e, c in examiner.clauses.items() if c.role == "key" or e in self.match.passages]
        return "".join(examiner.patterns[entry].passage.code for entry in due if entry in examiner.expected)

    def _has_moved(self, words: str) -> bool:
        """Whether the document has these words as often as the template, only somewhere else."""
        core = words[2:-2] if len(words) >= 2 * _SHORTEST_MOVE else words
        return 0 < self._own_words.count(core) == self._standard_words.count(core)

    def _weighed(self, change: Change, entry: int, swaps: Counter[tuple[str, str]]) -> Change | None:
        verdict, old, new = change.verdict, change.old.code, change.new.code
        if (old or new) and all(len(s) >= _SHORTEST_MOVE and self._has_moved(s) for s in (old, new) if s):
            return None
        if verdict.may_be_renaming:
            is_party = any(new in self.examiner.lexicon.code(party) for party in self.copy.values("party"))
            is_gone = old not in self._own_words
            if (is_party and verdict.severity != "high") or (is_gone and swaps[old, new] > 1):
                return None
            if is_gone and "U" not in change.new.shape and verdict.severity != "high":
                return change._replace(verdict=Verdict("low", "another name"))
        clause = self.examiner.clauses[entry]
        if clause.part != "body" and NAME.fullmatch((change.old.shape + change.new.shape).strip("j")):
            return None if clause.part == "signature" or verdict.severity != "high" else change
        copies = next((shared.copies for shared in clause.shared_changes if shared.change == change.key), 0)
        if copies > (self.template.unusual if verdict.severity == "high" else self.template.rare):
            return change._replace(verdict=Verdict("low", f"as {self._of_all(copies)} do"))
        return change

    def _changed(self, entry: int, found: list[Change], swaps: Counter[tuple[str, str]]) -> Deviation | None:
        changes = [change for each in found if (change := self._weighed(each, entry, swaps))]
        if not changes:
            return None
        clause, passage = self.examiner.clauses[entry], self.match.passages[entry]
        severity, reason = _summed_up(
            changes, len(self.examiner.patterns[entry].passage.code) + len(passage.code)
        )
        severity = "low" if clause.part in ("title", "signature") else severity
        spans = redline(self.examiner.filled(entry, passage), passage.text)
        return self._deviation("changed", severity, reason, entry, self.match.positions[entry][0], spans)

    def _added(self, entry: int) -> Deviation | None:
        passage, position = self.match.passages[entry], self.match.positions[entry][0]
        part, clause = self.copy.parts[position], self.examiner.clauses.get(entry)
        if (
            not passage.text
            or part in ("title", "signature")
            or self._has_moved(passage.code[passage.lead :])
        ):
            return None
        copies = clause.copies if clause else 0
        severity: Severity = "low"
        reason = f"Adds a clause that {self._of_others(copies - bool(self.copy.item_id))}."
        if copies <= self.template.rare and not _is_fragment(passage):
            weighty = self.examiner.judge.weighty & set(passage.code)
            severity = "high" if weighty else "medium"
            if weighty:
                word = min(map(passage.code.index, weighty))
                reason = f"{reason[:-1]}; “{passage.quote(word, word + 1)}” shifts risk."
        return self._deviation("added", severity, reason, entry, position, [Span("added", passage.text)])

    def _missing(self, entry: int, position: int) -> Deviation | None:
        clause, usual = self.examiner.clauses[entry], self.examiner.patterns[entry].passage
        if not clause.text or self._has_moved(usual.code[usual.lead :]):
            return None
        is_slight = clause.part in ("title", "signature") or _is_fragment(usual)
        is_standard = self.template.source == "standard"
        holders = f"{self.template.name} has" if is_standard else f"{self._of_all(clause.copies)} have"
        reason = f"Lacks {_called(clause, usual)}, which {holders}."
        spans = [Span("removed", clause.text)]
        return self._deviation("missing", "low" if is_slight else "high", reason, entry, position, spans)

    def _of_all(self, copies: int) -> str:
        return f"{copies:,} of {plural(self.template.documents, 'copy', 'copies')}"

    def _of_others(self, copies: int) -> str:
        if self.template.source == "standard":
            return f"{self.template.name} does not have"
        if copies <= 0:
            return "no other copy has"
        return f"{'only ' * (copies < self.template.rare)}{plural(copies, 'other copy has', 'other copies have')}"

    def _deviation(
        self,
        kind: DeviationKind,
        severity: Severity,
        reason: str,
        entry: int,
        position: int,
        spans: list[Span],
    ) -> Deviation:
        clause, passage = self.examiner.clauses.get(entry), self.match.passages.get(entry)
        words = self.examiner.lexicon.spell(passage.code) if passage else [clause and clause.clause_key]
        self._seen[identity := lasting_id(self.copy.item_id, kind, *words)] += 1
        return Deviation(
            deviation_id=lasting_id(identity, self._seen[identity]),
            item_id=self.copy.item_id,
            kind=kind,
            severity=severity,
            reason=reason,
            heading=(passage and passage.heading) or (clause.heading if clause else ""),
            text=passage and passage.text,
            template_text=clause.text if clause and kind != "added" else None,
            position=position,
            clause_key=clause and clause.clause_key,
            redline=spans,
        )


def _swapped_parties(parties: dict[int, list[tuple[str, str]]]) -> Iterator[tuple[int, Change]]:
    """The clauses that name one party where the rest of the document would lead one to expect another."""
    uses = Counter(pair for pairs in parties.values() for pair in pairs)
    if len({party for _, party in uses}) == len(uses):
        return
    usual = {name: party for (name, party), _ in reversed(uses.most_common())}
    for entry, pairs in parties.items():
        for name, party in pairs:
            others = [
                other
                for other, its in usual.items()
                if its == party and uses[other, party] > uses[name, party]
            ]
            if others and uses[name, usual[name]] > uses[name, party]:
                yield (
                    entry,
                    _finding(
                        name, "a right or a duty passes to another party", f"names [{others[0]}] for [{name}]"
                    ),
                )
                break


def _summed_up(changes: list[Change], words: int) -> tuple[Severity, str]:
    """The severity of a clause's changes together, and a reason that gives the gravest first."""
    polarities = [change.verdict.polarity for change in changes]
    if any(polarities) and not sum(polarities):
        changes = [c._replace(verdict=Verdict("medium")) if c.verdict.polarity else c for c in changes]
    weighty = [change for change in changes if change.verdict.severity != "low"]
    differing = sum(len(change.old.code + change.new.code) for change in weighty)
    if len(weighty) > _MOST_REASONS and differing > _REWRITTEN * words:
        return "medium", f"Is rewritten: {differing / words:.0%} of the words differ."
    changes = sorted(changes, key=lambda change: -RISK[change.verdict.severity])
    told = list(dict.fromkeys(": ".join(filter(None, (c.what, c.verdict.effect))) for c in changes))
    reason = " ".join(f"{each[0].upper()}{each[1:]}." for each in told[:_MOST_REASONS])
    if more := len(told[_MOST_REASONS:]):
        reason += f" There {'is' if more == 1 else 'are'} {plural(more, 'more change')}."
    return changes[0].verdict.severity, reason


def _is_fragment(passage: Passage) -> bool:
    """A label, a link or a line of names, which says too little to bind anyone."""
    shape = passage.shape[passage.lead :]
    is_sentence = passage.text.rstrip().endswith((".", ";")) or "!" in shape or bool(set(shape) & set("$u"))
    return (len(shape) < _FRAGMENT and not is_sentence) or (
        len(shape) < 3 * _FRAGMENT and not set(shape) & set("w!U$u")
    )


def _called(clause: TemplateClause, usual: Passage) -> str:
    if clause.heading:
        return f"the clause “{clause.heading}”"
    return f"“{usual.quote(0, min(10, len(usual.code)))}{' …' * (len(usual.code) > 10)}”"
