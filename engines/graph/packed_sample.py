"""Training rows packed as bitsets for fitness evaluation, and stratified sampling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..bitsets import count_rows, pack_rows
from . import kernels
from .feature_matrix import FeatureMatrix
from .model import SplitCondition

TOTAL_WEIGHT = 1 << 40
"""What all rows weigh together. Weights are whole numbers, so that no order of summing changes a score."""


@dataclass(frozen=True)
class PackedSample:
    """Rows are sorted by class, and the 64 rows of a word share one class and one weight.

    tests: for each condition, the rows where it holds. prices: what each adds to a graph's size.
    owners: for a threshold, its attribute, counted from 1; else 0.
    """

    tests: np.ndarray
    prices: np.ndarray
    owners: np.ndarray
    classes: np.ndarray
    word_labels: np.ndarray
    weights: np.ndarray
    all_rows: np.ndarray

    @cached_property
    def ends(self) -> np.ndarray:
        """Where each class's words end."""
        return np.bincount(self.word_labels, minlength=len(self.classes)).cumsum()

    def literal(self, literal: int) -> np.ndarray:
        """The rows of a literal: twice a test's number, plus one for its negation."""
        return ~self.tests[literal >> 1] if literal & 1 else self.tests[literal >> 1]

    def by_class(self, sets: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The weight of each class among `rows`, in each of `sets`."""
        weighed = np.zeros((len(sets), len(self.classes)), np.int64)
        kernels.weigh_classes(sets, rows, self.weights, self.word_labels, weighed)
        return weighed

    def class_weights(self, rows: np.ndarray) -> np.ndarray:
        return self.by_class(rows[None], rows)[0]


def pack_sample(
    table: FeatureMatrix,
    conditions: Sequence[SplitCondition],
    labels: np.ndarray,
    weights: np.ndarray,
    classes: int,
) -> PackedSample:
    """`weights` are the rows' own; within a class, those of like weight share a word and its mean."""
    order = np.lexsort((-weights, labels))
    sizes = np.bincount(labels, minlength=classes)
    words = -(-sizes // 64)
    padding = np.cumsum(64 * words - sizes) - (64 * words - sizes)
    slots = np.arange(len(order)) + padding[labels[order]]
    sources = np.full(64 * words.sum(), -1)
    sources[slots] = order
    all_rows = pack_rows(sources >= 0)
    spread = FeatureMatrix(table.attributes, np.asfortranarray(table.values[sources]), table.series)
    tests = np.zeros((len(conditions), len(all_rows)), np.uint64)
    for index, condition in enumerate(conditions):
        tests[index] = pack_rows(spread.answers(condition)) & all_rows
    means = np.bincount(slots // 64, weights[order]) / count_rows(all_rows[:, None])
    word_labels = np.repeat(np.arange(classes), words)
    return PackedSample(
        tests=tests,
        prices=np.array([_price(table, condition) for condition in conditions], np.int64),
        owners=np.array([_owner(table, condition) for condition in conditions], np.int64),
        classes=np.where(word_labels == np.arange(classes)[:, None], all_rows, np.uint64(0)),
        word_labels=word_labels,
        weights=np.rint(means / weights.sum() * TOTAL_WEIGHT).astype(np.int64),
        all_rows=all_rows,
    )


def _price(table: FeatureMatrix, condition: SplitCondition) -> int:
    """A set of values is priced by its length, for it takes longer to read and is easier to overfit."""
    is_walk = table.attributes[condition.attribute].kind == "walk"
    return kernels.PRICE + (kernels.PRICE if is_walk else 0) + max(len(condition.among) - 1, 0)


def _owner(table: FeatureMatrix, condition: SplitCondition) -> int:
    is_cut = condition.at_least is not None and table.attributes[condition.attribute].kind != "flag"
    return condition.attribute + 1 if is_cut else 0


def stratified_rows(labels: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """At most `most` rows, in order: all those of the small classes, and equally many of each large one."""
    if len(labels) <= most:
        return np.arange(len(labels))
    sizes = np.sort(np.bincount(labels))
    share = ((most - np.cumsum(sizes) + sizes) // np.arange(len(sizes), 0, -1)).max()
    members = (np.flatnonzero(labels == label) for label in range(len(sizes)))
    return np.sort(np.concatenate([rng.choice(rows, min(share, len(rows)), False) for rows in members]))
