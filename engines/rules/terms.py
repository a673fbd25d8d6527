"""A dataset's descriptor terms or basket items, encoded as baskets of integer codes."""

from typing import NamedTuple

import polars as pl

from ...core.records import Features
from ..frames import coded_terms
from .baskets import Baskets


class Terms(NamedTuple):
    """baskets: one for each of the dataset's items. names: the `kind` and `term` of each code."""

    baskets: Baskets
    names: pl.DataFrame


def number_terms(features: Features) -> Terms:
    starts, codes, names = coded_terms(features.terms, features.items.height)
    return Terms(Baskets(starts, codes, names.height), names)
