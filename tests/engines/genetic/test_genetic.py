from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from kinfold.core.errors import InputError
from kinfold.engines import GeneticClustering
from kinfold.engines.genetic.mutation import Individual, Items, mutate


def fitness(points, labels, by_size):
    clusters = [points[labels == label] for label in np.unique(labels)]
    means = [(cdist(own, own) if by_size else pdist(own)).mean() for own in clusters]
    return np.average(means, weights=np.bincount(labels) if by_size else None)


@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_it_finds_real_classes_as_well_as_k_means(load):
    points, truth = load(return_X_y=True)
    ours, peer = (
        adjusted_rand_score(truth, method.fit_predict(scale(points)))
        for method in (GeneticClustering(3, random_state=0), KMeans(3, n_init=10, random_state=0))
    )
    assert ours > peer - 0.03


@pytest.mark.parametrize(("seed", "objective"), [(0, "weighted"), (1, "weighted"), (2, "unweighted")])
def test_it_finds_the_optimum_that_enumeration_finds(seed, objective):
    by_size = objective == "weighted"
    points = np.random.default_rng(seed).random((9, 5))
    every = (np.array((0, *rest)) for rest in product(range(3), repeat=8))
    best = min(
        fitness(points, labels, by_size) for labels in every if np.bincount(labels, minlength=3).min() >= 2
    )
    model = GeneticClustering(3, objective=objective, random_state=seed).fit(points)
    assert model.fitness_ == pytest.approx(fitness(points, model.labels_, by_size)) == pytest.approx(best)


@pytest.mark.parametrize("by_size", [True, False])
def test_running_fitness_equals_fitness_from_scratch(by_size):
    random = np.random.default_rng(0)
    points, copies = random.random((60, 3)), random.integers(1, 4, 60)
    items = Items(cdist(points, points), copies.astype(float), 10.0, by_size)
    individual = Individual.of(items, np.arange(60) % 4, 4)
    for forced in (500, 0):
        before = individual.fitness(items)
        mutate(items, individual, random.integers(60, size=(2000, 2)), forced)
        assert individual.sizes.min() >= 10
        plain = fitness(points.repeat(copies, axis=0), individual.labels.repeat(copies), by_size)
        assert individual.fitness(items) == pytest.approx(plain)
    assert individual.fitness(items) < before


@pytest.mark.parametrize("rows", [300, 5000])
def test_it_recovers_plain_groups_also_through_a_sample(rows):
    points, truth = make_blobs(rows, 6, centers=5, random_state=1)
    labels = GeneticClustering(5, generations=5, random_state=0).fit_predict(points + 1e9)
    assert adjusted_rand_score(truth, labels) == 1


def test_no_cluster_is_under_the_least_size():
    points = np.random.default_rng(0).random((120, 30))
    assert (
        np.bincount(GeneticClustering(3, objective="unweighted", random_state=0).fit_predict(points)).min()
        >= 10
    )
    model = GeneticClustering(3, min_cluster_size=40, random_state=0)
    assert np.bincount(clone(model).fit_predict(points)).tolist() == [40, 40, 40]


def test_order_does_not_matter_and_identical_rows_stay_together():
    random = np.random.default_rng(0)
    points = np.tile(random.random((40, 4)), (2, 1))
    order = random.permutation(80)
    labels = GeneticClustering(4, random_state=0).fit_predict(points)
    assert np.array_equal(labels[:40], labels[40:])
    assert np.array_equal(GeneticClustering(4, random_state=0).fit_predict(points[order]), labels[order])
    assert GeneticClustering(3).fit_predict(np.ones((9, 2))).tolist() == [0] * 9


@pytest.mark.parametrize("table", [pl.DataFrame, pd.DataFrame])
def test_text_and_missing_values_are_taken_as_they_are(table):
    data = table(
        {
            "goods": ["food", "food", None, "food", "steel", "steel", "steel", "steel"],
            "kilos": [10, 12, 11, None, 900, 950, 910, 940],
            "constant": [1] * 8,
        }
    )
    labels = GeneticClustering(2, min_cluster_size=4, random_state=0).fit_predict(data)
    assert adjusted_rand_score([0] * 4 + [1] * 4, labels) == 1


def test_sparse_and_dense_counts_agree():
    counts = np.random.default_rng(0).poisson(0.5, (12, 40))
    dense, thin = (GeneticClustering(3, random_state=0).fit(x) for x in (counts, sparse.csr_matrix(counts)))
    assert thin.fitness_ == pytest.approx(dense.fitness_)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_clusters": 0}, "n_clusters is 0"),
        ({"n_clusters": 7}, "too few"),
        ({"n_clusters": 2, "objective": "mean"}, "objective"),
        ({"population": 1}, "population"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        GeneticClustering(**options).fit(np.eye(6))


def test_it_follows_the_conventions_of_scikit_learn():
    check_estimator(GeneticClustering(3, generations=2), on_skip=None)
