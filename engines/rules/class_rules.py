"""Mining the best class association rules from bitsets, as seeds for decision graphs."""

from typing import NamedTuple

import numpy as np

from ..bitsets import count_rows
from .baskets import BitBaskets
from .intersections import count_within
from .measures import Counts
from .miner import Budget, OverBudget, lowest_fitting, mine

_BUDGET = Budget(itemsets=20_000, effort=100_000_000)


class ClassRule(NamedTuple):
    """`covered` rows meet all the conditions, and `hits` of them are of class `label`."""

    conditions: tuple[int, ...]
    label: int
    covered: int
    hits: int


def class_rules(
    bits: np.ndarray, classes: np.ndarray, max_length: int = 3, per_class: int = 20
) -> list[ClassRule]:
    """Each class's most informative rules, best first, in which every condition raises the confidence.

    `bits` has a bitset for each condition and `classes` for each class. Rows in no class are ignored.
    """
    known = np.bitwise_or.reduce(classes, axis=0)
    return [
        ClassRule(conditions, label, covered, hits)
        for label, members in enumerate(classes)
        for conditions, covered, hits in _best(bits, members, known, max_length, per_class)
    ]


def _best(
    bits: np.ndarray, members: np.ndarray, known: np.ndarray, max_length: int, most: int
) -> list[tuple[tuple[int, ...], int, int]]:
    size, rows = int(count_rows(members)), int(count_rows(known))
    baskets = BitBaskets(bits & members, 64 * bits.shape[1])
    try:
        _, tree = lowest_fitting(
            lambda count: mine(baskets, count, _BUDGET, max_length=max_length, algorithm="dense"),
            max(2, size // 20),
            size + 1,
        )
    except OverBudget:
        return []
    if not len(tree):
        return []
    conditions = np.full((len(tree), max_length), -1, np.int32)
    for length in range(1, max_length + 1):
        nodes, conditions_of_length = tree.of_length(length)
        conditions[nodes, :length] = conditions_of_length
    hits, covered = tree.nodes.support, count_within(bits, conditions, known)
    counts = Counts(hits, covered, np.full(len(tree), size), rows)
    shorter = np.append(counts.confidence, size / rows)[tree.subsets]
    gains = counts.confidence > np.maximum.reduceat(shorter, tree.starts[:-1])
    useful = np.flatnonzero(gains & (counts.lift > 1))
    best = useful[np.lexsort((tree.nodes.length[useful], -counts.j_measure[useful]))[:most]]
    return [
        (tuple(sorted(conditions[node][conditions[node] >= 0].tolist())), int(covered[node]), int(hits[node]))
        for node in best
    ]
