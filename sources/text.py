"""Bytes to text."""

import re

from ..core.errors import InputError

GUESSED_ENCODING = "Not Unicode, so read as"
_ACCENTED = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,12}")
_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19]")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and the encoding that gave it: Unicode if the bytes are that, else `encoding` or cp1252.

    Like a browser, it takes a claim of Latin-1 or ASCII to mean cp1252.
    """
    from bs4 import UnicodeDammit

    if not data:
        return "", "utf-8"
    if encoding and encoding.lower() in ("iso-8859-1", "iso8859-1", "latin1", "us-ascii"):
        encoding = "cp1252"
    wide = [encoding] if encoding and encoding.startswith(("utf-16", "utf-32", "iso2022")) else []
    found = UnicodeDammit(data, known_definite_encodings=wide, user_encodings=["utf-8", encoding or "cp1252"])
    text = found.unicode_markup or ""
    head = text[:4096].rstrip("\0")
    if len(_CONTROLS.findall(head)) > 0.02 * len(head):
        raise InputError("It is not text. If it is UTF-16 without a byte-order mark, set ingest.encoding.")
    return text.replace("\0", ""), found.original_encoding or "utf-8"


def encoding_note(text: str, encoding: str, given: str | None) -> list[str]:
    """Says so when the encoding was a guess, with a word by which to judge it."""
    if given or encoding.startswith(("utf", "ascii")):
        return []
    words = _ACCENTED.findall(text, 0, 100_000)
    example = f", as in {max(words, key=lambda word: len(word.encode()) - len(word))!r}" if words else ""
    return [
        f"{GUESSED_ENCODING} {encoding}{example}. If letters look wrong, name the code page, "
        "such as --set ingest.encoding=cp1250."
    ]
