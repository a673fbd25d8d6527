"""Telling a text layer that is nonsense, as a font without a right table of its characters gives."""

import re
import unicodedata

from ...language import has_english_words, is_no_language

_SAMPLE = 1500
_FEWEST_LETTERS = 60
_FEWEST_VOWELS = 0.27
"""In the languages that are written in Latin letters, a third or more of them are vowels."""
_NO_CHARACTER = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_LATIN_ONE = re.compile("[\xa1-\xff]")
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())


def looks_like_nonsense(text: str) -> bool:
    if has_english_words(text):
        return False
    words = (sample := text[:_SAMPLE]).split()
    visible = sum(map(len, words))
    if len(_NO_CHARACTER.findall(sample)) > max(10, 0.1 * visible):
        return True
    if len(_LATIN_ONE.findall(sample)) > max(_FEWEST_LETTERS, 0.5 * visible):
        return True
    letters = (
        unicodedata.normalize("NFD", sample).lower().encode("ascii", "ignore").translate(None, _NOT_LETTERS)
    )
    if len(letters) < max(_FEWEST_LETTERS, 0.4 * visible):
        return False
    if sum(map(letters.count, b"aeiou")) < _FEWEST_VOWELS * len(letters):
        return True
    # Only prose is worth the time that the language model takes to load.
    return sum(map(str.islower, words)) > 0.6 * len(words) and is_no_language(sample)
