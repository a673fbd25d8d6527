"""An inverted index of a form's known clauses, which finds those that a wording resembles."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq

from .word_diff import common_runs
from .word_encoding import EncodedText, Words, likeness

STRONG = 0.8
"""The similarity at which a wording is a known clause, whatever stands around it."""

_WEAK = 0.6
_SHINGLE = 3
_PROBES = 10
_CANDIDATES = 6
_LONGEST_POSTING = 40
_WIDEST_GAP = 24
_FEWEST_SHINGLES = 0.12
_SNAP = 10
_SENTENCE_BONUS = 1.5


class EntryCandidate(NamedTuple):
    similarity: float
    entry: int


class ClauseSegment(NamedTuple):
    """A clause of a document, or the part of it that is one known clause. Its best option comes first."""

    passage: EncodedText
    options: list[EntryCandidate]


class ClauseIndex:
    """Finds entries through an index of word triples, so that a search costs the same however many there are.

    ranks: keys that sort the entries into their order in a document.
    labelled: the entries that have each label. usual: the seeds, but for those known to be `rare`.
    """

    def __init__(self, seeds: Iterable[EncodedText], rare: Iterable[int] = ()) -> None:
        self.entries: list[EncodedText] = []
        self.ranks: list[tuple[int, int, int]] = []
        self.labelled: dict[str, list[int]] = {}
        self._ordered: list[int] = []
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._index: dict[str, tuple[int, ...]] = {}
        self._searched: dict[tuple[str, str], list[EntryCandidate]] = {}
        for passage in seeds:
            self._enter(passage, (len(self.entries), 0, 0))
        self.usual = frozenset(range(len(self.entries))).difference(rare)
        self._usual_kin: dict[EncodedText, list[int]] = {}

    def add(self, passage: EncodedText, after: int | None) -> int:
        entry = len(self.entries)
        seed, branch, _ = (-1, 0, 0) if after is None else self.ranks[after]
        self._enter(passage, (seed, branch or entry + 1, entry))
        return entry

    def _enter(self, passage: EncodedText, rank: tuple[int, int, int]) -> None:
        entry, code = len(self.entries), passage.code
        self._searched.clear()
        self.entries.append(passage)
        self.ranks.append(rank)
        self._exact[code].append(entry)
        insort(self._ordered, entry, key=self.ranks.__getitem__)
        if passage.label:
            self.labelled.setdefault(passage.label, []).append(entry)
        shingles, index = {code[i : i + _SHINGLE] for i in range(len(code) - _SHINGLE + 1)}, self._index
        shared = {
            shingle: (*index[shingle], entry)[:_LONGEST_POSTING]
            for shingle in filter(index.__contains__, shingles)
        }
        index.update(dict.fromkeys(shingles, (entry,)))
        index.update(shared)

    def between(self, before: int | None, after: int | None) -> list[int]:
        """The first few entries that stand between two others, the usual ones before the rest."""
        ordered, rank = self._ordered, self.ranks.__getitem__
        first = 0 if before is None else bisect_right(ordered, rank(before), key=rank)
        last = len(ordered) if after is None else bisect_left(ordered, rank(after), key=rank)
        gap = ordered[first : min(last, first + _WIDEST_GAP**2)]
        return sorted(gap, key=lambda entry: entry not in self.usual)[:_WIDEST_GAP]

    def options(self, words: EncodedText | Words, thorough: bool = False) -> list[EntryCandidate]:
        """The entries that the words resemble, are part of, or contain. A quick search is tried first."""
        code = words.code
        exact = [EntryCandidate(1.0, entry) for entry in self._exact.get(code, ())]
        if exact and not thorough:
            return exact
        if not thorough and (strong := self._strong_options(code)):
            return strong
        if (found := self._searched.get(key := (code, words.shape))) is None:
            votes = self._votes(code, 1).most_common(_CANDIDATES)
            entries = {entry for _, entry in exact} | {
                entry
                for entry, count in votes
                if count >= _FEWEST_SHINGLES * min(len(code), len(self.entries[entry].code))
            }
            scored = [EntryCandidate(likeness(words, self.entries[entry]), entry) for entry in entries]
            found = self._searched[key] = _best_first(
                o for o in scored if o.similarity >= _WEAK or self._overlaps(code, o.entry)
            )
        return found

    def _strong_options(self, code: str) -> list[EntryCandidate]:
        """From a few of the word triples; none unless one entry is much like the words."""
        votes = self._votes(code, len(code) // _PROBES + 1)
        least = max(votes.values(), default=0) / 2
        scored = _best_first(
            EntryCandidate(similarity, entry)
            for entry, count in votes.items()
            if count >= least
            and (similarity := Indel.normalized_similarity(code, self.entries[entry].code)) >= _WEAK
        )
        return scored if scored and scored[0].similarity >= STRONG else []

    def _votes(self, code: str, step: int) -> Counter[int]:
        shingles = [code[i : i + _SHINGLE] for i in range(0, len(code), step)]
        return Counter(chain.from_iterable(filter(None, map(self._index.get, shingles))))

    def similar_usual(self, passage: EncodedText) -> list[int]:
        """The usual entries that a wording could be a variant of, the likeliest first."""
        if (kin := self._usual_kin.get(passage)) is None:
            alike = [
                option.entry for option in self.options(passage, thorough=True) if option.similarity >= _WEAK
            ]
            labelled = [entry for entry in self.labelled.get(passage.label, ()) if entry in self.usual]
            kin = [entry for entry in alike if entry in self.usual] + labelled * (len(labelled) == 1)
            self._usual_kin[passage] = kin
        return kin

    def _overlaps(self, code: str, entry: int) -> bool:
        """Whether runs in common make up most of the shorter of the two."""
        known = self.entries[entry].code
        shared = sum(length for _, _, length in common_runs(known, code, _SHINGLE))
        return shared >= max(5, _WEAK * min(len(known), len(code)))

    def segments(self, passage: EncodedText) -> list[ClauseSegment]:
        """The clause whole, or cut where it runs several known clauses together."""
        segments: list[ClauseSegment] = []
        waiting = [ClauseSegment(passage, self.options(passage))]
        while waiting:
            segment = waiting.pop()
            if halves := self._cut(segment):
                waiting += reversed(halves)
            else:
                segments.append(segment)
        return segments

    def _cut(self, segment: ClauseSegment) -> tuple[ClauseSegment, ClauseSegment] | None:
        """Looks up the longest stretch that the best option does not account for,
        and cuts between the two.
        """
        if not segment.options:
            return None
        passage, known = segment.passage, self.entries[segment.options[0].entry].code
        code = passage.code
        if segment.options[0].similarity >= STRONG and len(code) <= len(known) + 2:
            return None
        start, end = _longest_unmatched(known, code)
        unmatched = Words(code[start:end], passage.shape[start:end])
        is_wording = sum(map(unmatched.shape.count, "w!U")) >= _SHINGLE or unmatched.code in self._exact
        if not (unmatched.code and is_wording and (others := self.options(unmatched))):
            return None
        other = self.entries[others[0].entry].code
        near = {
            word
            for edge in (start, end)
            for word in range(max(1, edge - _SNAP), min(len(code), edge + _SNAP))
        }
        cuts = [
            (LCSseq.similarity(code[:word], first) + LCSseq.similarity(code[word:], second) + bonus, -word)
            for word in near
            for bonus in [_SENTENCE_BONUS * bool(set(passage.gap_before(word)) & set(".;:!?\n"))]
            for first, second in ((known, other), (other, known))
        ]
        shared, word = max(cuts)
        if shared - LCSseq.similarity(code, known) < min(end - start, len(other)) / 3:
            return None
        first, second = (ClauseSegment(half, self.options(half)) for half in _halves(passage, -word))
        is_sound = all(half.options and len(half.passage.code) < len(code) for half in (first, second))
        return (first, second) if is_sound else None


def _best_first(options: Iterable[EntryCandidate]) -> list[EntryCandidate]:
    return sorted(options, key=lambda option: (-option.similarity, option.entry))


def _longest_unmatched(known: str, code: str) -> tuple[int, int]:
    """The stretch of `code` between two common runs that is longest against what `known` has there."""
    stretches, i, j = [], 0, 0
    for a, c, length in [*common_runs(known, code, _SHINGLE), (len(known), len(code), 0)]:
        stretches.append((c - j - (a - i), j, c))
        i, j = a + length, c + length
    excess, start, end = max(stretches)
    return (start, end) if excess >= _SHINGLE else (0, 0)


def _halves(passage: EncodedText, word: int) -> tuple[EncodedText, EncodedText]:
    wording, encoder = passage.wording, passage.encoder
    gap = passage.gap_before(word)
    cut = passage.places[word][0] - len(gap) + len(gap.split(" ")[0] if " " in gap else gap)
    heading, _, text = wording[:cut].rpartition("\n")
    later_heading, _, later_text = wording[cut:].strip().rpartition("\n")
    return encoder.passage(heading, text), encoder.passage(later_heading, later_text)
