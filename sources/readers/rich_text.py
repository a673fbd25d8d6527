"""RTF files."""

import re

from striprtf.striprtf import rtf_to_text

from ...core.errors import InputError
from .blocks import table_row

_PICTURE_DATA = re.compile(r"(?:[0-9a-f]{64,}\s*){4,}")
_SHOWN_NUMBER = re.compile(r"\{\\(?:listtext|pntext)\b")
_DELETED = re.compile(r"\{[^{}]*?\\deleted(?![a-z0])(?:[^{}\\]|\\.)*\}", re.S)
_CELL, _ROW = "\ue000", "\ue001"


def rtf_text(data: bytes) -> str:
    """With the list numbers that the file spells out for plain readers, and without deleted text."""
    markup = _SHOWN_NUMBER.sub("{", _PICTURE_DATA.sub("", data.decode("cp1252", errors="replace")))
    markup = markup.replace("HYPERLINK", "")  # Or each link's address would be written after its words.
    if "\\deleted" in markup:
        markup = _DELETED.sub("", markup)
    markup = re.sub(
        r"\\(cell|row)\b ?", lambda found: _CELL if found[1] == "cell" else _ROW + "\\par ", markup
    )
    try:
        text = rtf_to_text(markup, errors="replace")
    except (LookupError, ValueError):
        raise InputError("It is damaged.") from None
    paragraphs = []
    for line in text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n"):
        paragraphs += table_row([[cell] for cell in line.replace(_ROW, "").split(_CELL)]) or [""]
        paragraphs += [""] * (_ROW in line)
    return "\n".join(paragraphs)
