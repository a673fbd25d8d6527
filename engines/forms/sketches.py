"""MinHash sketches of documents, which estimate the Jaccard overlap of their shingles.

A shingle is five words in a row, also across clauses, so that how a file was split does not matter. One
permutation is used: shingles fall into bins by their hash, and each bin keeps its least. Sketches are stored,
so a change to how they are made must raise the cluster stage's version.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from .word_hashes import WordHasher, scramble

BINS = 512
SHINGLE_WORDS = 5

_EMPTY = np.iinfo(np.uint32).max
_STRIDE = np.uint64(0xD6E8FEB86659FD93)
_CHUNK_BYTES = 1 << 18
_CHUNK_CLAUSES = 1 << 12
_REACH = SHINGLE_WORDS - 1
_OUTLINE = np.arange(2 * _REACH + 1)
"""A wording's outline is all that a shingle from another clause can touch: its first words, a 0, its last."""


def sketch_documents(
    wordings: pl.Series, document: np.ndarray, wording: np.ndarray, count: int
) -> np.ndarray:
    """One row of `BINS` 16-bit marks for each of `count` documents; 0 marks an empty bin.

    Clause `i` is `wordings[wording[i]]` of document `document[i]`, in order of document and then of reading.
    Each wording is read once, however many documents have it.
    """
    least = np.full((count, BINS), _EMPTY, np.uint32)
    document = document.astype(np.int64)
    outlines, lengths = _add_wordings(least, wordings, document, wording)
    clauses = np.bincount(document, minlength=count)
    bounds = np.concatenate([[0], np.cumsum(clauses)])
    for first, last in _chunks(clauses, _CHUNK_CLAUSES):
        uses = slice(bounds[first], bounds[last])
        own = lengths[wording[uses]]
        _add_shingles(least, outlines[wording[uses]][own[:, None] > _OUTLINE], np.repeat(document[uses], own))
    return np.where(least == _EMPTY, 0, least % 65535 + 1).astype(np.uint16)


def sketch_document(wordings: list[str]) -> np.ndarray:
    """The sketch of one document, from the text of its clauses."""
    uses = np.arange(len(wordings))
    return sketch_documents(pl.Series(wordings, dtype=pl.String), np.zeros_like(uses), uses, 1)[0]


def overlap(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The estimated Jaccard index of the shingles behind two sketches. Leading axes broadcast."""
    filled = (left | right) != 0
    return _count(filled & (left == right)) / np.maximum(_count(filled), 1)


def _count(flags: np.ndarray) -> np.ndarray:
    return np.bitwise_count(np.ascontiguousarray(flags).view(np.uint64)).sum(axis=-1)


def _chunks(sizes: np.ndarray, most: int) -> Iterator[tuple[int, int]]:
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // most, prepend=-1))
    return pairwise([*starts.tolist(), len(sizes)])


def _add_wordings(
    least: np.ndarray, wordings: pl.Series, document: np.ndarray, wording: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Adds the shingles that lie within one clause. Returns each wording's outline, and its length."""
    # Ordered by their first document, the wordings of one chunk belong to few documents.
    first = np.full(len(wordings), len(least))
    np.minimum.at(first, wording, document)
    order = np.argsort(first, kind="stable")
    place, document = np.divmod(np.sort(np.argsort(order)[wording] * len(least) + document), len(least))
    # A row of bins weighs on a chunk too, so that tiny wordings cannot make it large.
    sizes = wordings.str.len_bytes().to_numpy().astype(np.int64)[order] + 64
    outlines, lengths = np.zeros((len(order), len(_OUTLINE)), np.uint64), np.zeros(len(order), np.int64)
    hasher = WordHasher()
    for start, stop in _chunks(sizes, _CHUNK_BYTES):
        rows = order[start:stop]
        words, counts = hasher.words(wordings.gather(rows))
        bins = np.full((len(rows), BINS), _EMPTY, np.uint32)
        _add_shingles(bins, words, np.repeat(np.arange(len(rows)), counts))
        uses = slice(*np.searchsorted(place, [start, stop]))
        _take_minima(least, document[uses], bins, place[uses] - start)
        outlines[rows], lengths[rows] = _outlines(words, counts), np.minimum(counts, len(_OUTLINE))
    return outlines, lengths


def _outlines(words: np.ndarray, counts: np.ndarray) -> np.ndarray:
    left_out = np.maximum(counts - len(_OUTLINE), 0)[:, None]
    places = (np.cumsum(counts) - counts)[:, None] + _OUTLINE + left_out * (_OUTLINE > _REACH)
    return np.append(words, np.uint64(0)).take(places, mode="clip") * ((left_out == 0) | (_OUTLINE != _REACH))


def _add_shingles(least: np.ndarray, words: np.ndarray, row: np.ndarray) -> None:
    """Lowers the bins of each row by the shingles of its words. None spans two rows, or a word that is 0."""
    count = len(words) - _REACH
    if count <= 0:
        return
    whole, hashes = row[:count] == row[_REACH:], np.zeros(count, np.uint64)
    for offset in range(SHINGLE_WORDS):
        hashes *= _STRIDE
        hashes += words[offset : offset + count]
        whole &= words[offset : offset + count] != 0
    hashes = scramble(hashes[whole])
    bins = row[:count][whole] * BINS + (hashes & np.uint64(BINS - 1)).view(np.int64)
    np.minimum.at(least.reshape(-1), bins, (hashes >> np.uint64(33)).astype(np.uint32))


def _take_minima(least: np.ndarray, document: np.ndarray, bins: np.ndarray, row: np.ndarray) -> None:
    """Lowers each document's bins to those of the rows that it uses."""
    document, row = np.divmod(np.sort(document * len(bins) + row), len(bins))
    starts = np.flatnonzero(np.diff(document, prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(row)]):
        own = least[document[start]]
        np.minimum(own, bins[row[start:stop]].min(axis=0), out=own)
