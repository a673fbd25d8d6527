"""Columns that `kinfold.toml` derives."""

from datetime import date, timedelta
from random import Random

import polars as pl
import pytest

from kinfold.core.errors import HeldError, InputError
from kinfold.services.describe.queries.features import analysed_columns
from kinfold.services.intake.actions.new_records import read_new_records

DERIVED = {
    "delay": 'delivered - "Due Date"',
    "late": "DELAY > 0",
    "weekday": 'dayname("Due Date")',
    "density": "kg / pallets -- per pallet",
    "rank": "rank() OVER (PARTITION BY carrier ORDER BY kg) % 3",
}


@pytest.fixture
def orders(tmp_path):
    random, rows = Random(0), []
    for number in range(90):
        due = date(2026, 1, 1) + timedelta(number)
        carrier = random.choice(["Bulk", "Swift"])
        delivered = due + timedelta(2 if carrier == "Bulk" else -1)
        rows.append((f"{due:%d/%m/%Y}", delivered, carrier, random.randint(100, 900), random.randint(1, 4)))
    pl.DataFrame(rows, ["Due Date", "delivered", "carrier", "kg", "pallets"], orient="row").write_csv(
        path := tmp_path / "orders.csv"
    )
    return path


def test_a_derived_target_is_not_predicted_from_what_it_is_made_of(orders, analyse, workspace):
    done = analyse(orders, {"derived": DERIVED, "target": "late"}, until="ingest")
    wrong = (
        "SELECT count(*) FROM (SELECT *, rank() OVER (PARTITION BY carrier ORDER BY kg) AS place "
        "FROM data.sample) "
        "WHERE late <> (carrier = 'Bulk') OR density <> kg / pallets OR rank <> place % 3"
    )
    assert done.value(wrong) == 0
    assert done.rows("SELECT delay, weekday FROM data.sample LIMIT 1") == [(-1, "Thursday")]
    with workspace.results("sample") as store:
        assert set(analysed_columns(store)) == {"carrier", "kg", "pallets", "density", "rank"}
        orders.write_text("kg,pallets\n300,2\n")
        assert read_new_records(store, orders).rows(named=True) == [{"kg": 300, "pallets": 2, "density": 150}]


def test_what_is_derived_from_the_target_is_no_predictor_unless_it_is_kept(orders, analyse, workspace):
    settings = {"derived": {"bulk": "carrier = 'Bulk'", "swift": "NOT bulk"}, "target": "carrier"}
    analyse(orders, settings | {"ingest.keep": ["swift"]}, until="ingest")
    with workspace.results("sample") as store:
        assert {"bulk", "swift"} & set(analysed_columns(store)) == {"swift"}


def test_a_changed_expression_is_no_break_but_a_lost_input_is(orders, analyse):
    analyse(orders, {"derived": DERIVED, "target": "late"}, until="ingest")
    pl.read_csv(orders).head(89).write_csv(orders)
    done = analyse(orders, {"derived.density": "1000 * kg / pallets", "derived.rank": None}, until="ingest")
    assert (done.value("SELECT min(density) > 1000 FROM data.sample"), done.rows("FROM checks")) == (True, [])
    pl.read_csv(orders).drop("delivered").write_csv(orders)
    with pytest.raises(HeldError, match=r"held back. The column delivered is gone.$"):
        analyse(orders, until="ingest", accept=False)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("kgs * 2", "Did you mean 'kg'"),
        ("kg >", "not a SQL expression"),
        ("kg, pallets", "one expression"),
        ("(SELECT max(kg) FROM cells)", "names its columns"),
        ("COLUMNS('k.*')", "names its columns"),
        ("sum(kg)", "GROUP BY"),
        ("unnest([kg, pallets])", "one plain value"),
        ("carrier + 1", "No function matches"),
    ],
)
def test_a_wrong_expression_is_named(orders, analyse, expression, cause):
    with pytest.raises(InputError, match=f"'extra'.*{cause}"):
        analyse(orders, {"derived.extra": expression}, until="ingest")
