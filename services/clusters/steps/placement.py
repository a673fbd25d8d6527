"""Where each item ends up, once its form and people's edits have had their say."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.edits import Edit, MergeClusters, MoveItem

NONE = -1
BY_OFFER, BY_FORM, BY_EDIT = range(3)
PLACED_BY = ("offer", "form", "edit")


class Node(NamedTuple):
    """A cluster; its level counts from 0."""

    level: int
    cluster_id: int
    parent_id: int | None
    size: int


class Placement:
    """`ids` has a row for each level of clusters and a last one for forms, and a column for each item."""

    def __init__(
        self, item_ids: np.ndarray, cluster_ids: np.ndarray, form_ids: np.ndarray, default: int
    ) -> None:
        self.item_ids, self.default = item_ids, default
        self.ids = np.vstack([cluster_ids, form_ids])
        self.placed_by = np.full(len(item_ids), BY_OFFER, dtype=np.int8)
        self._merged: dict[int, int] = {}

    @property
    def clusters(self) -> np.ndarray:
        return self.ids[self.default]

    @property
    def forms(self) -> np.ndarray:
        return self.ids[-1]

    def nodes(self) -> list[Node]:
        """The default level first, and the largest first within a level: these have first pick of names."""
        nodes = []
        for level, ids in enumerate(self.ids[:-1]):
            clusters, firsts, sizes = (
                part.tolist() for part in np.unique(ids, return_index=True, return_counts=True)
            )
            parents = self.ids[level - 1, firsts].tolist() if level else [None] * len(clusters)
            nodes += [Node(level, *row) for row in zip(clusters, parents, sizes, strict=True)]
        return sorted(nodes, key=lambda node: (node.level != self.default, node.level, -node.size))

    def gather_forms(self, usual: np.ndarray) -> None:
        """All documents of a form go where most of them are; in a tie, where most of them `usual`ly are."""
        rows = np.flatnonzero(self.forms != NONE)
        members = pl.DataFrame(
            {"row": rows, "form": self.forms[rows], "cluster": self.clusters[rows], "usual": usual[rows]}
        )
        homes = (
            members.group_by("form", "cluster")
            .agg(pl.len(), leader=pl.col("row").min(), stays=(pl.col("usual") == pl.col("cluster")).sum())
            .sort("len", "stays", "cluster", descending=[True, True, False])
            .unique("form", keep="first")
        )
        leaders = members.join(homes, on="form", maintain_order="left")["leader"].to_numpy()
        self.placed_by[rows[self.clusters[rows] != self.clusters[leaders]]] = BY_FORM
        self.ids[:, rows] = self.ids[:, leaders]

    def apply(self, edits: Mapping[int, Edit]) -> list[int]:
        """Lists the merges that would cross levels. An edit whose subject is gone is passed over."""
        crossing = []
        for edit_id, edit in edits.items():
            if isinstance(edit, MoveItem):
                self._move(edit.item_id, self.successor(edit.cluster_id))
            elif isinstance(edit, MergeClusters) and not self._merge(edit):
                crossing.append(edit_id)
        return crossing

    def successor(self, cluster_id: int) -> int:
        """The cluster that edits have merged this one into, or else itself."""
        while cluster_id in self._merged:
            cluster_id = self._merged[cluster_id]
        return cluster_id

    def taken_in(self) -> dict[int, list[int]]:
        """The clusters that edits have merged into each."""
        found = defaultdict(list)
        for cluster_id in self._merged:
            found[self.successor(cluster_id)].append(cluster_id)
        return dict(found)

    def _find(self, cluster_id: int) -> tuple[int, np.ndarray] | None:
        """A cluster's level and the rows of its items."""
        for level, ids in enumerate(self.ids):
            if cluster_id != NONE and len(rows := np.flatnonzero(ids == cluster_id)):
                return level, rows
        return None

    def _merge(self, edit: MergeClusters) -> bool:
        """The merged cluster keeps what is below it. Two of different levels cannot merge."""
        cluster_id, into = self.successor(edit.cluster_id), self.successor(edit.into)
        source, target = self._find(cluster_id), self._find(into)
        if source and target and cluster_id != into:
            if source[0] != target[0]:
                return False
            (level, rows), leader = source, target[1][0]
            if level >= self.default:
                self.placed_by[rows[self.clusters[rows] != self.clusters[leader]]] = BY_EDIT
            self.ids[: level + 1, rows] = self.ids[: level + 1, leader, None]
            self._merged[cluster_id] = into
        return True

    def _move(self, item_id: int, cluster_id: int) -> None:
        """Below its new cluster the item joins the largest. A document that leaves its cluster leaves its
        form."""
        row, target = np.searchsorted(self.item_ids, item_id), self._find(cluster_id)
        if target is None or row == len(self.item_ids) or self.item_ids[row] != item_id:
            return
        level, rows = target
        self.placed_by[row] = BY_EDIT
        if self.ids[level, row] == cluster_id:
            return
        for below in self.ids[level + 1 : -1]:
            children, sizes = np.unique(below[rows], return_counts=True)
            rows = rows[below[rows] == children[sizes.argmax()]]
        self.ids[:-1, row] = self.ids[:-1, rows[0]]
        self.forms[row] = cluster_id if level == len(self.ids) - 1 else NONE
