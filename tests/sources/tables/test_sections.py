import pytest

from tests.sources.tables.makers import WRITERS, values

HEADER, NORTH, SOUTH = (
    ["order", "pallets", "amount"],
    [["K1", 1, 2.5], ["K2", 2, 3.5]],
    [["K3", 4, 1.5], ["K4", 9, 7.5]],
)
CLEAN_COLUMNS = {"order": ["K1", "K2", "K3", "K4"], "pallets": [1, 2, 4, 9], "amount": [2.5, 3.5, 1.5, 7.5]}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_headings_between_records_become_a_column(read, name):
    rows = [HEADER, ["North"], *NORTH, ["Subtotal", 3, 6], ["South"], *SOUTH, ["Subtotal", 13, 9]]
    found = read(WRITERS[name](rows, [(1, 0, 1, 2), (5, 0, 5, 2)]), name)
    assert values(found) == CLEAN_COLUMNS | {"section": ["North", "North", "South", "South"]}


@pytest.mark.parametrize(
    ("name", "remark"), [("a.csv", "# checked up to here"), ("a.xlsx", "Checked up to here")]
)
def test_a_remark_between_records_is_left_out_and_named(read, name, remark):
    found = read(WRITERS[name]([HEADER, *NORTH, [remark], *SOUTH], [(3, 0, 3, 2)]), name)
    assert values(found) == CLEAN_COLUMNS
    assert remark in found.notes


def test_records_with_only_a_name_are_no_headings(read):
    text = "name,a,b\nAnn,,\nBob,1,2\nCy,,\nDi,3,4\nEd,5,6\n"
    assert values(read(text))["name"] == ["Ann", "Bob", "Cy", "Di", "Ed"]


def test_a_label_is_not_copied_down_on_a_guess(read):
    found = read("region,kg\nNorth,1\n,2\n,4\nSouth,9\n,5\n")
    assert values(found)["region"] == ["North", None, None, "South", None]
    assert "region: Empty cells stay empty" in found.notes
