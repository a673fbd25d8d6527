"""After the next run, no table and no file of the workspace has a deleted document's words."""

import duckdb
import pytest

from tests.processes import kinfold
from tests.services.corrections.desk import Desk, policies, write_policies

SECRETS = ("zanzibarite", "quokkaville")


def traces(workspace):
    """DuckDB may compress text, so its tables are read as well as the bytes of every file."""
    found = set()
    for path in (path for path in workspace.root.rglob("*") if path.is_file()):
        if any(word.encode() in path.read_bytes().lower() for word in SECRETS):
            found.add(path.name)
        if path.suffix == ".duckdb":
            with duckdb.connect() as connection:
                connection.execute(f"ATTACH '{path}' AS held (READ_ONLY)")
                for (table,) in connection.sql(
                    "SELECT schema_name || '.' || table_name FROM duckdb_tables()"
                ).fetchall():
                    if any(
                        word in str(connection.sql(f"FROM held.{table}").fetchall()).lower()
                        for word in SECRETS
                    ):
                        found.add(table)
    return found


@pytest.fixture
def desk(workspace, tmp_path):
    """Three leases have a title of their own. One more arrives with changed wording."""
    texts = policies(12)
    folder = write_policies(tmp_path / "contracts", texts)
    for number in range(3):
        lease = f"ZANZIBARITE LEASE\n\n1. Rent. The tenant pays {number + 5}00 dollars a month for the mine."
        (folder / f"secret {number}.txt").write_text(
            lease + " The landlord keeps the roof and the walls in repair." * 3
        )
    desk = Desk(workspace, folder)
    assert kinfold(workspace, "run").returncode == 0
    (folder / "secret policy.txt").write_text(
        texts[0]
        .replace("shall", "shall not, in Quokkaville,", 3)
        .replace(" must ", " must not, in Quokkaville, ")
    )
    assert kinfold(workspace, "run").returncode == 0
    secret = (
        "SELECT deviation_id FROM deviations WHERE name = 'secret policy.txt' AND reason ILIKE '%quokka%'"
    )
    desk.edit("accept_deviation", deviation_id=desk.value(secret))
    desk.edit(
        "rename_cluster",
        cluster_id=desk.value("SELECT cluster_id FROM clusters WHERE name ILIKE '%zanzibarite%'"),
        name="Mines",
    )
    assert {"store.wordings", "log.changes", "store.clusters"} <= traces(workspace)
    return desk


def test_deleted_documents_and_then_a_removed_dataset_leave_nothing(desk, workspace):
    held = {path: path.read_bytes() for path in desk.path.glob("secret*")}
    for path in held:
        path.unlink()
    assert kinfold(workspace, "run").returncode == 0
    assert traces(workspace) == set()
    assert set(desk.statuses().values()) == {"lapsed"}

    for path, data in held.items():
        path.write_bytes(data)
    assert desk.run().statuses()[1] == "applied"
    assert kinfold(workspace, "remove", "sample", "--yes").returncode == 0
    assert traces(workspace) == set()


def test_a_form_that_lasts_loses_a_name_that_only_deleted_documents_had(workspace, tmp_path):
    titles = ["ZANZIBARITE POLICY"] * 7 + ["PLAIN POLICY"] * 5
    texts = [title + text[text.index("\n") :] for title, text in zip(titles, policies(12), strict=True)]
    desk = Desk(workspace, write_policies(tmp_path / "contracts", texts)).run("graph")
    assert "store.clusters" in traces(workspace)
    for number in range(7):
        (desk.path / f"{number}.txt").unlink()
    desk.run("graph")
    assert traces(workspace) == set()
