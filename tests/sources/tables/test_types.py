import random
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.sources.tables.records import ColumnRequest
from kinfold.sources.tables.types import read_plainly, read_spellings
from tests.sources.tables.makers import CLEAN, VALUES, one_column, values


def test_an_accent_is_the_same_however_it_is_stored(read):
    text = CLEAN.replace("Köln", "Ko\u0308ln", 1).replace("city", "cite\u0301")
    assert values(read(text))["cité"] == VALUES["city"]


def test_a_category_in_full_width_letters_is_the_same(read):
    assert one_column(read, ["late", "ｌａｔｅ", "late", "ok"]).values.to_list() == ["late"] * 3 + ["ok"]


def test_serial_numbers_in_a_column_named_for_an_event_are_dates(read):
    assert one_column(read, [46095, 46096], "shipped_on").values[0] == date(2026, 3, 14)
    assert one_column(read, [46095, 46096], "add_on").type == "number"
    assert one_column(read, range(46095, 46105), "shipped").values[0] == date(2026, 3, 14)
    assert one_column(read, range(30_000, 60_000, 3000), "shipped").type == "number"


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", ["007", "12"]),
        ("x", ["1E5", "2E3"]),
        ("x", ["12345678901234567890", "12345678901234567891"]),
        ("x", ["+4915112345678", "+4915112345679"]),
        ("x", ["1-2", "3-4"]),
        ("x", ["MAR1", "SEPT2"]),
        ("x", ["0", "1", "2", "3+"]),
        ("x", ["$5", "€5"]),
        ("x", ["NA", "EU", "APAC"]),
        ("x", ["AA", "Aa", "aa"]),
        ("x", ["None", "Mild", "-"]),
        ("sort code", ["10-11-12", "11-12-13"]),
        ("ICD code", ["250.00", "250.1"]),
    ],
)
def test_codes_stay_text(read, name, cells):
    assert one_column(read, cells, name).values.to_list() == cells


def test_the_last_cell_counts_towards_the_type(read):
    assert one_column(read, [*range(30_000), 1.6]).values[-1] == 1.6
    assert one_column(read, [*range(30_000), "007"]).values[-1] == "007"


def test_ambiguous_dates_name_the_column_and_the_setting(read):
    cells = ["03/04/2026", "05/06/2026 2:30 PM"]
    with pytest.raises(InputError, match=r"'due'.*ingest\.date_order"):
        one_column(read, cells, "due")
    found = one_column(read, cells, date_order="month-first").values.to_list()
    assert found == [datetime(2026, 3, 4), datetime(2026, 5, 6, 14, 30)]
    assert values(read("a,b\n03/04/2026,25/04/2026\n"))["a"] == [date(2026, 4, 3)]
    with pytest.raises(InputError, match="mixes two ways"):
        one_column(read, ["25/04/2026", "04/25/2026", "03/04/2026"])


def test_ambiguous_numbers_follow_the_rest_of_the_file_or_the_setting(read):
    text = "a;b\nx;1.250\ny;2.500\n"
    with pytest.raises(InputError, match=r"'b'.*ingest\.decimal"):
        read(text)
    assert values(read(text, decimal="."))["b"] == [1.25, 2.5]
    assert values(read(text + "z;850\n"))["b"] == [1250, 2500, 850]
    assert values(read("a;b\n0,5;1.250\n1,5;2.500\n"))["b"] == [1250, 2500]
    assert values(read(text.replace(";", ",")))["b"] == [1.25, 2.5]


@pytest.mark.parametrize("seed", range(12))
def test_the_fast_types_are_the_general_ones(seed):
    generator = random.Random(seed)
    make = [
        lambda: str(generator.randrange(-999, 10**9)),
        lambda: repr(round(generator.gauss(0, 1) * 10 ** generator.randrange(-6, 6), 9)),
        lambda: str(date.fromordinal(generator.randrange(730_000, 740_000))),
        lambda: str(datetime(2026, 1, generator.randrange(1, 29), generator.randrange(24), 5, 9)),
        lambda: f"2026-03-04T05:06:07.{generator.randrange(1000):03}",
        lambda: f"2026-03-04 05:06:07.{generator.randrange(10**6):06}",
    ][seed % 6]
    cells = pl.Series([None if generator.random() < 0.1 else make() for _ in range(200)])
    request = ColumnRequest("x", None, False, frozenset(), None, ",")
    general = read_spellings(cells, request)
    for wanted in (None, general.type):
        fast = read_plainly(cells, replace(request, wanted=wanted))
        assert (fast.type, fast.values.dtype) == (general.type, general.values.dtype)
        assert fast.values.to_list() == general.values.to_list()
    assert read_plainly(cells, replace(request, wanted="verbatim")) is None


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["'-71.5", "3", "'+2"], [-71.5, 3, 2]),
        (['=""007""', '=""012""'], ["007", "012"]),
        (["'=A1", "'t Hooft", "'-x'"], ["=A1", "'t Hooft", "'-x'"]),
        (["25:30:00", "1:00:36"], [25.5, 1.01]),
        (["08:30", "17:00"], ["08:30", "17:00"]),
        (["St John’s", "St John's", "St John's"], ["St John's"] * 3),
        (["0.10000000000000001", "0.30000000000000004"], [0.1, 0.1 + 0.2]),
        (["3 days", "1 day"], [3, 1]),
        (["1234567890123456.78", "0.1"], [Decimal("1234567890123456.78"), Decimal("0.1")]),
    ],
)
def test_what_exports_write(read, cells, expected):
    assert one_column(read, cells).values.to_list() == expected
