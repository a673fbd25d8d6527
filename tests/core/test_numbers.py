from decimal import Decimal

import pytest

from kinfold.core.numbers import read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,250.50", "1250.50"),
        ("1.250,50", "1250.50"),
        ("1'250", "1250"),
        ("1,00,000", "100000"),
        ("1.250", "1.25"),
        ("1,2,3", None),
    ],
)
def test_one_number(text, number):
    assert read_number(text) == (number and Decimal(number))
