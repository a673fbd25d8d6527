"""One document's bytes to its text, clauses and notes, whatever its format."""

import re
import unicodedata
from typing import NamedTuple

from ..core import limits
from ..core.errors import InputError
from ..core.parallel import collector_paused
from ..core.phrases import listed
from ..core.records import ENGLISH, Clause, ReadDocument
from .clauses import split_clauses
from .endings import DOCUMENT_ENDINGS, IMAGE_ENDINGS
from .files import Allowance, as_damage, in_memory, suffix, unpack
from .formats import ReadOptions, read_text
from .kinds import TABLE_ENDINGS
from .language import language_of
from .readers.notes import NOT_ENGLISH, Notes
from .readers.runs import with_plain_fractions

_PLAIN_CHARACTERS = {
    "\xa0": " ", "\u202f": " ", "\u2028": "\n", "\u2029": "\n", "\x0b": "\n", "\u2011": "-", "\u2010": "-",
    "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl",
    "\uf0b7": "•", "\uf0a7": "•", "\xad": "", "\u200b": "", "\u2060": "", "\ufeff": "", "\0": "", "\x1a": "",
}  # fmt: skip
_NO_MEANING = re.compile("[\ue000-\uf8ff\ufffd]")


class DocumentText(NamedTuple):
    text: str
    language: str
    notes: list[str]


def check_ending(name: str) -> None:
    """An archive or folder gets this far only if it could not be opened, and then gives its own reason."""
    if suffix(name) in TABLE_ENDINGS:
        raise InputError("It is a table, not a document. Give it as --labels, or run it by itself.")
    if suffix(name) not in DOCUMENT_ENDINGS | IMAGE_ENDINGS and not name.lower().endswith((".zip", "/")):
        raise InputError(
            "Its kind is unknown. Documents are TXT, Markdown, PDF, DOCX, DOC, ODT, RTF, HTML, EML, MSG or "
            "scans; tables are CSV, XLSX, Parquet, JSON Lines or DuckDB."
        )


def open_document(name: str, data: bytes, options: ReadOptions | None = None) -> ReadDocument:
    """A file with this name and content; for an e-mail, an archive or a portfolio, its longest part."""
    parts, unread = open_parts(name, data, options)
    is_whole = suffix(name) == "pdf" and name in parts
    chosen = name if is_whole else max(parts, key=lambda own: parts[own].clauses[-1].end_char)
    others = [own for own in [*parts, *unread] if own != chosen]
    only = [f"Only {chosen} was read, and not {listed(others)}."] if others else []
    return parts[chosen]._replace(notes=only + parts[chosen].notes)


@collector_paused()
def open_parts(
    name: str, data: bytes, options: ReadOptions | None = None
) -> tuple[dict[str, ReadDocument], dict[str, str]]:
    """By name, the one or more documents in a file, and for each part that is not read the reason."""
    parts: dict[str, ReadDocument] = {}
    unread: dict[str, str] = {}
    for entry in unpack(in_memory(name, data), Allowance.of(len(data)), 0):
        try:
            check_ending(entry.name)
            content = entry.read(limits.DOCUMENT_BYTES)
            text, language, notes = document_text(entry.name, content, options or ReadOptions())
            if not (clauses := split_clauses(text)):
                raise InputError("It has no text.")
            parts[entry.name] = ReadDocument(clauses, language, notes)
        except InputError as error:
            unread[entry.name] = f"{entry.name}: {error}"
    if not parts:
        raise InputError(next(iter(unread.values()), f"{name}: It has no text."))
    return parts, unread


def read_document(name: str, data: bytes, options: ReadOptions | None = None) -> list[Clause]:
    return open_document(name, data, options).clauses


def document_text(name: str, data: bytes, options: ReadOptions) -> DocumentText:
    """The text, with ligatures, accents and invisible characters made plain, and notes on how it was read."""
    notes = Notes()
    with as_damage():
        text = read_text(name, data, options, notes)
    for odd, plain in _PLAIN_CHARACTERS.items():
        if odd in text:
            text = text.replace(odd, plain)
    if not text.isascii():
        text = unicodedata.normalize("NFC", with_plain_fractions(text))
        if _NO_MEANING.search(text):
            notes.unread("some symbols, for which the file names no character")
    if not text or text.isspace():
        raise InputError(" ".join(["It has no text.", *notes.sentences()]))
    if (language := language_of(text)) != ENGLISH:
        notes.remark(
            f"{NOT_ENGLISH} (its language is {language}), so no key terms, clause types or missing "
            "clauses are looked for in it."
        )
    return DocumentText(text, language, notes.sentences())
