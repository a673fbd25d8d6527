"""Locality-sensitive hashing: finds the pairs of MinHash sketches that are worth comparing."""

import numpy as np

_PARTNERS = 8


def candidate_pairs(sketches: np.ndarray, owners: np.ndarray, bands: int) -> np.ndarray:
    """Pairs of different owners, the lower first: for each, the few that it most often collides with.

    A band is two bins. Sketches that agree on a band are shuffled and paired with the next, so wording
    that every document has costs no more than wording that two have, and counts for far less.
    """
    keys = np.ascontiguousarray(sketches).view(np.uint32)[:, :bands].T
    span = int(owners.max(initial=0)) + 1
    random = np.random.default_rng(0)
    collisions = []
    for band in keys:
        shuffled = random.permutation(np.flatnonzero(band))
        ranked = np.sort(band[shuffled].astype(np.uint64) << 32 | np.arange(len(shuffled), dtype=np.uint64))
        owner, key = owners[shuffled[ranked.astype(np.uint32)]].astype(np.int64), ranked >> 32
        collides = (key[1:] == key[:-1]) & (owner[1:] != owner[:-1])
        left, right = owner[:-1][collides], owner[1:][collides]
        collisions.append(np.minimum(left, right) * span + np.maximum(left, right))
    codes, counts = np.unique(np.concatenate(collisions), return_counts=True)
    pairs = np.stack(np.divmod(codes, span), axis=1)
    return pairs[_most_frequent(pairs, counts)]


def _most_frequent(pairs: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The indexes of the pairs that are among the most frequent of either owner."""
    ranking = np.argsort(-counts, kind="stable")
    ends = pairs[ranking].ravel()
    owner, place = np.divmod(np.sort(ends * len(ends) + np.arange(len(ends))), max(len(ends), 1))
    leading = np.ones(len(owner), bool)
    leading[_PARTNERS:] = owner[_PARTNERS:] != owner[:-_PARTNERS]
    return np.unique(ranking[place[leading] // 2])
