"""A correction stays with its own subject, lapses without it, and returns with it."""

import shutil

import polars as pl
import pytest

from kinfold.services.corrections.actions import confirm_edit
from tests.cases import first_always
from tests.services.corrections.desk import policies, shipments

CORRECTED = "SELECT name FROM key_terms WHERE value = 'Jersey' ORDER BY 1"
URGENT = "SELECT ref FROM descriptors JOIN data.sample USING (item_id) WHERE term = 'urgent'"
MINE = """
    SELECT DISTINCT goods FROM memberships JOIN data.sample USING (item_id) JOIN clusters USING (cluster_id)
    WHERE name = 'Mine' AND NOT is_second
"""


def set_law(desk, name):
    return desk.edit("set_key_term", item_id=desk.item(name), term="governing_law", value="Jersey")


@pytest.mark.parametrize("results_too", [False, True])
@pytest.mark.slow
def test_every_kind_outlives_a_lost_state(contracts, results_too):
    desk = contracts
    set_law(desk, "5.txt")
    (home,), (other,) = desk.rows("SELECT DISTINCT cluster_id FROM assignments ORDER BY 1 LIMIT 2")
    desk.edit("rename_cluster", cluster_id=home, name="Mine")
    desk.edit(
        "move_item",
        item_id=desk.value(f"SELECT max(item_id) FROM assignments WHERE cluster_id = {other}"),
        cluster_id=home,
    )
    [(template_id, key)] = desk.rows(
        "SELECT template_id, clause_key FROM template_clauses "
        "WHERE form_id > 0 AND position = 5 ORDER BY 1 LIMIT 1"
    )
    desk.edit("edit_template_clause", template_id=template_id, clause_key=key, text="Nothing is owed.")
    desk.edit(
        "accept_deviation",
        deviation_id=desk.value("SELECT deviation_id FROM deviations WHERE kind = 'added'"),
    )
    effects = f"""
        ({CORRECTED})
        UNION ALL SELECT a.name FROM assignments a JOIN clusters c USING (cluster_id) WHERE c.name = 'Mine'
        UNION ALL SELECT name || kind FROM all_deviations WHERE accepted
        UNION ALL SELECT heading FROM template_clauses WHERE text = 'Nothing is owed.' ORDER BY 1
    """
    before = desk.run().rows(effects)
    desk.lose_state(results_too)
    (desk.path / "0 first.txt").write_text(
        "Minutes\n\nThe committee met, and agreed to meet again in the spring."
    )
    assert [row for row in desk.run().rows(effects) if row != ("0 first.txt",)] == before
    assert set(desk.statuses().values()) == {"applied"}


def test_a_document_that_leaves_comes_back_renamed_and_edited(contracts):
    desk, edit_id = contracts, set_law(contracts, "5.txt")
    assert desk.statuses() == {edit_id: "waiting"}
    text = (desk.path / "5.txt").read_text()
    (desk.path / "5.txt").unlink()
    assert (desk.run().statuses(), desk.rows(CORRECTED)) == ({edit_id: "lapsed"}, [])
    (desk.path / "final.txt").write_text(text + "\nRead and approved.\n")
    assert (desk.run().statuses(), desk.rows(CORRECTED)) == ({edit_id: "applied"}, [("final.txt",)])


def test_it_stays_with_the_edited_original_and_not_with_the_copy(contracts):
    set_law(desk := contracts, "5.txt")
    (desk.run().path / "archive").mkdir()
    shutil.copy(desk.path / "5.txt", desk.path / "archive")
    (desk.path / "5.txt").write_text((desk.path / "5.txt").read_text() + "\nRead and approved.\n")
    assert desk.run().rows(CORRECTED) == [("5.txt",)]


@pytest.mark.slow
def test_it_does_not_pass_to_a_copy_that_was_always_there(contracts):
    shutil.copy(contracts.path / "5.txt", contracts.path / "twin.txt")
    edit_id = set_law(desk := contracts.run(), "5.txt")
    (desk.path / "5.txt").unlink()
    assert (desk.run().statuses(), desk.rows(CORRECTED)) == ({edit_id: "lapsed"}, [])


@pytest.mark.parametrize("other", first_always(range(12, 16)))
def test_another_contract_under_its_name_is_doubtful_until_confirmed(contracts, kinfold, other):
    desk, edit_id = contracts, set_law(contracts, "5.txt")
    (desk.path / "5.txt").write_text(policies(16)[other])
    assert (desk.run().statuses(), desk.rows(CORRECTED)) == ({edit_id: "doubtful"}, [])
    assert f"Edit {edit_id} is doubtful: Set the governing law of 5.txt" in kinfold("status")[1]
    confirm_edit(desk.workspace, "sample", edit_id)
    assert (desk.run().statuses(), desk.rows(CORRECTED)) == ({edit_id + 1: "applied"}, [("5.txt",)])


def test_a_recognised_identifier_keys_the_records_which_keep_their_row_numbers(table):
    desk, rows = table, shipments()
    item_id = desk.item("7")
    desk.edit("set_descriptor_term", item_id=item_id, term="urgent", present=True)
    rows.with_columns(pl.col("weight") + 1).reverse().write_csv(desk.path)
    assert desk.run().rows(URGENT) == [(rows["ref"][6],)]
    assert desk.item("114") == item_id


@pytest.mark.slow
def test_a_row_counter_that_is_numbered_anew_carries_no_edit_along(table):
    desk, rows = table, shipments().rename({"ref": "was"}).drop("was")
    rows.with_row_index("ref", 1).write_csv(desk.path)
    edit_id = desk.run().edit("set_descriptor_term", item_id=desk.item("7"), term="urgent", present=True)
    rows.slice(3).with_row_index("ref", 1).write_csv(desk.path)
    assert desk.run().rows(URGENT) == ([(4,)] if desk.statuses()[edit_id] == "applied" else [])


@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.slow
def test_renamed_headers_lose_nothing(table, keyed):
    desk, rows = table, shipments() if keyed else shipments().drop("ref")
    rows.write_csv(desk.path)
    desk.set(id="ref" if keyed else None)
    item_id = desk.run().value("SELECT item_id FROM data.sample WHERE weight = $w", w=rows["weight"][6])
    desk.edit("set_descriptor_term", item_id=item_id, term="urgent", present=True)
    desk.edit("dismiss_rule", rule_id=desk.value("SELECT rule_id FROM rules WHERE category = 'relevant'"))
    desk.edit(
        "rename_cluster",
        cluster_id=desk.value(f"SELECT cluster_id FROM assignments WHERE item_id = {item_id}"),
        name="Mine",
    )
    desk.lose_state(results_too=True)
    rows.reverse().rename({name: f"new {name}" for name in rows.columns if name != "goods"}).write_csv(
        desk.path
    )
    desk.set(id="new ref" if keyed else None)
    assert set(desk.run().statuses().values()) == {"applied"}
    assert desk.rows(URGENT.replace("SELECT ref", 'SELECT "new weight"')) == [(rows["weight"][6],)]
    assert desk.rows(MINE) == [("toys",)]


def test_a_name_returns_after_a_half_written_export_and_another_count(table):
    desk, rows = table, shipments()
    edit_id = desk.edit(
        "rename_cluster",
        cluster_id=desk.value("SELECT cluster_id FROM assignments WHERE name = '1'"),
        name="Mine",
    )
    rows.filter(goods="fuel").head(12).write_csv(desk.path)
    assert (desk.run().statuses(), desk.rows(MINE)) == ({edit_id: "lapsed"}, [])
    rows.write_csv(desk.path)
    desk.set(cluster__count=1)
    assert desk.run().rows(MINE) in ([], [("toys",)])
    desk.set(cluster__count=None)
    assert (desk.run().statuses(), desk.rows(MINE)) == ({edit_id: "applied"}, [("toys",)])


def test_a_name_outlasts_all_the_members(table):
    table.edit(
        "rename_cluster",
        cluster_id=table.value("SELECT cluster_id FROM assignments WHERE name = '1'"),
        name="Mine",
    )
    for week in (1, 2):
        shipments(first=300 * week).write_csv(table.path)
        assert table.run().rows(MINE) == [("toys",)]
