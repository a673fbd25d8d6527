"""Finds one document's missing, added and changed clauses against its template, with their severity."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...core.templates import (
    Deviation,
    DeviationKind,
    Severity,
    Span,
    TemplateClause,
    lasting_id,
    split_wording,
)
from .changes import WordingChange
from .comparer import NamedParty, TemplateComparer, severe_change
from .copies import Copy, caption, defined_term
from .fragments import is_formality, is_fragment, is_remark, says_nothing
from .matching import Match
from .page_breaks import PageBreak, cut_sentences
from .reasons import of_all, summed_up, why_added, why_missing, why_much_missing
from .redline import redline
from .rewordings import telling_words, with_rewordings
from .stakes import discount_repeats
from .value_spans import NAME
from .word_encoding import EncodedText
from .wording_changes import ChangeRating

_SHORTEST_MOVE = 5
_ELSEWHERE = 0.7
_MANY_GAPS = 10
_MUCH = 0.25
_CLAUSE_STAKE = 0.65
_FULL_CLAUSE = 25
"""A missing or added clause of fewer words than this has less at stake."""

Found = list[tuple[list[int], Deviation]]
"""Each deviation with the index entries that it is about: one, or all those of a missing or added section."""


class DeviationFinder:
    """Some changes are harmless only in the light of the whole document: a renamed party,
    a moved sentence.

    sums_vary: the template is another deal, whose sums of money need not be this one's.
    is_counted: the template was built from this copy too.
    """

    def __init__(
        self,
        comparer: TemplateComparer,
        copy: Copy,
        match: Match,
        sums_vary: bool = False,
        is_counted: bool = False,
    ) -> None:
        self.comparer = comparer
        self.template = comparer.template
        self.copy = copy
        self.sums_vary, self.is_counted = sums_vary, is_counted
        self.match = match
        if not all(map(match.passages.__contains__, comparer.keys)):
            usual = {entry: comparer.patterns[entry].passage for entry in comparer.keys}
            self.match = with_rewordings(match, usual, match.passages.keys() - comparer.expected)
        self._seen: dict[int, int] = {}

    def deviations(self) -> Found:
        found = self._all_changed()
        if not self.comparer.expected.issuperset(self.match.passages):
            found += self._all_added()
        if not all(map(self.match.passages.__contains__, self.comparer.keys)):
            found += self._all_missing()
        return found

    @cached_property
    def _own_words(self) -> str:
        return "".join(passage.code for passage in self.match.passages.values())

    @cached_property
    def _standard_words(self) -> str:
        comparer = self.comparer
        due = [e for e, c in comparer.clauses.items() if c.role == "key" or e in self.match.passages]
        return "".join(comparer.patterns[entry].passage.code for entry in due if entry in comparer.expected)

    def _has_moved(self, words: str) -> bool:
        """Whether the document has these words as often as the template, only somewhere else."""
        core = words[2:-2] if len(words) >= 2 * _SHORTEST_MOVE else words
        return bool(core) and 0 < self._own_words.count(core) == self._standard_words.count(core)

    @cached_property
    def _cuts(self) -> list[PageBreak]:
        """The sentences that are cut in the template and whole in the document, or the other way round."""
        usual = [pattern.passage for pattern in self.comparer.patterns.values()]
        own = self.comparer.encoder.passages(self.copy.wordings)
        return [*cut_sentences(usual, self._own_words), *cut_sentences(own, self._standard_words)]

    @cached_property
    def _unusual(self) -> list[tuple[str, frozenset[str]]]:
        """The label and telling words of each clause that is not as the template has it."""
        expected, findings = self.comparer.expected, self.comparer.findings
        passages = [own for e, own in self.match.passages.items() if e not in expected or findings(e, own)[0]]
        return [(own.code[: own.lead], telling_words(own)) for own in passages]

    def _may_be_elsewhere(self, usual: EncodedText) -> bool:
        """Whether a clause that is a finding itself has this one's heading, or most of what it says."""
        heading, words = usual.code[: usual.lead], telling_words(usual)
        return any(
            (heading and heading == other) or len(words & own) >= max(_SHORTEST_MOVE, _ELSEWHERE * len(words))
            for other, own in self._unusual
        )

    def _weighed(
        self, change: WordingChange, entry: int, swaps: Counter[tuple[str, str]]
    ) -> WordingChange | None:
        rating, old, new = change.rating, change.old.code, change.new.code
        if self.sums_vary and rating.subject == "sum":
            return None
        if (old or new) and all(len(s) >= _SHORTEST_MOVE and self._has_moved(s) for s in (old, new) if s):
            return None
        usual = self.comparer.patterns[entry].passage
        is_at_edge = change.at <= usual.lead or change.at + len(old) == len(usual.code)
        if is_at_edge and (old or new) and any(cut.explains(old) and cut.explains(new) for cut in self._cuts):
            return None
        if rating.may_be_renaming:
            is_party = any(new in self.comparer.encoder.code(party) for party in self.copy.values("party"))
            is_gone = old not in self._own_words
            if (is_party and rating.severity != "high") or (is_gone and swaps[old, new] > 1):
                return None
            is_in_capitals = "UUU" in usual.shape and "U" in change.new.shape
            if is_gone and not is_in_capitals and rating.severity != "high":
                return change._replace(rating=ChangeRating("low", "another name"))
        clause = self.comparer.clauses[entry]
        if clause.part != "body" and NAME.fullmatch((change.old.shape + change.new.shape).strip("j")):
            return None if clause.part == "signature" or rating.severity != "high" else change
        copies = next((shared.copies for shared in clause.shared_changes if shared.change == change.key), 0)
        if copies > (self.template.unusual if rating.severity == "high" else self.template.rare):
            return change._replace(rating=ChangeRating("low", f"as in {of_all(copies, self.template)}"))
        return change

    def _all_changed(self) -> Found:
        changed, parties = {}, {}
        expected, findings = self.comparer.expected, self.comparer.findings
        for entry, passage in self.match.passages.items():
            if entry in expected:
                changes, named = findings(entry, passage)
                if changes:
                    changed[entry] = changes
                if named:
                    parties[entry] = named
        for entry, swap in _swapped_parties(parties):
            changed[entry] = [swap, *changed.get(entry, ())]
        if not changed:
            return []
        swaps = Counter((c.old.code, c.new.code) for changes in changed.values() for c in changes)
        weighed = {
            entry: [change for each in changes if (change := self._weighed(each, entry, swaps))]
            for entry, changes in changed.items()
        }
        found = {
            entry: self._changed(entry, changes)
            for entry, changes in weighed.items()
            if changes and not self._says_nothing(entry)
        }
        discount_repeats(
            (deviation, {change.cause for change in weighed[entry] if change.rating.severity != "low"})
            for entry, deviation in found.items()
        )
        return [([entry], deviation) for entry, deviation in found.items()]

    def _says_nothing(self, entry: int) -> bool:
        """A line of names and labels, here and in the template. One of the body may be a field's value."""
        part, sides = (
            self.comparer.clauses[entry].part,
            (self.comparer.patterns[entry].passage, self.match.passages[entry]),
        )
        return part != "body" and all(says_nothing(part, side) for side in sides)

    def _changed(self, entry: int, changes: list[WordingChange]) -> Deviation:
        clause, passage = self.comparer.clauses[entry], self.match.passages[entry]
        severity, reason, stake = summed_up(
            changes, len(self.comparer.patterns[entry].passage.code + passage.code)
        )
        severity = "low" if is_formality(clause.part, passage) else severity
        deviation = self._deviation("changed", severity, reason, [entry], self.match.positions[entry][0])
        deviation.stake = stake * (1 if clause.part == "body" and not is_fragment(passage) else 0.4)
        deviation.text, deviation.template_text = passage.text, clause.text
        deviation.redline = redline(self.comparer.filled(entry, passage), passage.text)
        return deviation

    def _all_added(self) -> Found:
        copy, found = self.copy, []
        outline = [
            (entry, self._is_added(entry, passage), passage, *copy.layout(self.match.positions[entry][0])[1:])
            for entry, passage in self.match.passages.items()
        ]
        for entries in _sections(outline):
            if not all(says_nothing("body", self.match.passages[entry]) for entry in entries):
                found.append((entries, self._added(entries)))
        return found

    def _is_added(self, entry: int, passage: EncodedText) -> bool:
        if entry in self.comparer.expected or self._has_moved(passage.code[passage.lead :]):
            return False
        return not is_formality(self.copy.parts[self.match.positions[entry][0]], passage)

    def _added(self, entries: list[int]) -> Deviation:
        comparer, passages = self.comparer, [self.match.passages[entry] for entry in entries]
        holders = [clause.copies if (clause := comparer.clauses.get(entry)) else 0 for entry in entries]
        rare = [p for p, copies in zip(passages, holders, strict=True) if copies <= self.template.rare]
        onerous = next(filter(None, map(comparer.rater.onerous_word, rare)), "")
        severity: Severity = "high" if onerous else "low" if all(map(is_fragment, rare)) else "medium"
        others = min(holders) - self.is_counted
        reason = why_added(passages[0], len(entries) - 1, others, self.template, onerous)
        deviation = self._deviation("added", severity, reason, entries, self.match.positions[entries[0]][0])
        deviation.text, deviation.stake = _section_text(passages), _section_stake(rare)
        deviation.redline = [Span("added", deviation.text)]
        return deviation

    def _all_missing(self) -> Found:
        comparer, found = self.comparer, []
        outline, follows, position = [], {}, -1
        for entry in comparer.keys:
            clause, usual = comparer.clauses[entry], comparer.patterns[entry].passage
            position = follows[entry] = self.match.positions.get(entry, [position])[-1]
            words = usual.code[usual.lead :]
            is_missing = not (
                entry in self.match.passages or self._has_moved(words) or self._may_be_elsewhere(usual)
            )
            outline.append((entry, is_missing, usual, clause.depth, clause.number))
        for entries in _sections(outline):
            if not all(says_nothing(comparer.clauses[e].part, comparer.patterns[e].passage) for e in entries):
                found.append((entries, self._missing(entries, follows[entries[0]])))
        return self._as_one(found) if len(found) >= _MANY_GAPS else found

    def _as_one(self, found: Found) -> Found:
        """A document that lacks much of its form is a rewrite or an extract: one finding, not dozens."""
        entries = [entry for section, _ in found for entry in section]
        words = {entry: len(self.comparer.patterns[entry].passage.code) for entry in self.comparer.keys}
        share = sum(map(words.__getitem__, entries)) / sum(words.values())
        if share < _MUCH:
            return found
        deviation = self._missing(entries, found[0][1].position or 0)
        deviation.heading, deviation.stake = "", 0.0
        deviation.reason = why_much_missing(share, [each.heading for _, each in found])
        return [(entries, deviation)]

    def _missing(self, entries: list[int], position: int) -> Deviation:
        clauses = [self.comparer.clauses[entry] for entry in entries]
        passages = [self.comparer.patterns[entry].passage for entry in entries]
        is_slight = all(
            is_fragment(p) or c.part in ("title", "signature") or is_remark(p)
            for c, p in zip(clauses, passages, strict=True)
        )
        quoted = [self.comparer.encoder.passage(*_with_blanks(clause)) for clause in clauses]
        reason = why_missing(quoted[0], len(entries) - 1, min(c.copies for c in clauses), self.template)
        deviation = self._deviation("missing", "low" if is_slight else "high", reason, entries, position)
        own = defined_term(clauses[0].text) or clauses[0].heading or caption(clauses[0].text)
        deviation.heading = own or self.comparer.sections[entries[0]]
        deviation.template_text, deviation.stake = _section_text(passages), _section_stake(passages)
        deviation.redline = [Span("removed", _section_text(quoted))]
        return deviation

    def _deviation(
        self, kind: DeviationKind, severity: Severity, reason: str, entries: list[int], position: int
    ) -> Deviation:
        """Its id follows the document's wording, so that an acceptance lapses when that changes."""
        comparer, item_id = self.comparer, self.copy.item_id
        if kind == "missing":
            heading, words = "", [str(comparer.clauses[entry].clause_key) for entry in entries]
        else:
            first = self.match.passages[entries[0]]
            heading = defined_term(first.text) or first.heading or self.copy.section_of(position)
            words = comparer.encoder.spell("".join(self.match.passages[entry].code for entry in entries))
        identity = lasting_id(item_id, kind, " ".join(words))
        repeat = self._seen[identity] = self._seen.get(identity, 0) + 1
        key = clause.clause_key if (clause := comparer.clauses.get(entries[0])) else None
        return Deviation(
            lasting_id(identity, repeat), item_id, kind, severity, reason, heading, None, None, position, key
        )


def _sections(outline: Iterable[tuple[int, bool, EncodedText, int, str]]) -> Iterator[list[int]]:
    """Gathers the marked entries into runs: a clause, with the sub-clauses,
    items and paragraphs that follow it.
    """
    run, top = [], 0
    for entry, is_marked, passage, depth, number in outline:
        is_own = bool(passage.heading) or any(map(str.isdigit, number))
        if run and not (is_marked and (depth > top or (depth == top and not is_own))):
            yield run
            run = []
        if is_marked:
            top = top if run else depth
            run.append(entry)
    if run:
        yield run


def _with_blanks(clause: TemplateClause) -> tuple[str, str]:
    """To be quoted: the names that Kinfold gave to its slots are no document's words."""
    wording = clause.wording
    for slot in reversed(clause.slots):
        if slot.example and not clause.prescribed:
            wording = f"{wording[: slot.start]}____{wording[slot.end :]}"
    return split_wording(wording)


def _section_stake(passages: list[EncodedText]) -> float:
    """A whole clause that binds someone counts most; a loose paragraph may be a part of another."""
    shape = "".join(passage.shape for passage in passages)
    is_whole = bool(passages and passages[0].heading)
    return (
        _CLAUSE_STAKE
        * min(1, len(shape) / _FULL_CLAUSE)
        * (1 if "!" in shape else 0.6)
        * (1 if is_whole else 0.65)
    )


def _section_text(passages: list[EncodedText]) -> str:
    return "\n".join(filter(None, [passages[0].text, *(passage.wording for passage in passages[1:])]))


def _swapped_parties(parties: dict[int, list[NamedParty]]) -> Iterator[tuple[int, WordingChange]]:
    """The clauses that name one party where the rest of the document would lead one to expect another."""
    uses = Counter(each[:2] for named in parties.values() for each in named)
    if len({party for _, party in uses}) == len(uses):
        return
    usual = {name: party for (name, party), _ in reversed(uses.most_common())}
    written = {each.code: each.written for named in parties.values() for each in named}
    for entry, named in parties.items():
        for name, party, own in named:
            if party != usual[name] and party in usual.values():
                what = f"names “{own}” in the place of “{written[usual[name]]}”"
                yield entry, severe_change(name, "a right or a duty passes to another party", what, "party")
                break
