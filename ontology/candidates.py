"""Each wording's best candidate for each key term."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import polars as pl

from .findings import quotation
from .matching import Search
from .model import VALUE_TYPES, KeyTerm, Ontology
from .patterns import END, START, Pattern, parse_pattern
from .tokens import Tokens
from .values import REDACTED

_SCHEMA = {
    "wording": pl.Int64, "term": pl.String, "weight": pl.Int32, "value": pl.String, "unit": pl.String,
    "month_first": pl.String, "redacted": pl.Boolean,
}  # fmt: skip


def best_candidates(
    ontology: Ontology, search: Search, tokens: Tokens, mentions: pl.DataFrame
) -> pl.DataFrame:
    """Of equally weighty candidates the first is best, unless the term takes the latest value."""
    rows = []
    for name, term in ontology.key_terms.items():
        best: dict[int, tuple] = {}
        for (start, row), weight in sorted(_weighed(term, search, tokens).items()):
            if row < 0:
                found = weight, term.value or _quote(tokens, start), None, None, False
            else:
                found = _mentioned(term, weight, mentions.row(row, named=True))
            wording = int(tokens.wording[start])
            if found[0] > 0 and (wording not in best or _rank(term, found) > _rank(term, best[wording])):
                best[wording] = found
        rows += [(wording, name, *found) for wording, found in best.items()]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _rank(term: KeyTerm, found: tuple) -> tuple[int, str]:
    return found[0], (term.latest and found[1]) or ""


def _mentioned(term: KeyTerm, weight: int, mention: dict) -> tuple:
    """A bare redaction counts for one less, since it may hide anything."""
    value = mention["value" if term.type in VALUE_TYPES else "concept"]
    weight -= mention["concept"] == REDACTED
    return weight, value, mention["unit"], mention["month_first"], bool(mention["redacted"])


def _weighed(term: KeyTerm, search: Search, tokens: Tokens) -> dict[tuple[int, int], int]:
    """The strongest pattern for a candidate counts, less the strongest against it or its sentence."""
    support: dict[tuple[int, int], int] = {}
    against: dict[int, int] = {}

    def subject(start: int, row: int) -> int:
        return row if row >= 0 else -1 - int(tokens.sentence[start])

    for weight, patterns in sorted(term.patterns.items(), key=lambda pair: abs(pair[0])):
        for candidate in chain(*(_candidates(parse_pattern(text), term, search) for text in patterns)):
            if weight > 0:
                support[candidate] = weight
            else:
                against[subject(*candidate)] = weight
    return {
        (start, row): weight + min(against.get(subject(start, row), 0), against.get(subject(start, -1), 0))
        for (start, row), weight in support.items()
        if weight + against.get(subject(start, row), 0) > 0
    }


def _candidates(pattern: Pattern, term: KeyTerm, search: Search) -> Iterator[tuple[int, int]]:
    """The first token and mention's row of the last slot of the term's type. With none, the row is -1."""
    slots = [index for index, step in enumerate(pattern) if step.slot and step.slot == term.type]
    worded = [index for index, step in enumerate(pattern) if step.slot not in (START, END)]
    spans = search.matches(pattern, slots[-1] if slots else worded[-1])
    return zip(spans.start.tolist(), (spans if slots else spans.numbered(-1)).label.tolist(), strict=True)


def _quote(tokens: Tokens, start: int) -> str:
    """The words from a token to the end of its sentence."""
    end = int(np.searchsorted(tokens.sentence, tokens.sentence[start], "right"))
    return quotation(tokens.written(start, end))
