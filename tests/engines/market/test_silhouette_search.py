import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from kinfold.engines import MarketClustering
from kinfold.engines.market.silhouette_search import silhouette


@pytest.mark.parametrize(("groups", "columns", "spread"), [(80, 15, 2), (60, 4, 8), (70, 2, 50)])
def test_dozens_of_groups_are_found_and_last(groups, columns, spread):
    random = np.random.default_rng(0)
    truth = random.integers(0, groups, 5050)
    points = spread * random.normal(size=(groups, columns))[truth] + random.normal(size=(5050, columns))
    model = MarketClustering().fit(points[:5000])
    before = model.labels_
    assert adjusted_rand_score(truth[:5000], before) > 0.7
    assert (model.partial_fit(points[5000:]).labels_[:5000] == before).all()


@pytest.mark.parametrize("columns", [2, 4, 5, 8, 20])
def test_a_cloud_is_not_cut_into_many_groups(columns):
    random = np.random.default_rng(columns)
    for rows in (300, 3000):
        assert MarketClustering().fit(random.normal(size=(rows, columns))).n_clusters_ < 15


def test_thin_rings_are_not_cut_into_pieces():
    assert (
        MarketClustering().fit(make_circles(3000, noise=0.01, factor=0.5, random_state=0)[0]).n_clusters_ == 2
    )


def test_the_silhouette_is_scikit_learns():
    random = np.random.default_rng(0)
    labels = np.append(9, random.integers(0, 4, 99))
    points = random.normal(size=(100, 3)) + labels[:, None]
    expected = silhouette_samples(points, labels)[1:40].mean()
    assert silhouette(cdist(points, points[:40]), labels) == pytest.approx(expected)
