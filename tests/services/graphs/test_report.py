import docx
import numpy as np
import polars as pl
import pytest
from bs4 import BeautifulSoup

from tests.conftest import MARKUP
from tests.engines.graph.examples import patients

SECTIONS = [
    "The cohort",
    "The outcome by cluster",
    "The rules",
    "The decision graph",
    "Validation",
    "Methods",
]


def page_of(kinfold, path):
    assert kinfold("report", "-o", path)[0] == 0
    return BeautifulSoup(path.read_text(), "lxml")


def test_a_tables_report_agrees_with_its_data_and_views(analyse, kinfold, tmp_path):
    rows, labels, _ = patients(600)
    ill = labels == "ill"
    outcome = np.where(ill, "ill", f"well {MARKUP} $x^$")
    rows.rename({"ward": MARKUP}).with_columns(outcome=outcome, visit=np.arange(600) % 7).write_csv(
        tmp_path / "table.csv"
    )
    analysis = analyse(
        tmp_path / "table.csv",
        {"target": "outcome", "graph.effort": 0, "graph.min_sensitivity": 0.9, "ignore": ["visit"]},
    )
    page = page_of(kinfold, tmp_path / "report.html")
    assert [each.text for each in page("h2")] == SECTIONS
    assert [each["src"][:18] for each in page("img")] == ["data:image/svg+xml"] * 2
    cells = {row[0]: row[1:] for row in ([cell.text for cell in line("td")] for line in page("tr")) if row}
    assert cells["age"][2].startswith(f"{np.median(rows['age'].filter(ill)):g} (")
    assert cells[f"{MARKUP}: east"][2].startswith(f"{(rows['ward'].filter(ill) == 'east').sum()} (")
    assert cells["decision graph"][2].startswith(f"{analysis.value('SELECT auc FROM models'):.3f} (")
    assert "Risk of “ill” by score" in page.text and "5 stratified folds" in page.text
    assert "on request: visit." in page.text and "sensitivity of at least 90%" in page.text
    assert cells["graph.effort"] == ["0.0"] and "edited after" not in page.text

    assert kinfold("report", "-o", tmp_path / "report.docx")[0] == 0
    word = docx.Document(tmp_path / "report.docx")
    assert [each.text for each in word.paragraphs if each.style.name == "Heading 1"] == SECTIONS
    assert (len(word.tables), len(word.inline_shapes)) == (len(page("table")), 2)
    assert kinfold("report", "-o", tmp_path / "report.xlsx")[0] == 2


@pytest.mark.parametrize(("rows", "said"), [(6, "No decision graph"), (90, "explains the clusters")])
def test_a_report_needs_no_target_and_no_graph(analyse, kinfold, tmp_path, rows, said):
    pl.DataFrame({"size": np.arange(rows) % 2 * 50 + np.arange(rows) % 7}).write_csv(tmp_path / "table.csv")
    analyse(tmp_path / "table.csv", {"graph.effort": 0})
    assert said in page_of(kinfold, tmp_path / "report.html").text
