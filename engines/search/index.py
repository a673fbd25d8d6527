"""An inverted index. It is made in segments, so that new passages cost only their own."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy.sparse import csc_array, csr_array, hstack

from .terms import TOPIC, Thesaurus, count_matrix, tokenise

STEPS = 16
"""A posting is a passage's number, then a byte that has the term's count in sixteenths."""
_TITLE_WEIGHT = 2.0
_SATURATION, _LENGTH_EFFECT = 1.2, 0.5

Postings = Mapping[str, tuple[np.ndarray, np.ndarray]]
"""For each term, the numbers of the passages that have it, and how often they do."""


class Segment(NamedTuple):
    """terms: `term`, how many `holders` it has, and its `postings` as bytes. lengths: each passage's."""

    terms: pl.DataFrame
    lengths: np.ndarray


def build_segment(
    titles: pl.Series,
    texts: pl.Series,
    thesaurus: Thesaurus,
    topics: pl.DataFrame | None = None,
    copies: np.ndarray | None = None,
) -> Segment:
    """For fewer than 2**24 passages. `copies` says in how many places each stands.

    `topics` has a passage's `row`, a `topic` and its `weight`, up to 1.
    """
    both, size = pl.concat([titles, texts]), len(texts)
    distinct = both.unique(maintain_order=True)
    places = both.replace_strict(distinct, pl.int_range(len(distinct), eager=True)).to_numpy()
    tokens, phrases = tokenise(distinct), sorted(thesaurus.phrases)
    words = tokens.counts(thesaurus.stop_words)
    own = np.tile(np.arange(size), 2)
    uses = count_matrix(own, places, (size, len(distinct)), np.repeat([_TITLE_WEIGHT, 1], size))
    parts = [uses @ words, uses @ tokens.phrase_counts(phrases)]
    terms = [*tokens.stems, *map(" ".join, phrases)]
    if topics is not None:
        names = topics["topic"].unique().sort()
        at = topics["row"].to_numpy(), names.search_sorted(topics["topic"]).to_numpy()
        parts.append(count_matrix(*at, (size, len(names)), topics["weight"].to_numpy()))
        terms += [TOPIC + name for name in names]
    lengths = np.rint(uses @ words.sum(axis=1)).astype(np.uint32)
    counts = csc_array(hstack([csr_array(part).tocsc() for part in parts]))
    return Segment(_packed(terms, counts, np.ones(size, np.int32) if copies is None else copies), lengths)


def _packed(terms: list[str], counts: csc_array, copies: np.ndarray) -> pl.DataFrame:
    holders = np.diff(np.r_[0, copies[counts.indices].cumsum(dtype=np.int64)][counts.indptr])
    postings = counts.indices.astype("<u4") << 8 | (counts.data * STEPS).clip(1, 255).astype(np.uint8)
    lists = [each.tobytes() for each in np.split(postings, counts.indptr[1:-1])][: len(terms)]
    frame = pl.DataFrame(
        {"term": terms, "holders": holders, "postings": lists},
        {"term": pl.String, "holders": pl.Int32, "postings": pl.Binary},
    )
    return frame.filter(pl.col("holders") > 0).sort("term")


class Statistics:
    """What is known of all the passages, and is small enough to keep between searches.

    `wordings` is equal for passages that read the same. `vocabulary` has rows of `term` and `holders`.
    A passage counts once for each of its `copies`, so it makes no difference how segments divide them.
    """

    def __init__(
        self, lengths: np.ndarray, copies: np.ndarray, wordings: np.ndarray, vocabulary: pl.DataFrame
    ) -> None:
        self.size, self.places, self.copies, self.wordings = len(lengths), int(copies.sum()), copies, wordings
        usual = int(lengths.astype(np.int64) @ copies) / max(self.places, 1)
        relative = lengths.astype(np.float32) / max(usual, 1)
        self.damping = (_SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative)).astype(np.float32)
        self.terms, self._holders = vocabulary.group_by("term").agg(pl.col("holders").sum()).sort("term")

    def holders(self, terms: Sequence[str]) -> np.ndarray:
        if self.terms.is_empty():
            return np.zeros(len(terms), int)
        wanted = pl.Series(terms, dtype=pl.String)
        at = self.terms.search_sorted(wanted).clip(0, len(self.terms) - 1)
        return (self._holders.gather(at) * (self.terms.gather(at) == wanted)).to_numpy()

    def rarity(self, holders: np.ndarray) -> np.ndarray:
        return np.log1p((self.places - holders + 0.5) / (holders + 0.5))


class PassageIndex(NamedTuple):
    """Passages, numbered from 0, wherever they are kept.

    rows: for some terms, each segment's `term`, `postings` and the number of its `first` passage.
    texts: for some numbers, each passage's title and text together.
    """

    thesaurus: Thesaurus
    statistics: Statistics
    rows: Callable[[Sequence[str]], Sequence[tuple[str, bytes, int]]]
    texts: Callable[[np.ndarray], pl.Series]

    @classmethod
    def in_memory(
        cls,
        texts: Sequence[str],
        thesaurus: Thesaurus,
        titles: Sequence[str] | None = None,
        segment: Segment | None = None,
    ) -> Self:
        """Give the `segment` if it has been built already."""
        heads, bodies = (pl.Series(each, dtype=pl.String) for each in (titles or [""] * len(texts), texts))
        terms, lengths = segment or build_segment(heads, bodies, thesaurus)
        return cls(
            thesaurus,
            Statistics(lengths, np.ones(len(texts), np.int32), np.arange(len(texts)), terms),
            lambda wanted: (
                terms.filter(pl.col("term").is_in(wanted)).select("term", "postings", first=0).rows()
            ),
            lambda numbers: heads.gather(numbers) + " " + bodies.gather(numbers),
        )

    def postings(self, terms: Sequence[str]) -> Postings:
        """A term that no passage has is left out."""
        parts: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {}
        for term, packed, first in self.rows(terms):
            numbers = np.add(np.frombuffer(packed, "<u4") >> 8, first, dtype=np.intp)
            parts.setdefault(term, []).append((numbers, np.frombuffer(packed, np.uint8)[::4]))
        return {
            term: (
                np.concatenate([at for at, _ in own]),
                np.concatenate([n for _, n in own]) / np.float32(STEPS),
            )
            for term, own in parts.items()
        }
