"""How well a search ranks. Run as `python -m benchmarks.search DATA_FOLDER [PART...]`."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from rank_bm25 import BM25Okapi

from benchmarks.harness import analysed, main, report
from kinfold.engines.search.index import PassageIndex
from kinfold.engines.search.query import read_query
from kinfold.engines.search.ranking import Encoder, Weights, rank
from kinfold.engines.search.terms import phrase
from kinfold.services.search.actions import Filters, Searcher
from kinfold.services.search.encoder import encoder_of, set_encoder
from kinfold.services.search.thesaurus import plain_thesaurus
from kinfold.storage import Store, Workspace

MINILM = "Xenova/all-MiniLM-L6-v2"
FOLDS = 5
_DISCOUNTS = 1 / np.log2(np.arange(2, 7))
_GRID = [Weights(words=w, topics=t, feedback=f) for w, t, f in product((0.25, 0.5), (0.25, 0.5), (1.0, 2.0))]

Ratings = Mapping[str, Mapping[str, int]]
"""For each query, the score of each clause that was rated for it."""


def ndcg(ranked: Sequence[str], rated: Mapping[str, int]) -> float:
    """At 5, with the rating as the gain. A clause that was not rated for the query is passed over."""
    gains = [rated[name] for name in dict.fromkeys(ranked) if name in rated][:5]
    return gains @ _DISCOUNTS[: len(gains)] / (sorted(rated.values(), reverse=True)[:5] @ _DISCOUNTS)


def cross_validated(scores: np.ndarray) -> np.ndarray:
    """`scores` has a row for each setting. Each query gets the setting that is best on the other folds."""
    folds = np.arange(scores.shape[1]) % FOLDS
    chosen = [scores[:, folds != fold].mean(axis=1).argmax() for fold in range(FOLDS)]
    return scores[np.array(chosen)[folds], np.arange(len(folds))]


def read_acord(data: Path) -> tuple[dict[str, str], Ratings]:
    clauses, ratings = (
        pl.read_csv(data / f"documents/acord/{name}.csv", infer_schema=False)
        for name in ("clauses", "ratings")
    )
    rated: dict[str, dict[str, int]] = {}
    for query, clause, score in ratings.sort("query", maintain_order=True).rows():
        rated.setdefault(query, {})[clause] = int(score)
    return dict(clauses.rows()), rated


def bm25_scores(texts: Mapping[str, str], ratings: Ratings) -> np.ndarray:
    """The peer, with and without stems and stop words, over a grid of its two constants."""
    stop_words, names, rows = plain_thesaurus().stop_words, np.array(list(texts)), []
    readings: list[Callable[[str], list[str]]] = [
        lambda text: re.findall(r"\w+", text.lower()),
        lambda text: [word for word in phrase(text) if word not in stop_words],
    ]
    for read in readings:
        peer = BM25Okapi(list(map(read, texts.values())))
        for peer.k1, peer.b in product((0.6, 1.2, 2.0), (0.25, 0.5, 0.75)):
            ranked = {query: names[np.argsort(-peer.get_scores(read(query)))] for query in ratings}
            rows.append([ndcg(ranked[query].tolist(), rated) for query, rated in ratings.items()])
    return np.array(rows)


def our_scores(
    store: Store, ratings: Ratings, grid: Sequence[Weights], encoder: Encoder | None
) -> np.ndarray:
    """A search is filtered to the query's rated clauses. Each is a document, ranked by its best passage."""
    ids = {name.removesuffix(".txt"): item for name, item in store.rows("SELECT name, item_id FROM items")}
    rows = np.zeros((len(grid), len(ratings)))
    for column, (query, rated) in enumerate(ratings.items()):
        search = Searcher(store, Filters(item_ids=[ids[name] for name in rated if name in ids]), encoder)
        for row, search.weights in enumerate(grid):
            hits = search.find(query, 50, repeats=True).hits
            rows[row, column] = ndcg([hit.name.removesuffix(".txt") for hit in hits], rated)
    return rows


@contextmanager
def as_documents(texts: Mapping[str, str]) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, f"{name}.txt").write_text(text, encoding="utf-8")
        with analysed(Path(folder), until="describe") as workspace:
            yield workspace


def _report_gain(what: str, ours: np.ndarray, peer: np.ndarray, target: float) -> None:
    """Every third query was kept out of sight while the ranking and the thesaurus were written."""
    report(f"acord, NDCG@5, {what}", ours.mean(), at_least=round(peer.mean() + target, 4))
    report("  standard error of the gain", np.std(ours - peer, ddof=1) / np.sqrt(len(ours)))
    report("  the 19 queries held back", ours[1::3].mean(), at_least=round(peer[1::3].mean() + target, 4))


def acord(data: Path) -> None:
    texts, ratings = read_acord(data)
    peer = cross_validated(bm25_scores(texts, ratings))
    report("acord, NDCG@5, BM25", peer.mean())
    report("  the 19 queries held back", peer[1::3].mean())
    with as_documents(texts) as workspace, workspace.results() as store:
        scores = our_scores(store, ratings, _GRID, None)
        _report_gain("no model", cross_validated(scores), peer, 0.10)
        print(f"  best on all the queries: {_GRID[scores.mean(axis=1).argmax()]}")
        set_encoder(workspace, MINILM)
        grid = [Weights(encoder=weight) for weight in (0.25, 0.5, 1.0)]
        scores = our_scores(store, ratings, grid, encoder_of(workspace))
        _report_gain("MiniLM", cross_validated(scores), peer, 0.15)
        print(f"  best on all the queries: {grid[scores.mean(axis=1).argmax()]}")


def policies(data: Path) -> None:
    """Questions about privacy policies, ranked as a reference folder is: with no ontology."""
    texts, questions = (
        pl.read_csv(data / f"documents/policy_qa/{name}.csv") for name in ("passages", "questions")
    )
    hits = []
    for policy in sorted(set(texts["policy"])):
        own = texts.filter(policy=policy)
        index = PassageIndex.in_memory(own["text"].to_list(), plain_thesaurus())
        plain = BM25Okapi([re.findall(r"\w+", text.lower()) for text in own["text"]])
        for question, right in questions.filter(policy=policy).select("question", "passage_id").rows():
            scores = plain.get_scores(re.findall(r"\w+", question.lower()))
            firsts = (
                rank(index, read_query(question, index), 3).numbers,
                np.argsort(-scores, kind="stable")[:3],
            )
            hits.append([right in own["passage_id"].gather(each) for each in firsts])
    ours, peer = np.mean(hits, axis=0)
    report("policy_qa, right passage in the top three", ours, at_least=round(peer, 4))
    report("  plain BM25", peer)


if __name__ == "__main__":
    main({"acord": acord, "policies": policies})
