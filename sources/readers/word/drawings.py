"""Pictures, shapes, charts and embedded objects in a DOCX file."""

import re
from collections.abc import Iterator

from ..blocks import whole_number
from ..notes import LARGE_PICTURE, OBJECTS, PICTURES, Notes
from .package import Element, W, local_name

_UNREAD = {
    "chart": "charts",
    "relIds": "SmartArt diagrams",
    "OLEObject": OBJECTS,
    "objectEmbed": OBJECTS,
    "objectLink": OBJECTS,
    "control": "ActiveX form controls",
    "contentPart": "handwriting",
}
_UNITS_A_POINT = 12_700
_POINTS = {"pt": 1, "in": 72, "cm": 28.35, "mm": 2.835, "px": 0.75}
_SIZE = re.compile(r"(?<![\w-])(?:width|height): *([0-9]+(?:\.[0-9]+)?)(pt|in|cm|mm|px)")


def drawn_text(drawing: Element, notes: Notes, area: float = 0) -> Iterator[Element | str]:
    """The text boxes and the lettering in a drawing. Whatever else may say something gets a note."""
    for child in drawing:
        name = local_name(child)
        if child.tag == f"{W}txbxContent":
            yield child
        elif name == "textpath":
            yield child.get("string", "")
        elif name == "p":
            yield "".join(child.itertext())
        elif name in _UNREAD:
            notes.unread(_UNREAD[name])
        elif name == "extent":
            area = whole_number(child.get("cx"), 0) * whole_number(child.get("cy"), 0) / _UNITS_A_POINT**2
        elif name in ("blip", "imagedata"):
            if area >= LARGE_PICTURE:
                notes.unread(PICTURES)
        elif name != "Fallback":
            sides = [float(size) * _POINTS[unit] for size, unit in _SIZE.findall(child.get("style", ""))]
            yield from drawn_text(child, notes, sides[0] * sides[1] if len(sides) == 2 else area)
