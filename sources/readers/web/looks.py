"""How an HTML element sets its text, by its name and its style."""

import re
from typing import NamedTuple

from ..notes import LARGE_PICTURE
from ..runs import Look
from .style_sheets import Declarations

Attributes = dict[str, str | None]

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog",
    "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hgroup", "hr", "legend", "li", "listing", "main", "menu", "ol", "p", "plaintext",
    "pre", "search", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", "xmp",
})  # fmt: skip
_ZERO = re.compile(r"0(?:\.0*)?(?:[a-z]+|%)?")
_FAR_OFF = re.compile(r"-[0-9]{4,}")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")
_LENGTH = re.compile(r"([0-9]+(?:\.[0-9]+)?)(px|pt|in|%)?")
_POINTS = {None: 0.75, "px": 0.75, "pt": 1, "in": 72, "%": 6}
_FILE_NAME = re.compile(r"(?i)\.(?:jpe?g|png|gif|tiff?)$|^(?:image|graphic|page|scan)[\s\d]*$")


class Inherited(NamedTuple):
    """What an element passes on. Tiny, white or invisible text can be made visible again further in."""

    look: Look = Look()
    is_invisible: bool = False
    is_tiny: bool = False
    is_white: bool = False
    is_backed: bool = False
    keeps_lines: bool = False

    @property
    def shown_as(self) -> Look:
        unseen = self.is_invisible or self.is_tiny or (self.is_white and not self.is_backed)
        return self.look._replace(hidden=True) if unseen else self.look


def inherited(outer: Inherited, tag: str, attributes: Attributes, style: Declarations) -> Inherited:
    look = outer.look
    struck = "line-through" in style.get("text-decoration", "line-through" * (tag in ("s", "strike")))
    font = (style.get("font-family") or attributes.get("face") or look.font).split(",")[0].strip("\"' ")
    colour = style.get("color") or (attributes.get("color") or "").lower()
    behind = (
        style.get("background") or (attributes.get("bgcolor") or attributes.get("background") or "").lower()
    )
    return Inherited(
        Look(
            False, look.struck or struck, look.deleted or tag == "del", _shift(tag, style) or look.shift, font
        ),
        style["visibility"] in ("hidden", "collapse") if "visibility" in style else outer.is_invisible,
        bool(_ZERO.fullmatch(style["font-size"])) if "font-size" in style else outer.is_tiny,
        bool(_WHITE.fullmatch(colour)) if colour else outer.is_white,
        outer.is_backed or (behind not in ("", "none", "transparent") and not _WHITE.fullmatch(behind)),
        style["white-space"].startswith("pre")
        if "white-space" in style
        else outer.keeps_lines or tag in ("pre", "listing", "xmp", "plaintext"),
    )


def _shift(tag: str, style: Declarations) -> int:
    if tag in _BLOCKS:
        return 0
    align = style.get("vertical-align")
    is_lifted = style.get("position") == "relative" and style.get("top", "").startswith("-")
    return 1 if tag == "sup" or align == "super" or is_lifted else -(tag == "sub" or align == "sub")


def is_block(tag: str, style: Declarations) -> bool:
    """An element that a browser does not know is inline."""
    if tag in ("span", "div") and "display" in style:
        return not style["display"].startswith(("inline", "contents"))
    return tag in _BLOCKS


def is_removed(tag: str, attributes: Attributes, style: Declarations) -> bool:
    """With all that it holds."""
    return (
        style.get("display", "none" * ("hidden" in attributes)) == "none"
        or style.get("mso-hide") == "all"
        or bool(_ZERO.fullmatch(style.get("opacity", "")))
        or (style.get("position") == "absolute" and bool(_FAR_OFF.match(style.get("left", ""))))
        or (tag == "dialog" and "open" not in attributes)
    )


def is_large_picture(attributes: Attributes, style: Declarations) -> bool:
    """One of no stated size is taken to be large, unless it has a description."""
    stated = (
        _LENGTH.fullmatch(style.get(side) or attributes.get(side) or "") for side in ("width", "height")
    )
    sides = [float(side[1]) * _POINTS[side[2]] for side in stated if side]
    if sides:
        return sides[0] * sides[-1] >= LARGE_PICTURE
    return "alt" not in attributes or bool(_FILE_NAME.search(attributes["alt"] or ""))
