"""RTF's control words, and a file cut into them."""

import re
from collections.abc import Iterator

UNSHOWN = frozenset({
    "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "annotation",
    "atnid", "atnauthor", "info", "stylesheet", "listtable", "listoverridetable", "revtbl", "filetbl", "pn",
    "pntxta", "pntxtb", "pnseclvl", "ftnsep", "ftnsepc", "ftncn", "aftnsep", "aftnsepc", "aftncn", "xe", "tc",
    "bkmkstart", "bkmkend", "nonshppict", "shprslt", "nonesttables", "mmathPict", "mmathPr", "objdata",
    "template",
})  # fmt: skip
"""Groups that are no part of the wording, or that say again for older programs what another has said."""

CHARACTERS = {
    "tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "qmspace": " ",
    "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-",
    "column": "\n",
}  # fmt: skip

LOOKS = {
    "v": ("hidden", True), "strike": ("struck", True), "striked": ("struck", True),
    "deleted": ("deleted", True), "mvf": ("deleted", True),
    "super": ("shift", 1), "sub": ("shift", -1), "nosupersub": ("shift", 0),
}  # fmt: skip

CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 130: "johab", 134: "gbk", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874",
    238: "cp1250", 254: "cp437", 255: "cp850",
}  # fmt: skip
"""By a font's character set."""

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?[0-9]{1,10})? ?|([{}])|((?:[^\\{}]+|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\(.)", re.S
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")


def rich_text_tokens(data: bytes) -> Iterator[tuple[str, int | bytes | None]]:
    """Braces, control words with their numbers, and text as bytes under an empty word."""
    at = data.find(b"{")
    while token := _TOKEN.search(data, at):
        word, number, brace, text, sign = token.groups()
        at = token.end()
        if word == b"bin":
            at += max(0, int(number or 0))
        elif word or brace:
            yield (word or brace).decode(), int(number) if number else None
        elif sign:
            yield "par" if sign in b"\r\n" else sign.decode("latin1"), None
        elif text := text.translate(None, b"\r\n\0"):
            yield "", _ESCAPE.sub(lambda found: found[2] or bytes.fromhex(found[1].decode()), text)
