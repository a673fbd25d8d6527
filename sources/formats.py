"""Which reader a document needs. It goes by the content where that is telling: a `.doc` may be anything."""

import codecs
import io
import re
from functools import partial
from typing import NamedTuple

from ..core import limits
from ..core.errors import InputError
from .endings import IMAGE_ENDINGS, MAIL_ENDINGS
from .files import ENCRYPTED, OLD_OFFICE, Allowance, open_zip, refuse_encrypted_office, suffix
from .readers.filings import filing_text, is_filing, without_filing_tags
from .readers.notes import OBJECTS, Notes
from .readers.office import as_docx, libreoffice
from .readers.pages.ocr import tesseract
from .readers.web.markdown import looks_like_markdown, markdown_html
from .text import decode, encoding_note

_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_WORD_ENDINGS = ("docx", "docm", "dotx", "dotm")
_XML_ROOT = re.compile(rb"\s*(?:<\?[^>]*>\s*)*<(?:\w+:wordDocument|(office:document)|pkg:package)\b")
_MIME_HEADER = re.compile(
    rb"(?i)\s*(?=(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type: *(multipart/related)?)[\w-]+:"
)
_WEB_PAGE = re.compile(
    r"(?is)\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*)*+"
    r"<(?:!doctype html|(?:html|head|body|meta|title|p|div|font|h[1-6]|span|center|style)[\s>/]"
    r"|table\b[^>]*>\s*<t[rbh])"
)
_DECLARED = re.compile(rb"""(?i)<(?:meta[^>]{0,200}charset|\?xml[^>]{0,40}encoding)\s*=\s*["']?([\w-]+)""")


class ReadOptions(NamedTuple):
    """programs: which of the optional ones are installed. When that changes, documents are read again."""

    encoding: str | None = None
    ocr_language: str = "eng"
    programs: tuple[bool, ...] = ()


def installed_programs() -> tuple[bool, ...]:
    return bool(tesseract()), bool(libreoffice())


def read_text(name: str, data: bytes, options: ReadOptions, notes: Notes, depth: int = 0) -> str:
    """Each reader is imported when a file needs it."""
    ending, head = suffix(name), data[:4096].removeprefix(codecs.BOM_UTF8)
    if not data:
        raise InputError("It is empty.")
    if depth > limits.NESTING:
        raise InputError(f"It is packed more than {limits.NESTING} deep.")
    if head.startswith(b"%PDF-") or (ending == "pdf" and b"%PDF-" in head):
        from .readers.pdf.document import pdf_text

        return pdf_text(data, options.ocr_language, notes)
    if head.lstrip().startswith(b"{\\rtf"):
        from .readers.rtf.groups import rtf_text

        return rtf_text(data, notes)
    if head.startswith(_IMAGES) or ending in IMAGE_ENDINGS:
        from .readers.images import image_text

        return image_text(data, options.ocr_language, notes)
    header = _MIME_HEADER.match(head)
    if ending in MAIL_ENDINGS or header:
        from .readers.mail import mail_text, web_archive_text

        is_page = header and ending not in MAIL_ENDINGS and (header[1] or ending in ("mht", "mhtml", "doc"))
        return (web_archive_text if is_page else mail_text)(data, options.encoding, notes)
    if (package := _as_word_package(ending, head, data, notes)) is not None:
        from .readers.word.body import word_text

        return word_text(package, notes, partial(read_text, options=options, notes=notes, depth=depth + 1))
    return _read_characters(ending, data, options.encoding, notes)


def _as_word_package(ending: str, head: bytes, data: bytes, notes: Notes) -> bytes | None:
    """The file as DOCX, if it is any word processor's."""
    if head.startswith(OLD_OFFICE):
        _check_binary_word(data)
        return as_docx(data, "doc", "MS Word 97")
    if head.startswith(b"\xffWPC"):
        return as_docx(data, "wpd", "WordPerfect")
    if head.startswith(b"PK\x03\x04"):
        names = (archive := open_zip(io.BytesIO(data))).namelist()
        if "content.xml" not in names:
            return data
        if any(
            name.startswith("Object ") for name in names
        ):  # Without its other parts, LibreOffice drops them.
            notes.unread(OBJECTS)
        Allowance.of(len(data)).spend(archive.infolist())
        return as_docx(data, "odt", "writer8")
    if root := _XML_ROOT.match(head):
        return as_docx(data, "fodt", "OpenDocument Text Flat XML") if root[1] else data
    if ending in (*_WORD_ENDINGS, "odt", "ott", "pdf"):
        raise InputError("It is damaged or incomplete.")
    return None


def _check_binary_word(data: bytes) -> None:
    import olefile

    refuse_encrypted_office(data)
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        if not file.exists("WordDocument"):
            raise InputError("It is an Office file, but not a Word document.")
        if file.openstream("WordDocument").read(12)[11] & 1:
            raise InputError(ENCRYPTED)


def _read_characters(ending: str, data: bytes, given: str | None, notes: Notes) -> str:
    declared = _DECLARED.search(data[:4096])
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    if declared and not declared[1].lower().startswith((b"utf-16", b"utf-32", b"unicode")):
        given = declared[1].decode()
    text, encoding = decode(data, given)
    notes.remark(*encoding_note(text, encoding, given))
    if is_filing(text):
        return filing_text(text, notes, partial(_without_markup, "txt", notes))
    return _without_markup(ending, notes, text)


def _without_markup(ending: str, notes: Notes, text: str) -> str:
    from .readers.web.page import html_text

    if ending in ("html", "htm", "xhtml") or (ending not in ("md", "markdown") and _WEB_PAGE.match(text)):
        return html_text(text, notes, ending == "xhtml")
    if text[:100].lstrip().startswith("<?xml"):
        raise InputError("It is XML of a kind that Kinfold does not read. Save it as DOCX or PDF.")
    if ending in ("md", "markdown") or looks_like_markdown(text):
        return html_text(markdown_html(text), notes)
    return without_filing_tags(text)
