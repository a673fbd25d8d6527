"""HTML, as a browser shows it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...core.errors import InputError
from .blocks import letter, roman, styled, table_row, whole_number

_UNSEEN = frozenset(
    {"head", "script", "style", "template", "noscript", "svg", "nav", "del", "select", "iframe", "-comment"}
)
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "big", "cite", "code", "dfn", "em", "font", "i", "img", "ins", "kbd", "label",
    "mark", "nobr", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u",
    "var", "wbr",
})  # fmt: skip
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN = re.compile(r"(?i)display\s*:\s*none")
_LIST_STYLE = re.compile(r"(?i)list-style(?:-type)?\s*:\s*([a-z-]+)")
_LIST_TYPES = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "lower-roman": "i",
    "upper-roman": "I", "none": "",
}  # fmt: skip
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NUMBERED = re.compile(r"(?:#+ )?(?:\(?\w{1,4}\)|\d+\.[\d.]*|[a-z]\.)\s")


def html_text(markup: str) -> str:
    tree = LexborHTMLParser(markup)
    mains = tree.css("main")
    root = mains[0] if len(mains) == 1 else tree.body
    try:
        return "\n\n".join(_paragraphs(root)) if root else ""
    except RecursionError:
        raise InputError("Its elements are nested too deeply to read.") from None


def _paragraphs(node: LexborNode) -> list[str]:
    found, words = [], []
    for piece in [*_pieces(node), []]:
        if isinstance(piece, str):
            words.append(piece)
            continue
        lines = re.sub(r" *\n *", "\n", re.sub(" +", " ", "".join(words)).replace("\xa0", " "))
        found += [paragraph.strip() for paragraph in lines.split("\n\n") if paragraph.strip()] + piece
        words = []
    return found


def _pieces(node: LexborNode) -> Iterator[str | list[str]]:
    """Running text as strings, and each block as a list of paragraphs."""
    for child in node.iter(include_text=True):
        tag = child.tag or ""
        if tag == "-text":
            yield _SPACES.sub(" ", child.text_content or "")
        elif tag == "br":
            yield "\n"
        elif tag in _UNSEEN or _is_hidden(child):
            continue
        elif tag in _INLINE or ":" in tag:
            yield from _pieces(child)
        else:
            yield _block(child, tag)


def _is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    if not attributes:
        return False
    return (
        "hidden" in attributes
        or attributes.get("role") == "navigation"
        or bool(_HIDDEN.search(attributes.get("style") or ""))
    )


def _block(node: LexborNode, tag: str) -> list[str]:
    if tag == "pre":
        return [node.text().strip("\n")]
    if tag == "tr":
        return table_row([_paragraphs(cell) for cell in node.iter()])
    if tag in ("ol", "ul"):
        return _list(node)
    paragraphs = _paragraphs(node)
    return [styled(" ".join(paragraphs), _HEADINGS[tag])] if tag in _HEADINGS and paragraphs else paragraphs


def _list(node: LexborNode) -> list[str]:
    found, attributes = [], node.attributes
    style = _LIST_STYLE.search(attributes.get("style") or "")
    type_ = _LIST_TYPES.get(style[1].lower(), "1") if style else attributes.get("type") or "1"
    value = whole_number(attributes.get("start"), 1) - 1
    for child in node.iter(include_text=True):
        if child.tag in _UNSEEN or (child.tag != "-text" and _is_hidden(child)):
            continue
        paragraphs = (
            [(child.text_content or "").strip()] if child.tag == "-text" else _block(child, child.tag or "")
        )
        if child.tag == "li":
            value = whole_number(child.attributes.get("value"), value + 1)
            if paragraphs and type_ and not _NUMBERED.match(paragraphs[0]):
                words = paragraphs[0].lstrip("# ")
                label = "•" if node.tag == "ul" else f"{_numbered(value, type_)}."
                paragraphs[0] = f"{paragraphs[0].removesuffix(words)}{label} {words}"
        found += filter(None, paragraphs)
    return found


def _numbered(value: int, type_: str) -> str:
    shown = letter(value) if type_ in "aA" else roman(value) if type_ in "iI" else str(value)
    return shown.upper() if type_.isupper() else shown
