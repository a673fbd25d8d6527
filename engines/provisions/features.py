"""A passage's features: its words, pairs, negated words and marks, and those of its headings."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ...core.sentences import CUE_KINDS, DENIAL, NEGATED, cue_mark
from .passages import Passages

BITS = 23
"""A feature is a hash of so many bits. With more, fewer would collide, and their table would be larger."""
WORD, PAIR, DENIED, MARK, HEADING, HEADING_ABOVE = range(6)
"""The kinds of feature."""
LEAD_IN_WEIGHT = 0.6
"""All the items of a list share their lead-in, so it tells less than an item's own words."""
_LENGTHS = np.array([1, 0.4])
"""Of a passage's text and of its headings, as vectors: a heading tells the topic, and not what is said."""

_STEM = np.uint32(NEGATED - 1)
_MIXERS = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)


class FeatureOccurrences(NamedTuple):
    """Features of one kind, each beside the context that has it."""

    kind: int
    in_lead_in: bool
    context: np.ndarray
    feature: np.ndarray


class FeatureIndex:
    """The features that a model knows, in the order of its columns."""

    def __init__(self, features: np.ndarray) -> None:
        self.features = features

    def columns(self, features: np.ndarray) -> np.ndarray:
        """-1 for a feature that is not known."""
        return self._table[features] - 1

    def presence(self, found: list[FeatureOccurrences], contexts: int) -> csr_array:
        """A row for each context. A feature counts once, however often it occurs."""
        # One sort of whole numbers is several times as quick as SciPy's summing of duplicates.
        keys = []
        for each in found:
            known = (columns := self.columns(each.feature)) >= 0
            keys.append(each.context[known].astype(np.int64) << 32 | columns[known] << 1 | each.in_lead_in)
        (keys := np.concatenate(keys)).sort()
        keys = keys[np.diff(keys >> 1, prepend=-1) > 0]
        starts = np.searchsorted(keys, np.arange(contexts + 1) << 32).astype(np.int32)
        columns = keys.astype(np.int32)
        weights = np.array([1, LEAD_IN_WEIGHT], np.float32)[columns & 1]
        return csr_array((weights, columns >> 1, starts), shape=(contexts, len(self.features)))

    @cached_property
    def _table(self) -> np.ndarray:
        table = np.zeros(1 << BITS, np.int32)
        table[self.features] = np.arange(1, len(self.features) + 1)
        return table


def occurrences(passages: Passages) -> list[FeatureOccurrences]:
    """A lead-in that ends under a negation ("shall not:") negates the words that finish it."""
    found = []
    denied = (passages.part("lead_in", "words").list.last() >= NEGATED).fill_null(False).to_numpy()
    for name, in_lead_in in (("lead_in", True), ("own", False)):
        rows, words = flattened(passages.part(name, "words"))
        single, pairs, as_denied = word_features(words)
        paired = rows[1:] == rows[:-1]
        negated = (words >= NEGATED) | (False if in_lead_in else denied[rows])
        marked, marks = flattened(passages.part(name, "marks"))
        found += [
            FeatureOccurrences(WORD, in_lead_in, rows, single),
            FeatureOccurrences(PAIR, in_lead_in, rows[1:][paired], pairs[paired]),
            FeatureOccurrences(DENIED, in_lead_in, rows[negated], as_denied[negated]),
            FeatureOccurrences(MARK, in_lead_in, marked, _hashed(MARK, marks)),
        ]
    for name, kind in (("heading", HEADING), ("heading_above", HEADING_ABOVE)):
        for column in ("words", "marks"):
            rows, values = flattened(passages.part(name, column))
            found.append(FeatureOccurrences(kind, False, rows, _hashed(kind, values & _STEM)))
    return found


def word_features(words: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's feature, that of the pair that it starts, and the one that it has when negated."""
    stems = words & _STEM
    return _hashed(WORD, stems), _hashed(PAIR, stems[:-1] * _MIXERS[1] + stems[1:]), _hashed(DENIED, stems)


def cue_features(provisions: list[str]) -> np.ndarray:
    """For each provision, the feature of each of the CUE_KINDS."""
    marks = np.array([[cue_mark(name, kind) for kind in CUE_KINDS] for name in provisions], np.uint32)
    return np.where(np.array(CUE_KINDS) == "heading", _hashed(HEADING, marks), _hashed(MARK, marks))


def denials(passages: Passages, provisions: list[str]) -> np.ndarray:
    """For each passage and provision, whether the one denies the other."""
    rows, marks = flattened(passages.part("own", "marks"))
    numbers = {cue_mark(name, DENIAL): number for number, name in enumerate(provisions)}
    found = np.isin(marks, list(numbers))
    denied = np.zeros((passages.contexts.height, len(provisions)), bool)
    denied[rows[found], np.array([numbers[mark] for mark in marks[found].tolist()], int)] = True
    return denied[passages.context]


def distinct_features(found: list[FeatureOccurrences]) -> tuple[FeatureIndex, np.ndarray]:
    """All the features that occur, and the kind of each."""
    kinds = np.full(1 << BITS, -1, np.int8)
    for each in found:
        kinds[each.feature] = each.kind
    features = np.flatnonzero(kinds >= 0).astype(np.uint32)
    return FeatureIndex(features), kinds[features]


def normalised(presence: csr_array, scales: np.ndarray, pivots: np.ndarray) -> csr_array:
    """The two columns of `scales` weigh the features of texts and of headings, which are normalised apart.

    A pivot is added to each squared length, so that a few words do not count as much as a sentence.
    """
    structure = presence.indices, presence.indptr
    squares = csr_array((presence.data**2, *structure), shape=presence.shape) @ scales**2
    shrunk = (_LENGTHS / np.sqrt(squares + pivots)).astype(np.float32)
    starts = np.repeat(np.arange(len(squares), dtype=np.int32) * len(pivots), np.diff(presence.indptr))
    blocks = scales.argmax(axis=1).astype(np.int8)[presence.indices]
    data = presence.data * scales.max(axis=1)[presence.indices] * shrunk.ravel()[starts + blocks]
    return csr_array((data, *structure), shape=presence.shape)


def flattened(lists: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """The row of each element of some lists, and the elements."""
    sizes = lists.list.len().fill_null(0).to_numpy()
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes), lists.explode().drop_nulls().to_numpy()


def _hashed(kind: int, values: np.ndarray) -> np.ndarray:
    mixed = (values + np.uint32(kind * 0x3C6EF372 & 0xFFFFFFFF)) * _MIXERS[0]
    return (mixed ^ mixed >> 15) * _MIXERS[1] >> 32 - BITS
