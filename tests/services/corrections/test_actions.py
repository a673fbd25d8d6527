"""Entering corrections, and what every reader sees of them before a run."""

import json
from contextlib import closing

import duckdb
import pytest

from kinfold.core.errors import InputError
from kinfold.services.ask import Facilitator
from kinfold.services.corrections.actions import further_effects, undo_edit

TERM = "SELECT value FROM key_terms WHERE name = '5.txt' AND term = $term ORDER BY 1"


def test_values_are_read_or_refused_as_they_are_entered(contracts):
    def enter(term, value):
        contracts.edit("set_key_term", item_id=contracts.item("5.txt"), term=term, value=value)
        return contracts.value(TERM, term=term)

    assert enter("governing_law", "new york") == "New York"
    assert enter("expiry_date", "March 3rd, 2031") == "2031-03-03"
    assert enter("renews_automatically", "No") == "no"
    for term, value, message in [
        ("expiry_date", "next spring", "not a date"),
        ("expiry_date", "2031-02-30", "not a date"),
        ("expiry_date", "03/04/2031", "could be 2031-04-03 or 2031-03-04"),
        ("notice_period", "30", "with its unit"),
        ("renews_automatically", "perhaps", "yes or no"),
        ("governing_lore", "x", "Did you mean 'governing_law'"),
    ]:
        with pytest.raises(InputError, match=message):
            enter(term, value)
    assert len(contracts.statuses()) == 3


def test_parties_are_corrected_one_at_a_time(contracts, kinfold):
    def parties_after(*words):
        assert kinfold("edit", "key-term", "5.txt", "party", *words, "--later")[0] == 0
        return {name for (name,) in contracts.rows(TERM, term="party")}

    first, second = (name for (name,) in contracts.rows(TERM, term="party"))
    assert parties_after("Third Ltd") == {first, second, "Third Ltd"}
    assert parties_after("Other plc", "--replaces", first) == {"Other plc", second, "Third Ltd"}
    assert parties_after(f"{second}e") == {"Other plc", f"{second}e", "Third Ltd"}
    assert parties_after("", "--replaces", "Third Ltd") == {"Other plc", f"{second}e"}
    assert {name for (name,) in contracts.run().rows(TERM, term="party")} == {"Other plc", f"{second}e"}


def test_every_reader_sees_a_waiting_edit_and_its_undoing(contracts, kinfold, tmp_path, workspace):
    [(template_id,)] = contracts.rows("SELECT min(template_id) FROM templates WHERE source = 'form'")
    facilitator = Facilitator(workspace)

    def seen():
        kinfold("export", f"template:{template_id}", "-o", tmp_path / "template.md")
        return [
            "Nothing is owed." in (tmp_path / "template.md").read_text(),
            "Nothing is owed." in kinfold("sql", "SELECT text FROM template_clauses", "--format", "csv")[1],
            facilitator.ask("Which contracts are governed by Texas law?").total == 1,
        ]

    assert seen() == [False] * 3
    kinfold("edit", "clause", template_id, 5, "--text", "Nothing is owed.", "--later")
    kinfold("edit", "key-term", "5.txt", "governing_law", "texas", "--later")
    assert seen() == [True] * 3
    statuses = json.loads(kinfold("sql", "SELECT status FROM edits", "--format", "json")[1])
    assert statuses == [{"status": "waiting"}] * 2
    assert "waiting" in kinfold("edit", "list")[1]
    with closing(duckdb.connect(workspace.results_path, read_only=True)) as published:
        assert published.sql("FROM edits").fetchall() == []
    contracts.run()
    assert (seen(), list(workspace.private.glob("preview*"))) == ([True] * 3, [])
    for edit_id in (1, 2):
        assert kinfold("edit", "undo", edit_id, "--later")[0] == 0
    assert seen() == [False] * 3
    assert kinfold("edit", "list")[1] == "No edit is in force.\n"


def test_chained_merges_lose_no_record(table):
    first, second, third = (row[0] for row in table.rows("SELECT cluster_id FROM clusters WHERE is_default"))
    table.edit("merge_clusters", cluster_id=first, into=second)
    edit_id = table.edit("merge_clusters", cluster_id=second, into=third)
    sizes = "SELECT max(size), count(*) FROM clusters JOIN assignments USING (cluster_id) GROUP BY cluster_id"
    assert table.rows(sizes) == [(120, 120)]
    undo_edit(table.run().workspace, "sample", edit_id)
    assert sorted(table.rows(sizes)) == [(40, 40), (80, 80)]


def test_an_edit_that_is_sent_twice_is_made_once(table):
    first, second, _ = (row[0] for row in table.rows("SELECT cluster_id FROM clusters WHERE is_default"))
    assert len({table.edit("merge_clusters", cluster_id=first, into=second) for _ in range(2)}) == 1


def test_a_dismissal_says_how_many_rules_it_takes_along(table):
    fields = {"rule_id": table.value("SELECT rule_id FROM rules WHERE category = 'relevant'")}
    said = further_effects(table.workspace, "sample", {"kind": "dismiss_rule", **fields})[0]
    table.edit("dismiss_rule", **fields)
    others = table.value("SELECT count(*) - 1 FROM rules WHERE reason LIKE 'Dismissed%'")
    assert said.startswith(f"This also dismisses {others} other rule")


def test_a_move_says_that_the_document_leaves_its_form(contracts, kinfold):
    other = contracts.value(
        "SELECT cluster_id FROM assignments EXCEPT SELECT cluster_id FROM assignments WHERE name = '5.txt'"
    )
    assert kinfold("edit", "move", "5.txt", other, "--later")[1].startswith("5.txt will leave its form")


def test_an_item_that_is_not_in_the_dataset_is_refused(table):
    with pytest.raises(InputError, match="no item 999 in sample"):
        table.edit("move_item", item_id=999, cluster_id=1)
    assert table.statuses() == {}
