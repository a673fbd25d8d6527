"""DOCX files, with tracked changes as accepted."""

import io
import posixpath
import zipfile
from collections.abc import Iterator

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ...core import limits
from ...core.errors import InputError
from ..files import Allowance, open_zip, read_member
from .blocks import styled, table_row
from .word_numbers import Element, Numbering, Style, W, read_styles, value_of

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_UNSEEN = frozenset({_FALLBACK, *(W + tag for tag in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr"))})
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_OFF = (None, "0", "false")


def word_text(data: bytes) -> str:
    """The body, its tables, text boxes and notes; not page headers, comments or the table of contents."""
    archive = open_zip(io.BytesIO(data))
    Allowance.of(len(data)).spend(archive.infolist())
    relations = _part(archive, "_rels/.rels")
    targets = (
        []
        if relations is None
        else [r.get("Target", "") for r in relations if r.get("Type", "").endswith("/officeDocument")]
    )
    main = targets[0].lstrip("/") if targets else "word/document.xml"
    document = _part(archive, main)
    if document is None or document.tag != f"{W}document":
        raise InputError("It is not a Word document.")
    styles, numbering, *notes = (
        _part(archive, posixpath.join(posixpath.dirname(main), f"{name}.xml"))
        for name in ("styles", "numbering", "footnotes", "endnotes")
    )
    reader = _Reader(read_styles(styles), Numbering(numbering), [part for part in notes if part is not None])
    return "\n\n".join(filter(str.strip, reader.blocks(document)))


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    if name not in archive.namelist():
        return None
    if archive.getinfo(name).file_size > limits.MARKUP_BYTES:
        raise InputError(f"Its text unpacks to more than {limits.megabytes(limits.MARKUP_BYTES)}.")
    markup = read_member(archive, archive.getinfo(name)).replace(_STRICT, W[1:-1].encode())
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(markup, parser)
    except etree.XMLSyntaxError:
        raise InputError("It is damaged: its XML cannot be read.") from None


class _Reader:
    def __init__(self, styles: dict[str, Style], numbering: Numbering, notes: list[Element]) -> None:
        self._styles, self._numbering = styles, numbering
        self._notes = {(f"{note.tag}Reference", note.get(f"{W}id")): note for part in notes for note in part}

    def blocks(self, parent: Element) -> Iterator[str]:
        """A paragraph whose end was deleted runs on into the next."""
        carried = ""
        for child in _children(parent, (f"{W}p", f"{W}tbl")):
            if child.tag == f"{W}tbl":
                yield carried
                yield from self._table(child)
                carried = ""
                continue
            asides: list[Element] = []
            words = carried + "".join(self._words(child, asides))
            mark = child.find(f"{W}pPr/{W}rPr")
            is_deleted = mark is not None and any(part.tag in (f"{W}del", f"{W}moveFrom") for part in mark)
            carried = words if is_deleted else ""
            if not is_deleted:
                yield self._paragraph(child.find(f"{W}pPr"), words)
            for aside in asides:
                yield from self.blocks(aside)
        yield carried

    def _table(self, table: Element) -> Iterator[str]:
        for row in _children(table, (f"{W}tr",)):
            if row.find(f"{W}trPr/{W}del") is None:
                yield from table_row([list(self.blocks(cell)) for cell in _children(row, (f"{W}tc",))])

    def _paragraph(self, properties: Element | None, words: str) -> str:
        style_id = value_of(properties, "pStyle")
        style = self._styles.get(style_id or "", Style())
        if style.name.startswith("toc "):
            return ""
        list_id = value_of(properties, "numPr", "numId") or style.list_id
        label = self._numbering.next_label(
            list_id, value_of(properties, "numPr", "ilvl") or style.list_level, style_id
        )
        if not words.strip():
            return label if label[:1].isalpha() and len(label) > 5 else ""
        if label.isdecimal():
            label += "."
        return styled(f"{label} {words.strip()}", style.heading)

    def _words(self, parent: Element, asides: list[Element]) -> Iterator[str]:
        """Text boxes and notes are set aside, to follow their paragraph."""
        for child in parent:
            tag = child.tag
            if tag in (f"{W}t", _MATH_TEXT):
                yield child.text or ""
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif tag == f"{W}txbxContent":
                asides.append(child)
            elif tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
                if (note := self._notes.pop((tag, child.get(f"{W}id")), None)) is not None:
                    asides.append(note)
            elif (
                tag not in _UNSEEN
                and len(child)
                and (tag != f"{W}r" or value_of(child, "rPr", "vanish") in _OFF)
            ):
                yield from self._words(child, asides)


def _children(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """Those with one of the tags, also inside content controls and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif (
            child.tag not in _UNSEEN
            and value_of(child, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents"
        ):
            yield from _children(child, tags)
