"""The CSS that decides whether, and how, an element's text is shown."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ..notes import Notes

Declarations = dict[str, str]

_WATCHED = frozenset({
    "display", "visibility", "opacity", "font-size", "font-family", "color", "background", "text-decoration",
    "vertical-align", "position", "top", "bottom", "left", "list-style", "white-space", "width", "height",
    "mso-hide", "content",
})  # fmt: skip
_SAME = {
    "text-decoration-line": "text-decoration", "list-style-type": "list-style",
    "background-color": "background", "background-image": "background",
}  # fmt: skip
_GENERATED = re.compile(r"::?(?:before|after|marker)\s*$")
_SAYS_SOMETHING = re.compile(r"counters?\(|attr\(|[\"'][^\"'\\]*[a-z0-9]")
_LEADING_CLASS = re.compile(r"^\w*\.([\w-]++)(?!\\)")
"""Most of a site's rules are for classes that the page lacks, and each search passes over all of it."""
_WEIGHTS = (re.compile(r"#[\w-]"), re.compile(r"\.[\w-]|\[|:[\w-]"), re.compile(r"(?:^|[\s>+~])[a-zA-Z]"))
_ON_SCREEN = ("", "all", "screen", "only screen")


class StyleSheets:
    """The page's own `style` elements and attributes. Sheets in other files are not fetched."""

    def __init__(self, tree: LexborHTMLParser, notes: Notes) -> None:
        self._matched: dict[int, Declarations] = {}
        classes = {
            name for own in tree.css("[class]") for name in (own.attributes["class"] or "").lower().split()
        }
        rules = [
            rule
            for sheet in tree.css("style")
            if _is_for_screens(sheet.attributes.get("media") or "")
            for rule in _rules(sheet.text())
            if classes.issuperset(_LEADING_CLASS.findall(rule[0].lower()))
        ]
        for selector, declared in sorted(rules, key=lambda rule: [len(w.findall(rule[0])) for w in _WEIGHTS]):
            if not _GENERATED.search(selector):
                for node in _select(tree, selector):
                    self._matched[node.mem_id] = _overridden(self._matched.get(node.mem_id, {}), declared)
            elif _SAYS_SOMETHING.search(declared.get("content", "")) and _select(
                tree, _GENERATED.sub("", selector)
            ):
                notes.unread("numbers or words that a style sheet adds", remedy="Print the page to PDF.")

    def of(self, node: LexborNode, own: str | None) -> Declarations:
        found = _overridden(self._matched.get(node.mem_id, {}), _declarations(own) if own else {})
        return {name: value.rstrip("!") for name, value in found.items()}


def _is_for_screens(media: str) -> bool:
    """Of any size."""
    return any(medium.strip() in _ON_SCREEN for medium in media.lower().split(","))


def _overridden(earlier: Declarations, later: Declarations) -> Declarations:
    """An important value ends in `!`."""
    kept = {name: value for name, value in earlier.items() if value[-1:] == "!" != later.get(name, "")[-1:]}
    return earlier | later | kept


def _select(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    """Like a browser, it passes over a selector that it does not know."""
    try:
        return tree.css(selector)
    except SelectolaxError:
        return []


def _rules(sheet: Any) -> Iterator[tuple[str, Declarations]]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (declared := _declarations(tinycss2.serialize(rule.content))):
            selectors = [[]]
            for token in rule.prelude:
                if token == ",":
                    selectors.append([])
                else:
                    selectors[-1].append(token)
            yield from ((tinycss2.serialize(own).strip(), declared) for own in selectors)
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            yield from _rules(rule.content) if _is_for_screens(tinycss2.serialize(rule.prelude)) else ()


@lru_cache(maxsize=4096)
def _declarations(text: str) -> Declarations:
    return {
        name: tinycss2.serialize(own.value).strip().lower() + "!" * own.important
        for own in tinycss2.parse_blocks_contents(text)
        if own.type == "declaration" and (name := _SAME.get(own.lower_name, own.lower_name)) in _WATCHED
    }
