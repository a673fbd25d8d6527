import csv
import io
import random
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import polars as pl
import pytest
import xlsxwriter

from kinfold.core.dates import date_readings
from kinfold.core.errors import InputError
from kinfold.core.numbers import read_number
from kinfold.core.settings import DatasetSettings
from kinfold.services.intake.steps.records import read_records
from kinfold.sources.files import list_files
from kinfold.sources.tables.delimited import plain_grid, regular_grid
from kinfold.sources.tables.types import Request, read_plainly, read_spellings
from tests.sources.makers import ods

CLEAN = "city,zip,sent,amount\nKöln,01067,2026-03-14,1250.5\n"
CLEAN += "Paris,75001,2026-01-02,-3\nKöln,10115,2026-12-01,0.25\n"
VALUES = {
    "city": ["Köln", "Paris", "Köln"],
    "zip": ["01067", "75001", "10115"],
    "sent": [date(2026, 3, 14), date(2026, 1, 2), date(2026, 12, 1)],
    "amount": [1250.5, -3, 0.25],
}


@pytest.fixture
def read(tmp_path):
    def columns(content, name="table.csv", roles=None, **ingest):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        settings = DatasetSettings.model_validate({"path": name, "ingest": ingest, **(roles or {})})
        return {column.name: column for column in read_records(path, list_files(path), settings).columns}

    return columns


def values(columns):
    return {name: column.values.to_list() for name, column in columns.items()}


def one_column(read, cells, name="x", **ingest):
    text = "".join(f'r{n},"{cell}"\n' for n, cell in enumerate(cells))
    return read(f"row,{name}\n{text}", **ingest)[name]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\n\n,,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Orders, all depots\nPrinted:,2026-05-01\n\n" + CLEAN + "Total,,,1247.75\n\nSource: the depot\n",
        CLEAN.replace("\nParis", "\ncity,zip,sent,amount\nParis"),
        CLEAN + "\nRates\nzone,days,price\nA,1,5\nB,2,7\nC,3,9\n",
        CLEAN.replace("amount\n", "amount\n,,,EUR\n"),
        CLEAN.replace("Köln,10115", " köln ,10115"),
        "city;zip;sent;amount\nKöln;01067;14.03.2026;1.250,50 €\nParis;75001;02.01.2026;-3,00 €\n"
        "Köln;10115;01.12.2026;0,25 €",
        'city,zip,sent,amount\nKöln,01067,3/14/26,"$1,250.50"\nParis,75001,1/2/26,($3.00)\nKöln,10115,12/1/26,$0.25',
        "city,zip,sent,amount\nKöln,01067,14-Mar-2026,1 250.5%\n"
        'Paris,75001,"January 2nd, 2026",3-\nKöln,10115,1 Dec 2026,.25',
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(read, content):
    assert values(read(content)) == VALUES


def test_other_formats_give_the_same_table(read, tmp_path):
    frame = pl.DataFrame(VALUES, strict=False)
    frame.write_parquet(tmp_path / "a.parquet")
    frame.write_ndjson(tmp_path / "a.jsonl")
    frame.write_excel(tmp_path / "a.xlsx", position="B3")
    with duckdb.connect(tmp_path / "a.duckdb") as connection:
        connection.execute("CREATE TABLE orders AS FROM frame")
    for name in ("a.parquet", "a.jsonl", "a.xlsx", "a.duckdb"):
        assert values(read(None, name)) == VALUES


def test_older_and_open_spreadsheets_give_the_same_table(read):
    assert values(read(Path(__file__).with_name("orders.xls").read_bytes(), "a.xls")) == VALUES
    assert (
        values(read(ods([["Orders"], list(VALUES), *zip(*VALUES.values(), strict=True)]), "a.ods")) == VALUES
    )


def test_an_accent_is_the_same_however_it_is_stored(read):
    text = CLEAN.replace("Köln", "Ko\u0308ln", 1).replace("city", "cite\u0301")
    assert values(read(text))["cité"] == VALUES["city"]


def test_a_category_in_full_width_letters_is_the_same(read):
    assert one_column(read, ["late", "ｌａｔｅ", "late", "ok"]).values.to_list() == ["late"] * 3 + ["ok"]


def test_serial_numbers_in_a_column_named_for_an_event_are_dates(read):
    assert one_column(read, [46095, 46096], "shipped_on").values[0] == date(2026, 3, 14)
    assert one_column(read, [46095, 46096], "add_on").type == "number"


TILL = "milk,jam\njam\ntea,milk,jam\nmilk,tea\ntea\njam,tea,milk,salt\n" * 2


@pytest.mark.parametrize("above", ["sep=,\n", "Till report\n\n", "# Exported today\n# Shop 4\n", "\n"])
def test_lines_above_baskets_are_no_baskets(read, above):
    assert values(read(above + TILL)) == values(read(TILL))


def test_a_basket_above_an_empty_line_stays(read):
    assert values(read("milk\n\n" + TILL))["items"][0] == ["milk"]


def test_a_database_offers_its_tables_and_queries_and_nothing_else(read, tmp_path):
    with duckdb.connect(tmp_path / "a.duckdb") as connection:
        connection.execute(
            "CREATE TABLE one AS SELECT 1.5::DECIMAL(4, 1) AS x; CREATE TABLE two AS SELECT {'b': 2} AS a"
        )
    assert values(read(None, "a.duckdb", table="two")) == {"a.b": [2]}
    assert values(read(None, "a.duckdb", query="SELECT x * 3 AS y FROM one;")) == {"y": [4.5]}
    with pytest.raises(InputError, match=r"one and two.*--table"):
        read(None, "a.duckdb")
    with pytest.raises(InputError):
        read(None, "a.duckdb", query=f"COPY one TO '{tmp_path}/out.csv'")
    assert not (tmp_path / "out.csv").exists()


def test_workbook_sheets_and_cells(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Monthly figures")
        sheet = book.add_worksheet("Data")
        sheet.write_row(0, 0, ["dose", "ward", "ratio"])
        for row in range(1, 1201):
            sheet.write_row(row, 0, [row * 1e-12, row % 3 if row < 1100 else "ICU", 1 + row / 3])
    columns = read(None, "a.xlsx")
    assert columns["dose"].values[0] == pytest.approx(1e-12, rel=1e-12, abs=0)
    assert columns["ratio"].values[0] == pytest.approx(4 / 3, rel=1e-14)
    assert columns["ward"].values[[0, -1]].to_list() == ["1", "ICU"]
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        read(None, "a.xlsx", sheet="date")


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


def test_gaps_among_numbers_are_empty_and_named(read):
    column = one_column(read, [*range(20), "n/a", "#DIV/0!", "pending", "<5"])
    assert column.values[-4:].to_list() == [None, None, None, 5]
    assert "'pending'" in " ".join(column.notes)
    assert one_column(read, ["1", "999", "NA"], missing=["999"]).values.to_list() == ["1", None, "NA"]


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


def test_guesses_can_be_overridden(read):
    text = "název:n\nčaj:1\nČaj:2\nSum:3\n".encode("cp1250")
    types = {"název": "verbatim", "n": "category"}
    found = read(text, encoding="cp1250", separator=":", header_row=1, footer_rows=0, types=types)
    assert values(found) == {"název": ["čaj", "Čaj", "Sum"], "n": ["1", "2", "3"]}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n", "Row 4 has more cells"),
        ("a.csv", 'a,b\n1,"x\n2,y\n3,z\n', "never closed"),
        ("a.csv", "a,b\n", "no rows"),
        ("a.csv", "", "empty"),
        ("a.csv", ",".join("x" * 10_001), "limit is 10,000"),
        ("a.xlsx", "PK\x03\x04 cut short", "damaged"),
        ("a.parquet", "PAR1", "damaged"),
        ("a.jsonl", '{"a": 1}\n{"a": ', "Line 2 is not JSON"),
        ("a.duckdb", "nothing of the kind", "not a DuckDB file"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_tables_are_refused_with_their_reason(read, name, content, reason):
    with pytest.raises(InputError, match=reason):
        read(content, name)


def test_a_folder_of_like_tables_is_one_and_of_unlike_ones_is_refused(read, tmp_path):
    (folder := tmp_path / "months").mkdir()
    (folder / "1.csv").write_text("a,b\n1,03/04/2026\n")
    (folder / "2.csv").write_text("B;a\n25/04/2026;2\n")
    assert values(read(None, "months")) == {"a": [1, 2], "b": [date(2026, 4, 3), date(2026, 4, 25)]}
    (folder / "fleet list.csv").write_text("truck\nsmall\n")
    with pytest.raises(InputError, match=r"kinfold run \S+1\.csv .*fleet list\.csv' --dataset fleet_list"):
        read(None, "months")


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


BASKETS = [["bread", "milk"], ["milk"], ["bread", "eggs", "milk"], ["eggs", "tea"], ["bread", "milk", "tea"]]
LINES = "bread,milk\nmilk\nmilk,eggs,bread\neggs,tea\ntea,Milk,bread,tea\n"


@pytest.mark.parametrize(
    "text", [LINES, "Item 1,Item 2,Item 3,Item 4\n" + LINES.replace("\nmilk\n", "\nmilk,,,\n\n")]
)
def test_one_basket_a_line(read, text):
    assert values(read(text)) == {"items": BASKETS}


@pytest.mark.parametrize("text", ["1 3 5 \n2 3 5 \n1 4 6 \n", "doc_a\ndoc_1 doc_b\ndoc_a\n"])
def test_codes_between_spaces_are_baskets_even_if_all_are_as_long(read, text):
    assert values(read(text, "a.dat")) == {"items": [line.split() for line in text.splitlines()]}


def test_measurements_between_spaces_are_a_table(read):
    assert values(read("a  b c\n1.5 2 2\n0.5  3 4\n", "a.dat")) == {"a": [1.5, 0.5], "b": [2, 3], "c": [2, 4]}


def test_json_as_python_writes_it(read):
    assert values(read('{"a": NaN, "b": 1}\n{"a": 2.5, "b": "x"}\n', "a.jsonl")) == {
        "a": [None, 2.5],
        "b": ["1", "x"],
    }


def test_order_lines(read):
    lines = "".join(
        f"{n + 10},{item},2\n" for n, basket in enumerate(BASKETS) for item in [*basket, basket[0], ""]
    )
    assert values(read("order,product,n\n" + lines, basket="order", item="product")) == {
        "order": [*range(10, 15)],
        "items": BASKETS,
    }


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_grid_is_the_plain_one(seed):
    generator = random.Random(seed)
    cells = ["", "a", "é", "1.5", "#", *generator.sample(["x,y", 'q"q', "l\nm", "t\tu", ";"], seed % 4)]
    separator = generator.choice(",;\t|")
    rows = (
        [["h"] * 4]
        + [generator.choices(cells, k=generator.choice([4, 4, 4, 1])) for _ in range(20)]
        + [["z"]]
    )
    csv.writer(
        written := io.StringIO(), delimiter=separator, lineterminator=generator.choice(["\n", "\r\n"])
    ).writerows(rows)
    text = written.getvalue()
    assert regular_grid(text, separator, text.encode()).rows() == plain_grid(text, separator).rows()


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
    request = Request("x", None, False, frozenset(), None, ",")
    general = read_spellings(cells, request)
    for wanted in (None, general.type):
        fast = read_plainly(cells, replace(request, wanted=wanted))
        assert (fast.type, fast.values.dtype) == (general.type, general.values.dtype)
        assert fast.values.to_list() == general.values.to_list()
    assert read_plainly(cells, replace(request, wanted="verbatim")) is None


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


@pytest.mark.parametrize(
    "text",
    ["14 March 2026", "Saturday, Mar. 14th, 2026", "the 14th day of March, 2026", "14. März 2026", "3/14/26"],
)
def test_one_date(text):
    assert set(date_readings(text)) - {None} == {date(2026, 3, 14)}


def test_a_date_that_fits_both_ways_needs_an_order():
    assert date_readings("3/4/2026") == (date(2026, 4, 3), date(2026, 3, 4))
    assert date_readings("30 February 2026") == (None, None)
