import pytest

from kinfold.services.demo.contracts import MARK, generate_contracts
from kinfold.services.demo.orders import generate_orders


@pytest.mark.parametrize("words", [900, 3000, 15_000])
def test_contracts_have_the_length_asked_for(words):
    for contract in generate_contracts(6, words):
        assert len(contract.text.split()) == pytest.approx(words, rel=0.08)
        assert MARK in contract.text
        assert not set("{}[]|") & set(contract.text)


def test_a_seed_settles_the_data_and_a_larger_count_only_adds():
    assert list(generate_contracts(30, seed=1))[:10] == list(generate_contracts(10, seed=1))
    assert list(generate_contracts(3, seed=1)) != list(generate_contracts(3, seed=2))
    assert generate_orders(50, seed=1).equals(generate_orders(50, seed=1))


def test_the_record_of_oddities_is_true():
    pairs = zip(generate_contracts(60, odd_share=0), generate_contracts(60, odd_share=0.5), strict=True)
    for clean, contract in pairs:
        usual, actual = (
            {line.partition(". ")[2] for line in each.text.splitlines()} for each in (clean, contract)
        )
        gone, new = (
            [clause.partition(".")[0] for clause in side] for side in (usual - actual, actual - usual)
        )
        kind, heading, _ = contract.oddity or (None, None, None)
        assert gone == ([heading] if kind in ("missing", "changed") else [])
        assert new == ([heading] if kind in ("added", "changed") else [])
