"""Aligns a document's clauses with the known ones, across renumbering, reordering, splitting and joining."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from .clause_index import STRONG, ClauseIndex, ClauseSegment
from .word_encoding import VALUE_SHAPES, EncodedText, likeness

_TIE = 0.03
_IN_PLACE = 0.4
_WITH_LABEL = 0.25
_MOST_LABELLED = 10
_FEWEST_APART = 5
_LINE = 6


class Match(NamedTuple):
    """For each entry that a document has, in the document's order: its wording,
    and the clauses that hold it.
    """

    passages: dict[int, EncodedText]
    positions: dict[int, Sequence[int]]

    def units(self) -> list[tuple[tuple[int, ...], Sequence[int]]]:
        """The entries that share a clause of the document, each group with all the clauses that hold it."""
        units: list[tuple[tuple[int, ...], Sequence[int]]] = []
        for entry, positions in self.positions.items():
            if units and positions[0] in units[-1][1]:
                entries, earlier = units.pop()
                units.append(((*entries, entry), sorted({*earlier, *positions})))
            else:
                units.append(((entry,), positions))
        return units


class Matcher:
    """Matches documents against a `ClauseIndex`, which grows by each clause that it did not know.

    A wording is searched for once, however many documents have it.
    """

    def __init__(self, seeds: Iterable[EncodedText], rare: Iterable[int] = ()) -> None:
        self.clause_index = ClauseIndex(seeds, rare)
        self._pieces: dict[EncodedText, list[ClauseSegment]] = {}

    def match(self, clauses: Sequence[EncodedText]) -> Match:
        segments: list[ClauseSegment] = []
        positions: list[int] = []
        for position, passage in enumerate(clauses):
            if (found := self._pieces.get(passage)) is None:
                found = self._pieces[passage] = self.clause_index.segments(passage) if passage.code else []
            segments += found
            positions += [position] * len(found)
        placing = _SegmentAssignment(self.clause_index, segments, positions)
        for index in placing.place_all():
            self._pieces.pop(clauses[positions[index]], None)
        placing.prefer_usual()
        return placing.result()


class _SegmentAssignment:
    """Gives each segment of one document its entry: the surest first, so that they guide the others."""

    def __init__(
        self, clause_index: ClauseIndex, segments: list[ClauseSegment], positions: list[int]
    ) -> None:
        self.clause_index = clause_index
        self.segments = segments
        self.positions = positions
        self.entry_of: list[int | None] = [None] * len(segments)
        self.held: dict[int, list[int]] = {}

    def place_all(self) -> list[int]:
        """Returns the segments that became new entries."""
        if not (left := self._place_sure()):
            return []
        left = [index for index in left if not (self._is_repeated_line(index) and self._fill_gap(index))]
        left.sort(key=lambda index: -self._similarity(index))
        left = [index for index in left if not self._take_option(index, STRONG)]
        for index in left:
            passage = self.segments[index].passage
            self.segments[index] = ClauseSegment(passage, self.clause_index.options(passage, thorough=True))
        left = [
            index
            for index in left
            if not (self._take_option(index, STRONG) or self._rejoin(index) or self._take_option(index, 0))
        ]
        left = [index for index in sorted(left) if not (self._rejoin(index) or self._stay_in_clause(index))]
        left = [index for index in left[::-1] if not self._rejoin(index)][::-1]
        left = [
            index
            for index in left
            if not (self._rejoin(index) or self._fill_gap(index) or self._take_label(index))
        ]
        for index in left:
            self._take(index, self.clause_index.add(self.segments[index].passage, self._neighbour(index, -1)))
        return left

    def prefer_usual(self) -> None:
        """A wording that was once entered on its own is a variant of a usual clause that is not there."""
        for entry in sorted(self.held.keys() - self.clause_index.usual):
            kin = self.clause_index.similar_usual(self.segments[self.held[entry][0]].passage)
            if (usual := next((each for each in kin if each not in self.held), None)) is not None:
                for index in self.held.pop(entry):
                    self._take(index, usual)

    def _place_sure(self) -> list[int]:
        """Places each segment that is much like one entry and no other, unless a closer one competes."""
        left = []
        for index, (passage, options) in enumerate(self.segments):
            if (
                not options
                or options[0][0] < STRONG
                or (options[1:] and options[1][0] > options[0][0] - _TIE)
                or (len(passage.code) <= _LINE and self._is_repeated_line(index))
            ):
                left.append(index)
                continue
            similarity, entry = options[0]
            if holders := self.held.get(entry):
                if similarity <= self._similarity(holders[0]):
                    left.append(index)
                    continue
                self.entry_of[holders[0]] = None
                left.append(holders[0])
            self.held[entry] = [index]
            self.entry_of[index] = entry
        return sorted(left)

    def _is_repeated_line(self, index: int) -> bool:
        """A line such as `Duration: 12 months`, which only its place tells from others with its label."""
        passage = self.segments[index].passage
        return len(passage.code) <= _LINE and len(self.clause_index.labelled.get(passage.label, ())) > 1

    def _similarity(self, index: int) -> float:
        options = self.segments[index].options
        return options[0].similarity if options else 0.0

    def _take(self, index: int, entry: int) -> bool:
        self.entry_of[index] = entry
        self.held[entry] = sorted([*self.held.get(entry, ()), index])
        return True

    def _neighbour(self, index: int, step: int) -> int | None:
        """The entry of the nearest placed segment on one side."""
        others = range(index + step, len(self.segments) if step > 0 else -1, step)
        return next((entry for other in others if (entry := self.entry_of[other]) is not None), None)

    def _take_option(self, index: int, least: float) -> bool:
        """Takes the best free option; among equals, the one that comes next after the segment's neighbour."""
        free = [o for o in self.segments[index].options if o.similarity >= least and o.entry not in self.held]
        if not free:
            return False
        ranks, before = self.clause_index.ranks, self._neighbour(index, -1)
        equals = [option.entry for option in free if option.similarity > free[0].similarity - _TIE]
        return self._take(
            index,
            min(
                equals, key=lambda entry: (before is not None and ranks[entry] < ranks[before], ranks[entry])
            ),
        )

    def _rejoin(self, index: int) -> bool:
        """Joins the rest of a split clause, if the segment supplies words that the rest lacks."""
        passage, options = self.segments[index]
        plain = sum(shape not in VALUE_SHAPES for shape in passage.shape) or len(passage.code)
        near = self.entry_of[max(0, index - 1) : index + 2]
        for entry in dict.fromkeys([*near, *(option.entry for option in options)]):
            if entry is not None and entry in self.held:
                known, held = self.clause_index.entries[entry].code, self.held[entry]
                gain = self._gain(known, held, index)
                if gain >= 0.6 * plain and (entry in near or gain >= _FEWEST_APART):
                    return self._take(index, entry)
        return False

    def _gain(self, known: str, held: list[int], index: int) -> int:
        """How many more of the entry's words the held segments have with this one."""
        code = self.segments[index].passage.code
        if (
            len(code) > _LINE
            and code in known
            and all(code not in self.segments[each].passage.code for each in held)
        ):
            return len(code)
        return self._shared(known, sorted([*held, index])) - self._shared(known, held)

    def _shared(self, known: str, indexes: list[int]) -> int:
        return LCSseq.similarity(known, "".join([self.segments[index].passage.code for index in indexes]))

    def _stay_in_clause(self, index: int) -> bool:
        """A segment that was cut off in vain goes back to its clause."""
        for other in (index - 1, index + 1):
            same_clause = 0 <= other < len(self.segments) and self.positions[other] == self.positions[index]
            if same_clause and (entry := self.entry_of[other]) is not None:
                return self._take(index, entry)
        return False

    def _fill_gap(self, index: int) -> bool:
        """Takes an entry that the document lacks in this very place,
        if it has the segment's label or some likeness.
        """
        passage, entries = self.segments[index].passage, self.clause_index.entries
        gap = self.clause_index.between(self._neighbour(index, -1), self._neighbour(index, 1))
        fits = [(_fit(passage, entries[entry]), -entry) for entry in gap if entry not in self.held]
        best, entry = max(fits, default=(0, 0))
        return best >= _IN_PLACE and self._take(index, -entry)

    def _take_label(self, index: int) -> bool:
        """Takes an entry that has the segment's heading or defines its term, wherever it stands."""
        passage, clause_index = self.segments[index].passage, self.clause_index
        labelled = clause_index.labelled.get(passage.label, [])[:_MOST_LABELLED]
        fits = [(likeness(passage, clause_index.entries[e]), -e) for e in labelled if e not in self.held]
        if not fits or (len(labelled) > 1 and max(fits)[0] < _WITH_LABEL):
            return False
        return self._take(index, -max(fits)[1])

    def result(self) -> Match:
        match = Match({}, {})
        for index, entry in enumerate(self.entry_of):
            assert entry is not None
            if len(held := self.held[entry]) == 1:
                match.passages[entry] = self.segments[index].passage
                match.positions[entry] = _alone(self.positions[index])
            elif index == held[0]:
                match.passages[entry] = self._joined(entry, held)
                match.positions[entry] = sorted({self.positions[other] for other in held})
        return match

    def _joined(self, entry: int, held: list[int]) -> EncodedText:
        """The parts of a split clause as one. A heading that the split gave to a later part is left out."""
        first, *rest = (self.segments[index].passage for index in held)
        known = self.clause_index.entries[entry].code
        texts = [first.text]
        for part in rest:
            texts += [part.heading] * (part.code[: part.lead + 1] in known) + [part.text]
        return first.encoder.passage(first.heading, " ".join(filter(None, texts)))


@cache
def _alone(position: int) -> Sequence[int]:
    """One object for all documents, or a large form would hold millions."""
    return (position,)


def _fit(passage: EncodedText, known: EncodedText) -> float:
    """Two short lines of names, dates and figures are alike even with no word in common."""
    similarity = likeness(passage, known)
    if passage.label and known.label:
        if passage.label == known.label:
            return 1 + similarity
        similarity = max(similarity, 0.6 * LCSseq.normalized_similarity(passage.label, known.label))
    elif _is_all_values(passage) and _is_all_values(known):
        return max(similarity, _IN_PLACE)
    return similarity


def _is_all_values(passage: EncodedText) -> bool:
    shape = passage.shape[passage.lead :] or passage.shape
    return len(shape) <= 15 and sum(each in VALUE_SHAPES for each in shape) >= 0.7 * len(shape)
