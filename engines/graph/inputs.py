"""A dataset's columns and descriptor terms as a graph's input, with selection of informative terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from ...core.records import Features
from ..frames import coded_terms
from .candidates import impurity
from .model import Graph

_MOST_TERMS = 200
_LEAST_TERMS_A_CLASS = 3
_CLEAREST_FIRST = ("item", "title", "provision", "clause", "key_term", "concept", "fact")

Term = tuple[str, str]


@dataclass(frozen=True)
class Inputs:
    """`presence` has a row an item and a column for each term of the `vocabulary`, as (kind, text)."""

    columns: pl.DataFrame
    presence: sparse.csr_array
    vocabulary: Sequence[Term]

    @staticmethod
    def of(features: Features, least_items: int = 1) -> "Inputs":
        """Where terms tell the same, the search takes the first, so the most readable kinds come first."""
        count = features.items.height
        starts, codes, names = coded_terms(features.terms, count)
        clearness = pl.col("kind").replace_strict(_CLEAREST_FIRST, range(len(_CLEAREST_FIRST)), default=99)
        common = names.with_row_index("code").filter(np.bincount(codes) >= least_items)
        known = common.sort(clearness, pl.col("term").str.len_chars() // 20, "kind", "term")
        places = np.full(names.height, -1, np.int32)
        places[known["code"].to_numpy()] = np.arange(known.height)
        columns = places[codes]
        kept = np.flatnonzero(columns >= 0)
        columns, starts = columns[kept], kept.searchsorted(starts).astype(np.int32)
        presence = sparse.csr_array((np.ones(len(columns), bool), columns, starts), (count, known.height))
        return Inputs(features.columns, presence, known.select("kind", "term").rows())

    def __len__(self) -> int:
        return len(self.presence.indptr) - 1

    def take(self, rows: np.ndarray) -> "Inputs":
        return Inputs(
            self.columns[rows] if self.columns.width else self.columns, self.presence[rows], self.vocabulary
        )

    def frame(self, terms: dict[str, Term]) -> pl.DataFrame:
        """The columns, and a flag for each of the named terms. A term that no item has is false."""
        known = {name: self._places[term] for name, term in terms.items() if term in self._places}
        flags = dict(zip(known, self.presence[:, list(known.values())].toarray("F").T, strict=True))
        absent = np.zeros(len(self), bool)
        columns = [column for column in self.columns.get_columns() if column.name not in terms]
        columns += [pl.Series(name, flags.get(name, absent)) for name in terms]
        return pl.DataFrame(columns or {"": absent})

    def frame_for(self, graph: Graph) -> pl.DataFrame:
        """All that a graph reads. A column that the items lack is empty."""
        frame = self.frame({each.name: each.term for each in graph.attributes if each.term})
        lacking = set(graph.columns) - set(frame.columns)
        return frame.with_columns(pl.lit(None).alias(name) for name in sorted(lacking))

    def informative_terms(self, labels: np.ndarray) -> dict[str, Term]:
        """For each class the terms that best tell it from the rest, under names that no column has."""
        if not self.vocabulary:
            return {}
        classes, rows = np.unique(labels, return_inverse=True)
        members = sparse.csr_array((1 / np.bincount(rows)[rows], (rows, np.arange(len(rows)))))
        shares = members @ self.presence
        totals, chosen = shares.sum(0), set()
        for label in range(len(classes)):
            own = sparse.csr_array(shares[[label]])
            inside = np.column_stack([own.data, totals[own.indices] - own.data]).clip(0).round(9)
            left = impurity(inside) + impurity(([1, len(classes) - 1] - inside).clip(0))
            most = max(_LEAST_TERMS_A_CLASS, _MOST_TERMS // len(classes))
            chosen.update(own.indices[np.lexsort((own.indices, left.round(9)))[:most]].tolist())
        return self._named([self.vocabulary[index] for index in sorted(chosen)])

    @cached_property
    def _places(self) -> dict[Term, int]:
        return {term: index for index, term in enumerate(self.vocabulary)}

    def _named(self, terms: list[Term]) -> dict[str, Term]:
        """Names that differ from all others by more than letter case, which SQL ignores."""
        taken, named = {name.casefold() for name in self.columns.columns}, {}
        for kind, text in terms:
            name = f"{kind.replace('_', ' ')}: {text}"
            while name.casefold() in taken:
                name += "'"
            taken.add(name.casefold())
            named[name] = kind, text
        return named


def with_terms(graph: Graph, terms: dict[str, Term]) -> Graph:
    """The graph, knowing which of its flags stand for terms."""
    attributes = (
        replace(each, kind="term", term=terms[each.name]) if each.name in terms else each
        for each in graph.attributes
    )
    return replace(graph, attributes=tuple(attributes))
