from datetime import time, timedelta
from decimal import Decimal

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kinfold.core.errors import InputError
from tests.sources.tables.makers import values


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


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["100000000000000000", "100000000000000001"], [10**17, 10**17 + 1]),
        (["1" + "0" * 29 + "1", "7"], ["1" + "0" * 29 + "1", "7"]),
        (["0.10", "1234.56"], [0.1, 1234.56]),
        (["123456789012345.678", "0.5"], [Decimal("123456789012345.678"), Decimal("0.5")]),
        (["12345678901234567.89", "-1.25"], [Decimal("12345678901234567.89"), Decimal("-1.25")]),
    ],
)
def test_long_decimals_stay_exact(read, tmp_path, written, expected):
    frame = pl.DataFrame({"x": written}).cast(pl.Decimal(38, 3))
    frame.write_parquet(tmp_path / "a.parquet")
    with duckdb.connect(tmp_path / "a.duckdb") as connection:
        connection.execute("CREATE TABLE t AS FROM frame")
    (tmp_path / "a.jsonl").write_text("".join(f'{{"x": {digits}}}\n' for digits in written))
    for name in ("a.parquet", "a.duckdb", "a.jsonl"):
        assert values(read(None, name)) == {"x": expected}


def test_durations_times_and_nested_values_are_named(read, tmp_path):
    columns = {"wait": [timedelta(hours=25)], "opens": [time(8, 30)], "lines": [[{"sku": "é", "n": 2}]]}
    pl.DataFrame(columns).write_parquet(tmp_path / "a.parquet")
    found = read(None, "a.parquet")
    assert values(found) == {"wait": [90_000], "opens": ["08:30"], "lines": ['[{"sku": "é", "n": 2}]']}
    assert "wait: The durations are in seconds" in found.notes
    assert "nested values in lines" in found.notes


def test_every_type_of_a_database_is_read(read, tmp_path):
    cells = {
        "INTERVAL 25 HOURS": 90_000,
        "INTERVAL 1 MONTH": 30 * 86_400,
        "170141183460469231731687303715884105727::HUGEINT": "170141183460469231731687303715884105727",
        "18446744073709551615::UBIGINT": "18446744073709551615",
        "'00000000-0000-0000-0000-00000000000a'::UUID": "00000000-0000-0000-0000-00000000000a",
        "'infinity'::DATE": None,
        "'-infinity'::TIMESTAMP": None,
        "1.1::FLOAT": 1.1,
        "'08:30'::TIME": "08:30",
        "'08:30:00+02'::TIMETZ": "08:30:00+02",
        "union_value(n := 2)": 2,
        "'a'::ENUM('a', 'b')": "a",
    }
    with duckdb.connect(tmp_path / "a.duckdb") as connection:
        connection.execute(
            f"CREATE TABLE t AS SELECT {', '.join(f'{c} AS c{n}' for n, c in enumerate(cells))}"
        )
    assert [column.values[0] for column in read(None, "a.duckdb").values()] == list(cells.values())


@pytest.mark.parametrize("store_schema", [True, False])
def test_a_small_file_of_very_much_text_is_refused(read, tmp_path, store_schema):
    texts = pa.DictionaryArray.from_arrays(pa.repeat(0, 20_000), pa.array(["x" * 30_000]))
    pq.write_table(pa.table({"a": texts}), tmp_path / "a.parquet", store_schema=store_schema)
    with pytest.raises(InputError, match="repeat 572 MB of text"):
        read(None, "a.parquet")


def test_a_small_file_of_very_many_rows_is_refused(read, tmp_path):
    part = pa.table({"a": pa.repeat(1, 10**7)})
    with pq.ParquetWriter(tmp_path / "a.parquet", part.schema, compression="zstd") as writer:
        for _ in range(3):
            writer.write_table(part, row_group_size=10**7)
    with pytest.raises(InputError, match="unpacks to 30,000,000 cells"):
        read(None, "a.parquet")
