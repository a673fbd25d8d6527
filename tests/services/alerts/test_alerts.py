"""Alerts, to a server on loopback."""

from datetime import date, timedelta
from random import Random

import polars as pl
import pytest

from kinfold.core.errors import HeldError, InputError, KinfoldError
from kinfold.services.datasets.status import dataset_status
from tests import servers
from tests.processes import free_port
from tests.services.corrections.desk import Desk, shipments


@pytest.fixture
def inbox(monkeypatch):
    with servers.inbox() as inbox:
        monkeypatch.setenv("KINFOLD_ALERTS", inbox.url)
        yield inbox


@pytest.fixture
def table(workspace, tmp_path):
    shipments().write_csv(tmp_path / "shipments.csv")
    return Desk(workspace, tmp_path / "shipments.csv").run("ingest")


def taken(inbox):
    """The messages since the last call, by what their titles say."""
    found = [(each["title"].partition(": ")[2], each["message"]) for each in inbox.messages]
    inbox.messages.clear()
    assert len(found) == len(dict(found))
    return dict(found)


def attempt(desk, fault):
    with pytest.raises(fault):
        desk.run("ingest", accept=False)


def test_a_hold_and_a_failure_are_told_once_each_time_that_they_begin(inbox, table):
    assert taken(inbox) == {}
    for _ in range(2):
        shipments().with_columns(pl.col("goods").str.head(1)).write_csv(table.path)
        attempt(table, HeldError)
        [(title, body)] = taken(inbox).items()
        assert title == "new data is held back"
        assert "The column goods is recoded" in body
        assert "steel" not in body
        assert body.endswith("http://127.0.0.1:4300/d/sample#checks")
        shipments(125).with_columns(pl.col("goods").str.head(1)).write_csv(table.path)
        attempt(table, HeldError)
        table.path.unlink()
        attempt(table, KinfoldError)
        attempt(table, KinfoldError)
        assert list(taken(inbox)) == ["a run failed"]
        shipments().write_csv(table.path)
        table.run("ingest")
        assert taken(inbox) == {}


def test_a_run_that_a_wrong_setting_fails_is_told_with_its_cause_if_asked(inbox, table, workspace):
    workspace.settings_file.put("sample", {"path": str(table.path), "targt": "x", "alerts": {"quote": True}})
    attempt(table, InputError)
    assert "targt" in taken(inbox)["a run failed"]


def test_a_dead_destination_fails_no_run_and_is_told_later(inbox, table, workspace, monkeypatch):
    with servers.inbox() as second:
        second.status = 500
        monkeypatch.setenv("TEAM", f"json://127.0.0.1:{free_port()}/dummy-hook-token nonsense {second.url}")
        table.set(alerts__to=["env:UNSET", "env:TEAM", "env:KINFOLD_ALERTS"])
        shipments(20).write_csv(table.path)
        attempt(table, HeldError)
        faults = dataset_status(workspace, "sample", days=0).alert_faults
        assert (len(faults), len(taken(inbox)), taken(second)) == (4, 1, {})
        assert servers.files_with(workspace, "dummy-hook-token") == []
        second.status = 200
        attempt(table, HeldError)
        assert (taken(inbox), len(taken(second))) == ({}, 1)
    assert table.run("ingest").value("SELECT arg_max(status, run_id) FROM runs") == "completed"


def test_alerts_can_be_turned_off_and_a_url_is_never_a_setting(inbox, table):
    table.set(alerts__to=[])
    shipments(20).write_csv(table.path)
    attempt(table, HeldError)
    assert taken(inbox) == {}
    with pytest.raises(InputError, match="env:NAME") as refusal:
        table.set(alerts__to=inbox.url)
    assert "dummy-hook-token" not in str(refusal.value)


@pytest.mark.parametrize("quote", [False, True])
def test_a_new_high_finding_and_a_near_deadline(inbox, workspace, tmp_path, forms, quote):
    folder = tmp_path / "contracts"
    forms.write(folder, forms.documents(12))
    desk = Desk(workspace, folder, alerts__quote=quote, alerts__link="https://kinfold.example/")
    desk.run("templates")
    taken(inbox)
    forms.reword(odd := forms.document(70), "shall not disclose", "may disclose")
    (folder / "odd.txt").write_text(forms.text(odd))
    for name, days in (("near", 80), ("far", 200)):
        (folder / f"{name}.txt").write_text(
            f"LEASE\n\n1. Term. This Agreement expires on {date.today() + timedelta(days):%d %B %Y}. "
            "It renews automatically for successive one-year terms unless either party gives 60 days' "
            "prior written notice of non-renewal.\n"
        )
    desk.run("templates")
    told = taken(inbox)
    assert "odd.txt: a clause is changed." in told["new high findings"]
    reason = desk.value("SELECT reason FROM deviations WHERE name = 'odd.txt' AND severity = 'high'")
    assert (reason in told["new high findings"]) == quote
    assert told["notice deadlines are near"].splitlines() == [
        f"near.txt: give notice by {date.today() + timedelta(20)}.",
        "",
        "https://kinfold.example/d/sample/key-terms#renewals",
    ]
    desk.run("templates")
    assert taken(inbox) == {}


def test_a_score_that_fell(inbox, table):
    table.set(target="goods")
    table.run("graph")
    shipments().with_columns(
        pl.Series("goods", Random(0).choices(["toys", "steel", "fuel"], k=120))
    ).write_csv(table.path)
    table.run("graph").run("graph")
    assert "fell from 100.0%" in taken(inbox)["a score fell"]
