"""Embeds columns of terms (descriptors, baskets, words) as unit vectors, weighted by rarity."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.bits import scramble
from .records import places_among

OWN_AXES = 384
SHARED_AXES = 128
"""Rare and unseen terms share these by their hash, so that a new kind of record still looks like itself."""
UNSEEN = 0.3
"""The weight of a term that no two records of the sample have, beside that of the weightiest term."""
BODY_WEIGHT = 0.5
"""How much a record's body counts towards its heading, through the words that head other records."""
LEAST_HEADINGS = 3
ENOUGH_TERMS = 7


@dataclass(frozen=True)
class TermWeights:
    """The terms that recur, by sorted `ids`: the weight of each, its axis or -1, and how many records have
    it.

    per_record: how many terms a record has on average.
    """

    ids: np.ndarray
    weights: np.ndarray
    axes: np.ndarray
    holders: np.ndarray
    per_record: np.ndarray

    @property
    def width(self) -> int:
        return int(self.axes.max(initial=-1)) + 1 + SHARED_AXES

    def directions(self, block: Any) -> np.ndarray:
        """Each record's terms as a vector of length 1, or of zeros if it has none."""
        places = places_among(self.ids, block.indices)
        axes, weights = np.append(self.axes, -1)[places], self._weighted(block, places)
        shared = np.flatnonzero(axes < 0)
        mixed = scramble(block.indices[shared].astype(np.uint64)).astype(np.int64)
        axes[shared] = self.width - 1 - mixed % SHARED_AXES
        weights[shared] *= np.where(mixed < 0, -1, 1)
        return self._summed(block, axes, weights)

    def headings(self, block: Any, body: "TermWeights", body_block: Any) -> np.ndarray:
        """As `directions`, plus the body's words that are common in headings, for a missing or odd title."""
        common_axes = np.where(self.holders >= LEAST_HEADINGS, self.axes, -1)
        axes = np.append(common_axes, -1)[places_among(self.ids, body_block.indices)]
        weights = body._weighted(body_block, places_among(body.ids, body_block.indices)) * (axes >= 0)
        return _unit(self.directions(block) + BODY_WEIGHT * self._summed(body_block, axes.clip(0), weights))

    def _weighted(self, block: Any, places: np.ndarray) -> np.ndarray:
        return block.data * np.append(self.weights, UNSEEN * self.weights.max(initial=0.1))[places]

    def _summed(self, block: Any, axes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        count, width = block.shape[0], self.width
        cells = np.repeat(np.arange(count) * width, np.diff(block.indptr)) + axes
        return _unit(np.bincount(cells, weights, count * width).reshape(count, width))


def fit_term_weights(block: Any, weights: np.ndarray, bare: bool) -> TermWeights:
    """A term weighs most if few records have it, yet enough to form a group. Where a few terms are all that
    records have (they are `bare`), as in baskets, the common ones matter nearly as much."""
    ids, places = np.unique(block.indices, return_inverse=True)
    each = np.repeat(weights, np.diff(block.indptr))
    holders = np.bincount(places, each, len(ids))
    recurs = np.flatnonzero(
        (np.bincount(places, minlength=len(ids)) > 1) | (holders > 1.5 * np.median(weights))
    )
    mass, holders = np.bincount(places, each * block.data**2, len(ids))[recurs], holders[recurs]
    per_record = each.sum() / weights.sum()
    rarity = (np.log((weights.sum() + 1) / holders) + 0.05) ** min(
        per_record / ENOUGH_TERMS if bare else 1, 1
    )
    worth = rarity * holders / (holders + 4)
    axes = np.full(len(recurs), -1)
    own = np.argsort(-mass * worth**2, kind="stable")[:OWN_AXES]
    axes[own] = np.arange(len(own))
    return TermWeights(ids[recurs].astype(np.int64), worth, axes, holders, np.array(per_record))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-12)[:, None]
