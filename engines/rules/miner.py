"""Growing the tree of frequent itemsets within a budget, and finding the lowest support that fits one."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np

from .baskets import Baskets, BitBaskets
from .counting import DEEPEST, FULL, Nodes, Search, grow_dense, grow_sparse
from .threads import spread
from .tree import ItemsetTree

Algorithm = Literal["auto", "dense", "sparse", "apriori", "fpgrowth", "hmine"]
Result = TypeVar("Result")

_FIRST_BUFFER = 1 << 14
_BATCHES = 24


class OverBudget(Exception):
    """The support is too low for the memory or the effort allowed."""


@dataclass(frozen=True)
class Budget:
    """effort: about the number of 64-bit words counted."""

    itemsets: int
    effort: int = 1 << 62


def count_for(support: float, rows: int) -> int:
    """The fewest rows that reach a share of all, whichever way floating point rounded that share."""
    return max(1, math.ceil(support * rows * (1 - 1e-12)))


def mine(
    baskets: Baskets | BitBaskets,
    min_count: int,
    budget: Budget,
    *,
    max_length: int | None = None,
    family: np.ndarray | None = None,
    algorithm: Algorithm = "auto",
) -> ItemsetTree:
    """Every itemset that is in `min_count` baskets and has no two items of one family."""
    codes = np.flatnonzero(baskets.totals >= min_count)
    codes = codes[np.argsort(baskets.totals[codes], kind="stable")]
    totals = baskets.totals[codes]
    families = (codes if family is None else family[codes]).astype(np.int32)
    longest = min(max_length or DEEPEST + 1, DEEPEST + 1)
    sparse = algorithm == "sparse" or (algorithm != "dense" and _is_sparse(totals, baskets.rows))
    grow, data = (grow_sparse, baskets.occurrences(codes)) if sparse else (grow_dense, baskets.bitsets(codes))

    def new_search() -> Search:
        prefixes = np.empty((longest + 1, -(-baskets.rows // 64)), np.uint64)
        slot, cursor = np.arange(len(codes)), np.empty(longest + 2, np.int64)
        return Search(min_count, longest, totals, families, slot, prefixes, cursor, np.empty(1, np.int64))

    growth = _Growth(lambda roots, search, nodes: grow(data, roots, search, nodes), new_search, budget)
    tree = _join(spread(growth.grow, _batches(totals, baskets.rows, min_count)), codes, min_count)
    if algorithm in ("apriori", "fpgrowth", "hmine"):
        from .mlxtend_miners import mine_with_mlxtend

        return mine_with_mlxtend(algorithm, baskets, tree, longest, families)
    return tree


def lowest_fitting(attempt: Callable[[int], Result], low: int, high: int) -> tuple[int, Result]:
    """A count from `low` to `high`, within a fifth of the lowest at which `attempt` stays in its budget."""
    count, failed, fitting = low, low, None
    while True:
        try:
            fitting, high = (count, attempt(count)), count
        except OverBudget:
            if count >= high:
                raise
            failed = count
        if high > max(failed + 1, failed * 1.2):
            count = max(failed + 1, math.isqrt(failed * high))
        elif fitting:
            return fitting
        else:
            count = high


def _is_sparse(totals: np.ndarray, rows: int) -> bool:
    """Whether tallying each basket's pairs costs less than crossing all the bitsets."""
    items, cells = len(totals), int(totals.sum())
    return items * items * (rows / 64 + 32) > 120 * (cells + cells * cells / max(rows, 1) / 2)


def _batches(totals: np.ndarray, rows: int, min_count: int) -> list[np.ndarray]:
    """The roots, dealt out in turn so that batches are alike. A search that is surely small is one batch."""
    shares = totals / max(rows, 1)
    pairs = shares.sum() ** 2 * rows / min_count
    count = 1 if pairs < 2000 and len(totals) < 12 else min(len(totals), _BATCHES)
    return [np.arange(first, len(totals), count) for first in range(count)]


class _Growth:
    """Shares one budget among threads, each of which reuses a buffer of its own."""

    def __init__(
        self,
        grow: Callable[[np.ndarray, Search, Nodes], int],
        new_search: Callable[[], Search],
        budget: Budget,
    ) -> None:
        self._grow, self._new_search = grow, new_search
        self._itemsets, self._effort = budget.itemsets, budget.effort
        self._own, self._lock = threading.local(), threading.Lock()

    def grow(self, roots: np.ndarray) -> np.ndarray:
        own = self._own
        if not hasattr(own, "search"):
            own.search = self._new_search()
            self._allocate(_FIRST_BUFFER)
        # A kernel asks for room for all of a node's candidates before it knows which are frequent.
        room, effort = max(self._itemsets, 0) + len(own.search.totals), self._effort
        own.search.effort[0] = effort
        used = self._grow(roots, own.search, own.nodes)
        if used == FULL and own.buffer.shape[1] < room:
            own.search.effort[0] = effort
            self._allocate(room)
            used = self._grow(roots, own.search, own.nodes)
        with self._lock:
            self._itemsets -= used
            self._effort -= effort - int(own.search.effort[0])
            if used == FULL or self._itemsets < 0 or self._effort < 0:
                self._effort = -1
                raise OverBudget
        return own.buffer[:, :used].copy()

    def _allocate(self, size: int) -> None:
        self._own.buffer = np.empty((len(Nodes._fields), size), np.int32)
        self._own.nodes = Nodes(*self._own.buffer)


def _join(batches: list[np.ndarray], codes: np.ndarray, min_count: int) -> ItemsetTree:
    nodes = Nodes(*np.concatenate(batches, axis=1))
    parts, start = [], 0
    for batch in batches:
        parts.append(part := slice(start, start + batch.shape[1]))
        nodes.parent[part] += start
        nodes.first[part] += start
        start = part.stop
    nodes.parent[nodes.length == 1] = -1
    return ItemsetTree(nodes, codes, parts, min_count)
