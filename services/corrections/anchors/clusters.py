"""Knowing a cluster or a form again by its members, as they are grouped before any edit."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
import polars as pl
from pydantic import BaseModel

from ...clusters.steps.placement import NONE, Placement
from .matches import SubjectMatch, doubtful, found, lapsed

_SAMPLE = 128
_LEAST_PRESENT = 0.1
_SAME, _AKIN = 0.5, 0.2
"""Jaccard indices of the members. Above a half, no two clusters of one level can both be the same one."""

Sample = list[tuple[str | None, int]]
"""Some items, each as its path or key, and its content id."""


class ClusterAnchor(BaseModel):
    """level: counted from the default one; None for a form. others: a sample of the items outside it."""

    type: Literal["cluster"] = "cluster"
    level: int | None
    size: int
    total: int
    header: list[str]
    members: Sample
    others: Sample


class _Candidate(NamedTuple):
    is_same: bool
    is_last_found: bool
    is_on_its_level: bool
    jaccard: float
    cluster_id: int


class ClusterFinder:
    """`items` gives the `key` and `content_id` of each item of the placement, under a header."""

    def __init__(
        self, placement: Placement, header: list[str], items: Callable[[tuple[str, ...]], pl.DataFrame]
    ) -> None:
        self._placement, self._header, self._items = placement, header, items

    def has(self, cluster_id: int) -> bool:
        return cluster_id != NONE and bool((self._placement.ids == cluster_id).any())

    def anchor(self, cluster_id: int) -> ClusterAnchor:
        inside = self._placement.ids == cluster_id
        row = int(inside.any(axis=1).argmax())
        items, random = self._items(tuple(self._header)), np.random.default_rng(0)
        members, others = (
            items[random.choice(rows, min(_SAMPLE, len(rows)), replace=False)]
            .select("key", "content_id")
            .rows()
            for rows in (np.flatnonzero(inside[row]), np.flatnonzero(~inside[row]))
        )
        size, total = int(inside[row].sum()), items.height
        return ClusterAnchor(
            level=self._level(row),
            size=size,
            total=total,
            header=self._header,
            members=members,
            others=others,
        )

    def is_current(self, anchor: ClusterAnchor, cluster_id: int) -> bool:
        """Not renewed from a dataset that has lost most of its items, as they may well come back."""
        return 2 * len(self._placement.item_ids) < anchor.total

    def find(self, anchors: Sequence[ClusterAnchor], last_id: int | None) -> SubjectMatch:
        """If nearly all members have given way to new items, the cluster that took those in is the one."""
        best = [max(self._candidates(anchor, last_id), default=None) for anchor in anchors]
        known = [candidate for candidate in best if candidate]
        if same := next((candidate for candidate in known if candidate.is_same), None):
            return found(same.cluster_id)
        if best[-1] is None and last_id is not None and self.has(last_id):
            return found(last_id)
        noun = "form" if anchors[0].level is None else "cluster"
        if known and known[-1].jaccard >= _AKIN:
            return doubtful(known[-1].cluster_id, f"The {noun} has been split, or joined with others.")
        return lapsed(f"No {noun} has its members now.")

    def _candidates(self, anchor: ClusterAnchor, last_id: int | None) -> list[_Candidate]:
        """On each level, the cluster with most of the members. Items that have come or gone do not count."""
        members, others = (self._rows(sample, anchor.header) for sample in (anchor.members, anchor.others))
        if len(members) < _LEAST_PRESENT * len(anchor.members):
            return []
        per_member = anchor.size / len(anchor.members)
        per_other = (anchor.total - anchor.size) / max(1, len(anchor.others))
        newcomers = max(
            0, len(self._placement.item_ids) - per_member * len(members) - per_other * len(others)
        )
        candidates = []
        for row, ids in enumerate(self._placement.ids):
            labels, counts = np.unique(ids[members][ids[members] != NONE], return_counts=True)
            if (self._level(row) is None) != (anchor.level is None) or not len(labels):
                continue
            cluster_id, shared = int(labels[counts.argmax()]), per_member * counts.max()
            intruders = per_other * (ids[others] == cluster_id).sum()
            if cluster_id != last_id:  # A sample of the others can miss all who joined a small cluster.
                intruders = max(intruders, (ids == cluster_id).sum() - shared - newcomers)
            jaccard = float(shared / (per_member * len(members) + intruders))
            is_same, on_its_level = jaccard > _SAME, self._level(row) == anchor.level
            candidates.append(
                _Candidate(is_same, is_same and cluster_id == last_id, on_its_level, jaccard, cluster_id)
            )
        return candidates

    def _rows(self, sample: Sample, header: list[str]) -> np.ndarray:
        """Where those of the sample are that are still there, by content or else by path or key."""
        items = self._items(tuple(header)).with_row_index("row")
        wanted = pl.DataFrame(sample, {"key": pl.String, "content_id": pl.Int64}, orient="row")
        rows = []
        for column in ("content_id", "key"):
            known = items.filter(pl.col(column).is_in(wanted[column].implode())).unique(column, keep="first")
            rows.append(wanted.join(known, on=column, how="left", maintain_order="left")["row"])
        return rows[0].fill_null(rows[1]).drop_nulls().to_numpy()

    def _level(self, row: int) -> int | None:
        return None if row == len(self._placement.ids) - 1 else row - self._placement.default
