"""One document's bytes to its text and clauses, whatever its format."""

from typing import NamedTuple

from ..core.errors import InputError
from ..core.records import Clause
from .clauses import split_clauses
from .files import suffix
from .kinds import DOCUMENT_ENDINGS
from .text import decode, encoding_note


class ReadOptions(NamedTuple):
    """has_ocr: whether Tesseract is there; when that changes, scans are tried again."""

    encoding: str | None = None
    ocr_language: str = "eng"
    has_ocr: bool = True


def check_ending(name: str) -> None:
    if suffix(name) not in DOCUMENT_ENDINGS:
        raise InputError("Not a kind of document that Kinfold reads.")


def document_text(name: str, data: bytes, options: ReadOptions) -> tuple[str, list[str]]:
    if suffix(name) == "docx":
        import io

        import docx

        return "\n\n".join(p.text for p in docx.Document(io.BytesIO(data)).paragraphs), []
    text, encoding = decode(data, options.encoding)
    return text, encoding_note(encoding, options.encoding)


def read_document(name: str, data: bytes) -> list[Clause]:
    """The clauses of a file with this name and content."""
    return split_clauses(document_text(name, data, ReadOptions())[0])
