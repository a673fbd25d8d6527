"""Quoting the words of a sentence as a key term's value."""

import re
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from .tokens import Tokens

FIGURE = "{}"
"""Stands in a qualifier for the figure that it qualifies."""
_LONGEST_QUOTE, _LONGEST_LEAD, _TOKENS_OF_A_NAME, _TOKENS_OF_A_HEADING = 240, 150, 16, 8
_DEFINITION = re.compile(r" ?\((?:[a-z, ]{0,30})?[\"“][^()]*(?:\)|$)")
_NEXT_PHRASE = re.compile(
    r"(?i)[,;] (?!or\b|and \(|whichever|but\b|except|up to|not to exceed|for a max|\(|\d)|^\)"
)
_NO_NOUN = re.compile(r"(?i)anniversary|(?:year|month|day)s?[ -](?:term|period)")
_LOOSE_END = re.compile(r"(?:[\x1b .,;(]|\b(?:and|or|but)\b|\(\w{1,3}\)(?= ?$)|,(?: \w+){1,3}['’]s)+$", re.I)


def quotation(text: str) -> str:
    """Without definitions such as `(the "Term")` and loose ends, and cut short if it is long."""
    text = _DEFINITION.sub("", text[: 4 * _LONGEST_QUOTE]).lstrip(" ,;")
    if len(text) > _LONGEST_QUOTE:
        return text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
    return _LOOSE_END.sub("", text)


class Quoter:
    """A quotation ends with its sentence, or before the next of the tokens in `stops`."""

    def __init__(self, tokens: "Tokens", stops: np.ndarray) -> None:
        self._tokens, self._stops = tokens, stops

    def rest(self, start: int) -> str:
        """Without a short heading. A lone colon is kept: a list follows."""
        heading = self._tokens.in_heading[start : start + _TOKENS_OF_A_HEADING]
        if self._tokens.opens_sentence[start] and heading[0] and not heading.all():
            start += int(heading.argmin())
        words = quotation(self._written(start, self._end(start + 1, start)))
        return words.lstrip(": ") or words

    def before(self, end: int) -> str:
        """The few words that may name who acts, with FIGURE where they adjoin the verb."""
        sentences = self._tokens.sentence
        start = max(int(np.searchsorted(sentences, sentences[end])), end - _TOKENS_OF_A_NAME)
        return self._written(start, end) + FIGURE

    def after(self, start: int) -> str:
        return FIGURE + self._written(start, min(self._end(start, start), start + _TOKENS_OF_A_NAME))

    def around(self, first: int, start: int, end: int, in_full: bool, is_period: bool) -> str | None:
        """From token `first` on, with FIGURE for the tokens `start` to `end`.

        Where the figure cannot stand in their place, it comes first, and the words follow `in_full`.
        """
        tokens, written = self._tokens, self._written(start, end)
        lead = tokens.text[tokens.first_char[first] : tokens.first_char[start]].replace(FIGURE, "")
        tail = tokens.text[tokens.last_char[end - 1] : tokens.last_char[self._end(end, start) - 1]]
        if len(lead) > _LONGEST_LEAD:
            lead = lead[:_LONGEST_LEAD].rsplit(" ", 1)[0] + " … "
        if is_period:
            tail = _NEXT_PHRASE.split(tail, maxsplit=1)[0]
        if in_full or _NO_NOUN.search(written + tail[:8]):
            return f"{FIGURE} ({quotation(lead + written + tail)})"
        words = quotation(lead + FIGURE + tail)
        return None if words == FIGURE else words

    def _end(self, earliest: int, within: int) -> int:
        sentences = self._tokens.sentence
        end = int(np.searchsorted(sentences, sentences[within], "right"))
        return int(self._stops[np.searchsorted(self._stops, earliest) :][:1].min(initial=end))

    def _written(self, start: int, end: int) -> str:
        return self._tokens.written(start, end) if start < end else ""
