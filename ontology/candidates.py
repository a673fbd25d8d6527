"""Each wording's candidates for each key term, with the words that qualify them."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl

from .matching import Search
from .model import VALUE_TYPES, KeyTerm, Ontology
from .patterns import END, START, WORDS, Pattern, parse_pattern, without_quote
from .quotations import Quoter
from .tokens import Spans, Tokens
from .values import REDACTED

_SCHEMA = {
    "wording": pl.Int64, "term": pl.String, "sentence": pl.Int32, "weight": pl.Int32, "value": pl.String,
    "unit": pl.String, "month_first": pl.String, "redacted": pl.Boolean, "qualifier": pl.String,
}  # fmt: skip
_QUOTED, _NAMED_BEFORE, _NAMED_AFTER = -1, -2, -3

Candidate = tuple[int, int]
"""A token, and the row of the mention that starts there or else how the words there are taken."""


class _Finding(NamedTuple):
    weight: int
    value: str | None
    unit: str | None = None
    month_first: str | None = None
    redacted: bool = False
    qualifier: str | None = None


def best_candidates(
    ontology: Ontology, search: Search, tokens: Tokens, mentions: pl.DataFrame
) -> pl.DataFrame:
    """Of equally weighty candidates the first is best, unless the term takes the latest value."""
    rows = []
    firsts = tokens.sentence[np.searchsorted(tokens.wording, np.arange(len(tokens.text_starts)))]
    for name, term in ontology.key_terms.items():
        reader = _TermReader(term, search, tokens, mentions)
        best: dict[tuple, tuple[int, _Finding]] = {}
        for (start, row), weight in sorted(reader.weighed(term.patterns).items()):
            wording = int(tokens.wording[start])
            if weight > 0 and (found := reader.finding(start, row, weight)):
                sentence = int(tokens.sentence[start] - firsts[wording])
                key = (wording, sentence, found.value) if term.every or term.alone else (wording,)
                if key not in best or _rank(term, found) > _rank(term, best[key][1]):
                    best[key] = sentence, found
        rows += [(key[0], name, sentence, *found) for key, (sentence, found) in best.items()]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _rank(term: KeyTerm, found: _Finding) -> tuple[int, str]:
    return found.weight, (term.latest and found.value) or ""


class _TermReader:
    def __init__(self, term: KeyTerm, search: Search, tokens: Tokens, mentions: pl.DataFrame) -> None:
        self._term, self._search, self._tokens, self._mentions = term, search, tokens, mentions
        stops = [search.matches(parse_pattern(text), 0).start for text in term.until]
        self._quoter = Quoter(tokens, np.sort(np.concatenate([np.zeros(0, np.int64), *stops])))
        self._qualifiers = [
            (weight, slot is not None, search.matches(pattern, slot or 0), search.matches(pattern, 0))
            for weight, texts in term.qualifiers.items()
            for pattern in map(parse_pattern, texts)
            for slot in [self._slot_of(pattern)]
        ]

    def weighed(self, patterns: Mapping[int, list[str]]) -> dict[Candidate, int]:
        """The strongest pattern for a candidate counts, less the strongest against it or its sentence."""
        support: dict[Candidate, int] = {}
        against: dict[int, int] = {}

        def subject(start: int, row: int) -> int:
            return row if row >= 0 else -1 - int(self._tokens.sentence[start])

        for weight, texts in sorted(patterns.items(), key=lambda pair: abs(pair[0])):
            for candidate in chain(*(self._candidates(parse_pattern(text)) for text in texts)):
                if weight > 0:
                    support[candidate] = weight
                else:
                    against[subject(*candidate)] = weight
        return {
            (start, row): weight + min(against.get(subject(start, each), 0) for each in (row, _QUOTED))
            for (start, row), weight in support.items()
        }

    def finding(self, start: int, row: int, weight: int) -> _Finding | None:
        """A bare redaction counts for one less, since it may hide anything."""
        if row < 0:
            quoter = self._quoter
            quote = {_QUOTED: quoter.rest, _NAMED_BEFORE: quoter.before, _NAMED_AFTER: quoter.after}[row]
            value = self._term.value or quote(start)
            return _Finding(weight, value) if value else None
        mention = self._mentions.row(row, named=True)
        return _Finding(
            weight - (mention["concept"] == REDACTED),
            mention["value" if self._term.type in VALUE_TYPES else "concept"],
            mention["unit"],
            mention["month_first"],
            bool(mention["redacted"]),
            self._qualifier(start, mention["end"]),
        )

    def _slot_of(self, pattern: Pattern) -> int | None:
        slots = (index for index, step in enumerate(pattern) if step.slot and step.slot == self._term.type)
        return max(slots, default=None)

    def _candidates(self, pattern: Pattern) -> Iterator[Candidate]:
        """The last slot of the term's type, or else where the quoted words are."""
        steps, at = without_quote(pattern)
        if (slot := self._slot_of(steps)) is not None:
            spans = self._search.matches(steps, slot)
        elif at == len(steps):
            last = self._search.matches(steps).numbered(
                _QUOTED if pattern[-1].slot == WORDS else _NAMED_AFTER
            )
            spans = Spans(last.label, last.end, last.end)
        elif at is not None:
            spans = self._search.matches(steps, at).numbered(
                _QUOTED if pattern[at].slot == WORDS else _NAMED_BEFORE
            )
        else:
            worded = max(index for index, step in enumerate(steps) if step.slot not in (START, END))
            spans = self._search.matches(steps, worded).numbered(_QUOTED)
        return zip(spans.start.tolist(), spans.label.tolist(), strict=True)

    def _qualifier(self, start: int, end: int) -> str | None:
        """The words around a figure, if the qualifiers for it outweigh those against.

        A qualifier with no slot for the figure must overlap it, as `one further` does `further year`.
        """
        weights, first, overlaps = [0], start, False
        for weight, has_slot, figures, openings in self._qualifiers:
            if ((figures.start < end) & (figures.end > start)).any():
                weights.append(weight)
                if weight > 0:
                    first = min(first, openings.start[openings.start <= start].max(initial=0) or start)
                    overlaps |= not has_slot
        if max(weights) + min(weights) <= 0:
            return None
        return self._quoter.around(first, start, end, overlaps, is_period=self._term.type == "duration")
