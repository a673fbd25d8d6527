"""The genetic method against k-means, on the genetic method's objective, with two or more items a cluster."""

from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.preprocessing import normalize

from kinfold.engines import GeneticClustering

from .harness import main, report, seconds


def word_counts(data: Path, *sets: str) -> np.ndarray:
    paths = [path for name in sets for path in sorted((data / "documents" / name).rglob("*"))]
    texts = [path.read_text() for path in paths if path.suffix in (".txt", ".md")]
    return normalize(CountVectorizer().fit_transform(texts).astype(float))


def fitness(points: np.ndarray, labels: np.ndarray, *, with_itself: bool = False) -> float:
    """The mean over clusters of the mean distance in each; the paper also pairs each item with itself."""
    blocks = [euclidean_distances(points[labels == label]) for label in np.unique(labels)]
    assert min(map(len, blocks)) >= 2
    return float(
        np.mean([block.sum() / (block.size - (0 if with_itself else len(block))) for block in blocks])
    )


def kmeans(points: np.ndarray, count: int) -> np.ndarray:
    """The best of ten starts. A cluster of one takes its nearest item from a cluster that can spare it."""
    model = KMeans(count, n_init=10, random_state=0).fit(points)
    labels, distances = model.labels_.copy(), model.transform(points)
    for lone in np.flatnonzero(np.bincount(labels) < 2):
        labels[np.where(np.bincount(labels)[labels] > 2, distances[:, lone], np.inf).argmin()] = lone
    return labels


def gains(draws: list[np.ndarray], count: int) -> list[float]:
    """By how many percent the mean fitness beats that of k-means, without and with self-pairs."""
    ours = [GeneticClustering(count, random_state=0).fit(points).labels_ for points in draws]
    theirs = [kmeans(points, count) for points in draws]

    def total(labellings: list[np.ndarray], with_itself: bool) -> float:
        return sum(fitness(*both, with_itself=with_itself) for both in zip(draws, labellings, strict=True))

    return [100 * (1 - total(ours, flag) / total(theirs, flag)) for flag in (False, True)]


def thousand(data: Path) -> np.ndarray:
    points = word_counts(data, "cuad", "terms_versions", "licence_variants", "far")
    return points[np.random.default_rng(0).choice(points.shape[0], 1000, replace=False)]


def quality(data: Path) -> None:
    contracts, random = word_counts(data, "cuad"), np.random.default_rng(0)
    draws = [contracts[random.choice(contracts.shape[0], 15, replace=False)] for _ in range(15)]
    distinct, with_itself = gains(draws, 3)
    report("15 contracts, k = 3, gain over k-means (%)", distinct, at_least=6.5)
    report("the same clusters, with each item also paired with itself (%)", with_itself, at_least=6.5)
    points = thousand(data)
    for count in (3, 10, 25):
        report(f"1,000 documents, k = {count}, gain over k-means (%)", gains([points], count)[0], at_least=0)


def speed(data: Path) -> None:
    points = thousand(data)
    ours = seconds(lambda: GeneticClustering(10, random_state=0).fit(points), 2)
    report("1,000 documents, k = 10 (s)", ours)
    report("speed against k-means with ten starts", seconds(lambda: kmeans(points, 10), 1) / ours)


if __name__ == "__main__":
    main({"quality": quality, "speed": speed})
