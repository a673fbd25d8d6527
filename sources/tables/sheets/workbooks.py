"""Opening a workbook of any kind, and choosing its sheet."""

import email
import io
import re
from collections.abc import Collection

from ....core import limits
from ....core.errors import InputError, unknown
from ....core.phrases import listed
from ....core.settings.ingest import IngestSettings
from ...files import OLD_OFFICE, Allowance, as_damage, open_zip, refuse_encrypted_office
from ...text import decode
from ..layout import find_table
from ..records import RawTable
from .ods import ods_tabs
from .package import Package
from .sheet import Sheet, Tab, grid_of
from .web import web_tabs
from .xls import xls_tabs
from .xlsb import xlsb_tabs
from .xlsx import Xlsx
from .xml_2003 import xml_2003_tabs


def read_workbook(data: bytes, settings: IngestSettings, expected: Collection[str] = ()) -> RawTable:
    """The chosen sheet, or else the first visible one that holds a table."""
    with as_damage():
        tabs = _tabs(data, settings.encoding)
        names = [tab.name for tab in tabs]
        if settings.sheet is not None and settings.sheet not in names:
            raise unknown("sheet", settings.sheet, names)
        name, sheet = _choose([tab for tab in tabs if settings.sheet in (None, tab.name)])
        grid, notes = grid_of(sheet, len(data))
    table = find_table(grid, settings, expected)
    if others := [f"{t.name!r}{'' if t.is_visible else ' (hidden)'}" for t in tabs if t.name != name]:
        notes.insert(0, f"Read sheet {name!r}, not {listed(others)} (--sheet).")
    table.notes[:0] = notes
    return table


def _tabs(data: bytes, encoding: str | None) -> list[Tab]:
    if data.startswith(b"PK"):
        return _packed_tabs(data)
    if data.startswith(OLD_OFFICE):
        refuse_encrypted_office(data)
        return xls_tabs(data)
    if len(data) > limits.MARKUP_BYTES:
        raise InputError(f"It is a web page of over {limits.megabytes(limits.MARKUP_BYTES)}. Save it as CSV.")
    if re.match(rb"\s*MIME-Version:", data[:100], re.I):
        parts = [
            part for part in email.message_from_bytes(data).walk() if part.get_content_subtype() == "html"
        ]
        pages = [decode(bytes(p.get_payload(decode=True)), p.get_content_charset())[0] for p in parts]  # pyright: ignore[reportArgumentType]
        return web_tabs("".join(pages))
    text, _ = decode(data, encoding)
    if re.search(r"<(?:\w+:)?Workbook\b[^>]*urn:schemas-microsoft-com:office:spreadsheet", text[:5000]):
        return xml_2003_tabs(text)
    return web_tabs(text)


def _packed_tabs(data: bytes) -> list[Tab]:
    archive = open_zip(io.BytesIO(data))
    Allowance.of(len(data)).spend(archive.infolist())
    if "content.xml" in archive.namelist():
        return ods_tabs(archive, len(data))
    package = Package(archive)
    if not package.main:
        raise InputError("It is damaged, or is not a workbook.")
    return xlsb_tabs(package) if package.main.endswith(".bin") else Xlsx(package).tabs()


def _choose(tabs: list[Tab]) -> tuple[str, Sheet]:
    """A cover sheet, with a few lines in one or two columns, gives way to a fuller one."""
    best = None
    for tab in [tab for tab in tabs if tab.is_visible] or tabs:
        sheet = tab.read()
        if (sheet.cells["column"].unique_counts() >= 3).sum() >= 3:
            return tab.name, sheet
        if best is None or sheet.cells.height > best[1].cells.height:
            best = tab.name, sheet
    if best is None:
        raise InputError("It holds no table. Save it as XLSX or CSV.")
    return best
