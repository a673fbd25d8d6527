import shutil
import sqlite3
import stat
import threading
from contextlib import closing

import duckdb
import pytest

from kinfold.core.edits import RenameCluster
from kinfold.core.errors import InputError, KinfoldError
from kinfold.storage import Workspace, migrations
from kinfold.storage.database import open_state
from kinfold.storage.password import password_path, read_password


def write_settings(workspace, text, encoding="utf-8"):
    workspace.root.mkdir(exist_ok=True)
    workspace.settings_file.path.write_text(text, encoding=encoding)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("targt = 'x'", "no setting 'targt'. Did you mean 'target'"),
        ("schedule = {crom = '* * * * *'}", "Did you mean 'schedule.cron'"),
        ("ignore = 'x'", "ignore = 'x' is wrong: input should be a valid list"),
        ("schedule = {cron = 'daily'}", "schedule.cron = 'daily' is wrong"),
        ("schedule = {cron = '0 6 * * *', timezone = 'Mars/Olympus'}", "not a time zone"),
        ("schedule = {cron = '0 0 6 * * *'}", "write five fields"),
        ("schedule = {interval = '500 ms'}", "write a number of seconds"),
        ("schedule = {interval = '1 month'}", "write a number of seconds"),
        ("schedule = {interval = true}", "write a number of seconds"),
        ("schedule = {}", "either cron or interval"),
        ("target = ", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(workspace, line, message):
    write_settings(workspace, f"[datasets.a]\npath = 'x'\n{line}\n")
    with pytest.raises(InputError, match=message) as refusal:
        workspace.settings("a")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("90", 90),
        ("'15 minutes'", 900),
        ("'1h'", 3600),
        ("'2 days'", 172_800),
        ("'30 s'", 30),
        ("'2 hrs'", 7200),
    ],
)
def test_intervals_are_read_as_people_write_them(workspace, written, seconds):
    write_settings(workspace, f"[datasets.a]\npath = 'x'\nschedule.interval = {written}\n")
    assert workspace.settings("a").schedule.interval.total_seconds() == seconds


def test_one_datasets_wrong_setting_leaves_the_others_usable(workspace):
    write_settings(workspace, "[datasets.a]\npath = 'x'\nnope = 1\n[datasets.b]\npath = 'y'\n", "utf-8-sig")
    assert workspace.settings("b").path == "y"


def test_an_update_keeps_the_users_comments(workspace):
    write_settings(workspace, "[datasets.a]\npath = 'x'  # the shared drive\n")
    workspace.settings_file.update("a", {"target": "class", "schedule.interval": 60})
    assert "# the shared drive" in workspace.settings_file.path.read_text()
    assert workspace.settings("a").target == "class"


def test_settings_that_prove_bad_are_taken_back(workspace):
    write_settings(workspace, before := "[datasets.a]\npath = 'x'  # kept\n")
    with pytest.raises(InputError), workspace.settings_file.trying("a", {"target": "nope"}):
        assert workspace.settings("a").target == "nope"
        raise InputError("no such column")
    assert workspace.settings_file.path.read_text() == before


def test_names_that_sql_would_confuse_are_refused(workspace):
    workspace.settings_file.update("orders", {"path": "x"})
    with pytest.raises(InputError, match="apart"):
        workspace.settings_file.update("Orders", {"path": "y"})


def test_each_file_of_a_newer_workspace_is_refused(workspace):
    newer = migrations.FORMAT + 1
    with workspace.writing("a") as store:
        store.execute("INSERT INTO log.migrations VALUES ($newer)", newer=newer)
    shutil.copy(workspace.state_path, workspace.results_path)
    with closing(sqlite3.connect(workspace.decisions_path)) as decisions:
        decisions.execute(f"PRAGMA user_version = {newer}")
    attempts = [
        workspace.open_results,
        lambda: open_state(workspace.state_path),
        lambda: workspace.edits.in_force("a"),
        lambda: (write_settings(workspace, f"format = {newer}\nfuture = 1"), workspace.datasets()),
    ]
    for attempt in attempts:
        with pytest.raises(InputError, match=r"newer Kinfold .* Upgrade"):
            attempt()


def test_a_migration_is_backed_up_and_commits_whole_or_not_at_all(workspace, tmp_path, monkeypatch):
    with workspace.writing("a") as store:
        store.new_ids("item", 5)
    folder = tmp_path / "next"
    folder.mkdir()
    monkeypatch.setattr(migrations, "FOLDERS", [*migrations.FOLDERS, folder])
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)

    (folder / "step.sql").write_text("UPDATE log.counters SET last = last * 10; SELECT error('broken');")
    with pytest.raises(duckdb.Error, match="broken"):
        open_state(workspace.state_path)
    (folder / "step.sql").write_text("UPDATE log.counters SET last = last * 10;")
    for _ in range(2):
        with workspace.writing("a") as store:
            assert store.value("SELECT last FROM log.counters") == 50
    [backup] = workspace.private.glob("state.format-*")
    with duckdb.connect(backup, read_only=True) as before:
        assert before.execute("SELECT last FROM log.counters").fetchall() == [(5,)]


def test_a_second_writer_waits_its_turn(workspace):
    order, waiting = [], threading.Event()

    def second():
        with Workspace(workspace.root).locked(waiting.set):
            order.append("second")

    with workspace.locked():
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(10)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_edits_are_kept_in_order_until_undone(workspace):
    first, _ = (workspace.edits.add("a", RenameCluster(cluster_id=1, name=name)) for name in ("One", "Two"))
    workspace.edits.add("b", RenameCluster(cluster_id=2, name="Other"))
    assert [stored.fields["name"] for stored in workspace.edits.in_force("a")] == ["One", "Two"]
    workspace.edits.undo("a", first)
    assert [stored.fields["name"] for stored in workspace.edits.in_force("a")] == ["Two"]
    with pytest.raises(InputError, match="no edit"):
        workspace.edits.undo("a", first)


def test_only_its_owner_reads_the_password(workspace):
    password = read_password(workspace)
    assert stat.S_IMODE(password_path(workspace).stat().st_mode) == 0o600
    password_path(workspace).chmod(0o644)
    assert read_password(workspace) == password
    assert stat.S_IMODE(password_path(workspace).stat().st_mode) == 0o600


def test_a_rewritten_file_keeps_its_permissions_and_its_link(workspace, tmp_path):
    (kept := tmp_path / "kept.toml").write_text("")
    kept.chmod(0o600)
    workspace.root.mkdir()
    workspace.settings_file.path.symlink_to(kept)
    workspace.settings_file.update("a", {"path": "x"})
    assert "[datasets.a]" in kept.read_text()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_source_that_is_a_link_is_followed_by_each_run(workspace, tmp_path):
    (link := tmp_path / "latest.csv").symlink_to(tmp_path / "may.csv")
    assert workspace.resolve(workspace.portable(link)) == link


def test_damaged_results_are_named_with_the_fix(workspace):
    workspace.root.mkdir()
    workspace.results_path.write_bytes(b"damaged" * 5000)
    with pytest.raises(KinfoldError, match=r"results.duckdb.*kinfold run$"):
        workspace.open_results()
