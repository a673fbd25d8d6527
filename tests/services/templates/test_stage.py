import json
import re
import zipfile
from dataclasses import replace

import docx
import pytest
from lxml import etree

from kinfold.core.edits import AcceptDeviation, EditTemplateClause
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.templates.actions import drafting
from kinfold.services.templates.actions.reviews import document_redline
from kinfold.services.templates.exports import templates as exports
from kinfold.services.templates.queries.inputs import first_of_types

GRAVE = "SELECT name, kind, severity FROM deviations WHERE severity <> 'low'"


@pytest.fixture
def folder(forms, tmp_path):
    documents = forms.documents(12)
    forms.reword(documents[2], "reasonable care", "ordinary care")
    forms.reword(documents[9], "shall not disclose", "shall disclose")
    return forms.write(tmp_path / "contracts", documents)


@pytest.fixture
def analysis(analyse, folder):
    return analyse(folder, until="templates")


@pytest.fixture
def arrival(forms, tmp_path):
    document = forms.reword(forms.document(50), "It may use", "It shall <b>use")
    del document[7]
    (path := tmp_path / "new.txt").write_text(forms.text(document), encoding="utf-8")
    return path


def test_views_give_the_template_and_the_riskiest_first(analysis):
    assert analysis.rows(GRAVE) == [("09.txt", "changed", "high"), ("02.txt", "changed", "medium")]
    assert analysis.rows("SELECT name, issue FROM review_queue") == [
        ("09.txt", "Confidentiality"),
        ("02.txt", "Other wording"),
    ]
    assert ("Customer", "party") in analysis.rows("SELECT slot, type FROM template_slots")
    assert analysis.rows("SELECT DISTINCT form_id, cluster_id FROM template_clauses") == analysis.rows(
        "SELECT DISTINCT form_id, cluster_id FROM assignments"
    )
    assert ["removed", "not "] in json.loads(analysis.value("SELECT redline FROM deviations"))
    assert (
        analysis.value("SELECT c.heading FROM deviations JOIN clauses c USING (clause_id) WHERE rank = 1")
        == "Secrecy"
    )


def test_edits_outlive_reruns(analyse, analysis, folder, forms, workspace):
    template_id, key = analysis.rows(
        "SELECT template_id, clause_key FROM template_clauses WHERE heading = 'Law'"
    )[0]
    workspace.edits.add(
        "sample", AcceptDeviation(deviation_id=analysis.value("SELECT deviation_id FROM deviations"))
    )
    workspace.edits.add("sample", EditTemplateClause(template_id=template_id, clause_key=key, position=2))
    (folder / "late.txt").write_text(forms.text(forms.document(70)), encoding="utf-8")
    later = analyse(folder, until="templates")
    assert later.rows(GRAVE) == [("02.txt", "changed", "medium")]
    assert later.value("SELECT heading FROM template_clauses WHERE position = 2") == "Law"
    with workspace.results() as store:
        redline = document_redline(store, later.value("SELECT item_id FROM items WHERE name = '09.txt'"))
    assert [each.accepted for each in redline.deviations] == [True]


def test_only_the_form_that_changed_is_built_again(analyse, tmp_path):
    (folder := tmp_path / "policies").mkdir()
    *contracts, late = generate_contracts(37, forms=3)
    for contract in contracts:
        (folder / contract.name).write_text(contract.text, encoding="utf-8")
    assert analyse(folder, until="templates").stages["templates"].rows == 3
    (folder / late.name).write_text(late.text, encoding="utf-8")
    later = analyse(folder, until="templates")
    assert later.stages["templates"].rows == 1
    assert {row[:2] for row in later.rows(GRAVE)} == {
        (c.name, c.oddity.kind) for c in [*contracts, late] if c.oddity
    }
    rows = later.rows("FROM deviations"), later.rows("FROM template_clauses")
    again = analyse(folder, until="templates", force=["templates"])
    assert (again.rows("FROM deviations"), again.rows("FROM template_clauses")) == rows


def test_a_new_copy_of_a_large_form_is_checked_without_building_it_again(analyse, forms, tmp_path):
    documents = forms.documents(113)
    for index, document in enumerate(documents):
        forms.reword(
            document,
            "2026 between ",
            f"2026 between Firm{'abcdefghijk'[index % 11]}{'abcdefghijk'[index // 11]} ",
        )
    forms.reword(documents[102], "shall not disclose", "shall disclose")
    built = []
    for count in (102, 103, 113):
        analysis = analyse(forms.write(tmp_path / "large", documents[:count]), until="templates")
        built.append((analysis.stages["templates"].rows, analysis.rows(GRAVE)))
    odd = [("102.txt", "changed", "high")]
    assert built == [(1, []), (0, odd), (1, odd)]


def test_the_users_standard_is_the_template(analyse, folder, forms, tmp_path):
    standard = forms.reword(forms.document(0), "five years", "twenty years")
    standard[0][1] = (
        'This Agreement is made on [Signing date] between [Vendor] (the "Supplier") '
        'and [Buyer] (the "Customer").'
    )
    standard[2][1] = (
        "[Buyer] shall pay [Vendor] a yearly fee of [Fee] within thirty (30) days of each invoice."
    )
    (path := tmp_path / "ours.txt").write_text(forms.text(standard), encoding="utf-8")
    analysis = analyse(folder, {"templates.standards": [str(path)]}, until="templates")
    assert analysis.rows("SELECT source, standard, documents FROM templates") == [
        ("standard", "ours.txt", 12)
    ]
    assert ("Signing date", "date") in analysis.rows("SELECT slot, type FROM template_slots")
    assert (
        analysis.value("SELECT count(*) FROM deviations WHERE heading = 'Secrecy' AND severity = 'high'")
        == 12
    )
    assert analysis.value("SELECT count(*) FROM deviations") == 13


def test_a_table_replaces_the_templates_with_typical_records(analyse, analysis, tmp_path):
    rows = [f"{10 + row % 5},{'van' if row % 2 else 'truck'}" for row in range(60)]
    (path := tmp_path / "orders.csv").write_text("\n".join(["kg,vehicle", *rows, "9000,van"]))
    table = analyse(path, until="templates")
    assert table.rows("FROM template_clauses") == table.rows("FROM deviations") == []
    assert table.rows("SELECT name, field FROM outlying_records") == [("61", "kg")]
    assert table.value("SELECT count(DISTINCT field) FROM typical_records") == 2


def test_one_document_has_no_template(analyse, forms, tmp_path):
    assert (
        analyse(forms.write(tmp_path / "one", forms.documents(1)), until="templates").rows("FROM templates")
        == []
    )


def test_check_prints_the_redline_and_stores_nothing(kinfold, analysis, arrival, workspace):
    before = workspace.results_path.read_bytes()
    code, out, _ = kinfold("check", arrival)
    assert code == 0
    assert "2 deviations: 2 high." in out
    assert "[-may -]{+shall <b>+}use" in out
    assert "Lacks the clause “Assignment”, which 12 of 12 copies have." in out
    assert workspace.results_path.read_bytes() == before


def test_check_shows_a_stored_documents_missing_first_clause(kinfold, analyse, folder):
    text = (folder / "05.txt").read_text(encoding="utf-8")
    (folder / "05.txt").write_text(text[text.index("1. Services") :], encoding="utf-8")
    analyse(folder, until="templates")
    code, out, _ = kinfold("check", "05")
    assert (code, out.count("HIGH missing"), "This Agreement is made on ____" in out) == (0, 1, True)


def test_check_says_when_no_template_fits(kinfold, analysis, tmp_path):
    (path := tmp_path / "soup.txt").write_text("Leek soup\n\nWash the leeks, then simmer them for an hour.")
    code, out, _ = kinfold("check", path, "-o", tmp_path / "soup.html")
    assert (code, "No template fits" in out) == (0, True)
    assert not (tmp_path / "soup.html").exists()


def test_redline_files_have_tracked_changes_and_keep_text_as_text(kinfold, analysis, arrival, tmp_path):
    assert kinfold("check", arrival, "-o", tmp_path / "r.html")[0] == 0
    assert "<del>may </del><ins>shall &lt;b&gt;</ins>" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert kinfold("check", arrival, "-o", tmp_path / "r.docx")[0] == 0
    with zipfile.ZipFile(tmp_path / "r.docx") as file:
        body = etree.fromstring(file.read("word/document.xml"))
    assert body.xpath("//w:ins//w:t/text()", namespaces=body.nsmap) == ["shall <b>"]
    assert body.xpath("//w:del//w:delText/text()", namespaces=body.nsmap)[:2] == ["may ", "Assignment"]
    assert len(list(docx.Document(tmp_path / "r.docx").comments)) == 3
    assert "No deviations." in kinfold("compare", arrival, tmp_path / "r.docx")[1]


def test_compare_and_check_against_a_file_need_no_workspace(kinfold, folder):
    for words in (
        ["compare", folder / "09.txt", folder / "00.txt"],
        ["check", folder / "00.txt", "--template", folder / "09.txt"],
    ):
        code, out, _ = kinfold(*words)
        assert (code, "{+not +}" in out) == (0, True)


def test_export_and_draft(kinfold, analysis, tmp_path):
    form = analysis.value("SELECT template_id FROM templates")
    assert kinfold("export", f"template:{form}", "-o", tmp_path / "t.md")[0] == 0
    assert (
        "**Fees.** [Customer] shall pay [Supplier] a yearly fee of [Yearly fee]"
        in (tmp_path / "t.md").read_text()
    )
    values = ["--set", "customer=Zed & Co", "--set", "Supplier=Yew Ltd", "--set", "yearly_fee=900"]
    code, out, _ = kinfold("draft", form, *values, "-o", tmp_path / "d.docx")
    assert (code, "2 slots left empty: " in out, "Address" in out) == (0, True, True)
    text = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "d.docx").paragraphs)
    assert "Zed & Co shall pay Yew Ltd a yearly fee of $900 within" in text


def test_forms_are_listed_with_a_verdict(kinfold, analysis):
    code, out, _ = kinfold("draft")
    assert (code, analysis.value("SELECT name FROM templates") in out, "no fault found" in out) == (
        0,
        True,
        True,
    )


def test_a_draft_with_faults_is_written_only_on_request(kinfold, analysis, tmp_path, monkeypatch):
    fault, path = "Section 8 follows section 8.", tmp_path / "d.md"
    monkeypatch.setattr(exports, "draft", lambda *given: replace(drafting.draft(*given), faults=[fault]))
    words = "draft", analysis.value("SELECT template_id FROM templates"), "-o", path
    code, _, error = kinfold(*words)
    assert (code, fault in error, "--rough" in error, path.exists()) == (2, True, True, False)
    code, out, _ = kinfold(*words, "--rough")
    assert (code, fault in out, path.exists()) == (0, True, True)


def test_a_slot_can_be_renamed(kinfold, analysis):
    form = analysis.value("SELECT name FROM templates")
    assert kinfold("edit", "slot", form, "yearly fee", "Price", "--later")[0] == 0
    assert "a yearly fee of $900 within" in kinfold("draft", form, "--set", "Price=900")[1]
    for old, new in [("Yearly fee", "Cost"), ("Price", "a]b")]:
        assert kinfold("edit", "slot", form, old, new, "--later")[0] == 2


def test_similar_ranks_documents_and_clauses(kinfold, analysis, folder):
    code, out, _ = kinfold("similar", folder / "03.txt", "--top", 2)
    assert (code, out.splitlines()[2].split()[0]) == (0, "03.txt")
    code, out, _ = kinfold("similar", "03.txt", "--clause", "secrecy", "--top", 2)
    assert (code, out.count("Secrecy"), "03.txt" in out) == (0, 3, False)


def test_bad_input_names_the_cause(kinfold, analysis, arrival, tmp_path):
    form = analysis.value("SELECT template_id FROM templates")
    for words, said in [
        (["draft", form, "--set", "Costumer=X"], "Did you mean 'Customer'?"),
        (["draft", form, "--set", "Customer"], "SLOT=VALUE"),
        (["draft", "nothing like it"], "There is no template"),
        (["draft", form, "-o", tmp_path / "d.pdf"], ".md and .docx"),
        (["check", "absent.txt"], "There is no file absent.txt"),
        (["check", arrival, "-o", arrival], "would replace"),
        (["similar", arrival, "--clause", "99"], "There is no clause"),
    ]:
        code, _, error = kinfold(*words)
        assert (code, said in error) == (2, True), error


def test_a_new_file_is_read_in_the_datasets_encoding(kinfold, analyse, folder, forms, tmp_path):
    analyse(folder, {"ingest.encoding": "cp1251"}, until="templates")
    document = forms.reword(forms.document(50), "reasonable care", "ёж care")
    (path := tmp_path / "new.txt").write_text(forms.text(document), encoding="cp1251")
    assert "“ёж”" in kinfold("check", path)[1]
    assert "“ёж”" in kinfold("compare", folder / "00.txt", path)[1]


def test_a_heading_counts_for_each_clause_type_that_it_names(analyse, forms, tmp_path, workspace):
    document = [*forms.document(0), ["Insurance and Force Majeure", "See the schedule."]]
    analysis = analyse(forms.write(tmp_path / "one", [document]), until="templates")
    item_id = analysis.value("SELECT item_id FROM items")
    with workspace.results() as store:
        assert {"insurance", "force_majeure"} <= first_of_types(store, [item_id])[item_id].keys()


def test_two_of_three_copies_are_no_standard(kinfold, analyse, forms, tmp_path):
    documents = forms.documents(3)
    for document in documents:
        document[0][1] = re.sub(r"\d+ \w+ 2026", "3 May 2026", document[0][1])
    forms.reword(documents[0], "shall not disclose", "shall disclose")
    analysis = analyse(forms.write(tmp_path / "few", documents), until="templates")
    assert analysis.rows(GRAVE) == [("00.txt", "changed", "high")]
    other, reason = analysis.rows("SELECT against, reason FROM deviations")[0]
    assert reason.endswith(f"Compared with {other}, of the same form.")
    assert f"00.txt against {other}" in kinfold("check", "00.txt")[1]


def test_a_version_is_compared_with_its_predecessor_and_not_outvoted(analyse, forms, tmp_path):
    versions = [forms.document(1) for _ in range(5)]
    for year, version in enumerate(versions):
        forms.reword(version, "2026", str(2020 + year))
        if year:
            version.append(["Audit", "The books shall be open to inspection on every working morning."])
    forms.reword(versions[4], "thirty (30) days", "forty (40) days")
    analysis = analyse(forms.write(tmp_path / "versions", versions), until="templates")
    assert analysis.rows(
        "SELECT name, against, kind, severity, issue FROM deviations WHERE severity <> 'low'"
    ) == [
        ("04.txt", "03.txt", "changed", "high", "Payment"),
        ("01.txt", "00.txt", "added", "medium", "Audit rights"),
    ]


def test_what_has_most_at_stake_leads_and_no_document_fills_the_queue(analyse, forms, tmp_path):
    documents = forms.documents(30)
    for old, new in [("IS NOT", "IS"), ("(30)", "(90)"), ("shall not", "shall"), ("Neither", "Either")]:
        forms.reword(documents[5], old, new)
    forms.reword(documents[0], "must be in", "may be in")
    forms.reword(documents[1], "thirty (30) days", "35 days")
    analysis = analyse(forms.write(tmp_path / "many", documents), until="templates")
    assert analysis.rows("SELECT name, issue FROM review_findings WHERE leads") == [
        ("05.txt", "Liability"), ("05.txt", "Payment"), ("05.txt", "Confidentiality"),
        ("05.txt", "Assignment"), ("01.txt", "Payment"), ("00.txt", "Formalities"),
    ]  # fmt: skip
    assert analysis.rows("SELECT issue, documents FROM review_issues LIMIT 2") == [
        ("Liability", 1),
        ("Payment", 2),
    ]
