import re

import docx
import polars as pl
import pytest

EXCLUSIVE = "The Client appoints the Provider as its exclusive supplier of <r>meals</r> in Wales."


@pytest.fixture
def results(write, run):
    write("=1+1", "Fees. The Client shall pay.", EXCLUSIVE)
    write("free", "This Agreement is not exclusive.")
    write("silent", "Governing Law. This Agreement is governed by the laws of the State of New York.")
    write("vague", "The Provider has exclusivity for pies, if the Client so agrees.")
    return run()


def test_the_workbook_has_a_row_a_document_with_citation_passage_and_doubt(results, kinfold, tmp_path):
    path = tmp_path / "report.xlsx"
    assert kinfold("report", "-o", path)[0] == 0
    grid = pl.read_excel(path, sheet_name="Documents")
    assert grid["Document"].to_list() == ["=1+1.txt", "free.txt", "silent.txt", "vague.txt"]
    assert grid["Exclusivity"].to_list()[:3] == ["Yes", "No", "Not found"]
    assert grid["Exclusivity"][3].endswith("(check)")
    assert grid["Exclusivity: passage"][0] == f"Section 2: {EXCLUSIVE}"
    assert (grid["Governing law"][2], grid["Governing law: value"][2]) == ("Yes", "New York")
    assert grid["Agreement date"][0] == "2021-05-04"
    assert pl.read_excel(path, sheet_name="Passages").height == results.value(
        "SELECT count(*) FROM provisions"
    )


def test_the_word_report_has_each_answer_under_its_document(results, kinfold, tmp_path):
    path = tmp_path / "report.docx"
    assert kinfold("report", "-o", path)[0] == 0
    paragraphs = docx.Document(path).paragraphs
    texts = [each.text for each in paragraphs]
    at = texts.index("Exclusivity: Yes. Section 2")
    assert texts.index("=1+1.txt") < at < texts.index("free.txt")
    assert texts[at + 1] == EXCLUSIVE
    assert any(re.search(r"^Governing law: [A-Z]", text, re.M) for text in texts)
    marked = [run.text for each in paragraphs for run in each.runs if run.font.highlight_color]
    assert marked
    assert all(text.endswith("(check)") for text in marked)


def test_another_ending_is_refused(results, kinfold, tmp_path):
    code, _, error = kinfold("report", "-o", tmp_path / "report.pdf")
    assert (code, ".xlsx and .docx" in error) == (2, True)
