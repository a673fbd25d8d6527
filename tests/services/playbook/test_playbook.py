import shutil
from contextlib import closing

import docx
import httpx
import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.dashboards.app import dashboard_server
from kinfold.flows.launcher import Launcher
from kinfold.services.alerts.queries import result_topics
from kinfold.services.ask import Facilitator
from kinfold.services.playbook import actions
from kinfold.services.playbook.rules import read_rules
from kinfold.storage import Workspace
from kinfold.storage.password import read_password
from kinfold.tasks.chain import run_chain
from tests.services.ask.samples import analysed, write_contracts

PLAYBOOK = """
# Our positions.
rules:
  - rule: law is New York or Delaware
    severity: high
    wording: This Agreement is governed by the laws of <b>Delaware</b>.
  - liability cap at least $600,000
  - rule: has audit rights
    covers: supply agreements
  - rule: no non-solicit
    covers: NDAs
  - notice period at most two months or liability is capped
"""
NDA = """NON-DISCLOSURE AGREEMENT

1. Confidentiality. The Recipient shall keep the Confidential Information of the Discloser secret.

2. Non-Solicitation. For one year, the Recipient shall not solicit or hire any employee of the Discloser.

3. Governing Law. This Agreement is governed by the laws of the State of Delaware.
"""


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playbook")
    (write_contracts(folder / "contracts") / "nda.txt").write_text(NDA)
    (folder / "playbook.yaml").write_text(PLAYBOOK)
    return analysed(folder, folder / "contracts", {"playbook": str(folder / "playbook.yaml")}, "templates")


@pytest.fixture
def workspace(reviewed, tmp_path):
    """A copy, with sources and a playbook of its own."""
    home = Workspace(shutil.copytree(reviewed.root.parent, tmp_path / "copy") / "workspace")
    home.settings_file.update("sample", {"path": "../contracts", "playbook": "../playbook.yaml"})
    return home


def rows(workspace, sql):
    with workspace.results() as store:
        return store.rows(sql)


def outcomes(workspace, rule):
    found = rows(
        workspace, f"SELECT name, outcome FROM playbook_results WHERE rule LIKE '{rule}%' ORDER BY 1"
    )
    return " ".join(f"{name[0]}:{outcome}" for name, outcome in found)


def test_a_period_from_an_event_fails_if_it_is_too_long_whenever_it_starts(tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    for name, period in {
        "a": "ten (10) years after the date of the last disclosure",
        "b": "three (3) years after the date of the last disclosure",
        "c": "ten (10) years after disclosure or until it is published, whichever is earlier",
        "d": "three (3) years",
    }.items():
        clause = f"4. Period. The obligations of confidentiality shall continue for {period}."
        (folder / f"{name}.txt").write_text(f"{NDA}\n{clause}\n")
    (book := tmp_path / "playbook.yaml").write_text("rules: [confidentiality period at most five years]")
    workspace = analysed(tmp_path, folder, {"playbook": str(book)}, "templates")
    assert outcomes(workspace, "confidentiality") == "a:fail b:unknown c:unknown d:pass"


@pytest.mark.parametrize(
    "rule, wanted",
    [
        ("law is", "a:pass b:fail c:fail d:pass i:fail n:pass"),
        ("liability cap", "a:fail b:pass c:unknown d:unknown i:unknown n:unknown"),
        ("has audit", "a:pass b:fail i:fail"),
        ("no non-solicit", "n:fail"),
        ("notice period", "a:pass b:pass c:pass d:fail i:pass n:unknown"),
    ],
)
def test_each_covered_document_passes_fails_or_is_unknown(reviewed, rule, wanted):
    assert outcomes(reviewed, rule) == wanted


def test_an_outcome_has_its_reason_and_citation(reviewed):
    found = rows(reviewed, "SELECT name[1] || rule_number, citation, reason, text FROM playbook_results")
    found = {key: rest for key, *rest in found}
    assert found["b1"][:2] == ["Section 4", "The governing law is Texas."]
    assert found["i2"][:2] == ["Section 3", "The liability cap is redacted."]
    assert found["b3"] == [None, "No audit rights provision was found.", None]
    assert found["n4"][0] == "Section 2" and "shall not solicit" in found["n4"][2]


def test_a_rule_means_what_the_same_question_does(reviewed):
    with closing(Facilitator(reviewed)) as asker:
        answer = asker.ask("Which contracts have a liability cap at least $600,000?")
    sql = "SELECT name FROM playbook_results WHERE rule_number = 2 AND outcome = '{}' ORDER BY 1"
    assert [(name,) for name in answer.found] == rows(reviewed, sql.format("pass"))
    assert set() < {(name,) for name in answer.undecided} <= set(rows(reviewed, sql.format("unknown")))


@pytest.mark.parametrize(
    "rule, same",
    [
        ("The term must not exceed 36 months", "term not over 3 years"),
        ("Must not contain a non-compete", "no non-compete"),
        ("should have audit rights", "allows audits"),
        ("must not renew automatically", "no auto-renewal"),
        ("Must allow termination for convenience", "can be terminated without cause"),
        ("Governed by New York law", "law must be New York"),
    ],
)
def test_ways_to_word_a_rule(reviewed, rule, same):
    with reviewed.results() as store:
        found = [one.must for one in read_rules(store, f"- {rule}\n- {same}")]
    first, second = (
        [(c.field, c.test, c.values, c.negated) for group in must for c in group] for must in found
    )
    assert first == second


@pytest.mark.parametrize(
    "text, fault",
    [
        ("- term at most three years\n- prices are fair", "Rule 2 .* did not understand"),
        ("- no non-compete and exclusivity", "could mean"),
        ("- does not renew automatically or notice period at most 90 days", "could mean"),
        ("- notice period", "did not understand"),
        ("- contracts", "no condition"),
        ("- no", "Rule 1"),
        ("- is redacted", "can test"),
        ("- {rule: no exclusivity, severity: grave}", "severity"),
        ("- {rule: no exclusivity, severty: low}", "Did you mean 'severity'"),
        ("- {rule: no exclusivity, covers: Narnia deals signed lately}", "did not understand"),
        ("- no exclusivity\n- no exclusivity", "twice"),
        ("rules: [no exclusivity]\nrules: [no non-compete]", "given twice"),
        ("rules:\n\t- no exclusivity", "line 2"),
        ("rule: no exclusivity", "Did you mean 'rules'"),
        ("no exclusivity", "has no rules"),
        ("[" * 3000, "cannot be read"),
    ],
)
def test_a_playbook_that_is_unclear_is_refused_and_not_saved(reviewed, text, fault):
    with pytest.raises(InputError, match=fault):
        actions.save(reviewed, "sample", text)
    assert actions.current_text(reviewed, "sample") == PLAYBOOK


def test_the_starters_add_to_a_playbook_and_keep_its_comments(reviewed):
    text = actions.with_starter(actions.with_starter(PLAYBOOK, "nda"), "supply")
    assert text.startswith(PLAYBOOK) and actions.with_starter(text, "nda") == text
    with reviewed.results() as store:
        assert len(read_rules(store, text)) == 5 + 8 + 10


def test_failures_are_in_the_queue_and_the_report(kinfold, workspace, tmp_path):
    queued = rows(
        workspace,
        "SELECT name, severity, reason FROM review_findings WHERE source = 'playbook' ORDER BY rank",
    )
    assert queued[0][1] == "high" and "Fails “law is New York or Delaware”" in queued[0][2]
    assert (
        len(queued) == rows(workspace, "SELECT count(*) FROM playbook_results WHERE outcome <> 'pass'")[0][0]
    )
    assert not rows(workspace, "FROM deviations WHERE kind = 'playbook'")
    for name in ("report.xlsx", "report.docx"):
        assert kinfold("report", "-o", tmp_path / name)[0] == 0
    sheet = [row[:3] for row in pl.read_excel(tmp_path / "report.xlsx", sheet_name="Playbook").rows()]
    assert ("nda.txt", "no non-solicit", "fail") in sheet
    assert any(
        "Fail (high): law is" in each.text for each in docx.Document(tmp_path / "report.docx").paragraphs
    )


def test_a_new_file_is_checked_as_a_run_would(kinfold, workspace, tmp_path):
    (new := tmp_path / "offer.txt").write_text(NDA.replace("Delaware", "Ohio"))
    checked = kinfold("check", new)[1]
    assert "it fails 2 and passes 0; 2 cannot be told" in checked and "Preferred: This Agreement" in checked
    shutil.copy(new, workspace.resolve("../contracts"))
    run_chain(workspace, "sample", until="templates")
    lines = [line for line in checked.splitlines() if line.startswith(("Fail", "Pass", "Unknown"))]
    assert len(lines) == 4 and all(line in kinfold("check", "offer.txt")[1] for line in lines)


def test_a_corrected_term_shows_at_once_and_an_edited_file_at_the_next_run(kinfold, workspace):
    assert kinfold("edit", "key-term", "birch lane.txt", "governing_law", "Delaware", "--later")[0] == 0
    assert "b:pass" in outcomes(workspace, "law is")
    workspace.resolve("../playbook.yaml").write_text("- law is Texas")
    run_chain(workspace, "sample", until="templates")
    assert outcomes(workspace, "") == "a:fail b:fail c:fail d:fail i:pass n:fail"
    assert "law is Texas" in kinfold("playbook")[1]


def test_an_amendment_is_not_faulted_for_what_it_leaves_to_its_original(workspace):
    text = "AMENDMENT TO SUPPLY AGREEMENT\n\n1. Prices. The price in Section 9 is changed to $5 a unit."
    workspace.resolve("../contracts/zeta.txt").write_text(text)
    run_chain(workspace, "sample", until="templates")
    assert outcomes(workspace, "has audit").endswith("z:unknown")


def test_an_accepted_failure_leaves_the_queue_until_what_was_found_changes(kinfold, workspace):
    queued = "SELECT deviation_id FROM review_findings WHERE name LIKE 'birch%' AND heading LIKE 'law is%'"
    [(failure,)] = rows(workspace, queued)
    assert kinfold("edit", "accept", failure, "--later")[0] == 0
    assert not rows(workspace, queued)
    run_chain(workspace, "sample", until="templates")
    assert not rows(workspace, queued)
    accepted = rows(workspace, "SELECT name, outcome FROM playbook_results WHERE accepted")
    assert accepted == [("birch lane.txt", "fail")]
    assert kinfold("edit", "key-term", "birch lane.txt", "governing_law", "Utah", "--later")[0] == 0
    assert len(rows(workspace, queued)) == 1


def test_each_failure_is_a_matter_for_an_alert(reviewed):
    with reviewed.results() as store:
        (topic,) = [each for each in result_topics(store, 30) if each.title == "new playbook failures"]
    failures = rows(reviewed, "FROM playbook_results WHERE outcome = 'fail'")
    assert len({matter[0] for matter in topic.matters}) == len(failures)
    assert "nda.txt fails the rule no non-solicit." in [matter[1] for matter in topic.matters]


def test_the_dashboard_edits_it(workspace, monkeypatch):
    from lxml.html import fromstring

    started = []
    monkeypatch.setattr(Launcher, "start", lambda _, dataset: started.append(dataset))
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=60) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        [(high,)] = rows(workspace, "SELECT count(*) FROM review_findings WHERE severity = 'high'")
        tile = fromstring(client.get("/d/sample").text).xpath("//a[contains(., 'high deviations')]")[0]
        assert high and tile.text_content().strip().startswith(str(high))
        page = client.get(address := "/d/sample/playbook").text
        assert "&lt;b&gt;Delaware" in page and "<b>Delaware" not in page
        form = dict(fromstring(page).xpath("//*[@id='editor']/form")[0].form_values())
        refused = client.post(address, data=form | {"text": "- prices are fair"})
        assert refused.status_code == 400 and "- prices are fair" in refused.text
        assert "no minimum commitment" in client.post(address, data=form | {"starter": "supply"}).text
        workspace.resolve("../playbook.yaml").write_text("- law is Texas")
        assert "Someone has changed" in client.post(address, data=form).text
        assert (actions.current_text(workspace, "sample"), started) == ("- law is Texas", [])
        form = dict(fromstring(client.get(address).text).xpath("//*[@id='editor']/form")[0].form_values())
        assert client.post(address, data=form | {"text": "- law is Ohio"}).is_redirect
        assert (actions.current_text(workspace, "sample").strip(), started) == ("- law is Ohio", ["sample"])


def test_ask_names_the_documents_that_fail(reviewed):
    with reviewed.results() as store:
        failing = store.rows("SELECT DISTINCT name FROM playbook_results WHERE outcome = 'fail' ORDER BY 1")
    asker = Facilitator(reviewed)
    answer = asker.ask("Which contracts fail the playbook?")
    assert sorted((name,) for name, failed, _ in answer.rows if failed) == failing
    assert f"{len(failing)} failed a rule" in answer.text
    assert [row[0] for row in asker.ask("Which NDAs fail the playbook?").rows] == ["nda.txt"]
