"""Links and terms in force, in headless Chromium."""

from playwright.sync_api import expect

from kinfold.flows.launcher import Launcher
from kinfold.tasks.chain import run_chain
from tests.dashboards.test_browser import go, visiting
from tests.services.amendments.papers import amendment, contract


def test_a_lawyer_confirms_removes_and_makes_a_link(site, monkeypatch):
    monkeypatch.setattr(Launcher, "start", lambda launcher, dataset: None)
    (folder := site.workspace.root / "supply").mkdir()
    (folder / "master.txt").write_text(contract())
    change = 'In Section 2, "$100,000" is replaced with "$5,000".'
    (folder / "first.txt").write_text(amendment(change, cites=" dated May 5, 2018"))
    site.workspace.settings_file.update("supply", {"path": "supply"})
    run_chain(site.workspace, "supply")
    with visiting(site, "supply") as page:
        go(page, "Key terms")
        expect(page.locator("#amendments")).to_contain_text("doubtful")
        page.locator("#amendments").get_by_role("link", name="master.txt").click()
        expect(page.locator("#key-terms")).to_contain_text("100000 USD")

        page.get_by_role("button", name="Confirm").click()
        expect(page.locator("#key-terms")).to_contain_text("Changed by first.txt; it was 100000 USD")
        page.get_by_role("link", name="5000 USD").click()
        expect(page.locator(".clause:target")).to_contain_text(change)

        page.get_by_role("button", name="Unlink").click()
        expect(page.locator("#amendments")).to_contain_text("None was found")
        page.get_by_text("Say which document this one changes").click()
        page.get_by_label("The earlier document's name").fill("master.txt")
        page.keyboard.press("Enter")
        expect(page.locator("#amendments")).to_contain_text("This is an amendment of master.txt")
