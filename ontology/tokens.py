"""A batch of wordings as one spaCy document, and its tokens as arrays."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, cast

import numpy as np
import polars as pl
from spacy.attrs import IDX, LENGTH, LOWER, NORM, SHAPE
from spacy.matcher import PhraseMatcher
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .language import english, plain, stem

_AFTER_HEADING = " : "
_BETWEEN_WORDINGS = " \x1b "


class Spans(NamedTuple):
    """Stretches of tokens, each labelled by the number of what was found. `end` is one past the last."""

    label: np.ndarray
    start: np.ndarray
    end: np.ndarray

    def where(self, chosen: np.ndarray) -> "Spans":
        return Spans(self.label[chosen], self.start[chosen], self.end[chosen])

    def numbered(self, index: int) -> "Spans":
        return Spans(np.full(len(self.label), index), self.start, self.end)

    def longest(self) -> "Spans":
        """In order and without overlaps: the first to start wins, and then the longest."""
        spans = self.where(np.lexsort((-self.end, self.start)))
        reached = np.maximum.accumulate(np.r_[0, spans.end[:-1]])[: len(spans.end)]
        return spans.where(spans.start >= reached)


def blank_tokenizer() -> Tokenizer:
    """Splits at every mark, and works out only the three attributes that extraction reads.

    English's own rules and attributes cost several times as much, and keep `U.S.` or `and/or` whole.
    """
    vocab = Vocab(lex_attr_getters=cast(Any, {LOWER: str.lower, NORM: stem, SHAPE: _shape}))
    mark = re.compile(r"([\W_])\1*")
    return Tokenizer(vocab, prefix_search=mark.match, infix_finditer=mark.finditer, max_cache_size=500_000)


def _shape(token: str) -> str:
    first = token[:1]
    return "X" if first.isupper() else "d" if first.isdigit() else "x" if first.isalnum() else "."


def hashes(words: Iterable[str]) -> np.ndarray:
    return np.array([get_string_id(word) for word in words], dtype=np.uint64)


class Phrases:
    """Finds any of many phrases, each given as its tokens' values of one attribute.

    The matcher makes a Python object of each hit. Most hits are single words, so those are looked up instead.
    """

    def __init__(self, vocab: Vocab, attribute: str, phrases: Sequence[Sequence[str]]) -> None:
        self._matcher = PhraseMatcher(vocab, attr=attribute)
        longer = {f"#{index}": index for index, phrase in enumerate(phrases) if len(phrase) != 1}
        for key, index in longer.items():
            vocab.strings.add(key)
            self._matcher.add(key, cast(Any, [[get_string_id(token) for token in phrases[index]]]))
        self._longer = _Numbers(longer)
        self._single = _Numbers(
            {phrase[0]: index for index, phrase in enumerate(phrases) if len(phrase) == 1}
        )

    def find(self, doc: Doc, values: np.ndarray) -> Spans:
        """`values` are those of the attribute, as `doc` has them."""
        matches = cast(list[tuple[int, int, int]], self._matcher(doc))
        keys, *edges = np.fromiter(chain.from_iterable(matches), np.uint64, 3 * len(matches)).reshape(-1, 3).T
        start, end = (edge.astype(np.int64) for edge in edges)
        labels = self._single.of(values)
        at = np.flatnonzero(labels >= 0)
        return Spans(np.r_[labels[at], self._longer.of(keys)], np.r_[at, start], np.r_[at + 1, end])


class _Numbers:
    """The numbers of some strings, by their hashes. Any other has -1."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._hashes, self._numbers = pl.Series(hashes(numbers)), pl.Series(numbers.values(), dtype=pl.Int64)

    def of(self, keys: np.ndarray) -> np.ndarray:
        return (
            pl.Series(keys)
            .replace_strict(self._hashes, self._numbers, default=-1, return_dtype=pl.Int64)
            .to_numpy()
        )


class Tokens:
    """The tokens of some wordings, each a heading and a text. A heading opens its text's first sentence.

    A token has its `first_char` and `last_char` (one past) in `text`, its `wording` and its `sentence`.
    `words` lists the tokens that are not marks. The NORM column of `doc` holds the `stems` of those alone,
    closed up, so that a matcher over it passes over punctuation and counts in words.
    """

    def __init__(self, tokenizer: Tokenizer, headings: Sequence[str], texts: Sequence[str]) -> None:
        leads = [heading + _AFTER_HEADING if heading else "" for heading in headings]
        passages = [lead + text + _BETWEEN_WORDINGS for lead, text in zip(leads, texts, strict=True)]
        self.text = "".join(passages)
        starts = np.cumsum([0, *map(len, passages)])[:-1]
        self.text_starts = starts + np.array([len(lead) for lead in leads], dtype=np.int64)

        self.doc = tokenizer(plain(self.text))
        columns = self.doc.to_array([NORM, LOWER, SHAPE, IDX, LENGTH])
        stems, self.lower, shape, first_char, length = np.ascontiguousarray(columns.T)
        self.first_char = first_char.astype(np.int64)
        self.last_char = self.first_char + length.astype(np.int64)
        self.wording = np.repeat(
            np.arange(len(starts)), np.diff(np.searchsorted(self.first_char, starts), append=len(stems))
        )
        self.in_heading = self.first_char < self.text_starts[self.wording]
        self.capitalised = shape == get_string_id("X")
        self.is_number = shape == get_string_id("d")
        self.is_word = shape != get_string_id(".")
        self.words = np.flatnonzero(self.is_word)
        padding = np.full(len(stems) - len(self.words), get_string_id("."), np.uint64)
        self.stems = stems[self.words]
        self.doc.from_array([NORM], np.concatenate([self.stems, padding]))
        self.opens_sentence = self._sentence_openers(shape == get_string_id("x"))
        self.sentence = np.cumsum(self.opens_sentence) - 1

    def among(self, words: Iterable[str]) -> np.ndarray:
        """Which tokens are one of these lower-case words or marks."""
        return pl.Series(self.lower).is_in(pl.Series(hashes(words)).implode()).to_numpy(writable=True)

    def written(self, start: int, end: int) -> str:
        """The text of some tokens."""
        return self.text[self.first_char[start] : self.last_char[end - 1]]

    def _sentence_openers(self, lower_case: np.ndarray) -> np.ndarray:
        opens = np.diff(self.wording, prepend=-1) > 0
        stops = np.flatnonzero(self.among(".!?")[:-1])
        initial = self.capitalised[stops - 1] & (self.last_char[stops - 1] - self.first_char[stops - 1] == 1)
        abbreviated = initial | np.isin(self.lower[stops - 1], hashes(english().abbreviations))
        stops = stops[~abbreviated & ~self.in_heading[stops]]
        stops += np.isin(self.lower[stops + 1], hashes('"”)')) & (
            self.first_char[stops + 1] == self.last_char[stops]
        )
        spaced = self.first_char[stops + 1] > self.last_char[stops]
        opens[stops[spaced & ~lower_case[stops + 1]] + 1] = True
        return opens
