"""The text of a DOCX file, with tracked changes as accepted.

Each element is read, or is listed here as showing nothing, or gets a note.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field

from ....core.errors import InputError
from ..blocks import styled, whole_number
from ..fields import FieldValues, WordField, field_switch
from ..formulas import FormulaPart, formula_text
from ..grids import GridCell, table_paragraphs
from ..notes import COMMENTS, DELETED, STRUCK, Notes
from ..runs import BLANK, Look, as_read
from ..symbols import UNKNOWN, in_font, is_symbol_font
from .drawings import drawn_text
from .numbers import Numbering
from .package import Element, M, R, W, WordPackage, is_on, local_name, value_of
from .styles import WordStyle, WordStyles, is_shaded

_WRAPPERS = frozenset({
    "body", "sdt", "sdtContent", "customXml", "smartTag", "hyperlink", "ins", "moveTo", "dir", "bdo", "ruby",
    "rubyBase", "AlternateContent",
})  # fmt: skip
_DELETIONS = ("del", "moveFrom")
_MARKS = frozenset({
    "annotationRef", "background", "continuationSeparator", "endnoteRef", "fldData", "footnoteRef",
    "lastRenderedPageBreak", "pgNum", "proofErr", "rt", "separator", "softHyphen", "tblGrid", "tblPrEx",
    "delInstrText", "delText",
})  # fmt: skip
_MARK_ENDINGS = ("Pr", "Start", "End")
"""Properties, and the two ends of bookmarks, comments and other ranges."""
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object")


def word_text(data: bytes, notes: Notes, read_part: Callable[[str, bytes], str]) -> str:
    """read_part: gives the text of a file of any format that is part of this one."""
    package = WordPackage(data)
    document = package.xml(package.main)
    if document is None or document.tag != f"{W}document":
        raise InputError("It is not a Word document.")
    reader = _WordReader(package, notes, read_part)
    background = document.find(f"{W}background")
    on_paper = background is None or background.get(f"{W}color", "").upper() == "FFFFFF"
    text = "\n\n".join(filter(str.strip, reader.blocks(document, on_paper)))
    reader.check_fields_ended()
    return text


@dataclass
class _WordParagraph:
    """asides: its text boxes and notes, which follow it. is_cut: some of its text is no wording."""

    style: WordStyle
    on_paper: bool
    words: list[str] = field(default_factory=list)
    asides: list[Element | str] = field(default_factory=list)
    is_cut: bool = False


class _WordReader:
    def __init__(self, package: WordPackage, notes: Notes, read_part: Callable[[str, bytes], str]) -> None:
        self._package, self._notes, self._read_part = package, notes, read_part
        self._chunks = package.chunks()
        self._styles = WordStyles(package.related("styles"))
        self._numbering = Numbering(package.related("numbering"), notes)
        self._footnotes = {
            (f"{note.tag}Reference", note.get(f"{W}id")): note
            for part in map(package.related, ("footnotes", "endnotes"))
            for note in ([] if part is None else part)
        }
        self._values = FieldValues(notes)
        self._in_code: list[WordField] = []
        """The open fields that are still at their instruction. What they hold is not shown."""
        self._fields: list[WordField] = []
        self._last_list: tuple[str | None, int] = None, 0

    def blocks(self, parent: Element, on_paper: bool = False) -> Iterator[str]:
        """A paragraph whose end was deleted runs on into the next."""
        carried = ""
        for name, child in self._children(parent):
            if name == "p":
                carried = yield from self._paragraph(child, carried, on_paper)
                continue
            yield carried
            carried = ""
            if name == "tbl":
                yield from self._table(child)
            elif name == "altChunk":
                yield self._chunk(child)
            else:
                loose = _WordParagraph(WordStyle(), on_paper)
                self._inline(name, child, loose, Look())
                yield "".join(loose.words)
        yield carried

    def _children(self, parent: Element) -> Iterator[tuple[str, Element]]:
        """Those that may show something, also inside content controls and insertions."""
        for child in parent:
            name = local_name(child)
            if name in _MARKS or name.endswith(_MARK_ENDINGS) or not isinstance(child.tag, str):
                continue
            if name in _DELETIONS:
                self._notes.left_out(DELETED)
            elif name == "AlternateContent":
                # Drawings are known in their newer form; all else is surest in the older.
                for choice in child[:1] if child.find(f"*/{W}drawing") is not None else child[-1:]:
                    yield from self._children(choice)
            elif name not in _WRAPPERS or _is_prompt(child):
                yield name, child
            elif value_of(child, "sdtPr", "docPartObj", "docPartGallery") != "Table of Contents":
                yield from self._children(child)

    def _chunk(self, element: Element) -> str:
        name = self._chunks.pop(element.get(f"{R}id"), "")
        try:
            return self._read_part(name, self._package.content(name) or b"")
        except InputError as error:
            self._notes.unread("a file that Word inserts on opening", remedy=str(error))
            return ""

    def _table(self, table: Element) -> list[str]:
        rows = []
        for _, row in self._children(table):
            if row.find(f"{W}trPr/{W}del") is not None:
                self._notes.left_out(DELETED)
                continue
            before = whole_number(value_of(row, "trPr", "gridBefore"), 0)
            cells = [self._cell(name, cell) for name, cell in self._children(row)]
            rows.append([GridCell([], before)] * bool(before) + cells)
        return table_paragraphs(rows)

    def _cell(self, name: str, cell: Element) -> GridCell:
        if name == "sdt":
            return GridCell([BLANK])
        return GridCell(
            [] if cell.find(f"{W}tcPr/{W}cellDel") is not None else list(self.blocks(cell)),
            whole_number(value_of(cell, "tcPr", "gridSpan"), 1),
            value_of(cell, "tcPr", "vMerge") in ("", "continue"),
        )

    def _paragraph(self, element: Element, carried: str, on_paper: bool) -> Generator[str, None, str]:
        """Yields its text and its asides, and returns what runs on into the next."""
        properties = element.find(f"{W}pPr")
        style_id = value_of(properties, "pStyle")
        style = self._styles.of_paragraph(style_id)
        own = _WordParagraph(style, on_paper and not style.is_shaded and not is_shaded(properties), [carried])
        runs_on = any(value_of(properties, "rPr", name) is not None for name in _DELETIONS)
        # Word does not number a paragraph that holds only the end of a section.
        is_break = value_of(properties, "sectPr") is not None and element.find(f".//{W}t") is None
        label = "" if runs_on or is_break else self._label(properties, style, style_id)
        self._inlines(element, own, Look())
        words = "".join(own.words)
        if runs_on or style.name.startswith("toc "):
            pass
        elif words.strip():
            yield styled(f"{label}{'.' * label.isdecimal()} {words.strip()}", style.heading)
        elif label[:1].isalpha() and len(label) > 5 and not own.is_cut:
            yield label
        for aside in own.asides:
            yield from [aside] if isinstance(aside, str) else self.blocks(aside)
        return words if runs_on else ""

    def _label(self, properties: Element | None, style: WordStyle, style_id: str | None) -> str:
        list_id = value_of(properties, "numPr", "numId") or style.list_id
        level = value_of(properties, "numPr", "ilvl") or style.list_level
        label = self._numbering.next_label(list_id, level, style_id)
        if label and label != "•":
            self._last_list = list_id, whole_number(level, 0) + 1
        return label

    def _inlines(self, parent: Element, own: _WordParagraph, look: Look) -> None:
        for name, child in self._children(parent):
            self._inline(name, child, own, look)

    def _inline(self, name: str, element: Element, own: _WordParagraph, look: Look) -> None:
        if name == "r":
            self._inlines(element, own, self._styles.look(element.find(f"{W}rPr"), own.style, own.on_paper))
        elif name in ("t", "instrText") and self._in_code:
            self._in_code[-1].code += element.text or ""
        elif name == "t":
            self._write(element.text or "", own, look)
        elif name in _CHARACTERS:
            self._write(_CHARACTERS[name], own, look)
        elif name == "sym":
            self._write(_symbol(element), own, look._replace(font=""))
        elif name == "sdt":
            self._write(_unfilled(element), own, look)
        elif name in ("oMath", "oMathPara"):
            self._write(formula_text(_formula(element, self._notes), self._notes), own, look)
        elif name == "fldChar":
            self._field_mark(element, own, look)
        elif name == "fldSimple":
            self._fields.append(WordField(element.get(f"{W}instr", "")))
            self._inlines(element, own, look)
            self._end_field(own, look)
        elif name == "commentReference":
            self._notes.left_out(COMMENTS)
        elif not look.is_wording or name == "instrText":
            pass
        elif name in _DRAWINGS:
            own.asides += drawn_text(element, self._notes)
        elif name in ("footnoteReference", "endnoteReference"):
            if (note := self._footnotes.pop((element.tag, element.get(f"{W}id")), None)) is not None:
                own.asides.append(note)
        elif name == "p":
            own.asides += self._paragraph(element, "", own.on_paper)
        elif name == "subDoc":
            self._notes.unread("subdocuments, which are files of their own")
        else:
            self._notes.unread(f"content of a kind that Kinfold does not know ({name[:30]})")

    def _write(self, text: str, own: _WordParagraph, look: Look) -> None:
        if self._in_code:
            return
        if text.strip():
            own.is_cut |= not look.is_wording
            for innermost in self._fields[-1:]:
                innermost.has_result = True
        own.words.append(as_read(text, look, self._notes))

    def _field_mark(self, mark: Element, own: _WordParagraph, look: Look) -> None:
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self._fields.append(_form_field(mark.find(f"{W}ffData")))
            self._in_code.append(self._fields[-1])
        elif self._fields:
            if self._in_code and self._in_code[-1] is self._fields[-1]:
                self._in_code.pop()
            if kind == "end":
                self._end_field(own, look)

    def _end_field(self, own: _WordParagraph, look: Look) -> None:
        ended = self._fields.pop()
        for outer in self._fields[-1:]:
            outer.has_result |= ended.has_result
        if not ended.has_result and not self._in_code:
            value = self._list_number(ended) or self._values.value(ended, own.style.heading)
            self._write(value, own, look._replace(font=""))

    def _list_number(self, ended: WordField) -> str:
        """LISTNUM goes on with the list that it names, or else with the last one, a level further in."""
        if ended.kind != "LISTNUM":
            return ""
        name = "".join(ended.code.partition("\\")[0].split(None, 1)[1:]).strip(' "')
        list_id, depth = (self._numbering.named(name), 0) if name else self._last_list
        level = whole_number(field_switch(ended, "\\l"), depth + 1) - 1
        start = field_switch(ended, "\\s")
        return self._numbering.next_label(
            list_id, str(level), None, whole_number(start, 1) if start else None
        )

    def check_fields_ended(self) -> None:
        if self._in_code:
            self._notes.unread("all that follows a field with no end")


def _is_prompt(element: Element) -> bool:
    """A content control that nobody has filled in shows a prompt, such as `Click here to enter text`."""
    return is_on(value_of(element, "sdtPr", "showingPlcHdr")) and element.find(f"*/{W}tr") is None


def _unfilled(control: Element) -> str:
    shown = "".join(own.text or "" for own in control.iter(f"{W}t"))
    return shown if shown in ("☐", "☒") else BLANK


def _symbol(element: Element) -> str:
    font, code = element.get(f"{W}font", ""), int(element.get(f"{W}char", "FFFD"), 16)
    if is_symbol_font(font):
        return in_font(chr(code), font)
    return UNKNOWN if code >> 8 == 0xF0 else chr(code)


def _form_field(data: Element | None) -> WordField:
    if data is None:
        return WordField()
    if data.find(f"{W}checkBox") is not None:
        ticked = value_of(data, "checkBox", "checked")
        return WordField(chosen=is_on(value_of(data, "checkBox", "default") if ticked is None else ticked))
    chosen = value_of(data, "ddList", "result") or value_of(data, "ddList", "default")
    choices = [entry.get(f"{W}val", "") for entry in data.iter(f"{W}listEntry")]
    return WordField(chosen=whole_number(chosen, 0), choices=choices)


def _formula(element: Element, notes: Notes) -> FormulaPart:
    name = local_name(element)
    if name in _DELETIONS or is_on(value_of(element, "rPr", "strike")):
        notes.left_out(DELETED if name in _DELETIONS else STRUCK)
        return FormulaPart("r", [], [])
    text = (element.text or "") if name == "t" else element.get(f"{M}val", "")
    parts = [_formula(child, notes) for child in element if not local_name(child).endswith(("Start", "End"))]
    return FormulaPart("r" if name in _WRAPPERS else name, [text], parts)
