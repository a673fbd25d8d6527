"""Reading scanned pages with Tesseract, where it is installed."""

import os
import shutil
import subprocess

from ..core.errors import InputError

HOW_TO_GET = (
    "install Tesseract (apt install tesseract-ocr, brew install tesseract, or "
    "winget install UB-Mannheim.TesseractOCR) and run again"
)
_SECONDS_A_PAGE = 300


def tesseract() -> str | None:
    return shutil.which("tesseract")


def recognise(image: bytes, dots_per_inch: int, language: str) -> str:
    """The text in one picture of a page."""
    program = tesseract()
    if program is None:
        raise InputError(f"It is a scan. To read it, {HOW_TO_GET}.")
    command = [program, "stdin", "stdout", "-l", language, "--dpi", str(dots_per_inch)]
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
    return done.stdout.decode().replace("\f", "")
