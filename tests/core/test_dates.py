from datetime import date

import pytest

from kinfold.core.dates import date_readings


@pytest.mark.parametrize(
    "text",
    ["14 March 2026", "Saturday, Mar. 14th, 2026", "the 14th day of March, 2026", "14. März 2026", "3/14/26"],
)
def test_one_date(text):
    assert set(date_readings(text)) - {None} == {date(2026, 3, 14)}


def test_a_date_that_fits_both_ways_needs_an_order():
    assert date_readings("3/4/2026") == (date(2026, 4, 3), date(2026, 3, 4))
    assert date_readings("30 February 2026") == (None, None)
