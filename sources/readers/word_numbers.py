"""The numbers that Word shows, worked out from a document's styles and numbering definitions."""

import re
from typing import Any, NamedTuple

from ..layout.markers import SPELLED
from .blocks import letter, roman, whole_number

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = Any

_PLACE = re.compile(r"%([1-9])")


def value_of(parent: Element | None, *path: str) -> str | None:
    found = None if parent is None else parent.find("/".join(W + step for step in path))
    return None if found is None else found.get(f"{W}val", "")


class Style(NamedTuple):
    """heading: the level of a heading style, else 0."""

    name: str = ""
    heading: int = 0
    list_id: str | None = None
    list_level: str | None = None


def read_styles(root: Element | None) -> dict[str, Style]:
    """Each style with what it inherits."""
    defined = {} if root is None else {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
    styles = {}
    for style_id, element in defined.items():
        lineage = [element]
        while (base := defined.get(value_of(lineage[-1], "basedOn"))) is not None and len(lineage) < 20:
            lineage.append(base)
        name = (value_of(element, "name") or "").lower()
        outline = whole_number(_inherited(lineage, "outlineLvl"), 9) + 1
        level = (
            int(name[-1]) if re.fullmatch(r"heading [1-9]", name) else 1 if name == "title" else outline % 10
        )
        styles[style_id] = Style(
            name, min(level, 9), _inherited(lineage, "numPr", "numId"), _inherited(lineage, "numPr", "ilvl")
        )
    return styles


def _inherited(lineage: list[Element], *path: str) -> str | None:
    return next((found for style in lineage if (found := value_of(style, "pPr", *path)) is not None), None)


class Level(NamedTuple):
    """restart: it starts again after any of this many outer levels. legal: outer numbers show as digits."""

    start: int
    format: str
    text: str
    restart: int
    legal: bool
    style: str | None


def _levels(parent: Element) -> dict[int, Level]:
    levels = {}
    for level in parent.iter(f"{W}lvl"):
        depth = whole_number(level.get(f"{W}ilvl"), 0)
        levels[depth] = Level(
            start=whole_number(value_of(level, "start"), 0),
            format=value_of(level, "numFmt") or "decimal",
            text=value_of(level, "lvlText") or "",
            restart=whole_number(value_of(level, "lvlRestart"), depth),
            legal=value_of(level, "isLgl") not in (None, "0", "false"),
            style=value_of(level, "pStyle"),
        )
    return levels


class Numbering:
    """Lists that share a definition share its counters, as they do in Word."""

    def __init__(self, root: Element | None) -> None:
        self._lists: dict[str, tuple[str, dict[int, Level]]] = {}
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
            for override in element.findall(f"{W}lvlOverride"):
                if (start := value_of(override, "startOverride")) is not None:
                    self._restarts[list_id, whole_number(override.get(f"{W}ilvl"), 0)] = whole_number(
                        start, 1
                    )

    def next_label(self, list_id: str | None, level: str | None, style_id: str | None) -> str:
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
        counters[depth] = self._restarts.pop((list_id, depth), following)
        for inner, own in levels.items():
            if depth < min(inner, own.restart):
                counters.pop(inner, None)
        return "•" if levels[depth].format == "bullet" else _label(levels, counters, depth)


def _label(levels: dict[int, Level], counters: dict[int, int], depth: int) -> str:
    def shown(place: re.Match[str]) -> str:
        level = levels.get(int(place[1]) - 1)
        if level is None:
            return ""
        as_digits = levels[depth].legal and level.format != "decimalZero"
        return _formatted(
            counters.get(int(place[1]) - 1, level.start), "decimal" if as_digits else level.format
        )

    return _PLACE.sub(shown, levels[depth].text).strip()


def _formatted(value: int, format_: str) -> str:
    match format_:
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
        case "none" | "bullet":
            return ""
    return str(value)
