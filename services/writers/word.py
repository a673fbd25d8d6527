"""The look of the Word documents that Kinfold writes."""

import re
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

_INK = RGBColor(0x1F, 0x2A, 0x44)
_GREY = RGBColor(0x5A, 0x62, 0x70)
_LEVELS = 4
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def new_document(title: str) -> Document:
    """A4, with page numbers and the styles `Clause 1` to `Clause 4`, `Note` and `Alternative`."""
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = xml_text(title)[:255], "Kinfold", ""
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.4)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(element("w:fldSimple", instr="PAGE"))
    footer._p[-1].append(footer.add_run("1")._r)
    _define_styles(document.styles)
    return document


def _define_styles(styles: Any) -> None:
    for name, size in (("Normal", 11), ("Title", 20), ("Heading 1", 13)):
        style = styles[name]
        for fonts in style.element.xpath("w:rPr/w:rFonts"):
            fonts.getparent().remove(fonts)
        style.font.name, style.font.size = "Calibri", Pt(size)
        style.font.color.rgb = None if name == "Normal" else _INK
    styles["Normal"].paragraph_format.space_after = Pt(7)
    styles["Normal"].paragraph_format.line_spacing = 1.1
    styles["Heading 1"].paragraph_format.space_after = Pt(6)
    for name in [*(f"Clause {level + 1}" for level in range(_LEVELS)), "Note", "Alternative"]:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    for level in range(_LEVELS):
        styles[f"Clause {level + 1}"].paragraph_format.left_indent = Cm(1.2 + 0.9 * level)
    for name in ("Note", "Alternative"):
        styles[name].font.size, styles[name].font.color.rgb = Pt(9.5), _GREY
    styles["Note"].font.italic = True
    styles["Note"].paragraph_format.space_after = Pt(2)
    styles["Note"].paragraph_format.keep_with_next = True
    styles["Alternative"].paragraph_format.left_indent = Cm(2.1)


def clause_paragraph(document: Document, part: str, depth: int, numbered: bool, has_text: bool) -> Paragraph:
    """An empty paragraph in the style of a clause. A number hangs to the left of it, before a tab."""
    if part == "title":
        return document.add_paragraph(style="Title")
    is_indented = numbered or (part == "body" and depth > 0)
    level = min(_LEVELS, max(1, depth + numbered))
    paragraph = document.add_paragraph(style=f"Clause {level}" if is_indented else None)
    if numbered:
        paragraph.paragraph_format.first_line_indent = Cm(-1.2)
    if not has_text:
        paragraph.paragraph_format.keep_with_next = True
    return paragraph


def saved(document: Document) -> bytes:
    document.save(file := BytesIO())
    return file.getvalue()
