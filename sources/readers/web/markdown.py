"""Markdown, also when it is saved as plain text."""

import re
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

_SIGNS = {
    "]": re.compile(r"\]\((?:http|/|#)"),
    "#": re.compile(r"#(?<![^\n]#)#{0,5} +\S"),
    "\\": re.compile(r"\\(?<=[0-9]\\)\.\s"),
    "*": re.compile(r"\*\*(?<!\S\*\*)\w[^*\n]*(?<=\S)\*\*(?!\*)"),
}
"""Links, headings, escaped numbers and bold type, each under a character that it cannot lack."""
_ENOUGH_SIGNS = 3
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -].*\n)+?---\n")
_REDACTION = re.compile(r"\[ ?\*[* ]*\]|\*{4,}|_{4,}")
_STRAY_BOLD = re.compile(r"(?<!\*)(?!(?<=\s)\*\*\s(?![^*]*[^*\s]\*\*)|(?<=\d)\*\*\d)\*\*(?!\*)")
_INLINE_TAG = re.compile(r"&lt;(/?(?:br|span|u|b|i|a|sup|sub|em|strong)\b[^&]*(?:&quot;[^&]*)*)&gt;")


def looks_like_markdown(text: str) -> bool:
    found = (islice(sign.finditer(text), _ENOUGH_SIGNS) for mark, sign in _SIGNS.items() if mark in text)
    return sum(len(list(signs)) for signs in found) >= _ENOUGH_SIGNS


def markdown_html(text: str) -> str:
    """Redactions and blanks stay as typed, list items keep their typed numbers, and indenting is not code."""
    parser = _parser()
    text = _FRONT_MATTER.sub("", text)
    tokens = parser.parse(_REDACTION.sub(lambda found: re.sub(r"[*_]", r"\\\g<0>", found[0]), text))
    previous = {}
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            if token.info != previous.get(token.level):
                token.attrSet("value", token.info)
            previous[token.level] = token.info
    return _INLINE_TAG.sub(r"<\1>", parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True})
    parser.enable(["table", "strikethrough"]).disable(["code", "html_inline"])
    parser.core.ruler.before("text_join", "stray_bold", _drop_stray_bold)
    return parser


def _drop_stray_bold(state: "StateCore") -> None:
    """Converters write `** Term**`, which is not bold by the rules. Escaped stars are tokens of their own."""
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "text" and "**" in token.content:
                token.content = _STRAY_BOLD.sub("", token.content)
