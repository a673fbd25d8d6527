"""OpenDocument spreadsheets."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ....core.errors import InputError
from ...files import ENCRYPTED
from ..categories import ERRORS
from ..cells import UNCALCULATED
from ..figures import UNIT
from ..grids import check_cells
from .sheet import Merge, Sheet, Tab

_OFFICE, _TABLE, _TEXT, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle")
)
_OWN_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_CODE = re.compile(r"(?:[^\W\d]+-?)?0[0-9]+|[0-9]+(?:-[0-9]+)+")
_WITH_UNIT = re.compile(rf"[-−(]?({UNIT})?[-−(]?\s?[0-9][0-9.,'\s]*({UNIT})?\)?")
_SPACES = {f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"}


@dataclass
class _Reading:
    """A sheet so far."""

    sheet: Sheet = field(default_factory=lambda: Sheet.of([]))
    cells: list[tuple] = field(default_factory=list)
    duration_columns: list[range] = field(default_factory=list)
    row: int = 0
    column: int = 0


def ods_tabs(archive: zipfile.ZipFile, file_size: int) -> list[Tab]:
    """One part holds all sheets, after the styles that they use."""
    tabs, hidden_styles, duration_styles, reading, count = [], set(), set(), _Reading(), 0
    for element in _elements(archive):
        name, sheet = etree.QName(element).localname, reading.sheet
        if name in ("style", "time-style"):
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
            is_elapsed = element.get(f"{_NUMBER}truncate-on-overflow") == "false"
            if is_elapsed or element.get(f"{_STYLE}data-style-name") in duration_styles:
                duration_styles.add(element.get(f"{_STYLE}name", ""))
        elif name == "shapes":
            sheet.drawings += 1
        elif name == "table-column":
            columns = _span(element, "columns", reading.column, sheet.hidden_columns)
            if element.get(f"{_TABLE}default-cell-style-name") in duration_styles:
                reading.duration_columns.append(columns)
            reading.column = columns.stop
        elif name == "table-row":
            rows = _span(element, "rows", reading.row, sheet.hidden_rows)
            for columns, value in _cells(element, reading, duration_styles):
                count += len(rows) * len(columns)
                check_cells(count, file_size)
                reading.cells += [(*place, *value) for place in product(rows, columns)]
            reading.row = rows.stop
        else:
            sheet.cells = Sheet.of(reading.cells).cells
            is_visible = element.get(f"{_TABLE}style-name") not in hidden_styles
            tabs.append(Tab(element.get(f"{_TABLE}name", ""), is_visible, lambda sheet=sheet: sheet))
            reading = _Reading()
    return tabs


def _elements(archive: zipfile.ZipFile) -> Iterator[etree._Element]:
    """The styles, columns, rows and sheets, each as it ends. It is then dropped from memory."""
    wanted = [f"{_TABLE}{name}" for name in ("table", "table-row", "table-column", "shapes")]
    wanted += [f"{_STYLE}style", f"{_NUMBER}time-style"]
    for name in (name for name in ("styles.xml", "content.xml") if name in archive.namelist()):
        with archive.open(name) as part:
            if not part.read(100).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
                raise InputError(ENCRYPTED)
            part.seek(0)
            for _, element in etree.iterparse(part, tag=wanted, resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]


def _span(element: etree._Element, axis: str, start: int, hidden: list[range]) -> range:
    span = range(start, start + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))
    if element.get(f"{_TABLE}visibility", "visible") != "visible":
        hidden.append(span)
    return span


def _cells(
    row: etree._Element, reading: _Reading, duration_styles: set[str]
) -> Iterator[tuple[range, tuple]]:
    """The filled cells. Merges and comments are added to the sheet."""
    columns, top, sheet = range(0), reading.row, reading.sheet
    for cell in row:
        columns = _span(cell, "columns", columns.stop, [])
        if cell.tag != f"{_TABLE}table-cell":
            continue
        down, across = (int(cell.get(f"{_TABLE}number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
        if down * across > 1:
            sheet.merges.append(Merge(top, columns.start, top + down - 1, columns.start + across - 1))
        sheet.comments += cell.find(f"{_OFFICE}annotation") is not None
        style = cell.get(f"{_TABLE}style-name")
        is_duration = (
            style in duration_styles
            if style
            else any(columns.start in own for own in reading.duration_columns)
        )
        if (value := _value(cell, is_duration)) != ("", None, None):
            yield columns, value


def _value(cell: etree._Element, is_duration: bool) -> tuple[str | None, float | None, str | None]:
    """Text, or a number and the Excel format that means the same. The file holds what each cell shows."""
    for space in cell.iter(*_SPACES):
        space.text = " "
    shown = " ".join("".join(map(str, line.itertext())) for line in cell.iterfind(f"{_TEXT}p")).strip()
    kind = cell.get(f"{_OFFICE}value-type")
    if kind is None and not shown and cell.get(f"{_TABLE}formula"):
        return UNCALCULATED, None, None
    if cell.get(_OWN_TYPE) == "error":
        return shown if shown in ERRORS else "#ERROR!", None, None
    if kind in ("date", "boolean"):
        return cell.get(f"{_OFFICE}{kind}-value", shown).upper(), None, None
    if kind == "time" and (found := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", ""))):
        days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
        days += ((seconds / 60 + minutes) / 60 + hours) / 24
        is_duration |= bool(found[1] or re.match(r"(?:2[4-9]|[3-9]\d|\d{3,}):", shown))
        return None, -days if found[1] else days, "[h]:mm" if is_duration else "h:mm"
    if kind not in ("float", "percentage", "currency") or _CODE.fullmatch(shown) or re.match("#[A-Z]", shown):
        return shown, None, None
    unit = next(filter(None, found.groups()), "") if (found := _WITH_UNIT.fullmatch(shown)) else ""
    return None, float(cell.get(f"{_OFFICE}value", "nan")), "0%" if kind == "percentage" else f'0"{unit}"'
