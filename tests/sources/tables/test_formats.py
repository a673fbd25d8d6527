import random
from datetime import date, datetime, timedelta

import duckdb
import polars as pl
import pytest

from kinfold.core.errors import InputError
from tests.sources.tables.makers import VALUES, WRITERS, values


def test_other_formats_give_the_same_table(read, tmp_path):
    frame = pl.DataFrame(VALUES, strict=False)
    frame.write_parquet(tmp_path / "a.parquet")
    frame.write_ndjson(tmp_path / "a.jsonl")
    frame.write_excel(tmp_path / "a.xlsx", position="B3")
    with duckdb.connect(tmp_path / "a.duckdb") as connection:
        connection.execute("CREATE TABLE orders AS FROM frame")
    for name in ("a.parquet", "a.jsonl", "a.xlsx", "a.duckdb"):
        assert values(read(None, name)) == VALUES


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


def random_table(generator):
    kinds = {
        "weight": lambda: round(generator.uniform(1, 900), 3),
        "count": lambda: generator.randrange(-5, 10**9),
        "dose": lambda: generator.random() * 10 ** generator.randrange(-12, 9),
        "town": lambda: generator.choice(["Köln", "A & B <north>", '5" pipe, bent', "東京", "x_y"]),
        "ward": lambda: f"0{generator.randrange(1000)}",
        "day": lambda: date(1950, 1, 1) + timedelta(generator.randrange(40_000)),
        "seen": lambda: datetime(2026, 1, 1) + timedelta(seconds=generator.randrange(10**8)),
        "paid": lambda: generator.random() < 0.5,
    }
    names = generator.sample(list(kinds), len(kinds))
    return names, [[None if generator.random() < 0.1 else kinds[name]() for name in names] for _ in range(40)]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("seed", range(4))
def test_a_table_reads_back_the_same_from_each_format(read, name, seed):
    names, rows = random_table(random.Random(seed))
    found, written = (
        values(read(WRITERS[name]([names, *rows]), name)),
        dict(zip(names, zip(*rows, strict=True), strict=True)),
    )
    assert list(found) == names
    doses = [[dose or 0 for dose in table.pop("dose")] for table in (found, written)]
    assert doses[0] == pytest.approx(doses[1], rel=1e-14, abs=0)
    assert found == {name: list(cells) for name, cells in written.items()}


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.ods", "2003.xls", "a.jsonl", "rows.json"])
def test_a_stored_number_follows_no_convention(read, name):
    rows = [["item", "weight", "price"], ["a", 1.234, "1,50"], ["b", 2.125, "2,75"], ["c", "n/a", "3,10"]]
    rows += [["d", "1.250,5", 4.125], ["e", 12.625, "1.000"]]
    found = values(read(WRITERS[name](rows), name, decimal=","))
    assert found["weight"] == [1.234, 2.125, None, 1250.5, 12.625]
    assert found["price"] == [1.5, 2.75, 3.1, 4.125, 1000]


def test_stored_numbers_tell_the_size_of_one_that_was_typed_as_text(read):
    for stored, meant in [([900, 1400, 2100.5], 1250), ([0.9, 1.4, 2.1], 1.25)]:
        rows = [["item", "kg"], *([f"i{n}", cell] for n, cell in enumerate([*stored, "1,250"]))]
        assert values(read(WRITERS["a.xlsx"](rows), "a.xlsx"))["kg"] == [*stored, meant]


def test_a_stored_number_stays_one_beside_a_file_of_text(read, tmp_path):
    (folder := tmp_path / "months").mkdir()
    (folder / "1.parquet").write_bytes(WRITERS["a.parquet"]([["a", "b"], [1.234, date(2026, 3, 4)]]))
    (folder / "2.csv").write_text("a;b\n2,5;25/04/2026\n")
    assert values(read(None, "months")) == {"a": [1.234, 2.5], "b": [date(2026, 3, 4), date(2026, 4, 25)]}


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_read_or_refused(read, name):
    generator = random.Random(name)
    names, rows = random_table(generator)
    data = WRITERS[name]([names, *rows[:8]])
    data, refused = data.encode() if isinstance(data, str) else data, 0
    for attempt in range(24):
        start = generator.randrange(len(data))
        end = len(data) if attempt % 3 == 0 else start + 20
        try:
            assert read(data[:start] + generator.randbytes(attempt % 2 * 20) + data[end:], name)
        except InputError:
            refused += 1
    assert refused or name in ("a.csv", "web.xls")
