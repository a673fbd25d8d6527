import csv
import io
import json
import zipfile
from datetime import date, datetime
from decimal import Decimal

import duckdb
import polars as pl
import pytest

from kinfold.services.writers.tables import WRITERS, write_csv, write_json, write_workbook
from kinfold.storage.query import in_frames

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =A1", "\t=A1", "{=A1}"]


def written(write, frame):
    write([frame], file := io.BytesIO())
    return file.getvalue()


def test_csv_defuses_formulas_and_leaves_numbers_alone():
    frame = pl.DataFrame({"=head": [*FORMULAS[:-1], "-12.5", "-", "plain", None], "n": -1})
    header, *rows = csv.reader(io.StringIO(written(write_csv, frame).decode()))
    assert header == ["'=head", "n"]
    assert [text for text, _ in rows] == [*(f"'{text}" for text in FORMULAS[:-1]), "-12.5", "-", "plain", ""]
    assert {number for _, number in rows} == {"-1"}


def test_csv_writes_times_as_a_spreadsheet_reads_them():
    assert (
        written(write_csv, pl.DataFrame({"at": [datetime(2027, 1, 2, 6, 30)]}))
        == b"at\n2027-01-02 06:30:00\n"
    )


def test_a_workbook_has_no_formula_and_keeps_long_ids():
    frame = pl.DataFrame(
        {"=head": FORMULAS, "id": 2**60 + 1, "day": date(2027, 1, 2), "conviction": float("inf")}
    )
    book = written(write_workbook, frame)
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    back = pl.read_excel(book)
    assert back["=head"].to_list() == FORMULAS
    assert back.row(0)[1:] == (str(2**60 + 1), date(2027, 1, 2), "inf")


def test_json_is_one_array_of_plain_values():
    frame = pl.DataFrame(
        {"sum": [Decimal(3)], "share": [Decimal("0.5")], "items": [["a"]], "x": [float("inf")]}
    )
    assert json.loads(written(write_json, frame)) == [{"sum": 3, "share": 0.5, "items": ["a"], "x": None}]
    assert json.loads(written(write_json, frame.clear())) == []


@pytest.mark.parametrize("rows", [0, 50_010])
@pytest.mark.parametrize(
    ("ending", "read"),
    [(".csv", pl.read_csv), (".json", pl.read_json), (".parquet", pl.read_parquet), (".xlsx", pl.read_excel)],
)
def test_a_result_that_comes_in_parts_is_written_whole(rows, ending, read):
    result = duckdb.connect().sql(f"SELECT range AS n, 'é' || range AS text FROM range({rows})")
    WRITERS[ending](in_frames(result), file := io.BytesIO())
    back = read(file.getvalue(), **{"raise_if_empty": False} if ending == ".xlsx" else {})
    assert back.rows() == [(n, f"é{n}") for n in range(rows)]
