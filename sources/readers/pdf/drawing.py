"""What is drawn on a page: which way its text runs, its pictures, and what hides or changes the text."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..notes import HIDDEN, Notes
from . import calls

_Matrix = tuple[float, ...]
_Drawn = tuple[calls.ObjectHandle, _Matrix | None]
"""An object, and the matrix from the coordinates of the form that holds it, if any, to the page's."""

_SLANT = 0.15
"""The tangent of the most that a scan's text is askew. Text at a steeper slant is a watermark."""
_WATERMARK_SIZE = 30
_THICKEST_RULE, _THINNEST_COVER = 2.4, 6
_BOX_SIDES, _MOST_BOXES = (7, 17), 1000
_MARGIN = 0.09
_TEXT, _INVISIBLE = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_TEXTRENDERMODE_INVISIBLE


class Area(NamedTuple):
    """In points, with `top` less than `bottom`."""

    left: float
    right: float
    top: float
    bottom: float

    @property
    def size(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Cover(NamedTuple):
    """A black or white box. under: the addresses of the text objects that it is drawn over."""

    area: Area
    under: frozenset[int | None]
    is_black: bool


def upright(left: float, bottom: float, right: float, top: float, rotation: int) -> Area:
    """A box in the page's own coordinates, as it lies when the page is turned."""
    if not rotation:
        return Area(left, right, -top, -bottom)
    if rotation == 90:
        return Area(bottom, top, left, right)
    return Area(-right, -left, bottom, top) if rotation == 180 else Area(-top, -bottom, -right, -left)


class PageDrawing:
    """Turns the page so that its text is upright, and switches off the text that is no wording."""

    def __init__(self, page: pdfium.PdfPage, number: int, notes: Notes) -> None:
        self._page, self._number, self._notes = page, number, notes
        self._floats, self._colour = (ctypes.c_float * 7)(), (ctypes.c_uint * 4)()
        self._into_floats, self._into_colour = calls.into(self._floats), calls.into(self._colour)
        self._into_box = self._into_floats[:4]
        self._texts: list[_Drawn] = []
        self._turned: list[tuple[int, _Drawn]] = []
        self._raised: list[_Drawn] = []
        self._white: list[_Drawn] = []
        self._invisible: list[_Drawn] = []
        self._pictures: list[_Drawn] = []
        self._paths: list[tuple[_Drawn, int]] = []
        """Each with the number of text objects before it."""
        self._survey(calls.page_object, page.raw, raw.FPDFPage_CountObjects(page.raw), None)
        self.rotation = page.get_rotation()
        self.turn_to(self._direction())
        self._switch_off_unseen()

    def turn_to(self, rotation: int) -> None:
        if rotation != self.rotation:
            self._page.set_rotation(rotation)
        self.rotation = rotation

    def sheet(self, turn: int = 0) -> Area:
        return upright(*self._page.get_bbox(), (self.rotation + turn) % 360)

    @property
    def has_scan_text(self) -> bool:
        """Invisible text over a picture is what a scanner has recognised."""
        return bool(self._invisible and self._pictures)

    @property
    def shapes(self) -> int:
        return len(self._paths)

    def pictures(self) -> list[Area]:
        return [*map(self._area, self._pictures)]

    def raised(self) -> list[Area]:
        return [] if self.has_scan_text or self.rotation else [*map(self._area, self._raised)]

    def rules(self) -> list[Area]:
        """Thin level lines, which may strike text out."""
        return [
            own for own in self._path_areas if own.bottom - own.top <= _THICKEST_RULE < own.right - own.left
        ]

    def covers(self) -> list[Cover]:
        found = []
        for ((handle, _), before), area in zip(self._paths, self._path_areas, strict=True):
            if (
                before
                and area.bottom - area.top >= _THINNEST_COVER < area.right - area.left
                and self._is_solid(handle)
            ):
                under = frozenset(
                    text[0].value
                    for text, own in zip(self._texts[:before], self._text_areas, strict=False)
                    if area.top < own.middle < area.bottom and area.left < own.right and own.left < area.right
                )
                found += [Cover(area, under, self._colour[0] < 128)] if under else []
        return found

    def boxes(self) -> list[tuple[Area, bool]]:
        """The small squares that are drawn as outlines, and whether each has a cross or a tick in it."""
        small = [
            (area, calls.path_segments(path[0]), path[0])
            for (path, _), area in zip(self._paths, self._path_areas, strict=True)
            if _THICKEST_RULE
            < area.bottom - area.top
            < _BOX_SIDES[1]
            > area.right - area.left
            > _THICKEST_RULE
        ][:_MOST_BOXES]
        squares = {
            (round(area.left / 4), round(area.top / 4)): area
            for area, segments, handle in small
            if segments == 5
            and area.right - area.left > _BOX_SIDES[0]
            and abs(area.right - area.left - area.bottom + area.top) < 1
            and _draw_mode(handle)[1]
        }
        marks = [((area.left + area.right) / 2, area.middle) for area, segments, _ in small if segments != 5]
        return [(area, any(area.holds(*mark) for mark in marks)) for area in squares.values()]

    def hide_text(self) -> None:
        for handle, _ in self._texts:
            calls.set_active(handle, 0)

    @cached_property
    def _path_areas(self) -> list[Area]:
        return [self._area(path) for path, _ in self._paths]

    @cached_property
    def _text_areas(self) -> list[Area]:
        return [*map(self._area, self._texts)]

    def _is_solid(self, path: Any) -> bool:
        """A rectangle that is filled with plain black or white, and is not clipped."""
        calls.fill_colour(path, *self._into_colour)
        *hues, opacity = self._colour[:]
        if opacity < 255 or (max(hues) > 10 and min(hues) < 250) or not 0 < calls.path_segments(path) <= 5:
            return False
        is_clipped = calls.clip_paths(calls.clip_path(path)) > 0
        return _draw_mode(path)[0] and not is_clipped and not calls.has_transparency(path)

    def _survey(
        self, child: Callable[[Any, int], Any], parent: Any, count: int, placing: _Matrix | None
    ) -> None:
        floats, colour, (red, green, blue, alpha) = self._floats, self._colour, self._into_colour
        into_matrix, into_size = self._into_floats[0], self._into_floats[6]
        last_size = last_y = 0.0
        for index in range(count):
            kind = calls.object_type(handle := child(parent, index))
            drawn = handle, placing
            if kind == _TEXT:
                self._texts.append(drawn)
                calls.object_matrix(handle, into_matrix)
                calls.font_size(handle, into_size)
                calls.fill_colour(handle, red, green, blue, alpha)
                a, b, c, d, _, y, size = (*_times(floats[:6], placing), floats[6]) if placing else floats[:]
                a, b, size = a * size, b * size, abs(size) * math.hypot(c, d)
                if calls.render_mode(handle) == _INVISIBLE:
                    self._invisible.append(drawn)
                elif colour[1] > 120 or colour[3] < 200:
                    self._sort_pale(drawn, size)
                if abs(b) > _SLANT * a or a < 0:
                    self._sort_turned(drawn, a, b)
                elif size < 0.9 * last_size and 0.15 * last_size < y - last_y < 0.7 * last_size:
                    self._raised.append(drawn)
                else:
                    last_size, last_y = size, y
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                calls.object_matrix(handle, into_matrix)
                inner = _times(floats[:6], placing) if placing else tuple(floats[:6])
                self._survey(calls.form_object, handle, calls.form_size(handle), inner)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self._pictures.append(drawn)
            else:
                self._paths.append((drawn, len(self._texts)))

    def _sort_turned(self, text: _Drawn, a: float, b: float) -> None:
        if min(abs(a), abs(b)) > _SLANT * max(abs(a), abs(b)):
            self._switch_off(text, "slanting text, such as a watermark")
        else:
            self._turned.append((180 if abs(a) > abs(b) else 90 if b > 0 else 270, text))

    def _sort_pale(self, text: _Drawn, size: float) -> None:
        *hues, opacity = self._colour[:]
        if min(hues) > 250 or not opacity:
            if calls.render_mode(text[0]) == raw.FPDF_TEXTRENDERMODE_FILL:
                self._white.append(text)
        elif size >= _WATERMARK_SIZE and (255 - min(hues)) * opacity < 0.55 * 255**2:
            self._switch_off(text, "a watermark")

    def _direction(self) -> int:
        """That in which most of the text runs."""
        if not self._turned:
            return 0 if self._texts else self.rotation
        lengths = defaultdict(float)
        turned = {handle.value: direction for direction, (handle, _) in self._turned}
        for text in self._texts:
            area = self._area(text)
            lengths[turned.get(text[0].value, 0)] += max(area.right - area.left, area.bottom - area.top)
        return max(lengths, key=lengths.__getitem__)

    def _switch_off_unseen(self) -> None:
        for text in [] if self._pictures else self._invisible:
            self._switch_off(text, HIDDEN)
        grounds = self.pictures() + self._path_areas if self._white else []
        for text in self._white:
            area = self._area(text)
            if area.size > 1 and not any(
                own.holds((area.left + area.right) / 2, area.middle) for own in grounds
            ):
                self._switch_off(text, HIDDEN)
        for direction, text in self._turned:
            if direction != self.rotation and self._is_in_margin(self._area(text)):
                self._switch_off(text, "sideways text in the margin")

    def _is_in_margin(self, area: Area) -> bool:
        sheet = self.sheet()
        margin = _MARGIN * (sheet.right - sheet.left)
        return area.right < sheet.left + margin or area.left > sheet.right - margin

    def _switch_off(self, text: _Drawn, what: str) -> None:
        calls.set_active(text[0], 0)
        self._notes.left_out(what, self._number)

    def _area(self, drawn: _Drawn) -> Area:
        handle, placing = drawn
        calls.object_bounds(handle, *self._into_box)
        left, bottom, right, top = self._floats[:4]
        if placing:
            a, b, c, d, e, f = placing
            left, bottom, right, top = (
                a * left + c * bottom + e, b * left + d * bottom + f,
                a * right + c * top + e, b * right + d * top + f,
            )  # fmt: skip
            left, right = (left, right) if left < right else (right, left)
            bottom, top = (bottom, top) if bottom < top else (top, bottom)
        return upright(left, bottom, right, top, self.rotation)


def _draw_mode(path: Any) -> tuple[bool, bool]:
    """Whether it is filled, and whether its outline is drawn."""
    calls.draw_mode(path, ctypes.byref(fill := ctypes.c_int()), ctypes.byref(stroke := ctypes.c_int()))
    return bool(fill.value), bool(stroke.value)


def _times(first: list[float], then: _Matrix) -> _Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m
