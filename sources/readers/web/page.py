"""HTML, as a browser shows it."""

import re
from collections.abc import Iterator
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ....core.errors import InputError
from ..blocks import letter, roman, styled, whole_number
from ..formulas import FormulaPart, formula_text
from ..grids import GridCell, table_paragraphs
from ..notes import HIDDEN, OBJECTS, PICTURES, Notes
from ..runs import BLANK, as_read
from ..symbols import box
from .looks import Attributes, Inherited, inherited, is_block, is_large_picture, is_removed
from .style_sheets import Declarations, StyleSheets

_NO_WORDING = frozenset({
    "-comment", "audio", "button", "datalist", "head", "map", "nav", "noembed", "noframes", "noscript", "rp",
    "rt", "script", "style", "template", "title", "video", "xml",
})  # fmt: skip
_UNREAD = {
    "iframe": "frames, which are files of their own",
    "frameset": "frames, which are files of their own",
    "object": OBJECTS,
    "embed": OBJECTS,
    "canvas": OBJECTS,
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LIST_TYPES = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "lower-roman": "i",
    "upper-roman": "I", "decimal": "1", "none": "",
}  # fmt: skip
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NUMBERED = re.compile(r"(?:#+ )?(?:\(?\w{1,4}\)|\d+\.[\d.]*|[a-z]\.)\s")
_XHTML = re.compile(r"<\?xml|xmlns=.http://www.w3.org/1999/xhtml")
_SELF_CLOSED = re.compile(r"<(?!br\b)([A-Za-z][\w:-]*+)([^<>]*+)(?<=/)>")
_CHARACTER_DATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.S)
_NESTING = re.compile(r"(?i)<(/?)(?:div|[uod]l|blockquote|section|article|center)\b")
_MOST_UNCLOSED, _MOST_CELLS = 5000, 1000

_Child = tuple[LexborNode, str, Declarations, Inherited]
_Piece = str | list[str]
"""Running text, or a block as a list of paragraphs."""


def html_text(markup: str, notes: Notes, is_xml: bool = False) -> str:
    if is_xml or _XHTML.search(markup, 0, 1000):
        markup = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", markup)
        markup = _CHARACTER_DATA.sub(lambda data: escape(data[1], quote=False), markup)
    try:
        if sum(-1 if closes else 1 for closes in _NESTING.findall(markup)) > _MOST_UNCLOSED:
            raise RecursionError  # The parser's time grows with the square of the depth.
        return "\n\n".join(_PageReader(LexborHTMLParser(markup), notes).read())
    except RecursionError:
        raise InputError("Its elements are nested too deeply to read.") from None


class _PageReader:
    def __init__(self, tree: LexborHTMLParser, notes: Notes) -> None:
        self._tree, self._notes, self._sheets = tree, notes, StyleSheets(tree, notes)
        self._has_main = len(tree.css("main")) == 1

    def read(self) -> list[str]:
        # A style sheet in another file may put a colour behind white text.
        outer = Inherited(is_backed=bool(self._tree.css("link[rel=stylesheet]")))
        root = self._tree.root
        return self._paragraphs(root, outer) if root else []

    def _paragraphs(self, node: LexborNode, outer: Inherited) -> list[str]:
        return _gathered(self._pieces(node, outer), outer.keeps_lines)

    def _shown(self, node: LexborNode, outer: Inherited) -> Iterator[_Child]:
        """The children that are on the page, each with its name, its style and what it passes on."""
        for child in node.iter(include_text=True):
            tag = child.tag or ""
            if tag == "-text":
                yield child, tag, {}, outer
            elif tag not in _NO_WORDING and not self._is_around_the_text(child, tag):
                attributes = child.attributes
                style = self._sheets.of(child, attributes.get("style"))
                # A page that hides all of itself is shown by a script.
                if tag == "body" or not is_removed(tag, attributes, style):
                    yield child, tag, style, inherited(outer, tag, attributes, style)
                elif child.text(strip=True):
                    self._notes.left_out(HIDDEN)

    def _is_around_the_text(self, node: LexborNode, tag: str) -> bool:
        """A site's menus; and its header, footer and side bars, where it marks its main part."""
        if tag not in ("header", "footer", "aside") or not self._has_main:
            return node.attributes.get("role") == "navigation"
        outer = node.parent
        while outer and outer.tag not in ("main", "article"):
            outer = outer.parent
        if outer or node.css_first("main"):
            return False
        self._notes.left_out("the site's header, footer and side bars")
        return True

    def _pieces(self, node: LexborNode, outer: Inherited) -> Iterator[_Piece]:
        return self._pieces_of(self._shown(node, outer))

    def _pieces_of(self, children: Iterator[_Child]) -> Iterator[_Piece]:
        """Inline elements go on a stack, since old pages leave thousands of them unclosed."""
        stack = [children]
        while stack:
            if (child := next(stack[-1], None)) is None:
                stack.pop()
                continue
            for piece in self._element(*child):
                if isinstance(piece, str | list):
                    yield piece
                else:
                    stack.append(piece)

    def _element(
        self, node: LexborNode, tag: str, style: Declarations, own: Inherited
    ) -> Iterator[_Piece | Iterator[_Child]]:
        """For a plain inline element, its children."""
        if tag == "-text":
            text = node.text_content or ""
            yield as_read(text if own.keeps_lines else _SPACES.sub(" ", text), own.shown_as, self._notes)
        elif tag == "br":
            yield "\n"
        elif tag in ("input", "select", "textarea"):
            yield as_read(_entered(node, tag, node.attributes), own.shown_as, self._notes)
        elif tag == "math":
            yield as_read(formula_text(_formula(node), self._notes), own.shown_as, self._notes)
        elif tag == "img":
            if is_large_picture(node.attributes, style):
                self._notes.unread(PICTURES)
        elif tag == "svg":
            yield from ([text.text().strip()] for text in node.css("text"))
        elif tag in _UNREAD:
            self._notes.unread(_UNREAD[tag])
        elif tag == "table":
            yield self._table(node, own)
        elif tag in ("ol", "ul"):
            yield self._list(node, style, own)
        elif tag in _HEADINGS:
            heading = " ".join(self._paragraphs(node, own))
            yield [styled(heading, _HEADINGS[tag])] if heading else []
        elif is_block(tag, style):
            yield self._paragraphs(node, own)
        elif tag == "q" and own.shown_as.is_wording:
            yield from ("“", *self._pieces(node, own), "”")
        elif style.get("display", "").startswith("inline-"):
            yield from (*self._pieces(node, own), " ")
        else:
            yield self._shown(node, own)

    def _table(self, table: LexborNode, outer: Inherited) -> list[str]:
        captions, rows = [], []
        for part, tag, _, own in self._shown(table, outer):
            if tag == "caption":
                captions += self._paragraphs(part, own)
                continue
            reaching: dict[int, tuple[int, int]] = {}
            for row, name, _, inner in self._shown(part, own):
                if name == "tr":
                    rows.append(self._row(row, inner, reaching))
        return captions + table_paragraphs(rows)

    def _row(self, row: LexborNode, outer: Inherited, reaching: dict[int, tuple[int, int]]) -> list[GridCell]:
        """reaching: by column, the span of a cell in a row above, and how many more rows it covers."""
        cells, at = [], 0
        for cell, tag, _, own in [*self._shown(row, outer), (row, "", {}, outer)]:
            if tag not in ("td", "th", ""):
                continue
            while at in reaching:
                span, rows_left = reaching.pop(at)
                if rows_left > 1:
                    reaching[at] = span, rows_left - 1
                cells.append(GridCell([], span, continues=True))
                at += span
            if tag:
                span, rows = (
                    whole_number(cell.attributes.get(name), 1) or 1 for name in ("colspan", "rowspan")
                )
                if rows > 1:
                    reaching[at] = span, rows - 1
                cells.append(GridCell(self._paragraphs(cell, own), span))
                at += span
        if len(cells) > _MOST_CELLS:
            raise InputError(f"A row of one of its tables has more than {_MOST_CELLS:,} cells.")
        return cells

    def _list(self, node: LexborNode, style: Declarations, outer: Inherited) -> list[str]:
        found, attributes, children = [], node.attributes, list(self._shown(node, outer))
        usual = _list_type(attributes, style, "•" if node.tag == "ul" else "1")
        step = -1 if "reversed" in attributes else 1
        first = sum(tag == "li" for _, tag, _, _ in children) if step < 0 else 1
        value = whole_number(attributes.get("start"), first) - step
        for child, tag, own_style, own in children:
            paragraphs = _gathered(self._pieces_of(iter([(child, tag, own_style, own)])), own.keeps_lines)
            if tag == "li":
                value = whole_number(child.attributes.get("value"), value + step)
                type_ = _list_type(child.attributes, own_style, usual)
                if paragraphs and type_ and not _NUMBERED.match(paragraphs[0]):
                    words = paragraphs[0].lstrip("# ")
                    paragraphs[0] = f"{paragraphs[0].removesuffix(words)}{_label(value, type_)} {words}"
            found += paragraphs
        return found


def _gathered(pieces: Iterator[_Piece], keeps_lines: bool) -> list[str]:
    found, words = [], []
    for piece in [*pieces, []]:
        if isinstance(piece, str):
            words.append(piece)
            continue
        text, words = "".join(words), []
        if keeps_lines:
            found += [text.strip("\n")] if text.strip() else []
        else:
            lines = re.sub(r" ?\n ?", "\n", re.sub(" +", " ", text)).replace("\xa0", " ")
            found += filter(None, map(str.strip, re.split(r"\n *\n", lines)))
        found += piece
    return found


def _entered(node: LexborNode, tag: str, attributes: Attributes) -> str:
    """What a form's field holds."""
    if tag == "textarea":
        return node.text().strip() or BLANK
    if tag == "select":
        options = node.css("option")
        chosen = [option for option in options if "selected" in option.attributes]
        shown = chosen if "multiple" in attributes else chosen[-1:] or options[:1]
        is_prompt = any(own.attributes.get("value", "any") in ("", None) for own in shown)
        return BLANK if is_prompt else ", ".join(" ".join(own.text().split()) for own in shown) or BLANK
    type_ = (attributes.get("type") or "").lower()
    if type_ in ("checkbox", "radio"):
        return box("checked" in attributes) + " "
    if type_ in ("hidden", "password", "submit", "reset", "button", "image", "file", "search"):
        return ""
    return attributes.get("value") or BLANK


def _formula(node: LexborNode) -> FormulaPart:
    parts = [_formula(child) for child in node.iter() if child.tag != "-comment"]
    return FormulaPart(node.tag or "", [node.text(deep=False).strip()], parts)


def _list_type(attributes: Attributes, style: Declarations, usual: str) -> str:
    styled_as = [_LIST_TYPES[word] for word in style.get("list-style", "").split() if word in _LIST_TYPES]
    stated = attributes.get("type") or ""
    return styled_as[0] if styled_as else stated if stated in _LIST_TYPES.values() and stated else usual


def _label(value: int, type_: str) -> str:
    if type_ == "•":
        return type_
    shown = letter(value) if type_ in "aA" else roman(value) if type_ in "iI" else str(value)
    return f"{shown.upper() if type_.isupper() else shown}."
