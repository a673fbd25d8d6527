import numpy as np
import pytest
from sklearn.datasets import make_circles
from sklearn.metrics import adjusted_rand_score

from benchmarks import generated_tables
from kinfold.engines import MarketClustering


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


@pytest.mark.parametrize("seed", range(3))
def test_twenty_groups_that_touch_are_not_taken_for_four(seed):
    random = np.random.default_rng(seed)
    truth = random.integers(20, size=1500)
    corners = 45 * np.column_stack(np.divmod(truth // 5, 2))
    points = corners + 6.5 * np.column_stack(np.divmod(truth % 5, 2)) + random.normal(size=(1500, 2))
    assert adjusted_rand_score(truth, MarketClustering().fit(points).labels_) > 0.85


def test_a_few_classes_in_many_columns_get_a_few_clusters():
    tables = (generated_tables.graded(np.random.default_rng(seed))[0] for seed in range(10))
    assert np.median([MarketClustering().fit(table).n_clusters_ for table in tables]) <= 4


@pytest.mark.parametrize("count", [1, 2, 13, 29, 100])
def test_a_given_count_is_never_skipped(count):
    assert MarketClustering(count).fit(np.random.default_rng(0).random((900, 3))).n_clusters_ == count


def test_an_empty_record_is_no_firm_member():
    points = np.random.default_rng(0).normal(size=(200, 4)) + 10 * (np.arange(200) % 2)[:, None]
    points[0], points[1, 1:], points[2, 0] = np.nan, np.nan, np.nan
    assert MarketClustering().fit(points).strengths_[:4] == pytest.approx([0, 0.5, 1, 1], abs=0.01)
