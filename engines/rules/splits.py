"""Splitting frequent itemsets into the two sides of rules."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .counting import Nodes
from .threads import spans, spread
from .tree import ItemsetTree, offsets

_CELLS_AT_ONCE = 1 << 15


class Splits(NamedTuple):
    """For each rule, the nodes of all its items and of each side."""

    whole: np.ndarray
    antecedent: np.ndarray
    consequent: np.ndarray


def single_consequents(tree: ItemsetTree, min_confidence: float) -> list[Splits]:
    """The confident rules that have one item as their consequent, in parts of a handy size."""
    roots, starts, subsets = tree.roots, tree.starts, tree.subsets

    def split(part: slice) -> Splits:
        found = np.empty((3, starts[part.stop] - starts[part.start]), np.int32)
        least = _forgiving(min_confidence)
        count = _split(tree.nodes, part.start, part.stop, roots, starts, subsets, least, found)
        return Splits(*found[:, :count].copy())

    return spread(split, spans(len(tree), _CELLS_AT_ONCE * len(tree) // max(len(subsets), 1) + 1))


class Widener:
    """Moves one more item to the consequent. Only a confident rule can give another, as in Apriori."""

    def __init__(self, tree: ItemsetTree, min_confidence: float) -> None:
        self._tree, self._least = tree, _forgiving(min_confidence)
        keys = self._key(tree.nodes.parent, tree.nodes.item)
        self._by_key = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._by_key]

    def widen(self, rules: Splits) -> Splits:
        tree, nodes = self._tree, self._tree.nodes
        lengths = nodes.length[rules.antecedent]
        rule = np.repeat(np.arange(len(lengths)), lengths)
        position = np.arange(len(rule)) - offsets(lengths)[rule]
        item = tree.spell(rules.antecedent)[1]
        whole, consequent = rules.whole[rule], rules.consequent[rule]
        shorter = tree.subsets[tree.starts[rules.antecedent[rule]] + position]
        kept = (shorter >= 0) & (item > nodes.item[consequent])
        kept &= nodes.support[whole] >= self._least * nodes.support[shorter]
        longer = self._by_key[np.searchsorted(self._keys, self._key(consequent[kept], item[kept]))]
        return Splits(whole[kept], shorter[kept], longer)

    def _key(self, parent: np.ndarray, item: np.ndarray) -> np.ndarray:
        return parent.astype(np.int64) * len(self._tree.codes) + item


def _forgiving(min_confidence: float) -> float:
    """A confidence exactly on the threshold reaches it, whichever way the product is rounded."""
    return min_confidence * (1 - 1e-12)


@kernel
def _split(
    nodes: Nodes,
    start: int,
    stop: int,
    roots: np.ndarray,
    starts: np.ndarray,
    subsets: np.ndarray,
    min_confidence: float,
    found: np.ndarray,
) -> int:
    count = 0
    for node in range(start, stop):
        if nodes.length[node] == 1:
            continue
        holder = np.uint32(node)
        for cell in range(starts[node + 1] - 1, starts[node] - 1, -1):
            found[0, count], found[1, count] = node, subsets[cell]
            found[2, count] = roots[nodes.item[holder]]
            count += nodes.support[node] >= min_confidence * nodes.support[subsets[cell]]
            holder = np.uint32(nodes.parent[holder])
    return count
