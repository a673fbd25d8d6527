"""Texts as hashes of their words, without case, digits or punctuation."""

from collections.abc import Iterable

import numpy as np
import polars as pl

_BASE = 0x9E3779B97F4A7C15
_MURMUR3 = ((33, 0xFF51AFD7ED558CCD), (33, 0xC4CEB9FE1A85EC53), (33, 1))
_UNSPACED_SCRIPTS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"


class WordHasher:
    """Hashes every word of a batch of texts at once, as differences of one running polynomial."""

    def __init__(self) -> None:
        self._powers = self._inverses = np.empty(0, np.uint64)

    def words(self, texts: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        """The hashes of all words, none of them 0, and how many each text has."""
        letters, starts, counts = _split(_folded(texts))
        if len(letters) > len(self._powers):
            self._powers = np.cumprod(np.full(len(letters), _BASE, np.uint64))
            self._inverses = np.cumprod(np.full(len(letters), pow(_BASE, -1, 2**64), np.uint64))
        running = np.zeros(len(letters) + 1, np.uint64)
        np.cumsum(letters * self._powers[: len(letters)], out=running[1:])
        return scramble(np.diff(running[starts]) * self._inverses[starts[:-1]]) | np.uint64(1), counts


def scramble(hashes: np.ndarray, rounds: Iterable[tuple[int, int]] = _MURMUR3) -> np.ndarray:
    """Makes every bit depend on all others, in rounds of a shift and a multiplier."""
    for shift, multiplier in rounds:
        hashes = (hashes ^ hashes >> np.uint64(shift)) * np.uint64(multiplier)
    return hashes


def _split(texts: pl.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All words end to end, where each starts (and the last ends), and how many each text has."""
    data = np.frombuffer(f" {texts.str.join(' ').item()} ".encode(), np.uint8)
    data = data | (data < 128).view(np.uint8) << 5
    is_letter = (data - np.uint8(ord("a")) < 26) | (data >= 128)
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    starts, ends = edges[::2], edges[1::2]
    text_ends = np.cumsum(texts.str.len_bytes().to_numpy().astype(np.int64) + 1)
    counts = np.diff(np.searchsorted(starts, text_ends), prepend=0)
    return data[is_letter], np.concatenate([[0], np.cumsum(ends - starts)]), counts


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
