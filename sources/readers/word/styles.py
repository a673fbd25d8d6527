"""Word's styles, with what each inherits, and how they set a run of text."""

import re
from typing import NamedTuple

from ..blocks import whole_number
from ..runs import Look
from .package import Element, W, is_on, value_of

_TOGGLES = (f"{W}vanish", f"{W}strike", f"{W}dstrike")
_VALUE_IN = {f"{W}rFonts": f"{W}ascii", f"{W}shd": f"{W}fill"}
_WATCHED = frozenset(
    {*_TOGGLES, *_VALUE_IN, *(W + name for name in ("rStyle", "vertAlign", "position", "color", "highlight"))}
)
_RAISED_BY = 5
"""In half points. Converted files nudge ordinary text by less."""

RunSettings = dict[str, str]


class WordStyle(NamedTuple):
    """heading: the level of a heading style, else 0."""

    name: str = ""
    heading: int = 0
    list_id: str | None = None
    list_level: str | None = None
    is_shaded: bool = False
    run: RunSettings = {}  # noqa: RUF012 (never changed)


class WordStyles:
    def __init__(self, root: Element | None) -> None:
        defined = {} if root is None else {own.get(f"{W}styleId"): own for own in root.iter(f"{W}style")}
        self._styles = {style_id: _style(element, defined) for style_id, element in defined.items()}
        usual = (
            style_id
            for style_id, own in defined.items()
            if own.get(f"{W}type") == "paragraph" and is_on(own.get(f"{W}default"))
        )
        self._usual = self._styles.get(next(usual, None), WordStyle())

    def of_paragraph(self, style_id: str | None) -> WordStyle:
        return self._styles.get(style_id, self._usual)

    def look(self, properties: Element | None, paragraph: WordStyle, on_paper: bool) -> Look:
        """on_paper: nothing is drawn behind the paragraph, so white text cannot be seen."""
        own = _settings(properties)
        character = self._styles.get(own.get(f"{W}rStyle", ""), WordStyle()).run
        if not (settings := paragraph.run | character | own):
            return Look()
        # Set by both styles, such a property is off again.
        hidden, *struck = (
            is_on(own[name]) if name in own else is_on(paragraph.run.get(name)) != is_on(character.get(name))
            for name in _TOGGLES
        )
        is_backed = is_colour(settings.get(f"{W}shd")) or is_colour(settings.get(f"{W}highlight"))
        is_white = on_paper and not is_backed and settings.get(f"{W}color", "").upper() == "FFFFFF"
        raised = whole_number(settings.get(f"{W}position"), 0) >= _RAISED_BY
        shift = {"superscript": 1, "subscript": -1}.get(settings.get(f"{W}vertAlign", ""), int(raised))
        return Look(hidden or is_white, any(struck), False, shift, settings.get(f"{W}rFonts", ""))


def is_shaded(properties: Element | None) -> bool:
    shading = None if properties is None else properties.find(f"{W}shd")
    return shading is not None and (is_colour(shading.get(f"{W}fill")) or shading.get(f"{W}val") == "solid")


def is_colour(fill: str | None) -> bool:
    return (fill or "auto").lower() not in ("auto", "ffffff", "white", "none")


def _settings(properties: Element | None) -> RunSettings:
    if properties is None:
        return {}
    return {
        own.tag: own.get(_VALUE_IN.get(own.tag, f"{W}val"), "") for own in properties if own.tag in _WATCHED
    }


def _style(element: Element, defined: dict[str, Element]) -> WordStyle:
    lineage = [element]
    while (base := defined.get(value_of(lineage[-1], "basedOn") or "")) is not None and len(lineage) < 20:
        lineage.append(base)
    name = (value_of(element, "name") or "").lower()
    outline = whole_number(_inherited(lineage, "outlineLvl"), 9) + 1
    level = int(name[-1]) if re.fullmatch(r"heading [1-9]", name) else 1 if name == "title" else outline % 10
    return WordStyle(
        name,
        min(level, 9),
        _inherited(lineage, "numPr", "numId"),
        _inherited(lineage, "numPr", "ilvl"),
        any(is_shaded(own.find(f"{W}pPr")) for own in lineage),
        {name: value for own in lineage[::-1] for name, value in _settings(own.find(f"{W}rPr")).items()},
    )


def _inherited(lineage: list[Element], *path: str) -> str | None:
    return next((found for style in lineage if (found := value_of(style, "pPr", *path)) is not None), None)
