import numpy as np
import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.engines import electre_tri
from kinfold.engines.electre import net_flow, pareto_front


def concordance(a, b, weights, q, p):
    parts = [
        1 if d <= low else 0 if d >= high else (high - d) / (high - low)
        for d, low, high in zip(b - a, q, p, strict=True)
    ]
    return np.dot(parts, weights) / sum(weights)


def credibility(a, b, weights, q, p, v):
    result = agreed = concordance(a, b, weights, q, p)
    for d, low, high in zip(b - a, p, v, strict=True):
        against = 0 if high is None or d <= low else 1 if d >= high else (d - low) / (high - low)
        if against > agreed:
            result *= (1 - against) / (1 - agreed)
    return result


def problem(seed):
    rng = np.random.default_rng(seed)
    criteria = rng.integers(1, 6)
    q, wider, widest = rng.integers(0, 4, (3, criteria))
    v = [None if rng.random() < 0.3 else value for value in q + wider + widest]
    profiles = np.sort(rng.integers(0, 15, (rng.integers(1, 5), criteria)), axis=0)
    return rng.integers(0, 15, (40, criteria)), profiles, (rng.integers(1, 5, criteria), q, q + wider, v)


@pytest.mark.parametrize("seed", range(25))
def test_assignments_follow_the_textbook(seed):
    values, profiles, preferences = problem(seed)
    result = electre_tri(values, profiles, *preferences, cutting_level=0.7)
    for row, a in enumerate(values):
        over = np.array([credibility(a, b, *preferences) for b in profiles])
        under = np.array([credibility(b, a, *preferences) for b in profiles])
        assert result.credibility[row] == pytest.approx(over)
        assert result.reverse_credibility[row] == pytest.approx(under)
        outranks, outranked = over.round(9) >= 0.7, under.round(9) >= 0.7
        assert result.pessimistic[row] == max(np.flatnonzero(outranks) + 1, default=0)
        assert result.optimistic[row] == min(np.flatnonzero(outranked & ~outranks), default=len(profiles))


def test_minimising_is_maximising_the_negative_in_a_table_of_any_size():
    values, profiles, preferences = problem(3)
    many = pl.DataFrame(-np.tile(values, (500, 1)), orient="row")
    turned = electre_tri(many, -profiles, *preferences, directions=["min"] * many.width)
    assert turned.optimistic.tolist() == electre_tri(values, profiles, *preferences).optimistic.tolist() * 500


def test_a_credibility_exactly_on_lambda_outranks():
    assert electre_tri([[1, 1, 0]], [[1, 1, 1]], [0.1, 0.7, 0.2], cutting_level=0.8).pessimistic == [1]


def test_infinite_values_sort_and_rank():
    values = [[np.inf, 1], [5, 1], [np.inf, 1]]
    assert electre_tri(values, [[2, 1], [np.inf, 1]], None, 0, 1, 3).pessimistic.tolist() == [2, 1, 2]
    assert net_flow(values, None, 0, 1).tolist() == [0.25, -0.5, 0.25]
    assert pareto_front(values).tolist() == [True, False, True]


@pytest.mark.parametrize("seed", range(10))
def test_net_flow_and_the_front_equal_a_comparison_of_every_pair(seed):
    values, _, (weights, q, p, _) = problem(seed)
    pairs = np.array([[concordance(a, b, weights, q, p) for b in values] for a in values])
    assert net_flow(values, weights, q, p) == pytest.approx((pairs - pairs.T).sum(axis=1) / 39)
    beaten = [any((b >= a).all() and (b > a).any() for b in values) for a in values]
    assert (~pareto_front(values)).tolist() == beaten


@pytest.mark.parametrize(
    "change",
    [
        {"performances": [[1, None]]},
        {"performances": [["a", "b"]]},
        {"profiles": [[1]]},
        {"profiles": [[2, 2], [1, 3]]},
        {"weights": [1, -1]},
        {"weights": [1, 1, 1]},
        {"indifference": 2, "preference": 1},
        {"cutting_level": 0.2},
        {"directions": ["up", "max"]},
    ],
)
def test_bad_input_is_refused(change):
    with pytest.raises(InputError):
        electre_tri(**{"performances": [[1, 2]], "profiles": [[1, 1]], **change})
