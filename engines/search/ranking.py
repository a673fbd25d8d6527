"""Two stages: the index scores every passage, and then the best are read and scored again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from .index import PassageIndex, Postings, Statistics
from .query import Aspect, SearchQuery
from .terms import Phrase, tokenise

Encoder = Callable[[Sequence[str]], np.ndarray]
"""Gives each text a vector of length 1."""

REREAD, ENCODED = 150, 100
"""How many of the best passages the second stage reads, and how many an encoder does."""
MOST_EXAMINED = 20_000
"""Passages that are read in looking for a quoted phrase."""
_FEEDBACK_PASSAGES = 5


class Weights(NamedTuple):
    """Of the signals, each of which is from 0 to 1. `python -m benchmarks.search DATA acord` compares some.

    aspects: BM25 over what the query speaks of, however it is worded. words: BM25 over its own words.
    topics: the passage is of a type, or has a provision, that the query names.
    unwanted: it has what the query rules out. pairs: the query's neighbouring words are neighbours in it.
    feedback: it is worded like the best few, which teaches the words that the query lacks.
    encoder: a sentence encoder puts it near the query.
    """

    aspects: float = 1.0
    words: float = 0.5
    topics: float = 0.25
    unwanted: float = 0.5
    pairs: float = 0.1
    feedback: float = 1.0
    encoder: float = 0.5


class Ranking(NamedTuple):
    """Best first, and each wording once.

    scores: up to 1. coverage: the share of the query's aspects, by their rarity, that each passage has.
    is_cut_short: passages that were not examined may have the quoted phrases too.
    """

    numbers: np.ndarray
    scores: np.ndarray
    coverage: np.ndarray
    is_cut_short: bool = False


def rank(
    index: PassageIndex,
    query: SearchQuery,
    most: int,
    among: np.ndarray | None = None,
    encoder: Encoder | None = None,
    weights: Weights = Weights(),  # noqa: B008
) -> Ranking:
    """`among` marks the passages that may be given. One that has nothing of the query never is."""
    statistics, postings = index.statistics, index.postings(query.terms)
    aspects = [_matches(aspect, postings, statistics) for aspect in query.aspects]
    scores = _first_stage(query, aspects, postings, statistics, weights)
    if query.quoted:
        needed = {word for each in query.quoted for word in each} - index.thesaurus.stop_words
        scores = (scores + 1e-6) * _have_all(needed, postings, statistics.size)
    if among is not None:
        scores *= among
    numbers, texts, is_cut_short = _candidates(index, query.quoted, scores, max(most, REREAD), most)
    if not len(numbers):
        return Ranking(numbers, np.zeros(0), np.zeros(0), is_cut_short)
    scores = _second_stage(index, query, texts, scores[numbers].astype(float), weights)
    total = weights.aspects + weights.words + weights.topics + weights.pairs + weights.feedback
    if encoder:
        best = np.argsort(-scores, kind="stable")[:ENCODED]
        vectors = encoder([query.text, *texts.gather(best)])
        nearness = vectors[1:] @ vectors[0]
        scores[best] += weights.encoder * (nearness - nearness.min()) / (np.ptp(nearness) or 1)
        total += weights.encoder
    best = np.argsort(-scores.round(6), kind="stable")[:most]
    return Ranking(
        numbers[best], scores[best] / total, _coverage(aspects, numbers[best], statistics), is_cut_short
    )


def _matches(aspect: Aspect, postings: Postings, statistics: Statistics) -> tuple[np.ndarray, np.ndarray]:
    """The passages that have an aspect, in order, and BM25's saturated count of it in each."""
    found = [(*postings[term], weight) for term, weight in aspect.terms.items() if term in postings]
    if len(found) == 1:
        at, counts = found[0][0], found[0][1] * found[0][2]
    else:
        summed = np.zeros(statistics.size, np.float32)
        for numbers, own, weight in found:
            np.add.at(summed, numbers, own * weight)
        counts = summed[at := np.flatnonzero(summed > 0)]
    return at, counts / (counts + statistics.damping[at])


def _first_stage(
    query: SearchQuery,
    aspects: list[tuple[np.ndarray, np.ndarray]],
    postings: Postings,
    statistics: Statistics,
    weights: Weights,
) -> np.ndarray:
    """An aspect weighs by the root of its rarity: a common one is asked for as firmly as a rare one."""
    scores = np.zeros(statistics.size, np.float32)
    words = [_matches(word, postings, statistics) for word in query.words]
    for matches, weight, power in ((aspects, weights.aspects, 0.5), (words, weights.words, 1)):
        rarity = _rarities(matches, statistics) ** power
        for (at, counts), share in zip(matches, (rarity / rarity.sum()).tolist(), strict=True):
            np.add.at(scores, at, counts * (weight * share))
    for at, strength in (topics := [postings[topic] for topic in query.topics if topic in postings]):
        np.add.at(scores, at, strength * (weights.topics / len(topics)))
    for aspect in query.unwanted:
        scores[_matches(aspect, postings, statistics)[0]] *= 1 - weights.unwanted
    return scores


def _rarities(matches: list[tuple[np.ndarray, np.ndarray]], statistics: Statistics) -> np.ndarray:
    return statistics.rarity(np.array([statistics.copies[at].sum() for at, _ in matches]))


def _have_all(terms: set[str], postings: Postings, size: int) -> np.ndarray:
    held = np.zeros(size, np.uint8)
    for term in terms & postings.keys():
        held[postings[term][0]] += 1
    return held == len(terms)


def _candidates(
    index: PassageIndex, quoted: list[Phrase], scores: np.ndarray, wanted: int, enough: int
) -> tuple[np.ndarray, pl.Series, bool]:
    """The best passages that have the quoted phrases, their texts, and whether the looking was cut short."""
    scored, depth = np.flatnonzero(scores > 0), wanted
    while True:
        numbers = _best(scored, scores, index.statistics.wordings, depth)
        texts, is_all = index.texts(numbers), len(numbers) < depth
        if not quoted:
            return numbers, texts, False
        has_all = np.flatnonzero(
            tokenise(texts).phrase_counts(quoted := sorted(set(quoted))).toarray().all(axis=1)
        )
        if (is_done := is_all or len(has_all) >= enough) or depth >= MOST_EXAMINED:
            return numbers[has_all[:wanted]], texts.gather(has_all[:wanted]), not is_done
        depth = min(12 * depth, MOST_EXAMINED)


def _best(scored: np.ndarray, scores: np.ndarray, wordings: np.ndarray, most: int) -> np.ndarray:
    """Ties go by the wording, so that the order in which passages were indexed does not matter."""
    own, depth = scores[scored], 8 * most
    while True:
        at = scored[own >= np.partition(own, -depth)[-depth]] if depth < len(own) else scored
        frame = pl.DataFrame({"number": at, "score": scores[at], "wording": wordings[at]})
        best = frame.sort("score", "wording", descending=[True, False], maintain_order=True).unique(
            "wording", keep="first", maintain_order=True
        )
        if best.height >= most or len(at) == len(own):
            return best["number"].head(most).to_numpy()
        depth *= 8


def _second_stage(
    index: PassageIndex, query: SearchQuery, texts: pl.Series, scores: np.ndarray, weights: Weights
) -> np.ndarray:
    """An example is its own feedback. Otherwise the best few passages are."""
    tokens = tokenise(pl.concat([texts, pl.Series([query.text])]))
    if query.pairs:
        scores = scores + weights.pairs * (tokens.phrase_counts(query.pairs).toarray()[:-1] > 0).mean(axis=1)
    counts = tokens.counts(index.thesaurus.stop_words)
    rarity = index.statistics.rarity(index.statistics.holders(list(tokens.stems)))
    counts.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    vectors = csr_array(counts.multiply(1 / np.sqrt(counts.power(2).sum(axis=1) + 1e-9)[:, None]))
    if query.is_example:
        return scores + weights.feedback * (vectors @ vectors[[len(texts)]].sum(axis=0))[:-1]
    best = np.argsort(-scores, kind="stable")[:_FEEDBACK_PASSAGES]
    likeness = (vectors @ ((scores[best] / scores.max()) ** 2 @ vectors[best]))[:-1]
    return scores + weights.feedback * scores.max() / _most_first_stage(weights) * likeness / (
        likeness.max() or 1
    )


def _most_first_stage(weights: Weights) -> float:
    return weights.aspects + weights.words + weights.topics + weights.pairs


def _coverage(
    aspects: list[tuple[np.ndarray, np.ndarray]], numbers: np.ndarray, statistics: Statistics
) -> np.ndarray:
    held = [np.searchsorted(at, numbers, "right") > np.searchsorted(at, numbers) for at, _ in aspects]
    rarity = _rarities(aspects, statistics)
    return rarity @ np.array(held) / rarity.sum() if aspects else np.ones(len(numbers))
