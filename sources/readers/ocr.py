"""Reading scanned pages with Tesseract, where it is installed."""

import os
import shutil
import subprocess

from ...core.errors import InputError
from .lines import Line

HOW_TO_GET = (
    "install Tesseract (apt install tesseract-ocr, brew install tesseract, or "
    "winget install UB-Mannheim.TesseractOCR) and run again"
)
_SECONDS_A_PAGE = 300


def tesseract() -> str | None:
    return shutil.which("tesseract")


def recognise(image: bytes, dots_per_inch: int, language: str) -> list[Line]:
    """The lines in one picture of a page, in reading order."""
    program = tesseract()
    if program is None:
        raise InputError(f"It is a scan. To read it, {HOW_TO_GET}.")
    command = [
        program,
        "stdin",
        "stdout",
        "-l",
        language,
        "--dpi",
        str(dots_per_inch),
        "-c",
        "tessedit_create_tsv=1",
    ]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=image, capture_output=True, env=environment, timeout=_SECONDS_A_PAGE
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"Tesseract took more than {_SECONDS_A_PAGE} seconds over one page.") from None
    if done.returncode:
        problem = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise InputError(f"It is a scan, and Tesseract failed on it (ingest.ocr_language): {problem}")
    return _lines(done.stdout.decode(), 72 / dots_per_inch)


def _lines(table: str, scale: float) -> list[Line]:
    """Tesseract lists each line (level 4) with its box, and then its words (level 5)."""
    found: list[tuple[list[float], list[str]]] = []
    for level, *cells, word in (row.split("\t") for row in table.split("\n") if row[:2] in ("4\t", "5\t")):
        if level == "4":
            found.append(([float(cell) * scale for cell in cells[5:9]], []))
        elif word.strip():
            found[-1][1].append(word.strip())
    return [
        Line(" ".join(words), left, left + width, top + height / 2, height)
        for (left, top, width, height), words in found
        if words
    ]
