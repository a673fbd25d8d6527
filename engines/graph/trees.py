"""Least-squares trees on binned columns, grown best split first.

Fitted to a flag for each class, that is a tree by Gini impurity; fitted to gradients, a tree for boosting.
scikit-learn's trees take longer to load than a small table's whole stage, and minutes on a wide table.
"""

from typing import NamedTuple

import numpy as np

from ...core.kernels import kernel
from .bins import MISSING, Binned

COLUMN, LOW, HIGH, CHILD, START, STOP = range(6)
"""A node leads the bins from `LOW` to `HIGH` of a `COLUMN` to its `CHILD`, and others to the node after that.
A leaf's child is 0. Its rows stand in the order of rows from `START` to `STOP`."""
WEIGHT = 0
_NEGLIGIBLE = 1e-9
_MOST_COUNTS = 1 << 21

step = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")


class Targets(NamedTuple):
    """Each row adds its weight to a node's sum at `WEIGHT`, and its amount to the sum at its place, from 1.

    ridge: is added to a node's weight, which draws its value towards 0. least: the least weight of a leaf.
    """

    weights: np.ndarray
    places: np.ndarray
    amounts: np.ndarray
    ridge: float = 0.0
    least: float = _NEGLIGIBLE

    @staticmethod
    def of_classes(labels: np.ndarray, weights: np.ndarray) -> "Targets":
        return Targets(weights, labels.astype(np.int64) + 1, weights)


class Tree(NamedTuple):
    """Nodes are numbered as they grew. values: each one's mean amounts. gains: of each column at the root."""

    nodes: np.ndarray
    values: np.ndarray
    gains: np.ndarray

    @property
    def tests(self) -> int:
        return len(self.nodes) // 2

    def predict(self, bins: np.ndarray, most_tests: int | None = None) -> np.ndarray:
        """Each row's values, from the whole tree or as it was when it had so many tests."""
        leaves = np.empty(bins.shape[1], np.int64)
        _descend(self.nodes, len(self.nodes) if most_tests is None else 2 * most_tests, bins, leaves)
        return self.values[leaves]


class Growth(NamedTuple):
    """sums, gains: of each node, and of its best split. side: the sums on one side of a split.
    counts: the sums of each slot, for each node or, where that is too much to keep, for the node at hand.
    column_gains: the best gain of each column at the root.
    """

    nodes: np.ndarray
    sums: np.ndarray
    gains: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    column_gains: np.ndarray
    side: np.ndarray


def growth_for(table: Binned, rows: np.ndarray, most_tests: int, places: int) -> Growth:
    """Room to grow trees in, one after another, from these rows."""
    size, width = 2 * most_tests + 1, places + 1
    kept = size if size * table.firsts[-1] * width <= _MOST_COUNTS else 1
    return Growth(
        np.zeros((size, STOP + 1), np.int64),
        np.zeros((size, width)),
        np.zeros(size),
        rows.astype(np.uint32),
        np.zeros((kept, table.firsts[-1], width)),
        np.zeros(len(table.bins)),
        np.zeros(width),
    )


def grow_tree(table: Binned, targets: Targets, most_tests: int, rows: np.ndarray | None = None) -> Tree:
    """From these rows, or all."""
    rows = np.arange(len(targets.weights)) if rows is None else rows
    growth = growth_for(table, rows, most_tests, int(targets.places.max()))
    size = grow(table, targets, growth)
    sums = growth.sums[:size]
    return Tree(growth.nodes[:size], sums[:, 1:] / (sums[:, :1] + targets.ridge), growth.column_gains)


@kernel(_nrt=False, no_cfunc_wrapper=True)
def grow(table: Binned, targets: Targets, growth: Growth) -> int:
    """Returns the number of nodes."""
    nodes, size = growth.nodes, np.int64(1)
    nodes[0, STOP] = len(growth.rows)
    _open(table, targets, growth, size - 1, size - 1, size - 1)
    while True:
        best = np.int64(0)
        for node in range(size):
            best = node if growth.gains[node] > growth.gains[best] else best
        if size == len(nodes) or growth.gains[best] <= _NEGLIGIBLE:
            return int(size)
        middle = _part_rows(table, growth, best)
        nodes[size, START], nodes[size, STOP] = nodes[best, START], middle
        nodes[size + 1, START], nodes[size + 1, STOP] = middle, nodes[best, STOP]
        nodes[best, CHILD], growth.gains[best] = size, 0.0
        smaller = size + (middle - nodes[best, START] > nodes[best, STOP] - middle)
        _open(table, targets, growth, smaller, smaller, smaller)
        _open(table, targets, growth, 2 * size + 1 - smaller, best, smaller)
        size += 2


@step
def _open(table: Binned, targets: Targets, growth: Growth, node: int, parent: int, sibling: int) -> None:
    """Finds a new node's best split. With a counted `sibling`, its counts are the rest of its parent's."""
    growth.nodes[node, CHILD], growth.gains[node] = 0, 0.0
    may_gain, kept = _sum_rows(targets, growth, node), len(growth.counts) > 1
    if node and node >= len(growth.nodes) - 2:
        return
    counts = growth.counts[node if kept else 0]
    if kept and sibling != node:
        whole, taken = growth.counts[parent], growth.counts[sibling]
        for slot in range(len(counts)):
            for place in range(counts.shape[1]):
                counts[slot, place] = whole[slot, place] - taken[slot, place]
    elif kept or may_gain:
        _count_slots(table, targets, growth, node, counts)
    if may_gain:
        _choose_split(table, targets, growth, node, counts)


@step
def _sum_rows(targets: Targets, growth: Growth, node: int) -> bool:
    """Returns whether a split could gain: the node has weight for two leaves, and is not of one class."""
    sums = growth.sums[node]
    for place in range(len(sums)):
        sums[place] = 0.0
    for index in range(growth.nodes[node, START], growth.nodes[node, STOP]):
        row = growth.rows[index]
        sums[WEIGHT] += targets.weights[row]
        sums[targets.places[row]] += targets.amounts[row]
    for place in range(1, len(sums)):
        if sums[place] == sums[WEIGHT]:
            return False
    return sums[WEIGHT] >= 2 * targets.least


@step
def _count_slots(table: Binned, targets: Targets, growth: Growth, node: int, counts: np.ndarray) -> None:
    """A column's commonest slot gets what its others leave of the node's sums."""
    for slot in range(len(counts)):
        if counts[slot, WEIGHT]:
            for place in range(counts.shape[1]):
                counts[slot, place] = 0.0
    for index in range(growth.nodes[node, START], growth.nodes[node, STOP]):
        row = growth.rows[index]
        weight, place, amount = targets.weights[row], np.uint64(targets.places[row]), targets.amounts[row]
        for cell in range(np.uint64(table.starts[row]), np.uint64(table.starts[row + 1])):
            listed = table.slots[cell]
            counts[listed, WEIGHT] += weight
            counts[listed, place] += amount
    for column in range(len(table.commonest)):
        for place in range(counts.shape[1]):
            left = growth.sums[node, place]
            counts[table.commonest[column], place] = 0.0
            for slot in range(np.uint64(table.firsts[column]), np.uint64(table.firsts[column + 1])):
                left -= counts[slot, np.uint64(place)]
            counts[table.commonest[column], place] = left


@step
def _choose_split(table: Binned, targets: Targets, growth: Growth, node: int, counts: np.ndarray) -> None:
    """Numbers are cut with the missing ones on either side, and a category has one value taken out."""
    side, sums, nodes = growth.side, growth.sums[node], growth.nodes
    whole = 0.0
    for place in range(1, len(sums)):
        whole += sums[place] ** 2 / (sums[WEIGHT] + targets.ridge)
    for column in range(len(table.ordered)):
        first, ordered, best = table.firsts[column], table.ordered[column], 0.0
        for low in range(MISSING, MISSING + 1 + (ordered and counts[first + MISSING, WEIGHT] > _NEGLIGIBLE)):
            empty = True
            for high in range(low, table.firsts[column + 1] - first):
                slot = np.uint64(first + high)
                if counts[slot, WEIGHT] <= _NEGLIGIBLE:
                    continue
                for place in range(len(side)):
                    side[place] = counts[slot, place] + (0.0 if empty else side[place])
                empty, gain = not ordered, _fit(side, sums, targets.ridge, targets.least) - whole
                best = gain if gain > best else best
                if gain > growth.gains[node] + _NEGLIGIBLE:
                    growth.gains[node], nodes[node, COLUMN] = gain, column
                    nodes[node, LOW], nodes[node, HIGH] = low if ordered else high, high
        if not node:
            growth.column_gains[column] = best


@kernel(_nrt=False, inline="always")
def _fit(side: np.ndarray, sums: np.ndarray, ridge: float, least: float) -> float:
    """The squared error that the two sides of a split explain."""
    weight, rest, inside, outside = side[WEIGHT], sums[WEIGHT] - side[WEIGHT], 0.0, 0.0
    if weight < least or rest < least:
        return 0.0
    for place in range(1, len(side)):
        inside += side[place] ** 2
        outside += (sums[place] - side[place]) ** 2
    return (inside * (rest + ridge) + outside * (weight + ridge)) / ((weight + ridge) * (rest + ridge))


@step
def _part_rows(table: Binned, growth: Growth, node: int) -> int:
    """Brings the rows of the node's first child to the front, and returns where they end."""
    rows, split = growth.rows, growth.nodes[node]
    column, middle, low, high = split[COLUMN], split[START], split[LOW], split[HIGH]
    for index in range(split[START], split[STOP]):
        row = rows[index]
        rows[index], rows[middle] = rows[middle], row
        middle += (low <= table.bins[column, row]) & (table.bins[column, row] <= high)
    return middle


@kernel(_nrt=False, no_cfunc_wrapper=True)
def _descend(nodes: np.ndarray, size: int, bins: np.ndarray, leaves: np.ndarray) -> None:
    for row in range(len(leaves)):
        leaves[row] = leaf_of(nodes, size, bins, row)


@kernel(_nrt=False, inline="always")
def leaf_of(nodes: np.ndarray, size: int, bins: np.ndarray, row: int) -> int:
    node = 0
    while 0 < nodes[node, CHILD] < size:
        own = bins[nodes[node, COLUMN], row]
        node = nodes[node, CHILD] + ((own < nodes[node, LOW]) | (own > nodes[node, HIGH]))
    return node
