"""A PDF file's text. Each page is judged as a whole: its text layer, its pictures and what lies on top."""

import re
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ....core import limits
from ....core.errors import InputError
from ....core.phrases import plural
from ..notes import LARGE_PICTURE, PICTURES, Notes
from ..pages.lines import Line, joined, running_text
from ..pages.margins import LineNumbers
from ..pages.nonsense import looks_like_nonsense
from ..pages.ocr import GET_TESSERACT, LONGEST_SIDE, Recognised, noted_lines, recognise, tesseract
from ..pages.order import in_reading_order, with_placed
from ..pages.tables import with_tables
from .annotations import read_annotations
from .calls import opened
from .characters import TextLayer
from .drawing import Area, PageDrawing
from .marks import drawn_boxes, with_marks

_SCAN_DOTS = 300
_SCAN_SHARE = 0.3
"""How much of a page its pictures cover, at least, if it is a scan."""
_WRITTEN_SHARE = 0.25
"""How much of those pictures' height the lines of text cover, at least, if they are only a background."""
_OUTLINED_LETTERS = 100
_STAMPS = 400
"""How many characters a scanned page may have in its stamps."""
_PORTFOLIO_COVER = re.compile(r"(?i)PDF (?:portfolio|package)")


def pdf_text(data: bytes, language: str, notes: Notes) -> str:
    with opened(data) as document:
        if len(document) > limits.DOCUMENT_PAGES:
            raise InputError(f"It has {len(document):,} pages; the limit is {limits.DOCUMENT_PAGES:,}.")
        if (form := document.get_formtype()) == raw.FORMTYPE_XFA_FULL:
            raise InputError("It is an XFA form, whose pages only Adobe Reader draws. Print it to PDF there.")
        if form != raw.FORMTYPE_NONE:
            document.init_forms()
        reader = _PdfReader(language, notes)
        pages = [reader.page(document, index) for index in range(len(document))]
        attached = document.count_attachments()
    text = running_text(pages)
    if reader.needing_ocr > len(pages) / 2 and len(text) < _STAMPS * len(pages):
        raise InputError(f"It is a scan, or its text layer is nonsense. {GET_TESSERACT}")
    if attached and len(text) < _STAMPS and _PORTFOLIO_COVER.search(text):
        raise InputError("It is only the cover of a portfolio, whose files are documents of their own.")
    if attached:
        notes.remark(f"It has {plural(attached, 'attached file')}, each read as a document of its own.")
    return text


class _PdfReader:
    def __init__(self, language: str, notes: Notes) -> None:
        self._language, self._notes = language, notes
        self._line_numbers = LineNumbers()
        self.needing_ocr = 0

    def page(self, document: pdfium.PdfDocument, index: int) -> list[Line]:
        number, notes = index + 1, self._notes
        with closing(document[index]) as page:
            drawing = PageDrawing(page, number, notes)
            with closing(TextLayer(page, drawing.rotation)) as layer:
                lines = self._on_the_sheet(layer.lines(), drawing.sheet(), number)
                is_nonsense = looks_like_nonsense(layer.text)
                scanned = None
                if is_nonsense or self._is_scan(drawing, lines, number):
                    scanned = self._scanned(page, drawing, lines, is_nonsense, number)
                typed, struck = read_annotations(page, drawing.rotation, number, notes)
                if scanned is None:
                    lines = self._line_numbers.removed(
                        with_marks(layer, lines, drawing, struck, number, notes)
                    )
                    lines = in_reading_order(lines, layer.touching)
                    typed += drawn_boxes(drawing, lines, typed)
                else:
                    lines = self._line_numbers.removed(scanned)
                    if struck:
                        notes.unread("which words of a scan are struck out", number)
                return with_tables(with_placed(lines, typed) if typed else lines)

    def _on_the_sheet(self, lines: list[Line], sheet: Area, number: int) -> list[Line]:
        left, right, top, bottom = sheet
        kept = [line for line in lines if top < line.y < bottom and left < line.right and line.left < right]
        if len(kept) < len(lines):
            self._notes.left_out("text beyond the edge of the page", number)
        return kept

    def _is_scan(self, drawing: PageDrawing, lines: list[Line], number: int) -> bool:
        """Pictures cover much of it and text covers little of them; or its letters are drawn as shapes."""
        if drawing.shapes > _OUTLINED_LETTERS + sum(len(line.text) for line in lines[:20]) and len(lines) < 6:
            return True
        pictures = [] if drawing.has_scan_text else drawing.pictures()
        if not pictures:
            return False
        top, bottom = min(own.top for own in pictures), max(own.bottom for own in pictures)
        written = sum(
            line.height
            for line in lines
            if any(own.holds((line.left + line.right) / 2, line.y) for own in pictures)
        )
        if written > _WRITTEN_SHARE * (bottom - top):
            return False
        sheet = drawing.sheet()
        if sum(own.size for own in pictures) > _SCAN_SHARE * sheet.size:
            return True
        edge = (sheet.bottom - sheet.top) / 7
        if any(
            own.size >= LARGE_PICTURE and sheet.top + edge < own.bottom and own.top < sheet.bottom - edge
            for own in pictures
        ):
            self._notes.unread(PICTURES, number)
        return False

    def _scanned(
        self, page: Any, drawing: PageDrawing, lines: list[Line], is_nonsense: bool, number: int
    ) -> list[Line] | None:
        """The page's lines by way of OCR, or None if the text layer is all that there is to read."""
        if not tesseract():
            self.needing_ocr += 1
            what = "a text layer that is nonsense" if is_nonsense else "scanned pages"
            self._notes.unread(what, number, GET_TESSERACT)
            return [] if is_nonsense else None
        if not is_nonsense:
            drawing.hide_text()
        found = self._recognised(page, drawing)
        if is_nonsense and _agree(found.lines, lines):
            return None
        if not found.lines and not lines:
            self._notes.unread("a page with no text that Tesseract finds", number)
        recognised = noted_lines(found, number, self._notes)
        if is_nonsense:
            self._notes.left_out("a text layer that is nonsense", number)
            return recognised
        if not recognised:
            return None
        if found.turn:
            drawing.turn_to((drawing.rotation + found.turn) % 360)
            if lines:
                self._notes.left_out("text stamped on a scan that lies the wrong way up", number)
            return recognised
        return with_placed(_uncovered(recognised, lines), lines)

    def _recognised(self, page: Any, drawing: PageDrawing) -> Recognised:
        """With its lines in the coordinates of the text layer."""
        dots = max(1, min(_SCAN_DOTS, int(72 * LONGEST_SIDE / max(page.get_size()))))
        options = {"grayscale": True, "draw_annots": False, "may_draw_forms": False}
        with closing(page.render(scale=dots / 72, **options)) as picture:
            found = recognise(picture.to_pil(), dots, self._language)
        sheet = drawing.sheet(found.turn)

        def moved(word: Line) -> Line:
            return word._replace(
                left=word.left + sheet.left, right=word.right + sheet.left, y=word.y + sheet.top
            )

        return found._replace(lines=[joined([*map(moved, line.split())]) for line in found.lines])


def _agree(seen: list[Line], layer: list[Line]) -> bool:
    """A list of codes may look like nonsense, and be what the page shows."""
    shown = {word for line in seen for word in line.text.split()}
    words = [word for line in layer for word in line.text.split() if any(map(str.isalpha, word))]
    return sum(word in shown for word in words) > len(words) / 2


def _uncovered(recognised: list[Line], layer: list[Line]) -> list[Line]:
    """Without the words that the text layer has in the same place, since it has them exactly."""
    kept = []
    for line in recognised:
        over = [word for own in layer if own.is_level_with(line) for word in own.split()]
        words = [
            word
            for word in line.split()
            if not word.text.strip("_")
            or not any(own.left < (word.left + word.right) / 2 < own.right for own in over)
        ]
        kept += [joined(words)] if words else []
    return kept
