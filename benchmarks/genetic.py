"""The genetic method against k-means with ten starts. Both are told the count, and scored by the truth."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

from kinfold.engines import GeneticClustering

from .clustering import one_hot, real_tables
from .harness import main, report, seconds


def compared(name: str, sets: Iterable[tuple[str, Any, np.ndarray]], seeds: int = 1) -> None:
    found = []
    for own, points, truth in sets:
        count = len(set(truth))
        methods = (
            GeneticClustering(count),
            GeneticClustering(count, objective="unweighted"),
            KMeans(count, n_init=10),
        )
        fits = [
            [method.set_params(random_state=seed).fit_predict(points) for seed in range(seeds)]
            for method in methods
        ]
        found.append([np.mean([adjusted_rand_score(truth, labels) for labels in each]) for each in fits])
        print("{:28} genetic {:.2f}  unweighted {:.2f}  k-means {:.2f}".format(own, *found[-1]), flush=True)
    ours, unweighted, peer = np.mean(found, axis=0)
    report(f"{name}: mean ARI", ours)
    report("with the paper's objective", unweighted)
    report("k-means", peer)


def tables(data: Path, *folders: str) -> None:
    sets = (each for folder in folders for each in real_tables(data, folder))
    compared(", ".join(folders), ((name, one_hot(table), truth) for name, table, truth in sets))


def word_weights(data: Path, name: str, column: str) -> tuple[Any, np.ndarray]:
    """TF-IDF of the words that are neither stop words nor rare, and the kind of each contract."""
    labels = pl.read_csv(data / "documents" / name / "labels.csv").drop_nulls(column)
    texts = [(data / "documents" / name / "docs" / file).read_text() for file in labels["file"]]
    words = TfidfVectorizer(stop_words="english", token_pattern="[a-z]{3,}", min_df=5, sublinear_tf=True)
    return words.fit_transform(texts), labels[column].to_numpy()


def contracts(data: Path, name: str, column: str) -> None:
    """All of a set, and as in the paper, draws of 15 contracts of three kinds."""
    (points, truth), random = word_weights(data, name, column), np.random.default_rng(0)
    compared(name, [(f"{len(set(truth))} kinds", points, truth)], seeds=3)
    kinds = [rows for kind in np.unique(truth) if len(rows := np.flatnonzero(truth == kind)) >= 5]
    draws = [
        np.concatenate(
            [random.choice(kinds[kind], 5, replace=False) for kind in random.permutation(len(kinds))[:3]]
        )
        for _ in range(15)
    ]
    compared(
        f"{name}, 15 at a time", ((", ".join(truth[rows[::5]]), points[rows], truth[rows]) for rows in draws)
    )


def speed(data: Path) -> None:
    points, _ = word_weights(data, "edgar_filings", "type")
    ours = seconds(lambda: GeneticClustering(10, random_state=0).fit(points), 2)
    report(f"{points.shape[0]} contracts, k = 10 (s)", ours)
    report("speed against k-means", seconds(lambda: KMeans(10, n_init=10).fit(points), 2) / ours)


if __name__ == "__main__":
    main(
        {
            "design": lambda data: tables(data, "pool/design/real", "clustering"),
            "check": lambda data: tables(data, "pool/check/real"),
            "cuad": lambda data: contracts(data, "cuad", "label"),
            "edgar": lambda data: contracts(data, "edgar_filings", "type"),
            "speed": speed,
        }
    )
