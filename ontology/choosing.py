"""Picking the shipped ontology that fits some texts."""

import polars as pl

from .files import BASE, shipped
from .model import Ontology

_CANDIDATES = {"motor-insurance": 0.1, "contracts": 0.25}
"""From the most specific, with the share of the texts that must show it."""
_MOST_SIGNS, _WORDS_A_SIGN = 4, 60


def choose_ontology(texts: pl.Series) -> Ontology:
    """A text shows an ontology by having four of its signs; a short text needs fewer."""
    words = " " + texts.str.to_lowercase().str.replace_all(r"[^a-z0-9]+", " ") + " "
    needed = (texts.str.count_matches(" ", literal=True) // _WORDS_A_SIGN + 1).clip(upper_bound=_MOST_SIGNS)
    for name, share in _CANDIDATES.items():
        signs = words.str.extract_many([f" {sign} " for sign in shipped(name).signs], overlapping=True)
        if len(texts) and (signs.list.n_unique() >= needed).sum() >= share * len(texts):
            return shipped(name)
    return shipped(BASE)
