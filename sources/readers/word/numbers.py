"""The numbers that Word shows, worked out from a document's numbering definitions."""

import re
from typing import NamedTuple

from ...layout.markers import SPELLED
from ..blocks import letter, roman, whole_number
from ..notes import Notes
from ..symbols import in_font
from .package import Element, W, is_on, value_of

_PLACE = re.compile(r"%([1-9])")
_ORDINALS = (
    "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth", "Eleventh",
    "Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth", "Seventeenth", "Eighteenth",
    "Nineteenth", "Twentieth",
)  # fmt: skip


class ListLevel(NamedTuple):
    """restart: it starts again after any of this many outer levels. legal: outer numbers show as digits."""

    start: int
    format: str
    text: str
    restart: int
    legal: bool
    style: str | None


def _levels(parent: Element) -> dict[int, ListLevel]:
    levels = {}
    for level in parent.iter(f"{W}lvl"):
        depth = whole_number(level.get(f"{W}ilvl"), 0)
        fonts = level.find(f"{W}rPr/{W}rFonts")
        font = "" if fonts is None else fonts.get(f"{W}ascii", "")
        # A newer format comes first, and then the one for programs that do not know it.
        *_, format_ = "decimal", *(own.get(f"{W}val") for own in level.iter(f"{W}numFmt"))
        levels[depth] = ListLevel(
            start=whole_number(value_of(level, "start"), 0),
            format=format_,
            text=in_font(value_of(level, "lvlText") or "", font if format_ == "bullet" else ""),
            restart=whole_number(value_of(level, "lvlRestart"), depth),
            legal=is_on(value_of(level, "isLgl")),
            style=value_of(level, "pStyle"),
        )
    return levels


class Numbering:
    """Lists that share a definition share its counters, as they do in Word."""

    def __init__(self, root: Element | None, notes: Notes) -> None:
        self._notes = notes
        self._names: dict[str, str] = {}
        self._lists: dict[str, tuple[str, dict[int, ListLevel]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counters: dict[str, dict[int, int]] = {}
        if root is None:
            return
        abstract = {element.get(f"{W}abstractNumId"): element for element in root.findall(f"{W}abstractNum")}
        linked = {value_of(element, "styleLink"): key for key, element in abstract.items()}
        for element in root.findall(f"{W}num"):
            key, list_id = value_of(element, "abstractNumId"), element.get(f"{W}numId")
            if key in abstract and (link := value_of(abstract[key], "numStyleLink")):
                key = linked.get(link, key)
            if key in abstract:
                self._lists[list_id] = str(key), _levels(abstract[key]) | _levels(element)
                self._names.setdefault((value_of(abstract[key], "name") or "").lower(), list_id)
            for override in element.findall(f"{W}lvlOverride"):
                if (start := value_of(override, "startOverride")) is not None:
                    self._restarts[list_id, whole_number(override.get(f"{W}ilvl"), 0)] = whole_number(
                        start, 1
                    )

    def named(self, name: str) -> str | None:
        return self._names.get(name.lower()) if name else None

    def next_label(
        self, list_id: str | None, level: str | None, style_id: str | None, start: int | None = None
    ) -> str:
        """Counts a paragraph, and gives its number or bullet."""
        if list_id is None or list_id not in self._lists:
            return ""
        key, levels = self._lists[list_id]
        by_style = next((depth for depth, own in levels.items() if style_id and own.style == style_id), 0)
        depth = whole_number(level, by_style)
        if depth not in levels:
            return ""
        counters = self._counters.setdefault(key, {})
        for outer in range(depth):
            if outer in levels:
                counters.setdefault(outer, levels[outer].start)
        following = counters[depth] + 1 if depth in counters else levels[depth].start
        counters[depth] = self._restarts.pop((list_id, depth), following) if start is None else start
        for inner, own in levels.items():
            if depth < min(inner, own.restart):
                counters.pop(inner, None)
        if levels[depth].format == "bullet":
            return levels[depth].text if levels[depth].text in ("☐", "☒", "☑") else "•"
        return self._label(levels, counters, depth)

    def _label(self, levels: dict[int, ListLevel], counters: dict[int, int], depth: int) -> str:
        def shown(place: re.Match[str]) -> str:
            level = levels.get(int(place[1]) - 1)
            if level is None:
                return ""
            value = counters.get(int(place[1]) - 1, level.start)
            as_digits = levels[depth].legal and level.format != "decimalZero"
            if (number := _formatted(value, "decimal" if as_digits else level.format)) is None:
                self._notes.remark(f"List numbers in Word's format {level.format} are given as digits.")
            return str(value) if number is None else number

        return _PLACE.sub(shown, levels[depth].text).strip()


def _formatted(value: int, format_: str) -> str | None:
    match format_:
        case "decimal":
            return str(value)
        case "lowerLetter":
            return letter(value)
        case "upperLetter":
            return letter(value).upper()
        case "lowerRoman":
            return roman(value)
        case "upperRoman":
            return roman(value).upper()
        case "decimalZero":
            return f"{value:02}"
        case "cardinalText" if 0 < value <= len(SPELLED):
            return SPELLED[value - 1].capitalize()
        case "ordinalText" if 0 < value <= len(_ORDINALS):
            return _ORDINALS[value - 1]
        case "ordinal":
            last = 0 if value % 100 // 10 == 1 else value % 10
            return str(value) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
        case "none" | "bullet":
            return ""
    return None
