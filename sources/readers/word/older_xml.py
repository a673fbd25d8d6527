"""Word 2003's XML, in the terms of DOCX. LibreOffice reads it too, but loses what is struck out."""

from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

NAMESPACE_2003 = b"http://schemas.microsoft.com/office/word/2003/wordml"

_HINTS = "{http://schemas.microsoft.com/office/word/2003/auxHint}"
_ANNOTATIONS = "{http://schemas.microsoft.com/aml/2001/core}"
_CHANGES = {"Word.Deletion": "del", "Word.Insertion": "ins", "Word.Comment": "commentReference"}
_RENAMED = {
    "vmerge": "vMerge", "listPr": "numPr", "ilfo": "numId", "lists": "numbering", "listDef": "abstractNum",
    "list": "num", "ilst": "abstractNumId", "listDefId": "abstractNumId", "nfc": "numFmt",
    "listStyleLink": "numStyleLink",
}  # fmt: skip
_FORMATS = {
    "0": "decimal", "1": "upperRoman", "2": "lowerRoman", "3": "upperLetter", "4": "lowerLetter",
    "5": "ordinal", "6": "cardinalText", "7": "ordinalText", "22": "decimalZero", "23": "bullet",
    "255": "none",
}  # fmt: skip


def parts_of_2003(root: Any) -> dict[str, Any]:
    """The document, its styles and its numbering. `root` is already in the newer namespace."""
    w = root.tag.removesuffix("wordDocument")
    etree.strip_tags(root, f"{_HINTS}*", f"{_ANNOTATIONS}content")
    etree.strip_elements(root, f"{w}binData", with_tail=False)
    for element in list(root.iter(f"{w}*", f"{_ANNOTATIONS}annotation")):
        name = element.tag.removeprefix(w)
        if name == element.tag:
            element.tag = w + _CHANGES.get(element.get(f"{w}type"), "bookmarkStart")
        elif name in ("footnote", "endnote"):
            # A note is where its mark is, as a text box is.
            box = etree.Element(f"{w}txbxContent")
            box.extend(element)
            element.append(box)
            element.tag = f"{w}pict"
        elif name in _RENAMED:
            element.tag = w + _RENAMED[name]
            for old in element.keys():  # noqa: SIM118 (an element is no mapping)
                value = element.get(old)
                new = w + _RENAMED.get(own := old.removeprefix(w), own)
                element.set(
                    new if old != own else old, _FORMATS.get(value, value) if name == "nfc" else value
                )
    document = etree.Element(f"{w}document")
    document.extend(root.findall(f"{w}body"))
    parts = {"document": document, **{name: root.find(w + name) for name in ("styles", "numbering")}}
    return {f"word/{name}.xml": part for name, part in parts.items() if part is not None}
