"""The table of items that clusters are profiled from, and a sample of it stratified by cluster."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from ..frames import unnamed

SAMPLE_SIZE = 3000


class ItemTable(NamedTuple):
    """Items as `columns`, and as `terms` with their `row`, `kind` and `term`."""

    length: int
    columns: dict[str, pl.Series]
    terms: pl.DataFrame

    @classmethod
    def of(cls, count: int, columns: Iterable[pl.Series], terms: pl.DataFrame) -> "ItemTable":
        return cls(count, {column.name: unnamed(column) for column in columns}, terms)

    def with_terms(self, texts: Iterable[str]) -> "ItemTable":
        """With only these terms, of whatever kind, and as plain text."""
        wanted = pl.Series(list(texts), dtype=pl.String).cast(self.terms["term"].dtype, strict=False)
        terms = self.terms.filter(self.terms["term"].is_in(wanted.implode()))
        return self._replace(terms=terms.cast({"kind": pl.String, "term": pl.String}))

    def take(self, rows: np.ndarray) -> "ItemTable":
        places = np.full(self.length, -1, np.int32)
        places[rows] = np.arange(len(rows))
        own = places[self.terms["row"].to_numpy()]
        terms = self.terms.filter(own >= 0).with_columns(row=own[own >= 0])
        return ItemTable(len(rows), {name: column[rows] for name, column in self.columns.items()}, terms)


def stratified(labels: np.ndarray, uniform: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows from every cluster, those of least `uniform` (from 0 to 1), and how many items each stands for."""
    clusters, sizes = np.unique(labels, return_inverse=True, return_counts=True)[1:]
    if len(labels) <= SAMPLE_SIZE:
        return np.argsort(uniform, kind="stable"), np.ones(len(labels))
    quotas = np.minimum(sizes, np.ceil(SAMPLE_SIZE * (0.7 * sizes / len(labels) + 0.3 / len(sizes)))).astype(
        int
    )
    shortlist = np.flatnonzero(uniform <= ((2 * quotas + 40) / sizes)[clusters])
    shortlist = shortlist[np.lexsort((uniform[shortlist], clusters[shortlist]))]
    ranks = np.arange(len(shortlist)) - np.searchsorted(clusters[shortlist], clusters[shortlist])
    rows = shortlist[ranks < quotas[clusters[shortlist]]]
    rows = rows[np.argsort(uniform[rows], kind="stable")]
    return rows, sizes[clusters[rows]] / np.bincount(clusters[rows])[clusters[rows]]
