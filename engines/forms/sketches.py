"""Sketches of documents, from which the share of wording that two have in common can be read.

A shingle is five words in a row within one clause, without case, digits or punctuation. A sketch is a
one-permutation MinHash: shingles fall into bins by their hash, and each bin keeps its least. Sketches are
stored, so a change to anything here must raise the cluster stage's version.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

BINS = 512
SHINGLE_WORDS = 5

_EMPTY = np.iinfo(np.uint32).max
_BASE = 0x9E3779B97F4A7C15
_CHUNK_BYTES = 1 << 18
_UNSPACED_SCRIPTS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"


def sketch_documents(
    wordings: pl.Series, document: np.ndarray, wording: np.ndarray, count: int
) -> np.ndarray:
    """One row of `BINS` 16-bit marks for each of `count` documents; 0 marks an empty bin.

    Document `document[i]` has the clause `wordings[wording[i]]`. Each wording is read once, however many
    documents have it.
    """
    # Ordered by their first document, the wordings of one chunk belong to few documents.
    first = np.full(len(wordings), count)
    np.minimum.at(first, wording, document)
    order = np.argsort(first, kind="stable")
    place = np.argsort(order)[wording]
    by_place = np.argsort(place)
    document, place = document[by_place], place[by_place]
    # A row of bins weighs on a chunk too, so that tiny wordings cannot make it large.
    sizes = wordings.str.len_bytes().to_numpy().astype(np.int64)[order] + 64
    hasher = _ShingleHasher()
    least = np.full((count, BINS), _EMPTY, np.uint32)
    for start, stop in _chunks(sizes):
        bins = _least_by_bin(*hasher.shingles(wordings.gather(order[start:stop])), stop - start)
        uses = slice(*np.searchsorted(place, [start, stop]))
        _lower(least, document[uses], bins, place[uses] - start)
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


def _chunks(sizes: np.ndarray) -> Iterator[tuple[int, int]]:
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // _CHUNK_BYTES, prepend=-1))
    return pairwise([*starts.tolist(), len(sizes)])


class _ShingleHasher:
    """Hashes every shingle of a batch of texts at once, as differences of one running polynomial."""

    def __init__(self) -> None:
        self._powers = self._inverses = np.empty(0, np.uint64)

    def shingles(self, texts: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        """The text and the hash of each shingle. A text of fewer words is one shingle."""
        letters, word_starts, words = _words(texts)
        self._reserve(len(letters))
        running = np.zeros(len(letters) + 1, np.uint64)
        np.cumsum(letters * self._powers[: len(letters)], out=running[1:])
        text = np.repeat(np.arange(len(words)), words)
        text_ends = np.cumsum(words)
        ends = np.arange(len(text)) + SHINGLE_WORDS
        whole = ends <= text_ends[text]
        whole[(text_ends - words)[words > 0]] = True
        text = text[whole]
        start, end = word_starts[:-1][whole], word_starts[np.minimum(ends[whole], text_ends[text])]
        return text, _scramble((running[end] - running[start]) * self._inverses[start])

    def _reserve(self, length: int) -> None:
        if length > len(self._powers):
            self._powers = np.cumprod(np.full(length, _BASE, np.uint64))
            self._inverses = np.cumprod(np.full(length, pow(_BASE, -1, 2**64), np.uint64))


def _words(texts: pl.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All words end to end, where each starts (and the last ends), and how many each text has."""
    texts = _folded(texts)
    data = np.frombuffer(f" {texts.str.join(' ').item()} ".encode(), np.uint8)
    data = data | (data < 128).view(np.uint8) << 5
    is_letter = (data - np.uint8(ord("a")) < 26) | (data >= 128)
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    starts, ends = edges[::2], edges[1::2]
    text_ends = np.cumsum(texts.str.len_bytes().to_numpy().astype(np.int64) + 1)
    words = np.diff(np.searchsorted(starts, text_ends), prepend=0)
    return data[is_letter], np.concatenate([[0], np.cumsum(ends - starts)]), words


def _folded(texts: pl.Series) -> pl.Series:
    """The texts with nothing beyond ASCII but lower-case letters."""
    wide = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    folded = (
        texts.gather(wide)
        .str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(r"[^\p{L}\p{M}\x00-\x7f]", " ")
        .str.replace_all(_UNSPACED_SCRIPTS, " $0 ")
    )
    return texts.clone().scatter(wide, folded) if len(wide) else texts


def _scramble(hashes: np.ndarray) -> np.ndarray:
    for multiplier in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        hashes = (hashes ^ hashes >> np.uint64(33)) * np.uint64(multiplier)
    return hashes ^ hashes >> np.uint64(33)


def _least_by_bin(text: np.ndarray, hashes: np.ndarray, count: int) -> np.ndarray:
    least = np.full(count * BINS, _EMPTY, np.uint32)
    bins = (hashes & np.uint64(BINS - 1)).view(np.int64)
    np.minimum.at(least, text * BINS + bins, (hashes >> np.uint64(33)).astype(np.uint32))
    return least.reshape(count, BINS)


def _lower(least: np.ndarray, document: np.ndarray, bins: np.ndarray, row: np.ndarray) -> None:
    """Lowers each document's bins to those of the rows that it uses."""
    document, row = np.divmod(np.sort(document.astype(np.int64) * len(bins) + row), len(bins))
    starts = np.flatnonzero(np.diff(document, prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(row)]):
        own = least[document[start]]
        np.minimum(own, bins[row[start:stop]].min(axis=0), out=own)
