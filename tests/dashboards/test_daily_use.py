"""Lists, corrections and their reach, in headless Chromium."""

import io
import re
from datetime import UTC, datetime

import docx
import polars as pl
import pytest
from playwright.sync_api import expect

from kinfold.flows.launcher import Launcher, LaunchFailure
from kinfold.services.corrections.actions import record_edit
from kinfold.tasks.chain import RunOptions, run_chain
from tests.dashboards.test_browser import go, visiting
from tests.processes import eventually, query

expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def launchers(monkeypatch):
    """No run starts, so that all that a page shows of an edit is shown before one."""
    found = []
    monkeypatch.setattr(Launcher, "start", lambda launcher, dataset: found.append(launcher))
    return found


def cells(page, table, index):
    return page.locator(f"#{table} tbody tr td:nth-child({index})").all_inner_texts()


def all_pages(page, table, index):
    found = cells(page, table, index)
    while (later := page.locator(f"#{table} a[rel=next]")).count():
        page.goto(later.evaluate("link => link.href"))
        found += cells(page, table, index)
    return [text.strip() for text in found]


def test_lists_sort_filter_and_download_what_they_show(site):
    people = pl.DataFrame(
        {"sex": ["male", "female", "female"] * 40, "age": [20 + n * 7 % 50 for n in range(120)]}
    )
    people.write_csv(site.workspace.root / "people.csv")
    site.workspace.settings_file.update("people", {"path": "people.csv"})
    run_chain(site.workspace, "people", RunOptions(overrides={"rules.most_relevant": 3}), until="rules")
    with visiting(site, "people") as page:
        expect(page.locator("#schedule")).to_contain_text("no schedule")
        assert "kinfold " not in page.locator("main").inner_text()
        page.locator("#runs tbody a").first.click()
        expect(page.locator("#overrides")).to_contain_text("rules.most_relevant")
        assert not re.search("[0-9a-f]{32}", page.locator("main").inner_text())

        go(page, "Records")
        page.get_by_label("Find in items").fill("male")
        page.keyboard.press("Enter")
        expect(page.locator(".pager")).to_contain_text("of 40")
        page.get_by_label("Column to filter").select_option("age")
        page.get_by_label("Value to filter by").fill("> 59.5")
        page.keyboard.press("Enter")
        wanted = people.with_row_index("row", 1).filter(pl.col("age") >= 60, sex="male")
        expect(page.locator(".pager")).to_contain_text(f"of {wanted.height}")
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        assert pl.read_csv(download.value.path()).select(wanted.columns).rows() == wanted.rows()

        page.goto(f"{site.address}/d/people/rows/assignments?rows.sort=cluster")
        assert sorted(map(int, all_pages(page, "rows", 1))) == list(range(1, 121))
        assert " id" not in page.locator("#rows thead").inner_text().lower()


def test_severities_and_periods_sort_by_meaning_and_the_grid_keeps_its_first_column(site):
    with visiting(site, "demo_contracts", viewport={"width": 1100, "height": 700}) as page:
        go(page, "Deviations")
        page.get_by_role("link", name="Severity").click()
        page.wait_for_url(re.compile("sort=severity"))
        order = ["high", "medium", "low"]
        assert (severities := all_pages(page, "deviations", 2)) == sorted(severities, key=order.index)

        for name, period in [("1", "2 years"), ("2", "18 months"), ("3", "900 days")]:
            item_id = query(
                site.workspace, f"SELECT item_id FROM items WHERE name = 'policy-0000{name}.txt'"
            )[0][0]
            fields = {"kind": "set_key_term", "item_id": item_id, "term": "term", "value": period}
            record_edit(site.workspace, "demo_contracts", fields)
        page.goto(f"{site.address}/d/demo_contracts/key-terms?terms.sort=term&terms.order=down")
        assert [text.strip()[11] for text in cells(page, "terms", 1)[:3]] == ["3", "1", "2"]
        first = page.locator("#terms td").first
        left = first.bounding_box()["x"]
        assert page.locator("#terms .scroll").evaluate("grid => (grid.scrollLeft = 300, grid.scrollLeft)") > 0
        assert first.bounding_box()["x"] == left


def test_a_documents_terms_are_checked_and_the_reader_keeps_their_place(site):
    with visiting(site, "demo_contracts", viewport={"width": 1300, "height": 700}) as page:
        page.goto(f"{site.address}/d/demo_contracts/named?name=policy-00001.txt")
        page.evaluate("scrollTo(0, 900)")
        expect(page.locator("#deviations")).to_be_in_viewport()
        page.get_by_text("Correct a key term").click()
        page.get_by_label("Key term", exact=True).select_option("governing_law")
        page.get_by_role("button", name="Save").first.click()
        assert site.workspace.edits.in_force("demo_contracts") == []
        page.get_by_label("Its value").fill("new york")
        place = page.evaluate("scrollY")
        page.get_by_role("button", name="Save").first.dblclick()
        expect(page.locator("#key-terms dl")).to_contain_text("New York")
        page.wait_for_function(f"Math.abs(scrollY - {place}) < 5")
        assert len(site.workspace.edits.in_force("demo_contracts")) == 1

        page.get_by_text("Correct a party").click()
        first, second = page.get_by_label(re.compile("^Name of")).all()
        other = second.input_value()
        first.fill("Acme Ltd")
        page.keyboard.press("Enter")
        expect(page.locator("#key-terms dl")).to_contain_text("Acme Ltd")
        expect(page.locator("#key-terms dl")).to_contain_text(other)

        go(page, "Overview")
        page.get_by_role("link", name="Corrections that are waiting").click()
        page.get_by_role("row").filter(has_text="New York").get_by_role("button", name="Undo").click()
        expect(page.locator("#edits tbody tr")).to_have_count(1)
        assert query(site.workspace, "FROM key_terms WHERE value = 'New York' AND corrected") == []


def test_merges_say_what_they_do_and_a_template_is_the_same_everywhere(site):
    with visiting(site, "demo_contracts") as page:
        go(page, "Templates")
        page.locator("#templates tbody a").first.click()
        expect(page.locator("#slots")).to_be_visible()
        clauses = page.locator("#wording > .clause")
        before = clauses.evaluate_all("all => all.map((each) => each.id)")
        for clause, button in [(before[2], "Drop"), (before[6], "Move up")]:
            wording = page.locator(f"#{clause} > .wording").inner_text()
            page.locator(f"#{clause} summary").click()
            with page.expect_navigation():
                page.locator(f"#{clause}").get_by_role("button", name=button).click()
            if button == "Drop":
                dropped = wording[:40]
        after = [*before[:2], *before[3:5], before[6], before[5], *before[7:]]
        assert clauses.evaluate_all("all => all.map((each) => each.id)") == after
        with page.expect_download() as download:
            page.get_by_role("link", name="Word").click()
        paragraphs = docx.Document(io.BytesIO(download.value.path().read_bytes())).paragraphs
        assert wording[:30] in (text := " ".join(each.text for each in paragraphs))
        assert dropped not in text

        for _ in range(2):
            go(page, "Clusters")
            page.locator("#clusters tbody a").first.click()
            page.get_by_text("Rename or merge").click()
            page.get_by_role("button", name="Merge").click()
            expect(page.get_by_text("will go, and its")).to_be_visible()
            page.get_by_role("button", name="Go ahead").click()
            page.wait_for_url(re.compile("/clusters$"))
        assert sum(map(int, cells(page, "clusters", 2))) == 120
        page.locator("#clusters tbody a").first.click()
        page.locator("#members tbody a").first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("policy-")


def test_sql_takes_pivots_and_long_queries_and_feedback_can_be_undone(site, launchers):
    with visiting(site, "demo_contracts") as page:
        page.get_by_role("button", name="Run now").click()
        expect(page.locator("#runs")).to_be_visible()
        eventually(lambda: launchers)
        launchers[0].failures["demo_contracts"] = LaunchFailure(
            "No luck.", datetime.now(UTC).replace(tzinfo=None)
        )
        page.reload()
        expect(page.get_by_text("The last run failed")).to_be_visible()
        run_chain(site.workspace, "demo_contracts")
        page.reload()
        expect(page.get_by_text("The last run failed")).to_have_count(0)

        go(page, "SQL")
        page.get_by_label("Query").fill(
            "PIVOT (SELECT dataset, kind FROM deviations) ON kind USING count(*);"
        )
        page.get_by_role("button", name="Run the query").click()
        expect(page.locator("#result thead")).to_contain_text("missing")
        page.get_by_label("Query").fill(f"SELECT unnest([{', '.join(map(str, range(20_000)))}]) AS n")
        page.get_by_role("button", name="Run the query").click()
        page.get_by_role("link", name="Next").click()
        expect(page.locator(".pager")).to_contain_text("26–50 of 20,000")

        go(page, "Ask")
        page.get_by_label("Question").fill("What changed since the last run?")
        page.keyboard.press("Enter")
        answer = page.locator("#reply .wording").first.inner_text()
        page.get_by_role("button", name="Not what I meant").click()
        expect(page.locator("#reply")).to_contain_text("so it is left out")
        go(page, "Ask")
        page.locator("#feedback").get_by_role("button", name="Undo").click()
        expect(page.locator("#feedback")).to_have_count(0)
        page.get_by_label("Question").fill("What changed since the last run?")
        page.keyboard.press("Enter")
        expect(page.locator("#reply .wording").first).to_have_text(answer)


def test_another_level_is_shown_with_the_targets_rate_and_can_be_kept(site):
    with visiting(site, "demo_breast_cancer") as page:
        go(page, "Clusters")
        other = page.get_by_label("Levels").locator("a:not([aria-current])").first
        count = int(other.locator("b").inner_text())
        other.click()
        expect(page.locator("#clusters tbody tr")).to_have_count(min(count, 25))
        assert all(rate.strip().endswith("%") for rate in cells(page, "clusters", 3))
        page.get_by_role("button", name=f"Use {count} clusters").click()
        page.get_by_role("button", name="Let the data decide").wait_for()
        assert site.workspace.settings("demo_breast_cancer").cluster.count == count
        page.locator("#clusters tbody a").first.click()
        expect(page.locator("#outcomes")).to_contain_text("95% interval")
        expect(page.locator("main")).to_contain_text("median ")
