"""Choosing the independent observations for significance tests: one row a group or set of near copies."""

import numpy as np
import polars as pl

from ...core.records import Features
from ..dependence import Dependence, group_numbers, spells
from ..forms.candidates import candidate_pairs
from ..forms.sketches import overlap
from ..forms.word_hashes import scramble
from .terms import Terms

_ALIKE = 0.75
"""The Jaccard index of two documents' descriptors, from which they are near copies."""
_LEAST_TERMS = 30
"""Documents with fewer descriptors can share them by chance."""
_BINS, _BANDS = 256, 32
_MOST_BLOCKS = 64
_PAIRS_AT_ONCE = 1_000
_ROUNDS = ((31, 0x9E3779B97F4A7C15), (29, 0xBF58476D1CE4E5B9))
"""These decide which row stands for a group, so other values would change users' rules."""


def independent_observations(features: Features, terms: Terms) -> np.ndarray:
    """One row from each group, drawn by a hash of its content so that the order of rows does not matter.

    A row without a group stands alone. Near copies of a document are a group, unless there is a target:
    that is not read from the wording, so each has its own.
    """
    content = features.items["content_id"]
    groups = features.groups
    if groups is None and features.kind == "documents":
        groups = _near_copies(content, terms) if features.target is None else content
    if groups is None:
        return np.arange(len(content))
    rows = pl.DataFrame({"group": groups, "content": content}).with_row_index("row")
    copy = rows.select(pl.int_range(pl.len(), dtype=pl.UInt64).over("group", "content")).to_series()
    draw = _hash_pairs(content.to_numpy().astype(np.uint64), copy.to_numpy())
    drawn = rows[np.argsort(draw, kind="stable")]
    return np.sort(drawn.filter(pl.col("group").is_null() | pl.col("group").is_first_distinct())["row"])


def related_blocks(dependence: Dependence, outcome: pl.Series | None) -> list[np.ndarray]:
    """Ways to part the rows into a few blocks, within which the outcome is related but not the same."""
    blocks = spells(dependence.time, outcome)
    if dependence.entity is not None and not dependence.alike:
        blocks.append(group_numbers(dependence.entity) % _MOST_BLOCKS)
    return blocks


def _hash_pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return scramble(scramble(first, _ROUNDS) + second, _ROUNDS)


def _near_copies(content: pl.Series, terms: Terms) -> pl.Series:
    """A number for each document, which it shares with those that a chain of near copies leads to.

    A sketch meets only a few others, so one from each group goes into another round until none join.
    """
    _, firsts, group = np.unique(content.to_numpy(), True, True)
    sketches = _sketches(terms)[firsts]
    while len(pairs := _alike(sketches)):
        _, firsts, joined = np.unique(_components(pairs, len(sketches)), True, True)
        sketches, group = sketches[firsts], joined[group]
    return pl.Series(group)


def _alike(sketches: np.ndarray) -> np.ndarray:
    pairs = candidate_pairs(sketches, np.arange(len(sketches)), _BANDS)
    blocks = np.array_split(pairs, 1 + len(pairs) // _PAIRS_AT_ONCE)
    return np.concatenate([b[overlap(sketches[b[:, 0]], sketches[b[:, 1]]) >= _ALIKE] for b in blocks])


def _components(pairs: np.ndarray, count: int) -> np.ndarray:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def _sketches(terms: Terms) -> np.ndarray:
    """A one-permutation MinHash of each document's descriptors, in which 0 marks an empty bin."""
    names, codes, sizes = terms.names, terms.baskets.codes, np.diff(terms.baskets.starts)
    hashes = _hash_pairs(names["kind"].hash().to_numpy(), names["term"].hash().to_numpy())
    sketches = np.zeros((len(sizes), _BINS), np.uint16)
    bins = np.repeat(np.arange(len(sizes)) * _BINS, sizes) + (hashes % _BINS).astype(np.uint8)[codes]
    np.maximum.at(sketches.reshape(-1), bins, (hashes >> 48).astype(np.uint16)[codes])
    sketches[sizes < _LEAST_TERMS] = 0
    return sketches
