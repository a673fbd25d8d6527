"""Aligns a copy's words with a template clause: what fills its slots and figures, and what else differs."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from ...core.templates import Slot, TemplateClause
from .value_spans import FIGURE_TYPES, NAME, ValueSpan, find_value_spans
from .word_diff import Hunk, differences
from .word_encoding import MASK, EncodedText, WordEncoder

_FILLED_BY = {
    "figure": ("figure", "code"),
    "date": ("date", "code"),
    "code": ("code", "figure"),
    "reference": ("reference",),
}
_LONGEST_NAME = 8


class PatternField(NamedTuple):
    """Words that are compared as a whole: a slot, or a date, figure or reference of the fixed wording."""

    start: int
    end: int
    kind: str
    slot: Slot | None = None


class UnmatchedWords(NamedTuple):
    """The words of a hunk that no field accounts for, on each side."""

    old: list[int]
    new: list[int]
    hunk: Hunk


class PatternMatch(NamedTuple):
    """fills: for each field that the copy fills, its index and where the copy's words
    for it start and end.
    """

    fills: list[tuple[int, int, int]]
    rests: list[UnmatchedWords]


class Pattern:
    def __init__(self, passage: EncodedText, slots: Iterable[PatternField] = ()) -> None:
        self.passage = passage
        slots = list(slots)
        taken = {word for slot in slots for word in range(slot.start, slot.end)}
        fixed = [
            PatternField(*v)
            for v in find_value_spans(passage.shape)
            if taken.isdisjoint(range(v.start, v.end))
        ]
        self.fields = sorted(slots + fixed, key=lambda field: field.start)
        self._starts = [field.start for field in self.fields]
        self._masked = passage.code
        for start, end, *_ in self.fields:
            self._masked = self._masked[:start] + MASK * (end - start) + self._masked[end:]
        self._readings: dict[
            tuple[int, int, str], tuple[list[tuple[int, int, int]], list[int], list[int]]
        ] = {}

    @classmethod
    def of(cls, clause: TemplateClause, encoder: WordEncoder) -> "Pattern":
        passage = encoder.passage(clause.heading, clause.text)
        fields = []
        for slot in clause.slots:
            kind = "figure" if slot.type in FIGURE_TYPES else slot.type
            kind = "text" if not slot.example else kind if kind in ("figure", "date", "text") else "name"
            fields.append(PatternField(*words_between(passage, slot.start, slot.end), kind, slot))
        return cls(passage, fields)

    def read(self, copy: EncodedText) -> PatternMatch:
        reading = PatternMatch([], [])
        for hunk in differences(self._masked, copy.code):
            a, b, c, d = hunk
            key = a, b, copy.shape[c:d]
            if (found := self._readings.get(key)) is None:
                found = self._readings[key] = self._read_hunk(*key)
            fills, old, new = found
            for field, start, end in fills:
                reading.fills.append((field, c + start, c + end))
            if old or new:
                reading.rests.append(UnmatchedWords(old, [c + word for word in new], hunk))
        return reading

    def _read_hunk(
        self, a: int, b: int, shape: str
    ) -> tuple[list[tuple[int, int, int]], list[int], list[int]]:
        """Hands the new words to the fields among the old. Values go first, and names take what is left."""
        inside = range(bisect_left(self._starts, a), bisect_left(self._starts, b))
        fills, left, cursor = [], shape, 0
        for index in sorted(inside, key=lambda index: self.fields[index].kind not in _FILLED_BY):
            field = self.fields[index]
            if field.kind in _FILLED_BY:
                found = _value_for(field, shape, cursor)
                cursor = found[1] if found else cursor
            else:
                found = _words_for(field, left, alone=field.end - field.start == b - a)
            if found:
                start, end = found
                fills.append((index, start, end))
                left = left[:start] + " " * (end - start) + left[end:]
        settled = [self.fields[index] for index, _, _ in fills]
        if fills:
            settled += [self.fields[index] for index in inside if self.fields[index].kind not in _FILLED_BY]
        old = [word for word in range(a, b) if not any(field.start <= word < field.end for field in settled)]
        return sorted(fills), old, [word for word, form in enumerate(left) if form != " "]


def _value_for(field: PatternField, shape: str, cursor: int) -> tuple[int, int] | None:
    values: list[ValueSpan] = [value for value in find_value_spans(shape) if value.start >= cursor]
    for kind in _FILLED_BY[field.kind]:
        for value in values:
            if value.kind == kind:
                return value.start, value.end
    blank = shape.find("_", cursor)
    return (blank, blank + 1) if blank >= 0 else None


def _words_for(field: PatternField, left: str, alone: bool) -> tuple[int, int] | None:
    """A name takes words written as one. Free text takes all but words of weight at its ends."""
    start = len(left) - len(left.lstrip(" !"))
    end = start + len(left[start:].split(" ")[0].rstrip("!"))
    if left.startswith("_", start):
        return start, start + 1
    if field.kind == "name":
        if names := [name.span() for name in NAME.finditer(left)]:
            first, last = names[0][0], names[-1][1]
            is_one = alone and left.count("w", first, last) <= 2 and "!" not in left[first:last]
            return (first, last) if is_one else names[0]
        if not alone or end - start > _LONGEST_NAME:
            return None
    return (start, end) if start < end else None


def words_between(passage: EncodedText, start: int, end: int) -> tuple[int, int]:
    """The words that start within a stretch of characters."""
    return bisect_left(passage.places, (start, 0)), bisect_left(passage.places, (end, 0))
