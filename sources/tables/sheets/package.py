"""The parts of an XLSX or XLSB file, and how they refer to each other."""

import posixpath
import zipfile
from typing import NamedTuple

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ....core import limits
from ....core.errors import InputError
from ...files import read_member

_PARSER = etree.XMLParser(resolve_entities=False)
_MOST_NODES = 2_000_000


class Relationship(NamedTuple):
    kind: str
    part: str


class Package:
    """main: the workbook's own part, empty if the archive holds no workbook."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.members = {m.filename.replace("\\", "/").lstrip("/").lower(): m for m in archive.infolist()}
        found = [*self.parts("", "officeDocument"), "xl/workbook.xml", "xl/workbook.bin"]
        self.main = next((part for part in found if part in self.members and "workbook" in part), "")

    def read(self, part: str) -> bytes:
        return read_member(self.archive, self.member(part))

    def tree(self, part: str) -> etree._Element:
        xml = self.read(part)
        if xml.count(b"<") + xml.count(b"=") > _MOST_NODES:
            raise InputError(f"Its part {part} is too large. Save it as CSV.")
        return etree.fromstring(xml, _PARSER)

    def member(self, part: str) -> zipfile.ZipInfo:
        """A true sheet unpacks to about ten times its size, since no two cells have the same address."""
        member = self.members[part]
        if member.file_size > max(limits.SHEET_ALLOWANCE, limits.ARCHIVE_EXPANSION * member.compress_size):
            raise InputError(
                f"Its part {part} unpacks to over {limits.ARCHIVE_EXPANSION} times its size. Save it as CSV."
            )
        return member

    def relations(self, part: str) -> dict[str, Relationship]:
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self.members:
            return {}
        return {
            relation.get("Id", ""): Relationship(
                posixpath.basename(relation.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/").lower(),
            )
            for relation in self.tree(listing).iter("{*}Relationship")
        }

    def parts(self, owner: str, kind: str) -> list[str]:
        return [part for own, part in self.relations(owner).values() if own == kind and part in self.members]
