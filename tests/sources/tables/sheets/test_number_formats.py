from datetime import date

import pytest

from tests.sources.tables.makers import Styled, ods, repacked, values, xls, xlsb, xlsx, xml_2003


@pytest.mark.parametrize("write", [xlsx, xlsb, xls, xml_2003])
@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ([Styled(0.07, "0%"), Styled(0.125, "0.0%"), "12%", 0.5], [7, 12.5, 12, 50]),
        ([Styled(12, '0"%"'), Styled(0.5, "0.0\\%")], [12, 0.5]),
        ([Styled(25 / 24, "[h]:mm"), Styled(0.0625, "h:mm"), "26:15"], [25, 1.5, 26.25]),
        ([Styled(90 / 86_400, "mm:ss.0"), Styled(1 / 16, "[mm]:ss")], [1.5, 90]),
        (
            [Styled(8.5 / 24, "hh:mm"), Styled(0, "h:mm AM/PM"), Styled(0.5 + 5 / 86_400, "h:mm:ss")],
            ["08:30", "00:00", "12:00:05"],
        ),
        (
            [Styled(2134, "00000"), Styled(10115, "00000"), Styled(123456, "00000")],
            ["02134", "10115", "123456"],
        ),
        ([Styled(21341234, "00000\\-0000"), Styled(7, '"INV-"000')], ["02134-1234", "INV-007"]),
        ([Styled(100, "[$$-409]#,##0"), Styled(101.5, "#,##0.00\\ [$€-407]")], ["$100", "€101.5"]),
        ([Styled(-3, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'), "$1,250"], [-3, 1250]),
        ([Styled(1.5, '0.0 "kg"'), Styled(2, '0 "lb"')], ["1.5 kg", "2 lb"]),
        (
            [Styled(3, '0 "days"'), Styled(1234567, "#,##0,"), Styled(0.25, "# ?/?"), Styled(7, "00E+00")],
            [3, 1234567, 0.25, 7],
        ),
        (
            [Styled(46095, "[$-F800]dddd\\,\\ mmmm\\ dd"), Styled(59, "mmm-yy"), 46096, "25/04/2026"],
            [date(2026, 3, 14), date(1900, 2, 28), date(2026, 3, 15), date(2026, 4, 25)],
        ),
        ([0.1 + 0.2, 1 / 4, Styled(1e300, "0.00")], [0.3, 0.25, 1e300]),
    ],
)
def test_a_cell_means_what_it_shows(read, write, cells, shown):
    rows = [["row", "x"], *([f"r{n}", cell] for n, cell in enumerate(cells))]
    assert values(read(write(rows), "a.xls"))["x"] == shown


def test_a_workbook_that_counts_days_from_1904(read):
    rows = [["a", "b"], [date(2026, 3, 14), Styled(1.5, "[h]:mm")]]
    assert values(read(xlsx(rows, date_1904=True), "a.xlsx")) == {"a": [date(2026, 3, 14)], "b": [36]}


def test_an_open_spreadsheet_shows_the_same(read):
    def cell(kind, held, shown):
        name = "time-value" if kind == "time" else "value"
        tag = f'<table:table-cell office:value-type="{kind}" office:{name}="{held}">'
        return f"{tag}<text:p>{shown}</text:p></table:table-cell>"

    first = [
        cell("percentage", 0.12, "12 %"),
        cell("time", "PT25H00M00S", "25:00"),
        cell("time", "PT08H30M00S", "08:30"),
    ]
    first += [cell("float", 2134, "02134"), cell("currency", 5, "5,00 €")]
    second = [first[0], cell("time", "PT01H30M00S", "01:30"), *first[2:4], cell("currency", 6, "$6.00")]
    assert list(values(read(ods([list("abcde"), first, second]), "a.ods")).values()) == [
        [12, 12],
        [25, 1.5],
        ["08:30"] * 2,
        ["02134"] * 2,
        ["€5", "$6"],
    ]


def test_short_durations_in_an_open_spreadsheet_are_known_by_their_style(read):
    spaces = "urn:oasis:names:tc:opendocument:xmlns"
    styles = (
        f'<styles xmlns:s="{spaces}:style:1.0" xmlns:n="{spaces}:datastyle:1.0">'
        '<n:time-style s:name="N1" n:truncate-on-overflow="false"/>'
        '<s:style s:name="long" s:data-style-name="N1"/></styles><office:body>'
    )
    cell = '<table:table-cell office:value-type="time" office:time-value="PT01H30M00S" {}/>'
    data = ods([["a", "b"], [cell.format('table:style-name="long"'), cell.format("")]])
    data = repacked(data, lambda xml: xml.replace("<office:body>", styles), "content.xml")
    assert values(read(data, "a.ods")) == {"a": [1.5], "b": ["01:30"]}
