"""What commands print, on a workspace made without Prefect."""

import io
import json
import subprocess

import polars as pl
import pytest

from kinfold.cli.main import build_app
from kinfold.cli.summary import aimed_at
from kinfold.services.writers.tables import write_workbook
from tests.processes import command


@pytest.fixture
def fruit(analyse, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams\n" + "".join(f"f{n},{n}\n" for n in range(400)))
    return analyse(table, until="ingest")


def test_a_query_may_open_with_a_comment(fruit, kinfold):
    assert kinfold("sql", "-- how many\nSELECT count(*) n FROM items;", "--format", "csv")[1] == "n\n400\n"


def test_json_holds_infinities_times_and_long_ids(fruit, kinfold):
    sql = """SELECT 'inf'::DOUBLE lift, TIMESTAMP '2020-01-02 03:04:05' seen, 9223372036854775807 id,
        unnest(['infinity', '2020-01-02', NULL]::DATE[]) ends, '-infinity'::TIMESTAMP began"""
    rows = json.loads(kinfold("sql", sql, "--format", "json")[1])
    same = {"lift": None, "seen": "2020-01-02 03:04:05", "id": 2**63 - 1, "began": "-infinity"}
    assert rows == [{**same, "ends": ends} for ends in ("infinity", "2020-01-02", None)]


@pytest.mark.parametrize("format_", ["csv", "json"])
def test_a_reader_that_has_had_enough_is_no_error(fruit, format_):
    words = command(fruit.workspace, "sql", "FROM range(500000)", "--format", format_)
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(5)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_status_gives_no_count_that_misleads_and_names_a_wrong_setting(fruit, kinfold):
    path = fruit.workspace.settings_file.path
    path.write_text(path.read_text() + "targt = 'fruit'\n")
    output = kinfold("status")[1]
    assert "Added 400 records" in output
    assert "(1)" not in output
    assert "Did you mean 'target'?" in output


@pytest.mark.parametrize(
    ("hint", "aimed"),
    [
        ("See why: kinfold explain ITEM", "See why: kinfold explain ITEM --dataset 'my data'"),
        ("run again with: --target x (or y)", "run again with: --dataset 'my data' --target x (or y)"),
        (
            'kinfold sql "FROM intake LIMIT 2"',
            "kinfold sql \"FROM intake WHERE dataset = 'my data' LIMIT 2\"",
        ),
    ],
)
def test_hints_name_their_dataset(hint, aimed):
    assert aimed_at("my data", hint) == aimed


def test_help_opens_with_the_first_steps(capsys):
    with pytest.raises(SystemExit):
        build_app()(args=["--help"])
    names = [line.split()[0] for line in capsys.readouterr().out.partition("Commands:\n")[2].splitlines()]
    assert names[:3] == ["demo", "run", "status"]
    assert {"check", "predict", "remove"} <= set(names)


def test_text_that_looks_like_a_workbooks_own_xml_stays_text():
    frame = pl.DataFrame({"text": ["<r>a & b</r>", "=1+1"]})
    write_workbook([frame], book := io.BytesIO())
    assert pl.read_excel(book.getvalue()).equals(frame)
