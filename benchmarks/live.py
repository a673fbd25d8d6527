"""Running unattended: loading from PostgreSQL, and the growth of a workspace over many runs."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from benchmarks.harness import main, report, seconds
from kinfold.core.settings import DatasetSettings
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.intake.steps.records import read_records
from kinfold.sources.connectors import open_source
from kinfold.storage import Workspace
from kinfold.tasks.chain import RunOptions, open_run, run_chain, stage_named
from tests.servers import PASSWORD, postgres_server

RUNS = int(os.environ.get("RUNS", 100))
ORDERS = """
    CREATE TABLE orders AS SELECT n AS order_no, 'C' || (random() * 5000)::int AS customer,
        (ARRAY['Hull', 'York', 'Bath', 'Ayr'])[1 + n % 4] AS origin, md5((n % 40)::text) AS goods,
        (random() * 9000)::int AS weight, random() * 800 AS km, (random() * 2000)::numeric(8, 2) AS price,
        date '2026-01-01' + n % 365 AS due, timestamptz '2026-01-01' + n * interval '30 s' AS booked,
        random() < 0.2 AS late
    FROM generate_series(1, 1000000) n
"""


def postgres(_: Path) -> None:
    from adbc_driver_postgresql import dbapi

    os.environ["PGPASSWORD"] = PASSWORD
    with postgres_server() as server:
        server.execute(ORDERS, "VACUUM orders")
        values = {"path": server.address(), "ingest": {"table": "orders"}}
        settings = DatasetSettings.model_validate(values)

        def driver() -> None:
            with dbapi.connect(server.uri) as connection, connection.cursor() as cursor:
                cursor.execute("SELECT * FROM orders").fetch_arrow_table()

        def typed() -> None:
            source = open_source(server.address(), settings.ingest)
            assert source.state and read_records(source, settings).height == 1_000_000

        def stage() -> None:
            with tempfile.TemporaryDirectory() as folder:
                (workspace := Workspace(folder)).settings_file.put("orders", values)
                with open_run(workspace, "orders", RunOptions()) as run:
                    run.perform(stage_named("ingest"))

        times = np.min([[seconds(work, 1) for work in (driver, typed, stage)] for _ in range(3)], axis=0)
    report("the driver's seconds", times[0])
    report("fetched, hashed and typed / driver", times[1] / times[0], at_most=2)
    report("the whole ingest stage, in a new workspace / driver", times[2] / times[0], at_most=2)


def _size(workspace: Workspace) -> int:
    return sum(path.stat().st_size for path in workspace.root.rglob("*") if path.is_file())


def _growth(settings: dict, change: Callable[[int], None]) -> None:
    """Without Prefect, whose own records are kept for 30 days whatever a run changes."""
    with tempfile.TemporaryDirectory() as folder:
        (workspace := Workspace(folder)).settings_file.update("sample", settings)
        run_chain(workspace, "sample")
        first = _size(workspace)
        for number in range(RUNS):
            change(number)
            run_chain(workspace, "sample")
            print(f"  {number + 1}: {_size(workspace) / 1e6:.1f} MB", flush=True)
        with workspace.results("sample") as store:
            print(
                store.rows(
                    "SELECT table_name, estimated_size FROM duckdb_tables() WHERE schema_name = 'past'"
                )
            )
        report("MB after the first run", first / 1e6)
        report(f"size after {RUNS} more / after the first", _size(workspace) / first, at_most=2)


def table_growth(data: Path) -> None:
    """In each run, 1% of the customers get another monthly charge."""
    rows, random = pl.read_csv(data / "tables/logistics/churn_telco.csv", infer_schema=False), Random(0)
    with tempfile.TemporaryDirectory() as folder:
        rows.write_csv(path := Path(folder, "churn.csv"))

        def change(_: int) -> None:
            for row in random.sample(range(rows.height), rows.height // 100):
                rows[row, "MonthlyCharges"] = (
                    f"{float(rows[row, 'MonthlyCharges']) * random.uniform(0.9, 1.1):.2f}"
                )
            rows.write_csv(path)

        _growth({"path": str(path), "id": "customerID", "target": "class"}, change)


def document_growth(_: Path) -> None:
    """In each run, 2 of 200 generated contracts are replaced by others."""
    texts = [contract.text for contract in generate_contracts(200 + 2 * RUNS)]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(200):
            Path(folder, f"{number}.txt").write_text(texts[number], encoding="utf-8")

        def change(run: int) -> None:
            for number in (2 * run, 2 * run + 1):
                Path(folder, f"{number % 200}.txt").write_text(texts[200 + number], encoding="utf-8")

        _growth({"path": folder}, change)


if __name__ == "__main__":
    main({"postgres": postgres, "table_growth": table_growth, "document_growth": document_growth})
