"""PostgreSQL, as a real server, and SQLite."""

import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest

from kinfold.core.errors import InputError, UnreachableError
from kinfold.core.settings.ingest import IngestSettings
from kinfold.services.datasets.actions import name_for
from kinfold.services.datasets.status import dataset_status
from kinfold.sources.connectors import open_source
from kinfold.tasks.prefect_tasks import is_passing
from tests.servers import PASSWORD, Relay, files_with
from tests.services.corrections.desk import shipments


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("PGPASSWORD", PASSWORD)


def read(postgres, **settings):
    return open_source(postgres.address(), IngestSettings(**settings)).frame


def test_every_type_arrives_as_its_value(postgres, analyse):
    postgres.execute(
        "CREATE TYPE mood AS ENUM ('calm', 'cross')",
        """CREATE TABLE "Odd ""name" AS SELECT 1.250::numeric AS amount, 'calm'::mood AS mood,
        'ab'::char(5) AS pad,
        '2026-03-01 12:00+02'::timestamptz AS seen, '2026-03-01'::date AS due, interval '90 minutes' AS took,
        '12.5'::money AS fee, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid AS tag, true AS paid,
        '{"a": 1}'::jsonb AS extra, '08:30'::time AS opens, ARRAY[1, 2] AS doors, 0.1::real AS share
        UNION ALL SELECT 'NaN', 'cross', 'c', 'infinity', 'infinity', NULL, NULL, NULL, false,
        NULL, NULL, NULL, NULL""",
    )
    rows = analyse(postgres.address(), {"ingest.table": 'odd "name'}, until="ingest").rows(
        "SELECT * EXCLUDE item_id FROM data.sample ORDER BY item_id"
    )
    assert rows == [
        (
            *(1.25, "calm", "ab", datetime(2026, 3, 1, 10), date(2026, 3, 1), 5400, 12.5),
            *("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", True, '{"a": 1}', "08:30", "1, 2", 0.1),
        ),
        (None, "cross", "c", None, None, None, None, None, False, None, None, None, None),
    ]


def test_a_join_is_read_again_only_when_its_answer_changes(postgres, analyse):
    postgres.replace("orders", shipments())
    postgres.execute("CREATE TABLE trucks AS SELECT DISTINCT truck, length(truck) AS axles FROM orders")
    query = "SELECT * FROM orders o JOIN trucks t ON o.truck = t.truck WHERE goods LIKE '%' -- all\n;"

    def run():
        return analyse(postgres.address(), {"ingest.query": query, "id": "ref"}, until="ingest")

    assert run().value("SELECT count(axles) FROM data.sample") == 120
    postgres.execute("UPDATE orders SET miles = miles WHERE goods = 'toys'")
    assert run().stages["ingest"].outcome == "reused"
    postgres.execute("UPDATE orders SET miles = miles + 1 WHERE ref = 'REF-00000'")
    assert run().stages["ingest"].rows == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT nextval('counter')", "read-only"),
        ("DELETE FROM kept RETURNING *", "syntax"),
        ("WITH gone AS (DELETE FROM kept RETURNING *) SELECT * FROM gone", "data-modifying"),
        ("SELECT nothing FROM kept", '"nothing" does not exist'),
    ],
)
def test_a_query_cannot_write_and_a_wrong_one_is_bad_input(postgres, query, cause):
    postgres.execute(
        "CREATE SEQUENCE IF NOT EXISTS counter", "CREATE TABLE IF NOT EXISTS kept AS SELECT 1 AS n"
    )
    with pytest.raises(InputError, match=cause):
        read(postgres, query=query)
    assert postgres.execute("SELECT count(*) FROM kept") == [(1,)]


def test_a_wrong_password_is_named_but_not_shown(postgres, analyse, workspace, monkeypatch):
    monkeypatch.setenv("WAREHOUSE", "wrong-dummy-password")
    settings = {"ingest.query": "SELECT 1 AS n", "ingest.credentials": "env:WAREHOUSE"}
    with pytest.raises(InputError, match="password authentication failed") as refusal:
        analyse(postgres.address(), settings, until="ingest")
    assert "wrong-dummy" not in str(refusal.value)
    monkeypatch.setenv("WAREHOUSE", PASSWORD)
    monkeypatch.delenv("PGPASSWORD")
    assert analyse(postgres.address(), until="ingest").value("SELECT n FROM data.sample") == 1
    assert files_with(workspace, PASSWORD, "wrong-dummy-password") == []


@pytest.mark.parametrize(
    "words",
    [
        ["postgresql://analyst:hunter2@127.0.0.1:1/db"],
        ["postgresql://127.0.0.1:1/db?password=hunter2"],
        ["postgresql://127.0.0.1:1/db", "--set", "ingest.credentials=hunter2"],
        ["postgresql://127.0.0.1:1/db", "--set", "ingest.endpoint=http://key:hun/hunter2@127.0.0.1:1"],
    ],
)
def test_a_secret_among_the_settings_is_refused_and_not_repeated(kinfold, workspace, words):
    code, output, errors = kinfold("run", *words)
    assert (code, "hunter2" in output + errors, files_with(workspace, "hunter2")) == (2, False, [])


def test_a_password_typed_into_the_file_is_not_shown(workspace):
    workspace.settings_file.put("sample", {"path": "postgresql://analyst:hunter2@127.0.0.1:1/db"})
    assert dataset_status(workspace, "sample", days=0).path == "postgresql://analyst:***@127.0.0.1:1/db"


def test_a_connection_lost_midway_fails_and_deletes_nothing(postgres, analyse):
    postgres.replace("long", shipments(5000))
    with closing(Relay(postgres.port)) as relay:
        first = analyse(postgres.address(relay.port), {"ingest.table": "long"}, until="ingest")
        for relay.allowance in (0, 2_000, 100_000, 280_000):
            with pytest.raises(UnreachableError) as fault:
                analyse(postgres.address(relay.port), until="ingest", accept=True)
            assert is_passing(fault.value)
            assert first.value("SELECT count(*) FROM items") == 5000


def test_each_table_of_a_server_is_a_dataset_of_its_own(workspace):
    address = "postgresql://analyst@127.0.0.1:1/sales?sslmode=disable"
    workspace.settings_file.update("orders", {"path": address, "ingest.table": "orders"})
    names = [name_for(workspace, address, *asked) for asked in (["orders"], ["trucks"], [None, "SELECT 1"])]
    assert names == ["orders", "trucks", "sales"]


def test_sqlite_with_mixed_types_and_changes_that_are_only_in_its_log(analyse, tmp_path):
    path = tmp_path / "ward #1.data"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE labs (seen TEXT, dose); CREATE TABLE other (n);"
            "INSERT INTO labs VALUES ('2026-01-02', 1), ('2026-01-03', 2.5), (NULL, '0')"
        )
        with pytest.raises(InputError, match="holds labs and other"):
            analyse(path, until="ingest")
        rows = analyse(path, {"ingest.table": "labs"}, until="ingest").rows(
            "SELECT seen, dose FROM data.sample"
        )
        assert rows == [(date(2026, 1, 2), 1), (date(2026, 1, 3), 2.5), (None, 0)]
        assert analyse(path, until="ingest").stages["ingest"].outcome == "reused"
        writer.execute("INSERT INTO labs VALUES ('2026-01-04', 4)")
        assert analyse(path, until="ingest").stages["ingest"].rows == 1
        with pytest.raises(InputError, match="syntax"):
            analyse(path, {"ingest.table": None, "ingest.query": "DELETE FROM labs"}, until="ingest")
