"""Frequent itemsets as a prefix tree held in arrays, with the closed and maximal ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.kernels import kernel
from ..threads import map_slices
from .mining_kernels import Nodes


@dataclass(frozen=True)
class ItemsetTree:
    """codes: the baskets' code for each item. parts: runs of nodes that hold their parents."""

    nodes: Nodes
    codes: np.ndarray
    parts: list[slice]
    min_count: int

    def __len__(self) -> int:
        return len(self.nodes.item)

    @cached_property
    def roots(self) -> np.ndarray:
        """The node of each single item."""
        singles = np.flatnonzero(self.nodes.parent < 0)
        roots = np.empty(len(self.codes), np.int32)
        roots[self.nodes.item[singles]] = singles
        return roots

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each node's entries begin in `subsets`."""
        return offsets(self.nodes.length, np.arange(len(self), dtype=np.int32))

    @cached_property
    def subsets(self) -> np.ndarray:
        """For each item of each itemset in turn, the node of that itemset without it; -1 is the empty set."""
        roots, starts, subsets = self.roots, self.starts, np.empty(self.starts[-1], np.int32)

        def link(which: slice) -> None:
            for part in self.parts[which]:
                _link_subsets(self.nodes, part.start, part.stop, roots, starts, subsets)

        map_slices(link, len(self.parts), 1)
        return subsets

    def of_length(self, length: int) -> tuple[np.ndarray, np.ndarray]:
        """The nodes of one length, and a row of the baskets' codes for each."""
        node = chosen = np.flatnonzero(self.nodes.length == length)
        codes = np.empty((len(chosen), length), np.int32)
        for position in reversed(range(length)):
            codes[:, position] = self.codes[self.nodes.item[node]]
            node = self.nodes.parent[node]
        return chosen, codes

    def closed(self) -> np.ndarray:
        """Whether each itemset is in more baskets than any of its supersets."""
        same = self.nodes.support[self.subsets] == np.repeat(self.nodes.support, self.nodes.length)
        return self._all_but(self.subsets[same])

    def maximal(self) -> np.ndarray:
        """Whether each itemset has no frequent superset."""
        return self._all_but(self.subsets)

    def _all_but(self, nodes: np.ndarray) -> np.ndarray:
        kept = np.ones(len(self) + 1, np.bool_)
        kept[nodes] = False
        return kept[:-1]


def offsets(lengths: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Where each of the chosen runs begins when they are laid end to end, and where the last one ends."""
    starts = np.empty(len(chosen) + 1, np.int64)
    _add_up(lengths, chosen, starts)
    return starts


@kernel
def _add_up(lengths: np.ndarray, chosen: np.ndarray, starts: np.ndarray) -> None:
    starts[0] = total = 0
    for index in range(len(chosen)):
        total += lengths[np.uint32(chosen[index])]
        starts[index + 1] = total


@kernel
def _link_subsets(
    nodes: Nodes, start: int, stop: int, roots: np.ndarray, starts: np.ndarray, subsets: np.ndarray
) -> None:
    """An itemset without one item is its parent without that item, plus its own last item."""
    for node in range(start, stop):
        parent, item = nodes.parent[node], nodes.item[node]
        subsets[starts[node + 1] - 1] = parent
        for position in range(nodes.length[node] - 1):
            shorter = subsets[starts[parent] + position]
            if shorter < 0:
                subsets[starts[node] + position] = roots[item]
                continue
            child, choices = np.int64(nodes.first[shorter]), np.int64(nodes.children[shorter])
            while choices > 1:
                half = choices >> 1
                child += half * (nodes.item[np.uint64(child + half)] <= item)
                choices -= half
            subsets[starts[node] + position] = child
