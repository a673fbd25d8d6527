"""PDF files: each page's lines with their places, in reading order."""

import ctypes
import re
import threading
from bisect import bisect
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ...core import limits
from ...core.errors import InputError
from ...core.phrases import listed, plural
from ..files import ENCRYPTED
from .lines import Line, running_text
from .ocr import HOW_TO_GET, recognise, tesseract

_ONE_AT_A_TIME = threading.Lock()
"""PDFium is not safe in threads."""
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_NUMBER_ALONE = re.compile(r"\(\w{1,5}\)|[0-9]{1,3}\.[0-9.]*|\w[.)]|[•◦▪●■·]")
_SCAN_DOTS = 300
_LONGEST_SIDE = 5000


def pdf_text(data: bytes, language: str) -> tuple[str, list[str]]:
    """The text, and notes on scanned pages."""
    with _ONE_AT_A_TIME:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                pages, scanned = _read_pages(document, language)
        except pdfium.PdfiumError as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise InputError(ENCRYPTED if locked else "It is damaged or incomplete.") from None
    if scanned and not tesseract():
        if len(scanned) > len(pages) / 2:
            raise InputError(f"It is a scan. To read it, {HOW_TO_GET}.")
        numbers = listed([str(number) for number in scanned])
        return running_text(pages), [f"Scanned pages were not read ({numbers}). To read them, {HOW_TO_GET}."]
    notes = [f"Read {plural(len(scanned), 'scanned page')} with Tesseract (ingest.ocr_language)."]
    return running_text(pages), notes if scanned else []


def _read_pages(document: pdfium.PdfDocument, language: str) -> tuple[list[list[Line]], list[int]]:
    if len(document) > limits.DOCUMENT_PAGES:
        raise InputError(f"It has {len(document):,} pages; the limit is {limits.DOCUMENT_PAGES:,}.")
    pages, scanned = [], []
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as characters:
            lines = _Page(characters, page.get_rotation()).lines()
            if sum(len(line.text) for line in lines[:20]) < 150 and _is_scan(page):
                scanned.append(index + 1)
                lines = _recognised(page, language) if tesseract() else lines
        pages.append(lines)
    return pages, scanned


def _is_scan(page: pdfium.PdfPage) -> bool:
    """Pictures cover much of it."""
    boxes = [picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    width, height = page.get_size()
    return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > 0.3 * width * height


def _recognised(page: Any, language: str) -> list[Line]:
    dots = max(1, min(_SCAN_DOTS, int(72 * _LONGEST_SIDE / max(page.get_size()))))
    with closing(page.render(scale=dots / 72, grayscale=True)) as picture:
        image = b"P5 %d %d 255\n" % (picture.stride, picture.height) + bytes(picture.buffer)
    return recognise(image, dots, language)


class _Page:
    """Asks PDFium for the places of only a few characters, since each call costs more than a line's text."""

    def __init__(self, characters: pdfium.PdfTextPage, rotation: int) -> None:
        self._handle, self._rotation = characters.raw, rotation
        self._box = raw.FS_RECTF()
        self._box_address = ctypes.byref(self._box)
        count = characters.count_chars()
        self._text = characters.get_text_range(errors="replace") if count else ""
        self._aligned = len(self._text) == count

    def lines(self) -> list[Line]:
        spans = [match.span() for match in _LINE.finditer(self._text)]
        lines = [self._line(start, end) for start, end in spans]
        gutter = self._find_gutter(lines)
        return _with_numbers_attached(lines if gutter is None else self._in_columns(spans, lines, gutter))

    def _place(self, at: int) -> tuple[float, float, float, float]:
        """A character's left, right, top and bottom, as the page is shown."""
        index = at if self._aligned else raw.FPDFText_GetCharIndexFromTextIndex(self._handle, at)
        raw.FPDFText_GetLooseCharBox(self._handle, index, self._box_address)
        box = self._box
        if not self._rotation:
            return box.left, box.right, -box.top, -box.bottom
        if self._rotation == 90:
            return box.bottom, box.top, box.left, box.right
        if self._rotation == 180:
            return -box.right, -box.left, box.bottom, box.top
        return -box.top, -box.bottom, -box.right, -box.left

    def _line(self, start: int, end: int) -> Line:
        left, _, top, bottom = self._place(start)
        return Line(self._text[start:end], left, self._place(end - 1)[1], (top + bottom) / 2, bottom - top)

    def _find_gutter(self, lines: list[Line]) -> float | None:
        """An upright strip near the middle that few characters touch."""
        if len(lines) < 6 or self._rotation:
            return None
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        middle, long_lines = (left + right) / 2, sum(len(line.text) > 20 for line in lines)
        for x in (middle, middle + 12, middle - 12, middle + 24):
            touching = raw.FPDFText_GetBoundedText(self._handle, x - 3, 1e5, x + 3, -1e5, None, 0)
            if touching < long_lines:
                return x
        return None

    def _in_columns(self, spans: list[tuple[int, int]], lines: list[Line], gutter: float) -> list[Line]:
        """Left column, then right, between lines that span both; but only if both columns hold prose."""
        pieces: list[Line] = []
        for (start, end), line in zip(spans, lines, strict=True):
            pieces += (
                self._parted(start, end, gutter) or [line] if line.left < gutter < line.right else [line]
            )
        sides = [[p for p in pieces if p.right <= gutter], [p for p in pieces if p.left >= gutter]]
        if not all(map(_is_prose, sides)):
            return lines
        margins = [max(line.right for line in side) for side in sides]
        spanning = [line for line in pieces if line.left < gutter < line.right]
        first, last = (
            min(line.y for line in sides[1]),
            max(line.y for side in sides for line in side if len(line.text) > 20),
        )
        cuts = sorted([line.y for line in spanning] + [first - 3, last + 40])
        ordered = [(bisect(cuts, line.y) - 0.5, 0, line.y, line.left, line) for line in spanning]
        for number, (side, margin) in enumerate(zip(sides, margins, strict=True)):
            ordered += [
                (bisect(cuts, line.y), number, round(line.y / 4), line.left, line._replace(margin=margin))
                for line in side
            ]
        return [entry[-1] for entry in sorted(ordered, key=lambda entry: entry[:-1])]

    def _parted(self, start: int, end: int, gutter: float) -> list[Line] | None:
        """A line that was written across both columns, as two."""
        starts = [start + word.start() for word in re.finditer(r"\S+", self._text[start:end])]
        beyond = bisect(starts, gutter, key=lambda at: self._place(at)[0])
        if not 0 < beyond < len(starts):
            return None
        first = self._line(start, start + len(self._text[start : starts[beyond]].rstrip()))
        second = self._line(starts[beyond], end)
        return (
            [first, second]
            if first.right <= gutter and second.left - first.right > 0.8 * first.height
            else None
        )


def _is_prose(column: list[Line]) -> bool:
    """Many lines fill its width and run on, as the cells of a table or a signature block do not."""
    if len(column) < 5:
        return False
    width = max(line.right for line in column) - min(line.left for line in column)
    full = sum(line.right - line.left > 0.7 * width and len(line.text) > 18 for line in column)
    running_on = sum(line.text[0].islower() for line in column)
    return full >= 0.4 * len(column) and running_on >= 0.2 * len(column)


def _with_numbers_attached(lines: list[Line]) -> list[Line]:
    """Some programs write a page's clause numbers apart from the lines that they stand before."""
    alone = [line for line in lines if len(line.text) < 9 and _NUMBER_ALONE.fullmatch(line.text)]
    for number in alone[:200]:
        beside = [
            line
            for line in lines
            if abs(line.y - number.y) < 0.4 * number.height and line.left >= number.right
        ]
        if beside and number in lines:
            line = min(beside, key=lambda line: line.left)
            lines[lines.index(line)] = line._replace(text=f"{number.text} {line.text}", left=number.left)
            lines.remove(number)
    return lines
