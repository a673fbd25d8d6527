import pytest

from tests.sources.tables.makers import WRITERS, one_column, values


def test_gaps_among_numbers_are_empty_and_named(read):
    column = one_column(read, [*range(20), "n/a", "#DIV/0!", "pending", "<5"])
    assert column.values[-4:].to_list() == [None, None, None, 5]
    assert "'pending'" in " ".join(column.notes)
    assert one_column(read, ["1", "999", "NA"], missing=["999"]).values.to_list() == ["1", None, "NA"]


MEASURED = [round(0.3 + n * 0.71, 2) for n in range(12)]


@pytest.mark.parametrize(
    "low",
    [
        "<LOD",
        "< LOQ",
        "ND",
        "n.d.",
        "BDL",
        "BLQ",
        "<LLOQ",
        "not detected",
        "Undetectable",
        "ND (<0.05)",
        "below detection limit",
        "<DL",
    ],
)
@pytest.mark.parametrize("count", [1, 100])
def test_a_result_too_low_to_measure_is_low(read, low, count):
    column = one_column(read, MEASURED + [low] * count + ["n/a"])
    assert column.values.to_list() == MEASURED + [0] * count + [None]
    assert repr(low) in " ".join(column.notes)


def test_other_results_beyond_the_range(read):
    assert one_column(read, [*MEASURED, ">ULOQ"]).values[-1] == max(MEASURED)
    assert one_column(read, [*MEASURED, "ND"], missing=["ND"]).values[-1] is None
    assert one_column(read, [-3, *MEASURED, "ND", "<LOD"]).values[-2:].to_list() == [None, -3]
    assert one_column(read, ["ND", "SD", "TX"]).values.to_list() == ["ND", "SD", "TX"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl"])
def test_remarks_in_a_column_of_numbers_are_named(read, name):
    remarks = {"see note 3": None, "called off": None, "haemolysed": None, "ask Jo on 3 May": None}
    remarks |= {"12.5 (estimated)": 12.5, "approx. 7": 7, "3.25*": 3.25, "9 - damaged": 9}
    found = read(
        WRITERS[name]([["row", "kg"], *([f"r{n}", c] for n, c in enumerate([*remarks, *MEASURED][::-1]))]),
        name,
    )
    assert values(found)["kg"] == [*remarks.values(), *MEASURED][::-1]
    assert "'called off'" in found.notes
    assert "'approx. 7'" in found.notes


@pytest.mark.parametrize(
    "cells",
    [
        [*map(str, range(1000, 1030)), *(f"PC {n}" for n in range(8))],
        ["2", "3", "4", "more"] * 9,
        [*map(str, range(12)), "12 or more", "12 or more", "12 or more"],
        ["1 (mild)", "2 (moderate)", "3 (severe)"],
    ],
)
def test_codes_and_bands_are_no_remarks(read, cells):
    assert one_column(read, cells).values.to_list() == cells
