"""mlxtend's algorithms, giving the same tree as the built-in miner."""

from importlib import import_module

import numpy as np

from ..bitsets import unpack_rows
from .baskets import Baskets, BitBaskets
from .counting import Nodes
from .tree import ItemsetTree


def mine_with_mlxtend(
    algorithm: str, baskets: Baskets | BitBaskets, fitting: ItemsetTree, max_length: int, family: np.ndarray
) -> ItemsetTree:
    """Mines `fitting` again. mlxtend has no budget, so the built-in miner first shows that it fits."""
    import pandas as pd

    if not len(fitting):
        return fitting
    table = pd.DataFrame(unpack_rows(baskets.bitsets(fitting.codes), baskets.rows).T)
    miner = getattr(import_module("mlxtend.frequent_patterns"), algorithm)
    options = {"low_memory": True} if algorithm == "apriori" else {}
    found = miner(table, min_support=(fitting.min_count - 0.5) / baskets.rows, max_len=max_length, **options)
    supports = {
        tuple(sorted(items)): round(support * baskets.rows)
        for support, items in zip(found["support"], found["itemsets"], strict=True)
        if len({int(family[item]) for item in items}) == len(items)
    }
    return ItemsetTree(_nodes(supports), fitting.codes, [slice(0, len(supports))], fitting.min_count)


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
