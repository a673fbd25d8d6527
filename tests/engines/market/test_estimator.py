import pickle
from datetime import date, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.utils.estimator_checks import check_estimator

from benchmarks import generated_tables
from kinfold.core.errors import InputError
from kinfold.engines import MarketClustering

# Below a thousand records all are exemplars; above, a sample is.
SIZES = pytest.mark.parametrize("size", [600, 5000])


def blobs(size):
    return make_blobs(size, centers=12 * np.eye(5), random_state=0)


def mixed(size):
    return generated_tables.large_mixed(size)


@pytest.mark.parametrize(
    ("points", "truth"),
    [
        blobs(300),
        mixed(3000),
        make_moons(600, noise=0.05, random_state=0),
        make_circles(600, noise=0.04, factor=0.4, random_state=0),
        make_blobs(6000, 20, centers=70, random_state=0),
        generated_tables.terms(np.random.default_rng(0)),
    ],
    ids=["blobs", "mixed", "moons", "rings", "many", "terms"],
)
def test_clear_groups_are_found_without_a_count(points, truth):
    assert ari(truth, MarketClustering().fit(points).labels_) > 0.95


@pytest.mark.parametrize("seed", range(4))
def test_one_gaussian_does_not_splinter(seed):
    labels = MarketClustering().fit(np.random.default_rng(seed).normal(size=(500, 20))).labels_
    assert np.bincount(labels).max() >= 495


def test_a_few_telling_categories_are_found_among_hundreds():
    random = np.random.default_rng(0)
    truth, cells = np.arange(600) % 4, random.integers(0, 30, (600, 500))
    cells[:, -20:] = np.where(random.random((600, 20)) < 0.7, truth[:, None], cells[:, -20:])
    model = MarketClustering().fit(pl.DataFrame(cells).cast(pl.String))
    assert ari(truth, model.labels_) > 0.99
    assert len(model.unused_columns_) > 400


def test_one_gaussian_is_one_cluster_unless_a_count_is_given():
    points = np.random.default_rng(0).normal(size=(2000, 6))
    assert MarketClustering().fit(points).n_clusters_ == 1
    sizes = np.bincount(MarketClustering(4).fit(points).labels_)
    assert len(sizes) == 4
    assert sizes.min() > 100


@SIZES
def test_levels_are_few_and_nested(size):
    model = MarketClustering().fit(mixed(size)[0])
    assert 2 <= len(model.levels_) <= 6
    assert (model.levels_[model.default_level_] == model.labels_).all()
    for coarse, fine in zip(model.levels_, model.levels_[1:], strict=False):
        assert len(set(coarse)) < len(set(fine)) == len(set(zip(coarse, fine, strict=True)))


@SIZES
def test_order_plays_no_part_and_identical_rows_stay_together(size):
    table = generated_tables.rough(np.random.default_rng(3))[0]
    table = table.sample(size, with_replacement=True, seed=0).with_columns(noise=np.arange(size) % 7)
    order = np.random.default_rng(0).permutation(size)
    labels = MarketClustering().fit(table).labels_
    assert (MarketClustering().fit(table[order]).labels_ == labels[order]).all()
    assert table.with_columns(label=labels).n_unique() == table.n_unique() < size


@SIZES
def test_predicting_repeats_the_labels_and_changes_nothing(size):
    table = mixed(size)[0]
    model = MarketClustering().fit(table[:-20]).partial_fit(table[-20:])
    before = model._state.to_arrays()
    assert (model.predict(table[::-1, ::-1]) == model.labels_[::-1]).all()
    np.testing.assert_equal(model._state.to_arrays(), before)
    assert (pickle.loads(pickle.dumps(model)).predict(table) == model.labels_).all()


@SIZES
def test_a_few_arrivals_wake_few_and_move_hardly_any(size):
    table, old = mixed(size)[0], size - size // 100
    model = MarketClustering().fit(table[:old])
    before = model.labels_
    model.partial_fit(table[old:])
    assert size // 100 <= model.n_woken_ < size / 4
    assert np.mean(model.labels_[:old] != before) < 0.01


@SIZES
@pytest.mark.parametrize("sort", [False, True])
def test_batches_find_what_one_batch_does(size, sort):
    points, truth = blobs(size)
    order, model = np.argsort(truth, kind="stable") if sort else np.arange(size), MarketClustering()
    for start in range(0, size, 50):
        model.partial_fit(points[order[start : start + 50]])
    assert ari(truth[order], model.labels_) > 0.99


@pytest.mark.parametrize("start", [150, 900])
def test_daily_arrivals_never_reshuffle_vague_clusters(start):
    random = np.random.default_rng(0)
    points = random.normal(size=(3 * start, 4)) + 1.5 * random.integers(0, 3, (3 * start, 4))
    points += np.linspace(0, 2, len(points))[:, None]
    model, count, refits = MarketClustering().fit(points[:start]), start, 0
    while count < len(points):
        before = model.labels_
        after = model.partial_fit(points[count : count + count // 100]).labels_
        lasting = np.isin(before, after) & np.isin(after[:count], before)
        assert np.mean(lasting & (before != after[:count])) < 0.02
        assert len(set(before) - set(after)) <= 1
        count, refits = len(after), refits + (model.n_woken_ == len(after))
    assert refits


def test_a_split_that_is_due_comes_even_in_a_trickle():
    random = np.random.default_rng(0)
    side = np.arange(700) % 2
    model = MarketClustering().fit(np.random.default_rng(1).normal(size=(300, 6)))
    assert model.n_clusters_ == 1
    for start in range(0, 700, 5):
        shift = np.outer(2 * side[start : start + 5] - 1, np.ones(6)) * min(start / 100, 2)
        model.partial_fit(random.normal(size=(5, 6)) + shift)
    assert ari(side[200:], model.labels_[500:]) > 0.95


def test_a_rolling_window_keeps_its_exemplars():
    points, truth = blobs(6000)
    model = MarketClustering().fit(points[:2000])
    for start in range(2000, 6000, 100):
        model.remove(np.arange(100)).partial_fit(points[start : start + 100])
        assert len(model._state.model.hashes) >= 600
    assert ari(truth[4000:], model.labels_) > 0.99


@pytest.mark.parametrize("late", [False, True])
def test_a_tiny_group_far_from_the_rest_gets_a_cluster(late):
    points, random = blobs(50_000)[0], np.random.default_rng(0)
    isolated, model = random.normal(-8, 1, (50, 5)), MarketClustering()
    model.fit(points).partial_fit(isolated) if late else model.fit(np.vstack([points, isolated]))
    labels = model.labels_
    assert len(set(labels[:50_000])) == 5
    assert len(set(labels[50_000:]) - set(labels[:50_000])) == len(set(labels[50_000:])) == 1
    assert (model.predict(isolated) == labels[-1]).all()


def test_long_tails_found_no_clusters():
    points = np.random.default_rng(0).standard_t(2, (50_000, 4)) + 30 * np.eye(4)[np.arange(50_000) % 4]
    assert MarketClustering().fit(points).n_clusters_ == 4


def test_a_count_with_few_values_is_no_sign_of_groups():
    random = np.random.default_rng(0)
    size = random.normal(size=(1000, 1)) + random.normal(size=(1000, 4))
    table = pl.DataFrame(size).with_columns(loans=random.choice([1, 2, 3], 1000, p=[0.63, 0.34, 0.03]))
    assert ari(table["loans"], MarketClustering().fit(table).labels_) < 0.05


@SIZES
def test_novel_records_form_a_cluster_and_a_label_is_never_given_twice(size):
    points, random = blobs(size)[0], np.random.default_rng(1)
    model = MarketClustering().fit(points)
    before = model.labels_
    model.partial_fit(random.normal(-15, 1, (size // 25, 5)))
    assert set(model.labels_[size:]) == {5}
    model.remove(np.arange(size, len(model.labels_))).partial_fit(random.normal(30, 1, (size // 25, 5)))
    assert set(model.labels_[size:]) == {6}
    assert (model.labels_[:size] == before).all()


@SIZES
def test_removal_leaves_the_others_where_they_are(size):
    points, truth = blobs(size)
    model = MarketClustering().fit(points)
    before, gone = model.labels_, (truth == 2) & (np.arange(size) % 2 == 0)
    assert (model.remove(np.flatnonzero(gone)).labels_ == before[~gone]).all()
    assert model.n_woken_ < size / 2
    assert (model.predict(points[~gone]) == model.labels_).all()


def test_stale_and_weightless_records_form_no_cluster():
    points, truth = blobs(1000)
    order = np.argsort(truth, kind="stable")
    assert MarketClustering(half_life=40).fit(points[order]).n_clusters_ <= 2
    weighted = MarketClustering().fit(points, sample_weight=truth < 3)
    assert weighted.n_clusters_ == 3
    assert ari(truth[truth < 3], weighted.labels_[truth < 3]) == 1


def test_a_heavy_record_earns_a_cluster():
    points = np.vstack([blobs(5000)[0], np.full((1, 5), 9.0)])
    assert MarketClustering().fit(points).n_clusters_ == 5
    labels = MarketClustering().fit(points, sample_weight=[1] * 5000 + [1000]).labels_
    assert np.count_nonzero(labels == labels[-1]) == 1


def test_a_merge_is_undone_by_a_split():
    points, truth = blobs(600)
    model = MarketClustering().fit(points).merge(1, into=0)
    assert set(model.labels_) == {0, 2, 3, 4}
    assert set(model.split(0).labels_) == {0, 2, 3, 4, 5}
    assert ari(truth, model.labels_) == 1
    with pytest.raises(InputError, match="no cluster '1'"):
        model.split(1)


def test_a_record_between_two_clusters_belongs_to_both():
    random = np.random.default_rng(0)
    points = np.vstack([random.normal(0, 1, (400, 6)), random.normal(1.8, 1, (400, 6))])
    model = MarketClustering().fit(points)
    torn = model.second_labels_ >= 0
    assert 0 < torn.sum() < 120
    assert (model.second_labels_[torn] != model.labels_[torn]).all()
    assert (model.strengths_[torn] <= 0.8).all()
    assert np.abs(points[torn].mean(axis=1) - 0.9).max() < 0.6


def test_an_extreme_value_sets_no_scale_and_is_the_outlier():
    points, truth = blobs(400)
    points[7, 1] = 1e12
    model = MarketClustering().fit(points)
    assert ari(truth, model.labels_) > 0.98
    assert model.outlier_scores_[7] > 0.8 > 0.6 > np.delete(model.outlier_scores_, 7).max()


def test_missing_values_noise_and_useless_columns():
    table, truth = mixed(1500)
    random = np.random.default_rng(0)
    holed = pl.DataFrame(
        [column.scatter(np.flatnonzero(random.random(1500) < 0.15), None) for column in table]
    )
    holed = holed.with_columns(
        constant=1, nothing=None, name=pl.int_range(1500).cast(pl.String), noise=random.normal(size=1500)
    )
    model = MarketClustering().fit(holed)
    assert ari(truth, model.labels_) > 0.95
    assert set(model.unused_columns_) == {"constant", "nothing", "name"}


def test_a_column_weight_of_zero_leaves_the_column_out():
    table = mixed(400)[0]
    without = MarketClustering(column_weights={"x0": 0, "c1": 0}).fit(table)
    assert {"x0", "c1"} <= set(without.unused_columns_) - set(MarketClustering().fit(table).unused_columns_)


def test_pandas_polars_and_arrays_agree():
    table, points = mixed(300)[0], blobs(300)[0]
    assert (MarketClustering().fit(table.to_pandas()).labels_ == MarketClustering().fit(table).labels_).all()
    labels = MarketClustering().fit(points).labels_
    for same in (pd.DataFrame(points), points.tolist(), np.asfortranarray(points)):
        assert (MarketClustering().fit(same).labels_ == labels).all()


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        ([[1, "a"]], 1),
        ([[1, 2]] * 50, 1),
        ([[None, None]] * 5, 1),
        ([["a"], ["b"], ["c"]] * 500, 3),
        ([[0.0], [-0.0], [np.inf], [np.nan]] * 5, 1),
        ([[date(2020, 1, 1) + timedelta(day % 20 + 400 * (day % 2))] for day in range(100)], 2),
        (blobs(200)[0] * 1e300, 5),
    ],
)
def test_odd_tables(rows, count):
    model = MarketClustering().fit(rows)
    assert model.n_clusters_ == count
    assert np.isfinite(model.outlier_scores_).all()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: MarketClustering(9).fit([[1], [2]]), "at most n_samples=2"),
        (lambda: MarketClustering(half_life=0).fit([[1]]), "half_life"),
        (lambda: MarketClustering().fit([[1], [2]], sample_weight=[1, -1]), "from 0 up"),
        (lambda: MarketClustering(column_weights={"y": 1}).fit([[1]]), "no column 'y'"),
        (lambda: MarketClustering().fit([[1], [2]]).predict([["a"]]), "held numbers before"),
        (
            lambda: MarketClustering().fit(pl.DataFrame({"a": [1]})).predict(pl.DataFrame({"b": [1]})),
            "no column 'a'",
        ),
        (lambda: MarketClustering(valuation="line").fit([["a"]]), "needs numbers"),
        (lambda: MarketClustering().fit([[1], [2]]).remove([5]), "rows"),
    ],
)
def test_bad_input_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_conventions():
    relative = {"check_sample_weight_equivalence_on_dense_data": "Only the ratios of weights count."}
    results = check_estimator(MarketClustering(), expected_failed_checks=relative, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
