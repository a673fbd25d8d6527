import numpy as np
import polars as pl
import pytest
from scipy import stats

from kinfold.engines.profiles.outcomes import target_rates

CLUSTERS = np.repeat([1, 2], 40)


def test_rates_have_wilsons_interval_and_a_group_counts_once():
    target = pl.Series([True] * 10 + [False] * 69 + [None])
    found = target_rates(target, None, CLUSTERS).filter(outcome="yes")
    assert found.select("count", "known", "rate").rows() == [(10, 40, 0.25), (0, 39, 0)]
    assert found.select("low", "high").row(0) == pytest.approx(
        stats.binomtest(10, 40).proportion_ci(method="wilson"), abs=1e-4
    )
    grouped = target_rates(target, pl.Series(np.arange(80) // 10), CLUSTERS).filter(outcome="yes")
    assert grouped.select("low", "high").row(0) == pytest.approx(
        stats.binomtest(1, 4).proportion_ci(method="wilson"), abs=1e-4
    )


def test_a_number_with_many_values_has_its_mean():
    values = np.random.default_rng(0).normal(size=80)
    found = target_rates(pl.Series(values), None, CLUSTERS).select("rate", "low", "high").row(0)
    assert found == pytest.approx(
        (values[:40].mean(), *stats.ttest_1samp(values[:40], 0).confidence_interval())
    )
