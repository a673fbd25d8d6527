"""`GeneticClustering`: the scikit-learn estimator that evolves a given number of clusters."""

from numbers import Integral
from typing import Any, get_args

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.utils import check_random_state

from ...core.errors import InputError, unknown
from ...core.hashing import content_id
from ...core.settings.cluster import GeneticObjective
from ..frames import as_frame, unnamed
from ..threads import one_thread, side_by_side
from .evolution import evolve
from .mutation import Individual, Items, cluster_cost

MOST_CLUSTERS = 500
_MOST_EVOLVED = 2000
_BATCH = 500


class GeneticClustering(ClusterMixin, BaseEstimator):
    """Evolves `n_clusters` clusters with the least mean, over clusters, of the mean distance inside each.

    objective: "weighted" counts each cluster by its size. "unweighted", the paper's, counts all alike, and
        so prefers a few tiny clusters and one of all the rest.
    min_cluster_size: by default 2, or under "unweighted" a quarter of an even share if that is more.

    Identical rows stay together, and the order of rows does not matter. Past 2,000 distinct rows a sample
    evolves, and each other row joins the cluster whose fitness it helps most.

    Numbers, dense or sparse, are taken as they are. In a table that also has text or dates, numbers are
    standardised and each category is an axis. A missing number counts as its column's mean.

    After `fit`: `labels_`, numbered from the largest cluster, and `fitness_` (of the rows that evolved).
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        objective: GeneticObjective = "weighted",
        min_cluster_size: int | None = None,
        population: int = 8,
        generations: int = 50,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.objective = objective
        self.min_cluster_size = min_cluster_size
        self.population = population
        self.generations = generations
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> "GeneticClustering":
        points, self.n_features_in_ = _as_points(X)
        rows = points.shape[0]
        least = self._least_size(rows)
        first, inverse, copies = _distinct(points)
        evolved = points[first[:_MOST_EVOLVED]]
        distances = euclidean_distances(evolved)
        scale = float(distances.max()) or 1.0
        weights = copies[:_MOST_EVOLVED].astype(np.float64)
        least = max(float(np.ceil(least * weights.sum() / rows)), min(least, 2.0))
        items = Items(distances / scale, weights, least, self.objective == "weighted")
        random = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        count, rest = min(self.n_clusters, len(weights)), first[_MOST_EVOLVED:]
        with one_thread():
            best = evolve(items, count, self.population, self.generations, random)
        others = side_by_side(
            lambda batch: _best_clusters(items, best, euclidean_distances(points[batch], evolved) / scale),
            (rest[start : start + _BATCH] for start in range(0, len(rest), _BATCH)),
        )
        labels = np.concatenate([best.labels, *others])[inverse]
        self.labels_ = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
        self.fitness_ = max(best.fitness(items), 0.0) * scale
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags

    def _least_size(self, rows: int) -> int:
        given = 1 if self.min_cluster_size is None else self.min_cluster_size
        for name, value, least in [
            ("n_clusters", self.n_clusters, 1),
            ("min_cluster_size", given, 1),
            ("population", self.population, 2),
            ("generations", self.generations, 0),
        ]:
            if not isinstance(value, Integral) or value < least:
                raise InputError(f"{name} is {value!r}. Give a whole number of at least {least}.")
        if self.objective not in get_args(GeneticObjective):
            raise unknown("objective", str(self.objective), get_args(GeneticObjective))
        if self.n_clusters > MOST_CLUSTERS:
            raise InputError(f"The genetic method makes at most {MOST_CLUSTERS} clusters. Ask for fewer.")
        if self.n_clusters * given > rows:
            raise InputError(
                f"n_samples={rows} is too few for {self.n_clusters} clusters of {given}. Ask for fewer."
            )
        share = rows // self.n_clusters
        return self.min_cluster_size or min(share, max(2, share // 4 * (self.objective == "unweighted")))


def _as_points(data: Any) -> tuple[Any, int]:
    """Rows as points, and the number of columns that they came from."""
    if sparse.issparse(data):
        points: Any = sparse.csr_array(data, dtype=np.float64, copy=True)
        points.sum_duplicates()
        points.eliminate_zeros()
        points.data[~np.isfinite(points.data)] = 0
        return points, points.shape[1]
    if isinstance(data, np.ndarray) and data.ndim == 2 and data.dtype.kind in "biuf" and data.size:
        return _centred(data), data.shape[1]
    frame = as_frame(data)
    if frame.is_empty():
        what = "sample" if frame.width else "feature"
        raise InputError(f"Found 0 {what}(s) (shape={np.shape(data)}) while a minimum of 1 is required.")
    texts = [column for column in frame if column.dtype == pl.String]
    numbers = [
        unnamed(column).to_physical().cast(pl.Float64).to_numpy()
        for column in frame
        if column.dtype != pl.String
    ]
    points = _centred(np.column_stack(numbers)) if numbers else np.empty((frame.height, 0))
    if texts or any(dtype.is_temporal() for dtype in frame.dtypes):
        points /= np.where(points.any(axis=0), points.std(axis=0), 1)
    if texts:
        points = sparse.hstack([sparse.csr_array(points), *map(_one_hot, texts)], format="csr")
    return points, frame.width


def _centred(numbers: np.ndarray) -> np.ndarray:
    """Distances are found through dot products, which lose their digits far from the origin."""
    numbers = np.array(numbers, dtype=np.float64, order="C")
    known = np.isfinite(numbers)
    numbers[~known] = 0
    # Summed in sorted order, so that the order of rows cannot change the last digit.
    numbers -= np.sort(numbers, axis=0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    numbers[~known] = 0
    return numbers + 0.0


def _one_hot(column: pl.Series) -> Any:
    codes = unnamed(column).rank("dense").fill_null(0).to_numpy()
    rows = np.flatnonzero(codes)
    return sparse.csr_array((np.ones(len(rows)), (rows, codes[rows])), shape=(len(codes), codes.max() + 1))


def _distinct(points: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A row for each distinct point, in an order as good as random; the point of each row; their counts."""
    if sparse.issparse(points):
        spans = map(slice, points.indptr[:-1], points.indptr[1:])
        keys = [content_id(points.indices[span].tobytes() + points.data[span].tobytes()) for span in spans]
    else:
        keys = [content_id(row.tobytes()) for row in points]
    return np.unique(keys, return_index=True, return_inverse=True, return_counts=True)[1:]


def _best_clusters(items: Items, individual: Individual, distances: np.ndarray) -> np.ndarray:
    """For rows at these distances from the evolved items, the cluster whose cost rises least."""
    labels, sizes, inner, _ = individual
    distance_sums = distances @ ((labels[:, None] == np.arange(len(sizes))) * items.copies[:, None])
    joined = cluster_cost(inner + 2 * distance_sums, sizes + 1, items.by_size)
    return (joined - cluster_cost(inner, sizes, items.by_size)).argmin(axis=1)
