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


def design_effects(vocabulary: ConditionVocabulary, rules: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    """For each rule, how many times as much its leverage varies between `blocks` (bitsets of rows) as it
    would if all rows were independent.
    """
    parts = [count_rules(vocabulary, rules, block) for block in blocks]
    both, antecedent, consequent, rows = (
        np.array([getattr(part, name) for part in parts], float)
        for name in ("both", "antecedent", "consequent", "rows")
    )
    total = rows.sum(0).clip(1)
    coverage, rate = antecedent.sum(0) / total, consequent.sum(0) / total
    products = both - coverage * consequent - rate * antecedent + coverage * rate * rows
    spread = ((products - rows / total * products.sum(0)) ** 2).sum(0) * len(blocks) / max(len(blocks) - 1, 1)
    hits, covered, all_hits = both.sum(0), antecedent.sum(0), consequent.sum(0)
    squares = (1 - coverage) ** 2 * (hits * (1 - rate) ** 2 + (covered - hits) * rate**2) + coverage**2 * (
        (all_hits - hits) * (1 - rate) ** 2 + (total - covered - all_hits + hits) * rate**2
    )
    return spread / (squares - products.sum(0) ** 2 / total).clip(1e-9)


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
