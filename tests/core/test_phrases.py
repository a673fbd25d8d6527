import random

import pytest

from kinfold.core.phrases import figure, listed, roundest_between


@pytest.mark.parametrize(
    ("value", "text"),
    [(1999, "1999"), (12500.0, "12,500"), (0.1 + 0.2, "0.3"), (1e-7, "0.0000001"), (-2.50, "-2.5")],
)
def test_figures_read_plainly(value, text):
    assert figure(value) == text


def test_lists_read_as_prose():
    assert [listed(list("abc")[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(list("abcd"), most=2) == "a, b and 2 more"


def test_a_round_cut_still_parts_its_neighbours():
    assert (roundest_between(97, 104), roundest_between(0.123, 0.131)) == (100, 0.13)
    chance = random.Random(0)
    for _ in range(2000):
        scale = 10 ** chance.uniform(-6, 9)
        low, high = sorted(chance.uniform(-scale, scale) for _ in range(2))
        assert low < roundest_between(low, high) <= high
