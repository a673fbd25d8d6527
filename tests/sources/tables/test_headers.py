import pandas as pd
import pytest

from tests.sources.tables.makers import WRITERS, values, xlsx


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2.5\n3,4.5\n", {"column_1": [1, 3], "column_2": [2.5, 4.5]}),
        ("kind,2025,2026\na,1,2\nb,3,4\n", {"kind": ["a", "b"], "2025": [1, 3], "2026": [2, 4]}),
        (
            ",a,b\nx,NA,NA\ny,1,2\nz,3,4\n",
            {"column_1": ["x", "y", "z"], "a": [None, 1, 3], "b": [None, 2, 4]},
        ),
        (
            "n,a,b,c\nA1,1,2,x\nA2,3,4,y\nA3,,,called off by the buyer today\n",
            {
                "n": ["A1", "A2", "A3"],
                "a": [1, 3, None],
                "b": [2, 4, None],
                "c": ["x", "y", "called off by the buyer today"],
            },
        ),
        ("0.5,0.9,kind\n" + "1,2,a\n" * 30, {"0.5": [1] * 30, "0.9": [2] * 30, "kind": ["a"] * 30}),
        ("a,b\n---,-\nx,1\ny,2\nz,3\n", {"a": ["x", "y", "z"], "b": [1, 2, 3]}),
        ("weight\n1,5\n2,25\n", {"weight": [1.5, 2.25]}),
        ("a,A,\n#1,x,\n#2,y,\n", {"a": ["#1", "#2"], "A_2": ["x", "y"]}),
        ("x,y\nr1,1,2\nr2,3,4\n", {"column_1": ["r1", "r2"], "x": [1, 3], "y": [2, 4]}),
        (
            "a,b,c,d\nAnn,1,2,3\nBob,4,5,6\nCy,,,\n",
            {"a": ["Ann", "Bob", "Cy"], "b": [1, 4, None], "c": [2, 5, None], "d": [3, 6, None]},
        ),
        ('size\tn\n"5 pipe\t1\n6" pipe\t2\n', {"size": ['"5 pipe', '6" pipe'], "n": [1, 2]}),
    ],
)
def test_headers_and_edges(read, text, expected):
    assert values(read(text)) == expected


SHEETS = ["a.xlsx", "a.xls", "a.ods", "web.xls", "2003.xls", "a.csv"]
BODY = [[f"K{n}", "NW"[n % 2], n + 1, n + 0.5, n + 2, n + 7.5] for n in range(8)]
NAMES = ["order", "region", "Planned pallets", "Planned amount", "Actual pallets", "Actual amount"]
BANDS, PAIRS = ["Planned", None, "Actual", None], ["pallets", "amount"] * 2


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("title", [0, 1])
@pytest.mark.parametrize(
    ("head", "merges"),
    [
        (
            [["order", "region", *BANDS], [None, None, *PAIRS]],
            [(0, 0, 1, 0), (0, 1, 1, 1), (0, 2, 0, 3), (0, 4, 0, 5)],
        ),
        ([[None, None, *BANDS], ["order", "region", *PAIRS]], [(0, 2, 0, 3), (0, 4, 0, 5)]),
        ([["order", "region", "Planned", "Planned", "Actual", "Actual"], [None, None, *PAIRS]], []),
    ],
)
def test_two_header_rows_name_the_columns_together(read, name, title, head, merges):
    merges = [(a + title, b, c + title, d) for a, b, c, d in merges] + [(0, 0, 0, 5)] * title
    found = read(WRITERS[name]([["Orders of March"]] * title + head + BODY, merges), name)
    assert values(found) == dict(zip(NAMES, map(list, zip(*BODY, strict=True)), strict=True))


def test_three_rows_and_years(read):
    head = [
        ["order", "region", "Weight"],
        [None, None, 2025, None, 2026],
        [None, None, "in", "out", "in", "out"],
    ]
    merges = [(0, 0, 2, 0), (0, 1, 2, 1), (0, 2, 0, 5), (1, 2, 1, 3), (1, 4, 1, 5)]
    found = read(xlsx(head + BODY, merges), "a.xlsx")
    assert list(found)[1:4] == ["region", "Weight 2025 in", "Weight 2025 out"]
    assert values(found)["Weight 2026 out"] == [row[5] for row in BODY]


def test_a_full_row_of_different_names_needs_no_groups(read):
    names, merges = ["order", "region", "pallets", "amount", "kg", "cost"], [(0, 2, 0, 3), (0, 4, 0, 5)]
    assert list(read(xlsx([[None, None, *BANDS], names, *BODY], merges), "a.xlsx")) == names
    head = [[*names[:2], *BANDS], [None, None, *names[2:]]]
    found = read(xlsx(head + BODY, [*merges, (0, 0, 1, 0), (0, 1, 1, 1)]), "a.xlsx")
    assert list(found) == [*NAMES[:4], "Actual kg", "Actual cost"]


def test_the_column_levels_of_pandas(read):
    frame = pd.DataFrame(BODY, columns=NAMES).drop(columns="region").set_index("order")
    frame.columns = pd.MultiIndex.from_tuples(name.split() for name in frame.columns)
    found = values(read(frame.to_csv()))
    assert list(found) == ["order", *NAMES[2:]]
    assert found["order"] == [row[0] for row in BODY]


def test_a_first_record_of_words_is_no_header(read):
    assert values(read("name,,town\nAnn,tall,Oslo\nBob,short,Rome\nCy,thin,Bern\n"))["name"] == [
        "Ann",
        "Bob",
        "Cy",
    ]
    assert values(read("a,b\nND,<LOD\n1.5,2\n2.5,3\n3.5,4\n"))["a"] == [0, 1.5, 2.5, 3.5]


def test_two_header_rows_over_words(read):
    text = "order,Customer,,Address,\n,name,kind,town,land\nK1,Ann,shop,Oslo,NO\nK2,Bo,farm,Rome,IT\n"
    assert list(read(text)) == ["order", "Customer name", "Customer kind", "Address town", "Address land"]
