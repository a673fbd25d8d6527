import json
from datetime import date

import pandas as pd
import polars as pl
import pytest

from kinfold.core.errors import InputError
from tests.sources.tables.makers import values


def test_json_as_python_writes_it(read):
    assert values(read('{"a": NaN, "b": 1}\n{"a": 2.5, "b": "x"}\n', "a.jsonl")) == {
        "a": [None, 2.5],
        "b": ["1", "x"],
    }


TABLE = {
    "town": ["Oslo", "Rome", "Bern"],
    "kg": [1.234, None, 3.0],
    "sent_at": [date(2026, 3, n) for n in (4, 5, 6)],
}
RECORDS = json.loads(pl.DataFrame(TABLE).write_json())


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
@pytest.mark.parametrize("labels", [None, ["a", "b", "c"], [7, 3, 9]])
def test_each_of_pandas_orientations(read, orient, labels):
    frame = pd.DataFrame(TABLE, index=labels).astype({"sent_at": "datetime64[ms]"})
    found = values(read(frame.to_json(orient=orient), "a.json"))
    assert found.pop("index", None) == (
        None if orient == "records" else labels or ([0, 1, 2] if orient == "table" else None)
    )
    assert found == TABLE


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"count": 3, "links": [{"next": None}], "data": RECORDS}, indent=1),
        json.dumps({"d": {"results": RECORDS}}),
        json.dumps({"data": RECORDS, "errors": []}),
        json.dumps(TABLE, default=str),
        json.dumps({"fields": [{"name": name} for name in TABLE], "rows": [[*r.values()] for r in RECORDS]}),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        "\ufeff" + " " * 200 + json.dumps(RECORDS),
    ],
)
def test_records_are_found_however_they_are_wrapped(read, text):
    assert values(read(text, "a.json")) == TABLE


def test_what_is_beside_or_inside_the_records_is_named(read):
    records = [
        {"to": {"town": "Oslo"}, "lines": [{"n": 1}], "tags": ["a", "b"], "n": 1},
        {"to": "Rome", "n": 2},
    ]
    found = read(json.dumps({"page": 1, "orders": records}), "a.json")
    assert values(found) == {
        "to": [None, "Rome"],
        "to.town": ["Oslo", None],
        "lines": ['[{"n": 1}]', None],
        "tags": ["a, b", None],
        "n": [1, 2],
    }
    for words in ("under 'orders', and left out 'page'", "nested values in lines", "tags: Read each list"):
        assert words in found.notes


def test_one_record_is_one_row(read):
    text = '{"a": 1, "a": 2, "to": {"town": "Oslo\\ud800"}}'
    assert values(read(text, "a.json")) == {"a": [1], "a_2": [2], "to.town": ["Oslo\ufffd"]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[" * 200_000, "too deep"),
        ('{"a":' * 200_000 + "1" + "}" * 200_000, "too deep"),
        ('{"a": ' + "9" * 100_000 + "}", "too long"),
        ("[1, 2, 3]", "no records"),
        ("[]", "no rows"),
        ("\n".join(f'{{"k{n}": 1}}' for n in range(5000)), "nearly all empty"),
    ],
    ids=range(6),
)
def test_json_that_is_no_table_is_refused(read, text, reason):
    with pytest.raises(InputError, match=reason):
        read(text, "a.json")


@pytest.mark.filterwarnings("ignore:.*epoch")
def test_an_index_of_days(read):
    text = pd.DataFrame({"a": [1, 2]}, index=pd.date_range("2026-03-04", periods=2)).to_json()
    assert values(read(text, "a.json")) == {"index": [date(2026, 3, 4), date(2026, 3, 5)], "a": [1, 2]}
