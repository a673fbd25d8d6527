"""Mining frequent itemsets with mlxtend's Apriori, FP-Growth or H-Mine, within a memory budget."""

from importlib import import_module

import numpy as np

from ..bitsets import unpack_rows
from .intersections import count_within
from .mining_kernels import Nodes

ALGORITHMS = ("apriori", "fpgrowth", "hmine")

_SAMPLED_ITEMSETS = 300
"""Of each length. More make the estimate closer, and slower."""


def mine_with_mlxtend(
    algorithm: str, bits: np.ndarray, rows: int, min_count: int, max_length: int, family: np.ndarray
) -> Nodes:
    """The prefix tree of the frequent itemsets, from a bitset of the baskets for each frequent item."""
    import pandas as pd

    if not len(bits):
        return _nodes({})
    miner = getattr(import_module("mlxtend.frequent_patterns"), algorithm)
    options = {"low_memory": True} if algorithm == "apriori" else {}
    table = pd.DataFrame(unpack_rows(bits, rows).T)
    found = miner(table, min_support=(min_count - 0.5) / rows, max_len=max_length, **options)
    return _nodes(
        {
            tuple(sorted(items)): round(support * rows)
            for support, items in zip(found["support"], found["itemsets"], strict=True)
            if len({int(family[item]) for item in items}) == len(items)
        }
    )


def estimate_search(bits: np.ndarray, min_count: int, max_length: int, family: np.ndarray) -> list[float]:
    """About how many itemsets are frequent, and how many candidates a search would count.

    mlxtend cannot be stopped once it has started, so this is Knuth's estimate of a search tree's size: at
    each length a weighted sample of the itemsets is extended. It is exact while a length has few itemsets.
    """
    rng, itemsets, candidates = np.random.default_rng(0), float(len(bits)), 0.0
    # Each entry is an itemset's rows without its last item, that item and its later siblings, and a weight.
    all_rows = np.bitwise_or.reduce(bits, axis=0)
    level = [(all_rows, np.arange(len(bits))[first:], 1.0) for first in range(len(bits) - 1)]
    for _ in range(max_length - 1):
        work = np.array([weight * (len(items) - 1) for _, items, weight in level])
        candidates += work.sum()
        chances = np.ones(len(level))
        if len(level) > _SAMPLED_ITEMSETS:
            chances = np.minimum(1, work * _SAMPLED_ITEMSETS / work.sum())
        drawn, longer = np.diff(np.floor(np.cumsum([rng.random(), *chances]))) > 0, []
        for index in np.flatnonzero(drawn):
            prefix, items, weight = level[index]
            within, weight = prefix & bits[items[0]], weight / chances[index]
            siblings = items[family[items] != family[items[0]]]
            frequent = siblings[count_within(bits, siblings[:, None], within) >= min_count]
            itemsets += weight * len(frequent)
            longer += [(within, frequent[first:], weight) for first in range(len(frequent) - 1)]
        level = longer
    return [itemsets, candidates]


def _nodes(supports: dict[tuple[int, ...], int]) -> Nodes:
    nodes = Nodes(*np.zeros((len(Nodes._fields), len(supports)), np.int32))
    numbers: dict[tuple[int, ...], int] = {(): -1}
    for node, items in enumerate(sorted(supports, key=lambda items: (len(items), items))):
        numbers[items], parent = node, numbers[items[:-1]]
        nodes.parent[node], nodes.item[node] = parent, items[-1]
        nodes.support[node], nodes.length[node] = supports[items], len(items)
        if parent >= 0:
            nodes.first[parent] = node - nodes.children[parent]
            nodes.children[parent] += 1
    return nodes
