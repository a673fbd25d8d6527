"""Excel 2003's XML spreadsheets, which report generators export under the ending `.xls`."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..cells import UNCALCULATED
from .sheet import Merge, Sheet, Tab

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_NAMED_FORMATS = {"Percent": "0%", "Euro Currency": "€0"} | {
    f"{length} {part}": code
    for length in ("General", "Short", "Medium", "Long")
    for part, code in (("Date", "yyyy"), ("Time", "h:mm"))
}
_PLAIN_FORMATS = ("General Number", "Currency", "Fixed", "Standard", "Scientific", "Yes/No", "True/False")


def xml_2003_tabs(text: str) -> list[Tab]:
    book = etree.fromstring(text.lstrip().encode(), etree.XMLParser(resolve_entities=False, encoding="utf-8"))
    formats = {}
    for style in book.iter(f"{_SS}Style"):
        code = next((own.get(f"{_SS}Format") for own in style.iterfind(f"{_SS}NumberFormat")), None)
        formats[style.get(f"{_SS}ID")] = (
            None if code in _PLAIN_FORMATS else _NAMED_FORMATS.get(code or "", code)
        )
    return [
        Tab(own.get(f"{_SS}Name", ""), not own.findtext(".//{*}Visible"), partial(_sheet, own, formats))
        for own in book.iter(f"{_SS}Worksheet")
    ]


def _placed(elements: Iterator[etree._Element], span: str) -> Iterator[tuple[range, etree._Element]]:
    """An element follows the one before it, unless it states its place."""
    places = range(0)
    for element in elements:
        start = int(element.get(f"{_SS}Index", places.stop + 1)) - 1
        places = range(start, start + 1 + int(element.get(_SS + span, 0)))
        yield places, element


def _sheet(own: etree._Element, formats: dict[str | None, str | None]) -> Sheet:
    cells, sheet = [], Sheet.of([])
    for columns, element in _placed(own.iter(f"{_SS}Column"), "Span"):
        sheet.hidden_columns += [columns] if element.get(f"{_SS}Hidden") == "1" else []
    for rows, line in _placed(own.iter(f"{_SS}Row"), "Span"):
        sheet.hidden_rows += [rows] if line.get(f"{_SS}Hidden") == "1" else []
        for columns, cell in _placed(line.iterfind(f"{_SS}Cell"), "MergeAcross"):
            if (down := int(cell.get(f"{_SS}MergeDown", 0))) or len(columns) > 1:
                sheet.merges.append(Merge(rows.start, columns.start, rows.start + down, columns[-1]))
            cells.append((rows.start, columns.start, *_value(cell, formats.get(cell.get(f"{_SS}StyleID")))))
    sheet.cells, sheet.comments = Sheet.of(cells).cells, len(own.findall(f".//{_SS}Comment"))
    return sheet


def _value(cell: etree._Element, code: str | None) -> tuple[str | None, float | None, str | None]:
    data = cell.find(f"{_SS}Data")
    kind, text = (None, "") if data is None else (data.get(f"{_SS}Type"), "".join(map(str, data.itertext())))
    if not text.strip():
        return UNCALCULATED if cell.get(f"{_SS}Formula") and kind != "String" else None, None, None
    if kind == "Number":
        return None, float(text), code
    if kind == "DateTime":
        since = datetime.fromisoformat(text.strip()).replace(tzinfo=None) - datetime(1899, 12, 30)
        days = since / timedelta(days=1)
        return None, days - (1 <= days < 61), code or "yyyy"
    return ("FALSE" if text == "0" else "TRUE") if kind == "Boolean" else text, None, None
