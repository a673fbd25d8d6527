"""Text that is struck out, covered or raised. A PDF says so only by where things are drawn."""

from bisect import bisect
from itertools import groupby
from typing import NamedTuple

from ..notes import STRUCK, Notes
from ..pages.lines import Line, joined
from ..runs import shifted
from ..symbols import box
from .characters import TextLayer
from .drawing import Area, Cover, PageDrawing

_PLAIN, _RAISED, _COVERED, _BLACKED_OUT = "", "raised", "text that a white box covers", "blacked-out text"
_REDACTION = "[***]"


class _LineMarks(NamedTuple):
    struck: list[Area]
    raised: list[Area]
    covers: list[Cover]


def with_marks(
    layer: TextLayer, lines: list[Line], drawing: PageDrawing, struck: list[Area], page: int, notes: Notes
) -> list[Line]:
    """struck: the areas that annotations strike out."""
    rules, raised, covers = drawing.rules(), drawing.raised(), drawing.covers()
    if not (rules or raised or struck or covers):
        return lines
    rules.sort(key=lambda rule: rule.middle)
    heights, kept = [rule.middle for rule in rules], []
    for line in lines:
        y, height = line.y, line.height
        near = rules[bisect(heights, y - 0.12 * height) : bisect(heights, y + 0.2 * height)]
        if near or raised or struck or covers:
            # A table's rule runs on past the text.
            through = [
                own for own in near if line.left - height < own.left and own.right < line.right + height
            ]
            marks = _LineMarks(
                through + [own for own in struck if own.top < y < own.bottom],
                [own for own in raised if abs(own.middle - y) < 0.6 * height],
                [own for own in covers if own.area.top < y < own.area.bottom],
            )
            if any(marks):
                kept += _marked(layer, line, marks, page, notes)
                continue
        kept.append(line)
    return kept


def drawn_boxes(drawing: PageDrawing, lines: list[Line], typed: list[Line]) -> list[Line]:
    """Word prints a form's tick boxes as shapes. Those beside text count, unless a field covers them."""
    found = [
        Line(box(is_ticked), area.left, area.right, area.middle, area.bottom - area.top)
        for area, is_ticked in drawing.boxes()
        if not any(area.holds((own.left + own.right) / 2, own.y) for own in typed)
    ]
    return [own for own in found if any(map(own.is_level_with, lines))]


def _marked(layer: TextLayer, line: Line, marks: _LineMarks, page: int, notes: Notes) -> list[Line]:
    words: list[Line] = []
    for word in line.split():
        text = ""
        for mark, run in groupby(layer.offsets(word), lambda at: _mark(layer, at, marks)):
            own = "".join(layer.text[at] for at in run)
            if mark in (_PLAIN, _RAISED):
                text += shifted(own, 1) if mark else own
                continue
            notes.left_out(mark, page)
            if mark == _BLACKED_OUT and not (words and words[-1].text.endswith(_REDACTION)):
                text += _REDACTION
        if text.strip():
            words.append(word._replace(text=text.strip(), words=None))
    return [joined(words)._replace(left=line.left, right=line.right, is_cut=True)] if words else []


def _mark(layer: TextLayer, at: int, marks: _LineMarks) -> str:
    left, right, top, bottom = layer.place(at)
    x = (left + right) / 2
    for cover in marks.covers:
        if cover.area.left <= x <= cover.area.right and layer.text_object(at) in cover.under:
            return _BLACKED_OUT if cover.is_black else _COVERED
    if any(area.left <= x <= area.right for area in marks.struck) and layer.text[at] != "_":
        return STRUCK
    is_raised = any(area.left <= x <= area.right and top < area.middle < bottom for area in marks.raised)
    return _RAISED if is_raised else _PLAIN
