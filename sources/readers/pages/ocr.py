"""Reading pictures of pages with Tesseract, where it is installed."""

import io
import os
import shutil
import subprocess
from typing import TYPE_CHECKING, NamedTuple

from ....core.errors import InputError
from ..notes import Notes
from .lines import Line, joined

if TYPE_CHECKING:
    from PIL.Image import Image

GET_TESSERACT = (
    "To read scans, install Tesseract (apt install tesseract-ocr, brew install tesseract, or "
    "winget install UB-Mannheim.TesseractOCR) and run again."
)
LONGEST_SIDE = 5000
"""In dots. More only takes time and memory."""
_SECONDS_A_PAGE = 300
_SURE, _SURE_OF_FIGURES = 60, 80
"""Tesseract's confidence in a word, out of 100. Print scores about 95, and a page upside down about 30."""


class Recognised(NamedTuple):
    """turn: by how many degrees clockwise the picture was turned. sure, unsure: counts of characters."""

    lines: list[Line]
    turn: int
    sure: int
    unsure: int
    doubtful_figures: list[str]

    @property
    def is_legible(self) -> bool:
        return self.sure >= 2 * self.unsure


def tesseract() -> str | None:
    return shutil.which("tesseract")


def recognise(picture: "Image", dots_per_inch: int, language: str) -> Recognised:
    """The lines in one picture of a page, in reading order, whichever way up it lies."""
    tried = []
    for turn in (0, 180, 90, 270):
        picture.rotate(-turn, expand=True).save(file := io.BytesIO(), "PPM")
        tried.append(
            _recognised(_word_table(file.getvalue(), dots_per_inch, language), 72 / dots_per_inch, turn)
        )
        if tried[-1].sure >= 4 * tried[-1].unsure:
            break
    return max(tried, key=lambda own: own.sure)


def noted_lines(found: Recognised, page: int | None, notes: Notes) -> list[Line]:
    """What is illegible is named, and not passed on as words."""
    if not found.is_legible:
        remedy = "If it is print in another language, set ingest.ocr_language."
        notes.unread("a scan that Tesseract cannot make out", page, remedy)
        return []
    if found.lines:
        notes.scanned(page, found.doubtful_figures)
    return found.lines


def _word_table(image: bytes, dots_per_inch: int, language: str) -> str:
    program = tesseract()
    if program is None:
        raise InputError(f"It is a scan. {GET_TESSERACT}")
    options = ["-l", language, "--dpi", str(dots_per_inch), "-c", "tessedit_create_tsv=1"]
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", *options],
            input=image,
            capture_output=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            timeout=_SECONDS_A_PAGE,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"Tesseract took more than {_SECONDS_A_PAGE} seconds over one page.") from None
    if done.returncode:
        problem = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise InputError(f"It is a scan, and Tesseract failed on it (ingest.ocr_language): {problem}")
    return done.stdout.decode()


def _recognised(table: str, scale: float, turn: int) -> Recognised:
    """Tesseract lists each line (level 4) with its box, and then its words (level 5)."""
    rows: list[list[Line]] = []
    y = line_height = 0.0
    is_level, sure, unsure, figures = True, 0, 0, []
    for level, *cells, word in (row.split("\t") for row in table.split("\n") if row[:2] in ("4\t", "5\t")):
        left, top, width, height = (float(cell) * scale for cell in cells[5:9])
        if level == "4":
            rows.append([])
            y, line_height, is_level = top + height / 2, height, height < 3 * width
        elif word := word.strip():
            rows[-1].append(Line(word, left, left + width, y, line_height))
            is_sure = is_level and float(cells[9]) >= _SURE
            sure, unsure = sure + len(word) * is_sure, unsure + len(word) * (not is_sure)
            if float(cells[9]) < _SURE_OF_FIGURES and any(map(str.isdecimal, word)):
                figures.append(word)
    return Recognised([joined(words) for words in rows if words], turn, sure, unsure, figures)
