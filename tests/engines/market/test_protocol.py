from itertools import combinations

import numpy as np
import pytest

from kinfold.core.errors import InputError
from kinfold.engines import MarketClustering
from kinfold.engines.market.market import Market, Valuation

PAPER = np.array([[2, 4], [3, 3], [6, 3], [7, 3]])


def packing(records, context, members, totals):
    return -np.inf if totals[0] > 1 else totals[0] ** 2 - 2


def crates(seed, count=60, **options):
    random = np.random.default_rng(seed)
    nearby = np.array([np.delete(np.arange(count), record) for record in range(count)])
    return Valuation(packing, random.uniform(0.1, 0.6, (count, 1)), nearby, summed=1, **options)


def groups(model):
    """Each cluster's records from 1, second memberships included."""
    first, second = model.labels_, model.second_labels_
    return sorted((np.flatnonzero((first == label) | (second == label)) + 1).tolist() for label in set(first))


def arriving(valuation, one_by_one):
    model = MarketClustering(valuation=valuation)
    for batch in PAPER[:, None] if one_by_one else [PAPER]:
        model.partial_fit(batch)
    return model


@pytest.mark.parametrize("one_by_one", [True, False])
def test_the_papers_density_example(one_by_one):
    model = arriving("density", one_by_one)
    assert groups(model) == [[1, 2], [3, 4]]
    assert [len(set(level)) for level in model.levels_] == [1, 2]


@pytest.mark.parametrize("one_by_one", [True, False])
def test_the_papers_line_example(one_by_one):
    assert groups(arriving("line", one_by_one)) == [[1, 2], [2, 3, 4]]


@pytest.mark.parametrize("seed", range(3))
def test_at_rest_no_move_or_merge_gains(seed):
    market = Market(crates(seed, swaps=True)).settle()
    clusters = [np.flatnonzero(market.labels == label).tolist() for label in set(market.labels)]
    worth = market.value_of
    assert market.total_value == pytest.approx(sum(map(worth, clusters)))
    for one, other in combinations(clusters, 2):
        now = worth(one) + worth(other) + 1e-6
        assert worth(one + other) <= now
        for source, target in ((one, other), (other, one)):
            for record in source:
                assert worth([kept for kept in source if kept != record]) + worth([*target, record]) <= now


def test_interventions_never_lose_value_and_break_local_optima():
    market, random = Market(crates(0)).settle(), np.random.default_rng(0)
    values = [market.total_value] + [market.intervene(10, random).total_value for _ in range(30)]
    assert (np.diff(values) > -1e-9).all()
    assert values[-1] > values[0] + 0.01
    assert np.bincount(market.labels, market.state.records[:-1, 0]).max() <= 1


def test_only_records_that_are_woken_trade():
    valuation = crates(1)
    labels = Market(valuation).settle().labels
    market = Market(valuation, labels).negotiate([5])
    assert market.turns == 1
    assert (market.labels == labels).all()


def test_a_users_valuation_refuses_groups_also_for_later_arrivals():
    sizes = np.random.default_rng(0).uniform(0.1, 0.6, (120, 1))
    model = MarketClustering(valuation=packing).fit(sizes[:100]).partial_fit(sizes[100:])
    assert np.bincount(model.labels_, sizes[:, 0]).max() <= 1
    assert model.n_clusters_ < 80
    assert (model.predict(sizes) == model.labels_).all()


def test_bad_valuations_are_refused():
    with pytest.raises(InputError, match="record alone"):
        Market(Valuation(packing, np.array([[2.0]]), np.array([[-1]]), summed=1))
    with pytest.raises(InputError, match="nearby"):
        Market(Valuation(packing, np.array([[0.5]]), np.array([[7]]), summed=1))
    with pytest.raises(InputError, match="Did you mean 'density'"):
        MarketClustering(valuation="densty").fit(PAPER)
