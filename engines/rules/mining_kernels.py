"""Compiled kernels that mine frequent itemsets depth first, into a prefix tree.

Items are numbered from the rarest. An itemset's children each add one later item, and by Apriori's
pruning only an item that is frequent beside the parent, as a sibling, is counted at all.
"""

from typing import Any, NamedTuple

import numpy as np

from ...core.kernels import kernel
from ..bitsets import count_both

FULL = -1
"""Returned in place of the number of nodes when they do not fit, or the effort allowed is spent."""
DEEPEST = 31
"""An itemset this long has more subsets than a tree can number."""
_BLOCK = 32


class Nodes(NamedTuple):
    """One entry an itemset. Its children are the nodes `first` to `first + children`, in order of item."""

    parent: np.ndarray
    item: np.ndarray
    support: np.ndarray
    length: np.ndarray
    first: np.ndarray
    children: np.ndarray


class MinerState(NamedTuple):
    """What one thread needs. `effort` holds the words that it may still count, as its only entry.

    family: two items of one family are never joined. slot: where each item's bitset is.
    prefixes: for each length, the rows of the itemset being extended. cursor: the next node to extend.
    """

    min_count: int
    max_length: int
    totals: np.ndarray
    family: np.ndarray
    slot: np.ndarray
    prefixes: np.ndarray
    cursor: np.ndarray
    effort: np.ndarray


class Occurrences(NamedTuple):
    """Sparse baskets. `cells` has each basket's items in order, and then -1.

    `after[starts[item]:starts[item + 1]]` are the cells that follow that item in its baskets.
    """

    cells: np.ndarray
    starts: np.ndarray
    after: np.ndarray


@kernel(_nrt=False)
def add_node(nodes: Nodes, node: int, parent: int, item: int, support: int, length: int) -> None:
    nodes.parent[node] = parent
    nodes.item[node] = item
    nodes.support[node] = support
    nodes.length[node] = length
    nodes.first[node] = 0
    nodes.children[node] = 0


@kernel(_nrt=False)
def descend(bits: np.ndarray, search: MinerState, nodes: Nodes, root: int, used: int) -> int:
    """Grows everything below the pairs of `root`, the last nodes so far. Returns the nodes used."""
    words = bits.shape[1]
    search.cursor[2] = root + 1
    parent = root if search.max_length > 2 else -1
    while parent >= 0:
        length = nodes.length[parent] + 1
        node, stop = search.cursor[length], nodes.first[parent] + nodes.children[parent]
        if node + 1 >= stop:
            parent = nodes.parent[parent]
            continue
        search.cursor[length] += 1
        search.effort[0] -= (stop - node) * (words + 8)
        if used + stop - node > len(nodes.item) or length == DEEPEST or search.effort[0] < 0:
            return FULL
        rows, above = search.prefixes[length, :words], search.prefixes[length - 1]
        own = bits[search.slot[nodes.item[node]]]
        for word in range(words):
            rows[word] = above[word] & own[word]
        nodes.first[node] = used
        for sibling in range(node + 1, stop):
            item = nodes.item[sibling]
            # An item that is in all of the parent's rows takes none away, so there is nothing to count.
            if nodes.support[node] == nodes.support[parent]:
                support = nodes.support[sibling]
            elif nodes.support[sibling] == nodes.support[parent]:
                support = nodes.support[node]
            else:
                support = count_both(rows, bits[search.slot[item]])
            if support >= search.min_count and search.family[item] != search.family[nodes.item[node]]:
                add_node(nodes, used, node, item, support, length + 1)
                used += 1
        nodes.children[node] = used - nodes.first[node]
        if nodes.children[node] > 1 and length + 1 < search.max_length:
            search.cursor[length + 1] = nodes.first[node]
            parent = node
    return used


@kernel(_nrt=False)
def grow_dense(bits: np.ndarray, roots: np.ndarray, search: MinerState, nodes: Nodes) -> int:
    """The itemsets that start with each of `roots`, counted on bitsets of all the baskets."""
    items, words = bits.shape
    used: Any = np.int64(0)
    for first in roots:
        search.effort[0] -= (items - first) * (words + 8)
        if used + items - first > len(nodes.item) or search.effort[0] < 0:
            return FULL
        root = used
        add_node(nodes, root, -1, first, search.totals[first], 1)
        used += 1
        for word in range(words):
            search.prefixes[1, word] = bits[first, word]
        for item in range(first + 1, items if search.max_length > 1 else 0):
            support = count_both(bits[first], bits[item])
            if support >= search.min_count and search.family[item] != search.family[first]:
                add_node(nodes, used, root, item, support, 2)
                used += 1
        nodes.first[root], nodes.children[root] = root + 1, used - root - 1
        used = descend(bits, search, nodes, root, used)
        if used == FULL:
            return FULL
    return used


@kernel
def tally_pairs(cells: np.ndarray, after: np.ndarray, tally: np.ndarray) -> int:
    """Returns the number of cells counted."""
    counted = 0
    for start in after:
        cell = np.uint64(start)
        while cells[cell] >= 0:
            tally[np.uint32(cells[cell])] += 1
            cell += np.uint64(1)
        counted += np.int64(cell) - start
    return counted


@kernel(_nrt=False)
def mark_blocks(
    cells: np.ndarray, after: np.ndarray, tally: np.ndarray, least: int, busy: np.ndarray
) -> None:
    """Marks the blocks of the tally that hold a frequent pair, and clears the other counts."""
    for cell in after:
        while cells[cell] >= 0:
            if tally[cells[cell]] >= least:
                busy[cells[cell] // _BLOCK] = 1
            else:
                tally[cells[cell]] = 0
            cell += 1


@kernel(_nrt=False)
def add_pairs(
    tally: np.ndarray, busy: np.ndarray, everywhere: bool, search: MinerState, nodes: Nodes, root: int
) -> int:
    """Adds the frequent pairs after `root`, and clears the tally. Most blocks of it hold none."""
    first, used = nodes.item[root], root + 1
    for block in range(first // _BLOCK, len(busy)):
        if not (everywhere or busy[block]):
            continue
        counts, highest = tally[block * _BLOCK : (block + 1) * _BLOCK], np.int32(0)
        for place in range(_BLOCK):
            highest = max(highest, counts[place])
        for place in range(_BLOCK if highest >= search.min_count else 0):
            item = block * _BLOCK + place
            if counts[place] >= search.min_count and search.family[item] != search.family[first]:
                add_node(nodes, used, root, item, counts[place], 2)
                used += 1
        for place in range(_BLOCK):
            counts[place] = 0
        busy[block] = 0
    nodes.first[root], nodes.children[root] = root + 1, used - root - 1
    return used


@kernel
def project(cells: np.ndarray, after: np.ndarray, slot: np.ndarray, bits: np.ndarray) -> None:
    """Sets bits over only the baskets of `after`. The items in slot 0 are not wanted."""
    for basket in range(len(after)):
        cell, bit = np.uint64(after[basket]), np.uint64(1) << np.uint64(basket & 63)
        while cells[cell] >= 0:
            bits[slot[np.uint32(cells[cell])], basket >> 6] |= bit
            cell += np.uint64(1)


@kernel
def grow_sparse(data: Occurrences, roots: np.ndarray, search: MinerState, nodes: Nodes) -> int:
    """As `grow_dense`, but pairs are tallied from the baskets, and longer sets counted on a projection."""
    items = len(search.totals)
    tally = np.zeros((items // _BLOCK + 1) * _BLOCK, np.int32)
    busy = np.zeros(items // _BLOCK + 1, np.int32)
    used: Any = np.int64(0)
    for first in roots:
        search.effort[0] -= items - first + 64 * search.totals[first]
        if used + items - first > len(nodes.item) or search.effort[0] < 0:
            return FULL
        root, after = used, data.after[data.starts[first] : data.starts[first + 1]]
        add_node(nodes, root, -1, first, search.totals[first], 1)
        counted = tally_pairs(data.cells, after, tally) if search.max_length > 1 else 0
        # Among very many items, reading the baskets again is quicker than reading the whole tally.
        everywhere = counted * _BLOCK > items - first
        if counted and not everywhere:
            mark_blocks(data.cells, after, tally, search.min_count, busy)
        used = add_pairs(tally, busy, everywhere, search, nodes, root)
        pairs = nodes.item[root + 1 : used]
        if len(pairs) > 1 and search.max_length > 2:
            bits = np.zeros((len(pairs) + 1, (len(after) + 63) // 64), np.uint64)
            for pair in range(len(pairs)):
                search.slot[pairs[pair]] = pair + 1
            project(data.cells, after, search.slot, bits)
            for word in range(bits.shape[1]):
                search.prefixes[1, word] = ~np.uint64(0)
            used = descend(bits, search, nodes, root, used)
            if used == FULL:
                return FULL
            for item in pairs:
                search.slot[item] = 0
    return used
