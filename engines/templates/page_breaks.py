"""Finds the sentences that a page break has cut in two, so that neither half counts as lost or added."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .word_encoding import EncodedText

_MOST_HEADER_LINES = 4
_LONGEST_HEADER = 20
_TELLING = 4


class PageBreak(NamedTuple):
    """The codes of the words before a page break, of a header that has run into the rest, and of the rest."""

    before: str
    header: str
    after: str

    def explains(self, words: str) -> bool:
        return self.before.endswith(words) or words in self.header or self.after.startswith(words)


def cut_sentences(passages: Sequence[EncodedText], other: str) -> Iterator[PageBreak]:
    """The cuts across which the words `other` run on."""
    for place, passage in enumerate(passages):
        if passage.text[-1:].isalpha() and (end := passage.code[-_TELLING:]) in other:
            for rest in passages[place + 1 : place + 2 + _MOST_HEADER_LINES]:
                words = range(rest.lead, min(len(rest.code), _LONGEST_HEADER))
                start = next((word for word in words if rest.quote(word, word + 1).islower()), None)
                if start is not None and end + rest.code[start : start + _TELLING] in other:
                    yield PageBreak(passage.code, rest.code[:start], rest.code[start:])
