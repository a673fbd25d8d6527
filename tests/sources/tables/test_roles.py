import random

import pytest

from kinfold.core.errors import InputError


def test_dealt_out_numbers_are_identifiers_and_remarks_of_one_wording_are_gaps(read):
    generator = random.Random(0)
    shuffled = generator.sample(range(700), 300)
    rows = [
        f"{40_000 + 97 * n + n % 5},{shuffled[n]},{generator.randrange(10**9)},"
        + (f"See first line {n}" if n % 5 < 2 else str(generator.randrange(5000)))
        for n in range(300)
    ]
    columns = read("\n".join(["a,b,amount,weight", *rows]))
    assert [column.role for column in columns.values()] == ["identifier", "identifier", "feature", "feature"]
    assert columns["weight"].type == "number"


def test_roles_and_extremes(read):
    generator = random.Random(0)
    ages = [generator.randrange(18, 90) for _ in range(299)] + [455]
    rows = [
        f"{n + 1},A{n // 5},{n % 4},k{n},{age},{generator.lognormvariate(0, 0.7):.4f},same,,the {n}th "
        f"load came in late today"
        for n, age in enumerate(ages)
    ]
    columns = read("\n".join(["line,Order_ID,carrier_id,label,age,cost,site,spare,remark", *rows]))
    assert {name: column.role for name, column in columns.items() if column.role != "feature"} == {
        "line": "identifier",
        "Order_ID": "group",
        "label": "identifier",
        "site": "constant",
        "spare": "empty",
    }
    assert (columns["carrier_id"].type, columns["remark"].type) == ("category", "text")
    assert (columns["age"].high, columns["age"].values[-1]) == (max(ages[:-1]), 455)
    assert columns["cost"].high is None
    kept = read(None, keep=["age", "Order_ID"])
    assert (kept["age"].high, kept["Order_ID"].role) == (None, "feature")
    with pytest.raises(InputError, match="Did you mean 'age'"):
        read(None, roles={"target": "Age"})
