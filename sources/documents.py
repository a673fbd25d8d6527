"""One document's bytes to its text and clauses, whatever its format."""

import re
import unicodedata
from typing import NamedTuple

from ..core import limits
from ..core.errors import InputError
from ..core.records import Clause
from .clauses import split_clauses
from .files import OLD_OFFICE, Allowance, as_damage, in_memory, refuse_encrypted_office, suffix, unpack
from .kinds import DOCUMENT_ENDINGS, TABLE_ENDINGS
from .readers.markdown import looks_like_markdown, markdown_html
from .text import decode, encoding_note

_PLAIN_CHARACTERS = {
    "\xa0": " ", "\u202f": " ", "\u2028": "\n", "\u2029": "\n", "\x0b": "\n", "\u2011": "-", "\u2010": "-",
    "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl",
    "\uf0b7": "•", "\uf0a7": "•", "\xad": "", "\u200b": "", "\ufeff": "", "\0": "", "\x1a": "",
}  # fmt: skip
_WEB_PAGE = re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)")
_CHARSET = re.compile(rb"""(?i)<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)""")


class ReadOptions(NamedTuple):
    """has_ocr: whether Tesseract is there; when that changes, scans are tried again."""

    encoding: str | None = None
    ocr_language: str = "eng"
    has_ocr: bool = True


def check_ending(name: str) -> None:
    """An archive or folder gets this far only if it could not be opened, and then gives its own reason."""
    if suffix(name) in TABLE_ENDINGS:
        raise InputError("It is a table, not a document. Give it as --labels, or run it by itself.")
    if suffix(name) not in DOCUMENT_ENDINGS and not name.lower().endswith((".zip", "/")):
        raise InputError(
            "Its kind is unknown. Documents are TXT, Markdown, PDF, DOCX, HTML, RTF or EML; "
            "tables are CSV, XLSX, Parquet, JSON Lines or DuckDB."
        )


def read_document(name: str, data: bytes, options: ReadOptions | None = None) -> list[Clause]:
    """The clauses of a file with this name and content; for an e-mail or archive, of its longest part."""
    texts, reasons = [], []
    for entry in unpack(in_memory(name, data), Allowance.of(len(data)), 0):
        try:
            check_ending(entry.name)
            texts.append(
                document_text(entry.name, entry.read(limits.DOCUMENT_BYTES), options or ReadOptions())[0]
            )
        except InputError as error:
            reasons.append(f"{entry.name}: {error}")
    if clauses := split_clauses(max(texts, key=len, default="")):
        return clauses
    raise InputError(reasons[0] if reasons else f"{name}: It has no text.")


def document_text(name: str, data: bytes, options: ReadOptions) -> tuple[str, list[str]]:
    """The text, with ligatures, accents and invisible characters made plain, and notes on how it was read."""
    with as_damage():
        text, notes = _read(suffix(name), data, options)
    for odd, plain in _PLAIN_CHARACTERS.items():
        if odd in text:
            text = text.replace(odd, plain)
    return unicodedata.normalize("NFC", text), notes


def _read(ending: str, data: bytes, options: ReadOptions) -> tuple[str, list[str]]:
    """Goes by the content where that is telling: a `.doc` is often RTF, HTML or DOCX."""
    if not data:
        raise InputError("It is empty.")
    if data.startswith(OLD_OFFICE):
        refuse_encrypted_office(data)
        raise InputError("It is in Word's old binary format. Save it as DOCX.")
    if data.startswith(b"%PDF-") or ending == "pdf":
        from .readers.pdf import pdf_text

        return pdf_text(data, options.ocr_language)
    if data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        from .readers.rich_text import rtf_text

        return rtf_text(data), []
    if data.startswith(b"PK\x03\x04") or ending in ("docx", "docm", "dotx"):
        from .readers.word import word_text

        return word_text(data), []
    if ending == "eml":
        from .readers.mail import mail_text

        return mail_text(data, options.encoding), []
    return _read_text(ending, data, options.encoding)


def _read_text(ending: str, data: bytes, given: str | None) -> tuple[str, list[str]]:
    from .readers.web import html_text

    declared = _CHARSET.search(data[:4096])
    given = declared[1].decode() if declared else given
    text, encoding = decode(data, given)
    if ending in ("html", "htm", "xhtml") or _WEB_PAGE.match(text):
        text = html_text(text)
    elif ending in ("md", "markdown") or looks_like_markdown(text):
        text = html_text(markdown_html(text))
    return text, encoding_note(text, encoding, given)
