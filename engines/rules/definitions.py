"""Telling the rules that hold by definition, as a city gives its country, from findings."""

import re
from functools import cache

import numpy as np
import xxhash

from .attributes import Attribute
from .conditions import DATE_PARTS, Condition
from .vocabulary import Vocabulary

_ROWS = 20_000
_SUSPECT = 0.95
"""Two columns can be tied only if some rule between them is this confident."""
_SLIPS = 0.01
"""The share of the errors expected by chance that a definition may still make, as typing mistakes do."""
_LEAST_EXPECTED_ERRORS = 10


def first_twins(vocabulary: Vocabulary) -> np.ndarray:
    """For each condition, the first that has exactly its rows and may stand on the same sides."""
    firsts: dict[object, int] = {}
    twins = np.arange(len(vocabulary.conditions))
    for index, condition in enumerate(vocabulary.conditions):
        is_class = vocabulary.directed and vocabulary.chosen[index]
        if condition.column != "item" and not is_class:
            rows = xxhash.xxh3_128_digest(vocabulary.bits[index].data)
            key = (rows, vocabulary.given[index], vocabulary.chosen[index])
            twins[index] = firsts.setdefault(key, index)
    return twins


class Ties:
    """Which subjects say the same thing. A pair of columns is examined only when it is asked about."""

    def __init__(self, vocabulary: Vocabulary, rows: np.ndarray) -> None:
        self._vocabulary = vocabulary
        self._rows = (
            rows if len(rows) <= _ROWS else np.random.default_rng(0).choice(rows, _ROWS, replace=False)
        )
        self._tied: dict[tuple[int, ...], bool] = {}

    def examine(self, pairs: np.ndarray, confidence: np.ndarray) -> None:
        """Looks for a tie behind each rule of one condition."""
        subjects = np.sort(self._vocabulary.subject[pairs], axis=1).tolist()
        for index in np.argsort(-confidence):
            if (key := tuple(subjects[index])) not in self._tied:
                self._tied[key] = self._is_tie(pairs[index, 0], pairs[index, 1], float(confidence[index]))

    def bind(self, rules: np.ndarray) -> np.ndarray:
        """Whether each of some rules of one length has a condition that is tied to its consequent."""
        subjects = self._vocabulary.subject[rules].astype(np.int64)
        low, high = (
            np.minimum(subjects[:, :-1], subjects[:, -1:]),
            np.maximum(subjects[:, :-1], subjects[:, -1:]),
        )
        keys = [first << 32 | second for (first, second), tied in self._tied.items() if tied]
        return np.logical_or.reduce(np.isin(low << 32 | high, keys), axis=1)

    def _is_tie(self, first: int, second: int, confidence: float) -> bool:
        vocabulary = self._vocabulary
        if max(vocabulary.subject[[first, second]]) >= len(vocabulary.attributes):
            return _same_words(vocabulary.conditions[first], vocabulary.conditions[second])
        one, other = (vocabulary.attributes[vocabulary.subject[index]] for index in (first, second))
        # The calendar ties the parts of dates together: two days after a Monday is a Wednesday.
        if all(vocabulary.conditions[index].operator in DATE_PARTS for index in (first, second)):
            return True
        return confidence >= _SUSPECT and (_gives(one, other, self._rows) or _gives(other, one, self._rows))


def _gives(source: Attribute, result: Attribute, rows: np.ndarray) -> bool:
    """Whether one column settles another, or whether the other is known, or is only a banding of it."""
    causes, effects = source.codes[rows].astype(np.int64), result.codes[rows].astype(np.int64)
    named = np.array([bool(condition.text) for condition in source.conditions[: source.bins]] + [False])
    if _settles(causes[named[causes]], effects[named[causes]]):
        return True
    if len(np.unique(effects)) == 2 and _settles(causes < 0, effects):
        return True
    return source.numbers is not None and _bands(source.numbers[rows], effects)


def _settles(causes: np.ndarray, effects: np.ndarray) -> bool:
    """Whether nearly every row has the usual effect of its cause. A cause seen once shows nothing."""
    if not len(causes):
        return False
    width = effects.max() + 2
    pairs, sizes = np.unique(causes * width + effects + 1, return_counts=True)
    usual = np.maximum.reduceat(sizes, np.unique(pairs // width, return_index=True)[1])
    expected = (len(causes) - len(usual)) * (1 - np.bincount(effects + 1).max() / len(effects))
    return expected >= _LEAST_EXPECTED_ERRORS and len(causes) - usual.sum() <= _SLIPS * expected


def _bands(numbers: np.ndarray, effects: np.ndarray) -> bool:
    """Whether each effect takes one stretch of the numbers, and no number has two effects."""
    known = np.isfinite(numbers) & (effects >= 0)
    order = np.argsort(numbers[known], kind="stable")
    numbers, effects = numbers[known][order], effects[known][order]
    if not len(effects):
        return False
    sizes, changes = np.bincount(effects), effects[1:] != effects[:-1]
    expected = len(effects) - sizes.max()
    slips = changes.sum() - (np.count_nonzero(sizes) - 1) + (changes & (numbers[1:] == numbers[:-1])).sum()
    return expected >= _LEAST_EXPECTED_ERRORS and slips <= 2 * _SLIPS * expected


def _same_words(first: Condition, second: Condition) -> bool:
    """Whether two parts of a descriptor name one thing, as a clause on taxes and the concept tax do."""
    if "item" in (first.column, second.column):
        return False
    one, other = (_stems(c.value or "" if c.operator == "has" else c.column) for c in (first, second))
    return bool(one and other) and (one <= other or other <= one)


@cache
def _stems(term: str) -> frozenset[str]:
    """The starts of a term's words, without its unit."""
    return frozenset(
        word.removesuffix("s").removesuffix("e")[:5]
        for word in re.findall(r"\w+", re.sub(r"\(.*\)$", "", term.casefold()))
    )
