import subprocess
import sys
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import polars as pl

from tests.sources.tables.makers import values


def test_one_zone_is_kept_and_several_become_utc(read):
    found = read("a,b\n2026-03-04T23:30:00-05:00,x\n2026-03-05 08:00-0500,y\n")
    assert values(found)["a"] == [datetime(2026, 3, 4, 23, 30), datetime(2026, 3, 5, 8)]
    assert "a: The times are in UTC-05:00" in found.notes
    mixed = read("a,b\n2026-03-04T10:00:00+05:30,x\n2026-03-04T04:30:00Z,y\n")
    assert values(mixed)["a"] == [datetime(2026, 3, 4, 4, 30)] * 2


def test_all_columns_are_on_one_clock(read):
    found = values(read("sent,arrived\n2026-03-04T10:00+01:00,2026-03-04T10:00-05:00\n"))
    assert found["arrived"][0] - found["sent"][0] == timedelta(hours=6)


def test_a_named_zone_gives_its_own_times(read, tmp_path):
    moments = [datetime(2026, month, 4, 8, tzinfo=ZoneInfo("Europe/Berlin")) for month in (1, 7)]
    pl.DataFrame({"a": moments}).write_parquet(tmp_path / "a.parquet")
    assert values(read(None, "a.parquet"))["a"] == [moment.replace(tzinfo=None) for moment in moments]


def test_the_machines_zone_makes_no_difference(tmp_path, monkeypatch):
    with duckdb.connect(path := tmp_path / "a.duckdb") as connection:
        connection.execute("CREATE TABLE t AS SELECT '2026-03-04 23:30:00+00'::TIMESTAMPTZ AS a")
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    program = (
        "import sys, pathlib; from kinfold.sources.connectors import open_source\n"
        "from kinfold.core.settings.ingest import IngestSettings\n"
        "settings = IngestSettings(query='SELECT a, a::DATE FROM t')\n"
        "print(*open_source(pathlib.Path(sys.argv[1]), settings).frame.row(0))"
    )
    shown = subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True).stdout
    assert shown == "2026-03-04 23:30:00+00:00 2026-03-04\n"
