"""A report as a list of blocks, written as one HTML page or as a Word document."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from typing import Any, BinaryIO, NamedTuple

from .files import from_text


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    """warns: whether it is set off as a warning."""

    text: str
    warns: bool = False


class ReportTable(NamedTuple):
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Verbatim(NamedTuple):
    """Lines whose indentation matters."""

    text: str


class Picture(NamedTuple):
    """draw: gives its bytes in a format, `svg` or `png`."""

    about: str
    draw: Callable[[str], bytes]


Block = Heading | Text | ReportTable | Verbatim | Picture


class Report(NamedTuple):
    title: str
    blocks: list[Block]


_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2a44; }
body { max-width: 62em; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 1px solid #ccd2db; }
table { border-collapse: collapse; margin: 1.2em 0; font-variant-numeric: tabular-nums; }
caption { text-align: left; font-weight: 600; padding-bottom: .3em; }
th, td { text-align: left; vertical-align: top; padding: .25em 1.2em .25em 0; }
tr { border-bottom: 1px solid #e4e8ee; }
img { max-width: 100%; }
pre { white-space: pre-wrap; background: #f5f7fa; padding: 1em; }
.warns { background: #fff2cc; padding: .6em 1em; font-weight: 600; }
"""
_PAGE_WIDTH, _PAGE_HEIGHT, _DOTS_AN_INCH = 6.3, 8.5, 200
"""In inches, within the margins."""


def as_html(report: Report) -> str:
    """It needs no other file, and runs no script."""
    title, body = escape(report.title), "\n".join(map(_html, report.blocks))
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f'<!doctype html>\n<html lang="en">{head}\n<h1>{title}</h1>\n{body}\n</html>\n'


def _html(block: Block) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Text(text, warns):
            return ('<p class="warns">' if warns else "<p>") + f"{escape(text)}</p>"
        case Verbatim(text):
            return f"<pre>{escape(text)}</pre>"
        case ReportTable(caption, head, rows):
            body = "\n".join(row("td", cells) for cells in rows)
            return f"<table><caption>{escape(caption)}</caption>{row('th', head)}\n{body}</table>"
        case Picture(about, draw):
            source = f"data:image/svg+xml;base64,{b64encode(draw('svg')).decode()}"
            return f'<p><img alt="{escape(about)}" src="{source}"></p>'


def _write_word(report: Report, file: BinaryIO) -> None:
    from docx.enum.text import WD_COLOR_INDEX
    from docx.shared import Inches, Pt
    from PIL import Image

    from .word import new_document, xml_text

    document = new_document(report.title)
    document.add_paragraph(xml_text(report.title), "Title")
    for block in report.blocks:
        match block:
            case Heading(text):
                document.add_paragraph(xml_text(text), "Heading 1")
            case Text(text, warns):
                run = document.add_paragraph().add_run(xml_text(text))
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW if warns else None
            case Verbatim(text):
                font = document.add_paragraph().add_run(xml_text(text)).font
                font.name, font.size = "Consolas", Pt(9)
            case ReportTable():
                _add_table(document, block)
            case Picture(_, draw):
                png = BytesIO(draw("png"))
                width, height = (dots / _DOTS_AN_INCH for dots in Image.open(png).size)
                document.add_picture(png, Inches(width * min(1, _PAGE_WIDTH / width, _PAGE_HEIGHT / height)))
    document.save(file)


def _add_table(document: Any, grid: ReportTable) -> None:
    from docx.shared import Inches, Pt

    from .word import element, xml_text

    document.add_paragraph(xml_text(grid.caption), "Note")
    table = document.add_table(0, len(grid.head), "Table Grid")
    lengths = [min(60, 6 + max(map(len, column))) for column in zip(grid.head, *grid.rows, strict=True)]
    for column, length in zip(table.columns, lengths, strict=True):
        column.width = Inches(min(_PAGE_WIDTH / sum(lengths), 0.09) * length)
    for number, cells in enumerate([grid.head, *grid.rows]):
        for cell, text in zip(table.add_row().cells, cells, strict=True):
            cell.paragraphs[0].paragraph_format.space_after = 0
            font = cell.paragraphs[0].add_run(xml_text(text)).font
            font.size, font.bold = Pt(9), not number
    table.rows[0]._tr.get_or_add_trPr().append(element("w:tblHeader"))
    document.add_paragraph()


REPORT_WRITERS = {".html": from_text(as_html), ".docx": _write_word}
