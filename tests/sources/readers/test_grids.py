import random

import pytest

from tests.sources.makers import docx, paragraph, pdf, texts


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in row) for row in rows)
    return docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>")


def rtf_table(rows):
    edges = "".join(f"\\cellx{2000 * n}" for n in range(1, len(rows[0]) + 1))
    cells = ("".join(f"\\intbl {text}\\cell" for text in row) for row in rows)
    return ("{\\rtf1" + "".join(f"\\trowd{edges}{row}\\row" for row in cells) + "}").encode()


WRITERS = {
    "a.docx": word_table,
    "a.rtf": rtf_table,
    "a.html": lambda rows: ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows)).encode(),
    "a.pdf": lambda rows: pdf(
        [
            [
                (72 + 110 * x, 100 + 16 * y, text)
                for y, row in enumerate(rows)
                for x, text in enumerate(row)
                if text
            ]
        ]
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_tick_names_its_column(name):
    rows = [["Duty", "Landlord", "Tenant"], ["Roof", "X", ""], ["Drains", "", "X"]]
    assert texts(name, WRITERS[name](rows)) == [
        "Duty | Landlord | Tenant",
        "Roof | Landlord: X",
        "Drains | | Tenant: X",
    ]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("seed", range(5))
def test_every_cell_keeps_its_column(name, seed):
    pick = random.Random(seed).choice
    rows = [["Item", "Spring", "Summer", "Winter"]]
    rows += [[f"Lot{n}", *(pick(["", f"${n}{column}"]) for column in range(3))] for n in range(1, 9)]
    rows = [row for row in rows if any(row[1:])]
    found = [[cell.strip() for cell in text.split("|")] for text in texts(name, WRITERS[name](rows))]
    assert [(row + [""] * 3)[:4] for row in found] == rows


def test_merged_cells_spacers_and_split_figures():
    page = (
        "<table><tr><td>Zone<td><td>Size<td colspan=3>Rate"
        "<tr><td rowspan=2>North<td><td>Small<td>$<td>(5<td>)"
        "<tr><td><td><td><td>7<td></table>"
    )
    assert texts("a.html", page.encode()) == ["Zone | Size | Rate", "North | Small | $(5)", "North | | 7"]


def test_a_table_that_only_indents_wording_has_no_columns():
    rows = [["1.", "It is due:", ""], ["", "(a)", "in cash; and"], ["", "", "on time, as agreed."]]
    assert "|" not in "".join(texts("a.docx", word_table(rows)))
