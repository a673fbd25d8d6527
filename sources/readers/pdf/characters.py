"""A page's text layer as lines with their places."""

import ctypes
import re
from bisect import bisect
from functools import partial
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ....core.errors import InputError
from ..pages.lines import Line, joined
from ..symbols import in_font
from . import calls
from .drawing import upright

_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_WORD = re.compile(r"_{2,}|(?:(?!__)\S)+")
_IN_SYMBOL_FONT = re.compile("[\uf020-\uf0ff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc]")
_FONT_NAME = re.compile(r"(?i)wingdings[ -]?[23]?|webdings|symbol|zapfdingbats")
_new_line = partial(tuple.__new__, Line)
"""Takes half the time of `Line(...)`."""


class TextLayer:
    """Asks PDFium for the places of only a few characters, since each call costs more than a line's text."""

    def __init__(self, page: pdfium.PdfPage, rotation: int) -> None:
        self._page, self._rotation = raw.FPDFText_LoadPage(page.raw), rotation
        if not self._page:
            raise InputError("It is damaged or incomplete.")
        self._box = (ctypes.c_float * 4)()
        count = max(0, raw.FPDFText_CountChars(self._page))
        buffer = bytearray(4 * count + 2)
        length = calls.page_text(self._page, 0, count, ctypes.byref(ctypes.c_ushort.from_buffer(buffer))) - 1
        self.text = buffer[: 2 * max(0, length)].decode("utf-16-le", "replace")
        self._aligned = len(self.text) == count
        self._units = None if len(self.text) == length else _unit_offsets(self.text)
        if b"\xf0" in buffer:
            self.text = _IN_SYMBOL_FONT.sub(self._symbol, self.text)

    def lines(self) -> list[Line]:
        found, place, words_in = [], self.place, self._words
        for match in _LINE.finditer(self.text):
            start, end = match.span()
            left, _, top, bottom = place(start)
            _, right, last_top, last_bottom = place(end - 1)
            words = partial(words_in, start, end)
            if last_top < bottom and last_bottom > top and right >= left:
                found.append(
                    _new_line((match[0], left, right, (top + bottom) / 2, bottom - top, None, words, False))
                )
            else:
                found += _in_rows(words(), match[0])
        # A value that is drawn late, on the row that was drawn last, is put at that row's end.
        lasts = [n for n, (line, following) in enumerate(pairwise(found)) if following.y < line.y]
        for n in reversed([*lasts, len(found) - 1] if found else []):
            if self._has_many_objects(found[n]):
                found[n : n + 1] = _in_rows(found[n].split(), found[n].text)
        return found

    def _has_many_objects(self, line: Line) -> bool:
        if not isinstance(line.words, partial):
            return False
        span = self.offsets(line)
        return self.text_object(span[0]) != self.text_object(span[-1])

    def touching(self, left: float, right: float) -> int:
        """How many characters an upright strip touches."""
        if self._rotation in (180, 270):
            left, right = -right, -left
        strip = (-1e5, right, 1e5, left) if self._rotation % 180 else (left, 1e5, right, -1e5)
        return raw.FPDFText_GetBoundedText(self._page, *strip, None, 0)

    def offsets(self, word: Line) -> range:
        """Where in the text a line, or one of its words, is."""
        assert isinstance(word.words, partial)
        return range(*word.words.args)

    def text_object(self, at: int) -> int | None:
        return calls.text_object(self._page, self._index(at))

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._page)

    def _words(self, start: int, end: int) -> list[Line]:
        words = []
        for word in _WORD.finditer(self.text, start, end):
            left, right, top, bottom = self.place(word.start())
            last_left, last_right, _, _ = self.place(word.end() - 1)
            own = partial(self._words, *word.span())
            words.append(
                Line(
                    word[0],
                    min(left, last_left),
                    max(right, last_right),
                    (top + bottom) / 2,
                    bottom - top,
                    None,
                    own,
                )
            )
        return words

    def _index(self, at: int) -> int:
        return raw.FPDFText_GetCharIndexFromTextIndex(self._page, at + bisect(self._units or (), at - 1))

    def place(self, at: int) -> tuple[float, float, float, float]:
        """A character's left, right, top and bottom, as the page is shown."""
        calls.character_box(self._page, at if self._aligned else self._index(at), self._box)
        left, top, right, bottom = self._box[:]
        return (
            upright(left, bottom, right, top, self._rotation)
            if self._rotation
            else (left, right, -top, -bottom)
        )

    def _symbol(self, found: re.Match[str]) -> str:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._page, self._index(found.start()), name, len(name), None)
        font = _FONT_NAME.search(name.value.decode("latin1"))
        return in_font(found[0], re.sub(r"[ -]?(?=\d)", " ", font[0], count=1).strip()) if font else found[0]


def _unit_offsets(text: str) -> list[int]:
    """Where the characters are that PDFium counts as two."""
    return [at for at, character in enumerate(text) if character > "\uffff"]


def _in_rows(words: list[Line], text: str) -> list[Line]:
    """PDFium runs the values of a flattened form together, wherever each stands."""
    rows: list[list[Line]] = []
    for word in words:
        last = rows[-1][-1] if rows else None
        if (
            last
            and abs(word.y - last.y) < 0.7 * max(word.height, last.height)
            and (word.right > last.left or _RIGHT_TO_LEFT.search(text))
        ):
            rows[-1].append(word)
        else:
            rows.append([word])
    # Text that runs sideways has each word in a row of its own.
    is_sideways = len(rows) == len(words) > 2 and max(w.left for w in words) < min(w.right for w in words)
    return (
        [joined(words)._replace(text=text)]
        if is_sideways or len(rows) == 1
        else [joined(row) for row in rows]
    )
