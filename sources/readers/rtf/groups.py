"""RTF files, with tracked changes as accepted.

What is shown depends on settings that last to the end of their group, so the file is read word by word, with
a stack. As the format prescribes, a group marked `\\*` that is not known shows nothing.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field

from ....core.errors import InputError
from ..fields import FieldValues, WordField
from ..formulas import FormulaPart, formula_text
from ..notes import COMMENTS, LARGE_PICTURE, OBJECTS, PICTURES, Notes
from ..runs import Look, as_read
from ..symbols import is_symbol_font
from .flow import RichTextFlow
from .words import CHARACTERS, CODE_PAGES, LOOKS, UNSHOWN, rich_text_tokens

_DEEPEST = 2000
_TWIPS_A_POINT = 20
_ASIDES = ("footnote", "shptxt", "dptxbxtext")
_HOLDERS = ("shp", "shpgrp", "shpinst", "do", "shppict", "object", "upr", "formfield", "nesttableprops")
"""Groups with no text of their own, but with groups that have."""


@dataclass(slots=True)
class _RichGroup:
    """target: takes the text in place of the flow. settings: the numbers that its control words have set."""

    flow: RichTextFlow
    target: list[str] | None = None
    look: Look = field(default_factory=Look)
    settings: dict[str, int] = field(default_factory=dict)
    own_field: WordField | None = None
    formula: FormulaPart | None = None
    at_end: Callable[[], None] | None = None


def rtf_text(data: bytes, notes: Notes) -> str:
    text = _RichTextReader(notes).read(data)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _RichTextReader:
    def __init__(self, notes: Notes) -> None:
        self._notes, self._values = notes, FieldValues(notes)
        self._group = _RichGroup(RichTextFlow(notes))
        self._outer: list[_RichGroup] = []
        self._code_page = "cp1252"
        self._fonts: dict[int, tuple[str, int]] = {}
        self._colours: list[bool] = []
        """Whether each is white."""
        self._table = ""
        """`fonttbl` or `colortbl`, while inside one."""
        self._to_skip = 0
        """How many characters only stand in for the Unicode one before them."""

    def read(self, data: bytes) -> str:
        body, unshown, is_optional, opens = self._group.flow, 0, False, False
        for word, value in rich_text_tokens(data):
            if unshown:
                unshown += (word == "{") - (word == "}")
                if unshown:
                    continue
            if word == "*":
                is_optional = True
                continue
            if word == "{":
                self._open()
            elif word == "}":
                self._close()
            elif isinstance(value, bytes):
                self._bytes(value)
            elif word in UNSHOWN:
                unshown = 1
                if word == "annotation":
                    self._notes.left_out(COMMENTS)
            elif not self._enter(word, opens):
                unshown = int(is_optional and opens)
                if not unshown:
                    self._control(word, value)
            is_optional, opens = False, word == "{"
        if self._outer:
            self._notes.unread("whatever follows the place where the file breaks off")
        return body.text()

    def _open(self) -> None:
        if len(self._outer) > _DEEPEST:
            raise InputError("Its groups are nested too deeply to read.")
        self._outer.append(self._group)
        self._group = copy(self._group)
        self._group.settings, self._group.at_end, self._to_skip = dict(self._group.settings), None, 0

    def _close(self) -> None:
        if self._group.at_end:
            self._group.at_end()
        if self._outer:
            self._group, self._to_skip = self._outer.pop(), 0

    def _enter(self, word: str, opens: bool) -> bool:
        """Begins a destination, if the word names one."""
        group, own = self._group, self._group.own_field
        text: list[str] = []
        if word in _ASIDES:
            outer, inner = group.flow, RichTextFlow(self._notes)
            is_shown = group.look.is_wording
            group.flow, group.target, group.look, group.own_field = inner, None, Look(), None
            group.settings |= {"intbl": 0, "boxed": word != "footnote"}
            group.at_end = lambda: outer.set_aside(inner.text()) if is_shown else None
        elif word in ("fonttbl", "colortbl"):
            self._table, group.target = word, text
            group.at_end = lambda: setattr(self, "_table", "")
        elif word == "field":
            group.own_field = new = WordField()
            group.at_end = lambda: self._end_field(new, own)
        elif word == "fldinst" and own:
            group.target, group.own_field = text, own
            group.at_end = lambda: setattr(own, "code", "".join(text))
        elif word == "ffl" and own:
            group.target = text
            group.at_end = lambda: own.choices.append("".join(text))
        elif word in ("listtext", "pntext"):
            group.target = text
            group.at_end = lambda: group.flow.set_label("".join(text))
        elif word == "pict":
            group.target, group.settings["pict"] = text, 1
            group.at_end = self._end_picture
        elif word in _HOLDERS:
            group.target = text
            if word == "object":
                self._notes.unread(OBJECTS)
        elif word in ("ud", "result"):
            group.target = self._outer[-2].target if len(self._outer) > 1 else None
        elif word == "mmath":
            group.formula = whole = FormulaPart("oMath", [], [])
            group.at_end = lambda: self._end_formula(whole)
        elif group.formula and opens and word.startswith("m"):
            group.formula.parts.append(part := FormulaPart(word[1:], [], []))
            group.formula = part
        else:
            return False
        return True

    def _control(self, word: str, value: int | None) -> None:
        group, settings = self._group, self._group.settings
        if word in CHARACTERS:
            self._write(CHARACTERS[word])
        elif word == "u" and value is not None:
            self._write(chr(value % 0x10000), self._font()[0] if value % 0x10000 >> 8 == 0xF0 else "")
            self._to_skip = settings.get("uc", 1)
        elif word in LOOKS:
            name, setting = LOOKS[word]
            group.look = group.look._replace(**{name: setting if value != 0 else 0})
        elif word == "up":
            group.look = group.look._replace(shift=int(value is None or value >= 5))
        elif word == "plain":
            group.look = Look()
            settings |= {"f": settings.get("deff", 0), "cf": 0, "highlight": 0, "chcbpat": 0, "cb": 0}
        elif word == "pard":
            settings |= {"intbl": 0, "ls": 0, "outlinelevel": 9, "cbpat": 0}
        elif word in ("par", "sect", "page"):
            if group.target is None and not group.look.deleted:
                group.flow.end_paragraph(settings)
        elif word in ("ansicpg", "mac", "pc", "pca"):
            self._code_page = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}.get(word, f"cp{value}")
        elif word in ("fftype", "ffres", "ffdefres") and group.own_field:
            settings[word] = value or 0
            # A result of 25 means that nobody has changed the default.
            chosen = settings.get("ffres", 25)
            group.own_field.chosen = settings.get("ffdefres", 0) if chosen == 25 else chosen
        elif not group.flow.shape_table(word, value, settings):
            settings[word] = 1 if value is None else value

    def _font(self) -> tuple[str, int]:
        settings = self._group.settings
        return self._fonts.get(settings.get("f", settings.get("deff", 0)), ("", 0))

    def _bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        settings = self._group.settings
        if self._table == "fonttbl":
            number = settings.get("f", 0)
            name = self._fonts.get(number, ("", 0))[0] + data.decode("latin1")
            self._fonts[number] = name.rstrip("; "), settings.get("fcharset", 0)
        elif self._table == "colortbl":
            for _ in range(data.count(b";")):
                self._colours.append(all(settings.pop(hue, 0) == 255 for hue in ("red", "green", "blue")))
        elif data and "pict" not in settings:
            font, charset = self._font()
            code_page = "latin1" if is_symbol_font(font) else CODE_PAGES.get(charset, self._code_page)
            try:
                self._write(data.decode(code_page, "replace"), font)
            except LookupError:
                raise InputError(f"Its code page, {code_page}, is unknown. Save it as DOCX.") from None

    def _write(self, text: str, font: str = "") -> None:
        group = self._group
        look = group.look._replace(font=font, hidden=group.look.hidden or self._is_white())
        if group.formula:
            group.formula.text.append(as_read(text, look, self._notes))
        elif group.target is not None:
            group.target.append(as_read(text, Look(font=font), self._notes))
        else:
            if group.own_field and text.strip():
                group.own_field.has_result = True
            group.flow.write(as_read(text, look, self._notes))

    def _is_white(self) -> bool:
        """On white paper, that is."""
        settings = self._group.settings
        if not (0 < (colour := settings.get("cf", 0)) < len(self._colours) and self._colours[colour]):
            return False
        return not any(map(settings.get, ("intbl", "boxed", "cbpat", "chcbpat", "cb", "highlight")))

    def _end_field(self, ended: WordField, outer: WordField | None) -> None:
        group = self._group
        if not ended.has_result and group.target is None:
            self._write(self._values.value(ended, (group.settings.get("outlinelevel", 9) + 1) % 10))
        if outer:
            outer.has_result |= ended.has_result

    def _end_formula(self, formula: FormulaPart) -> None:
        self._group.formula = None
        self._write(formula_text(formula, self._notes))

    def _end_picture(self) -> None:
        size = self._group.settings.get
        area = size("picwgoal", 0) * size("pichgoal", 0) / _TWIPS_A_POINT**2
        if area * size("picscalex", 100) * size("picscaley", 100) / 100**2 >= LARGE_PICTURE:
            self._notes.unread(PICTURES)
