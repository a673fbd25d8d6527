"""Word's fields, in DOCX and RTF. Most keep their last result in the file; the others are worked out here."""

import re
from dataclasses import dataclass, field

from .blocks import letter, roman, whole_number
from .notes import Notes
from .runs import BLANK
from .symbols import box, in_font

_SHOW_NOTHING = frozenset({
    "", "ADDIN", "ADVANCE", "ASK", "HYPERLINK", "IF", "INCLUDEPICTURE", "INDEX", "NEXT", "NUMPAGES", "PAGE",
    "PAGEREF", "PRINT", "PRIVATE", "RD", "SET", "SHAPE", "TA", "TC", "TOA", "TOC", "XE", "EMBED",
})  # fmt: skip
_WORDS = re.compile(r'"([^"]*)"|(\\.|[^\s\\]+)')
_FRACTION = re.compile(r"(?i)\s*EQ\s*\\f\s*\(([^(),;]+)[,;]([^(),;]+)\)\s*")
_LISTS = {
    "numberdefault": ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i."),
    "outlinedefault": ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)"),
}


@dataclass
class WordField:
    """chosen: 1 for a ticked box, or which of a drop-down's choices. has_result: the file keeps one."""

    code: str = ""
    chosen: int | None = None
    choices: list[str] = field(default_factory=list)
    has_result: bool = False

    @property
    def kind(self) -> str:
        return "".join(self.code.split()[:1]).upper()


def field_switch(own: WordField, switch: str) -> str | None:
    """What follows a switch such as `\\l`, if the field has it."""
    words = _words(own)
    return [*words, ""][words.index(switch) + 1] if switch in words else None


def _words(own: WordField) -> list[str]:
    return [quoted or bare for quoted, bare in _WORDS.findall(own.code)]


class FieldValues:
    """Keeps the counters of one document."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._lists: dict[str, list[int]] = {}

    def value(self, own: WordField, heading: int) -> str:
        """What a field shows that has no result in the file. heading: its paragraph's level, or 0."""
        _, argument, *_ = [*_words(own), "", ""]
        match own.kind:
            case "FORMCHECKBOX" | "FORMDROPDOWN" if own.chosen is None:
                self._notes.unread("what is ticked or chosen in a form, which the file does not say")
                return BLANK
            case "FORMCHECKBOX":
                return box(own.chosen == 1)
            case "FORMDROPDOWN":
                return "".join(own.choices[own.chosen :][:1]).strip() or BLANK
            case "FORMTEXT" | "MACROBUTTON":
                return BLANK
            case "SYMBOL" if re.fullmatch(r"[1-9][0-9]{0,3}|0x[0-9a-fA-F]{1,3}", argument):
                return in_font(chr(int(argument, 0)), field_switch(own, "\\f") or "")
            case "EQ" if fraction := _FRACTION.fullmatch(own.code):
                return f" {fraction[1].strip()}/{fraction[2].strip()}"
            case "LISTNUM":
                name = "numberdefault" if argument[:1] in ("", "\\") else argument.lower()
                return self._number(own, name, whole_number(field_switch(own, "\\l"), 1))
            case "AUTONUM":
                return f"{self._counted(f'auto {heading}', 1, None)[0]}."
            case "AUTONUMLGL":
                return self._number(own, "legaldefault", heading or 1)
            case "AUTONUMOUT":
                return self._number(own, "outlinedefault", heading or 1)
            case "SEQ" if field_switch(own, "\\h") is not None:
                return ""
            case kind if kind not in _SHOW_NOTHING:
                self._notes.unread(f"a {kind[:20]} field that Word has yet to fill in")
        return ""

    def _number(self, own: WordField, name: str, level: int) -> str:
        level = min(max(level, 1), 9)
        counts = self._counted(name, level, field_switch(own, "\\s") if own.kind == "LISTNUM" else None)
        if name == "legaldefault":
            return ".".join(map(str, counts)) + "." * (field_switch(own, "\\e") is None)
        if name not in _LISTS:
            self._notes.unread("the numbers of a LISTNUM field's own list")
            return ""
        shape = _LISTS[name][level - 1]
        first = shape.strip("().")
        shown = {"a": letter, "i": roman}.get(first.lower(), str)(counts[-1])
        return shape.replace(first, shown.upper() if first.isupper() else shown)

    def _counted(self, name: str, level: int, start: str | None) -> list[int]:
        former = self._lists.get(name, [])
        outer = (former + [1] * level)[: level - 1]
        self._lists[name] = [*outer, whole_number(start, sum(former[level - 1 : level]) + 1)]
        return self._lists[name]
