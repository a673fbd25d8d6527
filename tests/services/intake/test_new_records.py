from datetime import datetime

import pytest

from kinfold.core.errors import InputError
from kinfold.services.intake.actions.new_records import read_new_records
from tests.sources.tables.makers import Styled, xlsx

KNOWN = "zip,share,wait,level,seen\n" + "".join(
    f"0213{n},{10 + n}%,2{n}:30:00,{n + 0.5},2026-03-04T0{n}:30+01:00\n" for n in range(8)
)


@pytest.fixture
def read_new(analyse, tmp_path):
    (known := tmp_path / "known.csv").write_text(KNOWN)
    workspace = analyse(known, until="ingest").workspace

    def read(name, content):
        (tmp_path / name).write_bytes(content)
        with workspace.results("sample") as store:
            return read_new_records(store, tmp_path / name).rows()

    return read


def test_cells_mean_what_they_did_in_the_dataset(read_new):
    header = ["zip", "share", "wait", "level", "seen"]
    rows = [
        [2134, Styled(0.12, "0%"), Styled(25 / 24, "[h]:mm"), "<LOD", "2026-03-04T07:00Z"],
        [Styled(2135, "00000"), "13%", "1:30", ">ULOQ", "2026-03-04T08:00Z"],
    ]
    assert read_new("new.xlsx", xlsx([header, *rows])) == [
        ("02134", 12, 25, 0, datetime(2026, 3, 4, 8)),
        ("02135", 13, 1.5, 7.5, datetime(2026, 3, 4, 9)),
    ]
    assert read_new("one.json", b'{"level": "ND", "lines": [{"n": 1}, {"n": 2}]}') == [(0,)]


def test_formulas_without_results_are_refused(read_new):
    with pytest.raises(InputError, match="formulas in level were never calculated"):
        read_new("new.xlsx", xlsx([["share", "level"], [1, "=A2*2"], [2, "=A3*2"]]))
