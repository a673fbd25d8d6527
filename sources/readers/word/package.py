"""The parts of a DOCX file, found as Word finds them: by their relationships."""

import base64
import io
import posixpath
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import unquote

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ....core import limits
from ....core.errors import InputError
from ...files import Allowance, open_zip, read_member
from .older_xml import NAMESPACE_2003, parts_of_2003

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
Element = Any

_FLAT = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_OTHER_NAMESPACES = {
    NAMESPACE_2003: W,
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W,
    b"http://purl.oclc.org/ooxml/officeDocument/math": M,
    b'http://purl.oclc.org/ooxml/officeDocument/relationships"': R[:-1] + '"}',
}


def value_of(parent: Element | None, *path: str) -> str | None:
    found = None if parent is None else parent.find("/".join(W + step for step in path))
    return None if found is None else found.get(f"{W}val", "")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class WordPackage:
    """A ZIP archive of parts, or the same as one XML file. Names of parts have no letter case."""

    def __init__(self, data: bytes) -> None:
        self._parts = _zipped_parts(data) if data.startswith(b"PK") else _flat_parts(data)
        self.main = next(iter(self._targets("", "officeDocument").values()), "word/document.xml")

    def content(self, name: str) -> bytes | None:
        load = self._parts.get(name.lower())
        return load() if load else None

    def xml(self, name: str) -> Element | None:
        markup = self.content(name)
        return None if markup is None else _parsed(markup)

    def related(self, kind: str) -> Element | None:
        """The main document's part of this kind, such as `styles`."""
        usual = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
        return self.xml(next(iter(self._targets(self.main, kind).values()), usual))

    def chunks(self) -> dict[str, str]:
        """The files that Word takes into the text on opening it, by their relationship's id."""
        return self._targets(self.main, "aFChunk")

    def _targets(self, source: str, kind: str) -> dict[str, str]:
        folder, name = posixpath.split(source)
        relations = self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            own.get("Id"): posixpath.normpath(posixpath.join(folder, unquote(own.get("Target", "")))).lstrip(
                "/"
            )
            for own in ([] if relations is None else relations)
            if own.get("Type", "").lower().endswith(f"/{kind.lower()}")
        }


def _zipped_parts(data: bytes) -> dict[str, Callable[[], bytes]]:
    archive = open_zip(io.BytesIO(data))
    Allowance.of(len(data)).spend(members := archive.infolist())
    if any(own.file_size > limits.MARKUP_BYTES for own in members):
        raise InputError(f"Its text unpacks to more than {limits.megabytes(limits.MARKUP_BYTES)}.")
    return {
        unquote(own.filename).replace("\\", "/").lower(): partial(read_member, archive, own)
        for own in members
    }


def _flat_parts(data: bytes) -> dict[str, Callable[[], bytes]]:
    def content(holder: Element) -> bytes:
        return etree.tostring(holder[0]) if len(holder) else base64.b64decode(holder.text or "")

    if (root := _parsed(data)).tag == f"{W}wordDocument":
        return {name: partial(etree.tostring, part) for name, part in parts_of_2003(root).items()}
    parts = root.iter(f"{_FLAT}part")
    return {own.get(f"{_FLAT}name").lstrip("/").lower(): partial(content, own[0]) for own in parts}


def _parsed(markup: bytes) -> Element:
    for other, usual in _OTHER_NAMESPACES.items():
        markup = markup.replace(other, usual[1:-1].encode())
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(markup, parser)
    except etree.XMLSyntaxError:
        raise InputError("It is damaged: its XML cannot be read.") from None
