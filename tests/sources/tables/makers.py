"""One grid of cells in each format that holds tables."""

import csv
import io
import json
import zipfile
from datetime import date, datetime, timedelta
from html import escape
from struct import pack
from typing import NamedTuple

import polars as pl
import xlsxwriter
import xlwt

from tests.sources.makers import zipped

CLEAN = "city,zip,sent,amount\nKöln,01067,2026-03-14,1250.5\n"
CLEAN += "Paris,75001,2026-01-02,-3\nKöln,10115,2026-12-01,0.25\n"
VALUES = {
    "city": ["Köln", "Paris", "Köln"],
    "zip": ["01067", "75001", "10115"],
    "sent": [date(2026, 3, 14), date(2026, 1, 2), date(2026, 12, 1)],
    "amount": [1250.5, -3, 0.25],
}


def values(columns):
    return {name: column.values.to_list() for name, column in columns.items()}


def one_column(read, cells, name="x", **ingest):
    text = "".join(f'r{n},"{cell}"\n' for n, cell in enumerate(cells))
    return read(f"row,{name}\n{text}", **ingest)[name]


class Styled(NamedTuple):
    """A number with its format."""

    value: float
    code: str


def _styled(cell):
    if isinstance(cell, date):
        return Styled(cell, "yyyy-mm-dd hh:mm:ss" if isinstance(cell, datetime) else "dd/mm/yyyy")
    return cell if isinstance(cell, Styled) else Styled(cell, "General")


def _filled(rows):
    return [(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell is not None]


def _spans(merges):
    """merges: (top, left, bottom, right) each. Gives how far each reaches, and the places under them."""
    spans = {(a, b): (c - a + 1, d - b + 1) for a, b, c, d in merges}
    under = {(r, k) for a, b, c, d in merges for r in range(a, c + 1) for k in range(b, d + 1)}
    return spans, under - spans.keys()


def xlsx(rows, merges=(), more=None, **options):
    """more: is given the workbook and the sheet."""
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True, **options}) as book:
        sheet = book.add_worksheet("Orders")
        for merge in merges:
            sheet.merge_range(*merge, "")
        for row, column, cell in _filled(rows):
            value, code = _styled(cell)
            sheet.write(
                row, column, value, None if code == "General" else book.add_format({"num_format": code})
            )
        if more:
            more(book, sheet)
    return file.getvalue()


def xls(rows, merges=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Orders", cell_overwrite_ok=True)
    for top, left, bottom, right in merges:
        sheet.merge(top, bottom, left, right)
    for row, column, cell in _filled(rows):
        value, code = _styled(cell)
        sheet.write(row, column, value, xlwt.easyxf(num_format_str=code))
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsb(rows, merges=()):
    def number(n):
        return bytes([n]) if n < 0x80 else bytes([n & 0x7F | 0x80]) + number(n >> 7)

    def record(kind, body=b""):
        return number(kind) + number(len(body)) + body

    def string(text):
        return pack("<I", len(text)) + text.encode("utf-16-le")

    def stored(value):
        if isinstance(value, date):
            value = (datetime.fromisoformat(str(value)) - datetime(1899, 12, 30)) / timedelta(days=1)
        if isinstance(value, str | bool):
            return (6, string(value)) if isinstance(value, str) else (4, bytes([value]))
        is_small = isinstance(value, int) and abs(value) < 2**29
        return (2, pack("<i", value << 2 | 2)) if is_small else (5, pack("<d", value))

    sheet, styles = b"", {}
    for row, column, cell in _filled(rows):
        (kind, body), style = stored(_styled(cell).value), styles.setdefault(_styled(cell).code, len(styles))
        sheet += record(0, pack("<I13x", row)) + record(kind, pack("<II", column, style) + body)
    sheet += b"".join(record(176, pack("<4I", a, c, b, d)) for a, b, c, d in merges)
    formats = [record(44, pack("<H", 164 + n) + string(code)) for code, n in styles.items()]
    formats += [record(617), *(record(47, pack("<HH12x", 0, 164 + n)) for n in styles.values())]
    links = "".join(
        f'<Relationship Id="{kind}" Type="/{kind}" Target="{kind}.bin"/>' for kind in ("worksheet", "styles")
    )
    return zipped(
        {
            "xl/workbook.bin": record(156, bytes(8) + string("worksheet") + string("Orders")),
            "xl/_rels/workbook.bin.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.bin": b"".join(formats),
            "xl/worksheet.bin": sheet,
        }
    )


def ods(rows, merges=()):
    """A row or a cell may be given as its XML."""
    spans, under = _spans(merges)

    def cell(place, value):
        if isinstance(value, str) and value.startswith("<table:"):
            return value
        if value is None:
            return "<table:covered-table-cell/>" if place in under else "<table:table-cell/>"
        kind = {str: "string", bool: "boolean", date: "date", datetime: "date"}.get(type(value), "float")
        held = value.isoformat() if kind == "date" else escape(str(value).lower())
        name, (down, across) = "value" if kind == "float" else f"{kind}-value", spans.get(place, (1, 1))
        return (
            f'<table:table-cell office:value-type="{kind}" office:{name}="{held}" '
            f'table:number-rows-spanned="{down}" table:number-columns-spanned="{across}">'
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    lines = "".join(
        row
        if isinstance(row, str)
        else f"<table:table-row>{''.join(cell((r, c), v) for c, v in enumerate(row))}</table:table-row>"
        for r, row in enumerate(rows)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="Orders">{lines}</table:table></office:spreadsheet>'
    content = (
        f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def html(rows, merges=()):
    spans, under = _spans(merges)

    def cell(place, value):
        down, across = spans.get(place, (1, 1))
        return "" if place in under else f"<td rowspan={down} colspan={across}>{escape(_text(value))}</td>"

    lines = ("".join(cell((r, c), value) for c, value in enumerate(row)) for r, row in enumerate(rows))
    return f"<html><body><table><tr>{'<tr>'.join(lines)}</table></body></html>".encode()


def xml_2003(rows, merges=()):
    spans, lines, styles = _spans(merges)[0], [[] for _ in rows], {}
    for row, column, cell in _filled(rows):
        value, code = _styled(cell)
        kind = {str: "String", bool: "Boolean", date: "DateTime", datetime: "DateTime"}.get(
            type(value), "Number"
        )
        text = value.isoformat() if kind == "DateTime" else int(value) if kind == "Boolean" else value
        down, across = spans.get((row, column), (1, 1))
        lines[row].append(
            f'<Cell ss:Index="{column + 1}" ss:MergeDown="{down - 1}" ss:MergeAcross="{across - 1}" '
            f'ss:StyleID="s{styles.setdefault(code, len(styles))}">'
            f'<Data ss:Type="{kind}">{escape(str(text))}</Data></Cell>'
        )
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    formats = (
        f'<Style ss:ID="s{n}"><NumberFormat ss:Format="{escape(c)}"/></Style>' for c, n in styles.items()
    )
    table = "".join(f"<Row>{''.join(line)}</Row>" for line in lines)
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f"<Styles>{''.join(formats)}</Styles>"
        f'<Worksheet ss:Name="Orders"><Table>{table}</Table></Worksheet></Workbook>'
    ).encode()


def _text(value):
    return "" if value is None else str(value)


def delimited(rows, merges=()):
    """As a spreadsheet saves it: the merges are lost."""
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def _records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def parquet(rows):
    pl.DataFrame(_records(rows), infer_schema_length=None).write_parquet(file := io.BytesIO())
    return file.getvalue()


WRITERS = {
    "a.xlsx": xlsx,
    "a.xls": xls,
    "a.xlsb": xlsb,
    "a.ods": ods,
    "web.xls": html,
    "2003.xls": xml_2003,
    "a.csv": delimited,
    "a.parquet": parquet,
    "a.jsonl": lambda rows: "\n".join(json.dumps(record, default=str) for record in _records(rows)),
    "rows.json": lambda rows: json.dumps(rows, default=str),
}


def repacked(data, change, part="xl/worksheets/sheet1.xml"):
    """The workbook with one part's text changed."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return file.getvalue()
