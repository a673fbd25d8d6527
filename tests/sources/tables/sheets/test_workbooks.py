import re
from pathlib import Path

import pytest
import xlsxwriter

from kinfold.core.errors import InputError
from tests.sources.makers import zipped
from tests.sources.tables.makers import VALUES, html, ods, repacked, values, xls, xlsb, xlsx, xml_2003


def test_older_and_open_spreadsheets_give_the_same_table(read):
    assert values(read(Path(__file__).with_name("orders.xls").read_bytes(), "a.xls")) == VALUES
    assert (
        values(read(ods([["Orders"], list(VALUES), *zip(*VALUES.values(), strict=True)]), "a.ods")) == VALUES
    )


def test_workbook_sheets_and_cells(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Monthly figures")
        sheet = book.add_worksheet("Data")
        sheet.write_row(0, 0, ["dose", "ward", "ratio"])
        for row in range(1, 1201):
            sheet.write_row(row, 0, [row * 1e-12, row % 3 if row < 1100 else "ICU", 1 + row / 3])
    columns = read(None, "a.xlsx")
    assert columns["dose"].values[0] == pytest.approx(1e-12, rel=1e-12, abs=0)
    assert columns["ratio"].values[0] == pytest.approx(4 / 3, rel=1e-14)
    assert columns["ward"].values[[0, -1]].to_list() == ["1", "ICU"]
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        read(None, "a.xlsx", sheet="date")


ROWS = [list(VALUES), *map(list, zip(*VALUES.values(), strict=True))]


@pytest.mark.parametrize("write", [xlsx, xlsb, xls, ods, html, xml_2003])
def test_a_merged_cell_holds_for_all_that_it_covers(read, write):
    rows = [
        ["order", "region", "in", "out"],
        ["K1", "North", 1, 2],
        ["K2", None, 3, None],
        ["K3", None, 4, 5],
        ["K4", None, 6, 7],
    ]
    found = values(read(write(rows, [(1, 1, 3, 1), (2, 2, 2, 3)]), "a.xls"))
    assert (found["region"], found["out"]) == (["North"] * 3 + [None], [2, 3, 5, 7])


def test_what_is_hidden_or_left_out_is_named(read):
    def more(book, sheet):
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.write_comment(1, 3, "Checked by the depot")
        sheet.insert_textbox(9, 9, "Draft")
        sheet.write(3, 0, "Köln", book.add_format({"font_strikeout": True}))
        book.add_worksheet("Rates").hide()

    found = read(xlsx(ROWS, more=more), "a.xlsx")
    assert values(found) == VALUES
    for words in (
        "hidden or filtered row like the rest: 3",
        "hidden column like the rest: B",
        "1 comment",
        "text boxes",
        "in 1 row: 4",
        "not 'Rates' (hidden)",
    ):
        assert words in found.notes
    assert not re.search("hidden|Left out|struck", read(xlsx(ROWS), "a.xlsx").notes)


@pytest.mark.parametrize("change", [str, lambda xml: xml.replace("</f><v>0</v>", "</f><v />")])
def test_formulas_that_were_never_calculated_are_named(read, change):
    rows = [["a", "b", "total"], *([n, 2, f"=A{n + 1}*B{n + 1}"] for n in range(1, 5))]
    found = read(data := repacked(xlsx(rows), change), "a.xlsx")
    assert values(found)["total"] == [None] * 4
    assert "total: No value in 4 formulas, never calculated" in found.notes
    with pytest.raises(InputError, match="never calculated"):
        read(data, "a.xlsx", roles={"target": "total"})


def test_results_of_formulas_are_read_and_errors_named(read):
    def more(book, sheet):
        for row, (number, word) in enumerate([(0, "late"), (5, "#N/A"), ("#DIV/0!", "ok")], 1):
            sheet.write_formula(row, 1, "=1/A2", value=number)
            sheet.write_formula(row, 2, "=T(A2)", value=word)

    found = read(xlsx([["a", "b", "c"], [1], [2], [3]], more=more), "a.xlsx")
    assert values(found) == {"a": [1, 2, 3], "b": [0, 5, None], "c": ["late", None, "ok"]}
    assert "b: Read the errors in 1 cell as no value: '#DIV/0!'" in found.notes


def test_runs_of_text_mean_what_they_show(read):
    def more(book, sheet):
        struck, raised = book.add_format({"font_strikeout": True}), book.add_format({"font_script": 1})
        sheet.write_rich_string(1, 1, struck, "30", "60")
        sheet.write_rich_string(2, 1, "100", raised, "2")

    found = read(xlsx([["a", "days"], ["x\ry"], ["_x0041_"], ["z", 7]], more=more), "a.xlsx")
    assert values(found) == {"a": ["x y", "_x0041_", "z"], "days": [60, 100, 7]}


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(r"<(/?)(?=[a-z])", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: re.sub(r' r="\w+"', "", xml),
        lambda xml: re.sub(r'<c (r="\w+") ([^>]+)>', r"<c\n\2 \1>", xml).replace('"', "'"),
        lambda xml: xml.replace("><", ">\n  <").replace("<v>", "<!-- <c r='A1'/> --><v>"),
        lambda xml: re.sub(r"<v>(.*?)</v>", r"<v><![CDATA[\1]]></v>", xml),
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: xml.replace("A1:D4", "A1:XFD1048576").replace("</sheetData>", '<row r="9"/></sheetData>'),
    ],
)
@pytest.mark.parametrize("piece", [150, 10**6])
def test_other_programs_write_the_same_sheet_otherwise(read, monkeypatch, change, piece):
    monkeypatch.setattr("kinfold.sources.tables.sheets.xlsx_cells._PIECE", piece)
    assert values(read(repacked(xlsx(ROWS), change), "a.xlsx")) == VALUES


def test_texts_inside_the_sheet(read):
    assert values(read(xlsx(ROWS, in_memory=False, constant_memory=True), "a.xlsx")) == VALUES


def test_a_stray_cell_and_a_giant_merge_cost_nothing(read):
    data = xlsx(ROWS, more=lambda _, sheet: sheet.write(1_048_575, 16_383, "x"))
    merge = '</sheetData><mergeCells><mergeCell ref="E1:XFC1048576"/></mergeCells>'
    found = read(repacked(data, lambda xml: xml.replace("</sheetData>", merge)), "a.xlsx")
    assert values(found) == VALUES
    assert "XFD1048576" in found.notes


def with_rows(rows):
    return repacked(xlsx([["x" * 30_000]]), lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (
            lambda: xlsx([], more=lambda _, sheet: [sheet.write(n, n, n) for n in range(5000)]),
            "nearly all empty",
        ),
        (lambda: with_rows('<row><c t="s"><v>0</v></c></row>' * 50_000), "repeat"),
        (lambda: repacked(xlsx(ROWS), lambda xml: xml[: xml.index('<row r="4"')]), "incomplete"),
        (
            lambda: repacked(
                xlsx(ROWS), lambda xml: xml.replace("<page", '<mergeCell ref="A1:Z99"/>' * 9 + "<page")
            ),
            "overlap",
        ),
        (
            lambda: ods(
                [
                    '<table:table-row table:number-rows-repeated="1000000">'
                    '<table:table-cell table:number-columns-repeated="9000">'
                    "<text:p>x</text:p></table:table-cell></table:table-row>"
                ]
            ),
            "unpacks to",
        ),
        (lambda: b"<table>" + b"<tr><td rowspan=60000 colspan=1000>x" * 60_000, "unpacks to"),
        (lambda: with_rows("<row/>" * 3_000_000), "over 200 times"),
        (lambda: with_rows("<row>" + "<c><v>1</v></c>" * 900_000), "one row takes"),
        (lambda: b"<div>" * 100_000, "nested more than"),
        (lambda: b"<html><body>Session expired</body></html>", "holds no table"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not a workbook"),
    ],
)
def test_a_sheet_that_would_fill_the_memory_or_is_none_is_refused(read, make, reason):
    with pytest.raises(InputError, match=reason):
        read(make(), "a.xls")


def test_a_page_gives_its_largest_table_without_markup(read):
    table = (
        html(ROWS)
        .decode()
        .replace("Paris", "<b>Par</b>is<script>x</script>")
        .replace("1250.5", "1&nbsp;250.5")
    )
    page = f"<table><tr><td><table><tr><td>Menu</table><td>{table}</table>"
    assert values(read(page, "a.xls")) == VALUES
    mail = "MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n"
    assert values(read(mail + page, "a.xls")) == VALUES
