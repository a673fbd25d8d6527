"""Documents and tables in a real S3-compatible server."""

import io
import re
import zipfile
from contextlib import closing

import pytest

from kinfold.core.errors import InputError, KinfoldError, UnreachableError
from kinfold.sources.connectors.bucket import offline_session
from tests.servers import KEY, SECRET, Relay, files_with
from tests.services.corrections.desk import shipments


@pytest.fixture
def relay(s3):
    with closing(Relay(s3.port)) as relay:
        yield relay


@pytest.fixture
def ingest(s3, relay, analyse, monkeypatch):
    monkeypatch.setenv("BUCKET_KEYS", f"{KEY}:{SECRET}")
    access = {"ingest.endpoint": s3.endpoint(relay.port), "ingest.credentials": "env:BUCKET_KEYS"}

    def run(path, settings=None, **options):
        relay.sent.clear()
        return analyse(f"s3://data/{path}", access | (settings or {}), until="ingest", **options)

    return run


def downloads(relay):
    return re.findall(r"GET /data/(\S+)", relay.sent.decode())


def lease(number):
    return f"LEASE\n\n1. Rent. The tenant pays {number} dollars a month to the landlord.\n".encode()


@pytest.mark.slow
def test_over_a_thousand_objects_are_downloaded_once_and_a_lost_connection_deletes_none(s3, relay, ingest):
    s3.files.pipe({f"data/leases/{n % 3}/{n}.txt": lease(n) for n in range(1050)}, batch_size=8)
    s3.files.pipe({"data/leases/.hidden": b"x", "data/leases-old/0.txt": lease(0)})
    first = ingest("leases")
    assert first.rows("SELECT count(*), min(name) FROM items") == [(1050, "0/0.txt")]

    assert ingest("leases").stages["ingest"].outcome == "reused"
    assert downloads(relay) == []
    listing = relay.allowance = 10**9
    ingest("leases")
    listing -= relay.allowance

    s3.files.pipe({f"data/leases/0/{n}.txt": lease(n + 5000) * 200 for n in (0, 3)})
    for relay.allowance in (listing // 2, listing - 5000, listing + 6000):
        with pytest.raises(UnreachableError):
            ingest("leases", accept=True)
        assert first.value("SELECT count(*) FROM items") == 1050
    relay.allowance = 10**9
    assert ingest("leases").stages["ingest"].rows == 2
    assert sorted(downloads(relay)) == ["leases/0/0.txt", "leases/0/3.txt"]


def test_a_table_a_folder_of_tables_and_an_archive_with_labels(s3, ingest):
    parts = {f"data/orders/{n}.csv": shipments(20, 20 * n).write_csv().encode() for n in range(2)}
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("a.txt", lease(1))
    s3.files.pipe(
        parts | {"data/box.zip": archive.getvalue(), "data/labels.csv": b"file,kind\na.txt,lease\n"}
    )
    assert ingest("orders/0.csv").value("SELECT count(*) FROM data.sample") == 20
    assert ingest("orders/").value("SELECT count(*) FROM data.sample") == 40
    labelled = ingest("box.zip", {"ingest.labels": "s3://data/labels.csv"})
    assert labelled.rows("SELECT name, kind FROM items JOIN data.sample USING (item_id)") == [
        ("a.txt", "lease")
    ]


def test_wrong_or_missing_credentials_and_a_wrong_path_are_named(s3, ingest, workspace, monkeypatch):
    s3.files.pipe("data/one/a.txt", lease(1))
    with pytest.raises(KinfoldError, match="nothing under s3://data/none"):
        ingest("none")
    with pytest.raises(InputError, match="no credentials"):
        ingest("one", {"ingest.credentials": None})
    monkeypatch.setenv("BUCKET_KEYS", f"{KEY}:wrong-dummy-secret")
    with pytest.raises(InputError, match="was refused"):
        ingest("one")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", KEY)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    assert ingest("one", {"ingest.credentials": None}).rows("SELECT name FROM items") == [("a.txt",)]
    assert files_with(workspace, KEY, SECRET, "wrong-dummy-secret") == []


def test_the_client_has_no_provider_that_asks_a_metadata_address():
    providers = offline_session().get_component("credential_provider").providers
    names = [type(provider).__name__ for provider in providers]
    assert "AioEnvProvider" in names
    assert [name for name in names if "Metadata" in name or "Container" in name] == []
