"""A dataset's descriptor terms or basket items as numbers, since millions of rows hold few names."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.records import Features
from ..frames import as_codes
from .baskets import Baskets


class Terms(NamedTuple):
    """baskets: one for each of the dataset's items. names: the `kind` and `term` of each code."""

    baskets: Baskets
    names: pl.DataFrame


def number_terms(features: Features) -> Terms:
    terms = features.terms if features.terms["row"].is_sorted() else features.terms.sort("row")
    (kind, kinds), (term, words) = as_codes(terms["kind"]), as_codes(terms["term"])
    pairs = kind.astype(np.intp) * len(words) + term
    held = np.zeros(len(kinds) * len(words), np.bool_)
    held[pairs] = True
    kind, term = np.divmod(np.flatnonzero(held), max(len(words), 1))
    codes = (np.cumsum(held, dtype=np.int32) - np.int32(1))[pairs]
    rows = terms["row"].to_numpy()
    starts = np.searchsorted(rows, np.arange(features.items.height + 1, dtype=rows.dtype))
    names = pl.DataFrame({"kind": kinds.gather(kind), "term": words.gather(term)})
    return Terms(Baskets(starts, codes, names.height), names)
