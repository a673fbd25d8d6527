"""The SGML in which EDGAR wraps a filing, and the tags that it allows in plain text."""

import re
from collections.abc import Callable

from .notes import Notes

_WRAPPED = re.compile(
    r"(?i)\s*(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC-DOCUMENT|SEC-HEADER|SUBMISSION|DOCUMENT|TYPE)>)"
)
_TEXT_STARTS, _TEXT_ENDS = re.compile(r"(?i)<TEXT>"), re.compile(r"(?i)</TEXT>")
_ENCODED = re.compile(r"(?i)\s*(?:<(?:PDF|XBRL|XML|JSON)>|begin [0-7]{3} )")
_TAGGED = re.compile(r"<(?:PAGE|Page|TABLE|Table)>")
_TAG = re.compile(
    r"(?im)(?:^[ \t]{8,80}(?:[0-9]{1,3}|[ivx]{1,4})\s{1,80})?(<PAGE>(?:[ \t]+[0-9]{1,4}(?=[ \t\r]*$))?)"
    r"|</?(?:TABLE|CAPTION|S|C|FN|R|TEXT|DOCUMENT)>"
)
"""A page's end, with its numbers before and after; or a part of a table."""


def is_filing(text: str) -> bool:
    return bool(_WRAPPED.match(text) and _TEXT_STARTS.search(text))


def filing_text(text: str, notes: Notes, read_part: Callable[[str], str]) -> str:
    """Its documents, one after the other."""
    parts = [_TEXT_ENDS.split(part, 1)[0] for part in _TEXT_STARTS.split(text)[1:]]
    if any(map(_ENCODED.match, parts)):
        notes.unread("the pictures and data files that are encoded in the filing")
    return "\n\n".join(read_part(part) for part in parts if not _ENCODED.match(part))


def without_filing_tags(text: str) -> str:
    """With spaces in their place, so that offsets hold, and a form feed where a page ends."""
    if "<" not in text or not _TAGGED.search(text):
        return text
    first = len(text) - len(text.lstrip())

    def blanked(tag: re.Match[str]) -> str:
        spaces = re.sub(r"\S", " ", tag[0])
        return spaces[:-1] + "\f" if tag[1] and tag.start() > first else spaces

    return _TAG.sub(blanked, text)
