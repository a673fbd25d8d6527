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

WORD_COUNTS = {"counts": {"use_idf": False}, "TF-IDF": {"sublinear_tf": True, "min_df": 2}}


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


def word_counts(data: Path, name: str, column: str) -> Iterable[tuple[str, Any, np.ndarray]]:
    """Each document's vector has a length of 1."""
    labels = pl.read_csv(data / "documents" / name / "labels.csv").drop_nulls(column)
    texts = [(data / "documents" / name / "docs" / file).read_text() for file in labels["file"]]
    for weighting, options in WORD_COUNTS.items():
        yield (
            f"{name}, {weighting}",
            TfidfVectorizer(**options).fit_transform(texts),
            labels[column].to_numpy(),
        )


def speed(data: Path) -> None:
    *_, (_, points, _) = word_counts(data, "edgar_filings", "type")
    ours = seconds(lambda: GeneticClustering(10, random_state=0).fit(points), 2)
    report(f"{points.shape[0]} contracts, k = 10 (s)", ours)
    report("speed against k-means", seconds(lambda: KMeans(10, n_init=10).fit(points), 2) / ours)


if __name__ == "__main__":
    main(
        {
            "design": lambda data: tables(data, "pool/design/real", "clustering"),
            "check": lambda data: tables(data, "pool/check/real"),
            "cuad": lambda data: compared("cuad", word_counts(data, "cuad", "label"), 3),
            "edgar": lambda data: compared("edgar_filings", word_counts(data, "edgar_filings", "type"), 3),
            "speed": speed,
        }
    )
