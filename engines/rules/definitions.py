"""Detecting functional dependencies, such as city and country, whose rules hold by definition."""

import re
from functools import cache
from itertools import product

import numpy as np
import xxhash

from .binning import BinnedColumn
from .conditions import DATE_PARTS, RuleCondition
from .vocabulary import ConditionVocabulary

_ROWS = 20_000
_LEAST_CONFIDENCE = 0.95
"""Two columns can be dependent only if some rule between them is this confident."""
_TOLERANCE = 0.01
"""The share of the errors expected by chance that a definition may still make, as typing mistakes do."""
_LEAST_EXPECTED_ERRORS = 10


def first_duplicates(vocabulary: ConditionVocabulary) -> np.ndarray:
    """For each condition, the first that has exactly its rows and may stand on the same sides."""
    firsts: dict[object, int] = {}
    duplicates = np.arange(len(vocabulary.conditions))
    for index, condition in enumerate(vocabulary.conditions):
        is_class = vocabulary.directed and vocabulary.chosen[index]
        if condition.column != "item" and not is_class:
            rows = xxhash.xxh3_128_digest(vocabulary.bits[index].data)
            key = (rows, vocabulary.given[index], vocabulary.chosen[index])
            duplicates[index] = firsts.setdefault(key, index)
    return duplicates


class ColumnDependencies:
    """Which columns or terms determine each other. A pair is examined only when it is asked about."""

    def __init__(self, vocabulary: ConditionVocabulary, rows: np.ndarray) -> None:
        self._vocabulary = vocabulary
        self._rows = (
            rows if len(rows) <= _ROWS else np.random.default_rng(0).choice(rows, _ROWS, replace=False)
        )
        self._dependent: dict[tuple[int, ...], bool] = {}

    def examine(self, pairs: np.ndarray, confidence: np.ndarray) -> None:
        """Looks for a dependency behind each rule of one condition."""
        subjects = np.sort(self._vocabulary.subject[pairs], axis=1).tolist()
        for index in np.argsort(-confidence):
            if (key := tuple(subjects[index])) not in self._dependent:
                self._dependent[key] = self._is_dependency(
                    pairs[index, 0], pairs[index, 1], float(confidence[index])
                )

    def affects(self, rules: np.ndarray) -> np.ndarray:
        """Whether each of some rules of one length has a condition that is dependent on its consequent."""
        subjects = self._vocabulary.subject[rules].astype(np.int64)
        low, high = (
            np.minimum(subjects[:, :-1], subjects[:, -1:]),
            np.maximum(subjects[:, :-1], subjects[:, -1:]),
        )
        keys = [first << 32 | second for (first, second), dependent in self._dependent.items() if dependent]
        return np.logical_or.reduce(np.isin(low << 32 | high, keys), axis=1)

    def _is_dependency(self, first: int, second: int, confidence: float) -> bool:
        vocabulary = self._vocabulary
        if max(vocabulary.subject[[first, second]]) >= len(vocabulary.attributes):
            return _same_words(vocabulary.conditions[first], vocabulary.conditions[second], vocabulary.topics)
        one, other = (vocabulary.attributes[vocabulary.subject[index]] for index in (first, second))
        # The calendar ties the parts of dates together: two days after a Monday is a Wednesday.
        if all(vocabulary.conditions[index].operator in DATE_PARTS for index in (first, second)):
            return True
        return confidence >= _LEAST_CONFIDENCE and (
            _determines(one, other, self._rows) or _determines(other, one, self._rows)
        )


def _determines(source: BinnedColumn, result: BinnedColumn, rows: np.ndarray) -> bool:
    """Whether one column determines another, or whether the other is known, or is only a banding of it."""
    inputs, outputs = source.codes[rows].astype(np.int64), result.codes[rows].astype(np.int64)
    named = np.array([bool(condition.text) for condition in source.conditions[: source.bins]] + [False])
    if _is_functional(inputs[named[inputs]], outputs[named[inputs]]):
        return True
    if len(np.unique(outputs)) == 2 and _is_functional(inputs < 0, outputs):
        return True
    return source.numbers is not None and _is_banding(source.numbers[rows], outputs)


def _is_functional(inputs: np.ndarray, outputs: np.ndarray) -> bool:
    """Whether nearly every row has the usual output for its input. An input seen once shows nothing."""
    if not len(inputs):
        return False
    width = outputs.max() + 2
    pairs, sizes = np.unique(inputs * width + outputs + 1, return_counts=True)
    usual = np.maximum.reduceat(sizes, np.unique(pairs // width, return_index=True)[1])
    expected = (len(inputs) - len(usual)) * (1 - np.bincount(outputs + 1).max() / len(outputs))
    return expected >= _LEAST_EXPECTED_ERRORS and len(inputs) - usual.sum() <= _TOLERANCE * expected


def _is_banding(numbers: np.ndarray, outputs: np.ndarray) -> bool:
    """Whether each output takes one interval of the numbers, and no number has two outputs."""
    known = np.isfinite(numbers) & (outputs >= 0)
    order = np.argsort(numbers[known], kind="stable")
    numbers, outputs = numbers[known][order], outputs[known][order]
    if not len(outputs):
        return False
    sizes, changes = np.bincount(outputs), outputs[1:] != outputs[:-1]
    expected = len(outputs) - sizes.max()
    violations = (
        changes.sum() - (np.count_nonzero(sizes) - 1) + (changes & (numbers[1:] == numbers[:-1])).sum()
    )
    return expected >= _LEAST_EXPECTED_ERRORS and violations <= 2 * _TOLERANCE * expected


def _same_words(first: RuleCondition, second: RuleCondition, topics: dict[str, list[str]]) -> bool:
    """Whether two parts of a descriptor name one thing, as a clause on taxes and the concept tax do."""
    if "item" in (first.column, second.column):
        return False
    names = (c.value or "" if c.operator == "has" else c.column for c in (first, second))
    pairs = product(*(map(_stems, [name, *topics.get(name, ())]) for name in names))
    return any(one and other and (one <= other or other <= one) for one, other in pairs)


@cache
def _stems(term: str) -> frozenset[str]:
    """The starts of a term's words, without its unit."""
    return frozenset(
        word.removesuffix("s").removesuffix("e")[:5]
        for word in re.findall(r"\w+", re.sub(r"\(.*\)$", "", term.casefold()))
    )
