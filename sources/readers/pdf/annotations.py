"""What has been put on top of a page: the values of a form, typed text, marks, and attached files."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..notes import COMMENTS, HIDDEN, Notes
from ..pages.lines import Line
from ..symbols import box
from .calls import opened, wide_text
from .drawing import Area, upright

_NO_WORDING = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_PRINTERMARK, raw.FPDF_ANNOT_TRAPNET)
_REMARKS = (
    raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_POLYGON,
)  # fmt: skip
_UNREAD = {
    raw.FPDF_ANNOT_STAMP: "stamps",
    raw.FPDF_ANNOT_INK: "handwriting",
    raw.FPDF_ANNOT_LINE: "lines drawn over the page",
    raw.FPDF_ANNOT_POLYLINE: "lines drawn over the page",
    raw.FPDF_ANNOT_REDACT: "marks for redaction; the text under them is read",
}
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13
_TYPE_HEIGHT, _SPECK = 12.0, 4.0


class Annotations(NamedTuple):
    typed: list[Line]
    struck: list[Area]


def read_annotations(page: pdfium.PdfPage, rotation: int, number: int, notes: Notes) -> Annotations:
    found = Annotations([], [])
    for kind, annotation in _annotations(page):
        if kind in _NO_WORDING or kind == raw.FPDF_ANNOT_FILEATTACHMENT:
            continue
        if (area := _area(annotation, rotation)).size < _SPECK:
            continue
        text = _value(page, annotation) if kind == raw.FPDF_ANNOT_WIDGET else _entry(annotation, b"Contents")
        if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            if text and text.strip():
                notes.left_out(HIDDEN, number)
        elif text is None:
            notes.unread("what a digital signature shows", number)
        elif kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_CARET):
            found.typed.extend(_typed(text, area))
            if kind != raw.FPDF_ANNOT_WIDGET and not text.strip():
                notes.unread("a typed note that keeps no plain text", number)
        elif kind == raw.FPDF_ANNOT_STRIKEOUT:
            found.struck.extend(_marked_areas(annotation, rotation))
            if text.strip():
                notes.left_out(COMMENTS, number)
        elif kind == raw.FPDF_ANNOT_WATERMARK:
            notes.left_out("a watermark", number)
        elif kind not in _REMARKS:
            notes.unread(_UNREAD.get(kind, "sound, film or other media"), number)
        elif text.strip():
            notes.left_out(COMMENTS, number)
    return found


def pdf_attachments(data: bytes) -> list[tuple[str, bytes]]:
    """Names and contents: of the whole document's files, as in a portfolio, and of those pinned to a page."""
    # Unless some objects are compressed, a search of the bytes settles it. Those of a stream never are.
    has_files = b"/EmbeddedFile" in data or b"/FileAttachment" in data
    if not has_files and b"/ObjStm" not in data:
        return []
    with opened(data) as document:
        found = [_file(document.get_attachment(n)) for n in range(document.count_attachments())]
        for index in range(len(document) if has_files else 0):
            with closing(document[index]) as page:
                for kind, annotation in _annotations(page):
                    if kind == raw.FPDF_ANNOT_FILEATTACHMENT and (
                        own := raw.FPDFAnnot_GetFileAttachment(annotation)
                    ):
                        found.append(_file(pdfium.PdfAttachment(own, document)))
    return found


def _file(attachment: pdfium.PdfAttachment) -> tuple[str, bytes]:
    with suppress(pdfium.PdfiumError):
        return attachment.get_name(), bytes(attachment.get_data())
    return attachment.get_name(), b""


def _annotations(page: pdfium.PdfPage) -> Iterator[tuple[int, Any]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        if annotation := raw.FPDFPage_GetAnnot(page.raw, index):
            try:
                yield raw.FPDFAnnot_GetSubtype(annotation), annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: Any, key: bytes) -> str:
    return wide_text(raw.FPDFAnnot_GetStringValue, annotation, key)


def _value(page: pdfium.PdfPage, widget: Any) -> str | None:
    """What a field shows; None for a signature. A page copied out of its form keeps only the widgets."""
    form = page.formenv
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind == raw.FPDF_FORMFIELD_SIGNATURE or _entry(widget, b"FT") == "Sig":
        return None if raw.FPDFAnnot_HasKey(widget, b"V") else ""
    flags = raw.FPDFAnnot_GetFormFieldFlags(form, widget) if form else 0
    if kind == raw.FPDF_FORMFIELD_PUSHBUTTON or (kind == raw.FPDF_FORMFIELD_TEXTFIELD and flags & _PASSWORD):
        return ""
    state = _entry(widget, b"AS")
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        return box(state != "Off" if state else bool(raw.FPDFAnnot_IsChecked(form, widget)))
    if kind < 0:
        return box(state != "Off") if state else _entry(widget, b"V")
    # A list shows an option's label, and stores its code.
    options = (
        range(raw.FPDFAnnot_GetOptionCount(form, widget)) if kind != raw.FPDF_FORMFIELD_TEXTFIELD else ()
    )
    chosen = (n for n in options if raw.FPDFAnnot_IsOptionSelected(form, widget, n))
    labels = ", ".join(wide_text(raw.FPDFAnnot_GetOptionLabel, form, widget, n) for n in chosen)
    return labels or wide_text(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def _area(annotation: Any, rotation: int) -> Area:
    raw.FPDFAnnot_GetRect(annotation, ctypes.byref(own := raw.FS_RECTF()))
    (left, right), (bottom, top) = sorted((own.left, own.right)), sorted((own.bottom, own.top))
    return upright(left, bottom, right, top, rotation)


def _marked_areas(annotation: Any, rotation: int) -> list[Area]:
    """One for each line that the mark covers."""
    areas = []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, ctypes.byref(own := raw.FS_QUADPOINTSF()))
        xs, ys = (own.x1, own.x2, own.x3, own.x4), (own.y1, own.y2, own.y3, own.y4)
        areas.append(upright(min(xs), min(ys), max(xs), max(ys), rotation))
    return areas or [_area(annotation, rotation)]


def _typed(text: str, area: Area) -> list[Line]:
    """Text stands in the middle of a box for one line, and at the top of a taller one."""
    words = " ".join(text.split())
    y = (
        (area.top + area.bottom) / 2
        if area.bottom - area.top < 2.2 * _TYPE_HEIGHT
        else area.top + _TYPE_HEIGHT * 0.7
    )
    return [Line(words, area.left, area.right, y, _TYPE_HEIGHT)] if words else []
