"""Exact contingency counts of rules, and their comparison with shorter or broader rules.

A set of rules is a matrix with a row for each: its conditions, padded with -1, and then its consequent.
"""

from itertools import combinations, product

import numpy as np

from .intersections import count_within
from .measures import Counts
from .vocabulary import ConditionVocabulary


def count_rules(vocabulary: ConditionVocabulary, rules: np.ndarray, within: np.ndarray) -> Counts:
    """A row whose consequent is unknown neither supports a rule nor breaks it."""
    return Counts(*_tally(vocabulary, rules, within), *_tally(vocabulary, rules[:, -1:], within))


def compare_with_shorter(
    vocabulary: ConditionVocabulary, rules: np.ndarray, counts: Counts, within: np.ndarray
) -> list[Counts]:
    """For each position, every rule against itself with that condition's column merely known.

    So a range of values gets no credit for what follows from having been measured at all.
    A rule that has no condition in a position is compared with the base rate there.
    """
    tables = []
    for position in range(rules.shape[1] - 1):
        hits, covered, real = counts.consequent.copy(), np.array(counts.rows), rules[:, position] >= 0
        broader = rules[real]
        broader[:, position] = vocabulary.known[broader[:, position]]
        hits[real], covered[real] = _tally(vocabulary, broader, within)
        tables.append(Counts(counts.both, counts.antecedent, hits, covered))
    return tables


def beat_all_broader(vocabulary: ConditionVocabulary, rules: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Whether each rule, of one length, is more confident than with fewer conditions or a wider range."""
    length = rules.shape[1] - 1
    hits, covered = _tally(vocabulary, rules, within)
    better = np.ones(len(rules), np.bool_)

    def compare(broader: np.ndarray, rows: np.ndarray) -> None:
        broader_hits, broader_covered = _tally(vocabulary, broader[rows], within)
        better[rows] = hits[rows] * broader_covered > broader_hits * covered[rows]

    for size in range(length):
        for kept in combinations(range(length), size):
            compare(rules[:, [*kept, length]], np.flatnonzero(better))
    for position, wider in product(range(length), vocabulary.wider.T):
        broader = rules.copy()
        broader[:, position] = wider[rules[:, position]]
        compare(broader, np.flatnonzero(better & (broader[:, position] >= 0)))
    return better


def _tally(
    vocabulary: ConditionVocabulary, rules: np.ndarray, within: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows in which each rule holds, and those in which it applies."""
    repeats = slice(None)
    if rules.shape[1] == 1:
        distinct, repeats = np.unique(rules[:, 0], return_inverse=True)
        rules = distinct[:, None]
    applying = np.column_stack([rules[:, :-1], vocabulary.known[rules[:, -1]]])
    hits, covered = (count_within(vocabulary.bits, sets, within)[repeats] for sets in (rules, applying))
    return hits, covered
