"""The known clauses of a form, and which of them some wording could be."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Indel

from .differences import common_runs
from .words import Passage

STRONG = 0.8
"""The similarity at which a wording is a known clause, whatever stands around it."""

_WEAK = 0.6
_SHINGLE = 3
_PROBES = 10
_CANDIDATES = 6
_LONGEST_POSTING = 40
_SNAP = 8


class Option(NamedTuple):
    similarity: float
    entry: int


class Piece(NamedTuple):
    """A clause of a document, or the part of it that is one known clause. Its best option comes first."""

    passage: Passage
    options: list[Option]


class Library:
    """Finds entries through an index of word triples, so that a search costs the same however many there are.

    ranks: keys that sort the entries into their order in a document. The first `seeds` entries were given.
    """

    def __init__(self, seeds: Iterable[Passage]) -> None:
        self.entries: list[Passage] = []
        self.ranks: list[tuple[int, int, int]] = []
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._index: dict[str, list[int]] = defaultdict(list)
        for passage in seeds:
            self._enter(passage, (len(self.entries), 0, 0))
        self.seeds = len(self.entries)

    def add(self, passage: Passage, after: int | None) -> int:
        entry = len(self.entries)
        seed, branch, _ = (-1, 0, 0) if after is None else self.ranks[after]
        self._enter(passage, (seed, branch or entry + 1, entry))
        return entry

    def _enter(self, passage: Passage, rank: tuple[int, int, int]) -> None:
        entry, code = len(self.entries), passage.code
        self.entries.append(passage)
        self.ranks.append(rank)
        self._exact[code].append(entry)
        for shingle in {code[i : i + _SHINGLE] for i in range(len(code) - _SHINGLE + 1)}:
            if len(posting := self._index[shingle]) < _LONGEST_POSTING:
                posting.append(entry)

    def options(self, code: str, thorough: bool = False) -> list[Option]:
        """The entries that the words resemble, are part of, or contain."""
        exact = [Option(1.0, entry) for entry in self._exact.get(code, ())]
        if exact and not thorough:
            return exact
        step = 1 if thorough else len(code) // _PROBES + 1
        postings = [self._index.get(code[i : i + _SHINGLE], ()) for i in range(0, len(code), step)]
        votes = Counter(chain.from_iterable(postings)).most_common(_CANDIDATES)
        scored = [
            Option(Indel.normalized_similarity(code, self.entries[entry].code), entry)
            for entry, count in votes
            if thorough or 2 * count >= votes[0][1]
        ]
        scored = sorted({*exact, *scored}, key=lambda option: (-option.similarity, option.entry))
        if thorough or (scored and scored[0].similarity >= STRONG):
            return [
                option
                for option in scored
                if option.similarity >= _WEAK or (thorough and self._overlaps(code, option.entry))
            ]
        return self.options(code, thorough=True)

    def _overlaps(self, code: str, entry: int) -> bool:
        """Whether runs in common make up most of the words, or of the entry's words but for its names and dates."""
        known = self.entries[entry]
        shared = sum(length for _, _, length in common_runs(known.code, code, _SHINGLE))
        plain = len(known.code) - sum(map(known.shape.count, "CLsNIXMD"))
        return shared >= max(5, _WEAK * min(max(plain, len(known.code) / 2), len(code)))

    def pieces(self, passage: Passage) -> list[Piece]:
        """The clause whole, or cut where it runs several known clauses together."""
        pieces: list[Piece] = []
        waiting = [Piece(passage, self.options(passage.code))]
        while waiting:
            piece = waiting.pop()
            if halves := self._cut(piece):
                waiting += reversed(halves)
            else:
                pieces.append(piece)
        return pieces

    def _cut(self, piece: Piece) -> tuple[Piece, Piece] | None:
        if not piece.options:
            return None
        code, known = piece.passage.code, self.entries[piece.options[0].entry].code
        if piece.options[0].similarity >= STRONG and len(code) <= len(known) + 1:
            return None
        if code[:2] == known[:2] and code[-3:] == known[-3:] and len(code) < 1.3 * len(known):
            return None
        if not (runs := common_runs(known, code, _SHINGLE)):
            return None
        (i, j, _), (last_i, last_j, length) = runs[0], runs[-1]
        end = last_j + length
        after = len(known) - last_i - length
        for guess, low, high, stray in ((j - i, 1, j, 0), (end + after, end, len(code) - 1, 1)):
            if low <= guess <= high and self.options(code[guess:] if stray else code[:guess]):
                first, second = _halves(piece.passage, _sentence_start(piece.passage, guess, low, high))
                halves = Piece(first, self.options(first.code)), Piece(second, self.options(second.code))
                if all(half.options and len(half.passage.code) < len(code) for half in halves):
                    return halves
        return None


def _sentence_start(passage: Passage, guess: int, low: int, high: int) -> int:
    """The start of a sentence near the guess, which is off by as much as names differ in length."""
    near = range(max(low, guess - _SNAP), min(high, guess + _SNAP) + 1)
    starts = [word for word in near if set(passage.gap_before(word)) & set(".;:!?\n")]
    return min(starts, key=lambda word: abs(word - guess), default=guess)


def _halves(passage: Passage, word: int) -> tuple[Passage, Passage]:
    wording, lexicon = passage.wording, passage.lexicon
    gap = passage.gap_before(word)
    cut = passage.places[word][0] - len(gap) + len(gap.split(" ")[0] if " " in gap else gap)
    heading, _, text = wording[:cut].rpartition("\n")
    later_heading, _, later_text = wording[cut:].strip().rpartition("\n")
    return lexicon.passage(heading, text), lexicon.passage(later_heading, later_text)
