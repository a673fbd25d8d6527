"""Each user's path, in headless Chromium."""

import re
from contextlib import contextmanager

import polars as pl
import pytest
from playwright.sync_api import expect

from kinfold.storage.password import read_password
from tests.processes import browser_page, eventually, query, write_contracts

expect.set_options(timeout=60_000)


@contextmanager
def visiting(site, dataset, **options):
    with browser_page(**options) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        page.goto(site.address)
        page.get_by_label("Password").fill(read_password(site.workspace))
        page.keyboard.press("Enter")
        page.get_by_role("link", name=dataset, exact=True).click()
        yield page
        assert (faults, page.outside) == ([], [])


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()


def wait_for_runs(site):
    eventually(lambda: site.client.get("/activity").json() is None)


def test_a_lawyer_reviews_and_corrects_and_the_corrections_survive_a_rerun(site, tmp_path):
    planted = pl.read_csv(site.workspace.resolve("demo/planted_oddities.csv"))
    lost_not = planted.filter(pl.col("detail").str.contains("not")).filter(kind="changed")["name"][0]
    with visiting(site, "demo_contracts") as page:
        page.get_by_role("link", name="high deviations").click()
        page.get_by_label("Find in deviations").fill(lost_not)
        page.keyboard.press("Enter")
        page.get_by_role("link", name=lost_not).click()
        expect(page.locator(".clause:target del")).to_contain_text("not")
        expect(page.locator("mark.key").first).to_be_visible()
        expect(page.locator("#descriptor svg")).to_be_visible()

        page.locator("#deviations").get_by_role("button", name="Accept").click()
        expect(page.locator("#deviations")).to_contain_text("None is open")
        page.get_by_text("Correct a key term").click()
        page.get_by_label("Key term", exact=True).select_option("governing_law")
        page.get_by_label("Its value").fill("Jersey")
        page.keyboard.press("Enter")
        expect(page.locator("#key-terms")).to_contain_text("Jersey")
        document = page.url

        wait_for_runs(site)
        contracts = write_contracts(site.workspace.resolve("demo/contracts"), 126)
        go(page, "Overview")
        page.get_by_role("button", name="Run now").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("link", name="126 documents")).to_be_visible()
        page.goto(document)
        expect(page.locator("#key-terms")).to_contain_text("Jersey")
        assert query(site.workspace, "SELECT name FROM key_terms WHERE value = 'Jersey'") == [(lost_not,)]
        assert (
            query(site.workspace, f"FROM deviations WHERE dataset = 'demo_contracts' AND name = '{lost_not}'")
            == []
        )

        (new := tmp_path / "new.txt").write_text(contracts[0].text.replace("shall not assign", "may assign"))
        go(page, "Check a file")
        page.get_by_label("Document", exact=True).set_input_files(new)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".clause.high ins")).to_contain_text("may")
        with page.expect_download() as redline:
            page.get_by_role("button", name="Get the redline as Word").click()
        assert redline.value.suggested_filename == "redline.docx"

        go(page, "Corrections")
        page.get_by_role("row").filter(has_text="Jersey").get_by_role("button", name="Undo").click()
        eventually(lambda: query(site.workspace, "FROM key_terms WHERE value = 'Jersey'") == [])


@pytest.mark.slow
def test_a_logistics_analyst_follows_loads_clusters_and_rules(site):
    with visiting(site, "demo_orders") as page:
        go(page, "Loads")
        page.locator("#loads thead").get_by_role("link", name="Orders").click()
        page.wait_for_url(re.compile("loads.order=down"))
        page.locator("#loads tbody a").first.click()
        expect(page.locator("#capacity")).to_contain_text("Pallets")
        expect(page.locator("#timeline .bars .point, #map .js-line").first).to_be_attached()
        page.get_by_role("button", name="Lock").click()
        page.get_by_role("button", name="Unlock").click()
        page.locator("#orders tbody a").first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("SYN-")
        before = page.locator("#load dd a").inner_text()
        page.get_by_text("Move it to another load").click()
        page.get_by_role("button", name="Give it a load of its own").click()
        expect(page.locator("#load dd a")).not_to_have_text(before)
        wait_for_runs(site)

        go(page, "Clusters")
        page.locator(".chart .point").last.click(force=True)
        page.wait_for_url(re.compile(r"/items/\d+"))
        page.locator("dd a[href*='/clusters/']").first.click()
        page.get_by_text("Rename or merge").click()
        page.get_by_label("Name", exact=True).fill("Northern runs")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Northern runs")

        go(page, "Rules")
        before = page.locator("#rules tbody").inner_text()
        page.get_by_text("Change what counts as worth reading").click()
        page.get_by_label("Weight of lift").press("Home")
        expect(page.get_by_text("This is a preview")).to_be_visible()
        assert page.locator("#rules tbody").inner_text() != before
        count = page.locator("#rules tbody tr").first.locator("td.number a").inner_text()
        page.locator("#rules tbody a").first.click()
        expect(page.locator("#supporting")).to_contain_text(f"of {count}" if int(count) > 25 else "SYN-")
        page.get_by_role("button", name="Dismiss").click()
        expect(page.get_by_text("This also dismisses")).to_be_visible()
        page.get_by_role("button", name="Go ahead").click()
        expect(page.locator(".heading .badge")).to_have_text("irrelevant")


def test_a_clinician_traces_a_prediction_and_asks_in_a_narrow_window(site):
    with visiting(site, "demo_breast_cancer", viewport={"width": 420, "height": 800}) as page:
        go(page, "Decision graph")
        expect(page.locator("#scores")).to_contain_text("gradient boosting")
        page.locator("#predictions tbody a").first.click()
        expect(page.locator(".picture .lit").first).to_be_attached()
        assert page.evaluate("document.documentElement.scrollWidth") <= 420

        go(page, "Ask")
        page.get_by_label("Question").fill("Zorbly quux frobnitz?")
        page.keyboard.press("Enter")
        page.get_by_label("Another wording").fill("How many records have diagnosis malignant?")
        page.keyboard.press("Enter")
        expect(page.locator("#reply")).to_contain_text("212")
        page.get_by_role("button", name="Yes, remember that").click()
        expect(page.get_by_label("Question")).to_have_value("Zorbly quux frobnitz?")
        expect(page.locator("#reply")).to_contain_text("212")
        page.get_by_role("button", name="Helpful").click()
        expect(page.get_by_text("Your feedback is kept")).to_be_visible()
