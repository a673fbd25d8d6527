"""Generating confident rules by splitting frequent itemsets into antecedent and consequent."""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from ..threads import map_slices
from .itemset_tree import ItemsetTree
from .mining_kernels import Nodes

_CELLS_AT_ONCE = 1 << 16


class RuleNodes(NamedTuple):
    """For each rule, the nodes of all its items and of each side."""

    whole: np.ndarray
    antecedent: np.ndarray
    consequent: np.ndarray


def single_consequents(tree: ItemsetTree, min_confidence: float) -> list[RuleNodes]:
    """The confident rules that have one item as their consequent, in parts of a handy size."""
    roots, starts, subsets = tree.roots, tree.starts, tree.subsets
    room = np.empty((3, len(subsets)), np.int32)

    def split(part: slice) -> RuleNodes:
        least, first = _with_tolerance(min_confidence), starts[part.start]
        end = _split(tree.nodes, part.start, part.stop, roots, starts, subsets, least, room)
        return RuleNodes(*room[:, first:end])

    return map_slices(split, len(tree), _CELLS_AT_ONCE * len(tree) // max(len(subsets), 1) + 1)


class ConsequentExtender:
    """Moves one more item to the consequent. Only a confident rule can give another, as in Apriori."""

    def __init__(self, tree: ItemsetTree, min_confidence: float) -> None:
        self._tree, self._least = tree, _with_tolerance(min_confidence)
        keys = self._key(tree.nodes.parent, tree.nodes.item)
        self._by_key = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._by_key]

    def extend(self, rules: RuleNodes) -> RuleNodes:
        tree, nodes = self._tree, self._tree.nodes
        rule, item, cell = self._items(rules.antecedent)
        whole, consequent, shorter = rules.whole[rule], rules.consequent[rule], tree.subsets[cell]
        kept = (shorter >= 0) & (item > nodes.item[consequent])
        kept &= nodes.support[whole] >= self._least * nodes.support[shorter]
        longer = self._by_key[np.searchsorted(self._keys, self._key(consequent[kept], item[kept]))]
        return RuleNodes(whole[kept], shorter[kept], longer)

    def _items(self, chosen: np.ndarray) -> np.ndarray:
        """For every item of the chosen nodes: the node's index in `chosen`, the item, and its cell."""
        nodes, found = self._tree.nodes, [np.empty((3, 0), np.int64)]
        index, holder, cell = np.arange(len(chosen)), chosen, self._tree.starts[chosen + 1] - 1
        while len(index):
            found.append(np.stack([index, nodes.item[holder], cell]))
            more = nodes.parent[holder] >= 0
            index, holder, cell = index[more], nodes.parent[holder[more]], cell[more] - 1
        return np.concatenate(found, axis=1)

    def _key(self, parent: np.ndarray, item: np.ndarray) -> np.ndarray:
        return parent.astype(np.int64) * len(self._tree.codes) + item


def _with_tolerance(min_confidence: float) -> float:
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
    """Writes the rules to `found`, from the first cell of these nodes on. Returns where they end."""
    count = starts[start]
    for node in range(start, stop):
        if nodes.length[node] == 1:
            continue
        holder, support = np.uint32(node), nodes.support[node]
        for cell in range(starts[node + 1] - 1, starts[node] - 1, -1):
            antecedent, free = np.uint32(subsets[np.uint64(cell)]), np.uint64(count)
            found[0, free], found[1, free] = node, antecedent
            found[2, free] = roots[np.uint32(nodes.item[holder])]
            count += support >= min_confidence * nodes.support[antecedent]
            holder = np.uint32(nodes.parent[holder])
    return count
