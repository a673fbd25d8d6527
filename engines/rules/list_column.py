"""Building a Polars list column of itemsets straight from the prefix tree, without copies."""

from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from ...core.kernels import kernel
from .itemset_tree import ItemsetTree, offsets
from .mining_kernels import Nodes


class ListColumn:
    """The items of some nodes. Threads may `fill` different parts of it at once.

    A 64-bit number or a text's view is copied as it is. Items of other types are looked up at the end.
    """

    def __init__(self, tree: ItemsetTree, chosen: np.ndarray, labels: Any) -> None:
        self._nodes, self._chosen, self._labels = tree.nodes, chosen, labels
        self._words = {pa.int64(): 1, pa.string_view(): 2}.get(labels.type, 0) if len(labels) else 0
        self._cells = tree.codes.astype(np.int64)[:, None]
        if self._words:
            cells = np.frombuffer(labels.buffers()[1], np.int64, len(labels) * self._words)
            self._cells = cells.reshape(-1, self._words)[tree.codes]
        self._starts = offsets(tree.nodes.length, chosen)
        self._items = np.empty((self._starts[-1], self._cells.shape[1]), np.int64)

    def fill(self, part: slice) -> None:
        _write_items(self._nodes, self._chosen[part], self._starts[part.start :], self._cells, self._items)

    def series(self, name: str) -> pl.Series:
        if self._words:
            buffers = [None, pa.py_buffer(self._items), *self._labels.buffers()[2:]]
            items = pa.Array.from_buffers(self._labels.type, len(self._items), buffers)
        else:
            items = pl.Series(self._labels).gather(self._items[:, 0]).to_arrow()
        buffers = [None, pa.py_buffer(self._starts)]
        lists = pa.Array.from_buffers(pa.large_list(items.type), len(self._chosen), buffers, children=[items])
        return pl.Series(_Exported(lists)).alias(name)


class _Exported:
    """Hands Polars an array through the Arrow C interface, which neither checks nor copies it."""

    def __init__(self, array: Any) -> None:
        self.__arrow_c_array__ = array.__arrow_c_array__


@kernel
def _write_items(
    nodes: Nodes, chosen: np.ndarray, starts: np.ndarray, cells: np.ndarray, items: np.ndarray
) -> None:
    last = cells.shape[1] - 1
    for index in range(len(chosen)):
        node = np.uint32(chosen[index])
        for cell in range(starts[index + 1] - 1, starts[index] - 1, -1):
            item = np.uint32(nodes.item[node])
            items[np.uint64(cell), 0] = cells[item, 0]
            items[np.uint64(cell), np.uint64(last)] = cells[item, np.uint64(last)]
            node = np.uint32(nodes.parent[node])
