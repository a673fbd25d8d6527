"""Mining frequent itemsets within a budget, and finding the lowest support that fits one."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

import numpy as np

from ..threads import side_by_side
from .baskets import Baskets, BitBaskets
from .itemset_tree import ItemsetTree
from .mining_kernels import DEEPEST, FULL, MinerState, Nodes, grow_dense, grow_sparse
from .mlxtend_miners import ALGORITHMS, estimate_search, mine_with_mlxtend

Algorithm = Literal["auto", "dense", "sparse", "apriori", "fpgrowth", "hmine"]
Result = TypeVar("Result")

_MOST_CELLS = 1_000_000_000
"""In the dense table that mlxtend is given, at a byte each."""
_BATCHES = 24
_ALIKE_FROM = 20 * _BATCHES
"""With fewer items, one batch says little about the others."""


class OverBudget(Exception):
    """The support is too low for the memory or the effort allowed."""


@dataclass(frozen=True)
class Budget:
    """effort: about the number of 64-bit words counted."""

    itemsets: int
    effort: int = 1 << 62


_SMALL = Budget(itemsets=12_000, effort=3_000_000)
"""A search of this size is over before threads would have started."""


def count_for(support: float, rows: int) -> int:
    """The fewest rows that reach a share of all, whichever way floating point rounded that share."""
    return max(1, math.ceil(support * rows * (1 - 1e-12)))


def support_above(count: float, rows: int) -> float:
    """A share with two digits that asks for at least `count` rows."""
    digits = 1 - math.floor(math.log10(count / rows))
    return min(1.0, math.ceil(count / rows * 10**digits - 1e-9) / 10**digits)


def mine(
    baskets: Baskets | BitBaskets,
    min_count: int,
    budget: Budget,
    *,
    max_length: int | None = None,
    usable: np.ndarray | None = None,
    family: np.ndarray | None = None,
    algorithm: Algorithm = "auto",
    stop_early: bool = False,
    estimate_only: bool = False,
) -> ItemsetTree:
    """Every set of `usable` items that is in `min_count` baskets and has no two items of one family.

    stop_early: give up when a first batch takes far more than its share, though the whole might just fit.
    estimate_only: for mlxtend, only check the budget, and return an empty tree.
    """
    codes = np.arange(len(baskets.totals)) if usable is None else np.flatnonzero(usable)
    codes = codes[baskets.totals[codes] >= min_count]
    codes = codes[np.argsort(baskets.totals[codes], kind="stable")]
    totals = baskets.totals[codes]
    families = (codes if family is None else family[codes]).astype(np.int32)
    longest = min(max_length or DEEPEST + 1, DEEPEST + 1)
    if algorithm in ALGORITHMS:
        if len(codes) * baskets.rows > _MOST_CELLS:
            raise OverBudget
        bits = baskets.bitsets(codes)
        itemsets, candidates = estimate_search(bits, min_count, longest, families)
        if itemsets > budget.itemsets or candidates * (bits.shape[1] + 8) > budget.effort:
            raise OverBudget
        bits = bits[:0] if estimate_only else bits
        nodes = mine_with_mlxtend(algorithm, bits, baskets.rows, min_count, longest, families)
        return ItemsetTree(nodes, codes, [slice(0, len(nodes.item))], min_count)
    sparse = algorithm == "sparse" or (algorithm != "dense" and _is_sparse(totals, baskets.rows, min_count))
    grow, data = (grow_sparse, baskets.occurrences(codes)) if sparse else (grow_dense, baskets.bitsets(codes))

    def new_search() -> MinerState:
        prefixes = np.empty((longest + 1, -(-baskets.rows // 64)), np.uint64)
        slot = np.zeros(len(codes), np.uint32) if sparse else np.arange(len(codes), dtype=np.uint32)
        cursor = np.empty(longest + 2, np.int64)
        return MinerState(min_count, longest, totals, families, slot, prefixes, cursor, np.empty(1, np.int64))

    batches = _grow_batches(
        partial(_BudgetedGrower, partial(grow, data), new_search), len(codes), budget, stop_early
    )
    return _join(batches, codes, min_count)


def _grow_batches(
    growth: Callable[[Budget], "_BudgetedGrower"], items: int, budget: Budget, stop_early: bool
) -> list[np.ndarray]:
    with suppress(OverBudget):
        trial = Budget(min(budget.itemsets, _SMALL.itemsets), min(budget.effort, _SMALL.effort))
        return [growth(trial).grow(np.arange(items))]
    # Roots are dealt out in turn, so that the batches are alike.
    roots = [np.arange(first, items, _BATCHES) for first in range(min(items, _BATCHES))]
    if stop_early and items >= _ALIKE_FROM:
        growth(Budget(2 * budget.itemsets // _BATCHES, 2 * budget.effort // _BATCHES)).grow(roots[-1])
    return list(side_by_side(growth(budget).grow, roots))


def lowest_fitting(attempt: Callable[[int], Result], low: int, high: int) -> tuple[int, Result]:
    """A count from `low` to `high`, within a fifth of the lowest at which `attempt` stays in its budget.

    Near `high`, where items are in almost every basket, it is the distance from there that counts.
    """
    count, failed, fitting, top = low, low, None, high
    while True:
        try:
            fitting, high = (count, attempt(count)), count
        except OverBudget:
            if count >= high:
                raise
            failed = count
        if high > failed + 1 and (high > failed * 1.2 or top - failed > (top - high) * 1.5):
            count = max(failed + 1, math.isqrt(failed * high))
        elif fitting:
            return fitting
        else:
            count = high


def _is_sparse(totals: np.ndarray, rows: int, min_count: int) -> bool:
    """Whether tallying each basket's pairs costs less than crossing all the bitsets."""
    items, cells = len(totals), int(totals.sum())
    tallies = cells + cells * cells / max(rows, 1) / 2
    # The further the threshold lies below the usual item, the more sets are counted on narrow projections.
    depth = math.sqrt(cells / max(items, 1) / min_count)
    return items * items * (rows / 64 + 32) * depth > 160 * tallies


class _BudgetedGrower:
    """Shares one budget among threads, each of which fills a buffer that is mapped only as it is used."""

    def __init__(
        self,
        grow: Callable[[np.ndarray, MinerState, Nodes], int],
        new_search: Callable[[], MinerState],
        budget: Budget,
    ) -> None:
        self._grow, self._new_search = grow, new_search
        self._itemsets, self._effort = budget.itemsets, budget.effort
        self._own, self._lock = threading.local(), threading.Lock()

    def grow(self, roots: np.ndarray) -> np.ndarray:
        own = self._own
        if not hasattr(own, "search"):
            own.search = self._new_search()
            # A kernel asks for room for all of a node's candidates before it knows which are frequent.
            room = max(self._itemsets, 0) + len(own.search.totals)
            own.free = np.empty((len(Nodes._fields), room), np.int32)
        own.search.effort[0] = effort = self._effort
        used = self._grow(roots, own.search, Nodes(*own.free))
        with self._lock:
            self._itemsets -= used
            self._effort -= effort - int(own.search.effort[0])
            if used == FULL or self._itemsets < 0 or self._effort < 0:
                self._effort = -1
                raise OverBudget
        grown, own.free = own.free[:, :used], own.free[:, used:]
        return grown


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
